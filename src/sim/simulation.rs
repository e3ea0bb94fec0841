//! The order of a frame.

use super::memory::Memory;
use super::scene::Scene;
use super::script::Script;
use super::tracks::Counters;
use super::troupe::Backend;
use followspec_engine::lanes::{LaneMask, Real};
use followspec_scenario::{Act, FollowTarget, Measure, Scenario, Setup, Variable};
use followspec_spec::{Call, Rules};

pub struct Simulation<'a, T: Backend> {
    pub scene: Scene<'a, T>,
    /// One for each follower.
    pub tracks: Vec<Counters<T::Real>>,
    pub memories: Vec<Memory>,
    pub last_frame: u32,
    steps: u64,
    /// One for each lane.
    pub scripts: Vec<Script>,
    /// No script has anything to do before this frame.
    next_cue: u32,
}

impl<'a, T: Backend> Simulation<'a, T> {
    /// There is one setup for each lane. Only those variables can be read that the scenario's
    /// expectations have, or that are `watched`.
    pub fn new(
        scenario: &'a Scenario,
        troupe: T,
        setups: Vec<Setup>,
        watched: &[Variable],
    ) -> Self {
        let mut variables = watched.to_vec();
        for expectation in &scenario.expectations {
            variables.extend(expectation.condition.variables());
        }
        let track = Counters::new(troupe.zero(), counted_rules(&variables).iter());
        let mut scene = Scene::new(scenario, troupe);
        let mut scripts = Vec::with_capacity(setups.len());
        for (lane, setup) in setups.into_iter().enumerate() {
            scripts.push(Script::start(&mut scene, lane, setup));
        }
        scene.leader.sense_ground(&mut scene.terrain, LaneMask::ALL);
        scene.show_leader();
        Simulation {
            tracks: vec![track; scene.links.len()],
            memories: Memory::for_each(&variables),
            scene,
            last_frame: scenario.frame_count(),
            steps: 0,
            scripts,
            next_cue: 0,
        }
    }

    /// The last frame that has run.
    pub fn frame(&self) -> u32 {
        self.scene.frame
    }

    pub fn is_over(&self) -> bool {
        self.frame() >= self.last_frame
    }

    /// Adds an act to one lane, for the next frame.
    pub fn cue(&mut self, lane: usize, act: Act) {
        self.next_cue = self.frame() + 1;
        self.scripts[lane].cue(self.next_cue, act);
    }

    /// The whole engine is inlined into this, so its callers share one copy.
    #[inline(never)]
    pub fn run_frame(&mut self) -> Result<(), T::Error> {
        self.scene.backend.zero().vectorize(
            #[cfg_attr(optimised, inline(always))]
            || self.play_frame(),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn play_frame(&mut self) -> Result<(), T::Error> {
        if !self.memories.is_empty() && self.frame() > 0 {
            self.remember();
        }
        self.scene.frame += 1;
        self.scene.backend.begin_frame(self.frame());
        let is_cued = self.frame() >= self.next_cue;
        if is_cued {
            self.play_scripts();
            self.scene.show_leader();
        }
        let steps_due = self.scene.scenario.fps.steps_by(self.frame());
        while self.steps < steps_due {
            self.call_each(Call::FixedUpdate)?;
            self.scene.move_bodies();
            self.steps += 1;
        }
        if is_cued {
            self.carry_scripts_on();
            self.scene.show_leader();
        }
        self.call_each(Call::LateUpdate)?;
        self.measure_distances();
        Ok(())
    }

    fn play_scripts(&mut self) {
        for script in &mut self.scripts {
            if script.wakes_at <= self.scene.frame {
                script.play(&mut self.scene);
            }
        }
    }

    fn carry_scripts_on(&mut self) {
        self.next_cue = u32::MAX;
        for script in &mut self.scripts {
            if script.wakes_at <= self.scene.frame {
                script.carry_on(&mut self.scene);
            }
            self.next_cue = self.next_cue.min(script.wakes_at);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn call_each(&mut self, call: Call) -> Result<(), T::Error> {
        let Scene { backend: troupe, links, terrain, .. } = &mut self.scene;
        for (who, link) in links.iter().enumerate() {
            if link.present.any() {
                troupe.call(call, who, link, terrain)?;
                self.tracks[who].count(troupe);
            }
        }
        Ok(())
    }

    #[cfg_attr(optimised, inline(always))]
    fn measure_distances(&mut self) {
        let Scene { backend: troupe, links, .. } = &self.scene;
        for (who, link) in links.iter().enumerate() {
            let to_goal = troupe.goal(who, link) - troupe.position(FollowTarget::Follower(who));
            self.tracks[who].measure(to_goal.flat_squared());
        }
    }
}

fn counted_rules(variables: &[Variable]) -> Rules {
    let mut rules = Measure::Teleports.rules().to_vec();
    for variable in variables {
        rules.extend(variable.quantity.rules());
    }
    rules.into_iter().collect()
}
