//! Histories: consecutive calls on one follower, and what the game may change between them.

use followspec_spec::Entity;
use followspec_spec::fields::Identical;

use crate::{Case, Field, Outcome, Part};

/// Consecutive calls on one follower, in any order, under one reading.
///
/// Each call's `before` is the last one's `after`, but for what the rest of the game may change in
/// between: the settings and sensors of `law.settings-are-kept`, `scale`, `detect_forward`,
/// `velocity`, and `position` unless the entity is `kinematic`. The world may change freely.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct History {
    /// There is at least one. When the history is run, each call after the first takes the reading
    /// and the rest of its `before` from the call before it.
    pub calls: Vec<Case>,
}

/// One call of a history, and its result.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The call's input.
    pub case: Case,
    /// What it did.
    pub outcome: Outcome,
}

macro_rules! changed_by_the_game {
    ($($field:ident)+) => {
        const CHANGED_BY_THE_GAME: &[usize] = &[$(Entity::$field),+];

        fn apply_game_changes(entity: &mut Entity, changed: &Entity) {
            $(entity.$field = changed.$field;)+
            if !entity.kinematic {
                entity.position = changed.position;
            }
        }
    };
}

changed_by_the_game! {
    animid basestate walkstate speed jumpheight followlimit followdistance followjump followoffset
    tempfollower tempfollowerid mainparty playerentity dead iskill overridefollow talking onground
    detect hitwall scale detect_forward velocity
}

impl Field {
    /// Whether a call has this field as the last call left it, given whether it left the entity
    /// `kinematic`.
    pub fn is_carried(self, kinematic: bool) -> bool {
        self.part == Part::Entity
            && !CHANGED_BY_THE_GAME.contains(&self.index)
            && (kinematic || self.index != Entity::position)
    }
}

impl Case {
    /// This call as the next of a history, whose last call left the entity as `last`.
    #[doc(hidden)]
    pub fn continuing(mut self, mut last: Entity) -> Case {
        apply_game_changes(&mut last, &self.before);
        self.before = last;
        self
    }

    /// The first field that the game may not change, and that differs from `last`.
    #[doc(hidden)]
    pub fn discontinuity(&self, last: &Entity) -> Option<Field> {
        let continued = self.continuing(*last);
        if continued.before.identical(&self.before) {
            return None;
        }
        Part::Entity.fields().find(|field| !field.get(self).identical(&field.get(&continued)))
    }
}

impl Step {
    #[doc(hidden)]
    pub fn new(case: Case, outcome: Outcome) -> Step {
        Step { case, outcome }
    }

    #[doc(hidden)]
    pub fn on_model(case: Case) -> Step {
        Step { case, outcome: case.model() }
    }

    /// `wanted`, as the call that comes after this one.
    #[doc(hidden)]
    pub fn next_case(&self, wanted: &Case) -> Case {
        Case { reading: self.case.reading, ..wanted.continuing(self.outcome.after) }
    }
}

impl History {
    /// A history of these calls.
    pub fn new(calls: Vec<Case>) -> History {
        History { calls }
    }

    #[doc(hidden)]
    pub fn of(steps: &[Step]) -> History {
        History { calls: steps.iter().map(|step| step.case).collect() }
    }

    /// Runs the history on the model.
    pub fn model(&self) -> Vec<Step> {
        self.run(Case::model)
    }

    /// Runs the history on any implementation, with its own `after` carried forward.
    pub fn run(&self, mut implementation: impl FnMut(&Case) -> Outcome) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::with_capacity(self.calls.len());
        for wanted in &self.calls {
            let case = steps.last().map_or(*wanted, |last| last.next_case(wanted));
            steps.push(Step { case, outcome: implementation(&case) });
        }
        steps
    }
}

#[cfg(test)]
mod tests {
    use followspec_spec::fields::Value;
    use followspec_spec::{Call, Law, Reading, Vec3};

    use super::*;
    use crate::{field, with_component};

    fn changed(field: Field, case: &Case) -> Case {
        let value = match field.example_value() {
            Value::Flag(flag) => (!flag).into(),
            Value::Integer(_) => 77.into(),
            other => with_component(other, 0, 77.0),
        };
        field.with_value(case, value)
    }

    #[test]
    fn the_game_may_change_the_settings_and_four_more_fields() {
        let case = Case::new(Call::Follow, Reading::DOCUMENTED);
        let others = [field!(scale), field!(detect_forward), field!(velocity), field!(position)];
        for field in Part::Entity.fields() {
            let next = changed(field, &case);
            let doctored = Outcome { after: next.before, ..case.unchanged_outcome() };
            let laws = crate::LawResults::evaluate(&doctored, &case, crate::LawSet::EMPTY);
            let is_setting = laws.broken.contains(Law::SettingsAreKept);
            let is_free = is_setting || others.contains(&field);
            assert_eq!(field.is_carried(false), !is_free, "{field}");
            assert_eq!(next.discontinuity(&case.before), (!is_free).then_some(field));
        }
    }

    #[test]
    fn a_kinematic_body_keeps_its_position() {
        let mut first = Case::new(Call::FixedUpdate, Reading::OBSERVED);
        first.before.kinematic = true;
        let mut second = Case::new(Call::FixedUpdate, Reading::DOCUMENTED);
        (second.before.position, second.before.velocity) = (Vec3::X, Vec3::Y);
        let Case { before, reading, .. } = History::new(vec![first, second]).model()[1].case;
        assert_eq!((before.position, before.velocity), (Vec3::ZERO, Vec3::Y));
        assert!(before.kinematic && reading == Reading::OBSERVED);
    }
}
