//! The report of `sweep`. A sweep can have millions of variants, so its output is streamed:
//! [`VariantFormatter`] formats each variant as it finishes, and [`SweepReport`] keeps only totals.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, izip};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::export::{csv_row, csv_text};
use crate::passing_ranges::PassingRanges;
use crate::stats;
use followspec_calls::{DisplayValue, LawSet};
use followspec_common::json::{self, FieldValue, OrderedMap, errata_ids};
use followspec_common::render::Palette;
use followspec_common::text::{
    excerpt, group_digits, join_with_and, pluralize, reading_name, sanitize,
};
use followspec_common::toml::Diagnostic;
use followspec_common::verdict::{Check, Verdict};
use followspec_sim::{FollowerStats, IgnoredAct, MetPrerequisites, Sweep, VariantResult};
use followspec_spec::Law;

/// Running totals over the variants, from which the verdict and the warnings come.
pub struct SweepReport<'a> {
    title: &'a str,
    sweep: Sweep<'a>,
    /// The command line of the port that makes the calls, if any.
    port: Option<&'a str>,
    ran: u64,
    /// How many variants met the `--where` condition, or all of them if there is none.
    kept: u64,
    /// How many kept variants have a failed expectation.
    failing: u64,
    /// In how many variants each expectation failed.
    failures: Vec<u64>,
    prerequisites: MetPrerequisites,
    /// How many variants a port broke a law in, and which laws.
    lawless: u64,
    broken_laws: LawSet,
    watched_uncertainty: Option<String>,
    /// `None` unless there is exactly one key.
    passing: Option<PassingRanges<'a>>,
    /// In how many variants each act was ignored.
    ignored: BTreeMap<IgnoredAct, u64>,
    /// How the first variant ended, and whether any other has ended otherwise.
    first_stats: Option<Vec<FollowerStats>>,
    has_varied: bool,
}

impl<'a> SweepReport<'a> {
    pub fn new(title: &'a str, sweep: Sweep<'a>, port: Option<&'a str>) -> Self {
        SweepReport {
            title,
            sweep,
            port,
            lawless: 0,
            broken_laws: LawSet::EMPTY,
            watched_uncertainty: None,
            passing: sweep.scenario.sweep_axes.iter().exactly_one().ok().map(PassingRanges::new),
            ran: 0,
            kept: 0,
            failing: 0,
            failures: vec![0; sweep.scenario.expectations.len()],
            prerequisites: MetPrerequisites::default(),
            ignored: BTreeMap::new(),
            first_stats: None,
            has_varied: false,
        }
    }

    pub fn add(&mut self, result: &VariantResult) {
        self.ran += 1;
        self.has_varied |=
            *self.first_stats.get_or_insert_with(|| result.stats.clone()) != result.stats;
        // Count several ignored acts on one line of the file once.
        for &act in BTreeSet::from_iter(&result.ignored_acts) {
            *self.ignored.entry(act).or_default() += 1;
        }
        for &index in &result.failed {
            self.failures[index] += 1;
        }
        self.prerequisites.merge(&result.prerequisites);
        self.lawless += u64::from(!result.broken_laws.is_empty());
        self.broken_laws = self.broken_laws.iter().chain(result.broken_laws.iter()).collect();
        if self.watched_uncertainty.is_none() {
            self.watched_uncertainty.clone_from(&result.watched_uncertainty);
        }
        if let Some(passing) = self.passing.as_mut().filter(|_| result.failed.is_empty()) {
            if result
                .prerequisites
                .unjudged_reasons(self.sweep.scenario)
                .iter()
                .all(Option::is_none)
            {
                passing.add(result.variant);
            } else {
                passing.unjudged += 1;
            }
        }
        if self.sweep.is_match(result) {
            self.kept += 1;
            self.failing += u64::from(!result.failed.is_empty());
        }
    }

    /// A warning for each act that some variants could not carry out.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let total = pluralize(self.ran, "variant");
        let when = |variants| format!(" in {} of {total}", group_digits(variants));
        self.ignored.iter().map(|(act, &variants)| act.warning(&when(variants))).collect()
    }

    /// Whether there were several variants, and the followers ended alike in all.
    pub fn is_uniform(&self) -> bool {
        self.ran > 1 && !self.has_varied
    }

    /// The lines above the table of variants.
    pub fn heading(&self, palette: Palette) -> String {
        let scenario = self.sweep.scenario;
        let title = palette.heading(sanitize(self.title));
        let mut settings = format!("reading: {}", reading_name(scenario.reading));
        if let Some(port) = self.port {
            settings += &format!("; calls made by {}", sanitize(port));
        }
        format!("{title}\n{} frames a second ({settings})\n\n", scenario.fps)
    }

    /// For a sweep over one key, a line on the values at which the expectations hold.
    pub fn passing_text(&self) -> String {
        let scenario = self.sweep.scenario;
        let is_judged = self.prerequisites.unjudged_reasons(scenario).iter().all(Option::is_none);
        let applies =
            self.sweep.watched.is_none() && !scenario.expectations.is_empty() && self.ran > 0;
        self.passing
            .as_ref()
            .filter(|_| applies && is_judged)
            .map(PassingRanges::to_text)
            .unwrap_or_default()
    }

    /// With `--where`, a sweep is a search: it succeeds if it keeps a variant.
    pub fn verdict(&self) -> Verdict {
        let scenario = self.sweep.scenario;
        let mut counts = vec![pluralize(self.ran, "variant")];
        let mut checks = Vec::new();
        if self.sweep.watched.is_some() {
            counts.push(format!("{} kept", group_digits(self.kept)));
            let failure = (self.kept == 0).then(|| "no variant meets the condition".to_owned());
            checks.push(Check::from_reasons("the search", failure, None));
            let unjudged = |reason| Check::unjudged("the condition in some variants", reason);
            checks.extend(self.watched_uncertainty.as_ref().map(unjudged));
        } else if self.ran == 0 {
            checks.push(Check::unjudged("this shard", "it has no variant"));
        } else {
            checks.push(Check::held("the variants"));
            let unjudged = self.prerequisites.unjudged_reasons(scenario);
            for (expectation, &failures, unjudged) in
                izip!(&scenario.expectations, &self.failures, unjudged)
            {
                let variants = pluralize(failures, "variant");
                let failure = (failures > 0).then(|| format!("it fails in {variants}"));
                checks.push(Check::from_reasons(expectation.label(), failure, unjudged));
            }
        }
        counts.push(if scenario.expectations.is_empty() {
            "and no expectation to judge".to_owned()
        } else {
            format!("{} with a failed expectation", group_digits(self.failing))
        });
        if self.lawless > 0 {
            let laws = join_with_and(self.broken_laws.iter());
            let failure =
                format!("the port breaks {laws} in {}", pluralize(self.lawless, "variant"));
            counts.push(format!("and {failure}"));
            if self.sweep.watched.is_none() {
                checks.push(Check::failed("the laws", failure));
            }
        }
        Verdict::new(counts, checks)
    }

    /// Whether no further variant could change the exit status.
    pub fn is_status_final(&self) -> bool {
        match self.sweep.watched {
            // A port may yet crash.
            _ if self.port.is_some() => false,
            Some(_) => self.kept > 0,
            None => self.failing > 0 || self.sweep.scenario.expectations.is_empty(),
        }
    }
}

/// Formats a variant as a row of the table, a row of CSV or a line of JSON.
pub struct VariantFormatter<'a> {
    sweep: Sweep<'a>,
    /// Only a port can break a law, so only then is there a column for that.
    has_port: bool,
    /// Rows are streamed, so the headers alone set the column widths.
    headers: Vec<String>,
    /// Serialized once, since it is the same in every line of JSON.
    reading: Box<RawValue>,
}

/// One line of `sweep --json`.
#[derive(Serialize)]
struct VariantLine<'a> {
    values: OrderedMap<&'a String, FieldValue>,
    failed: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    broken_laws: Option<Vec<&'static str>>,
    followers: OrderedMap<&'a String, &'a FollowerStats>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<u32>,
    reading: &'a RawValue,
}

impl<'a> VariantFormatter<'a> {
    pub fn new(sweep: Sweep<'a>, has_port: bool) -> Self {
        let mut headers = leading_headers(sweep, has_port, |key| format!("{:>10}", excerpt(key)));
        for name in &sweep.scenario.names.followers {
            headers.push(format!("{}: jumps", excerpt(name)));
            headers.push("teleports".to_owned());
            headers.push("max distance".to_owned());
        }
        let reading = to_raw_value(&errata_ids(sweep.scenario.reading)).expect("a list is JSON");
        VariantFormatter { sweep, has_port, headers, reading }
    }

    pub fn table_header(&self) -> String {
        self.table_line(&self.headers)
    }

    pub fn table_row(&self, result: &VariantResult) -> String {
        let mut cells = self.leading_cells(result);
        for follower in &result.stats {
            cells.push(follower.jumps.to_string());
            cells.push(stats::teleports_cell(follower));
            cells.push(format!("{:.2}", follower.max_distance));
        }
        self.table_line(&cells)
    }

    fn table_line(&self, cells: &[String]) -> String {
        let mut line = String::new();
        for (header, cell) in self.headers.iter().zip(cells) {
            let width = header.chars().count();
            line += &format!("  {cell:>width$}");
        }
        line + "\n"
    }

    pub fn csv_header(&self) -> Vec<u8> {
        let mut headers = leading_headers(self.sweep, self.has_port, csv_text);
        for name in &self.sweep.scenario.names.followers {
            headers.extend(stats::CSV_COLUMNS.map(|column| csv_text(&format!("{name}.{column}"))));
        }
        csv_row(&headers)
    }

    pub fn csv_row(&self, result: &VariantResult) -> Vec<u8> {
        let mut cells = self.leading_cells(result);
        for follower in &result.stats {
            cells.extend(stats::csv_cells(follower));
        }
        csv_row(&cells)
    }

    pub fn json_line(&self, result: &VariantResult) -> String {
        let scenario = self.sweep.scenario;
        let steps = scenario.axis_steps(result.variant);
        let variant = VariantLine {
            values: steps.map(|(axis, step)| (&axis.name, FieldValue(axis.value(step)))).collect(),
            failed: result.failed.len(),
            broken_laws: self.has_port.then(|| result.broken_laws.iter().map(Law::id).collect()),
            followers: stats::by_name(scenario, &result.stats),
            frame: result.first_held,
            reading: &self.reading,
        };
        json::to_json_line(&variant) + "\n"
    }

    /// The cells under [`leading_headers`].
    fn leading_cells(&self, result: &VariantResult) -> Vec<String> {
        let mut cells = Vec::new();
        for (axis, step) in self.sweep.scenario.axis_steps(result.variant) {
            cells.push(DisplayValue(axis.value(step)).to_string());
        }
        cells.push(result.failed.len().to_string());
        cells.extend(self.has_port.then(|| result.broken_laws.iter().count().to_string()));
        cells.extend(result.first_held.map(|frame| frame.to_string()));
        cells
    }
}

/// The headers of the columns before the followers': the swept keys, and the counts.
fn leading_headers(sweep: Sweep, has_port: bool, format_key: fn(&str) -> String) -> Vec<String> {
    let mut headers = Vec::new();
    for axis in &sweep.scenario.sweep_axes {
        headers.push(format_key(&axis.name));
    }
    headers.push("failed".to_owned());
    headers.extend(has_port.then(|| "broken_laws".to_owned()));
    if sweep.watched.is_some() {
        headers.push("frame".to_owned());
    }
    headers
}
