//! A port in a sweep and in a search, its `parameters`, and `conform --save`. The ports are shell scripts
//! around `followspec step`.

use serde_json::{Value, json};

use crate::harness::{BINARY, Folder, example, last_line, read, run};

const WALKS: &str =
    "seconds = 0.5\nfollower = [{ name = 'Kabbu' }]\nact = [{ at = 0, walk = [1, 0] }]\n";

/// `step`, behind a shell `case` on each question, which may change `$line`.
fn port(cases: &str) -> String {
    let questions = format!(
        "while read -r line; do case $line in {cases} esac; printf '%s\\n' \"$line\"; done"
    );
    format!("-- sh -c `echo >> starts; {questions} | '{BINARY}' step`")
}

/// A port that makes followers jump from mid-air on frame 9, and lists no rules.
fn lawless_port() -> String {
    let jump = r#"echo '{"after":{},"effects":{"jumped":true}}'"#;
    let answer = format!(
        r#"case $line in *late_update*'"frame":9,'*) {jump};; *) printf '%s\n' "$line" | '{BINARY}' step;; esac"#
    );
    format!("-- sh -c `while read -r line; do {answer}; done`")
}

#[test]
fn a_sweep_of_a_correct_port_is_the_models_with_a_process_for_each_thread() {
    let folder = Folder::with(example("ledge").replace("steps = 51", "steps = 6"));
    let sweep = "sweep in --json --threads 2 --where `Kabbu.fired(jump.wall) > 0`";
    let mut on_port = folder
        .run(&format!("{sweep} -- sh -c `echo >> starts; exec '{BINARY}' step`"))
        .exits(0)
        .json_lines();
    for line in &mut on_port {
        assert_eq!(line.as_object_mut().unwrap().remove("broken_laws"), Some(json!([])));
    }
    assert_eq!(on_port, folder.run(sweep).json_lines());
    assert!(on_port.len() > 2 && folder.read("starts").len() <= 2);
}

#[test]
fn parameters_are_sent_with_every_call_as_they_are_set_and_varied() {
    let text = "seconds = 0.05\nfollower = [{ name = 'Kabbu' }]\nport = { gain = 0.1, seed = 123456789, on = false }\n\
        act = [{ frame = 3, set = { 'port.on' = true } }]\nvary = [{ key = 'port.gain', values = [2, 0.3] }]\n\
        expect = [{ that = 'port.on and port.seed == 7' }]";
    let folder = Folder::with(text);
    folder
        .run(&format!(
            "sweep in --threads 1 --set port.seed=7 {}",
            port(r#"*) echo "$line" >> asked;;"#)
        ))
        .exits(0);
    let sent = |line: &str| serde_json::from_str::<Value>(line).unwrap()["parameters"].clone();
    let mut seen = Vec::from_iter(folder.read("asked").lines().map(sent));
    seen.dedup();
    let expected = |gain: Value| [false, true].map(|on| json!({"gain": gain, "seed": 7, "on": on}));
    assert_eq!(seen, [expected(json!(2)), expected(json!(0.3))].concat());
    folder.run(&format!("run in {}", port(r#"*'"seed":123456789'*) ;; *) exit;;"#))).exits(1);
    assert!(folder.run("sweep in").err.contains("no port is given"));
}

#[test]
fn the_variant_or_the_play_that_stops_a_port_is_saved() {
    let vary = "port = { gain = 1 }\nvary = [{ key = 'port.gain', values = [1, 2, 3, 4] }]";
    let folder = Folder::with(format!("{WALKS}{vary}"));
    let crashes = port(r#"*'"gain":3'*|*'"gain":4'*|*'"shield":true'*) exit 1;;"#);
    let hangs = port(r#"*'"gain":3'*) sleep 1000;;"#);
    for (command, port, saved) in [
        ("sweep in --fps 30", &crashes, "gain = 3"),
        ("sweep in --threads 1 --timeout 2", &hangs, "gain = 3"),
        ("find Kabbu.dead --in in --plays 500", &crashes, "ability = \"shield\""),
        ("verify --in in --plays 500", &crashes, "ability = \"shield\""),
    ] {
        let ran = folder.run(&format!("{command} --save bad.toml {port}")).exits(2);
        assert!(ran.err.contains("that did it is saved as bad.toml"), "{}", ran.err);
        assert!(folder.read("bad.toml").contains(saved), "{command}");
        folder.run("run bad.toml").exits(0);
        folder.run(&format!("run bad.toml {crashes}")).exits(2);
    }
}

#[test]
fn a_broken_law_fails_unless_it_is_allowed_and_an_unknown_count_is_not_judged() {
    let folder = Folder::with(WALKS.replace("0.5", "0.2"));
    let port = lawless_port();
    let by_law = folder.run(&format!("run in --json {port}")).exits(1).json()["by_law"].clone();
    let allow: String =
        by_law.as_object().unwrap().keys().map(|law| format!(" --allow {law}")).collect();
    for command in ["sweep in", "verify --in in --plays 1"] {
        assert!(
            folder.run(&format!("{command} {port}")).exits(1).out.contains("law.jump-launches")
        );
        folder.run(&format!("{command}{allow} {port}")).exits(0);
    }
    let found = folder.run(&format!("find Kabbu.jumped --in in --plays 1 {port}")).exits(0);
    assert!(found.err.contains("the port breaks") && last_line(&found).ends_with("on the port"));

    folder.write(
        "counts.toml",
        &(folder.read("in") + "expect = [{ that = 'Kabbu.teleports == 0' }]"),
    );
    for command in ["sweep counts.toml", "verify --in counts.toml --plays 1"] {
        let ran = folder.run(&format!("{command}{allow} {port}")).exits(1);
        assert!(last_line(&ran).contains("cannot be counted"), "{}", ran.out);
    }
    let unsure =
        format!("find `frame == 12 and Kabbu.teleports == 0` --in in --plays 1{allow} {port}");
    assert!(last_line(&folder.run(&unsure).exits(1)).contains("cannot be counted"));

    // The count is 0 as far as is known, so an unknown that was taken for false would fail this.
    let expect = "expect = [{ that = 'Kabbu.teleports > 0', eventually = true }]";
    folder.write("unknown.toml", &(folder.read("in") + expect));
    let verify = format!("verify --in unknown.toml --plays 2{allow}");
    assert!(last_line(&folder.run(&format!("{verify} {port}")).exits(1)).contains("not judged"));
    let ran = folder.run(&format!("{verify} --allow unjudged {port}")).exits(0);
    assert!(last_line(&ran).starts_with("ok: 2 plays"), "{}", ran.out);
}

#[test]
fn a_search_finds_what_only_the_patch_does() {
    let folder = Folder::with(WALKS.replace("0.5", "0.2") + "play = { inputs = ['dash'] }");
    let patch = port(
        r#"*'"dashing":true'*) line=$(echo "$line" | sed 's/"followlimit":[0-9.]*/"followlimit":0.1/');;"#,
    );
    let find = "find `Kabbu.position.x > 0.3 and leader.dashing` --in in --plays 64";
    folder.run(find).exits(1);
    folder.run(&format!("{find} --save found.toml {patch}")).exits(0);
    assert_eq!(folder.run(&format!("run found.toml --json {patch}")).json()["failed"], 0);
    folder.run("run found.toml").exits(1);
}

#[test]
fn a_port_needs_a_scenario() {
    for line in [
        "find true -- SELF step",
        "verify -- SELF step",
        "verify --allow law.frame-parity",
        "sweep in --save x",
    ] {
        run(line, read("examples/plays/wall.toml")).error_message();
    }
}

#[test]
fn conform_saves_the_smallest_failing_call_with_the_models_answer() {
    let folder = Folder::with("");
    folder.run("conform --cases 50 --save f.jsonl -- SELF step").exits(0);
    assert!(!folder.0.path().join("f.jsonl").exists());
    let wrong = "--cases 300 --json --save f.jsonl -- SELF step --reading observed";
    let smallest = folder.run(&format!("conform {wrong}")).exits(1).json()["smallest"].clone();
    let saved: Value = serde_json::from_str(&folder.read("f.jsonl")).unwrap();
    assert!(saved["before"]["speed"].is_number() && smallest["before"]["speed"].is_null());
    assert_eq!(saved["call"], smallest["call"]);
    folder.run("check f.jsonl").exits(0);
    folder.run("check f.jsonl --reading observed").exits(1);
}

#[test]
fn conform_says_if_a_port_fails_only_after_other_calls() {
    let is_said = |port: &str| {
        let ran = run(&format!("conform --cases 20 --call follow {port}"), "").exits(1);
        ran.err.contains("depend on earlier calls")
    };
    let slips = r#"line=$(echo "$line" | sed 's/"flip":false/"flip":true/; s/"speed":[0-9.]*/"speed":77/')"#;
    assert!(is_said(&port(&format!("*) [ $seen ] && {slips}; seen=1;;"))));
    assert!(!is_said(&port(&format!("*) {slips};;"))));
}

#[test]
fn a_parameter_that_nobody_reads_gets_a_warning() {
    let vary = "port = { gain = 1 }\nvary = [{ key = 'port.gain', values = [1, 2] }]";
    let folder = Folder::with(format!("{WALKS}{vary}"));
    assert!(folder.run("sweep in -- SELF step").err.contains("does the port read `port.gain`"));
    let reads =
        port(r#"*'"gain":2'*) line=$(echo "$line" | sed 's/"speed":[0-9.]*/"speed":1/');;"#);
    assert!(!folder.run(&format!("sweep in {reads}")).err.contains("does the port read"));
    assert!(folder.run("run in --set port.gain=2").err.contains("no port is given"));
}

#[test]
fn a_misplaced_double_dash_is_pointed_out() {
    let folder = Folder::with(WALKS);
    let late = folder.run(&format!("run in --strict {} port --fps=144 --own", port(""))).exits(0);
    assert_eq!(late.err.lines().count(), 1, "{}", late.err);
    assert!(late.err.contains("--fps comes after `--`"));
    assert_eq!(folder.run("run in -- SELF step --reading observed").exits(0).err, "");
    assert!(folder.run("run in mono Port.exe").exits(2).out.contains("goes after `--`"));
}
