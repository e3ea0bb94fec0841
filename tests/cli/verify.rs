//! `verify`, `step`, `vectors`, `schema record`, and what all commands share.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use followspec_spec::{Law, Rule};
use serde_json::{Value, json};

use crate::harness::{BINARY, RECORD, read, run, validator};

#[test]
fn verify_reports_the_same_on_any_number_of_threads() {
    let report = |threads| {
        run(&format!("verify --cases 20000 --seed 7 --json --threads {threads}"), "")
            .exits(0)
            .json()
    };
    let one = report(1);
    assert_eq!(one, report(3));
    assert_eq!(
        json!([one["cases"], one["disagreements"], one["violations"], one["seed"]]),
        json!([20000, 0, 0, 7])
    );
    assert!(Rule::ALL.iter().all(|rule| one["rules"][rule.id()].as_u64().unwrap() > 0));
    assert!(Law::ALL.iter().all(|law| one["laws"][law.id()].as_u64().unwrap() > 0));
    assert_ne!(one["rules"], run("verify --cases 20000 --json", "").json()["rules"]);
}

#[test]
fn verify_can_be_held_to_a_time_and_a_reading() {
    let ran = run("verify --seconds 0.05 --reading observed --without dig-stop", "").exits(0);
    assert!(ran.out.contains("reading: observed without dig-stop"), "{}", ran.out);
}

#[test]
fn bad_usage_is_refused_with_the_cause() {
    let lines = [
        "verify --shard 0/4",
        "verify --cases 0",
        "verify --cases 5 --seconds 5",
        "verify --exhaustive --reading observed",
        "check in --with gap_probe",
        "check in --with gap-probe --without gap-probe",
        "check in --allow teleport.fra",
        "check in --ignore scael",
        "verify --canary",
        "check in --tolerance -1",
        "check missing",
        "check .",
        "vectors --rule fixed.move --call follow",
        "compare in --fps 60",
        "run in --fps 5",
    ];
    let message = |line: &str| {
        let first = run(line, "").error_message().lines().next().unwrap().to_owned();
        // What the system says of a missing file differs between systems.
        format!("$ followspec {line}\n{}\n", first.split_inclusive("missing:").next().unwrap())
    };
    insta::assert_snapshot!(lines.map(message).join("\n"));
}

#[test]
fn colour_follows_the_terminal_and_the_environment() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = Command::new(BINARY);
        command
            .args(["verify", "--cases", "1"])
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE");
        command.envs(variables.iter().copied()).output().unwrap().stdout.contains(&0x1b)
    };
    let forced = ("CLICOLOR_FORCE", "1");
    assert_eq!(
        [is_coloured(&[]), is_coloured(&[forced]), is_coloured(&[forced, ("NO_COLOR", "1")])],
        [false, true, false]
    );
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let mut command = Command::new(BINARY);
    let mut child = command
        .args(["vectors", "--cases", "1e9"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn step_answers_each_line_before_the_next_is_written() {
    let mut child = Command::new(BINARY)
        .arg("step")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |line: &str| -> Value {
        writeln!(input, "{line}").unwrap();
        serde_json::from_str(&output.next().unwrap().unwrap()).unwrap()
    };
    let record: Value = serde_json::from_str(RECORD).unwrap();
    for bad in ["nonsense", r#"{"call":"follow","#, r#"{"call":"walk"}"#, &"x".repeat(3 << 20)] {
        assert!(ask(bad)["error"].is_string());
        assert_eq!(ask(RECORD), json!({"after": record["after"], "effects": {}}));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_records_reading_holds_unless_a_flag_names_one() {
    let record = RECORD.replace(r#""world""#, r#""reading":["walk-speed"],"world""#);
    let pace =
        |flags| run(&format!("step {flags}"), &record).json()["after"]["forcemultiplier"].clone();
    let paces =
        ["", "--with dig-stop --engine fast", "--reading documented", "--without walk-speed"]
            .map(pace);
    assert_eq!(json!(paces), json!([12, 12, 1.25, 1.25]));
}

#[test]
fn vectors_cover_every_rule_first_and_pass_check() {
    let vectors = run("vectors --reading observed", "").exits(0).out;
    assert_eq!(
        run("check - --tolerance 0 --engine fast --json", &vectors).exits(0).json()["records"],
        1000
    );
    assert!(!vectors.contains("NaN") && !vectors.contains("Infinity"));
    let first = followspec_calls::record::Reader::new(vectors.as_bytes())
        .take(25)
        .map(|result| result.unwrap().1.case.model().rules);
    let rules: Vec<_> = first.collect();
    assert!(Rule::ALL.iter().all(|&rule| rules.iter().any(|fired| fired.contains(rule))));

    let walls = run("vectors --rule jump.wall --cases 30", "").json_lines();
    assert!(
        walls.len() == 30
            && walls
                .iter()
                .all(|wall| wall["effects"]["jumped"] == true && wall["before"]["hitwall"] == true)
    );
}

#[test]
fn the_schema_fits_what_is_written_and_nothing_misspelt() {
    let fits = validator("record");
    let extremes = (0..300).map(|index| {
        let case = followspec_check::verify::generate_case(0, index * 64);
        followspec_calls::record::Writer::default().format_record(&case, &case.model()) + "\n"
    });
    let written = run("vectors --cases 200 --full", "").out
        + &extremes.collect::<String>()
        + &read("tests/data/observed.jsonl");
    assert!(written.contains(r#""NaN""#) && written.contains(r#""player":null"#));
    for line in written.lines() {
        assert!(fits(&serde_json::from_str(line).unwrap()), "{line}");
    }
    for (right, wrong) in [
        ("flip", "flop"),
        ("[5,0,0]", "[5,0]"),
        (r#""frame":2"#, r#""frame":2.5"#),
        (r#""follow""#, "1"),
    ] {
        assert!(!fits(&serde_json::from_str(&RECORD.replace(right, wrong)).unwrap()), "{wrong}");
    }
}

#[test]
fn the_report_leads_with_the_invariants_and_keeps_its_tables_for_verbose() {
    let brief = run("verify --cases 20000", "").exits(0).out;
    let laws = &run("verify --cases 20000 --json", "").json()["laws"];
    assert!(brief.lines().count() <= 30 && !brief.contains("teleport.far"), "{brief}");
    let mut rest = brief.replace(',', "");
    for expected in [
        format!("No movement while dead: held in {} cases", laws["law.dead-is-still"]),
        "quirk.dead-still-walks".to_owned(),
        format!("Kinematic while digging: held in {} cases", laws["law.digging-is-kinematic"]),
        "quirk.temp-digs-solid".to_owned(),
        format!("Jumps only from the ground: held in {} cases", laws["law.jump-needs-ground"]),
        "They agree bit for bit in 20000 cases".to_owned(),
    ] {
        rest =
            rest.split_off(rest.find(&expected).unwrap_or_else(|| panic!("{expected}:\n{brief}")));
    }
    let verbose = run("verify --cases 20000 --verbose", "").exits(0).out;
    assert!(verbose.contains("teleport.far") && verbose.contains("law.arrival-stands"));
}

#[test]
fn a_run_names_the_invariants_and_counts_each_law_only_with_verbose() {
    let scenario = "seconds = 1\nfollower = [{ name = 'Leif', dead = true }]";
    let brief = run("run in", scenario).exits(0).out;
    assert!(brief.contains("No movement while dead: held in 110 calls"), "{brief}");
    assert!(
        brief.contains("Kinematic while digging: applied to no call") && !brief.contains("law.")
    );
    assert!(run("run in --verbose", scenario).exits(0).out.contains("law.speed-is-limited"));
}
