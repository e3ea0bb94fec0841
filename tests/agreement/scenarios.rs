//! Differential tests of whole scenarios, both the examples and generated ones: the model and the
//! engine must agree, and break no law.

use std::path::{Path, PathBuf};

use followspec_common::text::format_table;
use followspec_scenario::parse;
use followspec_sim::{Run, cross_check};
use followspec_spec::Rule;
use proptest::prelude::*;
use proptest::test_runner::{TestError, TestRunner};

use crate::effort::config;
use crate::scenario_texts::scenario;

/// The rules that say what a follower is doing, in order of priority.
const ACTIVITY_RULES: &[Rule] = &[
    Rule::TeleportFar,
    Rule::TeleportHeight,
    Rule::JumpProbe,
    Rule::JumpWall,
    Rule::FollowSkip,
    Rule::PartyDig,
    Rule::TempDig,
    Rule::PartyFlyBeetle,
    Rule::PartyFlyMoth,
    Rule::TempFly,
    Rule::PartyShield,
    Rule::TempShield,
    Rule::DefaultWalk,
    Rule::DefaultStop,
];

/// For each follower, the frames at which what it does changes.
fn timeline(run: &mut Run) -> String {
    let names = &run.scenario().names.followers;
    let mut rows = Vec::new();
    let mut current = vec![None; names.len()];
    while run.advance().unwrap() {
        for call in run.calls() {
            let now = ACTIVITY_RULES.iter().find(|&&rule| call.outcome.rules.contains(rule));
            if let Some(rule) = now
                && current[call.who] != now
            {
                current[call.who] = now;
                let frame = format!("frame {}", run.frame());
                let position = format!("{:.2}", call.outcome.after.position);
                rows.push(vec![frame, names[call.who].clone(), rule.to_string(), position]);
            }
        }
    }
    format_table(&rows)
}

#[test]
fn the_examples_hold_on_both_implementations() {
    let folder = Path::new(crate::ROOT).join("examples/scenarios");
    let paths: Vec<PathBuf> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= 9);
    for path in paths {
        let scenario = parse(&std::fs::read_to_string(&path).unwrap()).unwrap();
        // That example is there to show what goes wrong.
        let is_faulty = path.ends_with("fourth-member.toml");
        assert_eq!(scenario.warnings.len(), usize::from(is_faulty), "{:?}", scenario.warnings);
        cross_check(&scenario).unwrap();
        let mut run = Run::on_model(&scenario);
        insta::assert_snapshot!(
            path.file_stem().unwrap().to_str(),
            timeline(&mut run),
            &scenario.title.clone().unwrap()
        );
        assert_eq!(run.result().failures, [], "{}", path.display());
        assert_eq!(run.result().ignored_acts, [], "{}", path.display());
    }
}

/// Returns the file in which the smallest failing scenario is saved, and why it fails.
fn smallest_failure(
    name: &str,
    property: impl Fn(&str) -> Result<(), String>,
) -> Option<(PathBuf, String)> {
    let result = TestRunner::new(config(100))
        .run(&scenario(), |text| property(&text).map_err(TestCaseError::fail));
    let Err(TestError::Fail(reason, text)) = result else { return result.map(|()| None).unwrap() };
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    Some((path, reason.to_string()))
}

#[test]
fn generated_scenarios_agree_and_break_no_law() {
    if let Some((path, reason)) =
        smallest_failure("failure.toml", |text| cross_check(&parse(text).unwrap()).map(drop))
    {
        panic!("{reason}\nThe scenario is saved as {}, for tests/regressions.", path.display());
    }
}

#[test]
fn a_failing_scenario_is_shrunk_and_saved() {
    let nobody_digs =
        |text: &str| if text.contains("\"dig\"") { Err("dug".to_owned()) } else { Ok(()) };
    let (path, _) = smallest_failure("canary.toml", nobody_digs).unwrap();
    let setup = parse(&std::fs::read_to_string(path).unwrap()).unwrap().setup;
    // All that is left is what every generated scenario has, and the dig.
    assert_eq!((setup.followers.len(), setup.boxes.len()), (3, 1));
    assert!(setup.acts.len() <= 3);
}
