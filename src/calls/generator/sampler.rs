//! Samples a realistic value for every field of a call, for `CaseGenerator`.
//!
//! Most fields are drawn independently from their `Domain`. Positions and directions are drawn
//! together, around the follower, because the model's rules depend on the distances between them.

use super::domain::{DOMAINS, Domain, TAGS};
use super::random::RandomSource;
use crate::Case;
use followspec_spec::fields::{Map, Value};
use followspec_spec::{Following, Player, Vec2, Vec3};

/// Floats of this size are 1/8 apart, so adding it and taking it away again rounds to the grid.
const GRID_ROUNDER: f32 = (3 << 19) as f32;

/// Randomises a default case. Bit n of `default_mask` makes the nth field keep its default.
#[cfg_attr(optimised, inline(always))]
pub fn sample_fields(case: &mut Case, default_mask: u128, source: &mut impl RandomSource) {
    let on_grid = !source.chance(12);
    let rounder = if on_grid { GRID_ROUNDER } else { 0.0 };
    let mut sampler =
        Sampler { source, on_grid, rounder, default_mask, domains: &DOMAINS, next: 0 };
    sampler.fields(case);
    sampler.positions_and_directions(case);
    sampler.bias_velocity_to_rest(case);
}

/// Every method is inlined into one function, so that the PRNG's state can stay in a register.
struct Sampler<'a, S> {
    source: &'a mut S,
    /// Numbers are multiples of 1/8, so that sums and products are exact.
    on_grid: bool,
    /// [`GRID_ROUNDER`] on the grid, and otherwise 0.
    rounder: f32,
    default_mask: u128,
    domains: &'static [Domain],
    /// The index of the next field to be mapped. After inlining it is a compile-time constant.
    next: usize,
}

/// Maps a field's default to a random value.
impl<S: RandomSource> Map for Sampler<'_, S> {
    #[cfg_attr(optimised, inline(always))]
    fn map(&mut self, default: Value) -> Value {
        let domain = &self.domains[self.next];
        let keeps_default = (self.default_mask >> self.next) & 1 == 1;
        self.next += 1;
        if keeps_default {
            return default;
        }
        match default {
            Value::Flag(flag) => (flag != self.source.chance(domain.flip_chance)).into(),
            Value::Integer(_) => self.source.pick(domain.integers).into(),
            Value::Number(_) => {
                let (low, high) = (*domain.range.start(), *domain.range.end());
                let in_range = (low + self.number(high - low).abs()).min(high);
                let listed = self.source.pick(domain.numbers);
                self.either(3, in_range, listed).into()
            }
            Value::Vector(_) if domain.spread == 0.0 => default,
            Value::Vector(vector) => (vector + self.vector(domain.spread)).into(),
            Value::Pair(_) => Vec2::new(self.number(6.0), self.number(6.0)).into(),
            Value::Tag(_) => self.source.pick(&TAGS).into(),
        }
    }
}

impl<S: RandomSource> Sampler<'_, S> {
    /// `rare`, with a chance of `in_32` / 32. Drawing both is quicker than a mispredicted branch.
    #[cfg_attr(optimised, inline(always))]
    fn either(&mut self, in_32: u32, rare: f32, usual: f32) -> f32 {
        [usual, rare][usize::from(self.source.chance(in_32))]
    }

    /// A number between −size and size.
    #[cfg_attr(optimised, inline(always))]
    fn number(&mut self, size: f32) -> f32 {
        let steps = f32::from(self.source.below(1 << 16) as u16 as i16);
        steps * (size / 32_768.0) + self.rounder - self.rounder
    }

    #[cfg_attr(optimised, inline(always))]
    fn vector(&mut self, size: f32) -> Vec3 {
        Vec3::new(self.number(size), self.number(size), self.number(size))
    }

    #[cfg_attr(optimised, inline(always))]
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

    /// An offset from the follower: often horizontal, and often short.
    #[cfg_attr(optimised, inline(always))]
    fn offset(&mut self) -> Vec3 {
        let size = self.source.pick(&[0.0, 0.75, 1.5, 1.5, 3.0, 3.0, 3.0, 6.0]);
        let height = self.source.pick(&[0.0, 1.0, 2.0, 4.0]);
        let height = self.either(1, 24.0, height);
        Vec3::new(self.number(size), self.number(height), self.number(size))
    }

    /// A horizontal unit vector. It uses the rational parametrisation of the circle, because
    /// trigonometric functions differ between machines.
    #[cfg_attr(optimised, inline(always))]
    fn direction(&mut self) -> Vec3 {
        if self.on_grid {
            return self.source.pick(&[Vec3::Z, Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X]);
        }
        let t = self.number(3.0);
        Vec3::new(2.0 * t, 0.0, 1.0 - t * t) / (1.0 + t * t)
    }

    #[cfg_attr(optimised, inline(always))]
    fn positions_and_directions(&mut self, case: &mut Case) {
        let (entity, world) = (&mut case.before, &mut case.world);
        let size = self.source.pick(&[0.0, 10.0, 10.0]);
        entity.position = self.vector(size);
        entity.forcetarget = entity.position + self.offset();
        entity.detect_forward = self.direction();

        let level = self.direction();
        let (sin, cos) = self.source.pick(&[(0.0, 1.0), (0.173_648_18, 0.984_807_7), (0.6, 0.8)]);
        let camera = &mut world.camera;
        camera.level_forward = level;
        camera.forward = level * cos - Vec3::Y * sin;
        camera.right = Vec3::new(level.z, 0.0, 0.0 - level.x);
        camera.position = entity.position + self.offset() + Vec3::Y * 2.25 - level * 8.25;

        world.last_member.position = entity.position + self.offset();
        if let Some(following) = &mut world.following {
            following.position = entity.position + self.offset();
        }
        if let Some(player) = &mut world.player {
            player.position = entity.position + self.offset();
            player.sprite_right = self.direction();
        }
    }

    /// Often makes the velocity zero or nearly so, which uniform sampling would almost never do.
    #[cfg_attr(optimised, inline(always))]
    fn bias_velocity_to_rest(&mut self, case: &mut Case) {
        let velocity = &mut case.before.velocity;
        if self.source.chance(12) {
            [velocity.x, velocity.z] = [self.number(0.3), self.number(0.3)];
        }
        let vertical = self.source.pick(&[0.0, 0.0, -5.0, -20.0, 0.125, -0.125]);
        velocity.y = self.either(10, vertical, velocity.y);
    }
}
