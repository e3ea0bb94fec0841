//! `conform`, and a port in the loop. The ports are `followspec step`, and shell scripts around it.

use serde_json::json;

use crate::harness::{BINARY, Folder, example, run};

/// A port that is `step` with its questions edited.
fn edited_port(edit: &str) -> String {
    let script = format!(
        "while read -r line; do printf '%s\\n' \"$line\" | sed '{edit}' | '{BINARY}' step; done"
    );
    format!("-- sh -c `{script}`")
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_correct_port_passes_whatever_else_it_prints() {
    let script =
        format!("echo 'Engine {{v2}} starts'; echo noise >&2; exec '{BINARY}' step --engine fast");
    let report =
        run(&format!("conform --cases 1000 --reading observed --json -- sh -c `{script}`"), "")
            .exits(0)
            .json();
    let expected = json!([1000, 0, null, ["followjump-default"]]);
    assert_eq!(
        json!([report["cases"], report["mismatches"], report["smallest"], report["undecided"]]),
        expected
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn other_json_in_a_ports_output_is_passed_over() {
    let chatter = r#"{"level":"error","error":"slow"} {} {"before":1,"after":2} {"world":"B"}"#;
    let script = format!(
        "while read -r line; do echo '{chatter}'; printf '%s\\n' \"$line\"; \
         printf '%s' '{chatter}'; printf '%s\\n' \"$line\" | '{BINARY}' step; done"
    );
    run(&format!("conform --cases 20 --strict -- sh -c `{script}`"), "").exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn what_a_port_was_not_asked_or_did_not_say_is_in_the_verdict() {
    let script = format!(
        "while read -r line; do printf '%s\\n' \"$line\" | '{BINARY}' step | sed 's/,.effects.*/}}/'; done"
    );
    let ran = run(&format!("conform --cases 20 --call follow -- sh -c `{script}`"), "").exits(0);
    let verdict = "ok: 20 cases, 0 mismatches, fixed_update and late_update not asked; not compared: effects\n";
    assert!(ran.out.ends_with(verdict), "{}", ran.out);
}

#[test]
fn a_wrong_port_gets_its_smallest_failing_call_and_the_reading_that_fits() {
    let port = "--cases 1000 --json -- SELF step --with dig-stop";
    let report = run(&format!("conform {port}"), "").exits(1).json();
    assert_eq!(report["fits"], json!(["dig-stop"]));
    let smallest = &report["smallest"];
    assert_eq!(smallest["before"].as_object().unwrap().keys().collect::<Vec<_>>(), ["velocity"]);
    run("check in --tolerance 0", smallest.to_string()).exits(0);

    let allowed = run(&format!("conform --allow party.dig {port}"), "").exits(0).json();
    assert_eq!(allowed["allowed"], report["mismatches"]);
    run(&format!("conform --ignore velocity --call follow {port}"), "").exits(0);
    run(&format!("conform --call fixed_update {port}"), "").exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_port_that_misbehaves_gets_a_clear_message() {
    for (script, words) in [
        (
            "read q; echo 'NullReferenceException' >&2; exit 3",
            &["ended without answering", ": 3)", "NullReferenceException"][..],
        ),
        (
            r#"read q; echo '{"after":{}}'; echo stuck >&2; sleep 99"#,
            &["after 1 answer", "hangs", "stuck"],
        ),
        ("yes $(printf %04000d 0)", &["floods"]),
        ("cat /dev/zero", &["floods", "1 MiB"]),
        (r#"yes '{"after":{}}'"#, &["more answers"]),
        (r#"read q; echo '{"after":{"postion":[0,0,0]}}'; cat"#, &["nonsense", "`position`"]),
        (
            &format!("'{BINARY}' step; echo 'disk full' >&2; exit 3"),
            &["then failed", "3", "disk full"],
        ),
        (&format!("'{BINARY}' step; sleep 0.7; exit 3"), &["then failed"]),
        (
            r#"read q; echo '{"after":{}}'; read q; echo '{"afer":{}}'; sleep 99"#,
            &["hangs", "afer"],
        ),
        (r#"read q; echo '{"error":"unknown call"}'; cat"#, &["unknown call"]),
    ] {
        let message =
            run(&format!("conform --cases 50 --timeout 2 -- sh -c `{script}`"), "").error_message();
        assert!(words.iter().all(|word| message.contains(word)), "{script}: {message}");
    }
    assert!(run("conform -- ./no-such-port", "").error_message().contains("cannot start"));
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn nothing_that_a_port_started_is_left_running() {
    let folder = Folder::with("");
    folder
        .run("conform -- sh -c `sleep 999 & echo $! > pid; echo '{\"effects\":{}}'; wait`")
        .error_message();
    let state = std::process::Command::new("ps")
        .args(["-o", "stat=", "-p", folder.read("pid").trim()])
        .output()
        .unwrap();
    assert!(state.stderr.is_empty() && matches!(state.stdout.trim_ascii(), [] | [b'Z', ..]));
}

#[test]
fn a_port_in_the_loop_runs_as_the_model_does() {
    for name in ["gap", "wall"] {
        let folder = Folder::with(example(name));
        let own = folder.run("run in --json --trace own").exits(0).json();
        let ported = folder.run("run in --json --trace ported -- SELF step").exits(0);
        assert_eq!(ported.json(), own);
        assert_eq!(folder.read("own"), folder.read("ported"));
        assert_eq!(ported.err, "");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_patched_port_parts_from_the_model_and_is_held_to_the_laws() {
    let ran = run("compare in -- SELF step --without dig-glide --with dig-glide", example("dig"));
    assert!(
        ran.error_message().contains("both --with and --without"),
        "the port's own complaint is passed on"
    );
    let ran = run("compare in -- SELF step --without dig-glide", example("dig")).exits(0);
    assert!(ran.out.contains("part at 1.000 s (frame 60), in Kabbu's late_update"), "{}", ran.out);

    let scenario =
        "seconds = 0.05\n[world]\npause = true\n[[follower]]\nname = 'K'\njumpcooldown = 9";
    let ran = run(&format!("run in {}", edited_port(r#"s/"pause":true/"pause":false/"#)), scenario)
        .exits(1);
    assert!(ran.out.contains("breaks law.pause-is-still at frame 1"), "{}", ran.out);
}
