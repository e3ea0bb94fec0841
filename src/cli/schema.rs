use super::terminal::{self, Held};

/// Print the JSON Schema of a record or a scenario
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  followspec schema record > record.schema.json")]
pub struct SchemaCommand {
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Record,
    Scenario,
}

impl SchemaCommand {
    pub fn run(self) -> Held {
        let schema = match self.format {
            Format::Record => followspec::record::schema(),
            Format::Scenario => followspec::scenario::schema(),
        };
        terminal::print(format_args!("{schema:#}"))?;
        Ok(true)
    }
}
