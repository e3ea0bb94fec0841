//! Random calls, as they are before any is aimed at a threshold.

use super::domain::DOMAINS;
use super::draw::draw;
use super::source::{RandomSource, Rng};
use crate::{Case, components, with_component};
use followspec_spec::fields::Value;
use followspec_spec::{Call, Erratum, Reading};

/// What the calls of a recipe have in common. Varying it finds more than one average mix would.
#[derive(Clone, Copy, Debug)]
pub struct Distribution {
    /// Only finite numbers of a size met in play.
    pub(super) in_play: bool,
    /// How many numbers of a call are replaced by extreme ones, at most.
    extremes: u32,
    /// The factor on every place, and on velocity.
    scale: f32,
    /// The fields that are left at their defaults, one bit each.
    muted: u128,
}

/// Calls that can share a batch: one of the three, under one reading.
#[derive(Clone, Copy, Debug)]
pub struct CaseGenerator {
    pub call: Call,
    pub reading: Reading,
    pub distribution: Distribution,
}

impl CaseGenerator {
    /// How many consecutive cases of a seed share a recipe.
    pub const BATCH_SIZE: u64 = 64;

    pub fn random(source: &mut impl RandomSource) -> CaseGenerator {
        CaseGenerator {
            call: random_call(source),
            reading: any_reading(source),
            distribution: Distribution::random(source),
        }
    }

    /// The recipe that case `index` of a seed belongs to.
    pub fn for_index(seed: u64, index: u64) -> CaseGenerator {
        CaseGenerator::random(&mut Rng::new(!seed, index / CaseGenerator::BATCH_SIZE))
    }

    pub fn realistic(call: Call, reading: Reading) -> CaseGenerator {
        CaseGenerator { call, reading, distribution: Distribution::REALISTIC }
    }

    pub fn generate_untargeted(&self, source: &mut impl RandomSource) -> Case {
        let mut case = Case::new(self.call, self.reading);
        let Distribution { muted, scale, .. } = self.distribution;
        draw(&mut case, muted, source);
        if scale != 1.0 {
            rescale(&mut case, scale);
        }
        self.tie_limits(&mut case, source);
        for _ in 0..source.below(self.distribution.extremes + 1) {
            make_extreme(&mut case, source);
        }
        case
    }

    /// Sets some limits to the very distances that they are compared with.
    fn tie_limits(&self, case: &mut Case, source: &mut impl RandomSource) {
        let (me, world) = (&mut case.before, &mut case.world);
        let to_goal = world.following.unwrap_or_default().position - me.position;
        let gap = to_goal.x * to_goal.x + to_goal.z * to_goal.z;
        let (limit, distance) = match source.below(16) {
            10 => (&mut me.followlimit, gap),
            11 => (&mut me.followdistance, gap),
            12 => (&mut me.followdistance, gap * 2.0),
            13 | 14 => (&mut me.followjump, gap),
            15 => (&mut world.followerylimit, to_goal.y.abs()),
            _ => return,
        };
        let nearby = [distance, distance, distance.next_up(), distance.next_down()];
        *limit = if self.distribution.in_play { distance } else { source.pick(&nearby) };
    }
}

impl Distribution {
    pub const REALISTIC: Distribution =
        Distribution { in_play: true, extremes: 0, scale: 1.0, muted: 0 };

    pub fn random(source: &mut impl RandomSource) -> Distribution {
        let extremes = source.pick(&[0, 0, 0, 0, 1, 3, 12, 48]);
        // Around the 1e-5 of `unit`, where squares underflow, and where they overflow.
        let scale = source.pick(&[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1e-5, 1e-5, 1e-21, 1e19]);
        let mut muted = 0;
        if source.chance(8) {
            for _ in 0..4 {
                muted = (muted << 32) | u128::from(source.bits());
            }
        }
        Distribution { in_play: false, extremes, scale, muted }
    }
}

/// One of a fixed series of calls in play, for the searches that must have no aiming behind them.
pub fn baseline_case(index: u64) -> Case {
    let source = &mut Rng::new(0, index);
    let call = Call::ALL[index as usize % Call::ALL.len()];
    CaseGenerator::realistic(call, any_reading(source)).generate_untargeted(source)
}

/// `fixed_update` has the fewest rules, and gets the fewest calls.
pub fn random_call(source: &mut impl RandomSource) -> Call {
    source.pick(&[
        Call::Follow,
        Call::Follow,
        Call::LateUpdate,
        Call::LateUpdate,
        Call::FixedUpdate,
    ])
}

/// The two named readings, those one erratum away from them, and any other.
fn any_reading(source: &mut impl RandomSource) -> Reading {
    match source.below(6) {
        0 => Reading::DOCUMENTED,
        1 => Reading::OBSERVED,
        2 => Reading::DOCUMENTED.with(source.pick(Erratum::ALL)),
        3 => Reading::OBSERVED.without(source.pick(Erratum::ALL)),
        _ => Erratum::ALL.iter().copied().filter(|_| source.chance(16)).collect(),
    }
}

fn rescale(case: &mut Case, scale: f32) {
    let (me, world) = (&mut case.before, &mut case.world);
    me.position *= scale;
    me.velocity *= scale;
    me.forcetarget *= scale;
    world.camera.position *= scale;
    world.last_member.position *= scale;
    if let Some(player) = &mut world.player {
        player.position *= scale;
    }
    if let Some(following) = &mut world.following {
        following.position *= scale;
    }
    me.followoffset *= scale;
    me.followdistance *= scale * scale;
}

fn make_extreme(case: &mut Case, source: &mut impl RandomSource) {
    const NUMBERS: [f32; 12] = {
        let (max, infinity, least) = (f32::MAX, f32::INFINITY, f32::from_bits(1));
        [0.0, 0.0, f32::NAN, infinity, max, least, f32::MIN_POSITIVE, 1e-5, 1.0, 2e19, 25.0, 0.1]
    };
    const INTEGERS: [i32; 10] =
        [i32::MIN, i32::MAX, -1, -2, -3, 9998, 9999, 10_000, (1 << 24) + 1, i32::MIN + 1];

    let field = DOMAINS[source.below(DOMAINS.len() as u32) as usize].field;
    let extreme = match field.get(case) {
        None | Some(Value::Tag(_)) => return,
        Some(Value::Flag(flag)) => (!flag).into(),
        Some(Value::Integer(_)) if source.chance(8) => (source.bits() as i32).into(),
        Some(Value::Integer(_)) => source.pick(&INTEGERS).into(),
        Some(value) => {
            let axis = source.below(components(&value).len() as u32) as usize;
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
