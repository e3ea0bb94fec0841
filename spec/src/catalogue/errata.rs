super::catalogue! {
    /// A place where the public page and the observed build of the game differ.
    Erratum {
        /// Which frames decide.
        /// - Documented: the default follow decides on even frames, and `default.rest` fires on
        ///   odd ones.
        /// - Observed: it decides on odd frames, and rests on even ones.
        /// - A player sees: nothing, but for a shift of one frame. It matters to tool-assisted
        ///   runs, and to mods that skip or pin frames.
        /// - To tell: record a walk. Note whether `world.frame` is even or odd in the calls that
        ///   change `forcetarget`.
        FrameParity = "frame-parity",
        /// Which walk has the steady pace.
        /// - Documented: `default.walk` sets `forcemultiplier` to 1.25, or to (gap − 1)/2 when
        ///   close.
        /// - Observed: it sets it to (gap − 1)/2, or to 1.25 when close.
        /// - A player sees: documented, followers walk at 6.25 units a second, fall behind the
        ///   leader and teleport. Observed, they speed up as they fall behind, and keep up.
        /// - To tell: walk in a straight line over open ground for five seconds, and watch
        ///   whether the party keeps its distance.
        WalkSpeed = "walk-speed",
        /// Which answer of the ray means a jump.
        /// - Documented: `jump.probe` fires when the ray hits ground.
        /// - Observed: it fires when the ray misses, which means a gap ahead.
        /// - A player sees: documented, followers hop all the way across flat ground, and walk
        ///   off edges. Observed, they walk on flat ground, and jump at edges.
        /// - To tell: walk over flat ground, then jump a gap, and watch where the party jumps.
        GapProbe = "gap-probe",
        /// The value that `followjump` starts with.
        /// - Documented: 0.3.
        /// - Observed: 3. This matters only where `followjump` is left out; `jump.wall` reads it.
        /// - A player sees: documented, a follower at a ledge jumps as soon as it walks. Observed,
        ///   it pushes against the ledge until its goal is 1.73 units away.
        /// - To tell: record any call with `followjump` in it. `followspec check` prints the
        ///   values that it saw.
        FollowjumpDefault = "followjump-default",
        /// What lifts the limit on rising.
        /// - Documented: `default.clamp` is skipped if `springcooldown` is true and
        ///   `jumpcooldown` > 15.
        /// - Observed: it is skipped if either is so.
        /// - A player sees: documented, a follower on a spring slows to the speed of a jump within
        ///   a quarter of a second. Observed, it keeps the spring's speed all the way up.
        /// - To tell: record the party on a strong spring, and see whether `velocity` y is cut to
        ///   `jumpheight` once `jumpcooldown` is 15 or less.
        ClampGuard = "clamp-guard",
        /// Which direction puts one sprite behind another.
        /// - Documented: back is `camera.forward`, which tilts down. It places the follower in
        ///   `teleport.far`, `teleport.height`, `party.fly.beetle`, `temp.shield` and `temp.dig`.
        /// - Observed: back is `camera.level_forward`.
        /// - A player sees: next to nothing. Documented, under a camera tilted by 10°, a follower
        ///   lands 0.017 below its goal.
        /// - To tell: record a teleport or a flight, and compare the follower's y with its goal's.
        CameraLevel = "camera-level",
        /// How a digger reaches its target.
        /// - Documented: `party.dig` puts it there.
        /// - Observed: it moves a tenth of the way in each call.
        /// - A player sees: documented, the party snaps to the leader as a dig starts. Observed,
        ///   it glides in while it shrinks, and faster at a higher frame rate.
        /// - To tell: start a dig with the party spread out, and step through a video of it.
        DigGlide = "dig-glide",
        /// Whether digging stops a rise or a fall.
        /// - Documented: `party.dig` sets all of `velocity` to zero.
        /// - Observed: it keeps `velocity` y. Unity may drop it all the same, as the body is now
        ///   kinematic; the stand-ins used for the observation do not.
        /// - A player sees: nothing while digging, since physics leaves a kinematic body alone.
        /// - To tell: record a dig that starts while a follower is in the air, and read
        ///   `velocity` y after the first call.
        DigStop = "dig-stop",
        /// What flight does to the animation overrides.
        /// - Documented: `party.fly` clears `overrideanim` and `overrridejump`.
        /// - Observed: it sets both.
        /// - A player sees: documented, `late.air` replaces Kabbu's carried pose with his jumping
        ///   or falling one. Observed, he keeps it.
        /// - To tell: fly, and look at Kabbu's pose.
        FlyOverrides = "fly-overrides",
        /// Whether gravity pulls Kabbu in flight.
        /// - Documented: `party.fly.beetle` leaves `gravity` alone.
        /// - Observed: it switches `gravity` off.
        /// - A player sees: little, as he is put back in every frame. Documented, his downward
        ///   speed builds up during the flight.
        /// - To tell: record a flight, and read Kabbu's `gravity` after the first call.
        FlyGravity = "fly-gravity",
        /// Where a party member stands in the shield.
        /// - Documented: `party.shield` aims at (0.5·`animid`, 0, 0.2·`animid`) from the player,
        ///   along the world's axes.
        /// - Observed: it aims at `player.sprite_right`·0.5·n + `camera.level_forward`·0.2 +
        ///   (0, 0, 0.1·n), where n is `animid` + 1.
        /// - A player sees: documented, the party stays on one side of the leader, and Vi stands
        ///   in the leader's very place. Observed, it lines up at the leader's back.
        /// - To tell: raise the shield, turn round, and watch whether the party changes sides.
        ShieldOffset = "shield-offset",
        /// Whose facing sets the side on which a temp follower rides.
        /// - Documented: `temp.fly` takes the side from `player.flip`.
        /// - Observed: it takes it from `last_member.flip`.
        /// - A player sees: at most one frame's difference on turning, since the party copies the
        ///   player's `flip` in flight.
        /// - To tell: record a flight with Chompy and many turns. Only a call in which the two
        ///   flips differ can tell.
        TempFlySide = "temp-fly-side",
    }
}
