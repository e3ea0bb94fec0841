//! Customises clap's help: groups the commands under headings, and hides from each command's help
//! the global flags that it does not accept.

use std::any::TypeId;

use clap::{Arg, ValueHint};
use itertools::Itertools;

use crate::args::GlobalFlag;
use crate::commands::Command;
use crate::files::{InputPath, OutputPath};

pub const AFTER_HELP: &str = "\
Examples:
  followspec run ledge.toml --html ledge.html  Watch a scenario
  followspec explain teleport.far              Look up a rule
  followspec find effects.jumped               Find the simplest call that jumps
  followspec check play.log                    Judge a log of the game
  followspec conform -- mono Port.exe          Judge a port

`followspec COMMAND --help` has a command's flags, and `followspec --version` the release.

A scenario is played as the game was observed to behave. Single calls and records follow the public
page. --reading chooses the other.

Exit status: 0 if all that was asked was judged and held, 1 if not, 2 for bad usage or input, or for
a warning under --strict.";

/// A group of commands in `followspec --help`, in the order shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Simulation,
    Explanation,
    Search,
    Conformance,
    Tooling,
}

impl Section {
    fn heading(self) -> &'static str {
        match self {
            Section::Simulation => "What happens here?",
            Section::Explanation => "Why?",
            Section::Search => "Can this ever happen? Is it always so?",
            Section::Conformance => "Does my version do the same?",
            Section::Tooling => "For editors and shells:",
        }
    }
}

pub fn customize(mut parser: clap::Command, commands: &[Command]) -> clap::Command {
    let commands = commands.iter().sorted_by_key(|command| command.help_position);
    let style = *parser.get_styles().get_header();
    let mut menu = String::new();
    let mut last_section = None;
    for &Command { name, help_position: (section, _), global_flags, .. } in commands {
        if last_section.replace(section) != Some(section) {
            menu += &format!("\n{style}{}{style:#}\n", section.heading());
        }
        let about = parser.find_subcommand(name).and_then(clap::Command::get_about);
        menu += &format!("  {name:<12} {}\n", about.expect("each command has a doc comment"));

        // A command's own hidden copy of a global flag shadows the visible one.
        let is_unused = |arg: &&Arg| GlobalFlag::unused(global_flags).any(|id| arg.get_id() == id);
        let unused = parser.get_arguments().filter(is_unused);
        let hidden: Vec<Arg> = unused.map(|arg| arg.clone().hide(true)).collect();
        parser =
            parser.mut_subcommand(name, |command| command.mut_args(add_path_hint).args(hidden));
    }
    let menu = menu.trim_end();
    parser.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n{menu}{{after-help}}"))
}

/// Marks an argument that names a file, for shell completion.
fn add_path_hint(arg: Arg) -> Arg {
    let type_id = arg.get_value_parser().type_id();
    let is_path = type_id == TypeId::of::<InputPath>() || type_id == TypeId::of::<OutputPath>();
    if is_path { arg.value_hint(ValueHint::AnyPath) } else { arg }
}
