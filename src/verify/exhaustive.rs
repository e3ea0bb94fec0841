//! Every path through the model's decisions, with each threshold from all three sides.
//!
//! The paths are found by watching the model, so a new rule or comparison joins them unasked. Each
//! known path has a witness. Its neighbours differ from it in one flag, integer or erratum, or put
//! one comparison below, on or above its limit. All are checked, and any that takes a new path is a
//! witness in turn. When none is left, random calls audit the result; the search resumes from any
//! path that they add, and ends with an audit that adds none.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;

use super::{Agreement, Oracle};
use crate::call::{Case, Part, toggled};
use crate::call::{Event, Trace};
use crate::cases::{Aim, alternatives, plain_case};
use crate::parallel::{Shard, Workers};
use crate::spec::catalogue::{Role, Stage};
use crate::spec::{Call, Comparison, Rule};

const STARTERS: u64 = 100_000;
const AUDIT: u64 = 1_000_000;
const SIDES: [Ordering; 3] = [Ordering::Less, Ordering::Equal, Ordering::Greater];

#[derive(Default)]
pub struct Coverage {
    pub tally: Agreement,
    pub paths: u64,
    /// The decisions on numbers, counted once on each path that makes them.
    pub thresholds: u64,
    /// Those that were met just below, exactly on, and just above the limit.
    pub from_all_sides: u64,
}

/// Every shard makes the whole search, and checks its share of the calls.
pub fn exhaustive(
    seed: u64,
    shard: Shard,
    workers: &impl Workers,
    mut progress: impl FnMut(&Coverage),
) -> Coverage {
    let mut search =
        Search { shard, workers, known: HashSet::new(), coverage: Coverage::default() };
    let mut witnesses = search.sample(0..STARTERS, plain_case);
    for audit in 0.. {
        while !witnesses.is_empty() {
            witnesses = search.expand(&witnesses, &mut progress);
        }
        let cases = audit * AUDIT..(audit + 1) * AUDIT;
        witnesses = search.sample(cases, |index| super::case(seed, index));
        if witnesses.is_empty() {
            break;
        }
    }
    search.coverage
}

struct Search<'a, W> {
    shard: Shard,
    workers: &'a W,
    known: HashSet<u64>,
    coverage: Coverage,
}

/// One thread's share of a round.
#[derive(Default)]
struct Harvest {
    coverage: Coverage,
    new_paths: Vec<(u64, Case)>,
}

impl<W: Workers> Search<'_, W> {
    /// Runs the jobs, and returns a witness for each path that they are the first to take.
    fn round(
        &mut self,
        jobs: std::ops::Range<u64>,
        job: impl Fn(u64, &mut Coverage) -> Vec<Case> + Sync,
        mut progress: impl FnMut(&Coverage),
    ) -> Vec<Case> {
        let share = self.shard.range(jobs.end - jobs.start);
        let known = &self.known;
        let work = |index: u64| {
            let (mut harvest, mut oracle) = (Harvest::default(), Oracle::default());
            let cases = job(index, &mut harvest.coverage);
            if share.contains(&(index - jobs.start)) {
                oracle.check(&cases);
                harvest.coverage.tally = oracle.tally;
            } else {
                harvest.coverage = Coverage::default();
            }
            let paths = cases.into_iter().map(|case| (path(&case, &Trace::of(&case), None), case));
            harvest.new_paths = paths.filter(|(path, _)| !known.contains(path)).collect();
            harvest
        };
        let (mut found, mut witnesses, total) = (HashSet::new(), Vec::new(), &mut self.coverage);
        let _ = self.workers.in_order::<_, ()>(jobs.clone(), work, |harvest| {
            let fresh = harvest.new_paths.into_iter().filter(|(path, _)| found.insert(*path));
            witnesses.extend(fresh.map(|(_, case)| case));
            total.tally.add(harvest.coverage.tally);
            total.paths += harvest.coverage.paths;
            total.thresholds += harvest.coverage.thresholds;
            total.from_all_sides += harvest.coverage.from_all_sides;
            progress(total);
            ControlFlow::Continue(())
        });
        self.known.extend(found);
        witnesses
    }

    fn sample(
        &mut self,
        indices: std::ops::Range<u64>,
        case: impl Fn(u64) -> Case + Sync,
    ) -> Vec<Case> {
        const JOB: u64 = 2000;
        let job = |job: u64, _: &mut Coverage| (job * JOB..(job + 1) * JOB).map(&case).collect();
        self.round(indices.start / JOB..indices.end / JOB, job, |_| {})
    }

    fn expand(&mut self, witnesses: &[Case], progress: impl FnMut(&Coverage)) -> Vec<Case> {
        let chunks: Vec<&[Case]> = witnesses.chunks(16).collect();
        let job = |job: u64, coverage: &mut Coverage| {
            chunks[job as usize].iter().flat_map(|it| neighbours(it, coverage)).collect()
        };
        self.round(0..chunks.len() as u64, job, progress)
    }
}

/// The comparisons inside `face` and `unit` choose a value, and no later decision turns on them.
/// They are aimed at on every path, but do not multiply the paths.
fn is_decision(comparison: &Comparison) -> bool {
    comparison.threshold.entry().role == Role::Decision
}

/// The events that make up a path. To `late_update`, `follow` is one step with five ways out.
fn course<'a>(case: &Case, trace: &'a Trace) -> impl Iterator<Item = Event> + 'a {
    let (is_late, mut inside_follow) = (case.call == Call::LateUpdate, false);
    trace.events.iter().copied().filter(move |event| match *event {
        Event::Fired(rule) if is_late => {
            let is_own = rule.entry().stage == Stage::Late;
            inside_follow = !is_own;
            is_own || rule.entry().stage == Stage::Choice || rule == Rule::TempNoPlayer
        }
        _ => !inside_follow,
    })
}

/// A fingerprint of the path, or of the part of it that leads to one comparison.
fn path(case: &Case, trace: &Trace, until: Option<usize>) -> u64 {
    let mut bytes = Vec::with_capacity(128);
    for event in course(case, trace).take_while(|&event| Some(event) != until.map(Event::Compared))
    {
        bytes.extend(match event {
            Event::Fired(rule) => [0, rule as u8, 0],
            Event::Consulted(it) => [1, it as u8, case.reading.has(it).into()],
            Event::Compared(nth) if is_decision(&trace.comparisons[nth]) => {
                let Comparison { threshold, holds, .. } = trace.comparisons[nth];
                [2, threshold as u8, holds.into()]
            }
            Event::Compared(_) => continue,
        });
    }
    let mut hasher = DefaultHasher::new();
    (case.call, bytes).hash(&mut hasher);
    hasher.finish()
}

fn neighbours(witness: &Case, coverage: &mut Coverage) -> Vec<Case> {
    let trace = Trace::of(witness);
    let mut cases = vec![*witness];
    coverage.paths += 1;
    for event in course(witness, &trace) {
        if let Event::Compared(nth) = event {
            let before = cases.len();
            cases.extend(SIDES.into_iter().filter_map(|side| on_side(witness, &trace, nth, side)));
            if is_decision(&trace.comparisons[nth]) {
                coverage.thresholds += 1;
                coverage.from_all_sides += u64::from(cases.len() - before == SIDES.len());
            }
        }
    }
    cases.extend(alternatives(witness).map(|(_, case)| case));
    cases.extend([Part::Player, Part::Following].map(|part| part.toggled(witness)));
    for erratum in trace.consulted().errata() {
        cases.push(Case { reading: toggled(witness.reading, erratum), ..*witness });
    }
    cases.extend(Call::ALL.iter().map(|&call| Case { call, ..*witness }));
    cases
}

/// A call that comes to the nth comparison by the same path, and meets it on that side.
fn on_side(witness: &Case, trace: &Trace, nth: usize, side: Ordering) -> Option<Case> {
    let way_there = path(witness, trace, Some(nth));
    let mut levers = Aim::new(witness, trace, nth)?.levers().to_vec();
    // A number that is compared as it stands disturbs nothing else, so it is tried first.
    let Comparison { value, limit, .. } = trace.comparisons[nth];
    levers.sort_by_key(|lever| !lever.get(witness).is_some_and(|it| it == value || it == limit));

    // One lever may step over an exact tie. The next then starts from that near miss.
    let mut start = *witness;
    for &lever in levers.iter().cycle().take(2 * levers.len()) {
        let start_trace = Trace::of(&start);
        let Some(number) = Aim::new(&start, &start_trace, nth)?.solve(lever, side) else {
            continue;
        };
        let case = lever.moved(&start, number);
        let reached = Trace::of(&case);
        let Some(met) = reached.comparisons.get(nth) else { continue };
        if met.threshold == trace.comparisons[nth].threshold
            && path(&case, &reached, Some(nth)) == way_there
        {
            if met.value.partial_cmp(&met.limit) == Some(side) {
                return Some(case);
            }
            start = case;
        }
    }
    None
}
