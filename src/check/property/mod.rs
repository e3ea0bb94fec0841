//! What users say should hold of a call, and the count of where it did.

mod aspect;
mod file;
mod ledger;
mod names;
mod report;
mod scope;
mod statement;

pub use aspect::{CallVariable, KnownParts};
pub use file::parse_properties;
pub use ledger::{CallLocation, Counterexample, PropertyTallies, PropertyTally};
pub use names::{CallExpression, parse_expression};
pub use report::PropertyJson;
pub use scope::{ORDINARY_LIMIT, Scope};
pub use statement::Property;
