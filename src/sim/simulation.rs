//! The order of a frame.

use super::scene::Scene;
use super::script::Script;
use super::tracks::Track;
use super::troupe::Troupe;
use crate::lanes::Flags;
use crate::scenario::{Condition, Followed, Measure, Scenario, Setup};
use crate::spec::{Call, Rules};

pub struct Simulation<'a, T: Troupe> {
    pub scene: Scene<'a, T>,
    /// One for each follower.
    pub tracks: Vec<Track<T::Real>>,
    last_frame: u32,
    steps: u64,
    /// One for each lane.
    pub scripts: Vec<Script>,
    /// No script has anything to do before this frame.
    next_cue: u32,
}

impl<'a, T: Troupe> Simulation<'a, T> {
    /// There is one setup for each lane. The rules that are counted are the teleports, those that
    /// the scenario's expectations ask about, and those that `watched` does.
    #[inline(always)]
    pub fn new(
        scenario: &'a Scenario,
        troupe: T,
        setups: Vec<Setup>,
        watched: Option<&Condition>,
    ) -> Self {
        let track = Track::new(troupe.zero(), counted_rules(scenario, watched).iter());
        let mut scene = Scene::new(scenario, troupe);
        let mut scripts = Vec::with_capacity(setups.len());
        for (lane, setup) in setups.into_iter().enumerate() {
            scripts.push(Script::start(&mut scene, lane, setup));
        }
        scene.leader.sense_ground(&mut scene.terrain, Flags::ALL);
        scene.show_leader();
        Simulation {
            tracks: vec![track; scene.links.len()],
            scene,
            last_frame: scenario.frames(),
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

    #[inline(always)]
    pub fn run_frame(&mut self) -> Result<(), T::Error> {
        self.scene.frame += 1;
        self.scene.troupe.begin_frame(self.frame());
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

    #[inline(always)]
    fn call_each(&mut self, call: Call) -> Result<(), T::Error> {
        let Scene { troupe, links, terrain, .. } = &mut self.scene;
        for (who, link) in links.iter().enumerate() {
            if link.present.any() {
                troupe.call(call, who, link, terrain)?;
                self.tracks[who].count(troupe);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn measure_distances(&mut self) {
        let Scene { troupe, links, .. } = &self.scene;
        for (who, link) in links.iter().enumerate() {
            let to_goal = troupe.goal(who, link) - troupe.position(Followed::Follower(who));
            self.tracks[who].measure(to_goal.flat_squared());
        }
    }
}

fn counted_rules(scenario: &Scenario, watched: Option<&Condition>) -> Rules {
    let mut rules = Measure::Teleports.rules().to_vec();
    let expected = scenario.expectations.iter().map(|expectation| &expectation.condition);
    for condition in expected.chain(watched) {
        for clause in &condition.clauses {
            rules.extend(clause.quantity.rules());
        }
    }
    rules.into_iter().collect()
}
