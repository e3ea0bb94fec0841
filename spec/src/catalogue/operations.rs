use super::entries::{Input, List, Method, Prose, entries};

entries! {
    /// A small step that several rules share. Each is the model's function of that name.
    Operation, OperationEntry {
        methods: List<Method> = &[], is: Prose = "", given: Prose = "", then: Prose = "",
        reads: List<Input> = &[], writes: List<Input> = &[], uses: List<Operation> = &[],
    }

    /// The direction that puts one sprite behind another.
    Back = "back",
        is: "`camera.forward` (with `camera-level`: `camera.level_forward`).",
        reads: [camera.forward, camera.level_forward];
    /// face(p) turns the sprite toward the point p, as the camera sees the two.
    Face = "face", methods: [FaceTowards],
        given: "for a point q, d is q − `camera.position`, depth(q) is d·`camera.forward`, and x(q)
            is (d·`camera.right`)/depth(q), or 0 if depth(q) is 0.",
        then: "`flip` becomes true if x(`position`) < x(p), and otherwise false. Unless `talking`
            or `world.message` is true, `backsprite` becomes true if depth(p) − 0.5 >
            depth(`position`), and otherwise false.",
        reads: [position, camera.position, camera.forward, camera.right, talking, world.message],
        writes: [flip, backsprite];
    /// stop(state) stands still, but goes on rising or falling.
    Stop = "stop", methods: [StopMoving],
        then: "`velocity` x and z and `deltavelocity` become 0. If `overrideanim` is true, that is
            all. Otherwise, if state > −1, `animstate` becomes the smaller of state and 9999. If
            not, an `animstate` that equals `walkstate` becomes `basestate`.",
        reads: [overrideanim, animstate, walkstate, basestate],
        writes: [velocity, deltavelocity, animstate];
    /// halt(state) ends any force move, and stops.
    Halt = "halt", methods: [StopForceMove],
        then: "`forcemove` and `forcemoving` become false. Then stop(state).",
        writes: [forcemove, forcemoving], uses: [Stop];
    /// shield(offset) huddles toward a place beside the player.
    Shield = "shield", methods: [ShieldMove],
        then: "face(`player.position`), and halt(`walkstate`). Then `position` becomes
            lerp(`position`, `player.position` + offset, `world.framestep`·0.25).",
        reads: [player.position, position, walkstate, world.framestep], writes: [position],
        uses: [Face, Halt];
    /// jump() leaves the ground.
    Jump = "jump", methods: [Jump],
        then: "`velocity` y becomes `jumpheight`, `offgroundframes` 20 and `jumpcooldown` 30.
            `kinematic` becomes false, and `gravity` and `collider` true. The effect `jumped` is
            true. `onground` is left to physics.",
        reads: [jumpheight],
        writes: [velocity, offgroundframes, jumpcooldown, kinematic, gravity, collider];
    /// clamp(v, low, high) is Unity's Mathf.Clamp.
    Clamp = "clamp",
        is: "low if v < low; otherwise high if v > high; otherwise v. NaN passes through, and low
            may exceed high.";
    /// lerp(a, b, t) is Unity's Vector3.Lerp.
    Lerp = "lerp",
        is: "a + (b − a)·clamp(t, 0, 1), for each component.";
    /// unit(v) is Unity's Vector3.normalized.
    Unit = "unit",
        is: "each component divided by the length of v if that length > 0.00001, and otherwise (0,
            0, 0). The length is the square root of v·v.";
}
