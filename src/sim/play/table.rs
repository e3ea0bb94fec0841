//! Plays some plays side by side, and notes how near each came, and where it went.

use std::convert::Infallible;

use super::audit::Checksum;
use super::gamepad::Gamepad;
use super::input::Play;
use super::quest::{SearchGoal, Wanted};
use super::trial::{Sample, Trial};
use crate::{Backend, FlagsOf, Simulation, VacuityMonitor, notable_rules};
use followspec_engine::lanes::{LaneAccess, LaneMask};
use followspec_scenario::{Ability, Quantity, Variable};
use followspec_spec::Vec3;

/// A play leaves a mark about ten times a second, but no more often than this in all.
const MOST_MARKS: u32 = 200;

/// The plays that share a simulation, one in each of its N lanes.
pub struct PlayBatch<'a, T: Backend, const N: usize> {
    quest: &'a SearchGoal<'a>,
    simulation: Simulation<'a, T>,
    /// How many frames there are from one mark to the next.
    stride: u32,
    /// How many bits each follower has in a mark's `fired`.
    notable_rules: u32,
    /// For each target that must never hold, how deeply it has held so far in each lane.
    depths: Vec<[f64; N]>,
    vacuity: VacuityMonitor<'a, FlagsOf<T>>,
    seats: Vec<Lane<'a>>,
    /// The lanes whose plays are not over.
    playing: FlagsOf<T>,
}

struct Lane<'a> {
    gamepad: Gamepad<'a>,
    nearest: Sample,
    marks: Vec<Sample>,
    checksum: Checksum,
    frames: u32,
}

impl<'a, T: Backend<Error = Infallible>, const N: usize> PlayBatch<'a, T, N> {
    pub fn new(quest: &'a SearchGoal<'a>, troupe: T, plays: &'a [Play]) -> Self {
        let scenario = quest.scenario;
        let mut watched = Vec::new();
        // These rules are rare enough to tell plays apart. The ability tells of the rest.
        for rule in notable_rules() {
            watched.push(Variable::current(Quantity::FiredByAnyone(rule)));
        }
        for target in &quest.targets {
            watched.extend(target.condition.variables());
        }
        let setups = vec![scenario.setup.clone(); N];
        let simulation = Simulation::new(scenario, troupe, setups, &watched);
        let stride =
            (scenario.fps.per_second() as u32 / 10).max(scenario.frame_count() / MOST_MARKS);
        let nowhere = Sample {
            frame: 0,
            distance: f64::INFINITY,
            acts: 0,
            leader: Vec3::ZERO,
            ability: Ability::None,
            fired: 0,
        };
        let seat = |play: &'a Play| Lane {
            gamepad: Gamepad::new(scenario, play),
            nearest: nowhere,
            marks: Vec::with_capacity((scenario.frame_count() / stride) as usize),
            checksum: Checksum::default(),
            frames: 0,
        };
        let depths = vec![[0.0; N]; quest.targets.len()];
        let vacuity = VacuityMonitor::new(scenario);
        let seats = plays.iter().map(seat).collect();
        let mut playing: FlagsOf<T> = LaneMask::NONE;
        for lane in 0..plays.len() {
            playing.set_lane(lane, true);
        }
        let notable_rules = notable_rules().count() as u32;
        PlayBatch { quest, simulation, stride, notable_rules, depths, vacuity, seats, playing }
    }

    pub fn play(mut self) -> Vec<Trial> {
        let mut abandoned: FlagsOf<T> = LaneMask::NONE;
        while !self.simulation.is_over() && self.playing.any() {
            self.press_buttons();
            let Ok(()) = self.simulation.run_frame();
            self.observe();
            if self.simulation.frame().is_multiple_of(SearchGoal::FRAMES_BETWEEN_POLLS)
                && (self.quest.is_cancelled)()
            {
                abandoned = self.playing;
                break;
            }
        }
        for lane in self.playing.lanes() {
            self.end(lane);
        }
        let trial = |(lane, seat): (usize, Lane)| Trial {
            release: seat.gamepad.release_to_come(),
            play: Play { inputs: seat.gamepad.played },
            acts: seat.gamepad.acts,
            nearest: seat.nearest,
            marks: seat.marks,
            frames: seat.frames,
            checksum: seat.checksum,
            audit: None,
            met: self.vacuity.in_lane(lane),
            is_abandoned: abandoned.get_lane(lane),
        };
        self.seats.into_iter().enumerate().map(trial).collect()
    }

    fn end(&mut self, lane: usize) {
        self.playing.set_lane(lane, false);
        self.seats[lane].frames = self.simulation.frame();
    }

    fn press_buttons(&mut self) {
        let frame = self.simulation.frame() + 1;
        for lane in self.playing.lanes() {
            let gamepad = &mut self.seats[lane].gamepad;
            if gamepad.next_frame > frame {
                continue;
            }
            if Some(gamepad.acts.len()) == self.quest.max_acts {
                self.end(lane);
            } else if let Some(act) = gamepad.press(frame, self.simulation.footing(lane)) {
                self.simulation.cue(lane, act);
            }
        }
    }

    fn observe(&mut self) {
        if self.quest.targets.iter().any(|target| target.expectation.is_some()) {
            let simulation = &self.simulation;
            self.vacuity.observe(simulation.frame(), self.playing, |formula, lanes| {
                simulation.meets(formula, lanes)
            });
        }
        let distances = self.distances();
        if self.simulation.frame().is_multiple_of(self.stride) {
            self.leave_marks(&distances);
        }
        if self.quest.audit_properties.is_some() {
            self.add_to_checksums();
        }
        for lane in self.playing.lanes() {
            if distances[lane] < self.seats[lane].nearest.distance {
                self.seats[lane].nearest = self.mark(lane, distances[lane]);
                if distances[lane] == 0.0 {
                    self.end(lane);
                }
            }
        }
    }

    fn leave_marks(&mut self, distances: &[f64; N]) {
        for lane in self.playing.lanes() {
            // There is little to be done from mid-air, and a fall has no end of new places.
            let is_flying = self.seats[lane].gamepad.ability() == Ability::Fly;
            if is_flying || self.simulation.footing(lane).can_jump {
                let mark = self.mark(lane, distances[lane]);
                self.seats[lane].marks.push(mark);
            }
        }
    }

    fn add_to_checksums(&mut self) {
        for lane in self.playing.lanes() {
            for who in 0..self.simulation.tracks.len() {
                self.seats[lane].checksum.add(self.simulation.scene.backend.entity(who, lane));
            }
        }
    }

    /// In each lane, how far the nearest target is, of those that this frame can meet.
    fn distances(&mut self) -> [f64; N] {
        let simulation = &self.simulation;
        let frame = simulation.frame();
        let read = |variable| simulation.read_lanes(variable);
        let mut least = [f64::MAX; N];
        for (target, depths) in self.quest.targets.iter().zip(&mut self.depths) {
            if !target.frames.contains(&frame) {
                continue;
            }
            let distances = target.condition.distances_in_lanes::<N>(&read);
            let distances = match target.wanted {
                Wanted::HoldsOnce => distances.map(|distances| distances.to_true),
                Wanted::FailsOnce => distances.map(|distances| distances.to_false),
                Wanted::NeverHolds => {
                    for lane in 0..N {
                        depths[lane] = depths[lane].max(distances[lane].to_false);
                    }
                    if frame < *target.frames.end() {
                        continue;
                    }
                    let may_fail = target
                        .expectation
                        .map_or(LaneMask::ALL, |index| self.vacuity.may_fail(index));
                    std::array::from_fn(|lane| {
                        if may_fail.get_lane(lane) { depths[lane] } else { f64::MAX }
                    })
                }
            };
            for lane in 0..N {
                if distances[lane] < least[lane] {
                    least[lane] = distances[lane];
                }
            }
        }
        least
    }

    fn mark(&self, lane: usize, distance: f64) -> Sample {
        let mut fired: u64 = 0;
        for track in &self.simulation.tracks {
            fired = fired.rotate_left(self.notable_rules) ^ track.notable(lane);
        }
        let gamepad = &self.seats[lane].gamepad;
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
