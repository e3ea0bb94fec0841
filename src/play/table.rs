//! Plays some plays side by side, and notes how near each came, and where it went.

use std::convert::Infallible;

use super::audit::Checksum;
use super::gamepad::Gamepad;
use super::input::Play;
use super::quest::{Quest, Wanted};
use super::trial::{Mark, Trial};
use crate::lanes::Column;
use crate::scenario::{Ability, Quantity, Variable};
use crate::sim::{Simulation, Troupe};
use crate::spec::catalogue::RuleKind;
use crate::spec::{Rule, Vec3};

/// A play leaves a mark about ten times a second, but no more often than this in all.
const MOST_MARKS: u32 = 200;

/// Whether the rule is rare enough to tell plays apart. The ability tells of the rest.
fn is_notable(rule: &Rule) -> bool {
    matches!(rule.entry().kind, RuleKind::Teleport | RuleKind::Jump) || *rule == Rule::LateFailsafe
}

/// The plays that share a simulation, one in each of its N lanes.
pub struct Table<'a, T: Troupe, const N: usize> {
    quest: &'a Quest<'a>,
    simulation: Simulation<'a, T>,
    /// How many frames there are from one mark to the next.
    stride: u32,
    notable: Vec<Rule>,
    /// For each target that must never hold, how deeply it has held so far in each lane.
    depths: Vec<[f64; N]>,
    seats: Vec<Seat<'a>>,
}

struct Seat<'a> {
    gamepad: Gamepad<'a>,
    nearest: Mark,
    marks: Vec<Mark>,
    checksum: Checksum,
    frames: u32,
    is_over: bool,
}

impl<'a, T: Troupe<Error = Infallible>, const N: usize> Table<'a, T, N> {
    pub fn new(quest: &'a Quest<'a>, troupe: T, plays: &'a [Play]) -> Self {
        let scenario = quest.scenario;
        let notable: Vec<Rule> = Rule::ALL.iter().copied().filter(is_notable).collect();
        let mut watched = Vec::new();
        for &rule in &notable {
            watched.push(Variable::now(Quantity::FiredByAnyone(rule)));
        }
        for target in &quest.targets {
            watched.extend(target.condition.variables());
        }
        let setups = vec![scenario.setup.clone(); N];
        let simulation = Simulation::new(scenario, troupe, setups, &watched);
        let stride = (scenario.fps.per_second() as u32 / 10).max(scenario.frames() / MOST_MARKS);
        let nowhere = Mark {
            frame: 0,
            distance: f64::INFINITY,
            acts: 0,
            leader: Vec3::ZERO,
            ability: Ability::None,
            fired: 0,
        };
        let seat = |play: &'a Play| Seat {
            gamepad: Gamepad::new(scenario, play),
            nearest: nowhere,
            marks: Vec::with_capacity((scenario.frames() / stride) as usize),
            checksum: Checksum::default(),
            frames: 0,
            is_over: false,
        };
        let depths = vec![[0.0; N]; quest.targets.len()];
        Table {
            quest,
            simulation,
            stride,
            notable,
            depths,
            seats: plays.iter().map(seat).collect(),
        }
    }

    pub fn play(mut self) -> Vec<Trial> {
        while !self.simulation.is_over() && self.seats.iter().any(|seat| !seat.is_over) {
            self.press_buttons();
            let Ok(()) = self.simulation.run_frame();
            self.observe();
        }
        let trial = |seat: Seat| Trial {
            release: seat.gamepad.release_to_come(),
            play: Play { inputs: seat.gamepad.played },
            acts: seat.gamepad.acts,
            nearest: seat.nearest,
            marks: seat.marks,
            frames: seat.frames,
            checksum: seat.checksum,
            audit: None,
        };
        self.seats.into_iter().map(trial).collect()
    }

    fn press_buttons(&mut self) {
        let frame = self.simulation.frame() + 1;
        for lane in 0..self.seats.len() {
            if self.seats[lane].is_over || self.seats[lane].gamepad.next_frame > frame {
                continue;
            }
            let footing = self.simulation.footing(lane);
            let seat = &mut self.seats[lane];
            seat.is_over = Some(seat.gamepad.acts.len()) == self.quest.most_acts;
            if !seat.is_over
                && let Some(act) = seat.gamepad.press(frame, footing)
            {
                self.simulation.cue(lane, act);
            }
        }
    }

    fn observe(&mut self) {
        let leaves_marks = self.simulation.frame().is_multiple_of(self.stride);
        let distances = self.distances();
        for lane in 0..self.seats.len() {
            if self.seats[lane].is_over {
                continue;
            }
            let distance = distances[lane];
            if distance < self.seats[lane].nearest.distance {
                self.seats[lane].nearest = self.mark(lane, distance);
            }
            // There is little to be done from mid-air, and a fall has no end of new places.
            if leaves_marks
                && (self.simulation.footing(lane).can_jump
                    || self.seats[lane].gamepad.ability() == Ability::Fly)
            {
                let mark = self.mark(lane, distance);
                self.seats[lane].marks.push(mark);
            }
            let seat = &mut self.seats[lane];
            if self.quest.audited.is_some() {
                for who in 0..self.simulation.tracks.len() {
                    seat.checksum.add(self.simulation.scene.troupe.entity(who, lane));
                }
            }
            seat.frames = self.simulation.frame();
            seat.is_over = distance == 0.0;
        }
    }

    /// In each lane, how far the nearest target is, of those that this frame can meet.
    fn distances(&mut self) -> [f64; N] {
        let simulation = &self.simulation;
        let frame = simulation.frame();
        let read = |variable| std::array::from_fn(|lane| simulation.read(variable, lane));
        let mut least = [f64::MAX; N];
        for (target, depths) in self.quest.targets.iter().zip(&mut self.depths) {
            if !target.frames.contains(&frame) {
                continue;
            }
            let distances = target.condition.distances_in_lanes::<N>(&read);
            for lane in 0..N {
                depths[lane] = depths[lane].max(distances[lane].from_failing);
                least[lane] = least[lane].min(match target.wanted {
                    Wanted::HoldsOnce => distances[lane].from_holding,
                    Wanted::FailsOnce => distances[lane].from_failing,
                    Wanted::NeverHolds if frame == *target.frames.end() => depths[lane],
                    Wanted::NeverHolds => f64::MAX,
                });
            }
        }
        least
    }

    fn mark(&self, lane: usize, distance: f64) -> Mark {
        let mut fired: u64 = 0;
        for &rule in &self.notable {
            for track in &self.simulation.tracks {
                fired = fired.rotate_left(1) ^ u64::from(track.fired(lane).contains(rule));
            }
        }
        let gamepad = &self.seats[lane].gamepad;
        Mark {
            frame: self.simulation.frame(),
            distance,
            acts: gamepad.acts.len(),
            leader: self.simulation.scene.leader.body.position.get(lane),
            ability: gamepad.ability(),
            fired,
        }
    }
}
