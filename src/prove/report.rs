//! What `prove` says.

use serde::Serialize;

use super::logic::SolverResponse;
use super::theorem::{Counterexample, ProofResult, ProofStatus};
use followspec_calls::record::{RecordJson, Writer};
use followspec_common::render::{Palette, Report};
use followspec_common::text::{excerpt, group_digits, sanitize};
use followspec_common::verdict::{Check, CheckResult, Policy, Verdict};
use followspec_spec::Reading;

#[derive(Default)]
pub struct ProveReport {
    pub theorems: Vec<ProofResult>,
    /// The one that the theorems speak of, unless they speak of all.
    pub reading: Option<Reading>,
}

#[derive(Serialize)]
struct ProveJson<'a> {
    theorems: Vec<TheoremJson<'a>>,
}

#[derive(Serialize)]
struct TheoremJson<'a> {
    name: &'a str,
    verdict: &'static str,
    seconds: f64,
    counterexample: Option<RecordJson<'static>>,
    covers: &'a str,
    applies: Option<bool>,
    /// Why it is vacuous or undecided.
    reason: Option<&'a str>,
}

impl ProofStatus {
    pub fn label(&self) -> &'static str {
        match self {
            ProofStatus::Proved(_) => "proved",
            ProofStatus::Refuted(_) => "refuted",
            ProofStatus::Vacuous(_) => "vacuous",
            ProofStatus::Undecided(_) => "undecided",
        }
    }
}

impl ProofResult {
    pub fn counterexample(&self) -> Option<&Counterexample> {
        if let ProofStatus::Refuted(refutation) = &self.status { Some(refutation) } else { None }
    }

    fn json(&self) -> TheoremJson<'_> {
        let record = |found: &Counterexample| {
            Writer::default().to_json(&found.case, Some(&found.case.model()))
        };
        TheoremJson {
            name: &self.name,
            verdict: self.status.label(),
            seconds: (self.seconds * 1000.0).round() / 1000.0,
            counterexample: self.counterexample().map(record),
            covers: &self.domain,
            applies: self.applies,
            reason: match &self.status {
                ProofStatus::Vacuous(reason) | ProofStatus::Undecided(reason) => Some(reason),
                ProofStatus::Proved(_) | ProofStatus::Refuted(_) => None,
            },
        }
    }

    fn check(&self) -> Check {
        let subject = format!("`{}`", excerpt(&self.name));
        match &self.status {
            ProofStatus::Proved(_) => Check::held(subject),
            ProofStatus::Refuted(_) => Check::failed(subject, "it is refuted"),
            ProofStatus::Vacuous(reason) => Check::unjudged(subject, reason),
            ProofStatus::Undecided(reason) => Check::new(subject, CheckResult::Undecided, reason),
        }
    }

    /// What there is to say besides the verdict.
    fn details(&self, palette: Palette) -> String {
        let (title, body) = match &self.status {
            ProofStatus::Proved(_) => return String::new(),
            ProofStatus::Refuted(found) => {
                ("Refuted", format!("{}\n{}", found.records, found.explanation))
            }
            ProofStatus::Vacuous(reason) => {
                ("Vacuous", format!("It shows nothing, since {reason}.\n"))
            }
            ProofStatus::Undecided(reason) => {
                let mut body = format!("It is neither proved nor refuted, since {reason}.\n");
                if reason.starts_with(SolverResponse::TIMEOUT) {
                    body += "Try a longer --timeout, or another solver with --smt.\n";
                }
                ("Undecided", body)
            }
        };
        format!("{}\n{body}\n", palette.heading(format!("{title}: {}", excerpt(&self.name))))
    }
}

impl ProveReport {
    /// Adds a theorem, and returns its row of the report, which is to be shown at once.
    pub fn add(&mut self, theorem: ProofResult, palette: Palette) -> String {
        let ProofResult { name, domain: covers, status: ruling, seconds, .. } = &theorem;
        let heading = palette.heading(format!("For {covers}"));
        let mut text = match self.theorems.last() {
            Some(last) if last.domain == *covers => String::new(),
            Some(_) => format!("\n{heading}\n\n"),
            None => format!("{heading}\n\n"),
        };
        text += &format!("  {:9} {seconds:6.1} s  {}\n", ruling.label(), sanitize(name));
        self.theorems.push(theorem);
        text
    }

    /// The counterexamples, as lines for `check` and `explain`.
    pub fn counterexample_records(&self) -> String {
        let refutations = self.theorems.iter().filter_map(ProofResult::counterexample);
        refutations.map(|refutation| refutation.records.as_str()).collect()
    }

    pub fn has_counterexample(&self) -> bool {
        self.theorems.iter().any(|theorem| theorem.counterexample().is_some())
    }
}

impl Report for ProveReport {
    fn verdict(&self) -> Verdict {
        let mut counts = Vec::new();
        for word in ["proved", "refuted", "undecided", "vacuous"] {
            let ruled =
                self.theorems.iter().filter(|theorem| theorem.status.label() == word).count();
            if ruled > 0 || word != "vacuous" {
                counts.push(format!("{} {word}", group_digits(ruled as u64)));
            }
        }
        Verdict::new(counts, self.theorems.iter().map(ProofResult::check).collect())
    }

    fn reading(&self) -> Option<Reading> {
        self.reading
    }

    fn errors(&self) -> Vec<String> {
        let mut errors = Vec::new();
        for theorem in &self.theorems {
            if let ProofStatus::Undecided(reason) = &theorem.status {
                errors.push(format!("not all is decided, since {reason}"));
            }
        }
        errors.dedup();
        errors
    }

    /// What follows the rows that [`ProveReport::add`] gave.
    fn details(&self, palette: Palette) -> String {
        let details = self.theorems.iter().map(|theorem| theorem.details(palette));
        "\n".to_owned() + &details.collect::<String>()
    }

    fn json_data(&self, _: Policy) -> impl Serialize {
        ProveJson { theorems: self.theorems.iter().map(ProofResult::json).collect() }
    }
}
