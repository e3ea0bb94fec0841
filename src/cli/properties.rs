//! The flags with which a user states properties, and says which calls they range over.

use anyhow::{Result, anyhow};
use followspec_check::property::{
    CallExpression, Property, PropertyTallies, Scope, parse_expression, parse_properties,
};

use super::files::{self, InputPath, display_path};

#[derive(clap::Args)]
pub struct PropertyArgs {
    /// Something that should hold of every call, such as 'effects.jumped implies before.onground'
    /// (repeatable)
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true)]
    property: Vec<String>,
    /// A TOML file of properties, each a table with `name` and `that` (repeatable)
    #[arg(long, value_name = "FILE")]
    properties: Vec<InputPath>,
}

impl PropertyArgs {
    pub fn load(&self) -> Result<Vec<Property>> {
        let mut properties: Vec<Property> = Vec::new();
        for text in &self.property {
            properties.push(Property::unnamed(parse_call_expression("--property", text)?));
        }
        for path in &self.properties {
            let text = files::read_toml(path, "a file of properties")?;
            let parsed = parse_properties(&text);
            properties.extend(
                parsed
                    .map_err(|error| anyhow!("{}: {}", display_path(path), error.render(&text)))?,
            );
        }
        Ok(properties)
    }

    /// The properties, with nothing counted yet.
    pub fn tallies(&self) -> Result<PropertyTallies> {
        Ok(PropertyTallies::new(self.load()?))
    }
}

#[derive(clap::Args)]
pub struct ScopeArgs {
    /// Let your expression range over every bit pattern, and not only over finite numbers within
    /// ±10,000
    #[arg(long)]
    extremes: bool,
}

impl ScopeArgs {
    pub fn scope(&self) -> Scope {
        if self.extremes { Scope::Extremes } else { Scope::Ordinary }
    }
}

/// An expression about one call. `label` tells the user which argument has a mistake.
pub fn parse_call_expression(label: &str, text: &str) -> Result<CallExpression> {
    parse_expression(text).map_err(|mistake| anyhow!("{label}: {}", mistake.render(text)))
}
