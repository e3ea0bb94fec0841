//! One follower through many calls, with the engine's state kept in its lanes throughout.

use super::oracle::DifferentialTester;
use followspec_calls::generator::{CaseGenerator, RandomSource};
use followspec_calls::{Case, Field, Part};
use followspec_spec::{Call, Entity, Reading, World};

#[derive(Clone, Debug)]
pub struct Sequence {
    pub reading: Reading,
    pub start: Entity,
    pub steps: Vec<SequenceStep>,
}

/// One call of a sequence, and the world as it then is.
#[derive(Clone, Copy, Debug)]
pub struct SequenceStep {
    pub call: Call,
    pub world: World,
}

impl Sequence {
    /// Frames in which the world changes a little at a time.
    pub fn random(source: &mut impl RandomSource) -> Sequence {
        let recipe = CaseGenerator::random(source);
        let mut case = recipe.generate(source);
        let other = recipe.generate_untargeted(source);
        let world_fields: Vec<Field> =
            Field::all().filter(|field| field.part != Part::Entity).collect();
        let mut moments = Vec::new();
        for _frame in 0..=source.below(48) {
            for _change in 0..source.below(4) {
                let field = source.pick(&world_fields);
                let value = match field.get(&other) {
                    Some(value) if source.chance(20) => value,
                    _ => field.default_value(recipe.reading),
                };
                field.set(&mut case, value);
            }
            case.world.frame = case.world.frame.wrapping_add(1);
            for _physics_step in 0..source.below(3) {
                moments.push(SequenceStep { call: Call::FixedUpdate, world: case.world });
            }
            let call = source.pick(&[Call::LateUpdate, Call::Follow]);
            moments.push(SequenceStep { call, world: case.world });
        }
        Sequence { reading: recipe.reading, start: case.before, steps: moments }
    }
}

impl DifferentialTester {
    /// Checks every call of the sequence, and returns the entity at its end.
    pub fn check_sequence(&mut self, sequence: &Sequence) -> Entity {
        let mut entity = sequence.start;
        self.batch.clear();
        self.batch.push(&entity, &World::default());
        let mut so_far = Vec::with_capacity(sequence.steps.len());
        for &SequenceStep { call, world } in &sequence.steps {
            let case = Case { call, reading: sequence.reading, world, before: entity };
            so_far.push(case);
            self.batch.set_world(0, &world);
            self.batch.run(call, sequence.reading);
            entity = self.judge(&case, 0, &so_far).after;
        }
        entity
    }
}
