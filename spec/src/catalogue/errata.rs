use super::entries::{Input, List, Prose, entries};

entries! {
    /// A place where the public page and the observed build of the game differ.
    Erratum, ErratumEntry {
        documented: Prose = "", observed: Prose = "", sees: Prose = "", to_tell: Prose = "",
        // What the running game has shown, why it may be no erratum at all, and the fields of the
        // entity that it can change.
        evidence: Prose = "", doubt: Prose = "", changes: List<Input> = &[],
    }

    /// Which frames decide.
    FrameParity = "frame-parity",
        documented: "the default follow decides on even frames, and `default.rest` fires on odd
            ones.",
        observed: "it decides on odd frames, and rests on even ones.",
        sees: "nothing, but for a shift of one frame. It matters to tool-assisted runs, and to mods
            that skip or pin frames.",
        to_tell: "record a walk. Note whether `world.frame` is even or odd in the calls that change
            `forcetarget`.",
        changes: [position, velocity, deltavelocity, animstate, kinematic, gravity, collider,
            detect_forward, springcooldown, jumpcooldown, offgroundframes, forcemove, forcemoving,
            forcetarget, forcemultiplier, forceanim, forcestop, forcetimer, ignorey];
    /// Which walk has the steady pace.
    WalkSpeed = "walk-speed", changes: [forcemultiplier],
        documented: "`default.walk` sets `forcemultiplier` to 1.25, or to (gap − 1)/2 when close.",
        observed: "it sets it to (gap − 1)/2, or to 1.25 when close.",
        sees: "documented, followers walk at 6.25 units a second, fall behind the leader and
            teleport. Observed, they speed up as they fall behind, and keep up.",
        to_tell: "walk in a straight line over open ground for five seconds, and watch whether the
            party keeps its distance.",
        evidence: "a follower behind a leader on a conveyor belt was logged at the speeds 2.5, 1.25
            and 0.63, repeating every 0.1 s. The observed side gives those for a belt speed of 1.5,
            which is a fitted number. The documented side gives 6.25, 3.12 and so on.";
    /// Which answer of the ray means a jump.
    GapProbe = "gap-probe",
        documented: "`jump.probe` fires when the ray hits ground.",
        observed: "it fires when the ray misses, which means a hole ahead.",
        sees: "documented, followers hop all the way across flat ground, and walk off edges.
            Observed, they walk on flat ground, and jump at edges.",
        to_tell: "walk over flat ground, then jump a hole, and watch where the party jumps.",
        changes: [velocity, kinematic, gravity, collider, jumpcooldown, offgroundframes];
    /// The value that `followjump` starts with.
    FollowjumpDefault = "followjump-default",
        documented: "0.3.",
        observed: "3. This matters only where `followjump` is left out; `jump.wall` reads it.",
        sees: "documented, a follower at a ledge jumps as soon as it walks. Observed, it pushes
            against the ledge until its goal is 1.73 units away.",
        to_tell: "record any call with `followjump` in it. `followspec check` prints the values
            that it saw.",
        changes: [velocity, followjump, kinematic, gravity, collider, jumpcooldown,
            offgroundframes];
    /// What lifts the limit on rising.
    ClampGuard = "clamp-guard",
        documented: "`default.clamp` is skipped if `springcooldown` is true and `jumpcooldown` >
            15.",
        observed: "it is skipped if either is so.",
        sees: "documented, a follower on a spring slows to the speed of a jump within a quarter of
            a second. Observed, it keeps the spring's speed all the way up.",
        to_tell: "record the party on a strong spring, and see whether `velocity` y is cut to
            `jumpheight` once `jumpcooldown` is 15 or less.",
        changes: [velocity, animstate, springcooldown];
    /// Which direction puts one sprite behind another.
    CameraLevel = "camera-level",
        documented: "back is `camera.forward`, which tilts down. It places the follower in
            `teleport.far`, `teleport.height`, `party.fly.beetle`, `temp.shield` and `temp.dig`.",
        observed: "back is `camera.level_forward`.",
        sees: "next to nothing. Documented, under a camera tilted by 10°, a follower lands 0.017
            below its goal.",
        to_tell: "record a teleport or a flight, and compare the follower's y with its goal's.",
        changes: [position, detect_forward, forcetarget, velocity, kinematic, gravity, collider,
            jumpcooldown, offgroundframes];
    /// How a digger reaches its target.
    DigGlide = "dig-glide", changes: [position],
        documented: "`party.dig` puts it there.",
        observed: "it moves a tenth of the way in each call.",
        sees: "documented, the party snaps to the leader as a dig starts. Observed, it glides in
            while it shrinks, and faster at a higher frame rate.",
        to_tell: "start a dig with the party spread out, and step through a video of it.";
    /// Whether digging stops a rise or a fall. It is doubtful that the game differs from the page.
    DigStop = "dig-stop",
        documented: "`party.dig` sets all of `velocity` to zero.",
        observed: "it keeps `velocity` y.",
        doubt: "this is probably no erratum. PhysX, which is Unity's physics, zeroes a body's
            velocity when it turns kinematic (`BodyCore::setFlags`). The stand-ins that were used
            for the observation did not.",
        sees: "nothing while digging, since physics leaves a kinematic body alone.",
        to_tell: "record a dig that starts while a follower is in the air, and read `velocity` y
            after the first call. Expect the verdict `documented`.",
        changes: [velocity, animstate, springcooldown];
    /// What flight does to the animation overrides.
    FlyOverrides = "fly-overrides",
        documented: "`party.fly` clears `overrideanim` and `overrridejump`.",
        observed: "it sets both.",
        sees: "documented, `late.air` replaces Kabbu's carried pose with his jumping or falling
            one. Observed, he keeps it.",
        to_tell: "fly, and look at Kabbu's pose.",
        changes: [animstate, overrideanim, overrridejump];
    /// Whether gravity pulls Kabbu in flight.
    FlyGravity = "fly-gravity", changes: [gravity],
        documented: "`party.fly.beetle` leaves `gravity` alone.",
        observed: "it switches `gravity` off.",
        sees: "little, as he is put back in every frame. Documented, his downward speed builds up
            during the flight.",
        to_tell: "record a flight, and read Kabbu's `gravity` after the first call.";
    /// Where a party member stands in the shield.
    ShieldOffset = "shield-offset", changes: [position],
        documented: "`party.shield` aims at (0.5·`animid`, 0, 0.2·`animid`) from the player, along
            the world's axes.",
        observed: "it aims at `player.sprite_right`·0.5·n + `camera.level_forward`·0.2 + (0, 0,
            0.1·n), where n is `animid` + 1.",
        sees: "documented, the party stays on one side of the leader, and Vi stands in the leader's
            very place. Observed, it lines up at the leader's back.",
        to_tell: "raise the shield, turn round, and watch whether the party changes sides.";
    /// Whose facing sets the side on which a temp follower rides.
    TempFlySide = "temp-fly-side", changes: [position],
        documented: "`temp.fly` takes the side from `player.flip`.",
        observed: "it takes it from `last_member.flip`.",
        sees: "at most one frame's difference on turning, since the party copies the player's
            `flip` in flight.",
        to_tell: "record a flight with Chompy and many turns. Only a call in which the two flips
            differ can tell.";
}
