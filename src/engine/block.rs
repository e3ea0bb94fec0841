//! Entities, worlds and results laid out field by field, and the way in and out of one lane.

use fearless_simd::prelude::*;

use crate::lanes::{Blend, Ints, Mask, Pairs, Reals, Vectors};
use crate::spec::{
    Camera, Effects, Entity, Fault, Member, Player, Rule, Rules, Tag, Vec2, Vec3, World,
};

/// A `T` in every lane.
pub trait Column<S, T> {
    fn blank(simd: S) -> Self;
    fn get(&self, lane: usize) -> T;
    fn put(&mut self, lane: usize, value: &T);
}

impl<S> Column<S, bool> for Mask {
    fn blank(_: S) -> Self {
        Mask::NONE
    }
    fn get(&self, lane: usize) -> bool {
        self.has(lane)
    }
    fn put(&mut self, lane: usize, value: &bool) {
        self.set(Mask(1 << lane), Mask::all_if(*value));
    }
}

macro_rules! number_columns {
    ($($lanes:ident of $number:ty),+) => {$(
        impl<S: Simd> Column<S, $number> for $lanes<S> {
            fn blank(simd: S) -> Self {
                Self::load_array(simd, Default::default())
            }
            fn get(&self, lane: usize) -> $number {
                self[lane]
            }
            fn put(&mut self, lane: usize, value: &$number) {
                self[lane] = *value;
            }
        }
    )+};
}
number_columns!(Reals of f32, Ints of i32);

impl<S: Simd> Column<S, Vec2> for Pairs<S> {
    fn blank(simd: S) -> Self {
        Pairs { x: Column::blank(simd), z: Column::blank(simd) }
    }
    fn get(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane], self.z[lane])
    }
    fn put(&mut self, lane: usize, value: &Vec2) {
        [self.x[lane], self.z[lane]] = value.to_array();
    }
}

impl<S: Simd> Column<S, Vec3> for Vectors<S> {
    fn blank(simd: S) -> Self {
        Vectors { x: Column::blank(simd), y: Column::blank(simd), z: Column::blank(simd) }
    }
    fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x[lane], self.y[lane], self.z[lane])
    }
    fn put(&mut self, lane: usize, value: &Vec3) {
        [self.x[lane], self.y[lane], self.z[lane]] = value.to_array();
    }
}

/// Declares the lane form of one of the model's structs, from its fields by type.
macro_rules! columns {
    (readable $name:ident of $scalar:ident { $($type:ty: $($field:ident)+,)+ }) => {
        columns!($name of $scalar { $($type: $($field)+,)+ });

        #[cfg(feature = "workbench")]
        impl<S: Simd> $name<S> {
            /// A way to read one field by its name, without unpacking the others.
            pub fn reader(name: &str) -> Option<fn(&Self, usize) -> crate::spec::fields::Value> {
                match name {
                    $($(stringify!($field) => {
                        Some(|it, lane| Column::<S, _>::get(&it.$field, lane).into())
                    })+)+
                    _ => None,
                }
            }
        }
    };
    ($name:ident of $scalar:ident { $($type:ty: $($field:ident)+,)+ }) => {
        #[derive(Clone, Copy)]
        pub struct $name<S: Simd> { $($(pub $field: $type,)+)+ }

        impl<S: Simd> Column<S, $scalar> for $name<S> {
            fn blank(simd: S) -> Self {
                $name { $($($field: Column::<S, _>::blank(simd),)+)+ }
            }
            fn get(&self, lane: usize) -> $scalar {
                let mut value = $scalar::default();
                $($(value.$field = Column::<S, _>::get(&self.$field, lane);)+)+
                value
            }
            fn put(&mut self, lane: usize, value: &$scalar) {
                $($(Column::<S, _>::put(&mut self.$field, lane, &value.$field);)+)+
            }
        }
    };
}

columns!(readable Entities of Entity {
    Vectors<S>: position velocity spin scale detect_forward forcetarget,
    Pairs<S>: deltavelocity,
    Reals<S>: speed jumpheight followlimit followdistance followjump followoffset jumpcooldown
        offgroundframes forcemultiplier forcetimer,
    Ints<S>: animid animstate basestate walkstate tempfollowerid forceanim forcestop,
    Mask: tempfollower mainparty playerentity dead iskill overridefollow talking flip backsprite
        kinematic gravity collider shadow overrideanim overrridejump leiffly digging nodigpart
        onground detect hitwall springcooldown forcemove forcemoving ignorey,
});

columns!(Players of Player {
    Vectors<S>: position sprite_right,
    Reals<S>: switchcooldown,
    Mask: flip digging startdig flying shield dashing forceclosemove parented,
});

columns!(Cameras of Camera {
    Vectors<S>: position forward right level_forward,
});

columns!(Members of Member {
    Vectors<S>: position,
    Mask: flip,
});

columns!(Scenes of World {
    Cameras<S>: camera,
    Members<S>: last_member,
    Reals<S>: framestep followerylimit,
    Ints<S>: frame,
    Mask: pause minipause inevent message overridefollower stealth closemove probe_hit,
});

/// Worlds, with the parts that may be absent beside a mask that says where they are present.
#[derive(Clone, Copy)]
pub struct Worlds<S: Simd> {
    pub scene: Scenes<S>,
    pub player: Players<S>,
    pub goal: Vectors<S>,
    pub has_player: Mask,
    pub has_goal: Mask,
    /// The tag of whom the entity follows is `Player` or `PFollower`.
    pub goal_in_chain: Mask,
}

impl<S: Simd> Worlds<S> {
    pub fn blank(simd: S) -> Self {
        Worlds {
            scene: Column::blank(simd),
            player: Column::blank(simd),
            goal: Column::blank(simd),
            has_player: Mask::NONE,
            has_goal: Mask::NONE,
            goal_in_chain: Mask::NONE,
        }
    }

    pub fn put(&mut self, lane: usize, world: &World) {
        let following = world.following.unwrap_or_default();
        let in_chain = matches!(following.tag, Tag::Player | Tag::PFollower);
        self.scene.put(lane, world);
        self.player.put(lane, &world.player.unwrap_or_default());
        self.goal.put(lane, &following.position);
        Column::<S, _>::put(&mut self.has_player, lane, &world.player.is_some());
        Column::<S, _>::put(&mut self.has_goal, lane, &world.following.is_some());
        Column::<S, _>::put(&mut self.goal_in_chain, lane, &in_chain);
    }
}

/// What a call did besides changing the entities.
#[derive(Clone, Copy)]
pub struct Results<S: Simd> {
    /// For each rule, the lanes in which it fired.
    pub fired: [Mask; Rule::ALL.len()],
    /// The ray's origin, in the lanes where `default.probe` fired.
    pub probe: Vectors<S>,
}

impl<S: Simd> Results<S> {
    pub fn blank(simd: S) -> Self {
        Results { fired: [Mask::NONE; _], probe: Column::blank(simd) }
    }

    pub fn rules(&self, lane: usize) -> Rules {
        Rule::ALL.iter().copied().filter(|&rule| self.fired[rule as usize].has(lane)).collect()
    }

    pub fn effects(&self, lane: usize) -> Effects {
        let fired = |rule: Rule| self.fired[rule as usize].has(lane);
        let mut effects = Effects::default();
        effects.jumped = fired(Rule::JumpProbe) || fired(Rule::JumpWall);
        effects.probe = fired(Rule::DefaultProbe).then(|| self.probe.get(lane));
        effects.fault = fired(Rule::TempNoPlayer).then_some(Fault::NoPlayer);
        effects
    }
}
