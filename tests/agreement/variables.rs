//! Every kind of variable in a condition has the same value on the SIMD and the scalar backend.

use std::collections::HashSet;

use followspec_scenario::{Condition, parse};
use followspec_sim::{Sweep, VariantResult};

/// No two variants do anything on the same frame.
const STAGGERED: &str = r#"
seconds = 1.5
reading = "observed"
follower = [{ name = "K", animid = 1 }, { name = "M", kind = "temp", present = false }]
box = [{ name = "wall", min = [7, 9, -9], max = [8, 9, 9] }]
act = [
  { name = "a", at = 0, walk = [1, 1], jump = true, switch = true, join = "M", warp = [6, 0, 0], set = { "leader.speed" = 9, "leader.air_jumps" = true, "leader.flight_time" = 1, "leader.push.z" = 2, "wall.min.y" = 0, "world.stealth" = true, "camera.yaw" = 5 } },
]
vary = [{ key = "a.at", from = 0.1, to = 0.9, steps = 18 }]
"#;

#[test]
fn every_lane_has_its_own_value() {
    let scenario = parse(STAGGERED).unwrap();
    for text in [
        "leader.position.z > 0.5",
        "leader.flip",
        "leader.velocity.y > 1",
        "not leader.onground",
        "leader.animid == 1",
        "leader.speed > 7",
        "leader.air_jumps",
        "leader.flight_time < 2",
        "leader.push.z > 1",
        "leader.hitwall",
        "leader.switching",
        "M.present",
        "K.animid == 0",
        "K.deltavelocity.y > 1",
        "K.position.x > previous(previous(K.position.x)) + 3",
        "K.offset.y < -0.5",
        "K.distance > 1.5",
        "K.max_distance > 1.5",
        "K.teleports > 0",
        "fired(teleport.far) > 0",
        "leader.walking",
        "world.stealth",
        "camera.yaw == 5",
        "held(leader.walking, 0.2) and time > 0.3 and frame > 3",
        "recently(leader.switching, 0.1) and not leader.switching",
        "not leader.onground since leader.walking and not previous(leader.walking)",
        "once(leader.velocity.y > 1) and leader.velocity.y < 0",
        "any(follower.tempfollower) and all(previous(follower.present))",
    ] {
        let condition = Condition::parse(text, &scenario.names).unwrap();
        let sweep = Sweep { scenario: &scenario, watched: Some(&condition) };
        let frames = |results: Vec<VariantResult>| -> Vec<Option<u32>> {
            results.iter().map(|result| result.first_held).collect()
        };
        let scalar = frames(sweep.run_on_model(0..18));
        assert_eq!(frames(sweep.run_on_engine(0..18)), scalar, "{text}");
        assert!(scalar.iter().collect::<HashSet<_>>().len() > 8, "{text}: {scalar:?}");
    }
}
