//! One run as a replay holds it: for each frame, what changed.

use serde::Serialize;
use serde_json::value::RawValue;

use super::page::{PageTooLargeError, Room};
use followspec_calls::explain::{Explanation, ExplanationStep};
use followspec_calls::{Case, Trace};
use followspec_common::json::{FieldValue, OrderedMap};
use followspec_common::text::join_with_and;
use followspec_scenario::{FollowTarget, Solid};
use followspec_sim::{Run, is_notable};
use followspec_spec::catalogue::RuleKind;
use followspec_spec::fields::{Field, Identical};
use followspec_spec::{Entity, Player, Rule, Vec3};

// What each takes when it is on the move.
const BYTES_A_FRAME: u64 = 70;
const BYTES_A_FOLLOWER: u64 = 200;
const BYTES_A_BOX: u64 = 80;
/// For each follower. Reasons are slow to find, and one that is stuck may teleport on every frame.
const MOST_EXPLAINED_CALLS: u32 = 1000;

#[derive(Default)]
pub struct Recording {
    pub frames: Vec<Box<RawValue>>,
    /// How things stood on the last of them.
    leader: Option<Player>,
    leader_animid: Option<i32>,
    followers: Vec<Entity>,
    places: Vec<PlaceInChain>,
    boxes: Vec<Solid>,
    /// How many of each follower's calls have their reasons.
    explained: Vec<u32>,
}

type Changes = OrderedMap<&'static str, FieldValue>;

#[derive(Serialize)]
struct FrameData {
    leader: Changes,
    followers: Vec<FollowerFrame>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    boxes: Vec<BoxChange>,
}

#[derive(Serialize)]
struct FollowerFrame {
    set: Changes,
    #[serde(skip_serializing_if = "Option::is_none")]
    chain: Option<PlaceInChain>,
    /// Places in `Rule::ALL`, in the order in which they fired.
    rules: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reasons: Vec<Reason>,
    /// A port answered a call otherwise than the model and listed no rules, so `rules` lacks them.
    #[serde(skip_serializing_if = "is_false")]
    differs: bool,
    #[serde(skip_serializing_if = "is_false")]
    jumped: bool,
    #[serde(skip_serializing_if = "is_false")]
    teleported: bool,
    #[serde(skip_serializing_if = "is_false")]
    failsafe: bool,
}

/// Why a rule fired, in a call that had a notable one.
#[derive(Serialize)]
struct Reason {
    /// The rule's place among those of its frame.
    nth: usize,
    /// Empty if nothing but the rules before it led to it.
    since: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
struct PlaceInChain {
    present: bool,
    /// The leader is 0, and the followers count from 1.
    follows: Option<usize>,
}

#[derive(Serialize)]
struct BoxChange {
    index: usize,
    min: FieldValue,
    max: FieldValue,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl Recording {
    /// About how many bytes the run takes.
    pub fn estimate(run: &Run) -> u64 {
        let setup = &run.scenario().setup;
        let moving = setup.boxes.iter().filter(|solid| solid.velocity != Vec3::ZERO).count();
        let each_frame = BYTES_A_FRAME
            + BYTES_A_FOLLOWER * setup.followers.len() as u64
            + BYTES_A_BOX * moving as u64;
        BYTES_A_BOX * setup.boxes.len() as u64 + each_frame * u64::from(run.last_frame())
    }

    /// Adds the frame that the run is at.
    pub fn add(&mut self, run: &Run, room: &mut Room) -> Result<(), PageTooLargeError> {
        let leader = run.leader();
        let followers = run.followers();
        let boxes = run.boxes();
        let mut frame = FrameData {
            leader: changes(Player::FIELDS, self.leader.as_ref(), &leader),
            followers: Vec::new(),
            boxes: Vec::new(),
        };
        let animid = run.leader_animid();
        if self.leader_animid.replace(animid) != Some(animid) {
            let OrderedMap(changes) = &mut frame.leader;
            changes.push((Entity::FIELDS[Entity::animid].name, FieldValue(animid.into())));
        }
        let places: Vec<_> = (0..followers.len()).map(|who| place_in_chain(run, who)).collect();
        self.explained.resize(followers.len(), 0);
        for (who, me) in followers.iter().enumerate() {
            let set = changes(Entity::FIELDS, self.followers.get(who), me);
            let has_moved = self.places.get(who) != Some(&places[who]);
            let chain = has_moved.then_some(places[who]);
            frame.followers.push(follower_frame(run, who, set, chain, &mut self.explained[who]));
        }
        for (index, solid) in boxes.iter().enumerate() {
            if self.boxes.get(index) != Some(solid) {
                let [min, max] = [solid.min, solid.max].map(|corner| FieldValue(corner.into()));
                frame.boxes.push(BoxChange { index, min, max });
            }
        }
        self.frames.push(room.pack(&frame)?);
        self.leader = Some(leader);
        self.followers = followers;
        self.places = places;
        self.boxes = boxes;
        Ok(())
    }
}

fn place_in_chain(run: &Run, who: usize) -> PlaceInChain {
    let follows = run.followed_by(who).map(|followed| match followed {
        FollowTarget::Leader => 0,
        FollowTarget::Follower(ahead) => ahead + 1,
    });
    PlaceInChain { present: run.is_present(who), follows }
}

fn follower_frame(
    run: &Run,
    who: usize,
    set: Changes,
    chain: Option<PlaceInChain>,
    explained: &mut u32,
) -> FollowerFrame {
    let mut rules = Vec::new();
    let mut reasons = Vec::new();
    for call in run.calls_on(who).filter(|call| call.known.rules) {
        // The model's trace has the order and the reasons, unless a port went its own way.
        let trace = Trace::new(&call.case);
        if !call.matches_model || trace.outcome.rules != call.outcome.rules {
            rules.extend(call.outcome.rules.iter());
            continue;
        }
        if trace.rules().any(is_notable) && *explained < MOST_EXPLAINED_CALLS {
            *explained += 1;
            for (nth, since) in reasons_for_rules(&call.case).into_iter().enumerate() {
                reasons.push(Reason { nth: rules.len() + nth, since });
            }
        }
        rules.extend(trace.rules());
    }
    FollowerFrame {
        set,
        chain,
        rules: rules.iter().map(|&rule| rule as usize).collect(),
        reasons,
        differs: run.calls_on(who).any(|call| !call.known.rules),
        jumped: run.calls_on(who).any(|call| call.outcome.effects.jumped),
        teleported: rules.iter().any(|rule| rule.entry().kind == RuleKind::Teleport),
        failsafe: rules.contains(&Rule::LateFailsafe),
    }
}

/// For each rule that the call fires, the facts that decided it, in `explain`'s words.
fn reasons_for_rules(case: &Case) -> Vec<String> {
    let mut texts = Vec::new();
    for happening in Explanation::new(case).steps {
        if let ExplanationStep::Fired { reasons, .. } = happening {
            texts.push(if reasons.is_empty() { String::new() } else { join_with_and(&reasons) });
        }
    }
    texts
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
    OrderedMap(changes)
}
