//! The random generator of calls.
//!
//! Independent random numbers almost never land on one of the model's thresholds, which is where
//! implementations tend to differ. So a call is generated in steps:
//!
//! 1. The sampler draws every field, with the positions laid out around the follower.
//! 2. A limit is sometimes set to the very distance that it is compared with.
//! 3. Some values are replaced by extreme ones, such as NaN, if the [`Distribution`] asks for it.
//! 4. Boundary-value generation: some calls are traced, and one input is solved for so that one of
//!    the comparisons that the model made lands on or beside its limit.

use std::cmp::Ordering;

use super::boundary::BoundarySolver;
use super::domain::{DOMAINS, FloatInput, map_positions};
use super::random::{RandomSource, Rng};
use super::sampler::sample_fields;
use crate::{Case, Trace, components, with_component};
use followspec_spec::fields::Value;
use followspec_spec::{Call, Erratum, Reading};

/// The parameters of a generator's values. Each batch draws its own (swarm testing), which finds
/// more bugs than one average distribution would.
#[derive(Clone, Copy, Debug)]
pub struct Distribution {
    /// Only finite numbers of a size met in play.
    realistic: bool,
    /// The most values of a call that are replaced by extreme ones.
    max_extremes: u32,
    /// The scale factor for positions and velocity.
    scale: f32,
    /// Bit n is set if the nth of `Field::all` keeps its default.
    default_mask: u128,
}

/// Generates cases with one call and one reading, so that they can share a batch of the engine.
#[derive(Clone, Copy, Debug)]
pub struct CaseGenerator {
    pub call: Call,
    pub reading: Reading,
    pub distribution: Distribution,
}

impl CaseGenerator {
    /// How many consecutive cases of a seed share a generator.
    pub const BATCH_SIZE: u64 = 64;

    pub fn random(source: &mut impl RandomSource) -> CaseGenerator {
        CaseGenerator {
            call: random_call(source),
            reading: random_reading(source),
            distribution: Distribution::random(source),
        }
    }

    /// The generator for case `index` of a seed.
    pub fn for_index(seed: u64, index: u64) -> CaseGenerator {
        CaseGenerator::random(&mut Rng::new(!seed, index / CaseGenerator::BATCH_SIZE))
    }

    /// Generates only finite numbers of a size met in play.
    pub fn realistic(call: Call, reading: Reading) -> CaseGenerator {
        CaseGenerator { call, reading, distribution: Distribution::REALISTIC }
    }

    /// A random case, which sometimes has a boundary value.
    pub fn generate(&self, source: &mut impl RandomSource) -> Case {
        let mut case = self.generate_untargeted(source);
        let boundary_chance = if self.distribution.realistic { 12 } else { 5 };
        if source.chance(boundary_chance)
            && let Some((input, number)) = self.boundary_value(&case, source)
        {
            input.set(&mut case, number);
        }
        case
    }

    /// A random case, without the step that runs the model to solve for a boundary value.
    pub fn generate_untargeted(&self, source: &mut impl RandomSource) -> Case {
        let mut case = Case::new(self.call, self.reading);
        let Distribution { default_mask, scale, .. } = self.distribution;
        sample_fields(&mut case, default_mask, source);
        if scale != 1.0 {
            rescale(&mut case, scale);
        }
        self.tie_limits(&mut case, source);
        for _ in 0..source.below(self.distribution.max_extremes + 1) {
            make_extreme(&mut case, source);
        }
        case
    }

    /// An input, and the value of it that puts a random comparison on or beside its limit.
    fn boundary_value(
        &self,
        case: &Case,
        source: &mut impl RandomSource,
    ) -> Option<(FloatInput, f32)> {
        let trace = Trace::new(case);
        let count = trace.comparisons.len();
        // The larger of two draws, because late comparisons are reached less often.
        let nth = source.index(count).max(source.index(count));
        let mut solver = BoundarySolver::new(case, &trace, nth)?;
        let mut side = source.pick(&[Ordering::Equal, Ordering::Less, Ordering::Greater]);
        if self.distribution.realistic {
            // Realistic cases test ports, which may round differently, so they keep a margin.
            let margin = source.pick(&[0.125, 1.0 / 256.0]) * f64::from(side as i8);
            solver.offset = margin * f64::from(trace.comparisons[nth].limit.abs()).clamp(1.0, 4.0);
            side = Ordering::Equal;
        }
        let (input, number) = solver.solve_random_input(side, source)?;
        (!self.distribution.realistic || input.is_realistic(number)).then_some((input, number))
    }

    /// Sometimes sets a limit to the very distance that it is compared with.
    fn tie_limits(&self, case: &mut Case, source: &mut impl RandomSource) {
        let (entity, world) = (&mut case.before, &mut case.world);
        let to_goal = world.following.unwrap_or_default().position - entity.position;
        let squared_distance = to_goal.x * to_goal.x + to_goal.z * to_goal.z;
        let (limit, distance) = match source.below(16) {
            10 => (&mut entity.followlimit, squared_distance),
            11 => (&mut entity.followdistance, squared_distance),
            12 => (&mut entity.followdistance, squared_distance * 2.0),
            13 | 14 => (&mut entity.followjump, squared_distance),
            15 => (&mut world.followerylimit, to_goal.y.abs()),
            _ => return,
        };
        let nearby = [distance, distance, distance.next_up(), distance.next_down()];
        *limit = if self.distribution.realistic { distance } else { source.pick(&nearby) };
    }
}

impl Distribution {
    pub const REALISTIC: Distribution =
        Distribution { realistic: true, max_extremes: 0, scale: 1.0, default_mask: 0 };

    pub fn random(source: &mut impl RandomSource) -> Distribution {
        let max_extremes = source.pick(&[0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 3, 6, 12, 32]);
        // The odd scales are the 1e-5 cutoff of `unit`, and where squares underflow and overflow.
        let scale = source.pick(&[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1e-5, 1e-5, 1e-21, 1e19]);
        let mut default_mask = 0;
        if source.chance(8) {
            for _ in 0..4 {
                default_mask = (default_mask << 32) | u128::from(source.bits());
            }
        }
        Distribution { realistic: false, max_extremes, scale, default_mask }
    }
}

/// Case `index` of a fixed series of realistic calls. It does not use the boundary solver, so the
/// solver's dependency analysis and the exhaustive search can both start from it.
pub fn baseline_case(index: u64) -> Case {
    let source = &mut Rng::new(0, index);
    let call = Call::ALL[index as usize % Call::ALL.len()];
    CaseGenerator::realistic(call, random_reading(source)).generate_untargeted(source)
}

/// A weighted choice: `fixed_update` has the fewest rules, so it is the rarest.
pub fn random_call(source: &mut impl RandomSource) -> Call {
    use Call::{FixedUpdate, Follow, LateUpdate};
    source.pick(&[Follow, Follow, LateUpdate, LateUpdate, FixedUpdate])
}

/// One of the two named readings, one that is a single erratum away from them, or any other.
fn random_reading(source: &mut impl RandomSource) -> Reading {
    match source.below(6) {
        0 => Reading::DOCUMENTED,
        1 => Reading::OBSERVED,
        2 => Reading::DOCUMENTED.with(source.pick(Erratum::ALL)),
        3 => Reading::OBSERVED.without(source.pick(Erratum::ALL)),
        _ => Erratum::ALL.iter().copied().filter(|_| source.chance(16)).collect(),
    }
}

fn rescale(case: &mut Case, scale: f32) {
    map_positions(case, |position| position * scale);
    case.before.velocity *= scale;
    case.before.followoffset *= scale;
    // This limit is compared with a squared distance.
    case.before.followdistance *= scale * scale;
}

/// Replaces the value of one random field with an edge case of its type.
fn make_extreme(case: &mut Case, source: &mut impl RandomSource) {
    const NUMBERS: [f32; 12] = {
        let (max, infinity, tiny) = (f32::MAX, f32::INFINITY, f32::from_bits(1));
        [0.0, 0.0, f32::NAN, infinity, max, tiny, f32::MIN_POSITIVE, 1e-5, 1.0, 2e19, 25.0, 0.1]
    };
    const INTEGERS: [i32; 10] =
        [i32::MIN, i32::MAX, -1, -2, -3, 9998, 9999, 10_000, (1 << 24) + 1, i32::MIN + 1];

    let field = DOMAINS[source.index(DOMAINS.len())].field;
    let extreme = match field.get(case) {
        None | Some(Value::Tag(_)) => return,
        Some(Value::Flag(flag)) => (!flag).into(),
        Some(Value::Integer(_)) if source.chance(8) => (source.bits() as i32).into(),
        Some(Value::Integer(_)) => source.pick(&INTEGERS).into(),
        Some(value) => {
            let axis = source.index(components(&value).len());
            let number = match source.below(8) {
                0 => f32::from_bits(source.bits()),
                1 => components(&value)[axis].next_up(),
                2 => components(&value)[axis].next_down(),
                _ => source.pick(&NUMBERS) * source.pick(&[1.0, -1.0]),
            };
            with_component(value, axis, number)
        }
    };
    field.set(case, extreme);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Field;

    #[test]
    fn every_field_is_varied() {
        let cases: Vec<Case> = (0..200)
            .map(|index| CaseGenerator::for_index(0, 64 * index).generate(&mut Rng::new(0, index)))
            .collect();
        for field in Field::all() {
            assert!(cases.iter().any(|case| field.non_default_value(case).is_some()), "{field}");
        }
    }
}
