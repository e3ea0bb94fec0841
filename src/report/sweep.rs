//! What `sweep` says before and after its variants.

use std::collections::{BTreeMap, BTreeSet};

use super::note::paragraph_on;
use crate::render::{Palette, Report};
use crate::scenario::Complaint;
use crate::sim::{IgnoredAct, Summary, Sweep};
use crate::text::{count, grouped, printable, reading_name};

pub struct SweepReport<'a> {
    title: &'a str,
    sweep: Sweep<'a>,
    ran: u64,
    kept: u64,
    /// How many of those that were kept have a failed expectation.
    failing: u64,
    /// In how many variants each act was ignored.
    ignored: BTreeMap<IgnoredAct, u64>,
}

impl<'a> SweepReport<'a> {
    pub fn new(title: &'a str, sweep: Sweep<'a>) -> Self {
        SweepReport { title, sweep, ran: 0, kept: 0, failing: 0, ignored: BTreeMap::new() }
    }

    pub fn add(&mut self, summary: &Summary) {
        self.ran += 1;
        // Acts on one line are one to the reader.
        for &act in BTreeSet::from_iter(&summary.ignored) {
            *self.ignored.entry(act).or_default() += 1;
        }
        if self.sweep.keeps(summary) {
            self.kept += 1;
            self.failing += u64::from(!summary.failed.is_empty());
        }
    }

    /// What the file asks for that some variants could not do.
    pub fn warnings(&self) -> Vec<Complaint> {
        let mut warnings = Vec::new();
        for (act, &variants) in &self.ignored {
            let when = format!(" in {} of {}", grouped(variants), count(self.ran, "variant"));
            warnings.push(act.warning(&when));
        }
        warnings
    }

    /// What comes before the variants.
    pub fn heading(&self, palette: Palette) -> String {
        let scenario = self.sweep.scenario;
        let title = palette.heading(printable(self.title));
        let reading = reading_name(scenario.reading);
        format!("{title}\n{} frames a second (reading: {reading})\n\n", scenario.fps)
    }
}

impl Report for SweepReport<'_> {
    /// A sweep shows where expectations fail, and does not itself fail by them.
    fn held(&self) -> bool {
        true
    }

    fn text(&self, _palette: Palette) -> String {
        let mut text = format!("\n{}", paragraph_on(self.sweep.scenario.reading));
        text += &count(self.ran, "variant");
        if self.sweep.watched.is_some() {
            text += &format!(", {} kept", grouped(self.kept));
        }
        if self.sweep.scenario.expectations.is_empty() {
            text + ", and no expectation to judge"
        } else {
            text + &format!(", {} with a failed expectation", grouped(self.failing))
        }
    }

    /// The variants' own lines are the whole of a sweep's JSON.
    fn json(&self) -> String {
        String::new()
    }
}
