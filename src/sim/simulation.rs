//! The order of a frame.

use super::acts::Script;
use super::leader::Leader;
use super::physics::Terrain;
use super::real::Flag;
use super::scores::Scores;
use super::stage::{FlagOf, Link, Stage};
use crate::scenario::{Condition, Kind, Scenario, Setup};
use crate::spec::Call;

pub struct Simulation<'a, S: Stage> {
    pub scenario: &'a Scenario,
    pub stage: S,
    pub leader: Leader<S::Real>,
    pub terrain: Terrain<S::Real>,
    pub links: Vec<Link>,
    /// One for each lane.
    pub scripts: Vec<Script>,
    /// No act of any lane is due before this frame.
    pub next_act: u32,
    pub scores: Scores<'a, S::Real>,
    /// The last frame that has run.
    pub frame: u32,
    steps: u64,
}

impl<'a, S: Stage> Simulation<'a, S> {
    /// There is one setup for each lane. `watched` is a condition whose first frame is wanted.
    #[inline(always)]
    pub fn new(
        scenario: &'a Scenario,
        stage: S,
        zero: S::Real,
        setups: Vec<Setup>,
        watched: Option<&'a Condition>,
    ) -> Self {
        let followers = &scenario.setup.followers;
        let last_member = followers.iter().rposition(|it| it.kind == Kind::Party);
        let link = |follows: Option<usize>| Link {
            follows: follows.map(|it| (it, followers[it].kind)),
            last_member,
        };
        let mut simulation = Simulation {
            scenario,
            stage,
            leader: Leader::new(zero),
            terrain: Terrain::new(zero, scenario.floor, scenario.setup.boxes.len()),
            links: followers.iter().map(|it| link(it.follows)).collect(),
            scripts: Vec::with_capacity(setups.len()),
            next_act: 0,
            scores: Scores::new(scenario, zero, watched),
            frame: 0,
            steps: 0,
        };
        setups.into_iter().for_each(|setup| simulation.set_up(setup));
        simulation.terrain.sense(&mut simulation.leader.body, !FlagOf::<S>::NONE);
        simulation.stage.show_leader(&simulation.leader.view());
        simulation
    }

    pub fn is_over(&self) -> bool {
        self.frame >= self.scores.last_frame
    }

    #[inline(always)]
    pub fn run_frame(&mut self) -> Result<(), S::Error> {
        self.frame += 1;
        self.stage.begin_frame(self.frame);
        if self.frame >= self.next_act {
            self.act();
            self.stage.show_leader(&self.leader.view());
        }
        let due = self.scenario.fps.steps_by(self.frame);
        while self.steps < due {
            self.call_each(Call::FixedUpdate)?;
            self.move_bodies();
            self.steps += 1;
        }
        self.call_each(Call::LateUpdate)?;
        self.end_frame();
        Ok(())
    }

    #[inline(always)]
    fn call_each(&mut self, call: Call) -> Result<(), S::Error> {
        for (who, &link) in self.links.iter().enumerate() {
            self.stage.call(call, who, link, &self.terrain)?;
            self.scores.count(who, &self.stage);
        }
        Ok(())
    }

    #[inline(always)]
    fn move_bodies(&mut self) {
        let lanes = !self.stage.paused();
        self.leader.step(&mut self.terrain, lanes);
        self.stage.show_leader(&self.leader.view());
        for who in 0..self.links.len() {
            let mut body = self.stage.body(who);
            self.terrain.advance(&mut body, lanes);
            let (detect, forward) = self.stage.detector(who);
            let hitwall = detect & self.terrain.touches_detector(&body.position, &forward);
            self.stage.set_body(who, &body, lanes, hitwall);
        }
    }
}
