use super::entries::{Input, List, Method, Prose, RuleKind, Stage, entries};
use super::operations::Operation;

entries! {
    /// A named step of a call. A rule *fires* when its condition holds, whether or not that
    /// changes a field. The reference's glossary defines goal, gap, share, back and the like.
    Rule, RuleEntry {
        stage: Stage = Stage::Default, kind: RuleKind = RuleKind::Step, methods: List<Method> = &[],
        when: Prose = "", then: Prose = "",
        // What its condition asks about, and what else it and its operations read and write.
        asks: List<Input> = &[], reads: List<Input> = &[], writes: List<Input> = &[],
        uses: List<Operation> = &[],
    }

    /// Does nothing, because following is off.
    FollowSkip = "follow.skip", stage: Choice, kind: Idle, methods: [Follow, DoFollow],
        when: "nobody is followed, or any of `world.overridefollower`, `overridefollow`, `dead` and
            `iskill` is true.",
        then: "`follow` ends.",
        asks: [following, world.overridefollower, overridefollow, dead, iskill];
    /// Follows as a guest of the party.
    FollowTemp = "follow.temp", stage: Choice, methods: [Follow],
        when: "`follow.skip` did not fire, and `tempfollower` is true.",
        then: "the first of `temp.no-player`, `temp.shield`, `temp.fly` and `temp.default` that
            applies.",
        asks: [tempfollower];
    /// Follows as a member of the party.
    FollowParty = "follow.party", stage: Choice, methods: [Follow],
        when: "neither `follow.skip` nor `follow.temp` fired, there is a player, and
            `following.tag` is exactly `Player` or `PFollower`.",
        then: "the first of `party.dig`, `party.fly`, `party.shield` and `party.return` that
            applies.",
        asks: [player, following.tag];
    /// Follows as anyone else.
    FollowOther = "follow.other", stage: Choice, methods: [Follow],
        when: "none of `follow.skip`, `follow.temp` and `follow.party` fired.",
        then: "the default follow, which begins at `default.clamp`.";

    /// Goes underground with the player.
    PartyDig = "party.dig", stage: Party, methods: [Follow, StopMoving],
        when: "after `follow.party`, `player.digging` or `player.startdig` is true.",
        then: "the target is goal + `camera.forward`·0.5. `position` becomes the target (with
            `dig-glide`: lerp(`position`, target, 0.1)). `spin` becomes (0, 30, 0), `scale`
            lerp(`scale`, (0, 0, 0), 0.075), and `kinematic` true. `backsprite`, `gravity`,
            `collider` and `shadow` become false. Then stop(−1), and `velocity` y becomes 0 (with
            `dig-stop`: it is kept).",
        asks: [player.digging, player.startdig],
        reads: [following.position, camera.forward, position, scale],
        writes: [position, spin, scale, kinematic, backsprite, gravity, collider, shadow],
        uses: [Stop];
    /// Takes off with the player.
    PartyFly = "party.fly", stage: Party, methods: [Follow, StopForceMove],
        when: "after `follow.party`, `party.dig` did not fire, and `player.flying` is true.",
        then: "`overrideanim` and `overrridejump` become false (with `fly-overrides`: true). Then
            halt(−1). `backsprite` becomes false and `flip` becomes `player.flip`. Then
            `party.fly.beetle` or `party.fly.moth`.",
        asks: [player.flying], reads: [player.flip],
        writes: [overrideanim, overrridejump, backsprite, flip], uses: [Halt];
    /// Is carried by the player, as Kabbu is.
    PartyFlyBeetle = "party.fly.beetle", stage: Party, methods: [Follow],
        when: "after `party.fly`, `animid` is 1.",
        then: "`animstate` becomes 102, and `position` becomes `player.position` + back·0.2.
            `gravity` is left alone (with `fly-gravity`: it becomes false).",
        asks: [animid], reads: [player.position], writes: [animstate, position, gravity],
        uses: [Back];
    /// Floats behind the player, as Leif does.
    PartyFlyMoth = "party.fly.moth", stage: Party, methods: [Follow],
        when: "after `party.fly`, `animid` is not 1.",
        then: "`gravity` becomes false, `animstate` 101, and `overrideanim` and `leiffly` true. The
            moving is left to `fixed.leif`.",
        asks: [animid], writes: [gravity, animstate, overrideanim, leiffly];
    /// Huddles in the bubble shield.
    PartyShield = "party.shield", stage: Party,
        methods: [Follow, ShieldMove, FaceTowards, StopForceMove],
        when: "after `follow.party`, neither `party.dig` nor `party.fly` fired, and `player.shield`
            is true.",
        then: "shield((0.5·`animid`, 0, 0.2·`animid`)). With `shield-offset` it is
            shield(`player.sprite_right`·0.5·n + `camera.level_forward`·0.2 + (0, 0, 0.1·n)), where
            n is the integer `animid` + 1.",
        asks: [player.shield], reads: [animid, player.sprite_right, camera.level_forward],
        uses: [Shield];
    /// Undoes digging and flight, and follows on foot.
    PartyReturn = "party.return", stage: Party, methods: [Follow, ReturnFromAction],
        when: "after `follow.party`, none of `party.dig`, `party.fly` and `party.shield` fired.",
        then: "`leiffly`, `kinematic`, `overrideanim` and `overrridejump` become false, and
            `shadow`, `collider` and `gravity` true. `scale` becomes lerp(`scale`, (1, 1, 1), 0.1).
            If `player.switchcooldown` ≤ 0, `spin` becomes zero. Then the default follow, which
            begins at `default.clamp`.",
        reads: [scale, player.switchcooldown],
        writes: [leiffly, kinematic, overrideanim, overrridejump, shadow, collider, gravity, scale,
            spin];

    /// Faults, as the game throws an exception.
    TempNoPlayer = "temp.no-player", stage: Temp, methods: [Follow],
        when: "after `follow.temp`, there is no player.",
        then: "the effect `fault` is `no_player`. No field changes, and `follow` ends.",
        asks: [player];
    /// Huddles in the bubble shield.
    TempShield = "temp.shield", stage: Temp,
        methods: [Follow, ShieldMove, FaceTowards, StopForceMove],
        when: "after `follow.temp`, there is a player, and `player.shield` is true.",
        then: "shield(`player.sprite_right`·0.75 + back·0.5). Then `temp.finish`.",
        asks: [player.shield], reads: [player.sprite_right], uses: [Back, Shield];
    /// Rides on the last member of the party.
    TempFly = "temp.fly", stage: Temp, methods: [Follow],
        when: "after `follow.temp`, there is a player, `temp.shield` did not fire, and
            `player.flying` is true.",
        then: "`animstate` becomes `basestate`, and `flip` becomes `last_member.flip`. `position`
            becomes `last_member.position` + (s, 0.75, 0.1)·n, where n is the integer
            `tempfollowerid` + 1. s is −0.35 if `player.flip` (with `temp-fly-side`:
            `last_member.flip`) is true, and otherwise 0.35. `gravity` becomes false, only for
            `temp.finish`, which comes next, to make it true again.",
        asks: [player.flying],
        reads: [basestate, last_member.flip, last_member.position, tempfollowerid, player.flip],
        writes: [animstate, flip, position];
    /// Follows on foot.
    TempDefault = "temp.default", stage: Temp, methods: [Follow],
        when: "after `follow.temp`, there is a player who neither shields nor flies.",
        then: "the default follow, which begins at `default.clamp`. However that ends,
            `temp.finish` comes next.";
    /// Restores gravity, and notes whether the player digs.
    TempFinish = "temp.finish", stage: Temp, methods: [Follow],
        when: "always, after `temp.shield`, `temp.fly` or `temp.default` is done.",
        then: "`gravity` and `nodigpart` become true. `digging` becomes true if `player.digging` or
            `player.startdig` is, and otherwise false.",
        reads: [player.digging, player.startdig], writes: [gravity, nodigpart, digging];
    /// Is dragged along by the digging player.
    TempDig = "temp.dig", stage: Temp, methods: [Follow],
        when: "`temp.finish` has made `digging` true.",
        then: "`position` becomes `player.position` + back·0.1.",
        asks: [digging], reads: [player.position], writes: [position], uses: [Back];

    /// Limits how fast it rises and falls.
    DefaultClamp = "default.clamp", stage: Default, methods: [DoFollow],
        when: "the default follow begins, unless both `springcooldown` is true and `jumpcooldown` >
            15 (with `clamp-guard`: unless either is so).",
        then: "`velocity` y becomes clamp(y, −20, `jumpheight`).",
        asks: [springcooldown, jumpcooldown], reads: [velocity, jumpheight], writes: [velocity];
    /// Turns toward the goal.
    DefaultFace = "default.face", stage: Default, methods: [DoFollow, FaceTowards],
        when: "always in the default follow, after any `default.clamp`.",
        then: "face(goal).",
        reads: [following.position], uses: [Face];
    /// Decides nothing on this frame.
    DefaultRest = "default.rest", stage: Default, methods: [DoFollow],
        when: "after `default.face`, `world.frame` is odd (with `frame-parity`: even). The other
            frames are those that *decide*.",
        then: "the default follow ends.",
        asks: [world.frame];
    /// Keeps close, because a script says so.
    CloseForced = "close.forced", stage: Default, methods: [CloseMove],
        when: "on a frame that decides, there is a player, `player.dashing` is false, and
            `player.forceclosemove` is true.",
        then: "the call is *close*, and its *share* is 0.5 instead of 1: see `default.walk`.",
        asks: [player, player.dashing, player.forceclosemove];
    /// Keeps close, during stealth.
    CloseStealth = "close.stealth", stage: Default, methods: [CloseMove],
        when: "on a frame that decides, there is a player, `player.dashing` is false,
            `close.forced` did not fire, and `mainparty`, `world.stealth` and `world.closemove` are
            all true.",
        then: "the call is *close*, and its *share* is 0.5 instead of 1: see `default.walk`.",
        asks: [player, player.dashing, mainparty, world.stealth, world.closemove];
    /// Keeps close, because the player is on a platform.
    CloseParented = "close.parented", stage: Default, methods: [CloseMove],
        when: "on a frame that decides, there is a player, `player.dashing` is false, neither
            `close.forced` nor `close.stealth` fired, and `mainparty` and `player.parented` are
            both true.",
        then: "the call is *close*, and its *share* is 0.5 instead of 1: see `default.walk`.",
        asks: [player, player.dashing, mainparty, player.parented];
    /// Teleports, because the goal is too far away.
    TeleportFar = "teleport.far", stage: Default, kind: Teleport, methods: [DoFollow],
        when: "on a frame that decides, gap > `followlimit`.",
        then: "`position` becomes goal + back·0.1, and `velocity` zero. The call goes on to
            `default.walk` or `default.stop` with the old gap.",
        asks: [followlimit], reads: [position, following.position], writes: [position, velocity],
        uses: [Back];
    /// Teleports, because the goal is too far above or below.
    TeleportHeight = "teleport.height", stage: Default, kind: Teleport, methods: [DoFollow],
        when: "on a frame that decides, `teleport.far` did not fire, `world.minipause` is false,
            and |goal y − `position` y| > `world.followerylimit`.",
        then: "`position` becomes goal + back·0.1, and `velocity` zero. The call goes on to
            `default.walk` or `default.stop` with the old gap.",
        asks: [world.minipause, position, world.followerylimit], reads: [following.position],
        writes: [position, velocity], uses: [Back];
    /// Brakes, because the goal is near enough.
    DefaultStop = "default.stop", stage: Default, methods: [DoFollow, StopForceMove],
        when: "on a frame that decides, `default.walk` does not fire.",
        then: "`forcemove` and `forcemoving` become false, and `velocity` x and z are halved. If
            `basestate` > −1, `overrideanim` is false and the flat length of `velocity` is now ≤
            0.1, `animstate` becomes `basestate`. Then, unless `animstate` is 1 (Walk itself, not
            `walkstate`), `deltavelocity` becomes zero. The default follow ends.",
        reads: [position, following.position, followdistance, velocity, basestate, overrideanim,
            animstate],
        writes: [forcemove, forcemoving, velocity, animstate, deltavelocity];
    /// Starts a force move toward the goal.
    DefaultWalk = "default.walk", stage: Default, methods: [DoFollow, MoveTowards],
        when: "on a frame that decides, after any teleport, gap > `followdistance`·share. The share
            is 0.5 if the call is close (`close.forced`, `close.stealth` or `close.parented`
            fired), and otherwise 1.",
        then: "the target is goal + `camera.forward`·`followoffset`·share, and `forcetarget`
            becomes target + unit(target − `position`)·0.4. `forcemultiplier` becomes 1.25, or (gap
            − 1)/2 if the call is close (with `walk-speed`: the other way round). `forcemove` and
            `ignorey` become true, `forceanim` becomes `walkstate`, and `forcestop` becomes
            `basestate`. `forcetimer` becomes 500; for a `playerentity` it becomes 250, or 375 if
            `world.inevent` is true.",
        asks: [followdistance],
        reads: [position, following.position, camera.forward, followoffset, walkstate, basestate,
            playerentity, world.inevent],
        writes: [forcetarget, forcemultiplier, forcemove, ignorey, forceanim, forcestop,
            forcetimer];
    /// Aims the wall detector, and feels for the ground ahead.
    DefaultProbe = "default.probe", stage: Default, methods: [DoFollow, DetectDirection],
        when: "after `default.walk`, `detect` is true, on the ground or not.",
        then: "`detect_forward` becomes unit(flat(goal − `position`)), unless that is zero. The
            effect `probe` is `position` + `detect_forward` + (0, 0.3, 0). From there the game
            casts a ray 2.5 straight down, against the layers Ground and NoDigGround, and
            `world.probe_hit` is its answer.",
        asks: [detect], reads: [position, following.position, detect_forward],
        writes: [detect_forward];
    /// Jumps, because of what the ray found.
    JumpProbe = "jump.probe", stage: Default, kind: Jump, methods: [DoFollow, Jump],
        when: "after `default.probe`, `onground` is true, and `world.probe_hit` is true (with
            `gap-probe`: false).",
        then: "jump().",
        asks: [onground, world.probe_hit], uses: [Jump];
    /// Jumps, because a wall is in the way.
    JumpWall = "jump.wall", stage: Default, kind: Jump, methods: [DoFollow, Jump],
        when: "after `default.probe`, `jump.probe` did not fire, `onground` and `hitwall` are true,
            |goal y − `position` y| > 0.5, and the squared flat distance to the goal >
            `followjump`. Both distances are measured afresh, after any teleport.",
        then: "jump().",
        asks: [onground, hitwall, position, followjump], reads: [following.position], uses: [Jump];

    /// Does nothing, because the game is paused.
    FixedPaused = "fixed.paused", stage: Fixed, kind: Idle, methods: [FixedUpdate],
        when: "`fixed_update` begins, and `world.pause` is true.",
        then: "the call ends.",
        asks: [world.pause];
    /// Walks toward the target of the force move.
    FixedMove = "fixed.move", stage: Fixed, methods: [FixedUpdate, FaceTowards],
        when: "`fixed.paused` did not fire, `forcemove` is true, and the squared length of left =
            `forcetarget` − `position` is > 0.3. That length is flat if `ignorey` is true.",
        then: "unless `overrideanim` is true, `animstate` becomes `forceanim`. Then
            face(`forcetarget`). v is unit(left)·`speed`·`forcemultiplier`·clamp(|left|², 0, 1),
            with left in all three dimensions. `velocity` x and z, and `deltavelocity`, become v's
            x and z. `velocity` y becomes v's only if `gravity` and `ignorey` are both false.",
        asks: [forcemove, forcetarget, position, ignorey],
        reads: [overrideanim, forceanim, speed, forcemultiplier, gravity],
        writes: [animstate, velocity, deltavelocity], uses: [Face];
    /// Ends the force move, because the target is near enough.
    FixedArrive = "fixed.arrive", stage: Fixed, methods: [FixedUpdate, StopMoving],
        when: "`fixed.paused` did not fire, `forcemove` is true, and `fixed.move` did not fire.",
        then: "`forcemove` and `ignorey` become false. Then stop(`forcestop`).",
        asks: [forcemove], reads: [forcetarget, position, ignorey, forcestop],
        writes: [forcemove, ignorey], uses: [Stop];
    /// Floats toward a place behind the player.
    FixedLeif = "fixed.leif", stage: Fixed, methods: [FixedUpdate],
        when: "`fixed.paused` did not fire, `leiffly` is true, there is a player, and
            `world.inevent` is false. It comes after any `fixed.move` or `fixed.arrive`.",
        then: "`position` becomes lerp(`position`, `player.position` + `player.sprite_right`·1.5 +
            `camera.level_forward`·0.2, `world.framestep`·0.05).",
        asks: [leiffly, player, world.inevent],
        reads: [position, player.position, player.sprite_right, camera.level_forward,
            world.framestep],
        writes: [position];

    /// Does nothing, because the game is paused.
    LatePaused = "late.paused", stage: Late, kind: Idle, methods: [LateUpdate],
        when: "`late_update` begins, and `world.pause` is true.",
        then: "the call ends.",
        asks: [world.pause];
    /// Teleports to the target of a force move that has taken too long.
    LateFailsafe = "late.failsafe", stage: Late, methods: [LateUpdate],
        when: "`late.paused` did not fire, and `forcemove` is true: that alone takes
            `world.framestep` off `forcetimer`. The rule fires if `forcetimer` is now ≤ 0,
            `digging` is false, and the entity is not a `playerentity` whose player is free. A
            player is free who exists, with `player.digging`, `player.flying`, `world.minipause`,
            `world.inevent` and `world.message` all false.",
        then: "`position` becomes `forcetarget`. Fired or not, `follow` comes next; if that faults,
            `late_update` ends there and keeps what this step did.",
        asks: [forcemove, forcetimer, world.framestep, digging, playerentity, player,
            player.digging, player.flying, world.minipause, world.inevent, world.message],
        reads: [forcetarget], writes: [forcetimer, position];
    /// Runs the cooldowns down.
    LateCooldowns = "late.cooldowns", stage: Late, methods: [LateUpdate],
        when: "in `late_update`, `follow` has ended without a fault.",
        then: "`springcooldown` becomes false if `velocity` y < 0 or `onground` is true. If
            `jumpcooldown` > 0, it drops by `world.framestep`, even below 0.",
        reads: [springcooldown, velocity, onground, jumpcooldown, world.framestep],
        writes: [springcooldown, jumpcooldown];
    /// Chooses the animation for landing, rising or falling.
    LateAir = "late.air", stage: Late, methods: [LateUpdate],
        when: "after `late.cooldowns`, `overrideanim` is false.",
        then: "if `onground` is true, an `animstate` of 3 (Fall) becomes `basestate`. If `onground`
            and `overrridejump` are false and `offgroundframes` > 3, `animstate` becomes 2 (Jump)
            if `velocity` y > 0, and 3 if not.",
        asks: [overrideanim],
        reads: [onground, animstate, basestate, overrridejump, offgroundframes, velocity],
        writes: [animstate];
    /// Limits the speed.
    LateLimits = "late.limits", stage: Late, methods: [LateUpdate],
        when: "always, after `late.cooldowns` and any `late.air`.",
        then: "`velocity` x and z are each clamped between −10 and 10, and a y below −20 becomes
            −20. Then, if `onground` is true, a y below −5 becomes 0.",
        reads: [velocity, onground], writes: [velocity];
    /// Counts the time in the air.
    LateAirtime = "late.airtime", stage: Late, methods: [LateUpdate],
        when: "always, after `late.limits`.",
        then: "if `world.inevent` is false, `offgroundframes` grows by `world.framestep` when
            `onground` is false and `offgroundframes` < 1000, and otherwise becomes 0. If
            `world.inevent` is true, it drops by `world.framestep` when `onground` is true and
            `offgroundframes` > 0, and is otherwise kept.",
        reads: [world.inevent, onground, offgroundframes, world.framestep],
        writes: [offgroundframes];
}
