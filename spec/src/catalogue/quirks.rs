super::catalogue! {
    /// Behaviour that looks like a bug, and that a faithful port must keep.
    Quirk {
        /// Digging never makes a temp follower kinematic.
        /// - Because: `temp.dig` only moves it. It keeps its gravity and its collider.
        TempDigsSolid = "quirk.temp-digs-solid",
        /// A force move goes on after death.
        /// - Because: only `follow` looks at `dead` and `iskill`; `fixed.move` and `late.failsafe`
        ///   do not. In the game, the death routine cancels the move.
        DeadStillWalks = "quirk.dead-still-walks",
        /// The failsafe can fire underground.
        /// - Because: `party.dig` neither ends a force move nor sets the follower's own `digging`,
        ///   and a digging player is not free. So `late.failsafe` fires when the timer runs out.
        FailsafeUnderground = "quirk.failsafe-underground",
        /// One ability straight after another keeps what the first did.
        /// - Because: only `party.return` undoes an ability. From a dig into the shield or a
        ///   flight, the body stays `kinematic`; from a flight into a dig or the shield, `leiffly`
        ///   stays on. The game's controls reset the party in between, but a mod may not.
        AbilitiesLinger = "quirk.abilities-linger",
        /// A jump ignores its cooldown.
        /// - Because: neither `jump.probe` nor `jump.wall` reads `jumpcooldown`.
        JumpIgnoresCooldown = "quirk.jump-ignores-cooldown",
        /// After a teleport, the old distance still starts a walk.
        /// - Because: gap is measured once, before `teleport.far`. `default.walk` fires 0.1 from
        ///   the goal, and where the pace is (gap − 1)/2, the old gap sets it.
        StaleGap = "quirk.stale-gap",
        /// A temp follower keeps its gravity in flight.
        /// - Because: `temp.fly` switches it off, as the page says, and `temp.finish` switches it
        ///   on again in the same call.
        TempFlightKeepsGravity = "quirk.temp-flight-keeps-gravity",
        /// A custom character stands far outside the shield.
        /// - Because: the offset of `party.shield` grows with `animid`. With an id of 96 it is
        ///   about 48 units to the side.
        ShieldGrowsWithAnimid = "quirk.shield-grows-with-animid",
        /// The frame rate changes how followers move.
        /// - Because: decisions come every second rendered frame. `party.dig`, `party.return` and
        ///   `default.stop` take the same share in each call, whatever `world.framestep` is. And
        ///   `fixed.leif` multiplies by `world.framestep` although its own rate is fixed, so Leif
        ///   trails further as the frame rate rises.
        FrameRateMatters = "quirk.frame-rate-matters",
    }
}
