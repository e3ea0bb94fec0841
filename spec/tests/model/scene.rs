//! A short way to set up a call, and to say what it must do.

pub use followspec_spec::*;

pub const fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

#[track_caller]
pub fn near(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 1e-5), "found {found}, expected {expected}");
}

#[derive(Clone, Copy, Debug)]
pub struct Scene {
    pub me: Entity,
    pub world: World,
    pub reading: Reading,
    pub effects: Effects,
    pub rules: Rules,
}

/// An entity at the origin that follows someone untagged, on an even frame, with no player. The
/// ray finds no ground, so under the documented reading nothing prompts a jump.
pub fn stranger(goal: Vec3) -> Scene {
    let mut world = World::default();
    world.following = Some(Following::new(goal, Tag::Untagged));
    world.probe_hit = false;
    let (me, reading, effects, rules) = Default::default();
    Scene { me, world, reading, effects, rules }
}

/// Leif, behind a player who stands at (10, 0, 20).
pub fn member(goal: Vec3) -> Scene {
    let mut scene = stranger(goal).me(|me| (me.animid, me.mainparty) = (2, true));
    scene.world.following = Some(Following::new(goal, Tag::Player));
    scene.player(|player| player.position = v(10.0, 0.0, 20.0))
}

pub fn guest(goal: Vec3) -> Scene {
    member(goal).me(|me| (me.tempfollower, me.mainparty, me.animid) = (true, false, 169))
}

impl Scene {
    pub fn me(mut self, change: impl FnOnce(&mut Entity)) -> Scene {
        change(&mut self.me);
        self
    }

    pub fn world(mut self, change: impl FnOnce(&mut World)) -> Scene {
        change(&mut self.world);
        self
    }

    pub fn player(mut self, change: impl FnOnce(&mut Player)) -> Scene {
        change(self.world.player.get_or_insert_default());
        self
    }

    /// The camera looks down, along (0, −0.6, 0.8).
    pub fn tilted(self) -> Scene {
        self.world(|world| world.camera.forward = v(0.0, -0.6, 0.8))
    }

    pub fn with(self, erratum: Erratum) -> Scene {
        Scene { reading: self.reading.with(erratum), ..self }
    }

    pub fn call(mut self, call: Call) -> Scene {
        self.rules = Rules::default();
        self.effects = call.run(&mut self.me, &self.world, self.reading, &mut self.rules);
        self
    }

    pub fn follow(self) -> Scene {
        self.call(Call::Follow)
    }

    pub fn fixed(self) -> Scene {
        self.call(Call::FixedUpdate)
    }

    pub fn late(self) -> Scene {
        self.call(Call::LateUpdate)
    }

    #[track_caller]
    pub fn fires(self, rule: Rule) -> Scene {
        assert!(self.rules.contains(rule), "{rule} did not fire: {:?}", self.rules);
        self
    }

    #[track_caller]
    pub fn skips(self, rule: Rule) -> Scene {
        assert!(!self.rules.contains(rule), "{rule} fired: {:?}", self.rules);
        self
    }
}
