//! A call's input and outcome, and the two implementations that lead from one to the other.

use crate::engine::Batch;
use crate::spec::fields::Identical;
use crate::spec::{
    Call, Effects, Entity, Erratum, Law, Observer, Reading, Rules, Transition, Verdict, World,
};

/// Everything that a call depends on.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub call: Call,
    pub reading: Reading,
    pub world: World,
    pub before: Entity,
}

/// Everything that a call does.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub after: Entity,
    pub effects: Effects,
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

    /// Runs the model for the observer's sake.
    pub fn observe(&self, observer: &mut impl Observer) -> (Entity, Effects) {
        let mut after = self.before;
        let effects = self.call.run(&mut after, &self.world, self.reading, observer);
        (after, effects)
    }

    /// What each law says of the outcome.
    pub fn verdicts<'a>(&'a self, outcome: &'a Outcome) -> impl Iterator<Item = (Law, Verdict)> {
        let Case { call, reading, world, before } = self;
        let it = Transition::new(*call, *reading, world, before, &outcome.after, outcome.effects);
        Law::ALL.iter().map(move |&law| (law, law.judge(&it)))
    }

    pub fn broken_laws<'a>(&'a self, outcome: &'a Outcome) -> impl Iterator<Item = Law> {
        self.verdicts(outcome).filter(|(_, verdict)| *verdict == Verdict::Broken).map(|it| it.0)
    }
}

impl Outcome {
    /// What the last call did to one entity of a batch.
    pub fn of(batch: &Batch, index: usize) -> Outcome {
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

/// Makes one call at a time, on either implementation.
pub enum Implementation {
    Model,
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
        Outcome::of(batch, 0)
    }
}

/// What the user's flags make of the reading that a file has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ReadingChoice {
    pub instead: Option<Reading>,
    pub with: Reading,
    pub without: Reading,
}

impl ReadingChoice {
    pub fn apply(self, own: Reading) -> Reading {
        let added = self.with.errata().fold(self.instead.unwrap_or(own), Reading::with);
        self.without.errata().fold(added, Reading::without)
    }
}

/// The reading with the other side of one erratum.
pub fn toggled(reading: Reading, erratum: Erratum) -> Reading {
    if reading.has(erratum) { reading.without(erratum) } else { reading.with(erratum) }
}
