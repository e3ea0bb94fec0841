//! Generates the test vectors for a port: calls with realistic numbers, none of them borderline.
//!
//! The first few hundred are chosen from a large pool by greedy set cover, to cover in this order
//! every rule, every side of every threshold, and every flag wherever it alone decides something
//! (see `coverage.rs`). The rest are random.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use followspec_calls::generator::{BoundarySolver, CaseGenerator, Rng, random_call};
use followspec_calls::rounding::is_robust_to_rounding;
use followspec_calls::{Case, History, LawResults, LawSet, Step, Trace};
use followspec_spec::catalogue::Threshold;
use followspec_spec::{Call, Reading, Rule, Verdict};

use super::coverage::{BOUNDARY_MARGIN, CoverageScore, Feature, features, is_decisive};
use crate::property::{CallExpression, Property, PropertyTallies, Scope, truth_values, verdicts};
use crate::search::{CallSearch, Goal};

/// How many generated calls the covering set is chosen from.
const POOL_SIZE: u64 = 30_000;

/// In how many calls of the pool each threshold's boundary values are solved for.
const SOLVED_PER_THRESHOLD: u32 = 200;

/// The search for a condition gives up after this many episodes in a row miss it.
const MAX_EPISODES: u64 = 256;

/// The most calls in a history that tests the laws over time, and the most tries to find them.
const MAX_LAW_HISTORY: usize = 3;
const CONTINUATION_ATTEMPTS: usize = 8;

/// Which test vectors to generate. The same settings always give the same calls.
#[derive(Clone, Copy)]
pub struct TestVectors<'a> {
    pub seed: u64,
    pub reading: Reading,
    /// Only this call.
    pub call: Option<Call>,
    /// Only calls in which this rule fires.
    pub rule: Option<Rule>,
    /// Only calls that satisfy this, given the model's answer. It must not use time.
    pub condition: Option<&'a CallExpression>,
}

/// A case of the pool, and those of its features that no chosen case has.
struct Candidate {
    case: Case,
    uncovered: Vec<Feature>,
}

impl TestVectors<'_> {
    /// The stream is endless, unless few or no calls pass the filters.
    pub fn cases(self) -> impl Iterator<Item = Case> {
        let (covering, random) = self.covering_and_random();
        covering.into_iter().chain(random)
    }

    fn covering_and_random(self) -> (Vec<Case>, impl Iterator<Item = Case>) {
        let covering = self.covering_set();
        let end = if covering.is_empty() { POOL_SIZE } else { u64::MAX };
        (covering, self.generate(POOL_SIZE..end))
    }

    /// The same cases. A random one in which a law over time applies has more calls after it.
    fn histories(self) -> impl Iterator<Item = History> {
        let (covering, random) = self.covering_and_random();
        let covering = covering.into_iter().map(|case| History::new(vec![case]));
        covering.chain(random.zip(0..).map(move |(case, index)| self.continue_laws(case, index)))
    }

    /// Adds calls for as long as one can be found in which a law over time still applies.
    fn continue_laws(&self, first: Case, index: u64) -> History {
        let held_after = |step: &Step, held: LawSet| {
            let held = LawResults::evaluate(&step.outcome, &step.case, held).held;
            LawSet::from_iter(held.iter().filter(|law| law.uses_time()))
        };
        let rng = &mut Rng::new(!self.seed, index);
        let mut steps = vec![Step::on_model(first)];
        let mut held = held_after(&steps[0], LawSet::EMPTY);
        for _ in 0..CONTINUATION_ATTEMPTS {
            if held.is_empty() || steps.len() == MAX_LAW_HISTORY {
                break;
            }
            let generator = CaseGenerator::realistic(first.call, self.reading);
            let donor = generator.generate(rng);
            let mut case = generator.generate_next(&steps[steps.len() - 1].case, &donor, rng);
            case.call = self.call.unwrap_or(case.call);
            let step = Step::on_model(case);
            let still_held = held_after(&step, held);
            if still_held.iter().any(|law| held.contains(law)) && self.accepts(&case) {
                steps.push(step);
                held = still_held;
            }
        }
        History::of(&steps)
    }

    /// Whether the case passes the filters, and rounding cannot change its outcome.
    pub fn accepts(&self, case: &Case) -> bool {
        let trace = Trace::new(case);
        let holds =
            |condition| truth_values(condition, &[Step::new(*case, trace.outcome)]).eq([true]);
        self.rule.is_none_or(|rule| trace.outcome.rules.contains(rule))
            && self.condition.is_none_or(holds)
            && is_robust_to_rounding(case, &trace)
    }

    pub(super) fn search(&self) -> CallSearch {
        let TestVectors { seed, reading, call, .. } = *self;
        CallSearch { seed, reading, scope: Scope::Ordinary, call, realistic: true }
    }

    fn generate(self, indices: Range<u64>) -> impl Iterator<Item = Case> {
        let goal = self.condition.map(Goal::satisfying);
        let generate = move |index: u64| match &goal {
            None => Some(self.random_case(index)),
            // The stream ends when the search fails.
            Some(goal) => self.search_case(goal, index).map(Some),
        };
        indices.map_while(generate).flatten()
    }

    fn random_case(&self, index: u64) -> Option<Case> {
        let rng = &mut Rng::new(self.seed, index);
        let call = self.call.unwrap_or(random_call(rng));
        let case = CaseGenerator::realistic(call, self.reading).generate(rng);
        self.accepts(&case).then_some(case)
    }

    fn search_case(&self, goal: &Goal, index: u64) -> Option<Case> {
        let episodes = index * MAX_EPISODES..(index + 1) * MAX_EPISODES;
        episodes
            .flat_map(|number| self.search().episode(goal, number))
            .map(|steps| steps[0].case)
            .find(|case| self.accepts(case))
    }

    /// The cases of the pool that were the first to have some feature.
    fn candidates(&self) -> Vec<Candidate> {
        let mut seen = HashSet::new();
        let mut candidates = Vec::new();
        let mut consider = |case: Case, trace: &Trace| {
            let features = features(&case, trace);
            if features.iter().any(|feature| !seen.contains(feature)) {
                seen.extend(features.iter().copied());
                candidates.push(Candidate { case, uncovered: features });
            }
        };
        let mut solved: HashMap<Threshold, u32> = HashMap::new();
        for case in self.generate(0..POOL_SIZE) {
            let trace = Trace::new(&case);
            consider(case, &trace);
            for (index, comparison) in trace.comparisons.iter().enumerate() {
                let solved = solved.entry(comparison.threshold).or_default();
                if *solved < SOLVED_PER_THRESHOLD && is_decisive(&case, &trace, index) {
                    *solved += 1;
                    for case in
                        boundary_cases(&case, &trace, index).filter(|case| self.accepts(case))
                    {
                        consider(case, &Trace::new(&case));
                    }
                }
            }
        }
        candidates
    }

    /// Greedy set cover: takes the candidate that covers most, until every feature is covered.
    fn covering_set(&self) -> Vec<Case> {
        let mut candidates = self.candidates();
        let mut chosen = Vec::new();
        while let Some(index) = (0..candidates.len())
            .max_by_key(|&index| CoverageScore::of(&candidates[index].uncovered))
        {
            let best = candidates.swap_remove(index);
            if best.uncovered.is_empty() {
                break;
            }
            for other in &mut candidates {
                other.uncovered.retain(|feature| !best.uncovered.contains(feature));
            }
            chosen.push(best.case);
        }
        // Start with `follow`, so that a port that has only that call answers before it fails.
        if let Some(index) = chosen.iter().position(|case| case.call == Call::Follow) {
            chosen[..=index].rotate_right(1);
        }
        chosen
    }
}

/// The case with one comparison moved onto its limit, and just to either side. The generator's own
/// boundary values would leave a threshold that few calls reach to luck.
fn boundary_cases<'a>(
    case: &'a Case,
    trace: &'a Trace,
    index: usize,
) -> impl Iterator<Item = Case> {
    // The second is for a limit of 0, and for a small constant within a large limit, as in `face`.
    let margins =
        [f64::from(trace.comparisons[index].limit), 0.5].map(|size| size * BOUNDARY_MARGIN);
    let mut solver =
        BoundarySolver::new(case, trace, index).expect("the trace has that comparison");
    margins.into_iter().flat_map(|margin| [-margin, margin]).chain([0.0]).filter_map(
        move |offset| {
            solver.offset = offset;
            solver.inputs().iter().find_map(|&input| {
                let number = solver.solve(input, Ordering::Equal)?;
                input.is_realistic(number).then(|| input.with_value(case, number))
            })
        },
    )
}

/// What `conform` asks: each test vector, followed by a call or a history from a search that tries to
/// break one of the user's properties. The properties take turns.
pub fn conformance_cases<'a>(
    vectors: TestVectors<'a>,
    properties: &PropertyTallies,
) -> impl Iterator<Item = History> + use<'a> {
    let mut targets = Vec::new();
    for tally in &properties.tallies {
        let mut goal = Goal::violating(&tally.property);
        if let Some(condition) = vectors.condition {
            goal = goal.restricted_to(condition);
        }
        targets.push((goal, tally.property.clone()));
    }
    vectors.histories().enumerate().flat_map(move |(number, history)| {
        let mut cases = vec![history];
        if let Some(round) = number.checked_div(targets.len()) {
            let (goal, property) = &targets[number % targets.len()];
            let episode = vectors.search().episode(goal, number as u64);
            // A port may meet the premise where the model just misses it.
            let fallback = if round % 2 == 0 { Verdict::Holds } else { Verdict::DoesNotApply };
            let accepted = episode.filter_map(|mut steps| {
                steps.truncate(steps.iter().take_while(|step| vectors.accepts(&step.case)).count());
                (!steps.is_empty()).then_some(steps)
            });
            cases.extend(best_history(accepted, property, fallback));
        }
        cases
    })
}

/// A history in which the model breaks the property, or else one that ends with the fallback verdict,
/// or any.
fn best_history(
    histories: impl Iterator<Item = Vec<Step>>,
    property: &Property,
    fallback: Verdict,
) -> Option<History> {
    let best = histories.max_by_key(|steps| match verdicts(&property.expression, steps).last() {
        Some(Verdict::Broken) => 2,
        verdict => u8::from(verdict == Some(fallback)),
    });
    best.map(|steps| History::of(&steps))
}
