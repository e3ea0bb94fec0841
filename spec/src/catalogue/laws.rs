use super::entries::{List, Prose, entries};
use super::quirks::Quirk;
use super::rules::Rule;

impl Law {
    /// A law over time `extends` a law of one call to histories.
    #[doc(hidden)]
    pub const fn uses_time(self) -> bool {
        !self.entry().extends.is_empty()
    }
}

entries! {
    /// Something that holds of every call that meets its precondition, in every reading. The
    /// reference's glossary defines active, party follower, walks and the like.
    Law, LawEntry {
        given: Prose = "", then: Prose = "", stops_at: List<Quirk> = &[], extends: List<Law> = &[],
        // The rules that must keep it, and those that it keeps from firing.
        rules: List<Rule> = &[], forbids: List<Rule> = &[],
    }

    /// The dead do not follow.
    DeadIsStill = "law.dead-is-still", stops_at: [DeadStillWalks],
        rules: [FollowSkip], forbids: [FollowTemp, FollowParty, FollowOther, FixedMove, FixedLeif],
        given: "an entity that is `dead` or `iskill`, in `follow` or an unpaused `late_update`, or
            in an unpaused `fixed_update` with `forcemove` and `leiffly` false.",
        then: "no field changes, and there is no effect. Around `follow`, `late_update` still has
            its timers, its limits, its failsafe and its choice of a pose.";
    /// A digging party member is out of physics.
    DiggingIsKinematic = "law.digging-is-kinematic", stops_at: [TempDigsSolid, FailsafeUnderground],
        rules: [FollowParty, PartyDig], forbids: [PartyFly, PartyShield, PartyReturn],
        given: "an active party follower with `player.digging` or `player.startdig` true, in
            `follow` or an unpaused `late_update`, or in an unpaused `fixed_update` that begins
            out of physics with `forcemove` false.",
        then: "afterwards it is out of physics: `kinematic` is true, `gravity` and `collider` are
            false, and `velocity` x and z are 0.";
    /// Jumps start from the ground.
    JumpNeedsGround = "law.jump-needs-ground", stops_at: [JumpIgnoresCooldown],
        rules: [DefaultProbe, JumpProbe, JumpWall],
        given: "any call that jumps.",
        then: "it began with `onground` and `detect` true.";
    /// A dead follower who has come to rest stays put, for as long as it is dead.
    DeadStaysPut = "law.dead-stays-put", extends: [DeadIsStill], stops_at: [DeadStillWalks],
        rules: [FollowSkip, LateLimits], forbids: [FixedMove, FixedLeif, LateFailsafe],
        given: "any call of a history, if the entity has been `dead` or `iskill` in every call since
            one that began so, with `forcemove` and `leiffly` false. That one counts too.",
        then: "`position` keeps its value, no part of `velocity` grows in size, and there is no
            effect.";
    /// A party member who has dug in stays kinematic, for as long as the player digs.
    DiggerStaysKinematic = "law.digger-stays-kinematic", extends: [DiggingIsKinematic],
        stops_at: [TempDigsSolid, FailsafeUnderground, AbilitiesLinger],
        rules: [PartyDig], forbids: [PartyReturn, JumpProbe, JumpWall],
        given: "any call of a history, from a `follow` or an unpaused `late_update` on an active
            party follower with `player.digging` or `player.startdig` true. It lasts while one of
            those two is true, through pauses, overrides, force moves and death. It ends if the
            entity follows as a temp follower, or follows someone outside the party.",
        then: "afterwards `kinematic` is true, and `gravity` and `collider` are false.";
    /// Only every second frame decides.
    FrameParity = "law.frame-parity", stops_at: [FrameRateMatters],
        rules: [DefaultRest],
        forbids: [TeleportFar, TeleportHeight, DefaultWalk, DefaultProbe, JumpProbe, JumpWall],
        given: "`follow` or an unpaused `late_update`, on a frame that does not decide.",
        then: "it starts no force move, casts no ray and does not jump, and a follower that walks
            keeps its `position`. Every frame-rate fix breaks this on purpose. `--allow
            law.frame-parity` lets each call decide or rest, whatever its frame.";
    /// A jump hands a walking body to physics.
    JumpLaunches = "law.jump-launches",
        rules: [JumpProbe, JumpWall, LateLimits],
        given: "`follow` or an unpaused `late_update`, with the effect `jumped`.",
        then: "afterwards `forcemove`, `gravity` and `collider` are true, and `kinematic` is
            false. `velocity` y is `jumpheight`, unless that is below −5 and `late.limits` cuts
            it.";
    /// A script can switch following off.
    OverriddenIsStill = "law.overridden-is-still",
        rules: [FollowSkip], forbids: [FollowTemp, FollowParty, FollowOther],
        given: "`follow` or an unpaused `late_update`, with nobody followed, or with
            `world.overridefollower` or `overridefollow` true.",
        then: "no field changes, and there is no effect. Around `follow`, `late_update` still has
            its timers, its limits, its failsafe and its choice of a pose.";
    /// A pause freezes a follower.
    PauseIsStill = "law.pause-is-still",
        rules: [FixedPaused, LatePaused],
        given: "`fixed_update` or `late_update`, with `world.pause` true.",
        then: "no field changes, and there is no effect.";
    /// There is one way to fault, and it does no harm.
    FaultIsStill = "law.fault-is-still",
        rules: [FollowTemp, TempNoPlayer], forbids: [TempFinish, LateCooldowns],
        given: "`follow` or an unpaused `late_update`, with a fault, or on an active
            `tempfollower` with no player.",
        then: "both are so, the fault is `no_player`, and no field changes. Around `follow`,
            `late_update` still has its timers, its limits, its failsafe and its choice of a
            pose.";
    /// No call writes a setting or a sensor.
    SettingsAreKept = "law.settings-are-kept",
        rules: all,
        given: "any call.",
        then: "these keep their values: `animid`, `basestate`, `walkstate`, `speed`, `jumpheight`,
            `followlimit`, `followdistance`, `followjump`, `followoffset`, `tempfollower`,
            `tempfollowerid`, `mainparty`, `playerentity`, `dead`, `iskill`, `overridefollow`,
            `talking`, `onground`, `detect` and `hitwall`.";
    /// A resting frame starts no force move.
    RestStartsNothing = "law.rest-starts-nothing",
        rules: [DefaultRest], forbids: [DefaultWalk, DefaultProbe],
        given: "`follow`, on a frame that does not decide.",
        then: "`forcemove` does not become true, `forcetarget` keeps its value, and no ray is
            cast. This is a part of `law.frame-parity`.";
    /// A follower that is left behind lands beside its goal.
    TeleportLandsBeside = "law.teleport-lands-beside", stops_at: [StaleGap],
        rules: [TeleportFar, TeleportHeight],
        given: "a follower that walks, on a frame that decides, when gap exceeds `followlimit`, or
            `world.minipause` is false and the distance in y exceeds `world.followerylimit`.",
        then: "afterwards `position` is goal + back·0.1, and `velocity` x and z are 0.";
    /// Short of a teleport, only physics moves a follower on foot.
    NearStaysPut = "law.near-stays-put",
        rules: [FollowOther, PartyReturn, TempDefault, DefaultStop, DefaultWalk],
        forbids: [TeleportFar, TeleportHeight],
        given: "a follower that walks, when `law.teleport-lands-beside` does not apply.",
        then: "`position` keeps its value.";
    /// One call on foot undoes every ability.
    ReturnUndoesAbilities = "law.return-undoes-abilities", stops_at: [AbilitiesLinger],
        rules: [PartyReturn], forbids: [PartyDig, PartyFly, PartyShield],
        given: "`follow` or an unpaused `late_update`, on an active party follower whose player is
            on foot.",
        then: "afterwards `gravity`, `collider` and `shadow` are true, and `kinematic`, `leiffly`,
            `overrideanim` and `overrridejump` are false.";
    /// Every frame ends within the speed limits.
    SpeedIsLimited = "law.speed-is-limited",
        rules: [LateLimits],
        given: "`late_update`, with `world.pause` false and no fault.",
        then: "afterwards neither `velocity` x nor z is beyond ±10, and y is not below −20.";
    /// `fixed_update` steers, and leaves the moving to physics.
    StepOnlySteers = "law.step-only-steers",
        rules: [FixedMove, FixedArrive, FixedLeif],
        given: "any unpaused `fixed_update`.",
        then: "it has no effect, and starts no force move. `position` is kept, unless `leiffly` is
            true, there is a player and `world.inevent` is false. `velocity` is kept unless
            `forcemove` is true, and even then its y is kept if `gravity` or `ignorey` is true.";
    /// A force move never walks away from its target.
    WalkHeadsForTarget = "law.walk-heads-for-target",
        rules: [FixedMove], forbids: [FixedArrive],
        given: "an unpaused `fixed_update` in a force move that is under way, with `speed` and
            `forcemultiplier` ≥ 0.",
        then: "the force move goes on. Neither `velocity` x nor z points away from `forcetarget`,
            and `deltavelocity` is those two.";
    /// A force move ends standing.
    ArrivalStands = "law.arrival-stands", stops_at: [OffsetNeverRests],
        rules: [FixedArrive], forbids: [FixedMove],
        given: "an unpaused `fixed_update` with `forcemove` true, when the force move is no longer
            under way.",
        then: "afterwards `forcemove` is false, and `velocity` x and z are 0.";
    /// Ordinary inputs give finite outputs.
    OutputsAreFinite = "law.outputs-are-finite",
        rules: all,
        given: "any call in which every real number of the entity and the world is within
            ±10,000.",
        then: "afterwards the entity and the effect `probe` hold no NaN and no infinity.";
}
