//! The report of one run: the followers' statistics, and how the expectations, the laws and the
//! user's properties fared. `run` prints one, and `compare` holds one for each of its runs.

pub(crate) mod expectations;
pub(crate) mod laws;
mod remarks;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::stats;
use followspec_common::document::{Document, Frontend};
use followspec_common::render::{Palette, Report};
use followspec_common::text::{ShortFloat, excerpt, pluralize, reading_name, sanitize};
use followspec_common::toml::Diagnostic;
use followspec_common::verdict::{Check, Policy, Verdict};
use followspec_scenario::Scenario;
use followspec_sim::RunResult;
use followspec_spec::Reading;

pub(crate) use expectations::ExplainHint;
pub(crate) use remarks::RemarkReport;

pub struct RunReport<'a> {
    pub title: String,
    /// Distinguishes this run from other runs of the same scenario.
    pub label: String,
    pub scenario: &'a Scenario,
    /// The command line of the port that made the calls, if any.
    pub port: Option<String>,
    pub result: RunResult,
    /// The text has a count for each law.
    pub is_verbose: bool,
    pub(crate) explain_hint: ExplainHint,
}

impl RunReport<'_> {
    /// The report, but for the user's properties.
    pub fn document(&self, frontend: Frontend) -> Document {
        let RunResult { frames, laws, histories, .. } = &self.result;
        let mut settings = format!("reading: {}", reading_name(self.scenario.reading));
        if let Some(port) = &self.port {
            settings += &format!("; calls made by {port}");
        }
        let frames = pluralize((*frames).into(), "frame");
        let mut document = Document::default();
        document.heading(sanitize(&self.title));
        document.line(format!("{frames} at {} a second ({settings})", self.scenario.fps)).blank();
        document.table(self.stats_rows()).blank();
        document.append(laws.invariants_in_brief("call")).line(histories.summary()).blank();
        if self.is_verbose {
            document.table(laws.rows()).blank();
        }
        document.append(self.problems(frontend));
        document
    }

    /// The remarks, failed expectations, broken laws and properties, without the heading and tables.
    pub fn problems_text(&self, palette: Palette) -> String {
        self.problems(Frontend::Terminal).to_text(palette) + &self.properties_text(palette)
    }

    /// One check for each expectation, one for the laws, and one for each property.
    pub fn checks(&self) -> Vec<Check> {
        let mut checks = expectations::checks(self);
        checks.push(laws::check(&self.result.laws));
        checks.extend(self.result.properties.checks(&self.scenario.names.followers));
        checks
    }

    /// A warning for each act of the scenario that the run could not carry out.
    pub fn ignored_act_warnings(&self) -> Vec<Diagnostic> {
        self.result.ignored_acts.iter().map(|act| act.warning("")).collect()
    }

    /// The remarks, failed expectations and broken laws.
    pub fn problems(&self, frontend: Frontend) -> Document {
        let mut document = remarks::document(&self.remarks(), self.scenario.fps, frontend);
        document.append(expectations::document(self, frontend));
        document.append(laws::violations(&self.result.laws, self.scenario, frontend));
        document
    }

    fn properties_text(&self, palette: Palette) -> String {
        self.result.properties.to_text(&self.scenario.names.followers, palette)
    }

    pub(crate) fn remarks(&self) -> Vec<RemarkReport<'_>> {
        let names = &self.scenario.names.followers;
        self.result.remarks.iter().map(|remark| RemarkReport::new(remark, names)).collect()
    }

    /// The verdict's notes on what its checks do not cover.
    pub(crate) fn notes(&self) -> Vec<String> {
        let RunResult { without_effects, remarks, .. } = &self.result;
        let mut notes = Vec::new();
        if *without_effects > 0 {
            let answers = pluralize(*without_effects, "answer");
            notes.push(format!("not compared: effects (left out of {answers})"));
        }
        if !remarks.is_empty() {
            notes.push(pluralize(remarks.len() as u64, "remark"));
        }
        notes
    }

    fn stats_rows(&self) -> Vec<Vec<String>> {
        let mut header = vec!["follower".to_owned()];
        header.extend(stats::TABLE_COLUMNS.map(String::from));
        let mut rows = vec![header];
        for (name, follower) in self.scenario.names.followers.iter().zip(&self.result.stats) {
            let mut row = vec![excerpt(name)];
            row.extend(stats::table_cells(follower));
            rows.push(row);
        }
        rows
    }
}

impl Report for RunReport<'_> {
    fn verdict(&self) -> Verdict {
        let RunResult { failures, laws, properties, .. } = &self.result;
        let mut counts = vec![
            pluralize(self.scenario.expectations.len() as u64, "expectation"),
            format!("{} failed", failures.len()),
            pluralize(laws.violations, "violation") + " of a law",
        ];
        counts.extend(properties.summary_counts());
        let mut checks = self.checks();
        if self.scenario.expectations.is_empty() && !laws.any_applied() {
            checks.push(Check::unjudged("the run", "it has no expectation, and no law applied"));
        }
        let mut verdict = Verdict::new(counts, checks);
        verdict.notes.extend(laws::allowed_note(laws.allowed_laws, laws.excused));
        verdict.notes.extend(self.notes());
        verdict
    }

    fn reading(&self) -> Option<Reading> {
        Some(self.scenario.reading)
    }

    fn details(&self, palette: Palette) -> String {
        self.document(Frontend::Terminal).to_text(palette) + &self.properties_text(palette)
    }

    fn json_data(&self, _: Policy) -> impl Serialize {
        self
    }
}

impl Serialize for RunReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let RunReport { scenario, result, .. } = self;
        let unjudged = result.unjudged.iter().flatten().count();
        let uncompared: &[&str] = if result.without_effects > 0 { &["effects"] } else { &[] };

        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("frames", &result.frames)?;
        map.serialize_entry("fps", &ShortFloat(scenario.fps.per_second() as f32))?;
        map.serialize_entry("judged", &(scenario.expectations.len() - unjudged))?;
        map.serialize_entry("unjudged", &unjudged)?;
        map.serialize_entry("failed", &result.failures.len())?;
        map.serialize_entry("failures", &result.failures)?;
        map.serialize_entry("violations", &result.laws.violations)?;
        map.serialize_entry("allowed", &result.laws.excused)?;
        map.serialize_entry("laws", &result.laws.applied_by_id())?;
        map.serialize_entry("by_law", &result.laws.broken_by_id())?;
        map.serialize_entry("histories", &result.histories.histories)?;
        map.serialize_entry("histories_begun_by", &result.histories.histories_begun_by)?;
        map.serialize_entry("uncompared", uncompared)?;
        map.serialize_entry("remarks", &self.remarks())?;
        map.serialize_entry("properties", &result.properties)?;
        map.serialize_entry("followers", &stats::by_name(scenario, &result.stats))?;
        map.end()
    }
}
