super::catalogue! {
    /// A named step of a call. A rule *fires* when its condition holds, whether or not that
    /// changes a field.
    ///
    /// In the entries, *goal* is `following.position`, *flat* drops y, and *gap* is the squared
    /// flat distance from `position` to the goal before any teleport. The reference defines the
    /// operations: back, face, stop, halt, shield, jump, clamp, lerp and unit.
    Rule {
        /// Does nothing, because following is off.
        /// - Method: Follow
        /// - When: nobody is followed, or any of `world.overridefollower`, `overridefollow`,
        ///   `dead` and `iskill` is true.
        /// - Then: `follow` ends.
        /// - Reads: following world.overridefollower overridefollow dead iskill
        FollowSkip = "follow.skip",
        /// Follows as a guest of the party.
        /// - Method: Follow
        /// - When: `follow.skip` did not fire, and `tempfollower` is true.
        /// - Then: the first of `temp.no-player`, `temp.shield`, `temp.fly` and `temp.default`
        ///   that applies.
        /// - Reads: tempfollower
        FollowTemp = "follow.temp",
        /// Follows as a member of the party.
        /// - Method: Follow
        /// - When: neither `follow.skip` nor `follow.temp` fired, there is a player, and
        ///   `following.tag` is exactly `Player` or `PFollower`.
        /// - Then: the first of `party.dig`, `party.fly`, `party.shield` and `party.return` that
        ///   applies.
        /// - Reads: player following.tag
        FollowParty = "follow.party",
        /// Follows as anyone else.
        /// - Method: Follow
        /// - When: none of `follow.skip`, `follow.temp` and `follow.party` fired.
        /// - Then: the default follow, which begins at `default.clamp`.
        FollowOther = "follow.other",

        /// Goes underground with the player.
        /// - Method: Follow, StopMoving
        /// - When: after `follow.party`, `player.digging` or `player.startdig` is true.
        /// - Then: the target is goal + `camera.forward`·0.5. `position` becomes the target (with
        ///   `dig-glide`: lerp(`position`, target, 0.1)). `spin` becomes (0, 30, 0), `scale`
        ///   lerp(`scale`, (0, 0, 0), 0.075), and `kinematic` true. `backsprite`, `gravity`,
        ///   `collider` and `shadow` become false. Then stop(−1), and `velocity` y becomes 0
        ///   (with `dig-stop`: it is kept).
        /// - Reads: player.digging player.startdig following.position camera.forward position
        ///   scale stop()
        /// - Writes: position spin scale kinematic backsprite gravity collider shadow stop()
        PartyDig = "party.dig",
        /// Takes off with the player.
        /// - Method: Follow, StopForceMove
        /// - When: after `follow.party`, `party.dig` did not fire, and `player.flying` is true.
        /// - Then: `overrideanim` and `overrridejump` become false (with `fly-overrides`: true).
        ///   Then halt(−1). `backsprite` becomes false and `flip` becomes `player.flip`. Then
        ///   `party.fly.beetle` or `party.fly.moth`.
        /// - Reads: player.flying player.flip halt()
        /// - Writes: overrideanim overrridejump backsprite flip halt()
        PartyFly = "party.fly",
        /// Is carried by the player, as Kabbu is.
        /// - Method: Follow
        /// - When: after `party.fly`, `animid` is 1.
        /// - Then: `animstate` becomes 102, and `position` becomes `player.position` + back·0.2.
        ///   `gravity` is left alone (with `fly-gravity`: it becomes false).
        /// - Reads: animid player.position back()
        /// - Writes: animstate position gravity
        PartyFlyBeetle = "party.fly.beetle",
        /// Floats behind the player, as Leif does.
        /// - Method: Follow
        /// - When: after `party.fly`, `animid` is not 1.
        /// - Then: `gravity` becomes false, `animstate` 101, and `overrideanim` and `leiffly`
        ///   true. The moving is left to `fixed.leif`.
        /// - Reads: animid
        /// - Writes: gravity animstate overrideanim leiffly
        PartyFlyMoth = "party.fly.moth",
        /// Huddles in the bubble shield.
        /// - Method: Follow, ShieldMove
        /// - When: after `follow.party`, neither `party.dig` nor `party.fly` fired, and
        ///   `player.shield` is true.
        /// - Then: shield((0.5·`animid`, 0, 0.2·`animid`)). With `shield-offset` it is
        ///   shield(`player.sprite_right`·0.5·n + `camera.level_forward`·0.2 + (0, 0, 0.1·n)),
        ///   where n is the integer `animid` + 1.
        /// - Reads: player.shield animid player.sprite_right camera.level_forward shield()
        /// - Writes: shield()
        PartyShield = "party.shield",
        /// Undoes digging and flight, and follows on foot.
        /// - Method: Follow, ReturnFromAction
        /// - When: after `follow.party`, none of `party.dig`, `party.fly` and `party.shield` fired.
        /// - Then: `leiffly`, `kinematic`, `overrideanim` and `overrridejump` become false, and
        ///   `shadow`, `collider` and `gravity` true. `scale` becomes lerp(`scale`, (1, 1, 1),
        ///   0.1). If `player.switchcooldown` ≤ 0, `spin` becomes zero. Then the default follow,
        ///   which begins at `default.clamp`.
        /// - Reads: scale player.switchcooldown
        /// - Writes: leiffly kinematic overrideanim overrridejump shadow collider gravity scale
        ///   spin
        PartyReturn = "party.return",

        /// Faults, as the game throws an exception.
        /// - Method: Follow
        /// - When: after `follow.temp`, there is no player.
        /// - Then: the effect `fault` is `no_player`. No field changes, and `follow` ends.
        /// - Reads: player
        TempNoPlayer = "temp.no-player",
        /// Huddles in the bubble shield.
        /// - Method: Follow, ShieldMove
        /// - When: after `follow.temp`, there is a player, and `player.shield` is true.
        /// - Then: shield(`player.sprite_right`·0.75 + back·0.5). Then `temp.finish`.
        /// - Reads: player.shield player.sprite_right back() shield()
        /// - Writes: shield()
        TempShield = "temp.shield",
        /// Rides on the last member of the party.
        /// - Method: Follow
        /// - When: after `follow.temp`, there is a player, `temp.shield` did not fire, and
        ///   `player.flying` is true.
        /// - Then: `animstate` becomes `basestate`, and `flip` becomes `last_member.flip`.
        ///   `position` becomes `last_member.position` + (s, 0.75, 0.1)·n, where n is the integer
        ///   `tempfollowerid` + 1. s is −0.35 if `player.flip` (with `temp-fly-side`:
        ///   `last_member.flip`) is true, and otherwise 0.35. `gravity` becomes false, only for
        ///   `temp.finish`, which comes next, to make it true again.
        /// - Reads: player.flying basestate last_member.flip last_member.position tempfollowerid
        ///   player.flip
        /// - Writes: animstate flip position
        TempFly = "temp.fly",
        /// Follows on foot.
        /// - Method: Follow
        /// - When: after `follow.temp`, there is a player who neither shields nor flies.
        /// - Then: the default follow, which begins at `default.clamp`. However that ends,
        ///   `temp.finish` comes next.
        TempDefault = "temp.default",
        /// Restores gravity, and notes whether the player digs.
        /// - Method: Follow
        /// - When: always, after `temp.shield`, `temp.fly` or `temp.default` is done.
        /// - Then: `gravity` and `nodigpart` become true. `digging` becomes true if
        ///   `player.digging` or `player.startdig` is, and otherwise false.
        /// - Reads: player.digging player.startdig
        /// - Writes: gravity nodigpart digging
        TempFinish = "temp.finish",
        /// Is dragged along by the digging player.
        /// - Method: Follow
        /// - When: `temp.finish` has made `digging` true.
        /// - Then: `position` becomes `player.position` + back·0.1.
        /// - Reads: digging player.position back()
        /// - Writes: position
        TempDig = "temp.dig",

        /// Limits how fast it rises and falls.
        /// - Method: DoFollow
        /// - When: the default follow begins, unless both `springcooldown` is true and
        ///   `jumpcooldown` > 15 (with `clamp-guard`: unless either is so).
        /// - Then: `velocity` y becomes clamp(y, −20, `jumpheight`).
        /// - Reads: springcooldown jumpcooldown velocity jumpheight
        /// - Writes: velocity
        DefaultClamp = "default.clamp",
        /// Turns toward the goal.
        /// - Method: DoFollow, FaceTowards
        /// - When: always in the default follow, after any `default.clamp`.
        /// - Then: face(goal).
        /// - Reads: following.position face()
        /// - Writes: face()
        DefaultFace = "default.face",
        /// Decides nothing on this frame.
        /// - Method: DoFollow
        /// - When: after `default.face`, `world.frame` is odd (with `frame-parity`: even). The
        ///   other frames are those that *decide*.
        /// - Then: the default follow ends.
        /// - Reads: world.frame
        DefaultRest = "default.rest",
        /// Keeps close, because a script says so.
        /// - Method: CloseMove
        /// - When: on a frame that decides, there is a player, `player.dashing` is false, and
        ///   `player.forceclosemove` is true.
        /// - Then: the call is *close*, and its *share* is 0.5 instead of 1: see `default.walk`.
        /// - Reads: player player.dashing player.forceclosemove
        CloseForced = "close.forced",
        /// Keeps close, during stealth.
        /// - Method: CloseMove
        /// - When: on a frame that decides, there is a player, `player.dashing` is false,
        ///   `close.forced` did not fire, and `mainparty`, `world.stealth` and `world.closemove`
        ///   are all true.
        /// - Then: the call is *close*, and its *share* is 0.5 instead of 1: see `default.walk`.
        /// - Reads: player player.dashing mainparty world.stealth world.closemove
        CloseStealth = "close.stealth",
        /// Keeps close, because the player is on a platform.
        /// - Method: CloseMove
        /// - When: on a frame that decides, there is a player, `player.dashing` is false, neither
        ///   `close.forced` nor `close.stealth` fired, and `mainparty` and `player.parented` are
        ///   both true.
        /// - Then: the call is *close*, and its *share* is 0.5 instead of 1: see `default.walk`.
        /// - Reads: player player.dashing mainparty player.parented
        CloseParented = "close.parented",
        /// Teleports, because the goal is too far away.
        /// - Method: DoFollow
        /// - When: on a frame that decides, gap > `followlimit`.
        /// - Then: `position` becomes goal + back·0.1, and `velocity` zero. The call goes on to
        ///   `default.walk` or `default.stop` with the old gap.
        /// - Reads: position following.position followlimit back()
        /// - Writes: position velocity
        TeleportFar = "teleport.far",
        /// Teleports, because the goal is too far above or below.
        /// - Method: DoFollow
        /// - When: on a frame that decides, `teleport.far` did not fire, `world.minipause` is
        ///   false, and |goal y − `position` y| > `world.followerylimit`.
        /// - Then: `position` becomes goal + back·0.1, and `velocity` zero. The call goes on to
        ///   `default.walk` or `default.stop` with the old gap.
        /// - Reads: world.minipause position following.position world.followerylimit back()
        /// - Writes: position velocity
        TeleportHeight = "teleport.height",
        /// Brakes, because the goal is near enough.
        /// - Method: DoFollow, StopForceMove
        /// - When: on a frame that decides, `default.walk` does not fire.
        /// - Then: `forcemove` and `forcemoving` become false, and `velocity` x and z are halved.
        ///   If `basestate` > −1, `overrideanim` is false and the flat length of `velocity` is
        ///   now ≤ 0.1, `animstate` becomes `basestate`. Then, unless `animstate` is 1 (Walk
        ///   itself, not `walkstate`), `deltavelocity` becomes zero. The default follow ends.
        /// - Reads: position following.position followdistance velocity basestate overrideanim
        ///   animstate
        /// - Writes: forcemove forcemoving velocity animstate deltavelocity
        DefaultStop = "default.stop",
        /// Starts a force move toward the goal.
        /// - Method: DoFollow, MoveTowards
        /// - When: on a frame that decides, after any teleport, gap > `followdistance`·share. The
        ///   share is 0.5 if the call is close (`close.forced`, `close.stealth` or
        ///   `close.parented` fired), and otherwise 1.
        /// - Then: the target is goal + `camera.forward`·`followoffset`·share, and `forcetarget`
        ///   becomes target + unit(target − `position`)·0.4. `forcemultiplier` becomes 1.25, or
        ///   (gap − 1)/2 if the call is close (with `walk-speed`: the other way round).
        ///   `forcemove` and `ignorey` become true, `forceanim` becomes `walkstate`, and
        ///   `forcestop` becomes `basestate`. `forcetimer` becomes 500; for a `playerentity` it
        ///   becomes 250, or 375 if `world.inevent` is true.
        /// - Reads: position following.position followdistance camera.forward followoffset
        ///   walkstate basestate playerentity world.inevent
        /// - Writes: forcetarget forcemultiplier forcemove ignorey forceanim forcestop forcetimer
        DefaultWalk = "default.walk",
        /// Aims the wall detector, and feels for the ground ahead.
        /// - Method: DoFollow, DetectDirection
        /// - When: after `default.walk`, `detect` is true, on the ground or not.
        /// - Then: `detect_forward` becomes unit(flat(goal − `position`)), unless that is zero.
        ///   The effect `probe` is `position` + `detect_forward` + (0, 0.3, 0). From there the
        ///   game casts a ray 2.5 straight down, against the layers Ground and NoDigGround, and
        ///   `world.probe_hit` is its answer.
        /// - Reads: detect position following.position detect_forward
        /// - Writes: detect_forward
        DefaultProbe = "default.probe",
        /// Jumps, because of what the ray found.
        /// - Method: DoFollow, Jump
        /// - When: after `default.probe`, `onground` is true, and `world.probe_hit` is true (with
        ///   `gap-probe`: false).
        /// - Then: jump().
        /// - Reads: onground world.probe_hit jump()
        /// - Writes: jump()
        JumpProbe = "jump.probe",
        /// Jumps, because a wall is in the way.
        /// - Method: DoFollow, Jump
        /// - When: after `default.probe`, `jump.probe` did not fire, `onground` and `hitwall` are
        ///   true, |goal y − `position` y| > 0.5, and the squared flat distance to the goal >
        ///   `followjump`. Both distances are measured afresh, after any teleport.
        /// - Then: jump().
        /// - Reads: onground hitwall position following.position followjump jump()
        /// - Writes: jump()
        JumpWall = "jump.wall",

        /// Does nothing, because the game is paused.
        /// - Method: FixedUpdate
        /// - When: `fixed_update` begins, and `world.pause` is true.
        /// - Then: the call ends.
        /// - Reads: world.pause
        FixedPaused = "fixed.paused",
        /// Walks toward the target of the force move.
        /// - Method: FixedUpdate, FaceTowards
        /// - When: `fixed.paused` did not fire, `forcemove` is true, and the squared length of
        ///   left = `forcetarget` − `position` is > 0.3. That length is flat if `ignorey` is true.
        /// - Then: unless `overrideanim` is true, `animstate` becomes `forceanim`. Then
        ///   face(`forcetarget`). v is unit(left)·`speed`·`forcemultiplier`·clamp(|left|², 0, 1),
        ///   with left in all three dimensions. `velocity` x and z, and `deltavelocity`, become
        ///   v's x and z. `velocity` y becomes v's only if `gravity` and `ignorey` are both false.
        /// - Reads: forcemove forcetarget position ignorey overrideanim forceanim speed
        ///   forcemultiplier gravity face()
        /// - Writes: animstate velocity deltavelocity face()
        FixedMove = "fixed.move",
        /// Ends the force move, because the target is near enough.
        /// - Method: FixedUpdate, StopMoving
        /// - When: `fixed.paused` did not fire, `forcemove` is true, and `fixed.move` did not fire.
        /// - Then: `forcemove` and `ignorey` become false. Then stop(`forcestop`).
        /// - Reads: forcemove forcetarget position ignorey forcestop stop()
        /// - Writes: forcemove ignorey stop()
        FixedArrive = "fixed.arrive",
        /// Floats toward a place behind the player.
        /// - Method: FixedUpdate
        /// - When: `fixed.paused` did not fire, `leiffly` is true, there is a player, and
        ///   `world.inevent` is false. It comes after any `fixed.move` or `fixed.arrive`.
        /// - Then: `position` becomes lerp(`position`, `player.position` +
        ///   `player.sprite_right`·1.5 + `camera.level_forward`·0.2, `world.framestep`·0.05).
        /// - Reads: leiffly player world.inevent position player.position player.sprite_right
        ///   camera.level_forward world.framestep
        /// - Writes: position
        FixedLeif = "fixed.leif",

        /// Does nothing, because the game is paused.
        /// - Method: LateUpdate
        /// - When: `late_update` begins, and `world.pause` is true.
        /// - Then: the call ends.
        /// - Reads: world.pause
        LatePaused = "late.paused",
        /// Teleports to the target of a force move that has taken too long.
        /// - Method: LateUpdate
        /// - When: `late.paused` did not fire, and `forcemove` is true: that alone takes
        ///   `world.framestep` off `forcetimer`. The rule fires if `forcetimer` is now ≤ 0,
        ///   `digging` is false, and the entity is not a `playerentity` whose player is free. A
        ///   player is free who exists, with `player.digging`, `player.flying`,
        ///   `world.minipause`, `world.inevent` and `world.message` all false.
        /// - Then: `position` becomes `forcetarget`. Fired or not, `follow` comes next; if that
        ///   faults, `late_update` ends there and keeps what this step did.
        /// - Reads: forcemove forcetimer world.framestep digging playerentity player
        ///   player.digging player.flying world.minipause world.inevent world.message forcetarget
        /// - Writes: forcetimer position
        LateFailsafe = "late.failsafe",
        /// Runs the cooldowns down.
        /// - Method: LateUpdate
        /// - When: in `late_update`, `follow` has ended without a fault.
        /// - Then: `springcooldown` becomes false if `velocity` y < 0 or `onground` is true. If
        ///   `jumpcooldown` > 0, it drops by `world.framestep`, even below 0.
        /// - Reads: springcooldown velocity onground jumpcooldown world.framestep
        /// - Writes: springcooldown jumpcooldown
        LateCooldowns = "late.cooldowns",
        /// Chooses the animation for landing, rising or falling.
        /// - Method: LateUpdate
        /// - When: after `late.cooldowns`, `overrideanim` is false.
        /// - Then: if `onground` is true, an `animstate` of 3 (Fall) becomes `basestate`.
        ///   If `onground` and `overrridejump` are false and `offgroundframes` > 3, `animstate`
        ///   becomes 2 (Jump) if `velocity` y > 0, and 3 if not.
        /// - Reads: overrideanim onground animstate basestate overrridejump offgroundframes
        ///   velocity
        /// - Writes: animstate
        LateAir = "late.air",
        /// Limits the speed.
        /// - Method: LateUpdate
        /// - When: always, after `late.cooldowns` and any `late.air`.
        /// - Then: `velocity` x and z are each clamped between −10 and 10, and a y below −20
        ///   becomes −20. Then, if `onground` is true, a y below −5 becomes 0.
        /// - Reads: velocity onground
        /// - Writes: velocity
        LateLimits = "late.limits",
        /// Counts the time in the air.
        /// - Method: LateUpdate
        /// - When: always, after `late.limits`.
        /// - Then: if `world.inevent` is false, `offgroundframes` grows by `world.framestep` when
        ///   `onground` is false and `offgroundframes` < 1000, and otherwise becomes 0. If
        ///   `world.inevent` is true, it drops by `world.framestep` when `onground` is true and
        ///   `offgroundframes` > 0, and is otherwise kept.
        /// - Reads: world.inevent onground offgroundframes world.framestep
        /// - Writes: offgroundframes
        LateAirtime = "late.airtime",
    }
}
