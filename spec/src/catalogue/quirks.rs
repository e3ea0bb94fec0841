use super::entries::{List, Prose, entries};
use super::rules::Rule;

entries! {
    /// Behaviour that looks like a bug, and that a faithful port must keep.
    Quirk, QuirkEntry { because: Prose = "", rules: List<Rule> = &[], }

    /// Digging never makes a temp follower kinematic.
    TempDigsSolid = "quirk.temp-digs-solid", rules: [TempFinish, TempDig],
        because: "`temp.dig` only moves it. It keeps its gravity and its collider.";
    /// A force move goes on after death, and so does Leif's flight.
    DeadStillWalks = "quirk.dead-still-walks",
        rules: [FollowSkip, FixedMove, FixedLeif, LateFailsafe],
        because: "only `follow` looks at `dead` and `iskill`; `fixed.move`, `fixed.leif` and
            `late.failsafe` do not. In the game, the death routine cancels the move.";
    /// The failsafe can fire underground.
    FailsafeUnderground = "quirk.failsafe-underground", rules: [PartyDig, LateFailsafe],
        because: "`party.dig` neither ends a force move nor sets the follower's own `digging`, and
            a digging player is not free. So `late.failsafe` fires when the timer runs out.";
    /// One ability straight after another keeps what the first did.
    AbilitiesLinger = "quirk.abilities-linger",
        rules: [PartyDig, PartyFly, PartyFlyMoth, PartyShield, PartyReturn, FixedLeif],
        because: "only `party.return` undoes an ability. From a dig into the shield or a flight,
            the body stays `kinematic`; from a flight into a dig or the shield, `leiffly` stays on.
            The game's controls reset the party in between, but a mod may not.";
    /// A jump ignores its cooldown.
    JumpIgnoresCooldown = "quirk.jump-ignores-cooldown", rules: [JumpProbe, JumpWall],
        because: "neither `jump.probe` nor `jump.wall` reads `jumpcooldown`. And `onground` is a
            physics step old, so even at 60 frames a second a follower can jump again just after it
            has left the ground.";
    /// After a teleport, the old distance still starts a walk.
    StaleGap = "quirk.stale-gap", rules: [TeleportFar, TeleportHeight, DefaultWalk],
        because: "gap is measured once, before `teleport.far`. `default.walk` fires 0.1 from the
            goal, and where the pace is (gap − 1)/2, the old gap sets it.";
    /// A temp follower keeps its gravity in flight.
    TempFlightKeepsGravity = "quirk.temp-flight-keeps-gravity", rules: [TempFly, TempFinish],
        because: "`temp.fly` switches it off, as the page says, and `temp.finish` switches it on
            again in the same call.";
    /// A custom character stands far outside the shield.
    ShieldGrowsWithAnimid = "quirk.shield-grows-with-animid", rules: [PartyShield],
        because: "the offset of `party.shield` grows with `animid`. With an id of 96 it is about 48
            units to the side.";
    /// The frame rate changes how followers move.
    FrameRateMatters = "quirk.frame-rate-matters",
        rules: [PartyDig, PartyShield, PartyReturn, TempShield, DefaultRest, DefaultStop, JumpProbe,
            JumpWall, FixedLeif],
        because: "decisions come every second rendered frame. Above 100 frames a second, two can
            fall between the same physics steps, so a follower repeats a jump before it has moved,
            and more often than at 60. `party.dig`, `party.return` and `default.stop` take the same
            fraction in each call, whatever `world.framestep` is. `party.shield` and `temp.shield`
            multiply theirs by it, but four lerps of a sixteenth cover less than one of a quarter,
            so the shield lags more as the frame rate rises. And `fixed.leif` multiplies by
            `world.framestep` although its own rate is fixed, so Leif trails further. Without a mod,
            the game runs at 30 or 60, or with vsync at the refresh rate divided by ⌊rate ÷ 60⌋,
            which is 72 on a 144 Hz screen.";
    /// A follower with a large `followoffset` never comes to rest.
    OffsetNeverRests = "quirk.offset-never-rests", rules: [DefaultWalk, FixedArrive],
        because: "`default.walk` aims `followoffset` behind the goal, but measures gap to the goal
            itself. If that place is too far from the goal, every arrival starts the walk again.
            With the default `followdistance` it can happen from an offset of about 1.2.";
    /// A follower can teleport in plain walking.
    WalkingCanTeleport = "quirk.walking-can-teleport", rules: [TeleportFar, DefaultWalk, FixedMove],
        because: "nothing ties its pace to the leader's. At the steady pace it walks at `speed`·1.25,
            which is 6.25 by default, against the leader's 6.5. A leader who is faster than its pace
            draws away until `teleport.far` fires.";
    /// Every member but Kabbu flies on one point.
    FliersOverlap = "quirk.fliers-overlap", rules: [PartyFlyMoth, FixedLeif],
        because: "`party.fly.moth` takes any `animid` but 1 for Leif's, and `fixed.leif` has one
            place for them all. A fourth member flies inside Leif.";
    /// All guests stand on one point in the shield, and in a dig.
    GuestsOverlap = "quirk.guests-overlap", rules: [TempShield, TempDig],
        because: "neither `temp.shield` nor `temp.dig` reads `tempfollowerid`.";
    /// The shield can put a member through a thin wall.
    ShieldCrossesWalls = "quirk.shield-crosses-walls", rules: [PartyShield],
        because: "`party.shield` writes the position, whatever is in the way, and Leif's place is
            about 1 from the leader. Once he is past the middle of a wall, physics pushes him out on
            the far side.";

    /// A map load numbers the guests by the allow list, and not by the chain.
    IdFromAllowList = "quirk.id-from-allow-list", rules: [TempFly],
        because: "`chain.load-map` gives a guest its place in the allow list, but Chompy her place
            among the guests. `temp.fly` stacks them by that number. So a guest can ride inside
            Chompy, or high above the rest.";
    /// A guest who joins in the middle of a map has the `tempfollowerid` 0.
    JoinerHasIdZero = "quirk.joiner-has-id-zero", rules: [TempFly],
        because: "`chain.add-guest` does not number it. In flight it rides inside whoever else has 0.";
    /// A guest who joins walks behind Chompy until the next map, and ahead of her after it.
    JoinerChangesPlaces = "quirk.joiner-changes-places",
        because: "`chain.add-guest` adds to the end of the chain, and `chain.load-map` adds her last.";
    /// An invited guest vanishes in a map that does not allow it, and returns in the next that does.
    GuestVanishes = "quirk.guest-vanishes",
        because: "`chain.load-map` drops every guest, and keeps the invitations. A custom character
            is in no map's allow list until a mod adds it.";
    /// Gathering leaves every guest but Chompy behind, and puts all members on one point.
    GatherLeavesGuests = "quirk.gather-leaves-guests",
        because: "`chain.gather` has one place for the members, and moves other guests only with
            *all*, which the abilities do not ask for. `chain.line-up` leaves them too.";
    /// The first guest has the same `followoffset` as the last member.
    GuestSharesOffset = "quirk.guest-shares-offset",
        because: "the members have 0.1 times their place, counting from 1, but `chain.add-guest`
            counts only those ahead of the guest.";
    /// A dig that ends before the leader is underground does not reset the party.
    ShortDigSkipsReset = "quirk.short-dig-skips-reset", rules: [PartyDig, PartyReturn],
        because: "`party.dig` begins with `player.startdig`, which `chain.end-ability` does not look
            at. The members stay `kinematic` until `party.return`, and Chompy is not gathered.";
    /// A switch moves the characters, and leaves the bodies and their settings behind.
    SwitchKeepsBodies = "quirk.switch-keeps-bodies",
        because: "`chain.run-switch` moves only `animid`. A `speed` or a `followdistance` that a mod
            gave to one character now belongs to another.";
}
