super::catalogue! {
    /// Something that holds of every call that meets its precondition, in every reading.
    ///
    /// A follower is *active* if it follows someone and `world.overridefollower`,
    /// `overridefollow`, `dead` and `iskill` are all false. A *party follower* is no
    /// `tempfollower`, has a player, and follows someone tagged `Player` or `PFollower`. The player
    /// is *on foot* if `player.digging`, `player.startdig`, `player.flying` and `player.shield` are
    /// all false. A follower *walks* unless it is a party follower or a `tempfollower`; those walk
    /// only if there is a player on foot.
    Law {
        /// The dead do not follow.
        /// - Given: `follow`, on an entity that is `dead` or `iskill`.
        /// - Then: no field changes, and there is no effect.
        /// - Stops at: `quirk.dead-still-walks`.
        DeadIsStill = "law.dead-is-still",
        /// A digging party member is out of physics.
        /// - Given: `follow`, on an active party follower, with `player.digging` or
        ///   `player.startdig` true.
        /// - Then: afterwards `kinematic` is true, `gravity` and `collider` are false, and
        ///   `velocity` x and z are 0.
        /// - Stops at: `quirk.temp-digs-solid`, `quirk.failsafe-underground`.
        DiggingIsKinematic = "law.digging-is-kinematic",
        /// Jumps start from the ground.
        /// - Given: any call with the effect `jumped`.
        /// - Then: it began with `onground` and `detect` true, on a frame that decides.
        /// - Stops at: `quirk.jump-ignores-cooldown`.
        JumpNeedsGround = "law.jump-needs-ground",
        /// A jump hands a walking body to physics.
        /// - Given: `follow`, with the effect `jumped`.
        /// - Then: afterwards `velocity` y is `jumpheight`, `forcemove`, `gravity` and `collider`
        ///   are true, and `kinematic` is false.
        JumpLaunches = "law.jump-launches",
        /// A script can switch following off.
        /// - Given: `follow`, with nobody followed, or `world.overridefollower` or
        ///   `overridefollow` true.
        /// - Then: no field changes, and there is no effect.
        OverriddenIsStill = "law.overridden-is-still",
        /// A pause freezes a follower.
        /// - Given: `fixed_update` or `late_update`, with `world.pause` true.
        /// - Then: no field changes, and there is no effect.
        PauseIsStill = "law.pause-is-still",
        /// There is one way to fault, and it does no harm.
        /// - Given: `follow`, with a fault, or on an active `tempfollower` with no player.
        /// - Then: both are so, the fault is `no_player`, and no field changes.
        FaultIsStill = "law.fault-is-still",
        /// No call writes a setting or a sensor.
        /// - Given: any call.
        /// - Then: these keep their values: `animid`, `basestate`, `walkstate`, `speed`,
        ///   `jumpheight`, `followlimit`, `followdistance`, `followjump`, `followoffset`,
        ///   `tempfollower`, `tempfollowerid`, `mainparty`, `playerentity`, `dead`, `iskill`,
        ///   `overridefollow`, `talking`, `onground`, `detect` and `hitwall`.
        SettingsAreKept = "law.settings-are-kept",
        /// A resting frame starts no force move.
        /// - Given: `follow`, on a frame that does not decide.
        /// - Then: `forcemove` does not become true, `forcetarget` keeps its value, and no ray is
        ///   cast.
        RestStartsNothing = "law.rest-starts-nothing",
        /// A follower that is left behind lands beside its goal.
        /// - Given: `follow`, on an active follower that walks, on a frame that decides, when gap
        ///   exceeds `followlimit`, or `world.minipause` is false and the distance in y exceeds
        ///   `world.followerylimit`.
        /// - Then: afterwards `position` is goal + back·0.1, and `velocity` x and z are 0.
        /// - Stops at: `quirk.stale-gap`.
        TeleportLandsBeside = "law.teleport-lands-beside",
        /// Short of a teleport, only physics moves a follower on foot.
        /// - Given: `follow`, on an active follower that walks, when `law.teleport-lands-beside`
        ///   does not apply.
        /// - Then: `position` keeps its value.
        NearStaysPut = "law.near-stays-put",
        /// One call on foot undoes every ability.
        /// - Given: `follow`, on an active party follower whose player is on foot.
        /// - Then: afterwards `gravity`, `collider` and `shadow` are true, and `kinematic`,
        ///   `leiffly`, `overrideanim` and `overrridejump` are false.
        /// - Stops at: `quirk.abilities-linger`.
        ReturnUndoesAbilities = "law.return-undoes-abilities",
        /// Every frame ends within the speed limits.
        /// - Given: `late_update`, with `world.pause` false and no fault.
        /// - Then: afterwards neither `velocity` x nor z is beyond ±10, and y is not below −20.
        SpeedIsLimited = "law.speed-is-limited",
    }
}
