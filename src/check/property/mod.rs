//! User-defined properties: conditions that should hold of every call.
//!
//! A [`Property`] is an expression over the variables of one call, given on the command line or in
//! a TOML file. `verify`, `check`, `conform` and `run` all evaluate and report properties through
//! [`PropertyTallies`].

mod report;
mod scope;
mod tally;
mod variables;

use followspec_calls::record::check_format_version;
use followspec_calls::{Case, Outcome};
use followspec_common::text::excerpt;
use followspec_common::toml::{Diagnostic, Document, Node};
use followspec_spec::Verdict;

use crate::expr::Expression;
use variables::CallResolver;

pub use scope::{ORDINARY_LIMIT, Scope};
pub use tally::{CallLocation, Counterexample, PropertyTallies, PropertyTally};
pub use variables::{CallExpression, CallVariable, KnownParts, parse_expression};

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

    /// Evaluates the property on one call. Its precondition is the left side of its outermost
    /// `implies`, if it has one.
    pub fn evaluate(&self, case: &Case, outcome: &Outcome) -> Verdict {
        let read = |variable: CallVariable| variable.read(case, outcome);
        if self.expression.premise().is_some_and(|premise| !premise.holds(&read)) {
            Verdict::DoesNotApply
        } else if self.expression.holds(&read) {
            Verdict::Holds
        } else {
            Verdict::Broken
        }
    }

    /// Evaluates the property in three-valued logic, on an answer that may be only partly known.
    /// Returns `None` if the result depends on an unknown part.
    pub fn evaluate_partial(
        &self,
        case: &Case,
        outcome: &Outcome,
        known: KnownParts,
    ) -> Option<Verdict> {
        if known == KnownParts::ALL {
            return Some(self.evaluate(case, outcome));
        }
        let read = |variable: CallVariable| variable.read(case, outcome);
        let uncertainty = |variable: CallVariable| u32::from(!variable.is_known(case.call, known));
        if !self.expression.eval_three_valued(&read, &uncertainty)? {
            return Some(Verdict::Broken);
        }
        let applies =
            self.expression.premise().is_none() || self.meets_premise(0, case, outcome, known);
        Some(if applies { Verdict::Holds } else { Verdict::DoesNotApply })
    }

    /// Whether the call is known to meet the premise with this index.
    fn meets_premise(
        &self,
        premise: usize,
        case: &Case,
        outcome: &Outcome,
        known: KnownParts,
    ) -> bool {
        let read = |variable: CallVariable| variable.read(case, outcome);
        let uncertainty = |variable: CallVariable| u32::from(!variable.is_known(case.call, known));
        self.expression
            .premise_chain(premise)
            .all(|guard| guard.eval_three_valued(&read, &uncertainty) == Some(true))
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
