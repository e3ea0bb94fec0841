use super::entries::{Prose, entries};

entries! {
    /// Behaviour that looks like a bug, and that a faithful port must keep.
    Quirk, QuirkEntry { because: Prose = "", }

    /// Digging never makes a temp follower kinematic.
    TempDigsSolid = "quirk.temp-digs-solid",
        because: "`temp.dig` only moves it. It keeps its gravity and its collider.";
    /// A force move goes on after death.
    DeadStillWalks = "quirk.dead-still-walks",
        because: "only `follow` looks at `dead` and `iskill`; `fixed.move` and `late.failsafe` do
            not. In the game, the death routine cancels the move.";
    /// The failsafe can fire underground.
    FailsafeUnderground = "quirk.failsafe-underground",
        because: "`party.dig` neither ends a force move nor sets the follower's own `digging`, and
            a digging player is not free. So `late.failsafe` fires when the timer runs out.";
    /// One ability straight after another keeps what the first did.
    AbilitiesLinger = "quirk.abilities-linger",
        because: "only `party.return` undoes an ability. From a dig into the shield or a flight,
            the body stays `kinematic`; from a flight into a dig or the shield, `leiffly` stays on.
            The game's controls reset the party in between, but a mod may not.";
    /// A jump ignores its cooldown.
    JumpIgnoresCooldown = "quirk.jump-ignores-cooldown",
        because: "neither `jump.probe` nor `jump.wall` reads `jumpcooldown`.";
    /// After a teleport, the old distance still starts a walk.
    StaleGap = "quirk.stale-gap",
        because: "gap is measured once, before `teleport.far`. `default.walk` fires 0.1 from the
            goal, and where the pace is (gap − 1)/2, the old gap sets it.";
    /// A temp follower keeps its gravity in flight.
    TempFlightKeepsGravity = "quirk.temp-flight-keeps-gravity",
        because: "`temp.fly` switches it off, as the page says, and `temp.finish` switches it on
            again in the same call.";
    /// A custom character stands far outside the shield.
    ShieldGrowsWithAnimid = "quirk.shield-grows-with-animid",
        because: "the offset of `party.shield` grows with `animid`. With an id of 96 it is about 48
            units to the side.";
    /// The frame rate changes how followers move.
    FrameRateMatters = "quirk.frame-rate-matters",
        because: "decisions come every second rendered frame. `party.dig`, `party.return` and
            `default.stop` take the same fraction in each call, whatever `world.framestep` is. And
            `fixed.leif` multiplies by `world.framestep` although its own rate is fixed, so Leif
            trails further as the frame rate rises.";
    /// A follower with a large `followoffset` never comes to rest.
    OffsetNeverRests = "quirk.offset-never-rests",
        because: "`default.walk` aims `followoffset` behind the goal, but measures gap to the goal
            itself. If that place is too far from the goal, every arrival starts the walk again.
            With the default `followdistance` it can happen from an offset of about 1.2.";
}
