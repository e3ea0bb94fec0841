//! The `console` blocks of the README and the docs run as tests, and their links lead somewhere.
//!
//! Each `$ ` line goes to `sh`, and the lines under it are its output, where `...` stands for any
//! lines and `[..]` for any text. It must succeed unless that output has `FAILED:` or `error:`.
//!
//! With `FOLLOWSPEC_POWERSHELL` set, as in `.ci/dotnet`, the lines go to PowerShell instead. There,
//! a `powershell` block takes the place of the `console` block just before it.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use followspec_common::shell::shell_quote;

use crate::harness::{BINARY, repo_path};

fn pages(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(pages(&path));
        } else if path.extension().is_some_and(|extension| extension == "md") {
            found.push(path);
        }
    }
    found
}

fn all_pages() -> Vec<(PathBuf, String)> {
    let paths = ["docs", "examples", "spec"]
        .into_iter()
        .flat_map(|folder| pages(&repo_path(folder)))
        .chain([repo_path("README.md"), repo_path("CHANGELOG.md")]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Shell {
    Sh,
    PowerShell,
}

impl Shell {
    fn chosen() -> Shell {
        let in_powershell = std::env::var_os("FOLLOWSPEC_POWERSHELL").is_some();
        if in_powershell { Shell::PowerShell } else { Shell::Sh }
    }
}

/// A command, and the output that the page shows for it.
struct Step {
    command: String,
    shown: String,
}

fn steps(page: &str, shell: Shell) -> Vec<Step> {
    let blocks: Vec<&str> = page.split("```").skip(1).step_by(2).collect();
    let mut steps = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let Some(session) = block.strip_prefix("console") else { continue };
        let twin = blocks.get(index + 1).and_then(|next| next.strip_prefix("powershell"));
        if let (Shell::PowerShell, Some(script)) = (shell, twin) {
            let command = format!("$PSNativeCommandUseErrorActionPreference = $true{script}");
            steps.push(Step { command, shown: "...".to_owned() });
            continue;
        }
        for step in session.split("\n$ ").skip(1) {
            let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
            let command = match shell {
                Shell::Sh => line.to_owned(),
                Shell::PowerShell => with_dotnet(line),
            };
            steps.push(Step { command, shown: shown.trim_end().to_owned() });
        }
    }
    steps
}

/// The one change that the pages ask a reader in PowerShell to make.
fn with_dotnet(line: &str) -> String {
    match line.split_once("-- mono ") {
        Some((start, port)) => {
            format!("{start}-- dotnet {}", port.replace(".exe", "/bin/Port.dll"))
        }
        None => line.to_owned(),
    }
}

/// PowerShell 7, made to pass arguments as Windows PowerShell 5.1 does, and to lack Unix's
/// programs.
const POWERSHELL_SETTINGS: &str = "
    $PSNativeCommandArgumentPassing = 'Legacy'
    $ErrorActionPreference = 'Stop'
    'cp', 'grep', 'head', 'mcs', 'mono', 'patch', 'sed', 'tail' |
        ForEach-Object { Set-Item function:$_ { throw 'Windows lacks this program.' } }
";

fn run_in(folder: &Path, shell: Shell, command: &str) -> Output {
    let bin = Path::new(BINARY).parent().unwrap().display();
    let script = match shell {
        Shell::Sh => command,
        Shell::PowerShell => r#"pwsh -NoProfile -NonInteractive -Command "$SCRIPT""#,
    };
    Command::new("sh")
        .args(["-c", &format!("PATH='{bin}':$PATH; exec 2>&1; {script}")])
        .env("SCRIPT", format!("{POWERSHELL_SETTINGS}{command}"))
        .env("NO_COLOR", "1")
        .current_dir(folder)
        .output()
        .unwrap()
}

fn run_pages(with_tools: bool) {
    let shell = Shell::chosen();
    let mut ran = 0;
    for (path, text) in all_pages() {
        let steps = steps(&text, shell);
        let needs_tools = text.contains("\n$ mcs ") || text.contains("\n$ followspec prove");
        if steps.is_empty() || needs_tools != with_tools {
            continue;
        }
        let folder = tempfile::tempdir().unwrap();
        let root = repo_path("").display().to_string();
        let copy =
            format!("mkdir tests; cp -r '{root}/examples' .; cp -r '{root}/tests/data' tests");
        run_in(folder.path(), Shell::Sh, &copy);
        for Step { command, shown } in steps {
            println!("{}: {command}", path.display());
            let output = run_in(folder.path(), shell, &command);
            let found = String::from_utf8(output.stdout).unwrap();
            snapbox::Assert::new()
                .normalize_paths(false)
                .eq(format!("{}\n", found.trim_end()), format!("{shown}\n"));
            let must_fail = shown.contains("FAILED:") || shown.contains("error:");
            assert_eq!(output.status.success(), !must_fail, "{found}");
            ran += 1;
        }
    }
    assert!(ran >= 5);
}

#[test]
fn the_commands_in_the_docs_print_what_the_docs_show() {
    run_pages(false);
}

#[test]
#[ignore = "needs Mono and z3; .ci/run runs it"]
fn so_do_those_that_need_mono_or_z3() {
    run_pages(true);
}

#[test]
fn the_shell_reads_the_words_of_a_suggested_command_as_they_were_meant() {
    let texts = [
        "my logs/play.jsonl",
        r"C:\Users\O'Brien\play.jsonl",
        "Vi’s flight.toml",
        "call == 'follow' implies not (before.dead)",
        "act.walk=[1,0]",
        "$cost; `more`",
    ];
    let words = texts.map(shell_quote).join(" ");
    let output = run_in(&repo_path(""), Shell::chosen(), &format!("printf '%s|' {words}"));
    assert_eq!(String::from_utf8(output.stdout).unwrap(), texts.join("|") + "|");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches(['#', ' '])
            .chars()
            .filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    for (path, text) in all_pages() {
        let prose: String = text.split("```").step_by(2).collect();
        let targets = prose.split("](").skip(1).map(|link| link.split(')').next().unwrap());
        for target in targets.filter(|target| !target.starts_with("https://")) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(file.exists(), "{}: {target}", path.display());
            if target.contains('#') && file.extension().is_some_and(|extension| extension == "md") {
                let page = std::fs::read_to_string(file).unwrap();
                assert!(
                    page.lines().any(|line| line.starts_with('#') && anchor(line) == heading),
                    "{}: {target}",
                    path.display()
                );
            }
        }
    }
}
