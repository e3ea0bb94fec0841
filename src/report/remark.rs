//! What a player would notice in a run, in words.

use serde::Serialize;

use super::note::wrapped;
use crate::scenario::Scenario;
use crate::sim::{Remark, Sight};
use crate::spec::Rule;
use crate::text::{count, excerpt, grouped};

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
    let name = |who: usize| excerpt(&names[who]);
    let distance = remark.distance;
    let (kind, followers, mut text) = match remark.sight {
        Sight::Failsafe { who } => (
            "failsafe",
            vec![who],
            format!(
                "{}'s force move runs out of time, and {} moves it {distance:.2} units. That does \
                 not count among its teleports.",
                name(who),
                Rule::LateFailsafe,
            ),
        ),
    };
    if remark.times > 1 {
        text += &format!(" It happens {} times.", grouped(remark.times.into()));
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

/// The remarks as a part of a report, or nothing.
pub fn section(remarks: &[Remark], scenario: &Scenario) -> String {
    if remarks.is_empty() {
        return String::new();
    }
    let mut text = "A player would notice\n".to_owned();
    for remark in remarks.iter().take(MOST_TOLD) {
        let seconds = scenario.fps.seconds_at(remark.frame);
        let told = tell(remark, scenario).text;
        text += &wrapped(&format!("{seconds:.2} s (frame {}): {told}", remark.frame), "  ", "    ");
        if let Some(quirk) = remark.quirk {
            text += &wrapped(&format!("{quirk}: {}", quirk.entry().summary.trim()), "    ", "    ");
        }
    }
    if remarks.len() > MOST_TOLD {
        let untold = count((remarks.len() - MOST_TOLD) as u64, "more remark");
        text += &format!("  and {untold}, which --json lists\n");
    }
    text + "\n"
}
