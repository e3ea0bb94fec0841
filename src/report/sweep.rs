//! What `sweep` says before and after its variants.

use std::collections::{BTreeMap, BTreeSet};

use followspec_common::render::Palette;
use followspec_common::text::{group_digits, pluralize, reading_name, sanitize};
use followspec_common::toml::Diagnostic;
use followspec_common::verdict::{Check, Verdict};
use followspec_sim::{IgnoredAct, MetPrerequisites, Sweep, VariantResult};

pub struct SweepReport<'a> {
    title: &'a str,
    sweep: Sweep<'a>,
    ran: u64,
    kept: u64,
    /// How many of those that were kept have a failed expectation.
    failing: u64,
    /// In how many variants each expectation failed.
    failures: Vec<u64>,
    met: MetPrerequisites,
    /// In how many variants each act was ignored.
    ignored: BTreeMap<IgnoredAct, u64>,
}

impl<'a> SweepReport<'a> {
    pub fn new(title: &'a str, sweep: Sweep<'a>) -> Self {
        SweepReport {
            title,
            sweep,
            ran: 0,
            kept: 0,
            failing: 0,
            failures: vec![0; sweep.scenario.expectations.len()],
            met: MetPrerequisites::default(),
            ignored: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, summary: &VariantResult) {
        self.ran += 1;
        // Acts on one line are one to the reader.
        for &act in BTreeSet::from_iter(&summary.ignored_acts) {
            *self.ignored.entry(act).or_default() += 1;
        }
        for &index in &summary.failed {
            self.failures[index] += 1;
        }
        self.met.merge(&summary.prerequisites);
        if self.sweep.is_match(summary) {
            self.kept += 1;
            self.failing += u64::from(!summary.failed.is_empty());
        }
    }

    /// What the file asks for that some variants could not do.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (act, &variants) in &self.ignored {
            let when =
                format!(" in {} of {}", group_digits(variants), pluralize(self.ran, "variant"));
            warnings.push(act.warning(&when));
        }
        warnings
    }

    /// What comes before the variants.
    pub fn heading(&self, palette: Palette) -> String {
        let scenario = self.sweep.scenario;
        let title = palette.heading(sanitize(self.title));
        let reading = reading_name(scenario.reading);
        format!("{title}\n{} frames a second (reading: {reading})\n\n", scenario.fps)
    }

    /// With a condition, a sweep is a search: it succeeds if it keeps a variant.
    pub fn verdict(&self) -> Verdict {
        let scenario = self.sweep.scenario;
        let mut counts = vec![pluralize(self.ran, "variant")];
        let mut checks = Vec::new();
        if self.sweep.watched.is_some() {
            counts.push(format!("{} kept", group_digits(self.kept)));
            let failure = (self.kept == 0).then(|| "no variant meets the condition".to_owned());
            checks.push(Check::from_reasons("the search", failure, None));
        } else if self.ran == 0 {
            checks.push(Check::unjudged("this shard", "it has no variant"));
        } else {
            checks.push(Check::held("the variants"));
            for (index, unjudged) in self.met.unjudged_reasons(scenario).into_iter().enumerate() {
                let variants = pluralize(self.failures[index], "variant");
                let failure = (self.failures[index] > 0).then(|| format!("it fails in {variants}"));
                checks.push(Check::from_reasons(
                    scenario.expectations[index].label(),
                    failure,
                    unjudged,
                ));
            }
        }
        counts.push(if scenario.expectations.is_empty() {
            "and no expectation to judge".to_owned()
        } else {
            format!("{} with a failed expectation", group_digits(self.failing))
        });
        Verdict::new(counts, checks)
    }

    /// Whether no further variant could change the exit status.
    pub fn is_status_final(&self) -> bool {
        match self.sweep.watched {
            Some(_) => self.kept > 0,
            None => self.failing > 0 || self.sweep.scenario.expectations.is_empty(),
        }
    }
}
