//! The `console` blocks of the README and the docs run as tests, and their links lead somewhere.
//!
//! Each `$ ` line goes to `sh`, and the lines under it are its output, where `...` stands for any
//! lines and `[..]` for any text. It must succeed unless that output has `FAILED:` or `error:`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shell::{BINARY, project};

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
        .flat_map(|folder| pages(&project(folder)))
        .chain([project("README.md")]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn run_pages(with_tools: bool) {
    let mut ran = 0;
    for (path, text) in all_pages() {
        let session: String = text
            .split("```")
            .filter_map(|block| block.strip_prefix("console"))
            .map(str::trim_end)
            .collect();
        let needs_tools = session.contains("$ mcs ") || session.contains("$ followspec prove");
        if session.is_empty() || needs_tools != with_tools {
            continue;
        }
        let folder = tempfile::tempdir().unwrap();
        let bin = Path::new(BINARY).parent().unwrap().display();
        let shell = |line: &str| {
            let script = format!("PATH='{bin}':$PATH; exec 2>&1; {line}");
            Command::new("sh")
                .args(["-c", &script])
                .env("NO_COLOR", "1")
                .current_dir(&folder)
                .output()
                .unwrap()
        };
        shell(&format!(
            "mkdir tests; cp -r '{0}/examples' .; cp -r '{0}/tests/data' tests",
            project("").display()
        ));
        for step in session.split("\n$ ").skip(1) {
            let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
            println!("{}: {line}", path.display());
            let output = shell(line);
            let found = String::from_utf8(output.stdout).unwrap();
            let expected = format!("{}\n", shown.trim_end());
            snapbox::Assert::new()
                .normalize_paths(false)
                .eq(format!("{}\n", found.trim_end()), expected);
            assert_eq!(
                output.status.success(),
                !shown.contains("FAILED:") && !shown.contains("error:")
            );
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
