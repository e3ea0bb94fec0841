//! The report of `compare`: several runs of one scenario, each compared with the first.

mod divergence;
mod drift;

use itertools::Itertools;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::run::{RunReport, laws};
use crate::stats;
use drift::{DoubleJumpReport, DriftReport};
use followspec_common::document::{Document, Frontend};
use followspec_common::render::{Palette, Report};
use followspec_common::text::{
    ShortFloat, excerpt, join_with_and, pluralize, reading_name, sanitize,
};
use followspec_common::verdict::{CheckResult, Policy, Verdict};
use followspec_sim::LockstepResult;
use followspec_spec::Reading;

pub(crate) use divergence::DivergenceReport;

#[derive(Default)]
pub struct CompareReport<'a> {
    /// The first is the baseline that the others are compared with.
    pub runs: Vec<RunReport<'a>>,
    /// The `--within` limit on any follower's drift.
    pub max_drift: Option<f32>,
    /// One for each run after the first.
    comparisons: Vec<Comparison<'a>>,
    /// One list for each run.
    double_jumps: Vec<Vec<DoubleJumpReport<'a>>>,
}

/// How one run differs from the first.
struct Comparison<'a> {
    divergence: Option<DivergenceReport>,
    drift: DriftReport<'a>,
}

impl<'a> CompareReport<'a> {
    pub(crate) fn new(runs: Vec<RunReport<'a>>, result: LockstepResult) -> Self {
        let first = &runs[0];
        let names = &first.scenario.names.followers;
        let mut comparisons = Vec::new();
        for (diff, other) in result.diffs.into_iter().zip(&runs[1..]) {
            comparisons.push(Comparison {
                divergence: diff.divergence.map(|at| DivergenceReport::new(&at, first, other)),
                drift: DriftReport::new(&diff.drift, names),
            });
        }
        let mut double_jumps = Vec::new();
        for jumps in &result.double_jumps {
            double_jumps
                .push(jumps.iter().map(|jump| DoubleJumpReport::new(jump, names)).collect());
        }
        CompareReport { runs, max_drift: None, comparisons, double_jumps }
    }

    /// The report, as the terminal and the playground show it.
    pub fn document(&self, frontend: Frontend) -> Document {
        let first = &self.runs[0];
        let readings = join_with_and(self.readings().into_iter().map(reading_name));
        let mut document = Document::default();
        document.heading(sanitize(&first.title)).line(format!("(reading: {readings})")).blank();
        for (drift, other) in self.drifts().zip(&self.runs[1..]) {
            document.paragraph(0, drift.summary(first, other));
        }
        for (jumps, run) in self.double_jumps.iter().zip(&self.runs) {
            if let Some(summary) = drift::double_jumps_summary(jumps, run) {
                document.paragraph(0, summary);
            }
        }
        document.blank().table(self.stats_rows()).blank();
        for (Comparison { divergence, drift }, other) in
            self.comparisons.iter().zip(&self.runs[1..])
        {
            document.heading(format!("{} against {}", other.label, first.label));
            document.append(drift.causes_document(first, other));
            match divergence {
                Some(divergence) => document.append(divergence.document.clone()),
                None => document.line(format!("{} and {} never part.", first.label, other.label)),
            };
            document.blank();
        }
        for run in &self.runs {
            let problems = run.problems(frontend);
            if !problems.is_empty() {
                document.heading(&run.label).append(problems);
            }
        }
        document
    }

    /// In the order of the runs.
    pub(crate) fn divergences(&self) -> impl Iterator<Item = &DivergenceReport> {
        self.comparisons.iter().flat_map(|comparison| &comparison.divergence)
    }

    fn drifts(&self) -> impl Iterator<Item = &DriftReport<'a>> {
        self.comparisons.iter().map(|comparison| &comparison.drift)
    }

    fn readings(&self) -> Vec<Reading> {
        self.runs.iter().map(|run| run.scenario.reading).dedup().collect()
    }

    /// A row for each follower in each run.
    fn stats_rows(&self) -> Vec<Vec<String>> {
        let mut header = vec!["follower".to_owned(), "run".to_owned()];
        header.extend(stats::TABLE_COLUMNS.map(String::from));
        header.push("drift".to_owned());
        let mut rows = vec![header];
        for (who, name) in self.runs[0].scenario.names.followers.iter().enumerate() {
            let mut drift_cells = vec!["-".to_owned()];
            drift_cells.extend(self.drifts().map(|drift| drift.table_cell(who)));
            for (run, drift_cell) in self.runs.iter().zip(drift_cells) {
                let mut row = vec![excerpt(name), run.label.clone()];
                row.extend(stats::table_cells(&run.result.stats[who]));
                row.push(drift_cell);
                rows.push(row);
            }
        }
        rows
    }
}

impl Report for CompareReport<'_> {
    fn verdict(&self) -> Verdict {
        let failing = self.runs.iter().filter(|run| run.result.has_failed()).count();
        let counts = vec![
            pluralize(self.runs.len() as u64, "run"),
            format!("{failing} with a failed expectation or a broken law"),
        ];
        let drift_checks = (1..)
            .zip(self.drifts())
            .map(|(run, drift)| drift.check(&self.runs, run, self.max_drift));
        let mut verdict = Verdict::new(counts, drift_checks.collect());
        if let Some(limit) = self.max_drift {
            let too_far = verdict.checks_with(CheckResult::Failed).count();
            verdict.counts.push(format!("{too_far} with a drift beyond {}", ShortFloat(limit)));
        }
        let excused = self.runs.iter().map(|run| run.result.laws.excused).sum();
        verdict.notes.extend(laws::allowed_note(self.runs[0].result.laws.allowed_laws, excused));
        for (index, run) in self.runs.iter().enumerate() {
            for mut check in run.checks() {
                check.subject += &format!(" ({})", run.label);
                if let Some(position) = &mut check.position {
                    position.run = index;
                }
                verdict.checks.push(check);
            }
            let notes = run.notes();
            if !notes.is_empty() {
                verdict.notes.push(format!("{}: {}", run.label, notes.join(", ")));
            }
        }
        verdict
    }

    fn reading(&self) -> Option<Reading> {
        if let [only] = self.readings()[..] { Some(only) } else { None }
    }

    fn details(&self, palette: Palette) -> String {
        self.document(Frontend::Terminal).to_text(palette)
    }

    fn json_data(&self, policy: Policy) -> impl Serialize {
        WithPolicy(self, policy)
    }
}

/// The JSON nests each run's verdict, so serializing needs the policy.
struct WithPolicy<'r, 'a>(&'r CompareReport<'a>, Policy);

impl Serialize for WithPolicy<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let WithPolicy(report, policy) = *self;
        let CompareReport { runs, comparisons, .. } = report;

        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("runs", &column(runs, |run| run.to_json(policy)))?;
        map.serialize_entry("labels", &column(runs, |run| &run.label))?;
        map.serialize_entry("double_jumps", &report.double_jumps)?;
        map.serialize_entry("within", &report.max_drift.map(ShortFloat))?;
        map.serialize_entry("partings", &column(comparisons, |row| &row.divergence))?;
        map.serialize_entry("drift", &column(comparisons, |row| &row.drift.by_follower))?;
        map.serialize_entry("causes", &column(comparisons, |row| &row.drift.causes))?;
        map.serialize_entry("compared", &column(comparisons, |row| row.drift.frames_compared))?;
        map.end()
    }
}

fn column<'r, Row, Cell>(rows: &'r [Row], cell: impl Fn(&'r Row) -> Cell) -> Vec<Cell> {
    rows.iter().map(cell).collect()
}
