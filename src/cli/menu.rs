//! The commands by the question that each answers, and the shared flags that each uses.
//!
//! A shared flag may stand before or after the command. A command refuses those that it does not use.

use std::any::TypeId;

use anyhow::{Result, ensure};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, ValueHint};

use super::files::{InputPath, OutputPath};
use SharedFlag::{AlwaysJson, Engine, Json, Reading, Seed, Strict, Threads};

#[derive(Clone, Copy, PartialEq)]
enum SharedFlag {
    /// `--reading`, `--with` and `--without`.
    Reading,
    Engine,
    Threads,
    Seed,
    Json,
    /// The command prints JSON anyway, so `--json` is neither needed nor a mistake.
    AlwaysJson,
    Strict,
}

const FLAG_NAMES: [(&str, SharedFlag); 8] = [
    ("reading", Reading),
    ("with", Reading),
    ("without", Reading),
    ("engine", Engine),
    ("threads", Threads),
    ("seed", Seed),
    ("json", Json),
    ("strict", Strict),
];

struct Listing {
    /// The question that the command answers.
    heading: &'static str,
    name: &'static str,
    uses: &'static [SharedFlag],
}

const WHAT: &str = "What happens here?";
const WHY: &str = "Why?";
const EVER: &str = "Can this ever happen? Is it always so?";
const SAME: &str = "Does my version do the same?";
const TOOLS: &str = "For editors and shells:";

const MENU: [Listing; 13] = [
    Listing { heading: WHAT, name: "run", uses: &[Reading, Engine, Json, Strict] },
    Listing { heading: WHAT, name: "compare", uses: &[Reading, Engine, Json, Strict] },
    Listing { heading: WHAT, name: "sweep", uses: &[Reading, Engine, Threads, Json, Strict] },
    Listing { heading: WHY, name: "explain", uses: &[Reading, Json, Strict] },
    Listing { heading: EVER, name: "find", uses: &[Reading, Engine, Threads, Seed, Json, Strict] },
    Listing { heading: EVER, name: "verify", uses: &[Reading, Threads, Seed, Json, Strict] },
    Listing { heading: EVER, name: "prove", uses: &[Reading, Threads, Seed, Json, Strict] },
    Listing { heading: SAME, name: "check", uses: &[Reading, Engine, Json, Strict] },
    Listing { heading: SAME, name: "conform", uses: &[Reading, Engine, Seed, Json, Strict] },
    Listing { heading: SAME, name: "vectors", uses: &[Reading, Engine, Seed, AlwaysJson] },
    Listing { heading: SAME, name: "step", uses: &[Reading, Engine, AlwaysJson] },
    Listing { heading: TOOLS, name: "schema", uses: &[AlwaysJson] },
    Listing { heading: TOOLS, name: "completions", uses: &[] },
];

/// Puts the menu into the help, and takes out of each command's help the flags that it does not use.
pub fn arrange(mut whole: Command) -> Command {
    let style = *whole.get_styles().get_header();
    let mut menu = String::new();
    let mut last_heading = "";
    for Listing { heading, name, uses } in MENU {
        if heading != last_heading {
            menu += &format!("\n{style}{heading}{style:#}\n");
            last_heading = heading;
        }
        let about = whole.find_subcommand(name).and_then(Command::get_about);
        menu += &format!("  {name:<12} {}\n", about.expect("each command has a doc comment"));

        // A command's own copy of a shared flag takes the place of the common one.
        let mut hidden = Vec::new();
        for argument in whole.get_arguments() {
            if FLAG_NAMES.iter().any(|(id, flag)| argument.get_id() == id && !uses.contains(flag)) {
                hidden.push(argument.clone().hide(true));
            }
        }
        whole = whole.mut_subcommand(name, |command| command.mut_args(hint_at_files).args(hidden));
    }
    let menu = menu.trim_end();
    whole.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n{menu}{{after-help}}"))
}

/// Lets a shell complete the names of files.
fn hint_at_files(argument: Arg) -> Arg {
    let kind = argument.get_value_parser().type_id();
    let is_a_path = kind == TypeId::of::<InputPath>() || kind == TypeId::of::<OutputPath>();
    if is_a_path { argument.value_hint(ValueHint::AnyPath) } else { argument }
}

pub fn refuse_unused_flags(matches: &ArgMatches) -> Result<()> {
    let command = matches.subcommand_name().unwrap_or_default();
    let listing = MENU.iter().find(|listing| listing.name == command);
    let uses = listing.expect("each command is on the menu").uses;
    for (name, flag) in FLAG_NAMES {
        // A command that gives no warnings is strict already.
        let is_met = flag == Strict || (flag == Json && uses.contains(&AlwaysJson));
        let is_given = matches.value_source(name) == Some(ValueSource::CommandLine);
        ensure!(
            !is_given || uses.contains(&flag) || is_met,
            "--{name} does nothing for `{command}`"
        );
    }
    Ok(())
}
