use super::entries::{List, Prose, entries};
use super::quirks::Quirk;

entries! {
    /// Something that holds of every call that meets its precondition, in every reading. The
    /// reference's glossary defines active, party follower, on foot and walks.
    Law, LawEntry { given: Prose = "", then: Prose = "", stops_at: List<Quirk> = &[], }

    /// The dead do not follow.
    DeadIsStill = "law.dead-is-still", stops_at: [DeadStillWalks],
        given: "`follow`, on an entity that is `dead` or `iskill`.",
        then: "no field changes, and there is no effect.";
    /// A digging party member is out of physics.
    DiggingIsKinematic = "law.digging-is-kinematic",
        given: "`follow`, on an active party follower, with `player.digging` or `player.startdig`
            true.",
        then: "afterwards `kinematic` is true, `gravity` and `collider` are false, and `velocity` x
            and z are 0.",
        stops_at: [TempDigsSolid, FailsafeUnderground];
    /// Jumps start from the ground.
    JumpNeedsGround = "law.jump-needs-ground", stops_at: [JumpIgnoresCooldown],
        given: "any call with the effect `jumped`.",
        then: "it began with `onground` and `detect` true, on a frame that decides.";
    /// A jump hands a walking body to physics.
    JumpLaunches = "law.jump-launches",
        given: "`follow`, with the effect `jumped`.",
        then: "afterwards `velocity` y is `jumpheight`, `forcemove`, `gravity` and `collider` are
            true, and `kinematic` is false.";
    /// A script can switch following off.
    OverriddenIsStill = "law.overridden-is-still",
        given: "`follow`, with nobody followed, or `world.overridefollower` or `overridefollow`
            true.",
        then: "no field changes, and there is no effect.";
    /// A pause freezes a follower.
    PauseIsStill = "law.pause-is-still",
        given: "`fixed_update` or `late_update`, with `world.pause` true.",
        then: "no field changes, and there is no effect.";
    /// There is one way to fault, and it does no harm.
    FaultIsStill = "law.fault-is-still",
        given: "`follow`, with a fault, or on an active `tempfollower` with no player.",
        then: "both are so, the fault is `no_player`, and no field changes.";
    /// No call writes a setting or a sensor.
    SettingsAreKept = "law.settings-are-kept",
        given: "any call.",
        then: "these keep their values: `animid`, `basestate`, `walkstate`, `speed`, `jumpheight`,
            `followlimit`, `followdistance`, `followjump`, `followoffset`, `tempfollower`,
            `tempfollowerid`, `mainparty`, `playerentity`, `dead`, `iskill`, `overridefollow`,
            `talking`, `onground`, `detect` and `hitwall`.";
    /// A resting frame starts no force move.
    RestStartsNothing = "law.rest-starts-nothing",
        given: "`follow`, on a frame that does not decide.",
        then: "`forcemove` does not become true, `forcetarget` keeps its value, and no ray is
            cast.";
    /// A follower that is left behind lands beside its goal.
    TeleportLandsBeside = "law.teleport-lands-beside", stops_at: [StaleGap],
        given: "`follow`, on an active follower that walks, on a frame that decides, when gap
            exceeds `followlimit`, or `world.minipause` is false and the distance in y exceeds
            `world.followerylimit`.",
        then: "afterwards `position` is goal + back·0.1, and `velocity` x and z are 0.";
    /// Short of a teleport, only physics moves a follower on foot.
    NearStaysPut = "law.near-stays-put",
        given: "`follow`, on an active follower that walks, when `law.teleport-lands-beside` does
            not apply.",
        then: "`position` keeps its value.";
    /// One call on foot undoes every ability.
    ReturnUndoesAbilities = "law.return-undoes-abilities", stops_at: [AbilitiesLinger],
        given: "`follow`, on an active party follower whose player is on foot.",
        then: "afterwards `gravity`, `collider` and `shadow` are true, and `kinematic`, `leiffly`,
            `overrideanim` and `overrridejump` are false.";
    /// Every frame ends within the speed limits.
    SpeedIsLimited = "law.speed-is-limited",
        given: "`late_update`, with `world.pause` false and no fault.",
        then: "afterwards neither `velocity` x nor z is beyond ±10, and y is not below −20.";
}
