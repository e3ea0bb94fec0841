//! A file of properties: TOML, with a `[[property]]` table of `name` and `that` for each.

use super::names::CallVocabulary;
use super::statement::Property;
use crate::expr::Expression;
use followspec_calls::record::check_format_version;
use followspec_common::text::excerpt;
use followspec_common::toml::{Diagnostic, Document, Node};

pub fn parse_properties(text: &str) -> Result<Vec<Property>, Diagnostic> {
    let document = Document::parse(text)?;
    let mut properties: Vec<Property> = Vec::new();
    for table in tables(Node::root(&document))? {
        table.deny_unknown_keys(&["name", "that"])?;
        let mut property =
            Property::unnamed(Expression::from_setting(table.require("that")?, &CallVocabulary)?);
        if let Some(name) = table.get("name") {
            property.name = unique(name, &properties)?;
        }
        properties.push(property);
    }
    Ok(properties)
}

fn tables(root: Node<'_>) -> Result<Vec<Node<'_>>, Diagnostic> {
    root.deny_unknown_keys(&["format", "property"])?;
    if let Some(format) = root.get("format") {
        check_format_version(format.integer()?).map_err(|cause| format.diagnostic(cause))?;
    }
    let tables = match root.get("property") {
        Some(tables) => tables.elements("a list of tables, each under [[property]]")?,
        None => Vec::new(),
    };
    if tables.is_empty() {
        Err(root.diagnostic("the file has no [[property]]"))
    } else {
        Ok(tables)
    }
}

fn unique(setting: Node, earlier: &[Property]) -> Result<String, Diagnostic> {
    let name = setting.string()?;
    if name.trim().is_empty() {
        return Err(setting.must_be("some words, or be left out"));
    }
    if earlier.iter().any(|property| property.name == name) {
        return Err(setting.diagnostic(format!("another property is named `{}`", excerpt(name))));
    }
    Ok(name.to_owned())
}
