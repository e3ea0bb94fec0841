//! The simulator against real PhysX, on the tracks that `.ci/physx` records.

use followspec_scenario::{Scenario, parse};
use followspec_sim::{Run, cross_check};
use followspec_spec::Vec3;
use serde_json::Value;

const TRACKS: &str = include_str!("../data/physx-tracks.jsonl");

/// In how many scenes the simulator agrees with PhysX.
#[derive(Debug, Default)]
struct Agreement {
    /// Every body is within 0.1 on every recorded frame.
    positions: usize,
    /// Every follower has the same number of jumps, and of teleports.
    counts: usize,
}

impl Agreement {
    fn is_enough(&self) -> bool {
        self.positions >= 88 && self.counts >= 97
    }
}

fn tracks() -> impl Iterator<Item = (Scenario, Value)> {
    TRACKS.lines().map(|line| {
        let track: Value = serde_json::from_str(line).unwrap();
        (parse(track["scenario"].as_str().unwrap()).unwrap(), track)
    })
}

fn agreement(edit: impl Fn(&mut Scenario)) -> Agreement {
    let mut agreement = Agreement::default();
    for (mut scenario, track) in tracks() {
        edit(&mut scenario);
        let names = &scenario.names.followers;
        let every = track["every"].as_u64().unwrap() as u32;
        let mut run = Run::on_model(&scenario);
        let mut is_near = true;
        while run.advance().unwrap() {
            if !run.frame().is_multiple_of(every) {
                continue;
            }
            let followers = run.followers().into_iter().map(|follower| follower.position);
            let bodies = names.iter().map(String::as_str).zip(followers);
            for (name, position) in bodies.chain([("leader", run.leader().position)]) {
                let recorded = &track["positions"][name][(run.frame() / every - 1) as usize];
                let recorded = Vec3::from_array(serde_json::from_value(recorded.clone()).unwrap());
                is_near &= position.distance(recorded) <= 0.1;
            }
        }
        agreement.positions += usize::from(is_near);
        agreement.counts += usize::from(names.iter().zip(run.stats()).all(|(name, stats)| {
            track["jumps"][name] == stats.jumps
                && track["teleports"][name] == stats.teleports.unwrap()
        }));
    }
    agreement
}

#[test]
fn the_simulator_agrees_with_physx() {
    assert_eq!(tracks().count(), 100);
    let agreement = agreement(|_| {});
    println!("{agreement:?}");
    assert!(agreement.is_enough(), "{agreement:?}");
}

#[test]
fn boxes_that_are_slightly_too_high_disagree() {
    let agreement = agreement(|scenario| {
        for solid in &mut scenario.setup.boxes {
            solid.max.y += 0.05;
        }
    });
    assert!(agreement.positions < 88 && agreement.counts < 97, "{agreement:?}");
}

#[test]
fn both_backends_give_the_same_bits_in_those_scenes() {
    for (_, track) in tracks() {
        // The lanes meet the boxes at different moments, and so take different paths in the solver.
        let vary = "vary = [{ key = 'leader.speed', from = 3, to = 9, steps = 16 }]";
        let text = format!("{vary}\n{}", track["scenario"].as_str().unwrap());
        cross_check(&parse(&text).unwrap()).unwrap();
    }
}
