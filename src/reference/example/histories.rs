//! The shortest history of each quirk that needs several calls, from a follower at rest.
//!
//! Each is chosen, so that it reads like the game. A test checks that it meets its condition, and the
//! prover that no shorter one does.

use followspec_calls::{Case, History};
use followspec_spec::{Call, Player, Quirk, Vec3};

use super::quirks::party_call;

/// What the first call of each history begins with, in the language of properties.
const AT_REST: &str = "not before.forcemove and not before.leiffly and not before.kinematic and before.jumpcooldown == 0";

pub struct QuirkHistory {
    /// What holds of its last call, in the language of properties.
    pub condition: &'static str,
    /// Markdown, on one line.
    pub story: &'static str,
    pub history: History,
}

impl QuirkHistory {
    /// The condition with its starting state, as `find` takes it.
    pub fn full_condition(&self) -> String {
        format!("{} and once(first and {AT_REST})", self.condition)
    }
}

/// Builds a history call by call. Whatever an edit leaves alone stays as the last call left it.
struct Builder(Vec<Case>);

impl Builder {
    /// A member of the party, three units behind the player, on level ground.
    fn follow(edit: impl FnOnce(&mut Case)) -> Builder {
        let mut case = party_call(Call::Follow, |player| player.position.x = 3.0);
        (case.before.playerentity, case.world.probe_hit) = (true, false);
        edit(&mut case);
        Builder(vec![case])
    }

    fn then(mut self, call: Call, edit: impl FnOnce(&mut Case)) -> Builder {
        let last = self.0[self.0.len() - 1];
        let mut case = Case { call, before: last.model().after, ..last };
        edit(&mut case);
        self.0.push(case);
        self
    }

    fn shows(self, condition: &'static str, story: &'static str) -> QuirkHistory {
        QuirkHistory { condition, story, history: History::new(self.0) }
    }
}

fn player(case: &mut Case) -> &mut Player {
    case.world.player.get_or_insert_default()
}

pub fn for_quirk(quirk: Quirk) -> Vec<QuirkHistory> {
    let walk = || Builder::follow(|_| {});
    match quirk {
        Quirk::DeadStillWalks => vec![
            walk().then(Call::FixedUpdate, |case| case.before.dead = true).shows(
                "before.dead and fired(fixed.move)",
                "It starts to walk, dies, and walks on.",
            ),
        ],
        Quirk::FailsafeUnderground => vec![
            walk()
                .then(Call::LateUpdate, |case| (player(case).digging, case.world.framestep) = (true, 250.0))
                .shows(
                    "fired(late.failsafe) and fired(party.dig)",
                    "It starts to walk, and the player digs until the timer runs out. One long frame \
                     stands for the 250 that this takes at 60 a second.",
                ),
        ],
        Quirk::AbilitiesLinger => vec![
            Builder::follow(|case| (player(case).flying, case.before.animid) = (true, 2))
                .then(Call::Follow, |case| (player(case).flying, player(case).digging) = (false, true))
                .then(Call::FixedUpdate, |_| {})
                .shows(
                    "fired(fixed.leif) and previous(fired(party.dig))",
                    "Leif flies, digs, and floats on underground.",
                ),
            Builder::follow(|case| player(case).digging = true)
                .then(Call::Follow, |case| (player(case).digging, player(case).shield) = (false, true))
                .shows("fired(party.shield) and after.kinematic", "It digs, and is still kinematic in the shield."),
        ],
        Quirk::JumpIgnoresCooldown => vec![
            Builder::follow(|case| case.world.probe_hit = true)
                .then(Call::Follow, |case| case.world.frame = 2)
                .shows(
                    "effects.jumped and before.jumpcooldown > 0",
                    "It jumps, and jumps again before its ground sensor has noticed.",
                ),
        ],
        Quirk::OffsetNeverRests => vec![
            Builder::follow(|case| case.before.followoffset = 2.0)
                .then(Call::FixedUpdate, |case| case.before.position = Vec3::new(3.0, 0.0, 2.0))
                .then(Call::Follow, |_| {})
                .shows(
                    "fired(default.walk) and previous(fired(fixed.arrive)) and before.followoffset > 1",
                    "It walks, arrives, and at once walks again, though the player has not moved.",
                ),
        ],
        Quirk::WalkingCanTeleport => vec![
            walk()
                .then(Call::Follow, |case| {
                    case.before.position.x = 37.5;
                    player(case).position.x = 42.0;
                    case.world.following.get_or_insert_default().position.x = 42.0;
                })
                .shows(
                    "fired(teleport.far) and before.forcemove",
                    "It starts to walk, and six seconds later the player has drawn away. The calls in \
                     between, which only keep it walking, are left out.",
                ),
        ],
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use followspec_check::property::{parse_expression, truth_values};
    use followspec_spec::fields::Identical;

    use super::*;

    #[test]
    fn each_is_a_history_that_meets_its_condition_at_its_last_call_only() {
        for example in Quirk::ALL.iter().flat_map(|&quirk| for_quirk(quirk)) {
            let steps = example.history.model();
            assert!(
                steps
                    .iter()
                    .zip(&example.history.calls)
                    .all(|(step, case)| step.case.identical(case))
            );
            let condition = parse_expression(&example.full_condition()).unwrap();
            let first = truth_values(&condition, &steps).position(|holds| holds);
            assert_eq!(first, Some(steps.len() - 1), "{}", example.condition);
        }
    }
}
