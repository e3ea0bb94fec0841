//! What a call reads and writes. Fields carry the game's names, misspellings included.
//!
//! Axes are Unity's: left-handed, y up, and +z away from an unturned camera.

use crate::catalogue::entries::ids;
use crate::fields::state;
use crate::{Erratum, Reading, Vec2, Vec3};

/// Values of `animid` and `animstate` that the rules name.
pub(crate) mod anim {
    pub const BEETLE: i32 = 1;

    /// Asks a stop for no state in particular.
    pub const NONE: i32 = -1;
    pub const WALK: i32 = 1;
    pub const JUMP: i32 = 2;
    pub const FALL: i32 = 3;
    pub const MOTH_FLYING: i32 = 101;
    pub const BEETLE_CARRIED: i32 = 102;
    pub const HIGHEST: i32 = 9999;
}

state! {
    /// A follower: the part of the game's `EntityControl` that following touches.
    Entity {
        /// Where its feet are.
        position: Vec3 = Vec3::ZERO,
        /// The velocity of its rigid body, in units a second.
        velocity: Vec3 = Vec3::ZERO,
        /// The x and z of the velocity that it last walked with.
        deltavelocity: Vec2 = Vec2::ZERO,

        /// Which character it is: Bee 0, Beetle 1, Moth 2, Chompy 169.
        animid: i32 = 0,
        /// The animation that is playing: Idle 0, Walk 1, Jump 2, Fall 3.
        animstate: i32 = 0,
        /// The animation that it rests in.
        basestate: i32 = 0,
        /// The animation that it walks in.
        walkstate: i32 = 1,

        /// Its walking speed, before any multiplier.
        speed: f32 = 5.0,
        /// The upward velocity of its jump; not a height.
        jumpheight: f32 = 10.0,
        /// The squared flat distance beyond which it teleports.
        followlimit: f32 = 20.0,
        /// The squared flat distance beyond which it walks.
        followdistance: f32 = 2.0,
        /// The squared flat distance beyond which it jumps at a wall. The default is 0.3, or 3
        /// with the erratum `followjump-default`.
        followjump: f32 = 0.3,
        /// How far behind its goal, as the camera sees it, it aims to stand.
        followoffset: f32 = 0.0,

        /// It is a guest at the end of the chain, such as Chompy.
        tempfollower: bool = false,
        /// Its place among the temp followers, from 0.
        tempfollowerid: i32 = 0,
        /// It is one of the three party members.
        mainparty: bool = false,
        /// It belongs to the player's chain, as a member or a guest.
        playerentity: bool = false,
        /// It is dead.
        dead: bool = false,
        /// It has been put out of play.
        iskill: bool = false,
        /// A script has switched its following off.
        overridefollow: bool = false,
        /// It is speaking.
        talking: bool = false,

        /// Its sprite faces right, as the camera sees it.
        flip: bool = false,
        /// Its sprite shows its back.
        backsprite: bool = false,
        /// How fast its sprite turns about each axis.
        spin: Vec3 = Vec3::ZERO,
        /// The scale of its sprite.
        scale: Vec3 = Vec3::ONE,
        /// Physics leaves its body alone.
        kinematic: bool = false,
        /// Gravity pulls its body.
        gravity: bool = true,
        /// Its collider is on.
        collider: bool = true,
        /// Its shadow is shown.
        shadow: bool = true,
        /// Walking, stopping and falling leave `animstate` alone.
        overrideanim: bool = false,
        /// Being in the air leaves `animstate` alone. The game spells it with three r's.
        overrridejump: bool = false,
        /// It floats after the player, as Leif does in flight.
        leiffly: bool = false,
        /// It is underground.
        digging: bool = false,
        /// It throws up no dirt while it digs.
        nodigpart: bool = false,

        /// Its ground sensor touched something in the last physics step.
        onground: bool = true,
        /// It has a wall detector. Without one it never jumps.
        detect: bool = true,
        /// Where the wall detector points.
        detect_forward: Vec3 = Vec3::Z,
        /// The wall detector touches something.
        hitwall: bool = false,
        /// A spring has launched it, and it is still rising.
        springcooldown: bool = false,
        /// Sixtieths of a second left of the 30 that a jump starts.
        jumpcooldown: f32 = 0.0,
        /// Sixtieths of a second that it has been off the ground.
        offgroundframes: f32 = 0.0,

        /// It is on a force move: a walk to `forcetarget`, which `fixed_update` carries out.
        forcemove: bool = false,
        /// A script's coroutine is moving it.
        forcemoving: bool = false,
        /// Where the force move goes.
        forcetarget: Vec3 = Vec3::ZERO,
        /// The factor on `speed` during the force move.
        forcemultiplier: f32 = 0.0,
        /// The animation during the force move.
        forceanim: i32 = 0,
        /// The animation at the end of the force move.
        forcestop: i32 = 0,
        /// Sixtieths of a second left before the force move gives up and teleports.
        forcetimer: f32 = 0.0,
        /// The force move arrives at any height.
        ignorey: bool = false,
    }
}

impl Entity {
    /// An entity with every field at its default under the reading.
    pub fn new(reading: Reading) -> Entity {
        if reading.has(Erratum::FollowjumpDefault) {
            Entity { followjump: 3.0, ..Entity::default() }
        } else {
            Entity::default()
        }
    }
}

state! {
    /// Everything that a call reads besides the entity.
    World {
        /// The number of the rendered frame.
        frame: i32 = 0,
        /// The frame's length in sixtieths of a second, from Unity's `Time.smoothDeltaTime`. At a
        /// steady rate it is 60 ÷ frames a second.
        framestep: f32 = 1.0,
        /// The game is paused.
        pause: bool = false,
        /// The player has lost control for a moment.
        minipause: bool = false,
        /// A cutscene is playing.
        inevent: bool = false,
        /// A text box is open.
        message: bool = false,
        /// A script has switched all following off.
        overridefollower: bool = false,
        /// A stealth section is under way: the game's flag 401.
        stealth: bool = false,
        /// The map asks the party to keep close during stealth.
        closemove: bool = false,
        /// The map's distance in y beyond which a follower teleports.
        followerylimit: f32 = 20.0,
        /// Whether the ray finds ground, should the call cast one.
        probe_hit: bool = true,
    }
    parts {
        /// The main camera.
        camera: Camera,
        /// The last member of the party.
        last_member: Member,
        /// The leader of the party, if there is one.
        player: Option<Player>,
        /// Whom the entity follows, if anyone.
        following: Option<Following>,
    }
}

state! {
    /// The main camera. Its directions are used as given, and never normalised.
    Camera {
        /// Where the camera is.
        position: Vec3 = Vec3::new(0.0, 2.25, -8.25),
        /// Where the camera looks, its downward tilt included.
        forward: Vec3 = Vec3::Z,
        /// The right of the screen.
        right: Vec3 = Vec3::X,
        /// Where the camera looks, without its tilt.
        level_forward: Vec3 = Vec3::Z,
    }
}

state! {
    /// The last member of the party, on whom temp followers ride in flight.
    Member {
        /// Where the last member of the party is.
        position: Vec3 = Vec3::ZERO,
        /// The last member of the party faces right.
        flip: bool = false,
    }
}

state! {
    /// The leader of the party.
    Player {
        /// Where the player is.
        position: Vec3 = Vec3::ZERO,
        /// The player faces right.
        flip: bool = false,
        /// The x axis of the player's sprite, which turns round with `flip`.
        sprite_right: Vec3 = Vec3::X,
        /// The player is underground.
        digging: bool = false,
        /// The player is on the way underground.
        startdig: bool = false,
        /// The player is flying.
        flying: bool = false,
        /// The bubble shield is up.
        shield: bool = false,
        /// The player is dashing.
        dashing: bool = false,
        /// A script asks every follower to keep close.
        forceclosemove: bool = false,
        /// The player is attached to something, such as a platform.
        parented: bool = false,
        /// Time left of the spin with which the party changes its leader.
        switchcooldown: f32 = 0.0,
    }
}

state! {
    /// Whom an entity follows.
    Following {
        /// Where the followed entity is: the follower's goal.
        position: Vec3 = Vec3::ZERO,
        /// The Unity tag of the followed entity. Only `Player` and `PFollower` matter.
        tag: Tag = Tag::Untagged,
    }
}

impl Following {
    /// Someone to follow.
    pub fn new(position: Vec3, tag: Tag) -> Following {
        Following { position, tag }
    }
}

ids! {
    /// A Unity tag, as far as following tells them apart.
    Tag {
        /// No tag.
        Untagged = "Untagged",
        /// The leader of the party.
        Player = "Player",
        /// A follower in the player's chain.
        PFollower = "PFollower",
        /// Any other tag.
        Other = "Other",
    }
}
