//! An example that a reader of the site changes.

use followspec_reference::{Article, LiveRequest, Subject};
use serde_json::{Value, json};

const FAR: &str = r#"{"call":"follow","world":{"following":{"position":[5,0,0]}}}"#;

fn answer(request: Value) -> Value {
    let request: LiveRequest = serde_json::from_value(request).unwrap();
    serde_json::to_value(request.evaluate().unwrap()).unwrap()
}

fn edited(name: &str, texts: &[&str]) -> Value {
    let edits = json!([{"name": name, "texts": texts}]);
    answer(json!({"id": "teleport.far", "record": FAR, "edits": edits}))
}

#[test]
fn every_example_shows_its_entry() {
    for subject in Subject::all() {
        for record in Article::new(subject).examples().iter().flat_map(|example| example.records())
        {
            let answer = answer(json!({"id": subject.id(), "record": record}));
            assert_eq!(answer["shows"], true, "{}", answer["verdict"]);
        }
    }
}

#[test]
fn an_edit_of_the_whole_party_can_do_away_with_its_quirk() {
    for (id, name, text) in [
        ("quirk.id-from-allow-list", "allowed", "46, 5"),
        ("quirk.guest-vanishes", "allowed", "5 46"),
        ("quirk.gather-leaves-guests", "all", "true"),
        ("quirk.short-dig-skips-reset", "leader.digging", "true"),
        ("quirk.switch-keeps-bodies", "frames", "15"),
    ] {
        assert_eq!(answer(json!({"id": id}))["shows"], true, "{id}");
        let edited = answer(json!({"id": id, "edits": [{"name": name, "texts": [text]}]}));
        assert_eq!((&edited["shows"], &edited["refusals"]), (&json!(false), &json!([])), "{id}");
    }
}

#[test]
fn a_resting_frame_is_named_as_the_cause_and_a_float_may_be_as_in_csharp() {
    let resting = edited("world.frame", &["1"]);
    assert!(resting["verdict"].as_str().unwrap().contains("rests under this reading; add 1"));
    let wide = edited("followlimit", &["30f"]);
    assert_eq!((&wide["shows"], &wide["refusals"]), (&json!(false), &json!([])));
}

#[test]
fn an_edit_changes_the_answer_and_the_reason() {
    let nearer = edited("following.position", &["−4", " 0", "0"]);
    assert_eq!(nearer["verdict"], "teleport.far does not fire.");
    assert!(nearer["text"].as_str().unwrap().contains("squared distance 16 ≤ followlimit 20"));
    assert!(edited("following", &["false"])["text"].as_str().unwrap().contains("follow.skip"));
}

#[test]
fn a_reading_brings_its_default_but_leaves_a_typed_value() {
    let followjump = |edits: Value| {
        let reading = ["followjump-default"];
        let answer =
            answer(json!({"id": "jump.wall", "record": FAR, "reading": reading, "edits": edits}));
        let inputs = answer["inputs"].as_array().unwrap();
        inputs.iter().find(|input| input["name"] == "followjump").unwrap()["texts"].clone()
    };
    assert_eq!(followjump(json!([])), json!(["3"]));
    assert_eq!(followjump(json!([{"name": "followjump", "texts": ["0.3"]}])), json!(["0.3"]));
}

#[test]
fn a_bad_edit_is_refused_by_name() {
    for (name, texts, cause) in [
        ("followlimit", &["1,5"][..], "`1,5` is not a number"),
        ("followlimit", &[""], "type a number"),
        ("followlimit", &["1e99"], "too large"),
        ("world.frame", &["1.5"], "whole number"),
        ("position", &["1", "2"], "needs 3"),
        ("dead", &["maybe"], "true or false"),
        ("folowlimit", &["1"], "no input"),
    ] {
        let refusal = &edited(name, texts)["refusals"][0];
        assert_eq!(refusal["name"], name);
        assert!(refusal["cause"].as_str().unwrap().contains(cause), "{refusal}");
    }
}
