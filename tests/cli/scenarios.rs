//! `run`, `compare`, `sweep` and `schema scenario`.

use serde_json::{Value, json};

use crate::harness::{Folder, example, read, repo_path, run, validator};

#[test]
fn a_trace_passes_check_bit_for_bit_and_is_the_same_on_both_implementations() {
    let folder = Folder::with(example("tour"));
    let report = folder.run("run in --json --trace spec --csv rows").exits(0).json();
    assert_eq!(report, folder.run("run in --json --trace fast --engine fast").json());
    assert!(folder.read("spec") == folder.read("fast"));
    assert_eq!(
        folder.run("check spec --tolerance 0 --json").exits(0).json()["records"],
        3 * (600 + 500)
    );
    assert_eq!(
        (folder.read("rows").lines().count(), &report["frames"]),
        (1 + 3 * 600, &json!(600))
    );
}

#[test]
fn a_failed_expectation_says_how_to_explain_it() {
    let folder = Folder::with(example("walk"));
    let ran = folder.run("run in --reading documented").exits(1);
    insta::assert_snapshot!(ran.out);
    let advice: Vec<&str> = ran
        .out
        .lines()
        .filter_map(|line| line.split_once(" followspec "))
        .map(|(_, command)| command)
        .collect();
    folder.run(advice[0]).exits(1);
    assert!(folder.run(advice[1]).exits(0).out.contains("Kabbu, frame 6\n"));
}

#[test]
fn compare_says_when_and_why_runs_part() {
    insta::assert_snapshot!(
        run("compare in --readings documented,observed", example("dig")).exits(0).out
    );
    let runs =
        run("compare in --fps 30,60,144 --json", example("flight")).exits(1).json()["runs"].clone();
    let of =
        |key: &str| Value::from_iter(runs.as_array().unwrap().iter().map(|run| run[key].clone()));
    assert_eq!(
        [of("fps"), of("frames"), of("failed")],
        [json!([30, 60, 144]), json!([120, 240, 576]), json!([1, 0, 1])]
    );
    assert!(run("compare in --fps 60,60", example("flight")).exits(0).out.contains("never part"));
    let late = "seconds = 1.01\nact = [{ at = 1.01, warp = [9, 0, 0] }]";
    assert!(run("compare in --fps 30,60", late).out.contains("part only in their last frames"));
}

#[test]
fn a_sweep_is_the_same_on_either_implementation_and_any_threads_or_shards() {
    let tour =
        example("tour").replace("steps = 16", "steps = 3").replace("steps = 32", "steps = 7");
    let whole = run("sweep in --json --engine spec --threads 1", &tour).exits(0);
    assert_eq!(whole.out, run("sweep in --json --threads 3", &tour).out);
    assert_eq!(
        whole.out,
        ["1/2", "2/2"]
            .map(|shard| run(&format!("sweep in --json --shard {shard}"), &tour).out)
            .concat()
    );
    let variants = whole.json_lines();
    assert_eq!(
        (variants.len(), &variants[146]["values"]),
        (147, &json!({"fly.at": 5, "turn.at": 3.4, "hop.at": 0.9}))
    );
    assert_eq!(variants[1]["values"], json!({"fly.at": 3.5, "turn.at": 2, "hop.at": 0.31666666}));
}

#[test]
fn a_variant_is_the_run_that_it_says_it_is() {
    let ledge = example("ledge");
    let kept =
        run("sweep in --json --where `Leif.position.y > 0.9 and Leif.onground == true`", &ledge)
            .exits(0)
            .json_lines();
    assert!(
        (5..51).contains(&kept.len())
            && kept.iter().all(|variant| variant["frame"].as_u64().unwrap() > 30)
    );
    let alone = run(
        "run in --json",
        ledge.replace("at = 0.6", &format!("at = {}", kept[2]["values"]["hop.at"])),
    );
    assert_eq!(alone.json()["followers"], kept[2]["followers"]);
}

#[test]
fn names_and_titles_stay_text() {
    let name = r#"=1+1,\"</script>/*MAIN*/\u001b"#;
    let folder = Folder::with(format!(
        "title = \"{name}\"\nseconds = 0.1\n[[follower]]\nname = \"{name}\"\n[[expect]]\nthat = \"{name}.jumps > 0\""
    ));
    for command in ["run", "sweep"] {
        let ran = folder.run(&format!("{command} in --csv rows --html page"));
        assert!(ran.out.contains("=1+1") && !ran.out.contains('\u{1b}'));
        assert!(folder.read("rows").contains(r#""'=1+1,""</script>"#));
        assert!(folder.read("page").contains(r#"\"\u003c/script>/*MAIN*/"#));
    }
}

#[test]
fn an_output_is_replaced_whole_or_not_at_all() {
    let folder = Folder::with(example("walk"));
    std::fs::write(folder.0.path().join("old"), "precious").unwrap();
    folder.run("run in --trace old -- SELF verify --cases 1").error_message();
    folder.run("run in --trace old --csv no/such/folder").error_message();
    folder.run("run in --html ./in").error_message();
    assert_eq!((folder.read("old"), folder.read("in")), ("precious".to_owned(), example("walk")));
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_scenario_saved_on_windows_runs_the_same() {
    let text = format!("\u{feff}{}", example("wall").replace('\n', "\r\n"));
    let clean = run("run in --json", example("wall")).out;
    assert_eq!(run("run in --json", &text).out, clean);
    assert_eq!(
        run("run - --json", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).out,
        clean
    );
}

#[test]
fn a_mistake_is_shown_at_its_line() {
    let vary = |key: &str, rest: &str| format!("[[vary]]\nkey = '{key}'\n{rest}\n");
    let expect = |that: &str| format!("[[expect]]\nthat = '{that}'");
    let tails = [
        "folowlimit = 3".to_owned(),
        "fps = 30".to_owned(),
        "speed = '5'".to_owned(),
        "speed = 2,5".to_owned(),
        "position = [1, 2]".to_owned(),
        "kind = 'tmp'".to_owned(),
        "follows = 'Kabu'".to_owned(),
        "follows = 'Leif'\n[[follower]]\nname = 'Leif'".to_owned(),
        "[[follower]]\nname = 'Kabbu'".to_owned(),
        "[[follower]]\nnmae = 'Leif'".to_owned(),
        "[box]\nmin = [0, 0, 0]".to_owned(),
        "[[box]]\nmin = [0, 2, 0]\nmax = [1, 1, 1]".to_owned(),
        "[[box]]\nname = 'b'\nmin = [0, 0, 0]\nmax = [1, 1, 1]\n[[act]]\nat = 0\nset.b.min.x = 2"
            .to_owned(),
        "[[acts]]".to_owned(),
        "[[act]]\nwalk = [1, 0]".to_owned(),
        "[[act]]\nat = -1".to_owned(),
        "[[act]]\nat = 0\nset = { 'Kabbu.daed' = true }".to_owned(),
        expect("Kabbu.position > 1"),
        expect("Kabbu.teleport == 0"),
        expect("Kabbu.fired(jump.wal) > 0"),
        expect("Kabbu.dead = true"),
        expect("Kabbu.dead == 1"),
        expect("Kabbu.jumps > 1 || Kabbu.jumps < 0"),
        expect("Kabbu.jumps > 1") + "\nat = 9",
        vary("Kabbu.animid", "from = 0\nto = 1\nsteps = 3"),
        vary("Kabbu.speed", "from = 0\nto = 1\nsteps = 100000")
            + &vary("camera.yaw", "from = 0\nto = 1\nsteps = 100000"),
        (0..64).map(|who| format!("[[follower]]\nname = 'F{who}'\n")).collect(),
    ];
    let files =
        tails.iter().map(|tail| format!("seconds = 1\n[[follower]]\nname = 'Kabbu'\n{tail}\n"));
    let others = [
        "",
        "seconds = 3601",
        "format = 2\nnovelty = 1",
        "seconds = 1\nwith = ['gapprobe']",
        &"#".repeat((1 << 20) + 1),
    ];
    insta::assert_snapshot!(
        files
            .chain(others.map(String::from))
            .map(|file| run("run in", file).error_message())
            .collect::<String>()
    );
}

#[test]
fn what_is_probably_not_meant_gets_a_warning() {
    let scenario = "seconds = 1\nworld.probe_hit = false\nfollower = [\n{ name = 'A', animid = 96 },\n\
        { name = 'B', animid = 96, tempfollowerid = 1 },\n{ name = 'C', kind = 'temp' },\n\
        { name = 'D', kind = 'temp', tempfollowerid = 0 },\n]\nact = [{ at = 2, jump = true }]";
    insta::assert_snapshot!(run("run in --json", scenario).exits(0).err);
}

#[test]
fn the_manual_has_every_key() {
    fn keys(schema: &Value) -> Vec<String> {
        let table = schema.get("items").unwrap_or(schema);
        let properties = table["properties"].as_object().into_iter().flatten();
        properties.flat_map(|(name, inner)| [vec![name.clone()], keys(inner)].concat()).collect()
    }
    let pages = ["scenarios", "simulator", "plays", "reference/fields"];
    let manual = pages.map(|page| read(&format!("docs/{page}.md"))).concat();
    let words: Vec<&str> = manual.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let mut missing = keys(&run("schema scenario", "").exits(0).json());
    assert!(missing.iter().any(|key| key == "air_jumps"));
    missing.retain(|key| !key.split('.').all(|part| words.contains(&part)));
    assert!(missing.is_empty(), "docs/scenarios.md lacks {missing:?}");
}

#[test]
fn the_schema_fits_the_examples_and_nothing_misspelt() {
    let fits = validator("scenario");
    let fits = |text: &str| fits(&toml::from_str(text).unwrap());
    for entry in repo_path("examples/scenarios").read_dir().unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        assert!(fits(&text) && !fits(&text.replace("name =", "Name =")), "{text}");
    }
    assert!(fits(&read("fuzz/seeds/scenarios/everything.toml")));
    for (keys, is_accepted) in [
        ("leader.position.y = 9", true),
        ("leader.'position.y' = 9", true),
        ("leader.position.w = 9", false),
        ("reading = ' Observed'\nwith = ['GAP-probe']", true),
        ("reading = 'seen'", false),
        ("act = [{ at = 0, ability = 'Dig', set.K.position.x = 1 }]", true),
        ("act = [{ at = 0, warp.x = 1 }]", false),
    ] {
        let text = format!("seconds = 1\n{keys}\n[[follower]]\nname = 'K'\ndeltavelocity.z = 1");
        assert_eq!(
            (fits(&text), run("run in", &text).status == 0),
            (is_accepted, is_accepted),
            "{keys}"
        );
    }
    let documented = read("docs/scenarios.md");
    let documented =
        documented.split("```").find_map(|block| block.strip_prefix("toml\n")).unwrap();
    assert!(fits(documented));
    assert_eq!(run("run in", documented).exits(0).err, "");
}
