//! A call's input, and its outcome.

use followspec_engine::Batch;
use followspec_spec::fields::Identical;
use followspec_spec::{
    Call, Effects, Entity, Law, Observer, Reading, Rules, Transition, Verdict, World,
};

/// Everything that a call depends on.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// Which call is made.
    pub call: Call,
    /// The side that it takes of each erratum.
    pub reading: Reading,
    /// What it reads besides the entity.
    pub world: World,
    /// The entity before the call.
    pub before: Entity,
}

/// Everything that a call does.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// The entity after the call.
    pub after: Entity,
    /// What the call did besides changing the entity.
    pub effects: Effects,
    /// The rules that fired.
    pub rules: Rules,
}

impl Case {
    /// The call with every field at its default.
    pub fn new(call: Call, reading: Reading) -> Case {
        Case { call, reading, world: World::default(), before: Entity::new(reading) }
    }

    /// What the model does.
    pub fn model(&self) -> Outcome {
        let (mut after, mut rules) = (self.before, Rules::default());
        let effects = self.call.run(&mut after, &self.world, self.reading, &mut rules);
        Outcome { after, effects, rules }
    }

    /// The outcome of a call that does nothing, to hold a real one against.
    #[doc(hidden)]
    pub fn unchanged_outcome(&self) -> Outcome {
        Outcome { after: self.before, effects: Effects::default(), rules: Rules::default() }
    }

    /// The same call on the next frame, which rests if this one decides.
    #[doc(hidden)]
    pub fn at_next_frame(&self) -> Case {
        let mut later = *self;
        later.world.frame = later.world.frame.wrapping_add(1);
        later
    }

    /// Runs the model for the observer's sake.
    #[doc(hidden)]
    pub fn run_observed(&self, observer: &mut impl Observer) -> (Entity, Effects) {
        let mut after = self.before;
        let effects = self.call.run(&mut after, &self.world, self.reading, observer);
        (after, effects)
    }

    /// What each law says of the outcome.
    #[doc(hidden)]
    pub fn law_verdicts<'a>(
        &'a self,
        outcome: &'a Outcome,
    ) -> impl Iterator<Item = (Law, Verdict)> {
        let Case { call, reading, world, before } = self;
        let transition =
            Transition::new(*call, *reading, world, before, &outcome.after, outcome.effects);
        Law::ALL.iter().map(move |&law| (law, law.judge(&transition)))
    }

    #[doc(hidden)]
    pub fn broken_laws<'a>(&'a self, outcome: &'a Outcome) -> impl Iterator<Item = Law> {
        self.law_verdicts(outcome)
            .filter(|(_, verdict)| *verdict == Verdict::Broken)
            .map(|(law, _)| law)
    }
}

impl Outcome {
    /// What the last call did to one entity of a batch.
    #[doc(hidden)]
    pub fn from_batch(batch: &Batch, index: usize) -> Outcome {
        Outcome {
            after: batch.entity(index),
            effects: batch.effects(index),
            rules: batch.rules(index),
        }
    }
}

impl Identical for Outcome {
    fn identical(&self, other: &Outcome) -> bool {
        self.rules == other.rules
            && self.after.identical(&other.after)
            && self.effects.identical(&other.effects)
    }
}

impl Identical for Case {
    fn identical(&self, other: &Case) -> bool {
        (self.call, self.reading) == (other.call, other.reading)
            && self.world.identical(&other.world)
            && self.before.identical(&other.before)
    }
}
