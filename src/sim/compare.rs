//! Runs side by side, and the first moment at which they part.

use super::{Made, Run};
use crate::call::Trace;
use crate::call::field;
use crate::call::{Case, DEFAULT_TOLERANCE, Outcome, Outputs, Shown, is_close, toggled};
use crate::explain::explain_difference;
use crate::port::PortError;
use crate::spec::catalogue::Operation;
use crate::spec::{Erratum, Rule, Rules, Vec3};
use crate::text::{Number, excerpt, listed, table};

/// When and why a run first parts from the first run.
#[derive(Clone, Debug)]
pub struct Parting {
    pub seconds: f64,
    pub text: String,
}

/// Takes every run to its end. `watch` sees each run after each of its frames. The partings are in
/// the order of the runs after the first.
pub fn side_by_side(
    runs: &mut [Run],
    labels: &[String],
    mut watch: impl FnMut(usize, &Run),
) -> Result<Vec<Option<Parting>>, PortError> {
    let mut partings = vec![None; runs.len() - 1];
    let mut histories = vec![History::default(); runs.len()];
    loop {
        // The run that is furthest behind goes next, so that they keep level in time.
        let due = |run: &Run| run.scenario().fps.seconds_at(run.frame() + 1);
        let unfinished =
            (0..runs.len()).filter(|&it| runs[it].frame() < runs[it].scenario().frames());
        let Some(next) = unfinished.min_by(|&a, &b| due(&runs[a]).total_cmp(&due(&runs[b]))) else {
            let last = |(other, it): (usize, Option<Parting>)| {
                it.or_else(|| at_the_end(&runs[0], &runs[other], [&labels[0], &labels[other]]))
            };
            return Ok((1..).zip(partings).map(last).collect());
        };
        runs[next].advance()?;
        watch(next, &runs[next]);
        histories[next].note(&runs[next]);
        for other in (1..runs.len()).filter(|&other| next == 0 || next == other) {
            let (pair, names) = ([&runs[0], &runs[other]], [labels[0].as_str(), &labels[other]]);
            partings[other - 1] = partings[other - 1].take().or_else(|| {
                if pair[0].scenario().fps == pair[1].scenario().fps {
                    in_a_call(pair, names)
                } else {
                    in_position(pair, names, [&histories[0], &histories[other]])
                }
            });
        }
    }
}

fn differences(a: &Outcome, b: &Outcome) -> Outputs {
    let (mut after, b_effects) = (b.after, Some(&b.effects));
    // A default that differs is a cause, and is found by its effect.
    after.followjump = a.after.followjump;
    Outputs::of_answers((&a.after, &a.effects), (&after, b_effects), DEFAULT_TOLERANCE)
}

/// At one frame rate the runs make the same calls, and part in one of them.
fn in_a_call([one, other]: [&Run; 2], labels: [&str; 2]) -> Option<Parting> {
    let mut pairs = one.calls().iter().zip(other.calls()).filter(|_| one.frame() == other.frame());
    let (a, b) = pairs.find(|(a, b)| !differences(&a.outcome, &b.outcome).is_empty())?;
    let seconds = one.scenario().fps.seconds_at(one.frame());
    let name = excerpt(&one.scenario().names.followers[a.who]);
    let mut text = format!(
        "{} and {} part at {seconds:.3} s (frame {}), in {name}'s {}.\n",
        labels[0],
        labels[1],
        one.frame(),
        a.case.call
    );
    text +=
        &explain_difference(&a.outcome, &b.outcome, differences(&a.outcome, &b.outcome), labels);
    text += &format!("Why: {}\n", cause(a, b, other.knows_rules()));
    Some(Parting { seconds, text })
}

fn cause(a: &Made, b: &Made, is_own: bool) -> String {
    if !is_own && !differences(&b.case.model(), &b.outcome).is_empty() {
        let fired = listed(Trace::of(&a.case).rules());
        return format!("the port answers otherwise in a call where the model fired {fired}.");
    }
    let matters = |&&erratum: &&Erratum| {
        let mut other = Case { reading: toggled(a.case.reading, erratum), ..a.case };
        if erratum == Erratum::FollowjumpDefault {
            other.before.followjump = b.case.before.followjump;
        }
        a.case.reading.has(erratum) != b.case.reading.has(erratum)
            && !differences(&a.outcome, &other.model()).is_empty()
    };
    match listed(Erratum::ALL.iter().filter(matters)) {
        errata if errata.is_empty() => {
            "small differences in earlier calls have added up.".to_owned()
        }
        errata => format!("the readings differ in {errata}."),
    }
}

/// The rules that each follower fired in the last few physics steps.
#[derive(Clone, Default)]
struct History {
    /// Where everyone stood on the first frame after the latest physics step, the leader first.
    positions: Vec<Vec3>,
    steps: u64,
    /// For each follower, the rules of that step and of the one before.
    recent: [Vec<Rules>; 2],
}

impl History {
    fn note(&mut self, run: &Run) {
        let steps = run.scenario().fps.steps_by(run.frame());
        if steps != self.steps || self.positions.is_empty() {
            let followers = run.followers().map(|it| it.position);
            self.positions = std::iter::once(run.leader().position).chain(followers).collect();
            self.recent.swap(0, 1);
            (self.steps, self.recent[0]) = (steps, vec![Rules::default(); self.positions.len()]);
        }
        for call in run.calls() {
            let rules = &mut self.recent[0][call.who];
            *rules = rules.iter().chain(call.outcome.rules.iter()).collect();
        }
    }

    /// Those of the follower's recent rules that move it.
    fn movers(&self, who: usize) -> String {
        let moves = |rule: &Rule| {
            let entry = rule.entry();
            [field!(position), field!(forcemove), field!(deltavelocity)]
                .iter()
                .any(|field| field.is_among(entry.writes))
                || entry.uses.contains(&Operation::Shield)
                || entry.uses.contains(&Operation::Jump)
        };
        let rules: Rules =
            self.recent.iter().filter_map(|it| it.get(who)).flat_map(|it| it.iter()).collect();
        Some(listed(rules.iter().filter(moves)))
            .filter(|it| !it.is_empty())
            .unwrap_or("nothing".to_owned())
    }
}

fn is_apart((a, b): (&Vec3, &Vec3)) -> bool {
    (0..3).any(|axis| !is_close(a[axis], b[axis], 1e-3))
}

/// Runs may agree after every physics step that they share, and yet end on different ones.
fn at_the_end(one: &Run, other: &Run, [a, b]: [&str; 2]) -> Option<Parting> {
    let places = |run: &Run| -> Vec<Vec3> {
        run.followers().map(|it| it.position).chain([run.leader().position]).collect()
    };
    let [seconds, others] = [one, other].map(|run| run.scenario().fps.seconds_at(run.frame()));
    let text = format!(
        "{a} and {b} part only in their last frames, at {seconds:.3} s and {others:.3} s.\n"
    );
    places(one).iter().zip(&places(other)).any(is_apart).then_some(Parting { seconds, text })
}

/// At different frame rates only physics is in step, so positions are compared after equal steps.
fn in_position(runs: [&Run; 2], labels: [&str; 2], [one, other]: [&History; 2]) -> Option<Parting> {
    let index = one
        .positions
        .iter()
        .zip(&other.positions)
        .position(is_apart)
        .filter(|_| one.steps == other.steps)?;
    let seconds = one.steps as f64 / 50.0;
    let name = index
        .checked_sub(1)
        .map_or("the leader".to_owned(), |who| excerpt(&runs[0].scenario().names.followers[who]));
    let mut text = format!(
        "{} and {} part at {seconds:.2} s (physics step {}), in {name}'s position.\n",
        labels[0], labels[1], one.steps
    );
    let mut rows =
        vec![["run", "framestep", "position", "lately moved by"].map(String::from).to_vec()];
    for ((run, label), history) in runs.iter().zip(labels).zip([one, other]) {
        let movers = index.checked_sub(1).map_or("its acts".to_owned(), |who| history.movers(who));
        let framestep = Number(run.scenario().fps.framestep()).to_string();
        rows.push(vec![
            label.to_owned(),
            framestep,
            Shown(history.positions[index].into()).to_string(),
            movers,
        ]);
    }
    text += &table(&rows);
    text += match index {
        0 => "Why: an act waits for a frame, and so comes before a different physics step.\n",
        _ => "Why: rules are run, or scaled, by the rendered frame (quirk.frame-rate-matters).\n",
    };
    Some(Parting { seconds, text })
}
