//! `followspec completions`: prints a shell completion script.

use anyhow::Result;
use clap_complete::Shell;
use followspec_common::verdict::Status;

use crate::args::GlobalArgs;
use crate::terminal;

/// Print a script that completes followspec's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(followspec completions bash)
  followspec completions powershell | Out-String | Invoke-Expression")]
pub struct CompletionsCommand {
    shell: Shell,
}

impl CompletionsCommand {
    pub fn run(self, _: &GlobalArgs) -> Result<Status> {
        let mut parser = super::parser(&super::all());
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut parser, "followspec", &mut script);
        terminal::print(String::from_utf8(script)?)?;
        Ok(Status::Ok)
    }
}
