//! One follower through many calls, with the engine's state kept in its lanes throughout.

use super::Oracle;
use crate::call::{Case, Field, Part};
use crate::cases::{Recipe, Source};
use crate::spec::{Call, Entity, Reading, World};

#[derive(Clone, Debug)]
pub struct Sequence {
    pub reading: Reading,
    pub start: Entity,
    pub steps: Vec<(Call, World)>,
}

impl Sequence {
    /// Frames in which the world changes a little at a time.
    pub fn any(source: &mut impl Source) -> Sequence {
        let run = Recipe::any(source);
        let mut case = run.case(source);
        let (start, mut steps) = (case.before, Vec::new());
        let changeable: Vec<Field> = Field::all().filter(|it| it.part != Part::Entity).collect();
        let other = run.unaimed(source);
        for _ in 0..=source.below(48) {
            for _ in 0..source.below(4) {
                let field = source.pick(&changeable);
                let value = field.get(&other).filter(|_| source.chance(20));
                field.set(&mut case, value.unwrap_or(field.default(run.reading)));
            }
            case.world.frame = case.world.frame.wrapping_add(1);
            steps.extend((0..source.below(3)).map(|_| (Call::FixedUpdate, case.world)));
            steps.push((source.pick(&[Call::LateUpdate, Call::Follow]), case.world));
        }
        Sequence { reading: run.reading, start, steps }
    }
}

impl Oracle {
    /// Checks every call of the sequence, and returns the entity at its end.
    pub fn check_sequence(&mut self, sequence: &Sequence) -> Entity {
        let Sequence { reading, start, ref steps } = *sequence;
        self.batch.clear();
        self.batch.push(&start, &World::default());
        let mut so_far = Vec::with_capacity(steps.len());
        steps.iter().fold(start, |before, &(call, world)| {
            so_far.push(Case { call, reading, world, before });
            self.batch.set_world(0, &world);
            self.batch.run(call, reading);
            self.judge(&so_far, so_far.len() - 1, 0).after
        })
    }
}
