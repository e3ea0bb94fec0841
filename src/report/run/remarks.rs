//! The part of a run's report about remarks: anomalies that a player would notice, such as a
//! teleport, but that break no law. The simulator detects them, and this module words them.

use serde::{Serialize, Serializer};

use followspec_common::document::{Document, Frontend};
use followspec_common::text::{excerpt, group_digits, join_with_and, pluralize};
use followspec_scenario::Fps;
use followspec_sim::{Activity, Remark, RemarkKind};
use followspec_spec::{Quirk, Rule};

/// A terminal lists at most this many remarks. The JSON has them all.
const MAX_LISTED: usize = 20;

/// A remark with its followers named and its message worded.
#[derive(Serialize)]
pub struct RemarkReport<'a> {
    kind: &'static str,
    frame: u32,
    times: u32,
    followers: Vec<&'a str>,
    #[serde(serialize_with = "serialize_quirk")]
    quirk: Option<Quirk>,
    text: String,
}

fn serialize_quirk<S: Serializer>(quirk: &Option<Quirk>, serializer: S) -> Result<S::Ok, S::Error> {
    quirk.map(Quirk::id).serialize(serializer)
}

impl<'a> RemarkReport<'a> {
    pub fn new(remark: &Remark, names: &'a [String]) -> Self {
        let (kind, followers) = match remark.kind {
            RemarkKind::Failsafe { who } => ("failsafe", vec![who]),
            RemarkKind::Teleport { who } => ("teleport", vec![who]),
            RemarkKind::Overlap { who, with, .. } => ("overlap", vec![with, who]),
            RemarkKind::OutsideShield { who } => ("outside-shield", vec![who]),
            RemarkKind::Aloft { who } => ("aloft", vec![who]),
            RemarkKind::Vanishing { who } => ("vanishing", vec![who]),
        };
        let subject = join_with_and(followers.iter().map(|&who| excerpt(&names[who])));
        let mut text = format!("{subject} {}.", predicate(remark));
        if remark.times > 1 {
            text += &format!(" It happens {} times.", group_digits(remark.times.into()));
        }
        let followers = followers.into_iter().map(|who| names[who].as_str()).collect();
        let Remark { frame, times, quirk, .. } = *remark;
        RemarkReport { kind, frame, times, followers, quirk, text }
    }
}

/// The remark's sentence, without its subject.
fn predicate(remark: &Remark) -> String {
    let units = format!("{:.2} units", remark.distance);
    match remark.kind {
        RemarkKind::Failsafe { .. } => format!(
            "runs out of time in a force move, and {} moves it {units}. That does not count among \
             its teleports",
            Rule::LateFailsafe,
        ),
        RemarkKind::Teleport { .. } if remark.quirk.is_none() => {
            format!("is held up, or cut off by a drop, and teleports {units}")
        }
        RemarkKind::Teleport { .. } => format!("is left behind, and teleports {units}"),
        RemarkKind::Overlap { during: Activity::Flight, .. } => {
            "stay on one point in flight".to_owned()
        }
        RemarkKind::Overlap { during: Activity::Shield, .. } => {
            "stay on one point in the shield".to_owned()
        }
        RemarkKind::Overlap { .. } => "stay on one point".to_owned(),
        RemarkKind::OutsideShield { .. } => {
            format!("is outside the shield, {units} from the leader")
        }
        RemarkKind::Aloft { .. } => format!("rides high above the rest, {units} from the leader"),
        RemarkKind::Vanishing { .. } => "vanishes, as the new map does not allow it".to_owned(),
    }
}

/// The section of the report. It is empty if there are no remarks.
pub fn document(remarks: &[RemarkReport], fps: Fps, frontend: Frontend) -> Document {
    let mut document = Document::default();
    // A replay has a list of its own for them.
    if remarks.is_empty() || frontend == Frontend::Browser {
        return document;
    }
    document.subheading("A player would notice");
    for RemarkReport { frame, quirk, text, .. } in remarks.iter().take(MAX_LISTED) {
        document.paragraph(1, format!("{:.2} s (frame {frame}): {text}", fps.seconds_at(*frame)));
        if let Some(quirk) = quirk {
            document.paragraph(2, format!("{quirk}: {}", quirk.entry().summary.trim()));
        }
    }
    if remarks.len() > MAX_LISTED {
        let rest = pluralize((remarks.len() - MAX_LISTED) as u64, "more remark");
        document.line(format!("  and {rest}, which --json lists"));
    }
    document.blank();
    document
}
