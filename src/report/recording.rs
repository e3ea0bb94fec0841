//! One run as a replay holds it: for each frame, what changed.

use serde::Serialize;
use serde_json::value::RawValue;

use super::page::packed;
use crate::call::Trace;
use crate::json::{FieldValue, Object};
use crate::scenario::Solid;
use crate::sim::Run;
use crate::spec::catalogue::RuleKind;
use crate::spec::fields::{Field, Identical};
use crate::spec::{Entity, Player};

#[derive(Default)]
pub struct Recording {
    pub frames: Vec<Box<RawValue>>,
    /// How things stood on the last of them.
    leader: Option<Player>,
    followers: Vec<Entity>,
    boxes: Option<Vec<Solid>>,
}

type Changes = Object<&'static str, FieldValue>;

#[derive(Serialize)]
struct FrameData<'a> {
    leader: Changes,
    followers: Vec<FollowerFrame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    boxes: Option<Vec<BoxData<'a>>>,
}

#[derive(Serialize)]
struct FollowerFrame {
    set: Changes,
    /// Places in `Rule::ALL`, in the order in which they fired.
    rules: Vec<usize>,
    #[serde(skip_serializing_if = "is_false")]
    jumped: bool,
    #[serde(skip_serializing_if = "is_false")]
    teleported: bool,
}

#[derive(Serialize)]
struct BoxData<'a> {
    name: &'a Option<String>,
    min: FieldValue,
    max: FieldValue,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl Recording {
    /// Adds the frame that the run is at.
    pub fn add(&mut self, run: &Run) {
        let leader = run.leader();
        let followers = run.followers();
        let boxes = run.boxes();
        let mut frame = FrameData {
            leader: changes(Player::FIELDS, self.leader.as_ref(), &leader),
            followers: Vec::new(),
            boxes: None,
        };
        for (who, me) in followers.iter().enumerate() {
            let set = changes(Entity::FIELDS, self.followers.get(who), me);
            frame.followers.push(follower_frame(run, who, set));
        }
        if self.boxes.as_ref() != Some(&boxes) {
            let all = frame.boxes.insert(Vec::new());
            for (solid, name) in boxes.iter().zip(&run.scenario().names.boxes) {
                let [min, max] = [solid.min, solid.max].map(|corner| FieldValue(corner.into()));
                all.push(BoxData { name, min, max });
            }
        }
        self.frames.push(packed(&frame));
        self.leader = Some(leader);
        self.followers = followers;
        self.boxes = Some(boxes);
    }
}

fn follower_frame(run: &Run, who: usize, set: Changes) -> FollowerFrame {
    let mut frame = FollowerFrame { set, rules: Vec::new(), jumped: false, teleported: false };
    for call in run.calls_on(who) {
        frame.jumped |= call.outcome.effects.jumped;
        if !run.has_port() {
            // The model's trace has the order, and the engine fires the same rules.
            for rule in Trace::of(&call.case).rules() {
                frame.rules.push(rule as usize);
                frame.teleported |= rule.entry().kind == RuleKind::Teleport;
            }
        }
    }
    frame
}

/// The fields that differ from before; all of them, if there was no before.
fn changes<T>(fields: &[Field<T>], before: Option<&T>, now: &T) -> Changes {
    let mut changes = Vec::new();
    for field in fields {
        let value = (field.get)(now);
        if before.is_none_or(|before| !(field.get)(before).identical(&value)) {
            changes.push((field.name, FieldValue(value)));
        }
    }
    Object(changes)
}
