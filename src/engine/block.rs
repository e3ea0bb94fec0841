//! The structure-of-arrays form of the model's state: each field holds its value for sixteen lanes.
//!
//! A block is one [`Entities`], one [`Worlds`] and one [`Results`]. `get_lane` and `set_lane` convert
//! a single lane to and from the model's structs.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use crate::lanes::{Ints, LaneAccess, LaneMask, Mask, Pairs, Reals, Vectors};
use followspec_spec::{
    Camera, Effects, Entity, Fault, Member, Observer, Player, Rule, Rules, Tag, World,
};

/// Creates a value with zero in every lane. Unlike `Default`, it takes the SIMD token.
pub trait Zeroed<S> {
    fn zeroed(simd: S) -> Self;
}

impl<S> Zeroed<S> for Mask {
    fn zeroed(_simd: S) -> Self {
        Mask::NONE
    }
}

impl<S: Simd> Zeroed<S> for Ints<S> {
    fn zeroed(simd: S) -> Self {
        Ints::splat(simd, 0)
    }
}

impl<S: Simd> Zeroed<S> for Reals<S> {
    fn zeroed(simd: S) -> Self {
        Reals::splat(simd, 0.0)
    }
}

impl<S: Simd> Zeroed<S> for Pairs<S> {
    fn zeroed(simd: S) -> Self {
        Pairs { x: Reals::zeroed(simd), z: Reals::zeroed(simd) }
    }
}

impl<S: Simd> Zeroed<S> for Vectors<S> {
    fn zeroed(simd: S) -> Self {
        Vectors::splat(Reals::zeroed(simd))
    }
}

/// Declares the structure-of-arrays form of one of the model's structs, from its fields grouped by
/// type. `readable` adds `read`, which looks up by index any field but the `parts`.
macro_rules! columns {
    (
        readable $name:ident of $scalar:ident { $($type:ty: $($field:ident)+,)+ }
        $(parts { $($part_type:ty: $part:ident,)+ })?
    ) => {
        columns!($name of $scalar { $($($part_type: $part,)+)? $($type: $($field)+,)+ });

        impl<S: Simd> $name<S> {
            /// One component of a field, in the first N lanes. `field` is its index in `FIELDS`.
            pub fn read<const N: usize>(&self, field: usize, component: usize) -> [f64; N] {
                match field {
                    $($($scalar::$field => crate::lanes::lanes_to_f64(&self.$field, component),)+)+
                    _ => unreachable!("the engine has every field"),
                }
            }
        }
    };
    ($name:ident of $scalar:ident { $($type:ty: $($field:ident)+,)+ }) => {
        #[derive(Clone, Copy)]
        pub struct $name<S: Simd> { $($(pub $field: $type,)+)+ }

        impl<S: Simd> Zeroed<S> for $name<S> {
            fn zeroed(simd: S) -> Self {
                $name { $($($field: Zeroed::zeroed(simd),)+)+ }
            }
        }

        impl<S: Simd> LaneAccess for $name<S> {
            type Scalar = $scalar;

            fn get_lane(&self, lane: usize) -> $scalar {
                let mut value = $scalar::default();
                $($(value.$field = self.$field.get_lane(lane);)+)+
                value
            }

            #[inline]
            fn set_lane(&mut self, lane: usize, value: $scalar) {
                $($(self.$field.set_lane(lane, value.$field);)+)+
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

columns!(readable Players of Player {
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

columns!(readable Scenes of World {
    Reals<S>: framestep followerylimit,
    Ints<S>: frame,
    Mask: pause minipause inevent message overridefollower stealth closemove probe_hit,
} parts {
    Cameras<S>: camera,
    Members<S>: last_member,
});

/// Sixteen worlds. Each optional part has a mask of the lanes in which it is present.
#[derive(Clone, Copy)]
pub struct Worlds<S: Simd> {
    /// The fields that are always present.
    pub scene: Scenes<S>,
    pub player: Players<S>,
    /// The position of the followed entity.
    pub goal: Vectors<S>,
    pub has_player: Mask,
    pub has_goal: Mask,
    /// The followed entity's tag is `Player` or `PFollower`.
    pub goal_in_chain: Mask,
}

impl<S: Simd> Worlds<S> {
    pub fn zeroed(simd: S) -> Self {
        Worlds {
            scene: Zeroed::zeroed(simd),
            player: Zeroed::zeroed(simd),
            goal: Zeroed::zeroed(simd),
            has_player: Mask::NONE,
            has_goal: Mask::NONE,
            goal_in_chain: Mask::NONE,
        }
    }

    pub fn set_lane(&mut self, lane: usize, world: &World) {
        let following = world.following.unwrap_or_default();
        let in_chain = matches!(following.tag, Tag::Player | Tag::PFollower);
        self.scene.set_lane(lane, *world);
        self.player.set_lane(lane, world.player.unwrap_or_default());
        self.goal.set_lane(lane, following.position);
        self.has_player.set_lane(lane, world.player.is_some());
        self.has_goal.set_lane(lane, world.following.is_some());
        self.goal_in_chain.set_lane(lane, in_chain);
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
    pub fn zeroed(simd: S) -> Self {
        Results { fired: [Mask::NONE; _], probe: Zeroed::zeroed(simd) }
    }

    pub fn rules(&self, lane: usize) -> Rules {
        let mut rules = Rules::default();
        for &rule in Rule::ALL {
            let mut with_rule = rules;
            with_rule.fired(rule);
            // A branch here would often be mispredicted.
            rules =
                select_unpredictable(self.fired[rule as usize].get_lane(lane), with_rule, rules);
        }
        rules
    }

    pub fn effects(&self, lane: usize) -> Effects {
        let fired = |rule: Rule| self.fired[rule as usize].get_lane(lane);
        let mut effects = Effects::default();
        effects.jumped = fired(Rule::JumpProbe) || fired(Rule::JumpWall);
        effects.probe = fired(Rule::DefaultProbe).then(|| self.probe.get_lane(lane));
        effects.fault = fired(Rule::TempNoPlayer).then_some(Fault::NoPlayer);
        effects
    }
}
