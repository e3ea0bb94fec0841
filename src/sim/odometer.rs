//! What moves the followers of a run, and by how much.

use std::collections::BTreeSet;

use super::ledger::FollowerCall;
use super::mover::MoveCause;
use super::run::Run;
use followspec_calls::{Case, DEFAULT_TOLERANCE, Field, Trace, field, is_close};
use followspec_spec::catalogue::RuleKind;
use followspec_spec::fields::Identical;
use followspec_spec::{Call, Rule, Vec3};

pub struct Move {
    pub who: usize,
    pub mover: MoveCause,
    pub by: Vec3,
}

/// A follower jumps again before physics has lifted it. That changes no position.
#[derive(Clone, Debug)]
pub struct DoubleJump {
    pub who: usize,
    /// What made the first of them, and when.
    pub cause: MoveCause,
    pub frame: u32,
    pub times: u32,
}

pub struct MoveTracker {
    /// Those of the last frame.
    pub moves: Vec<Move>,
    /// At most one for each follower, the earliest first.
    pub double_jumps: Vec<DoubleJump>,
    /// Where each follower was a frame before the last.
    pub previous_positions: Vec<Vec3>,
    /// One for each follower.
    courses: Vec<Course>,
}

/// How a follower's last call left it.
struct Course {
    position: Vec3,
    /// What has moved it since the last physics step, or in that step.
    recent_movers: BTreeSet<MoveCause>,
    is_before_a_step: bool,
    has_jumped_since_a_step: bool,
    /// What gave it its flat velocity, and what its upward one.
    steerer: MoveCause,
    lifter: MoveCause,
    /// The rule that began its force move.
    decider: Option<Rule>,
    /// A port has carried a force move out otherwise than the model does.
    was_steered_otherwise: bool,
}

impl MoveTracker {
    pub fn new(run: &Run) -> MoveTracker {
        let mut courses = Vec::new();
        for follower in run.followers() {
            courses.push(Course {
                position: follower.position,
                recent_movers: BTreeSet::new(),
                is_before_a_step: false,
                has_jumped_since_a_step: false,
                steerer: MoveCause::Physics,
                lifter: MoveCause::Physics,
                decider: None,
                was_steered_otherwise: false,
            });
        }
        MoveTracker {
            moves: Vec::new(),
            double_jumps: Vec::new(),
            previous_positions: Vec::new(),
            courses,
        }
    }

    /// Takes in the frame that the run has just made.
    pub fn note(&mut self, run: &Run) {
        self.moves.clear();
        self.previous_positions.clear();
        self.previous_positions.extend(self.courses.iter().map(|course| course.position));
        for call in run.calls() {
            self.note_moves(call);
            self.note_jump(call, run.frame());
            self.courses[call.who].note_steering(call);
        }
    }

    pub fn recent_movers(&self, who: usize) -> &BTreeSet<MoveCause> {
        &self.courses[who].recent_movers
    }

    /// `fixed.move` and `fixed.arrive` are the same in every run, unless a port changes them. So
    /// where they move two runs apart, the cause is the rule whose decision they carry out.
    pub fn behind(&self, who: usize, mover: MoveCause) -> MoveCause {
        let course = &self.courses[who];
        if matches!(mover, MoveCause::Rule(Rule::FixedMove | Rule::FixedArrive))
            && !course.was_steered_otherwise
            && let Some(decider) = course.decider
        {
            return MoveCause::Rule(decider);
        }
        mover
    }

    /// Notes how the follower has moved since its last call, and in this one.
    fn note_moves(&mut self, call: &FollowerCall) {
        let course = &mut self.courses[call.who];
        let before = call.case.before.position;
        let after = call.outcome.after.position;
        if call.case.call == Call::FixedUpdate {
            course.recent_movers.clear();
        }
        let mut add = |mover: MoveCause, by: Vec3| {
            if by != Vec3::ZERO {
                self.moves.push(Move { who: call.who, mover, by });
                course.recent_movers.insert(mover);
            }
        };

        let meanwhile = before - course.position;
        if course.is_before_a_step {
            add(course.steerer, meanwhile.with_y(0.0));
            add(course.lifter, Vec3::ZERO.with_y(meanwhile.y));
        } else {
            add(MoveCause::Acts, meanwhile);
        }
        if !after.identical(&before) {
            let rule = last_rule(call, |rule| writes(rule, field!(position)));
            add(rule.map_or(MoveCause::Port, MoveCause::Rule), after - before);
        }
        course.position = after;
        course.is_before_a_step = call.case.call == Call::FixedUpdate;
    }

    fn note_jump(&mut self, call: &FollowerCall, frame: u32) {
        let who = call.who;
        let course = &mut self.courses[who];
        if call.case.before.onground && !course.has_jumped_since_a_step {
            course.lifter = MoveCause::Physics;
        }
        if call.case.call == Call::FixedUpdate {
            course.has_jumped_since_a_step = false;
        }
        if !call.outcome.effects.jumped {
            return;
        }

        let rule = last_rule(call, |rule| rule.entry().kind == RuleKind::Jump);
        course.lifter = rule.map_or(MoveCause::Port, MoveCause::Rule);
        if course.has_jumped_since_a_step {
            match self.double_jumps.iter_mut().find(|told| told.who == who) {
                Some(told) => told.times += 1,
                None => {
                    let mover = course.lifter;
                    self.double_jumps.push(DoubleJump { who, cause: mover, frame, times: 1 });
                }
            }
        }
        course.has_jumped_since_a_step = true;
    }
}

impl Course {
    fn note_steering(&mut self, call: &FollowerCall) {
        let before = &call.case.before;
        let after = &call.outcome.after;
        // Whatever sets the pace of a walk or a stop also sets `deltavelocity`.
        if after.velocity.with_y(0.0) != before.velocity.with_y(0.0)
            && let Some(rule) = last_rule(call, |rule| writes(rule, field!(deltavelocity)))
        {
            self.steerer = MoveCause::Rule(rule);
        }
        if after.forcetarget != before.forcetarget {
            self.decider = last_rule(call, |rule| writes(rule, field!(forcetarget)));
        }
        if call.case.call == Call::FixedUpdate && !call.matches_model {
            let expected = call.case.model().after.velocity;
            let agrees = |axis| is_close(expected[axis], after.velocity[axis], DEFAULT_TOLERANCE);
            self.was_steered_otherwise |= !(0..3).all(agrees);
        }
    }
}

fn writes(rule: Rule, field: Field) -> bool {
    let entry = rule.entry();
    field.is_listed_in(entry.writes)
        || entry.uses.iter().any(|operation| field.is_listed_in(operation.entry().writes))
}

/// The last such rule that the model fires in the call. A port that answers otherwise may decide on
/// other frames than the model, so the next frame is tried for it as well.
fn last_rule(call: &FollowerCall, is_wanted: impl Fn(Rule) -> bool) -> Option<Rule> {
    let in_case = |case: &Case| Trace::new(case).rules().filter(|&rule| is_wanted(rule)).last();
    let rule = in_case(&call.case);
    if rule.is_some() || call.matches_model {
        return rule;
    }
    in_case(&call.case.at_next_frame())
}
