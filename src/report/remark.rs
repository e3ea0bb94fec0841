//! What a player would notice in a run, in words.

use serde::Serialize;

use followspec_common::text::{excerpt, group_digits, join_with_and, pluralize, wrap_text};
use followspec_scenario::Scenario;
use followspec_sim::{Activity, Remark, RemarkKind};
use followspec_spec::Rule;

/// A report for people tells no more remarks than this.
const MOST_TOLD: usize = 20;

#[derive(Serialize)]
pub struct ToldRemark<'a> {
    pub kind: &'static str,
    pub frame: u32,
    pub times: u32,
    pub followers: Vec<&'a str>,
    pub quirk: Option<&'static str>,
    pub text: String,
}

pub fn tell<'a>(remark: &Remark, scenario: &'a Scenario) -> ToldRemark<'a> {
    let names = &scenario.names.followers;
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
    ToldRemark {
        kind,
        frame: remark.frame,
        times: remark.times,
        followers: followers.into_iter().map(|who| names[who].as_str()).collect(),
        quirk: remark.quirk.map(|quirk| quirk.id()),
        text,
    }
}

/// What is said of the followers that the remark is about.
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

/// The remarks as a part of a report, or nothing.
pub fn section(remarks: &[Remark], scenario: &Scenario) -> String {
    if remarks.is_empty() {
        return String::new();
    }
    let mut text = "A player would notice\n".to_owned();
    for remark in remarks.iter().take(MOST_TOLD) {
        let seconds = scenario.fps.seconds_at(remark.frame);
        let told = tell(remark, scenario).text;
        text +=
            &wrap_text(&format!("{seconds:.2} s (frame {}): {told}", remark.frame), "  ", "    ");
        if let Some(quirk) = remark.quirk {
            text +=
                &wrap_text(&format!("{quirk}: {}", quirk.entry().summary.trim()), "    ", "    ");
        }
    }
    if remarks.len() > MOST_TOLD {
        let untold = pluralize((remarks.len() - MOST_TOLD) as u64, "more remark");
        text += &format!("  and {untold}, which --json lists\n");
    }
    text + "\n"
}
