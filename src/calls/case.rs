//! The input of one call ([`Case`]), its result ([`Outcome`]), and the two implementations that
//! compute one from the other.

use followspec_engine::Batch;
use followspec_spec::fields::Identical;
use followspec_spec::{Call, Effects, Entity, Observer, Reading, Rules, World};

/// Everything that a call depends on.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// Which of the three functions is called.
    pub call: Call,
    /// The side that it takes of each erratum.
    pub reading: Reading,
    /// The state that it reads besides the entity.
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
    /// A case with every field at its default.
    pub fn new(call: Call, reading: Reading) -> Case {
        Case { call, reading, world: World::default(), before: Entity::new(reading) }
    }

    /// Runs the model on this case.
    pub fn model(&self) -> Outcome {
        let (mut after, mut rules) = (self.before, Rules::default());
        let effects = self.call.run(&mut after, &self.world, self.reading, &mut rules);
        Outcome { after, effects, rules }
    }

    /// The outcome of a call that does nothing, as a baseline for diffs.
    #[doc(hidden)]
    pub fn unchanged_outcome(&self) -> Outcome {
        Outcome { after: self.before, effects: Effects::default(), rules: Rules::default() }
    }

    /// The same case one frame later. `follow` decides only on alternate frames, so this changes
    /// whether it does.
    #[doc(hidden)]
    pub fn at_next_frame(&self) -> Case {
        let mut later = *self;
        later.world.frame = later.world.frame.wrapping_add(1);
        later
    }

    /// Runs the model, reporting each rule, erratum and comparison to the observer.
    #[doc(hidden)]
    pub fn run_observed(&self, observer: &mut impl Observer) -> (Entity, Effects) {
        let mut after = self.before;
        let effects = self.call.run(&mut after, &self.world, self.reading, observer);
        (after, effects)
    }
}

impl Outcome {
    /// The outcome of a batch's latest call for one of its entities.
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

/// Runs one case at a time, on the model or on the SIMD engine.
pub enum Implementation {
    Model,
    /// The batch is kept between calls, to reuse its memory.
    Engine(Batch),
}

impl Implementation {
    pub fn engine() -> Implementation {
        Implementation::Engine(Batch::new())
    }

    pub fn run(&mut self, case: &Case) -> Outcome {
        let Implementation::Engine(batch) = self else { return case.model() };
        batch.clear();
        batch.push(&case.before, &case.world);
        batch.run(case.call, case.reading);
        Outcome::from_batch(batch, 0)
    }
}
