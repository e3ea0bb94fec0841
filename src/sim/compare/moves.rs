//! Attributes every change in a follower's position to a cause: a rule, an act, physics or a port.
//!
//! A rule that writes the position is the cause of that change. A move in a physics step is charged
//! to the rule that last set the velocity, separately for its horizontal and vertical parts.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt::{self, Display};

use followspec_calls::{Case, DEFAULT_TOLERANCE, Field, Trace, field, is_close};
use followspec_spec::catalogue::RuleKind;
use followspec_spec::fields::Identical;
use followspec_spec::{Call, Rule, Vec3};

use crate::{FollowerCall, Run};

/// Why a position changed. Causes are ordered by their ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveCause {
    /// The rule wrote the position, or the velocity with which physics then moved the body.
    Rule(Rule),
    Acts,
    /// A fall that no jump began, or a push out of a box.
    #[default]
    Physics,
    /// A port moved a follower where the model has no rule that would.
    Port,
}

impl MoveCause {
    pub fn id(self) -> &'static str {
        match self {
            MoveCause::Rule(rule) => rule.id(),
            MoveCause::Acts => "acts",
            MoveCause::Physics => "physics",
            MoveCause::Port => "port",
        }
    }
}

impl Display for MoveCause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl Ord for MoveCause {
    fn cmp(&self, other: &MoveCause) -> Ordering {
        self.id().cmp(other.id())
    }
}

impl PartialOrd for MoveCause {
    fn partial_cmp(&self, other: &MoveCause) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub struct Move {
    pub who: usize,
    pub cause: MoveCause,
    pub delta: Vec3,
}

/// A follower jumps twice between two physics steps. The second jump changes no position.
#[derive(Clone, Debug)]
pub struct DoubleJump {
    pub who: usize,
    /// The cause and the frame of the first occurrence.
    pub cause: MoveCause,
    pub frame: u32,
    pub times: u32,
}

#[derive(Default)]
pub struct MoveTracker {
    /// The moves of the last frame.
    pub moves: Vec<Move>,
    /// At most one for each follower, the earliest first.
    pub double_jumps: Vec<DoubleJump>,
    /// Where each follower was one frame earlier.
    pub previous_positions: Vec<Vec3>,
    /// One for each follower.
    motions: Vec<Motion>,
}

/// A follower's motion, as of its last call.
#[derive(Default)]
struct Motion {
    position: Vec3,
    /// What has moved it since the last physics step, or in that step.
    recent_causes: BTreeSet<MoveCause>,
    precedes_step: bool,
    has_jumped_since_step: bool,
    /// What set its horizontal velocity, and its vertical velocity.
    horizontal_cause: MoveCause,
    vertical_cause: MoveCause,
    /// The rule that began its force move.
    force_move_rule: Option<Rule>,
    /// A port's `fixed_update` has given it a velocity that differs from the model's.
    port_velocity_differs: bool,
}

impl MoveTracker {
    pub fn new(run: &Run) -> MoveTracker {
        let at_rest = |position: Vec3| Motion { position, ..Motion::default() };
        let motions = run.followers().iter().map(|follower| at_rest(follower.position)).collect();
        MoveTracker { motions, ..MoveTracker::default() }
    }

    /// Must be called after every frame.
    pub fn observe(&mut self, run: &Run) {
        self.moves.clear();
        self.previous_positions.clear();
        self.previous_positions.extend(self.motions.iter().map(|motion| motion.position));
        for call in run.calls() {
            self.record_moves(call);
            self.record_jump(call, run.frame());
            self.motions[call.who].record_velocity_cause(call);
        }
    }

    pub fn recent_causes(&self, who: usize) -> &BTreeSet<MoveCause> {
        &self.motions[who].recent_causes
    }

    /// `fixed.move` and `fixed.arrive` are the same in every run, unless a port changes them. So
    /// where they move two runs apart, the cause is the rule whose decision they carry out.
    pub fn root_cause(&self, who: usize, cause: MoveCause) -> MoveCause {
        let motion = &self.motions[who];
        if matches!(cause, MoveCause::Rule(Rule::FixedMove | Rule::FixedArrive))
            && !motion.port_velocity_differs
            && let Some(rule) = motion.force_move_rule
        {
            return MoveCause::Rule(rule);
        }
        cause
    }

    /// Records how the follower has moved since its last call, and in this one.
    fn record_moves(&mut self, call: &FollowerCall) {
        let motion = &mut self.motions[call.who];
        let before = call.case.before.position;
        let after = call.outcome.after.position;
        if call.case.call == Call::FixedUpdate {
            motion.recent_causes.clear();
        }
        let mut add = |cause: MoveCause, delta: Vec3| {
            if delta != Vec3::ZERO {
                self.moves.push(Move { who: call.who, cause, delta });
                motion.recent_causes.insert(cause);
            }
        };

        let since_last_call = before - motion.position;
        if motion.precedes_step {
            add(motion.horizontal_cause, since_last_call.with_y(0.0));
            add(motion.vertical_cause, Vec3::ZERO.with_y(since_last_call.y));
        } else {
            add(MoveCause::Acts, since_last_call);
        }
        if !after.identical(&before) {
            let rule = last_rule(call, |rule| writes(rule, field!(position)));
            add(rule.map_or(MoveCause::Port, MoveCause::Rule), after - before);
        }
        motion.position = after;
        motion.precedes_step = call.case.call == Call::FixedUpdate;
    }

    fn record_jump(&mut self, call: &FollowerCall, frame: u32) {
        let who = call.who;
        let motion = &mut self.motions[who];
        // `onground` outlasts a take-off, so a landing also needs the rise to be over.
        if call.case.before.onground && call.case.before.velocity.y <= 0.0 {
            motion.vertical_cause = MoveCause::Physics;
        }
        if call.case.call == Call::FixedUpdate {
            motion.has_jumped_since_step = false;
        }
        if !call.outcome.effects.jumped {
            return;
        }

        let rule = last_rule(call, |rule| rule.entry().kind == RuleKind::Jump);
        motion.vertical_cause = rule.map_or(MoveCause::Port, MoveCause::Rule);
        if motion.has_jumped_since_step {
            match self.double_jumps.iter_mut().find(|known| known.who == who) {
                Some(known) => known.times += 1,
                None => {
                    let cause = motion.vertical_cause;
                    self.double_jumps.push(DoubleJump { who, cause, frame, times: 1 });
                }
            }
        }
        motion.has_jumped_since_step = true;
    }
}

impl Motion {
    fn record_velocity_cause(&mut self, call: &FollowerCall) {
        let before = &call.case.before;
        let after = &call.outcome.after;
        // Every rule that sets the velocity of a walk or a stop also sets `deltavelocity`.
        if after.velocity.with_y(0.0) != before.velocity.with_y(0.0)
            && let Some(rule) = last_rule(call, |rule| writes(rule, field!(deltavelocity)))
        {
            self.horizontal_cause = MoveCause::Rule(rule);
        }
        if after.forcetarget != before.forcetarget {
            self.force_move_rule = last_rule(call, |rule| writes(rule, field!(forcetarget)));
        }
        if call.case.call == Call::FixedUpdate && !call.matches_model {
            let expected = call.case.model().after.velocity;
            let agrees = |axis| is_close(expected[axis], after.velocity[axis], DEFAULT_TOLERANCE);
            self.port_velocity_differs |= !(0..3).all(agrees);
        }
    }
}

/// Whether the catalogue says that the rule, or an operation that it uses, writes the field.
fn writes(rule: Rule, field: Field) -> bool {
    let entry = rule.entry();
    field.is_listed_in(entry.writes)
        || entry.uses.iter().any(|operation| field.is_listed_in(operation.entry().writes))
}

/// The last wanted rule that the model fires in the call. A port that differs from the model may
/// decide on other frames than it does, so for such a port the next frame is tried as well.
fn last_rule(call: &FollowerCall, is_wanted: impl Fn(Rule) -> bool) -> Option<Rule> {
    let in_case = |case: &Case| Trace::new(case).rules().filter(|&rule| is_wanted(rule)).last();
    let rule = in_case(&call.case);
    if rule.is_some() || call.matches_model {
        return rule;
    }
    in_case(&call.case.at_next_frame())
}
