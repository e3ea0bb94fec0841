//! Replays tests/data/party.jsonl on the model. Each line is one recorded operation, with the whole
//! party before and after.

use followspec_calls::record::parse_record_line;
use followspec_calls::{DEFAULT_TOLERANCE, OutputSet, is_close};
use followspec_spec::chain::{Direction, Party};
use followspec_spec::{Camera, Entity, Vec3};
use serde_json::{Value, from_value, json};

use super::{ApplyStep, Step, apply_to_model};

fn vector(json: &Value) -> Option<Vec3> {
    from_value::<Option<[f32; 3]>>(json.clone()).unwrap().map(Vec3::from)
}

fn number(json: &Value) -> f32 {
    json.as_f64().unwrap_or_default() as f32
}

/// Entities and cameras are written as in a record.
fn entities(list: &Value) -> Vec<Entity> {
    let entity = |fields| {
        parse_record_line(json!({"call": "follow", "before": fields}).to_string().as_bytes())
    };
    list.as_array().unwrap().iter().map(|fields| entity(fields).unwrap().case.before).collect()
}

fn camera(fields: &Value) -> Camera {
    let record = json!({"call": "follow", "world": {"camera": fields}});
    parse_record_line(record.to_string().as_bytes()).unwrap().case.world.camera
}

fn party(json: &Value) -> Party {
    let mut party = Party::default();
    let leader = &json["leader"];
    party.leader.animid = number(&leader["animid"]) as i32;
    party.leader.position = vector(&leader["position"]).unwrap_or_default();
    party.leader.digging = leader["digging"] == true;
    party.leader.startdig = leader["startdig"] == true;
    party.leader.flying = leader["flying"] == true;
    party.leader.shield = leader["shield"] == true;
    party.leader.switching = leader["switching"] == true;
    party.leader.switchcooldown = number(&leader["switchcooldown"]);
    party.members = entities(&json["members"]);
    party.guests = entities(&json["guests"]);
    party.chompy = from_value(json["chompy"].clone()).unwrap();
    party.invited = from_value(json["invited"].clone()).unwrap();
    party
}

fn step(line: &Value) -> Step {
    match line["operation"].as_str().unwrap() {
        "gather" => Step::Gather { all: line["all"] == true },
        "line_up" => Step::LineUp {
            distance: number(&line["distance"]),
            offset: number(&line["offset"]),
            direction: Direction::from_id(line["direction"].as_str().unwrap()).unwrap(),
            from: vector(&line["from"]).unwrap(),
        },
        "add_guest" => {
            Step::AddGuest { animid: number(&line["animid"]) as i32, at: vector(&line["at"]) }
        }
        "load_map" => Step::LoadMap {
            allowed: from_value(line["allowed"].clone()).unwrap(),
            chompy: line["chompy"] == true,
        },
        "end_ability" => Step::EndAbility,
        "switch_leader" => Step::SwitchLeader,
        "run_switch" => Step::RunSwitch { framestep: number(&line["framestep"]) },
        other => panic!("unknown operation {other}"),
    }
}

fn entities_match(a: &[Entity], b: &[Entity]) -> bool {
    a.len() == b.len()
        && a.iter()
            .zip(b)
            .all(|(a, b)| OutputSet::diff_entities(a, b, DEFAULT_TOLERANCE).is_empty())
}

fn positions_match(a: Option<Vec3>, b: Option<Vec3>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => (0..3).all(|axis| is_close(a[axis], b[axis], DEFAULT_TOLERANCE)),
        _ => a == b,
    }
}

/// The numbers of the lines on which `apply` differs from the recorded answer.
fn mismatching_lines(apply: ApplyStep) -> Vec<usize> {
    let lines: Vec<&str> = include_str!("../../data/party.jsonl").lines().collect();
    assert_eq!(lines.len(), 360);
    let mut mismatching = Vec::new();
    for (text, line_number) in lines.into_iter().zip(1..) {
        let line: Value = serde_json::from_str(text).unwrap();
        let (mut found, expected) = (party(&line["before"]), party(&line["after"]));
        let chompy_lands = apply(&step(&line), &mut found, &camera(&line["camera"]));
        let matches = entities_match(&found.members, &expected.members)
            && entities_match(&found.guests, &expected.guests)
            && positions_match(chompy_lands, vector(&line["chompy_lands"]))
            && found.leader == expected.leader
            && found.chompy == expected.chompy
            && found.invited == expected.invited;
        if !matches {
            mismatching.push(line_number);
        }
    }
    mismatching
}

#[test]
fn the_party_gives_every_recorded_answer() {
    assert_eq!(mismatching_lines(apply_to_model), [0; 0]);
}

#[test]
fn a_party_that_forgets_chompy_does_not() {
    let forgetful: ApplyStep = |step, party, camera| apply_to_model(step, party, camera).and(None);
    assert!(!mismatching_lines(forgetful).is_empty());
}
