//! `run` on several files and folders, and its JUnit XML.

use serde_json::{Value, json};

use crate::harness::{Folder, example, last_line};

const PASSES: &str = "seconds = 0.2\nfollower = [{ name = 'Kabbu' }]";
const FAILS: &str = "seconds = 0.2\nfollower = [{ name = 'Kabbu' }]\nexpect = [{ that = 'Kabbu.jumps > 1 and 1 < 2' }]";

fn folder(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with("");
    files.iter().for_each(|(name, text)| folder.write(name, text));
    folder
}

fn files_and_statuses(lines: &[Value]) -> Value {
    let pair = |line: &Value| {
        json!([line["file"].as_str().unwrap().replace('\\', "/"), line["verdict"]["status"]])
    };
    lines.iter().map(pair).collect()
}

#[test]
fn every_scenario_runs_once_in_sorted_order_and_the_worst_status_wins() {
    let files = [
        ("s/z.toml", PASSES),
        ("s/m/x.TOML", FAILS),
        ("s/b.toml", "seconds ="),
        ("s/notes.txt", ""),
    ];
    let folder = folder(&files);
    let expected = json!([["s/z.toml", 0], ["s/b.toml", 2], ["s/m/x.TOML", 1], ["gone.toml", 2]]);
    for threads in [1, 3] {
        let ran =
            folder.run(&format!("run s/z.toml s gone.toml --json --threads {threads}")).exits(2);
        assert_eq!(files_and_statuses(&ran.json_lines()), expected);
        assert!(ran.err.contains("b.toml: line 1"), "{}", ran.err);
    }
    let ran = folder.run("run s/z.toml s/m").exits(1);
    assert!(
        ran.out.starts_with("ok      s/z.toml: ") && ran.out.contains("Kabbu.jumps is 0"),
        "{}",
        ran.out
    );
    assert_eq!(last_line(&ran), "FAILED: 2 scenarios, 1 passed, 1 failed");

    let mut in_suite = folder.run("run s/m --json").exits(1).json();
    in_suite.as_object_mut().unwrap().remove("file");
    assert_eq!(in_suite, folder.run("run s/m/x.TOML --json").exits(1).json());
}

#[test]
fn an_empty_folder_is_an_error_even_beside_a_full_one() {
    let folder = folder(&[("full/a.toml", PASSES), ("empty/a.txt", "")]);
    folder.run("run full").exits(0);
    assert!(folder.run("run empty").exits(2).err.contains("empty: there is no scenario"));
    assert!(folder.run("run empty full").exits(2).out.contains("1 passed"));
}

#[test]
fn a_property_must_apply_in_some_scenario() {
    let mine = "[[property]]\nname = 'dig'\nthat = 'fired(party.dig) implies after.kinematic'";
    let folder = folder(&[
        ("s/a.toml", PASSES),
        ("s/dig/dig.toml", &example("dig")),
        ("s/mine.toml", mine),
        ("t/a.toml", PASSES),
    ]);
    assert_eq!(
        last_line(&folder.run("run s --properties s/mine.toml").exits(0)),
        "ok: 2 scenarios, 2 passed, 0 failed"
    );
    let ran = folder.run("run t --properties s/mine.toml --junit r.xml").exits(1);
    assert!(last_line(&ran).contains("not judged: the property `dig`"), "{}", ran.out);
    assert!(folder.read("r.xml").contains("applies in no scenario"));
    folder.run("run t --properties s/mine.toml --allow unjudged").exits(0);
    folder.run("run t s/dig --property `not fired(party.dig)`").exits(1);
}

#[test]
fn a_warning_under_strict_belongs_to_its_own_scenario() {
    let late = format!("{PASSES}\nact = [{{ at = 9, jump = true }}]");
    let folder = folder(&[("s/a.toml", &late), ("s/b.toml", PASSES)]);
    folder.run("run s").exits(0);
    let lines = folder.run("run s --strict --json --threads 1").exits(2).json_lines();
    assert_eq!(files_and_statuses(&lines), json!([["s/a.toml", 2], ["s/b.toml", 0]]));
}

#[test]
fn junit_has_a_case_for_each_scenario_and_keeps_text_as_text() {
    let hostile = format!("title = \"]]></failure>&amp;\\u0001\\uffff\"\n{FAILS}");
    let folder =
        folder(&[("s/a&b'.toml", &hostile), ("s/b.toml", PASSES), ("s/c.toml", "<\u{1}>")]);
    folder.run("run s --junit r.xml").exits(2);
    let text = folder.read("r.xml");
    let document = roxmltree::Document::parse(&text).unwrap();
    let suite = document.root_element().first_element_child().unwrap();
    assert_eq!(
        ["tests", "failures", "errors"].map(|name| suite.attribute(name).unwrap()),
        ["3", "1", "1"]
    );
    let cases = Vec::from_iter(suite.children().filter(|node| node.has_tag_name("testcase")));
    let problems = Vec::from_iter(cases.iter().map(|case| case.first_element_child()));
    let tags = Vec::from_iter(problems.iter().map(|node| node.map(|node| node.tag_name().name())));
    assert_eq!(tags, [Some("failure"), None, Some("error")]);
    assert!(cases[0].attribute("name").unwrap().ends_with("a&b'.toml"));
    let report = problems[0].unwrap().text().unwrap();
    assert!(report.starts_with("]]></failure>&amp;") && report.contains("1 < 2"), "{report}");
}

#[test]
fn a_single_file_prints_the_same_with_junit() {
    let folder = folder(&[("a.toml", FAILS), ("bad.toml", "x")]);
    assert_eq!(folder.run("run a.toml --junit r.xml").exits(1).out, folder.run("run a.toml").out);
    assert!(folder.read("r.xml").contains("<failure "));
    folder.run("run bad.toml --junit r.xml").error_message();
    assert!(folder.read("r.xml").contains("<error "));
}

#[test]
fn no_output_replaces_a_scenario_that_a_folder_holds() {
    let folder = folder(&[("s/a.toml", PASSES)]);
    assert!(folder.run("run s --junit s/a.toml").error_message().contains("would be overwritten"));
    assert_eq!(folder.read("s/a.toml"), PASSES);
    assert!(folder.run("run s --html a.html").error_message().contains("for one scenario"));
}

#[test]
fn an_output_whose_name_was_forgotten_takes_no_scenario() {
    let folder = folder(&[("a.toml", PASSES), ("b.toml", PASSES)]);
    for flag in ["junit", "html", "csv", "trace"] {
        let ran = folder.run(&format!("run --{flag} a.toml b.toml")).exits(2);
        assert!(ran.err.contains("a.toml looks like a scenario"), "{}", ran.err);
        assert_eq!(folder.read("a.toml"), PASSES);
    }
}

#[test]
fn a_scenario_does_not_claim_a_property_that_never_applied_in_it() {
    let folder = folder(&[("s/a.toml", PASSES)]);
    for (premise, status, checks) in [("before.dead", 1, 1), ("not before.dead", 0, 2)] {
        let ran = folder.run(&format!("run s --json --property `{premise} implies true`"));
        assert_eq!(ran.exits(status).json()["verdict"]["checks"].as_array().unwrap().len(), checks);
    }
}

#[test]
fn junit_has_the_warning_that_failed_a_strict_run() {
    let folder = folder(&[("s/a.toml", &format!("{PASSES}\nact = [{{ at = 9, jump = true }}]"))]);
    folder.run("run s --strict --junit out.xml").exits(2);
    assert!(folder.read("out.xml").contains("warning: s"), "{}", folder.read("out.xml"));
}
