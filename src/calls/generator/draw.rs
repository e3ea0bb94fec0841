//! A plausible value for every field, with the places laid out around the follower.

use super::domain::{DOMAINS, Domain, TAGS};
use super::source::RandomSource;
use crate::Case;
use followspec_spec::fields::{Map, Value};
use followspec_spec::{Following, Player, Vec2, Vec3};

/// Fills a case that has its defaults. `muted` has a bit for each field that is to keep them.
#[cfg_attr(optimised, inline(always))]
pub fn draw(case: &mut Case, muted: u128, source: &mut impl RandomSource) {
    let on_grid = !source.chance(12);
    let mut draw = Draw { source, on_grid, muted, domains: &DOMAINS, next: 0 };
    draw.fields(case);
    draw.scene(case);
    draw.slow_down(case);
}

/// All of it is inlined into one function, where the source's state can stay in a register.
struct Draw<'a, S> {
    source: &'a mut S,
    /// Numbers are multiples of 1/8, so that sums and products are exact.
    on_grid: bool,
    muted: u128,
    domains: &'static [Domain],
    /// The place of the next field to be mapped. Once all is inlined, it is a constant.
    next: usize,
}

/// From a field's default to a random value.
impl<S: RandomSource> Map for Draw<'_, S> {
    #[cfg_attr(optimised, inline(always))]
    fn map(&mut self, default: Value) -> Value {
        let domain = &self.domains[self.next];
        let is_muted = (self.muted >> self.next) & 1 == 1;
        self.next += 1;
        if is_muted {
            return default;
        }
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

impl<S: RandomSource> Draw<'_, S> {
    /// A number between −size and size.
    #[cfg_attr(optimised, inline(always))]
    fn number(&mut self, size: f32) -> f32 {
        let fraction = f32::from(self.source.below(1 << 16) as u16 as i16) / 32_767.0;
        let number = fraction * size;
        if self.on_grid { (number * 8.0) as i32 as f32 / 8.0 } else { number }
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

    /// A step from the follower: often level, and often short.
    #[cfg_attr(optimised, inline(always))]
    fn offset(&mut self) -> Vec3 {
        let size = self.source.pick(&[0.0, 0.75, 1.5, 1.5, 3.0, 3.0, 3.0, 6.0]);
        let height = self.source.pick(&[0.0, 1.0, 2.0, 4.0]);
        let y = if self.source.chance(1) { self.number(24.0) } else { self.number(height) };
        Vec3::new(self.number(size), y, self.number(size))
    }

    /// A level direction, made without trigonometry, which differs between machines.
    #[cfg_attr(optimised, inline(always))]
    fn heading(&mut self) -> Vec3 {
        if self.on_grid {
            return self.source.pick(&[Vec3::Z, Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X]);
        }
        let t = self.number(3.0);
        Vec3::new(2.0 * t, 0.0, 1.0 - t * t) / (1.0 + t * t)
    }

    #[cfg_attr(optimised, inline(always))]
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
    #[cfg_attr(optimised, inline(always))]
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
