//! The help text: the list of commands, and the page of each.

use crate::harness::run;

fn commands() -> Vec<String> {
    let help = run("--help", "").exits(0).out;
    let (menu, _) = help.split_once("Examples:").unwrap();
    let rows = menu.lines().filter_map(|line| line.strip_prefix("  "));
    rows.map(|row| row.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn the_commands_stand_under_their_questions() {
    insta::assert_snapshot!(run("--help", "").exits(0).out);
}

#[test]
fn the_menu_has_every_command_and_each_has_examples() {
    let completions = run("completions fish", "").exits(0).out;
    let top_level = completions.lines().filter(|line| line.contains("needs_command\" -f -a"));
    let mut known: Vec<&str> = top_level.map(|line| line.split('"').nth(3).unwrap()).collect();
    known.retain(|&command| command != "help");
    known.sort_unstable();
    let mut listed = commands();
    listed.sort();
    assert_eq!(listed, known);
    assert!(completions.contains("gap-probe"));
    for command in listed {
        let help = run(&format!("{command} --help"), "").exits(0).out;
        assert!(help.contains("Examples:"), "{command}");
    }
}

#[test]
fn the_manual_has_every_command() {
    let manual = include_str!("../../docs/commands.md");
    for command in commands() {
        let mentions = [format!("`{command} "), format!("`followspec {command} ")];
        assert!(mentions.iter().any(|text| manual.contains(text)), "commands.md lacks {command}");
    }
}

#[test]
fn a_command_shows_a_shared_flag_unless_it_refuses_it() {
    // The flags are judged before any file is read or any port is started.
    let arguments = |command: &str| match command {
        "verify" | "vectors" => "--cases 1",
        "prove" => "--properties missing",
        "conform" => "--where nonsense -- missing",
        "find" => "true --in missing",
        "step" => "",
        "schema" => "record",
        "completions" => "bash",
        _ => "missing",
    };
    for command in commands() {
        let help = run(&format!("{command} --help"), "").exits(0).out;
        for (flag, value) in
            [("--reading", "observed"), ("--engine", "spec"), ("--threads", "1"), ("--seed", "1")]
        {
            let ran = run(&format!("{command} {flag} {value} {}", arguments(&command)), "");
            let is_shown = help.lines().any(|line| line.trim_start().starts_with(flag));
            let is_refused = ran.status == 2 && ran.err.contains(&format!("{flag} does nothing"));
            assert_ne!(is_shown, is_refused, "{command} {flag}");
        }
    }
}
