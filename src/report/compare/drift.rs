//! The part of a comparison's report about drift: how far the followers of a run get from their
//! positions in the first run, and which rules cause it. The simulator measures it, by the method in
//! docs/compare.md. Double jumps are here too, as an effect of the frame rate that causes no drift.

use serde::{Serialize, Serializer};

use crate::run::RunReport;
use followspec_common::document::Document;
use followspec_common::json::OrderedMap;
use followspec_common::text::{
    ShortFloat, excerpt, group_digits, join_with_and, pluralize, string_row,
};
use followspec_common::verdict::{Check, ReplayPosition};
use followspec_scenario::Character;
use followspec_sim::{DoubleJump, Drift, MoveCause, Peak};
use followspec_spec::Quirk;

/// The drift of one run from the first.
pub struct DriftReport<'a> {
    /// How many of the faster run's frames were compared.
    pub frames_compared: u32,
    /// Each follower's greatest drift, or `None` if it was never compared.
    pub by_follower: OrderedMap<&'a String, Option<ShortFloat>>,
    /// The largest comes first.
    pub causes: Vec<Cause<'a>>,
    /// The greatest drift of any follower.
    peak: Option<Peak>,
}

/// The most drift that one cause accounted for at one time.
#[derive(Serialize)]
pub struct Cause<'a> {
    #[serde(serialize_with = "serialize_cause")]
    cause: MoveCause,
    drift: ShortFloat,
    follower: &'a str,
    seconds: f64,
}

fn serialize_cause<S: Serializer>(cause: &MoveCause, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(cause.id())
}

impl<'a> DriftReport<'a> {
    pub fn new(drift: &Drift, names: &'a [String]) -> Self {
        let distances = drift.peaks.iter().map(|peak| peak.map(|peak| ShortFloat(peak.distance)));
        let causes = drift.ranked_causes().into_iter().map(|(cause, peak)| Cause {
            cause,
            drift: ShortFloat(peak.distance),
            follower: name(peak.subject, names),
            seconds: peak.seconds,
        });
        DriftReport {
            frames_compared: drift.frames,
            by_follower: names.iter().zip(distances).collect(),
            causes: causes.collect(),
            peak: drift.max_peak(),
        }
    }

    /// Checks the drift of `runs[run]` against the `--within` limit, if there is one.
    pub fn check(&self, runs: &[RunReport], run: usize, limit: Option<f32>) -> Check {
        let subject = format!("the drift of {} from {}", runs[run].label, runs[0].label);
        let Some(peak) = self.peak else {
            return Check::unjudged(subject, "there is nothing to compare");
        };
        let Some(limit) = limit.filter(|&limit| peak.exceeds(limit)) else {
            return Check::held(subject);
        };
        let reason =
            format!("it is {}, beyond {}", format_distance(peak.distance), ShortFloat(limit));
        let follower = if let Character::Follower(who) = peak.subject { Some(who) } else { None };
        let position = ReplayPosition { run, frame: peak.frame, follower };
        Check { position: Some(position), ..Check::failed(subject, reason) }
    }

    /// One or two sentences: the greatest drift, and its largest cause.
    pub fn summary(&self, first: &RunReport, other: &RunReport) -> String {
        let (first_label, label) = (&first.label, &other.label);
        let Some(peak) = self.peak else {
            return format!("{label} has no frame with a follower to hold against {first_label}.");
        };
        if !peak.exceeds(0.0) {
            return format!("{label} does not drift from {first_label}.");
        }
        let mut text = format!(
            "{label} drifts {} from {first_label} ({}, at {:.2} s).",
            format_distance(peak.distance),
            excerpt(name(peak.subject, &first.scenario.names.followers)),
            peak.seconds
        );
        if let Some(Cause { cause, .. }) = self.causes.first() {
            text += &format!(" The largest cause is {cause}.");
        }
        text
    }

    /// A line on how many frames were compared, then a table of the causes.
    pub fn causes_document(&self, first: &RunReport, other: &RunReport) -> Document {
        let frames = pluralize(first.result.frames.max(other.result.frames).into(), "frame");
        let compared = group_digits(self.frames_compared.into());
        let mut document = Document::default();
        document.line(format!("Compared on {compared} of {frames}."));
        let mut rows = vec![string_row(["cause", "drift", "of", "at", "what it does"])];
        for Cause { cause, drift, follower, seconds } in &self.causes {
            rows.push(vec![
                cause.to_string(),
                format_distance(drift.0),
                excerpt(follower),
                format!("{seconds:.2} s"),
                description(*cause).to_owned(),
            ]);
        }
        if !self.causes.is_empty() {
            document.table(rows);
        }
        document
    }

    /// The follower's cell in the `drift` column of the statistics table.
    pub fn table_cell(&self, follower: usize) -> String {
        let (_, distance) = &self.by_follower.0[follower];
        distance.as_ref().map_or("-".to_owned(), |distance| format_distance(distance.0))
    }
}

/// One follower's double jumps: second jumps before physics has run.
#[derive(Serialize)]
pub struct DoubleJumpReport<'a> {
    follower: &'a str,
    /// The cause and the frame are those of the first.
    cause: &'static str,
    frame: u32,
    times: u32,
}

impl<'a> DoubleJumpReport<'a> {
    pub fn new(jump: &DoubleJump, names: &'a [String]) -> Self {
        let DoubleJump { who, cause, frame, times } = *jump;
        DoubleJumpReport { follower: &names[who], cause: cause.id(), frame, times }
    }
}

/// Two sentences on a run's double jumps, if it has any.
pub fn double_jumps_summary(jumps: &[DoubleJumpReport], run: &RunReport) -> Option<String> {
    let earliest = jumps.first()?;
    let names = join_with_and(jumps.iter().map(|jump| excerpt(jump.follower)));
    let times = jumps.iter().map(|jump| u64::from(jump.times)).sum();
    Some(format!(
        "{} has {}, by {names}. The first is at {:.2} s, where {} fires twice before physics has \
         run ({}).",
        run.label,
        pluralize(times, "double jump"),
        run.scenario.fps.seconds_at(earliest.frame),
        earliest.cause,
        Quirk::FrameRateMatters
    ))
}

/// Three decimals, unless the distance is huge, or so small that it would read as zero.
fn format_distance(distance: f32) -> String {
    if distance == 0.0 || (0.001..1e6).contains(&distance) {
        format!("{distance:.3}")
    } else {
        ShortFloat(distance).to_string()
    }
}

fn description(cause: MoveCause) -> &'static str {
    match cause {
        MoveCause::Rule(rule) => rule.entry().summary.trim(),
        MoveCause::Acts => "Comes on the first frame at or after its time.",
        MoveCause::Physics => "Makes a body fall, carries it, or pushes it out of a box.",
        MoveCause::Port => "Moves a follower where no rule of the model would.",
    }
}

fn name(subject: Character, follower_names: &[String]) -> &str {
    match subject {
        Character::Leader => "leader",
        Character::Follower(who) => &follower_names[who],
    }
}
