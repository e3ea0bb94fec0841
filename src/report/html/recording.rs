//! Records the frames of one run for the replay page. Frames are delta-encoded: each holds only the
//! fields that changed. `web/replay/run.js` decodes them.

use serde::Serialize;
use serde_json::value::RawValue;

use super::{PageTooLargeError, SizeBudget};
use followspec_calls::explain::{Explanation, ExplanationStep};
use followspec_calls::{Case, Trace};
use followspec_common::json::{FieldValue, OrderedMap};
use followspec_common::text::join_with_and;
use followspec_scenario::{Character, Solid};
use followspec_sim::{Run, is_notable};
use followspec_spec::catalogue::RuleKind;
use followspec_spec::fields::{Field, Identical};
use followspec_spec::{Entity, Player, Rule};

// Typical sizes in JSON while everything is moving.
const BYTES_PER_FRAME: u64 = 70;
const BYTES_PER_FOLLOWER: u64 = 200;
const BYTES_PER_BOX: u64 = 80;
/// The limit for each follower. Explaining a call is slow, and a stuck follower may teleport on every
/// frame.
const MAX_EXPLAINED_CALLS: u32 = 1000;

#[derive(Default)]
pub struct Recording {
    pub frames: Vec<Box<RawValue>>,
    /// The state at the last recorded frame, which the next is encoded against.
    leader: Option<Player>,
    leader_animid: Option<i32>,
    followers: Vec<Entity>,
    chain_links: Vec<ChainLink>,
    /// The boxes that can change during the run, each with its index.
    changing_boxes: Vec<(usize, Solid)>,
    /// How many of each follower's calls have been explained.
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
    chain: Option<ChainLink>,
    /// Indices into `Rule::ALL`, in the order in which the rules fired.
    rules: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reasons: Vec<Reason>,
    /// A port's answer differed from the model's and listed no rules, so `rules` is incomplete.
    #[serde(skip_serializing_if = "is_false")]
    differs: bool,
    #[serde(skip_serializing_if = "is_false")]
    jumped: bool,
    #[serde(skip_serializing_if = "is_false")]
    teleported: bool,
    #[serde(skip_serializing_if = "is_false")]
    failsafe: bool,
}

/// Why a rule fired. Only calls that fire a jump, a teleport or the failsafe have reasons.
#[derive(Serialize)]
struct Reason {
    /// An index into the frame's `rules`.
    nth: usize,
    /// Empty if the rule follows from the earlier rules alone.
    since: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
struct ChainLink {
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
    /// The approximate size of the whole run, in bytes.
    pub fn estimate_size(run: &Run) -> u64 {
        let setup = &run.scenario().setup;
        let moving = setup.boxes.iter().filter(|solid| solid.is_moving()).count();
        let per_frame = BYTES_PER_FRAME
            + BYTES_PER_FOLLOWER * setup.followers.len() as u64
            + BYTES_PER_BOX * moving as u64;
        BYTES_PER_BOX * setup.boxes.len() as u64 + per_frame * u64::from(run.last_frame())
    }

    /// Appends the run's current frame.
    pub fn add(&mut self, run: &Run, budget: &mut SizeBudget) -> Result<(), PageTooLargeError> {
        let leader = run.leader();
        let followers = run.followers();
        let mut frame = FrameData {
            leader: changes(Player::FIELDS, self.leader.as_ref(), &leader),
            followers: Vec::new(),
            boxes: self.box_changes(run),
        };
        let animid = run.leader_animid();
        if self.leader_animid.replace(animid) != Some(animid) {
            let OrderedMap(changes) = &mut frame.leader;
            changes.push((Entity::FIELDS[Entity::animid].name, FieldValue(animid.into())));
        }
        let chain_links: Vec<_> = (0..followers.len()).map(|who| chain_link(run, who)).collect();
        self.explained.resize(followers.len(), 0);
        for (who, follower) in followers.iter().enumerate() {
            let set = changes(Entity::FIELDS, self.followers.get(who), follower);
            let has_changed = self.chain_links.get(who) != Some(&chain_links[who]);
            let chain = has_changed.then_some(chain_links[who]);
            frame.followers.push(follower_frame(run, who, set, chain, &mut self.explained[who]));
        }
        self.frames.push(budget.serialize(&frame)?);
        self.leader = Some(leader);
        self.followers = followers;
        self.chain_links = chain_links;
        Ok(())
    }

    /// Every box on the first frame, and afterwards those that have changed.
    fn box_changes(&mut self, run: &Run) -> Vec<BoxChange> {
        let change = |index: usize| {
            let Solid { min, max, .. } = run.solid(index);
            BoxChange { index, min: FieldValue(min.into()), max: FieldValue(max.into()) }
        };
        if self.frames.is_empty() {
            let setup = &run.scenario().setup;
            self.changing_boxes =
                setup.changing_boxes().into_iter().map(|index| (index, run.solid(index))).collect();
            return (0..setup.boxes.len()).map(change).collect();
        }
        let mut changes = Vec::new();
        for (index, last) in &mut self.changing_boxes {
            if std::mem::replace(last, run.solid(*index)) != *last {
                changes.push(change(*index));
            }
        }
        changes
    }
}

fn chain_link(run: &Run, who: usize) -> ChainLink {
    let follows = run.target_of(who).map(|followed| match followed {
        Character::Leader => 0,
        Character::Follower(ahead) => ahead + 1,
    });
    ChainLink { present: run.is_present(who), follows }
}

fn follower_frame(
    run: &Run,
    who: usize,
    set: Changes,
    chain: Option<ChainLink>,
    explained: &mut u32,
) -> FollowerFrame {
    let mut rules = Vec::new();
    let mut reasons = Vec::new();
    for call in run.calls_on(who).filter(|call| call.known.rules) {
        // The model's trace gives the rules' order and reasons, but only if the port agreed with it.
        let trace = Trace::new(&call.case);
        if !call.matches_model || trace.outcome.rules != call.outcome.rules {
            rules.extend(call.outcome.rules.iter());
            continue;
        }
        if trace.rules().any(is_notable) && *explained < MAX_EXPLAINED_CALLS {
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
    for step in Explanation::new(case).steps {
        if let ExplanationStep::Fired { reasons, .. } = step {
            texts.push(join_with_and(&reasons));
        }
    }
    texts
}

/// The fields that differ from the previous frame, or all of them on the first frame.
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
