//! A run as the replay page reads it: for each frame, what changed.

use serde_json::{Map, Value as Json, json};

use super::note_on;
use crate::call::Trace;
use crate::record::value_json;
use crate::scenario::{Block, Kind};
use crate::sim::Run;
use crate::spec::catalogue::RuleKind;
use crate::spec::fields::{Field, Identical};
use crate::spec::{Entity, Player, Rule};
use crate::text::{listed, reading_name};

#[derive(Default)]
pub struct Recording {
    /// The frames so far, as JSON with commas between: a tree of them would be ten times the size.
    frames: String,
    leader: Option<Player>,
    followers: Vec<Entity>,
    boxes: Option<Vec<Block>>,
}

fn changes<T>(fields: &[Field<T>], before: Option<&T>, now: &T) -> Map<String, Json> {
    let changed = fields
        .iter()
        .filter(|it| before.is_none_or(|before| !(it.get)(before).identical(&(it.get)(now))));
    changed.map(|field| (field.name.to_owned(), value_json((field.get)(now)))).collect()
}

impl Recording {
    /// More than this many frames of followers make a page too large for a browser.
    pub const MOST: u64 = 1_000_000;

    /// Begins with the run's start.
    pub fn new(run: &Run) -> Recording {
        let mut recording = Recording::default();
        recording.add(run);
        recording
    }

    pub fn add(&mut self, run: &Run) {
        let follower = |(who, me): (usize, Entity)| {
            let calls = || run.calls().iter().filter(move |call| call.who == who);
            // The model's trace has the order, and the engine fires the same rules.
            let traces = calls().filter(|_| run.knows_rules()).map(|call| Trace::of(&call.case));
            let rules: Vec<Rule> = traces.flat_map(|it| it.rules().collect::<Vec<_>>()).collect();
            let mut follower = json!({
                "set": changes(Entity::FIELDS, self.followers.get(who), &me),
                "rules": Json::from_iter(rules.iter().map(|&rule| rule as usize)),
            });
            if calls().any(|call| call.outcome.effects.jumped) {
                follower["jumped"] = true.into();
            }
            if rules.iter().any(|rule| rule.entry().kind == RuleKind::Teleport) {
                follower["teleported"] = true.into();
            }
            follower
        };
        let mut frame = json!({
            "leader": changes(Player::FIELDS, self.leader.as_ref(), &run.leader()),
            "followers": Json::from_iter(run.followers().enumerate().map(follower)),
        });
        if self.boxes.as_ref().is_none_or(|boxes| !run.boxes().eq(boxes.iter().copied())) {
            let block = |(it, name): (Block, _)| json!({"name": name, "min": value_json(it.min.into()), "max": value_json(it.max.into())});
            frame["boxes"] = run.boxes().zip(&run.scenario().names.boxes).map(block).collect();
            self.boxes = Some(run.boxes().collect());
        }
        self.frames += &format!("{}{frame}", if self.frames.is_empty() { "" } else { "," });
        (self.leader, self.followers) = (Some(run.leader()), run.followers().collect());
    }

    /// The finished run, as JSON.
    pub fn finish(self, run: &Run, label: &str) -> String {
        let scenario = run.scenario();
        let followers =
            scenario.setup.followers.iter().zip(&scenario.names.followers).map(|(it, name)| {
                let kind = Kind::NAMES.iter().find(|kind| kind.1 == it.kind).map(|kind| kind.0);
                json!({"name": name, "kind": kind, "follows": it.follows})
            });
        let failures = run.failures().iter().map(|it| {
            let that = &scenario.expectations[it.expectation].condition.text;
            json!({"frame": it.frame, "that": that, "found": listed(&it.found)})
        });
        let head = json!({
            "label": label,
            "fps": scenario.fps.per_second(),
            "reading": reading_name(scenario.reading),
            "note": note_on(scenario.reading),
            "hasRules": run.knows_rules(),
            "floor": scenario.floor,
            "followers": Json::from_iter(followers),
            "failures": Json::from_iter(failures),
        });
        super::html::with_list(&head, "frames", &self.frames)
    }
}
