//! Entities, worlds and results laid out field by field, and the way in and out of one lane.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use crate::lanes::{Ints, LaneAccess, LaneMask, Mask, Pairs, Reals, Vectors};
use followspec_spec::{
    Camera, Effects, Entity, Fault, Member, Observer, Player, Rule, Rules, Tag, World,
};

/// Lanes that have yet to be filled.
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

/// Declares the lane form of one of the model's structs, from its fields by type.
macro_rules! columns {
    (readable $name:ident of $one:ident { $($type:ty: $($field:ident)+,)+ }) => {
        columns!($name of $one { $($type: $($field)+,)+ });

        impl<S: Simd> $name<S> {
            /// One component of a field, in the first N lanes. `field` is its place in `FIELDS`.
            pub fn read<const N: usize>(&self, field: usize, component: usize) -> [f64; N] {
                match field {
                    $($($one::$field => crate::lanes::lanes_to_f64(&self.$field, component),)+)+
                    _ => unreachable!("the engine has every field"),
                }
            }
        }
    };
    ($name:ident of $one:ident { $($type:ty: $($field:ident)+,)+ }) => {
        #[derive(Clone, Copy)]
        pub struct $name<S: Simd> { $($(pub $field: $type,)+)+ }

        impl<S: Simd> Zeroed<S> for $name<S> {
            fn zeroed(simd: S) -> Self {
                $name { $($($field: Zeroed::zeroed(simd),)+)+ }
            }
        }

        impl<S: Simd> LaneAccess for $name<S> {
            type Scalar = $one;

            fn get_lane(&self, lane: usize) -> $one {
                let mut one = $one::default();
                $($(one.$field = self.$field.get_lane(lane);)+)+
                one
            }

            #[inline]
            fn set_lane(&mut self, lane: usize, one: $one) {
                $($(self.$field.set_lane(lane, one.$field);)+)+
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

columns!(Surroundings of World {
    Cameras<S>: camera,
    Members<S>: last_member,
    Reals<S>: framestep followerylimit,
    Ints<S>: frame,
    Mask: pause minipause inevent message overridefollower stealth closemove probe_hit,
});

/// Worlds, with the parts that may be absent beside a mask that says where they are present.
#[derive(Clone, Copy)]
pub struct Worlds<S: Simd> {
    pub scene: Surroundings<S>,
    pub player: Players<S>,
    pub goal: Vectors<S>,
    pub has_player: Mask,
    pub has_goal: Mask,
    /// The tag of whom the entity follows is `Player` or `PFollower`.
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
            let mut with_it = rules;
            with_it.fired(rule);
            // A branch here would be a toss of a coin.
            rules = select_unpredictable(self.fired[rule as usize].get_lane(lane), with_it, rules);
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
