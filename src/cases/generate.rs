//! Random calls that reach every rule and sit on its thresholds.
//!
//! Independent numbers almost never meet a threshold. So a scene is laid out around the follower,
//! limits are set to the distances that they are compared with, and some calls are then aimed at
//! one of the comparisons that the model turns out to make.

use std::cmp::Ordering;

use super::domain::{DOMAINS, Domain, TAGS};
use super::{Aim, Random, Source, Trace};
use crate::record::{Case, components, with_component};
use crate::spec::fields::{Map, Value};
use crate::spec::{Call, Erratum, Following, Player, Reading, Vec2, Vec3};

/// What the calls of a run have in common. Varying it finds more than one average mix would.
#[derive(Clone, Copy, Debug)]
pub struct Climate {
    /// Only finite numbers of a size met in play.
    in_play: bool,
    /// How many numbers of a call are replaced by extreme ones, at most.
    extremes: u32,
    /// The factor on every place, and on velocity.
    scale: f32,
    /// The fields that are left at their defaults, one bit each.
    muted: u128,
}

/// Calls that can share a batch: one of the three, under one reading.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub call: Call,
    pub reading: Reading,
    pub climate: Climate,
}

impl Run {
    /// How many consecutive cases of a seed share a run.
    pub const LENGTH: u64 = 64;

    pub fn any(source: &mut impl Source) -> Run {
        Run { call: any_call(source), reading: any_reading(source), climate: Climate::any(source) }
    }

    /// The run that case `index` of a seed belongs to.
    pub fn of(seed: u64, index: u64) -> Run {
        Run::any(&mut Random::new(!seed, index / Run::LENGTH))
    }

    pub fn in_play(call: Call, reading: Reading) -> Run {
        Run { call, reading, climate: Climate::PLAY }
    }

    /// A call, perhaps aimed at a threshold.
    pub fn case(&self, source: &mut impl Source) -> Case {
        let case = self.unaimed(source);
        let odds = if self.climate.in_play { 12 } else { 5 };
        if source.chance(odds) { self.aimed(&case, source).unwrap_or(case) } else { case }
    }

    pub fn unaimed(&self, source: &mut impl Source) -> Case {
        let mut case = Case::new(self.call, self.reading);
        let (on_grid, Climate { muted, scale, .. }) = (!source.chance(12), self.climate);
        let mut draw = Draw { source, on_grid, muted, domains: DOMAINS.iter() };
        draw.fields(&mut case);
        draw.scene(&mut case);
        draw.slow_down(&mut case);
        if scale != 1.0 {
            rescale(&mut case, scale);
        }
        self.tie_limits(&mut case, source);
        for _ in 0..source.below(self.climate.extremes + 1) {
            make_extreme(&mut case, source);
        }
        case
    }

    /// Sets some limits to the very distances that they are compared with.
    fn tie_limits(&self, case: &mut Case, source: &mut impl Source) {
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
        *limit = if self.climate.in_play { distance } else { source.pick(&nearby) };
    }

    fn aimed(&self, case: &Case, source: &mut impl Source) -> Option<Case> {
        let trace = Trace::of(case);
        let count = trace.comparisons.len() as u32;
        // The better of two draws: late comparisons are reached less often.
        let nth = source.below(count.max(1)).max(source.below(count.max(1))) as usize;
        let mut aim = Aim::new(case, &trace, nth)?;
        let mut side = source.pick(&[Ordering::Equal, Ordering::Less, Ordering::Greater]);
        if self.climate.in_play {
            let margin = source.pick(&[0.125, 1.0 / 256.0]) * f64::from(side as i8);
            aim.offset = margin * f64::from(trace.comparisons[nth].limit.abs()).clamp(1.0, 4.0);
            side = Ordering::Equal;
        }
        let levers = aim.levers();
        let lever = *levers.get(source.below(levers.len().max(1) as u32) as usize)?;
        let number = aim.solve(lever, side)?;
        (!self.climate.in_play || lever.is_in_play(number)).then(|| lever.moved(case, number))
    }
}

impl Climate {
    pub const PLAY: Climate = Climate { in_play: true, extremes: 0, scale: 1.0, muted: 0 };

    pub fn any(source: &mut impl Source) -> Climate {
        let extremes = source.pick(&[0, 0, 0, 0, 1, 3, 12, 48]);
        // Around the 1e-5 of `unit`, where squares underflow, and where they overflow.
        let scale = source.pick(&[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1e-5, 1e-5, 1e-21, 1e19]);
        let mut muted = 0;
        if source.chance(8) {
            muted = (0..4).fold(0, |bits, _| (bits << 32) | u128::from(source.bits()));
        }
        Climate { in_play: false, extremes, scale, muted }
    }
}

/// `fixed_update` has the fewest rules, and gets the fewest calls.
pub fn any_call(source: &mut impl Source) -> Call {
    source.pick(&[
        Call::Follow,
        Call::Follow,
        Call::LateUpdate,
        Call::LateUpdate,
        Call::FixedUpdate,
    ])
}

/// The two named readings, those one erratum away from them, and any other.
pub fn any_reading(source: &mut impl Source) -> Reading {
    match source.below(6) {
        0 => Reading::DOCUMENTED,
        1 => Reading::OBSERVED,
        2 => Reading::DOCUMENTED.with(source.pick(Erratum::ALL)),
        3 => Reading::OBSERVED.without(source.pick(Erratum::ALL)),
        _ => Erratum::ALL.iter().copied().filter(|_| source.chance(16)).collect(),
    }
}

/// All of it is inlined into one function, where the source's state can stay in a register.
struct Draw<'a, S> {
    source: &'a mut S,
    /// Numbers are multiples of 1/8, so that sums and products are exact.
    on_grid: bool,
    /// These two advance by one field with each value that is mapped.
    muted: u128,
    domains: std::slice::Iter<'static, Domain>,
}

/// From a field's default to a random value.
impl<S: Source> Map for Draw<'_, S> {
    #[inline(always)]
    fn map(&mut self, default: Value) -> Value {
        let is_muted = self.muted & 1 == 1;
        self.muted >>= 1;
        let Some(domain) = self.domains.next().filter(|_| !is_muted) else { return default };
        match default {
            Value::Flag(flag) => (flag != self.source.chance(domain.odds)).into(),
            Value::Integer(_) => self.source.pick(domain.integers).into(),
            Value::Number(_) if self.source.chance(3) => {
                let (low, high) = (domain.range.start(), domain.range.end());
                (low + self.number(high - low).abs()).into()
            }
            Value::Number(_) => self.source.pick(domain.numbers).into(),
            Value::Vector(_) if domain.spread == 0.0 => default,
            Value::Vector(vector) => (vector + self.vector(domain.spread)).into(),
            Value::Pair(_) => Vec2::new(self.number(6.0), self.number(6.0)).into(),
            Value::Tag(_) => self.source.pick(&TAGS).into(),
        }
    }
}

impl<S: Source> Draw<'_, S> {
    /// A number between −size and size.
    #[inline(always)]
    fn number(&mut self, size: f32) -> f32 {
        let share = f32::from(self.source.below(1 << 16) as u16 as i16) / 32_767.0;
        let number = share * size;
        if self.on_grid { (number * 8.0) as i32 as f32 / 8.0 } else { number }
    }

    #[inline(always)]
    fn vector(&mut self, size: f32) -> Vec3 {
        Vec3::new(self.number(size), self.number(size), self.number(size))
    }

    #[inline(always)]
    fn fields(&mut self, case: &mut Case) {
        let (mut player, mut following) = (Player::default(), Following::default());
        let world = &mut case.world;
        case.before.map_fields(self);
        world.map_fields(self);
        world.camera.map_fields(self);
        world.last_member.map_fields(self);
        player.map_fields(self);
        following.map_fields(self);
        world.player = self.source.chance(29).then_some(player);
        world.following = self.source.chance(31).then_some(following);
    }

    /// A step from the follower: often level, and often short.
    #[inline(always)]
    fn offset(&mut self) -> Vec3 {
        let size = self.source.pick(&[0.0, 0.75, 1.5, 1.5, 3.0, 3.0, 3.0, 6.0]);
        let height = self.source.pick(&[0.0, 1.0, 2.0, 4.0]);
        let y = if self.source.chance(1) { self.number(24.0) } else { self.number(height) };
        Vec3::new(self.number(size), y, self.number(size))
    }

    /// A level direction, made without trigonometry, which differs between machines.
    #[inline(always)]
    fn heading(&mut self) -> Vec3 {
        if self.on_grid {
            return self.source.pick(&[Vec3::Z, Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X]);
        }
        let t = self.number(3.0);
        Vec3::new(2.0 * t, 0.0, 1.0 - t * t) / (1.0 + t * t)
    }

    #[inline(always)]
    fn scene(&mut self, case: &mut Case) {
        let (me, world) = (&mut case.before, &mut case.world);
        let size = self.source.pick(&[0.0, 10.0, 10.0]);
        me.position = self.vector(size);
        me.forcetarget = me.position + self.offset();
        me.detect_forward = self.heading();

        let level = self.heading();
        let (sin, cos) = self.source.pick(&[(0.0, 1.0), (0.173_648_18, 0.984_807_7), (0.6, 0.8)]);
        let camera = &mut world.camera;
        camera.level_forward = level;
        camera.forward = level * cos - Vec3::Y * sin;
        camera.right = Vec3::new(level.z, 0.0, 0.0 - level.x);
        camera.position = me.position + self.offset() + Vec3::Y * 2.25 - level * 8.25;

        world.last_member.position = me.position + self.offset();
        if let Some(following) = &mut world.following {
            following.position = me.position + self.offset();
        }
        if let Some(player) = &mut world.player {
            player.position = me.position + self.offset();
            player.sprite_right = self.heading();
        }
    }

    /// Velocities at and around rest, which a wide range would all but miss.
    #[inline(always)]
    fn slow_down(&mut self, case: &mut Case) {
        let velocity = &mut case.before.velocity;
        if self.source.chance(12) {
            [velocity.x, velocity.z] = [self.number(0.3), self.number(0.3)];
        }
        if self.source.chance(10) {
            velocity.y = self.source.pick(&[0.0, 0.0, -5.0, -20.0, 0.125, -0.125]);
        }
    }
}

fn rescale(case: &mut Case, scale: f32) {
    let (me, world) = (&mut case.before, &mut case.world);
    let places = [&mut me.position, &mut me.forcetarget, &mut world.camera.position];
    let others = [&mut world.last_member.position, &mut me.velocity].into_iter();
    let player = world.player.as_mut().map(|it| &mut it.position);
    let goal = world.following.as_mut().map(|it| &mut it.position);
    others.chain(places).chain(player).chain(goal).for_each(|vector| *vector *= scale);
    me.followoffset *= scale;
    me.followdistance *= scale * scale;
}

fn make_extreme(case: &mut Case, source: &mut impl Source) {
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
