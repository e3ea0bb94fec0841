//! One run of a scenario, watched call by call.

use super::simulation::Simulation;
use super::solo::{Make, Solo};
use super::stage::Stage;
use super::{Failure, Summary};
use crate::call::{Case, DEFAULT_TOLERANCE, Implementation, Outcome};
use crate::judge::{Judgement, Standard};
use crate::port::{Port, PortError};
use crate::scenario::{Block, Scenario};
use crate::spec::{Call, Effects, Entity, Law, Player, Reading, Rules, Vec3, World};

/// Who makes the calls.
pub enum Caller {
    Own(Implementation),
    Port(Box<dyn Port>),
}

/// A call that was made.
#[derive(Clone, Debug)]
pub struct Made {
    pub who: usize,
    pub case: Case,
    pub outcome: Outcome,
}

struct Witness {
    caller: Caller,
    /// The last call, and whether it is the model's but for rounding.
    latest: Option<(Case, Outcome, bool)>,
    calls: Vec<Made>,
    violations: u64,
    first_violation: Option<(Law, Made)>,
}

impl Make for Witness {
    type Error = PortError;

    fn make(
        &mut self,
        call: Call,
        reading: Reading,
        me: &mut Entity,
        world: &World,
    ) -> Result<(Effects, Rules), PortError> {
        let case = Case { call, reading, world: *world, before: *me };
        let (outcome, is_excused) = match &mut self.caller {
            Caller::Own(implementation) => (implementation.run(&case), false),
            Caller::Port(port) => {
                let record = port.ask(&case)?;
                let verdict = Standard::within(DEFAULT_TOLERANCE).judge(&record, &case.model());
                let effects = record
                    .effects
                    .unwrap_or_else(|| inferred_effects(&case, &record.answer().after));
                (Outcome { effects, ..record.answer() }, !matches!(verdict, Judgement::Mismatch(_)))
            }
        };
        (*me, self.latest) = (outcome.after, Some((case, outcome, is_excused)));
        Ok((outcome.effects, outcome.rules))
    }

    fn keep(&mut self, who: usize) {
        let Some((case, outcome, is_excused)) = self.latest.take() else { return };
        let made = Made { who, case, outcome };
        // The laws compare bits, and a port may round differently.
        if let Some(law) = case.broken_laws(&outcome).next().filter(|_| !is_excused) {
            self.violations += 1;
            self.first_violation.get_or_insert((law, made.clone()));
        }
        self.calls.push(made);
    }
}

/// What a port that reports no effects must have done, to judge by the entity.
fn inferred_effects(case: &Case, after: &Entity) -> Effects {
    let mut effects = Effects::default();
    effects.jumped = after.jumpcooldown > case.before.jumpcooldown;
    let may_have_probed =
        effects.jumped || (case.model().effects.probe.is_some() && after.forcemove);
    effects.probe = may_have_probed.then(|| after.position + after.detect_forward + Vec3::Y * 0.3);
    effects
}

pub struct Run<'a>(Simulation<'a, Solo<Witness>>);

impl<'a> Run<'a> {
    pub fn new(scenario: &'a Scenario, caller: Caller) -> Run<'a> {
        let witness = Witness {
            caller,
            latest: None,
            calls: Vec::new(),
            violations: 0,
            first_violation: None,
        };
        let stage = Solo::new(witness, scenario.reading, scenario.setup.followers.len());
        Run(Simulation::new(scenario, stage, 0.0, vec![scenario.setup.clone()], None))
    }

    /// Runs the next frame, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool, PortError> {
        if self.0.is_over() {
            return Ok(false);
        }
        self.0.stage.maker.calls.clear();
        self.0.run_frame()?;
        if let (true, Caller::Port(port)) = (self.0.is_over(), &mut self.0.stage.maker.caller) {
            port.finish()?;
        }
        Ok(true)
    }

    pub fn scenario(&self) -> &'a Scenario {
        self.0.scenario
    }

    pub fn frame(&self) -> u32 {
        self.0.frame
    }

    /// A port does not say which rules fired.
    pub fn knows_rules(&self) -> bool {
        matches!(self.0.stage.maker.caller, Caller::Own(_))
    }

    /// The calls of the last frame, in order.
    pub fn calls(&self) -> &[Made] {
        &self.0.stage.maker.calls
    }

    pub fn leader(&self) -> Player {
        self.0.stage.world(0).player.unwrap_or_default()
    }

    pub fn followers(&self) -> impl Iterator<Item = Entity> {
        (0..self.0.links.len()).map(|who| self.0.stage.entity(who, 0))
    }

    pub fn boxes(&self) -> impl Iterator<Item = Block> {
        (0..self.scenario().setup.boxes.len()).map(|index| self.0.terrain.block(index, 0))
    }

    pub fn summary(&self) -> Summary {
        self.0.summary(0)
    }

    pub fn failures(&self) -> &[Failure] {
        &self.0.scores.failures
    }

    /// How many calls broke a law, and the first of them.
    pub fn violations(&self) -> (u64, Option<&(Law, Made)>) {
        let witness = &self.0.stage.maker;
        (witness.violations, witness.first_violation.as_ref())
    }
}
