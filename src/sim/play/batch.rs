//! Simulates a batch of plays, one in each lane. It computes the branch distance to the goal on
//! every frame, and samples each play's state for the archive.

use std::array;

use followspec_engine::lanes::{LaneAccess, LaneMask};
use followspec_scenario::{Ability, Quantity};
use itertools::izip;

use super::audit::Checksum;
use super::gamepad::Gamepad;
use super::goal::{Objective, SearchGoal};
use super::input::Play;
use super::trial::{Sample, Trial};
use crate::backend::{Backend, MaskOf};
use crate::counters::notable_rules;
use crate::monitor::condition::ConditionMonitor;
use crate::monitor::vacuity::VacuityMonitor;
use crate::simulation::Simulation;

/// A play is sampled about ten times a second, but less often if that would exceed this many.
const MAX_SAMPLES: u32 = 200;

/// The plays that share a simulation. N is the backend's number of lanes.
pub struct PlayBatch<'a, B: Backend, const N: usize> {
    goal: &'a SearchGoal<'a>,
    simulation: Simulation<'a, B>,
    /// The number of frames from one sample to the next.
    stride: u32,
    /// How many bits each follower has in [`Sample::fired`].
    notable_rules: u32,
    /// One for each target.
    monitors: Vec<ConditionMonitor<'a, N>>,
    /// For each `NeverHolds` target and each lane, the greatest distance to false so far.
    max_to_false: Vec<[f64; N]>,
    /// For each target, whether a port's incomplete answers leave it unknown if this frame meets it.
    is_undecided: Vec<bool>,
    vacuity: VacuityMonitor<'a, MaskOf<B>>,
    plays: Vec<PlayState<'a>>,
    /// For each lane, the distance of its play's `nearest`, in an array for SIMD comparison.
    least_distances: [f64; N],
    /// No gamepad has anything due before this frame.
    next_press_frame: u32,
    /// The lanes whose plays are not over.
    playing: MaskOf<B>,
}

struct PlayState<'a> {
    gamepad: Gamepad<'a>,
    nearest: Sample,
    samples: Vec<Sample>,
    checksum: Checksum,
    frames: u32,
}

impl<'a, B: Backend, const N: usize> PlayBatch<'a, B, N> {
    pub fn new(goal: &'a SearchGoal<'a>, backend: B, plays: &'a [Play]) -> Self {
        let scenario = goal.scenario;
        let mut watched = Vec::new();
        // These rules are rare enough to distinguish plays. The ability in use covers the others.
        for rule in notable_rules() {
            watched.push(Quantity::FiredByAnyone(rule));
        }
        for target in &goal.targets {
            watched.extend(target.condition.variables());
        }
        let setups = vec![scenario.setup.clone(); N];
        let simulation = Simulation::new(scenario, backend, setups, &watched);
        let stride =
            (scenario.fps.per_second() as u32 / 10).max(scenario.frame_count() / MAX_SAMPLES);
        let initial_state = |play: &'a Play| PlayState {
            gamepad: Gamepad::new(scenario, &play.inputs),
            nearest: Sample::NONE,
            samples: Vec::with_capacity((scenario.frame_count() / stride) as usize),
            checksum: Checksum::default(),
            frames: 0,
        };
        let mut playing: MaskOf<B> = LaneMask::NONE;
        for lane in 0..plays.len() {
            playing.set_lane(lane, true);
        }
        PlayBatch {
            goal,
            simulation,
            stride,
            notable_rules: notable_rules().count() as u32,
            monitors: goal
                .targets
                .iter()
                .map(|one| ConditionMonitor::new(one.condition, scenario.fps))
                .collect(),
            max_to_false: vec![[0.0; N]; goal.targets.len()],
            is_undecided: vec![false; goal.targets.len()],
            vacuity: VacuityMonitor::new(scenario),
            plays: plays.iter().map(initial_state).collect(),
            least_distances: [f64::INFINITY; N],
            next_press_frame: 0,
            playing,
        }
    }

    pub fn run(self) -> Vec<Trial> {
        self.run_with(|simulation, _| {
            simulation.run_frame();
            true
        })
    }

    /// The plays are abandoned if `run_frame` returns false. It may mark targets as undecided.
    pub fn run_with(
        mut self,
        mut run_frame: impl FnMut(&mut Simulation<'a, B>, &mut [bool]) -> bool,
    ) -> Vec<Trial> {
        let mut abandoned: MaskOf<B> = LaneMask::NONE;
        while !self.simulation.is_over() && self.playing.any() {
            self.press_buttons();
            let has_run = run_frame(&mut self.simulation, &mut self.is_undecided);
            if has_run {
                self.observe();
            }
            let is_poll_due =
                self.simulation.frame().is_multiple_of(SearchGoal::FRAMES_BETWEEN_POLLS);
            if !has_run || (is_poll_due && self.goal.must_stop()) {
                abandoned = self.playing;
                break;
            }
        }
        for lane in self.playing.lanes() {
            self.end(lane);
        }
        let trial = |(lane, state): (usize, PlayState)| Trial {
            release: state.gamepad.pending_release(),
            play: Play { inputs: state.gamepad.played },
            acts: state.gamepad.acts,
            nearest: state.nearest,
            samples: state.samples,
            frames: state.frames,
            checksum: state.checksum,
            audit: None,
            prerequisites: self.vacuity.in_lane(lane),
            is_abandoned: abandoned.get_lane(lane),
        };
        self.plays.into_iter().enumerate().map(trial).collect()
    }

    fn end(&mut self, lane: usize) {
        self.playing.set_lane(lane, false);
        self.plays[lane].frames = self.simulation.frame();
    }

    fn press_buttons(&mut self) {
        let frame = self.simulation.frame() + 1;
        if frame < self.next_press_frame {
            return;
        }
        for lane in self.playing.lanes() {
            let gamepad = &mut self.plays[lane].gamepad;
            if gamepad.next_frame > frame {
                continue;
            }
            if Some(gamepad.acts.len()) == self.goal.max_acts {
                self.end(lane);
            } else if let Some(act) = gamepad.press(frame, self.simulation.leader_status(lane)) {
                self.simulation.queue_act(lane, act);
            }
        }
        let next_frames = self.playing.lanes().map(|lane| self.plays[lane].gamepad.next_frame);
        self.next_press_frame = next_frames.min().unwrap_or(u32::MAX);
    }

    fn observe(&mut self) {
        let (simulation, targets) = (&self.simulation, &self.goal.targets);
        self.monitors.iter_mut().for_each(|monitor| monitor.observe(simulation));
        if targets.iter().any(|target| target.expectation.is_some()) {
            self.vacuity.observe(simulation.frame(), self.playing, |index, formula, lanes| {
                let target = targets.iter().position(|target| target.expectation == Some(index));
                target.map_or(LaneMask::NONE, |at| {
                    self.monitors[at].formula_holds(simulation, formula, lanes)
                })
            });
        }
        let distances = self.distances();
        if self.simulation.frame().is_multiple_of(self.stride) {
            self.take_samples(&distances);
        }
        if self.goal.audit_properties.is_some() {
            self.update_checksums();
        }
        let mut nearer: MaskOf<B> = LaneMask::NONE;
        for (lane, (distance, least)) in distances.iter().zip(&self.least_distances).enumerate() {
            nearer.set_lane(lane, distance < least);
        }
        for lane in (nearer & self.playing).lanes() {
            self.least_distances[lane] = distances[lane];
            self.plays[lane].nearest = self.sample(lane, distances[lane]);
            if distances[lane] == 0.0 {
                self.end(lane);
            }
        }
    }

    fn take_samples(&mut self, distances: &[f64; N]) {
        for lane in self.playing.lanes() {
            // Little can be done from mid-air, and a long fall would flood the archive.
            let can_act = self.simulation.is_leader_standing(lane) || {
                let status = self.simulation.leader_status(lane);
                status.can_jump || status.ability == Ability::Fly
            };
            if can_act {
                let sample = self.sample(lane, distances[lane]);
                self.plays[lane].samples.push(sample);
            }
        }
    }

    fn update_checksums(&mut self) {
        for lane in self.playing.lanes() {
            for who in 0..self.simulation.counters.len() {
                self.plays[lane].checksum.add(self.simulation.scene.backend.entity(who, lane));
            }
        }
    }

    /// In each lane, the least branch distance among the targets that this frame can meet.
    fn distances(&mut self) -> [f64; N] {
        let simulation = &self.simulation;
        let frame = simulation.frame();
        let mut least = [f64::MAX; N];
        for (target, monitor, max_to_false, &is_undecided) in
            izip!(&self.goal.targets, &self.monitors, &mut self.max_to_false, &self.is_undecided)
        {
            if !target.frames.contains(&frame) {
                continue;
            }
            let robustness = monitor.robustness(simulation);
            let distances = match target.objective {
                Objective::HoldsOnce => robustness.map(|one| one.distance_to(true)),
                Objective::FailsOnce => robustness.map(|one| one.distance_to(false)),
                Objective::NeverHolds => {
                    for lane in 0..N {
                        max_to_false[lane] =
                            max_to_false[lane].max(robustness[lane].distance_to(false));
                    }
                    if frame < *target.frames.end() {
                        continue;
                    }
                    let may_fail = target
                        .expectation
                        .map_or(LaneMask::ALL, |index| self.vacuity.may_fail(index));
                    array::from_fn(|lane| {
                        if may_fail.get_lane(lane) { max_to_false[lane] } else { f64::MAX }
                    })
                }
            };
            // An unknown is as far from true as a false flag.
            let distances =
                if is_undecided { distances.map(|one| one.max(1.0)) } else { distances };
            for lane in 0..N {
                least[lane] =
                    if distances[lane] < least[lane] { distances[lane] } else { least[lane] };
            }
        }
        least
    }

    fn sample(&self, lane: usize, distance: f64) -> Sample {
        let mut fired: u64 = 0;
        for counters in &self.simulation.counters {
            fired = fired.rotate_left(self.notable_rules) ^ counters.notable_bits[lane];
        }
        let gamepad = &self.plays[lane].gamepad;
        Sample {
            frame: self.simulation.frame(),
            distance,
            acts: gamepad.acts.len(),
            leader: self.simulation.scene.leader.body.position.get_lane(lane),
            ability: gamepad.ability(),
            fired,
        }
    }
}
