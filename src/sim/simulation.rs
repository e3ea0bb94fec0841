//! The frame loop, which fixes the order of a frame: the acts that are due, the physics steps
//! (each after every follower's `fixed_update`), the coroutines, and the `late_update`s.
//!
//! It judges nothing. Its drivers read the state between frames, through [`crate::variables`].

use std::convert::Infallible;

use followspec_engine::lanes::{LaneAccess, LaneMask, Real};
use followspec_scenario::{Ability, Act, Character, Quantity, Scenario, Setup, Time};
use followspec_spec::Call;

use crate::backend::Backend;
use crate::counters::Counters;
use crate::scene::Scene;
use crate::script::Script;

pub struct Simulation<'a, B: Backend> {
    pub scene: Scene<'a, B>,
    /// One for each lane.
    pub scripts: Vec<Script>,
    /// One for each follower.
    pub counters: Vec<Counters<B::Real>>,
    pub last_frame: u32,
    physics_steps: u64,
    /// No script has anything to do before this frame.
    next_script_frame: u32,
}

/// What the leader can do at the start of the next frame.
#[derive(Clone, Copy)]
pub struct LeaderStatus {
    pub is_standing: bool,
    pub can_jump: bool,
    pub can_switch: bool,
    pub ability: Ability,
    pub flight_time: Time,
}

impl<'a, B: Backend> Simulation<'a, B> {
    /// Takes one setup for each lane. A count of a rule can be read later only if it is in `watched`
    /// or in one of the scenario's expectations.
    pub fn new(
        scenario: &'a Scenario,
        backend: B,
        setups: Vec<Setup>,
        watched: &[Quantity],
    ) -> Self {
        let mut variables = watched.to_vec();
        for expectation in &scenario.expectations {
            variables.extend(expectation.condition.variables());
        }
        let mut scene = Scene::new(scenario, backend);
        let mut scripts = Vec::with_capacity(setups.len());
        for (lane, setup) in setups.into_iter().enumerate() {
            scripts.push(Script::new(&mut scene, lane, setup));
        }
        scene.init_sensors();
        scene.sync_leader();
        Simulation {
            counters: vec![Counters::new(scene.backend.zero(), &variables); scene.links.len()],
            scene,
            scripts,
            last_frame: scenario.frame_count(),
            physics_steps: 0,
            next_script_frame: 0,
        }
    }

    /// The last frame that has run.
    pub fn frame(&self) -> u32 {
        self.scene.frame
    }

    pub fn is_over(&self) -> bool {
        self.frame() >= self.last_frame
    }

    pub fn is_leader_standing(&self, lane: usize) -> bool {
        let body = &self.scene.leader.body;
        // A jump leaves `onground` true for a step, and the solver leaves rounding errors.
        body.onground.get_lane(lane) && body.velocity.y.get_lane(lane) < 0.001
    }

    pub fn leader_status(&self, lane: usize) -> LeaderStatus {
        let Script { controls, party, .. } = &self.scripts[lane];
        LeaderStatus {
            is_standing: self.is_leader_standing(lane),
            can_jump: controls.check_jump(&self.scene, self.frame() + 1).is_ok(),
            can_switch: !party.switching && !party.members.is_empty(),
            ability: controls.ability,
            flight_time: controls.movement.flight_duration(),
        }
    }

    /// Adds an act to one lane, for the next frame.
    pub fn queue_act(&mut self, lane: usize, act: Act) {
        self.next_script_frame = self.frame() + 1;
        self.scripts[lane].schedule(self.next_script_frame, act);
    }

    /// Runs the next frame, in which the backend makes the follower calls.
    pub fn run_frame(&mut self) {
        let Ok(()) = self.run_frame_with::<Infallible>(
            #[cfg_attr(optimised, inline(always))]
            |scene, call, who| {
                scene.backend.call(call, who, &scene.links[who], &scene.terrain);
                Ok(())
            },
        );
    }

    /// Runs the next frame, in which `make_call` makes the follower calls.
    // The whole engine is inlined into this, so its callers should share one copy.
    #[inline(never)]
    pub fn run_frame_with<E>(
        &mut self,
        mut make_call: impl FnMut(&mut Scene<B>, Call, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        self.scene.backend.zero().vectorize(
            #[cfg_attr(optimised, inline(always))]
            || self.run_phases(&mut make_call),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_phases<E>(
        &mut self,
        make_call: &mut impl FnMut(&mut Scene<B>, Call, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        for counters in &mut self.counters {
            counters.jumped = LaneMask::NONE;
        }
        self.scene.frame += 1;
        self.scene.backend.begin_frame(self.frame());
        let is_script_due = self.frame() >= self.next_script_frame;
        if is_script_due {
            self.run_acts();
            self.scene.sync_leader();
        }
        let steps_due = self.scene.scenario.fps.steps_by(self.frame());
        while self.physics_steps < steps_due {
            self.call_followers(Call::FixedUpdate, make_call)?;
            self.scene.step_physics();
            self.physics_steps += 1;
        }
        if is_script_due {
            self.run_coroutines();
            self.scene.sync_leader();
        }
        self.call_followers(Call::LateUpdate, make_call)?;
        self.scene.choose_friction();
        self.scene.leader.end_frame(self.scene.frame);
        self.record_distances();
        Ok(())
    }

    fn run_acts(&mut self) {
        for script in &mut self.scripts {
            if script.next_frame <= self.scene.frame {
                script.run_acts(&mut self.scene);
            }
        }
    }

    fn run_coroutines(&mut self) {
        self.next_script_frame = u32::MAX;
        for script in &mut self.scripts {
            if script.next_frame <= self.scene.frame {
                script.run_coroutines(&mut self.scene);
            }
            self.next_script_frame = self.next_script_frame.min(script.next_frame);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn call_followers<E>(
        &mut self,
        call: Call,
        make_call: &mut impl FnMut(&mut Scene<B>, Call, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        for (who, counters) in self.counters.iter_mut().enumerate() {
            if self.scene.links[who].present.any() {
                make_call(&mut self.scene, call, who)?;
                counters.record_call(&self.scene.backend);
            }
        }
        Ok(())
    }

    #[cfg_attr(optimised, inline(always))]
    fn record_distances(&mut self) {
        let Scene { backend, links, .. } = &self.scene;
        for (who, link) in links.iter().enumerate() {
            let to_goal = backend.goal(who, link) - backend.position(Character::Follower(who));
            self.counters[who].record_distance(to_goal.flat_squared());
        }
    }
}
