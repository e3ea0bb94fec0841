//! Entities, worlds and results laid out field by field, and the way in and out of one lane.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use crate::lanes::{Column, Flags, Ints, Mask, Pairs, Reals, Vectors};
use followspec_spec::{
    Camera, Effects, Entity, Fault, Member, Observer, Player, Rule, Rules, Tag, World,
};

/// Lanes that have yet to be filled.
pub trait Blank<S> {
    fn blank(simd: S) -> Self;
}

impl<S> Blank<S> for Mask {
    fn blank(_simd: S) -> Self {
        Mask::NONE
    }
}

impl<S: Simd> Blank<S> for Ints<S> {
    fn blank(simd: S) -> Self {
        Ints::splat(simd, 0)
    }
}

impl<S: Simd> Blank<S> for Reals<S> {
    fn blank(simd: S) -> Self {
        Reals::splat(simd, 0.0)
    }
}

impl<S: Simd> Blank<S> for Pairs<S> {
    fn blank(simd: S) -> Self {
        Pairs { x: Reals::blank(simd), z: Reals::blank(simd) }
    }
}

impl<S: Simd> Blank<S> for Vectors<S> {
    fn blank(simd: S) -> Self {
        Vectors::all(Reals::blank(simd))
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
                    $($($one::$field => crate::lanes::numbers(&self.$field, component),)+)+
                    _ => unreachable!("the engine has every field"),
                }
            }
        }
    };
    ($name:ident of $one:ident { $($type:ty: $($field:ident)+,)+ }) => {
        #[derive(Clone, Copy)]
        pub struct $name<S: Simd> { $($(pub $field: $type,)+)+ }

        impl<S: Simd> Blank<S> for $name<S> {
            fn blank(simd: S) -> Self {
                $name { $($($field: Blank::blank(simd),)+)+ }
            }
        }

        impl<S: Simd> Column for $name<S> {
            type One = $one;

            fn get(&self, lane: usize) -> $one {
                let mut one = $one::default();
                $($(one.$field = self.$field.get(lane);)+)+
                one
            }

            #[inline]
            fn put(&mut self, lane: usize, one: $one) {
                $($(self.$field.put(lane, one.$field);)+)+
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
    pub fn blank(simd: S) -> Self {
        Worlds {
            scene: Blank::blank(simd),
            player: Blank::blank(simd),
            goal: Blank::blank(simd),
            has_player: Mask::NONE,
            has_goal: Mask::NONE,
            goal_in_chain: Mask::NONE,
        }
    }

    pub fn put(&mut self, lane: usize, world: &World) {
        let following = world.following.unwrap_or_default();
        let in_chain = matches!(following.tag, Tag::Player | Tag::PFollower);
        self.scene.put(lane, *world);
        self.player.put(lane, world.player.unwrap_or_default());
        self.goal.put(lane, following.position);
        self.has_player.put(lane, world.player.is_some());
        self.has_goal.put(lane, world.following.is_some());
        self.goal_in_chain.put(lane, in_chain);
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
        Results { fired: [Mask::NONE; _], probe: Blank::blank(simd) }
    }

    pub fn rules(&self, lane: usize) -> Rules {
        let mut rules = Rules::default();
        for &rule in Rule::ALL {
            let mut with_it = rules;
            with_it.fired(rule);
            // A branch here would be a toss of a coin.
            rules = select_unpredictable(self.fired[rule as usize].get(lane), with_it, rules);
        }
        rules
    }

    pub fn effects(&self, lane: usize) -> Effects {
        let fired = |rule: Rule| self.fired[rule as usize].get(lane);
        let mut effects = Effects::default();
        effects.jumped = fired(Rule::JumpProbe) || fired(Rule::JumpWall);
        effects.probe = fired(Rule::DefaultProbe).then(|| self.probe.get(lane));
        effects.fault = fired(Rule::TempNoPlayer).then_some(Fault::NoPlayer);
        effects
    }
}
