//! User-defined properties: conditions that should hold of every call.
//!
//! A [`Property`] is an expression over the variables of a call and of its history, given on the command line or in
//! a TOML file. `verify`, `check`, `conform` and `run` all evaluate and report properties through
//! [`PropertyTallies`].

mod counterexample;
mod monitor;
mod report;
mod scope;
mod tally;
mod variables;

use followspec_calls::Step;
use followspec_calls::record::check_format_version;
use followspec_common::text::excerpt;
use followspec_common::toml::{Diagnostic, Document, Node};
use followspec_spec::Verdict;

use crate::expr::Expression;

pub use counterexample::{CallLocation, Counterexample, history_records, serialize_history};
pub use monitor::{PropertyMonitor, truth_values, verdicts};
pub use scope::{ORDINARY_LIMIT, Scope};
pub use tally::{PropertyTallies, PropertyTally};
pub use variables::{
    CallExpression, CallObservation, CallResolver, CallVariable, KnownParts, parse_expression,
};

/// A condition that should hold of every call.
#[derive(Clone, Debug)]
pub struct Property {
    /// Its name in a file, or else its text.
    pub name: String,
    pub expression: CallExpression,
}

impl Property {
    pub fn unnamed(expression: CallExpression) -> Property {
        Property { name: expression.text.clone(), expression }
    }

    /// The index of the first call of a history that breaks it.
    pub fn first_broken(&self, steps: &[Step]) -> Option<usize> {
        verdicts(&self.expression, steps).position(|verdict| verdict == Verdict::Broken)
    }
}

/// Parses a properties file: TOML, with a `[[property]]` table of `name` and `that` for each.
pub fn parse_properties(text: &str) -> Result<Vec<Property>, Diagnostic> {
    let document = Document::parse(text)?;
    let mut properties: Vec<Property> = Vec::new();
    for table in property_tables(Node::root(&document))? {
        table.deny_unknown_keys(&["name", "that"])?;
        let mut property =
            Property::unnamed(Expression::from_toml(table.require("that")?, &CallResolver)?);
        if let Some(name) = table.get("name") {
            property.name = unique_name(name, &properties)?;
        }
        properties.push(property);
    }
    Ok(properties)
}

fn property_tables(root: Node<'_>) -> Result<Vec<Node<'_>>, Diagnostic> {
    root.deny_unknown_keys(&["format", "property"])?;
    if let Some(format) = root.get("format") {
        check_format_version(format.integer()?).map_err(|cause| format.diagnostic(cause))?;
    }
    let tables = match root.get("property") {
        Some(tables) => tables.elements("a list of tables, each under [[property]]")?,
        None => Vec::new(),
    };
    if tables.is_empty() {
        return Err(root.diagnostic("the file has no [[property]]"));
    }
    Ok(tables)
}

fn unique_name(node: Node, earlier: &[Property]) -> Result<String, Diagnostic> {
    let name = node.string()?;
    if name.trim().is_empty() {
        return Err(node.must_be("some words, or be left out"));
    }
    if earlier.iter().any(|property| property.name == name) {
        return Err(node.diagnostic(format!("another property is named `{}`", excerpt(name))));
    }
    Ok(name.to_owned())
}
