//! Plays some plays side by side, and notes how near each came, and where it went.

use fearless_simd::prelude::*;
use std::convert::Infallible;

use super::audit::{Audit, Checksum, audit};
use super::gamepad::Gamepad;
use super::input::Play;
use super::quest::{Quest, Wanted};
use crate::engine::dispatch::with_best_simd;
use crate::lanes::{Column, LANES};
use crate::scenario::{Ability, Act, Measure, Quantity, Variable};
use crate::sim::{Ensemble, Simulation, Solo, Troupe, Unwatched};
use crate::spec::catalogue::RuleKind;
use crate::spec::{Rule, Vec3};

/// A play leaves a mark about ten times a second, but no more often than this in all.
const MOST_MARKS: u32 = 200;

/// What came of one play.
#[derive(Clone, Debug)]
pub struct Trial {
    /// As far as it took effect.
    pub play: Play,
    pub acts: Vec<Act>,
    /// If it stopped early with an ability in use, the act that would have ended that.
    pub release: Option<Act>,
    /// The frame on which it came nearest.
    pub nearest: Mark,
    pub marks: Vec<Mark>,
    /// How many frames were played, and what the followers did in them, if the quest is audited.
    pub frames: u32,
    pub checksum: Checksum,
    pub audit: Option<Audit>,
}

/// A moment of a play.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub frame: u32,
    /// How far the nearest target is. At 0 it is met.
    pub distance: f64,
    /// How many acts led here.
    pub acts: usize,
    pub leader: Vec3,
    pub ability: Ability,
    /// A bit for each follower and notable rule that has fired. They wrap around.
    pub fired: u64,
}

impl Trial {
    pub fn succeeded(&self) -> bool {
        self.nearest.distance == 0.0
    }
}

/// The counts of the rules that are rare enough to tell plays apart. The ability tells of the rest.
fn notable_firings(followers: usize) -> Vec<Variable> {
    let mut counts = Vec::new();
    for &rule in Rule::ALL {
        let is_notable = matches!(rule.entry().kind, RuleKind::Teleport | RuleKind::Jump);
        if is_notable || rule == Rule::LateFailsafe {
            for who in 0..followers {
                counts
                    .push(Variable::now(Quantity::Measured { who, measure: Measure::Fired(rule) }));
            }
        }
    }
    counts
}

/// A trial does not depend on the other plays, nor on the implementation.
pub fn try_plays(quest: &Quest, plays: &[Play]) -> Vec<Trial> {
    let (reading, followers) = (quest.scenario.reading, quest.scenario.setup.followers.len());
    let mut trials = Vec::with_capacity(plays.len());
    if quest.on_engine {
        for block in plays.chunks(LANES) {
            trials.extend(with_best_simd!(simd => in_lanes(simd, quest, block)));
        }
    } else {
        for one in plays.chunks(1) {
            trials
                .extend(Table::new(quest, Solo::new(Unwatched, reading, followers), one, 1).play());
        }
    }
    if let Some(properties) = quest.audited {
        for trial in &mut trials {
            let found =
                audit(quest.scenario, properties, &trial.acts, trial.frames, trial.checksum);
            if !found.held() && !trial.succeeded() {
                trial.nearest = Mark {
                    frame: trial.frames,
                    distance: 0.0,
                    acts: trial.acts.len(),
                    ..trial.nearest
                };
            }
            trial.audit = Some(found);
        }
    }
    trials
}

fn in_lanes<S: Simd>(simd: S, quest: &Quest, plays: &[Play]) -> Vec<Trial> {
    let troupe = Ensemble::new(simd, quest.scenario.reading, quest.scenario.setup.followers.len());
    Table::new(quest, troupe, plays, LANES).play()
}

/// The plays that share a simulation, one in each lane.
struct Table<'a, T: Troupe> {
    quest: &'a Quest<'a>,
    simulation: Simulation<'a, T>,
    notable: Vec<Variable>,
    seats: Vec<Seat<'a>>,
}

struct Seat<'a> {
    gamepad: Gamepad<'a>,
    nearest: Mark,
    marks: Vec<Mark>,
    /// For each target that must never hold, how deeply it has held so far.
    depths: Vec<f64>,
    checksum: Checksum,
    frames: u32,
    is_over: bool,
}

impl<'a, T: Troupe<Error = Infallible>> Table<'a, T> {
    fn new(quest: &'a Quest<'a>, troupe: T, plays: &'a [Play], lanes: usize) -> Self {
        let scenario = quest.scenario;
        let notable = notable_firings(scenario.setup.followers.len());
        let mut watched = notable.clone();
        for target in &quest.targets {
            watched.extend(target.condition.variables());
        }
        let setups = vec![scenario.setup.clone(); lanes];
        let simulation = Simulation::new(scenario, troupe, setups, &watched);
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
            marks: Vec::new(),
            depths: vec![0.0; quest.targets.len()],
            checksum: Checksum::default(),
            frames: 0,
            is_over: false,
        };
        Table { quest, simulation, notable, seats: plays.iter().map(seat).collect() }
    }

    fn play(mut self) -> Vec<Trial> {
        let scenario = self.quest.scenario;
        let stride = (scenario.fps.per_second() as u32 / 10).max(scenario.frames() / MOST_MARKS);
        while !self.simulation.is_over() && self.seats.iter().any(|seat| !seat.is_over) {
            self.press_buttons();
            let Ok(()) = self.simulation.run_frame();
            self.observe(self.simulation.frame().is_multiple_of(stride));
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
            seat.is_over = seat.gamepad.acts.len() == self.quest.most_acts;
            if !seat.is_over
                && let Some(act) = seat.gamepad.press(frame, footing)
            {
                self.simulation.cue(lane, act);
            }
        }
    }

    fn observe(&mut self, leaves_marks: bool) {
        for lane in 0..self.seats.len() {
            if self.seats[lane].is_over {
                continue;
            }
            let distance = self.distance(lane);
            if distance < self.seats[lane].nearest.distance {
                self.seats[lane].nearest = self.mark(lane, distance);
            }
            // There is little to be done from mid-air, and a fall has no end of new places.
            let footing = self.simulation.footing(lane);
            if leaves_marks
                && (footing.can_jump || self.seats[lane].gamepad.ability() == Ability::Fly)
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

    /// How far the nearest target is, of those that this frame can meet.
    fn distance(&mut self, lane: usize) -> f64 {
        let frame = self.simulation.frame();
        let mut least = f64::MAX;
        for (target, depth) in self.quest.targets.iter().zip(&mut self.seats[lane].depths) {
            if !target.frames.contains(&frame) {
                continue;
            }
            let distances =
                target.condition.distances(&|variable| self.simulation.read(variable, lane));
            *depth = depth.max(distances.from_failing);
            match target.wanted {
                Wanted::HoldsOnce => least = least.min(distances.from_holding),
                Wanted::FailsOnce => least = least.min(distances.from_failing),
                Wanted::NeverHolds if frame == *target.frames.end() => least = least.min(*depth),
                Wanted::NeverHolds => {}
            }
        }
        least
    }

    fn mark(&self, lane: usize, distance: f64) -> Mark {
        let mut fired: u64 = 0;
        for &count in &self.notable {
            fired = fired.rotate_left(1) ^ u64::from(self.simulation.read(count, lane) > 0.0);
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
