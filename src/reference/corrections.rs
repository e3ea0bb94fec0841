//! How the public page could be mended, if the observed build is right. The words are ours.

use followspec_spec::Erratum;

pub struct Correction {
    pub erratum: Erratum,
    /// The headings of the public page under which it belongs. It is listed under the first.
    pub sections: &'static [PageSection],
    /// Text that the page could have, in Markdown and in the page's names for things.
    pub suggestion: &'static str,
    pub confidence: Confidence,
    /// What that confidence rests on.
    pub grounds: &'static str,
}

/// Those headings of the public page that have an erratum, in its order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PageSection {
    Digging,
    Flying,
    Shielding,
    TempFollowers,
    DoFollow,
    TooFarHandling,
    FollowMovement,
}

impl PageSection {
    pub fn heading(self) -> &'static str {
        match self {
            PageSection::Digging => "Digging",
            PageSection::Flying => "Flying",
            PageSection::Shielding => "Shielding",
            PageSection::TempFollowers => "Temp followers",
            PageSection::DoFollow => "DoFollow",
            PageSection::TooFarHandling => "Too far handling",
            PageSection::FollowMovement => "Follow movement",
        }
    }
}

/// Nothing is confirmed in a running game, so there is no higher grade.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confidence {
    Supported,
    ObservedOnly,
    Doubtful,
}

impl Confidence {
    pub const ALL: [Confidence; 3] =
        [Confidence::Supported, Confidence::ObservedOnly, Confidence::Doubtful];

    pub fn name(self) -> &'static str {
        match self {
            Confidence::Supported => "Fairly sure",
            Confidence::ObservedOnly => "Observed only",
            Confidence::Doubtful => "Doubtful",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Confidence::Supported => "The observed build does it, and a second source assumes it.",
            Confidence::ObservedOnly => {
                "The observed build does it. The page may have slipped, or may describe another version."
            }
            Confidence::Doubtful => "The observation is probably at fault, and the page right.",
        }
    }
}

use {Confidence::*, PageSection::*};

pub const CORRECTIONS: &[Correction] = &[
    Correction {
        erratum: Erratum::DigGlide,
        sections: &[Digging],
        suggestion:
            "Each call moves the follower a tenth of the way to its target, by a lerp with a
            fixed factor of 0.1. It does not arrive at once.",
        confidence: Supported,
        grounds: "The frame-rate fixes of the public Bug-Fables-Archipelago mod assume it. The page
            can also be read as meaning this, but gives no factor.",
    },
    Correction {
        erratum: Erratum::DigStop,
        sections: &[Digging],
        suggestion: "Leave the page as it is. At most, add that `StopMoving` clears only x and z of
            the velocity, and that y is lost when the body turns kinematic.",
        confidence: Doubtful,
        grounds: "Unity's physics zeroes the velocity of a body that turns kinematic. The stand-ins
            that were used for the observation did not.",
    },
    Correction {
        erratum: Erratum::FlyOverrides,
        sections: &[Flying],
        suggestion: "Flight turns `overrridejump` and `overrideanim` on for every member, which
            keeps the poses for jumping and falling from replacing those for flight. Of the three
            flags, only `backsprite` is turned off.",
        confidence: ObservedOnly,
        grounds: "With both flags off, the model has Kabbu lose his carried pose in the air, which
            is unlikely to be meant.",
    },
    Correction {
        erratum: Erratum::FlyGravity,
        sections: &[Flying],
        suggestion: "Kabbu's `rigid` loses its gravity in flight, just as Leif's does.",
        confidence: ObservedOnly,
        grounds: "The page does not deny it: it speaks of gravity for Leif alone.",
    },
    Correction {
        erratum: Erratum::ShieldOffset,
        sections: &[Shielding],
        suggestion: "Let n be `animid` + 1. A member aims 0.5·n along the right of the player's
            `spritetransform`, 0.2 along the camera's level forward direction, and 0.1·n along the
            world's z. The party therefore changes sides when the player turns round.",
        confidence: ObservedOnly,
        grounds: "The page can be read in more than one way here, so the documented formula is our
            interpretation of it.",
    },
    Correction {
        erratum: Erratum::TempFlySide,
        sections: &[TempFollowers],
        suggestion:
            "In flight, the side on which a temp follower rides depends on the `flip` of the
            last member of the party: x is −0.35 if that is true, and otherwise 0.35.",
        confidence: ObservedOnly,
        grounds: "The two flips differ for one frame at most, so play would hardly show it.",
    },
    Correction {
        erratum: Erratum::ClampGuard,
        sections: &[DoFollow],
        suggestion: "Either of two things spares the vertical velocity its clamp: `springcooldown`
            being true, or `jumpcooldown` exceeding 15. One is enough.",
        confidence: ObservedOnly,
        grounds: "If both were needed, a spring would lose its force within a quarter of a second.",
    },
    Correction {
        erratum: Erratum::FrameParity,
        sections: &[DoFollow],
        suggestion: "After facing its goal, the method returns if the frame's number is even. All
            that follows runs on the odd frames.",
        confidence: Supported,
        grounds: "The frame-rate fixes of the public Bug-Fables-Archipelago mod assume it.",
    },
    Correction {
        erratum: Erratum::CameraLevel,
        sections: &[TooFarHandling, Flying, TempFollowers],
        suggestion: "The direction that puts the follower behind its goal is the camera's forward
            without its downward tilt, so the follower lands at its goal's height. Kabbu in flight,
            and a temp follower in the shield or underground, are placed by the same direction. A
            digging member and the target of a walk use the tilted one.",
        confidence: ObservedOnly,
        grounds: "The page has one name for both directions, so this refines it more than it
            corrects it.",
    },
    Correction {
        erratum: Erratum::WalkSpeed,
        sections: &[FollowMovement],
        suggestion:
            "Exchange the two multipliers. It is 1.25 when `CloseMove` is true. Otherwise it
            is half of (the squared distance − 1), so a follower speeds up as it falls behind.",
        confidence: ObservedOnly,
        grounds: "As the page has it, followers in our simulator cannot keep up with a walking
            leader, and teleport on open ground.",
    },
    Correction {
        erratum: Erratum::GapProbe,
        sections: &[FollowMovement],
        suggestion:
            "The first reason to jump is that the ray finds nothing. It feels for ground one
            step ahead, so a miss means a hole, which the follower jumps. Walls are left to the
            second reason.",
        confidence: ObservedOnly,
        grounds: "As the page has it, followers in our simulator hop all the way across flat ground.",
    },
    Correction {
        erratum: Erratum::FollowjumpDefault,
        sections: &[FollowMovement],
        suggestion: "`followjump` starts at 3. It is held against a squared distance, so a follower
            jumps at a wall once its goal is about 1.73 units away.",
        confidence: ObservedOnly,
        grounds: "It is the value that a new entity has in the observed build. A map or a prefab
            could set another in play, and a recording would show that.",
    },
];
