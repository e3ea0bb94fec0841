//! The entries of the small operations that rules share, in the catalogue's form.

/// Each one's name, its function in the model, and its entry.
#[rustfmt::skip]
pub const OPERATIONS: [(&str, &str, &str); 9] = [
    ("back", "fn back(", "The direction that puts one sprite behind another.
 - Is: `camera.forward` (with `camera-level`: `camera.level_forward`).
 - Reads: camera.forward camera.level_forward"),
    ("face", "fn face(", "face(p) turns the sprite toward the point p, as the camera sees the two.
 - Method: FaceTowards
 - Where: for a point q, d is q − `camera.position`, depth(q) is d·`camera.forward`, and x(q) is
   (d·`camera.right`)/depth(q), or 0 if depth(q) is 0.
 - Then: `flip` becomes true if x(`position`) < x(p), and otherwise false. Unless `talking` or
   `world.message` is true, `backsprite` becomes true if depth(p) − 0.5 > depth(`position`), and
   otherwise false.
 - Reads: position camera.position camera.forward camera.right talking world.message
 - Writes: flip backsprite"),
    ("stop", "fn stop(", "stop(state) stands still, but goes on rising or falling.
 - Method: StopMoving
 - Then: `velocity` x and z and `deltavelocity` become 0. If `overrideanim` is true, that is all.
   Otherwise, if state > −1, `animstate` becomes the smaller of state and 9999. If not, an
   `animstate` that equals `walkstate` becomes `basestate`.
 - Reads: overrideanim animstate walkstate basestate
 - Writes: velocity deltavelocity animstate"),
    ("halt", "fn halt(", "halt(state) ends any force move, and stops.
 - Method: StopForceMove
 - Then: `forcemove` and `forcemoving` become false. Then stop(state).
 - Reads: stop()
 - Writes: forcemove forcemoving stop()"),
    ("shield", "fn shield(", "shield(offset) huddles toward a place beside the player.
 - Method: ShieldMove
 - Then: face(`player.position`), and halt(`walkstate`). Then `position` becomes lerp(`position`,
   `player.position` + offset, `world.framestep`·0.25).
 - Reads: player.position position walkstate world.framestep face() halt()
 - Writes: position face() halt()"),
    ("jump", "fn jump(", "jump() leaves the ground.
 - Method: Jump
 - Then: `velocity` y becomes `jumpheight`, `offgroundframes` 20 and `jumpcooldown` 30. `kinematic`
   becomes false, and `gravity` and `collider` true. The effect `jumped` is true. `onground` is
   left to physics.
 - Reads: jumpheight
 - Writes: velocity offgroundframes jumpcooldown kinematic gravity collider"),
    ("clamp", "fn clamp(", "clamp(v, low, high) is Unity's Mathf.Clamp.
 - Is: low if v < low; otherwise high if v > high; otherwise v. NaN passes through, and low may
   exceed high."),
    ("lerp", "fn lerp(", "lerp(a, b, t) is Unity's Vector3.Lerp.
 - Is: a + (b − a)·clamp(t, 0, 1), for each component."),
    ("unit", "fn unit(", "unit(v) is Unity's Vector3.normalized.
 - Is: each component divided by the length of v if that length > 0.00001, and otherwise
   (0, 0, 0). The length is the square root of v·v."),
];
