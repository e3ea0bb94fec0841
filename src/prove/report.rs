//! What `prove` says.

use serde::Serialize;

use super::logic::Reply;
use super::theorem::{Refutation, Ruling, Theorem};
use followspec_calls::record::{RecordJson, Writer};
use followspec_common::render::{Palette, Report};
use followspec_common::text::{excerpt, grouped, printable};
use followspec_common::verdict::{Check, CheckResult, Policy, Verdict};
use followspec_spec::Reading;

#[derive(Default)]
pub struct ProveReport {
    pub theorems: Vec<Theorem>,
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

impl Ruling {
    pub fn word(&self) -> &'static str {
        match self {
            Ruling::Proved(_) => "proved",
            Ruling::Refuted(_) => "refuted",
            Ruling::Vacuous(_) => "vacuous",
            Ruling::Undecided(_) => "undecided",
        }
    }
}

impl Theorem {
    pub fn refutation(&self) -> Option<&Refutation> {
        if let Ruling::Refuted(refutation) = &self.ruling { Some(refutation) } else { None }
    }

    fn json(&self) -> TheoremJson<'_> {
        let record =
            |found: &Refutation| Writer::default().json(&found.case, Some(&found.case.model()));
        TheoremJson {
            name: &self.name,
            verdict: self.ruling.word(),
            seconds: (self.seconds * 1000.0).round() / 1000.0,
            counterexample: self.refutation().map(record),
            covers: &self.covers,
            applies: self.applies,
            reason: match &self.ruling {
                Ruling::Vacuous(reason) | Ruling::Undecided(reason) => Some(reason),
                Ruling::Proved(_) | Ruling::Refuted(_) => None,
            },
        }
    }

    fn check(&self) -> Check {
        let subject = format!("`{}`", excerpt(&self.name));
        match &self.ruling {
            Ruling::Proved(_) => Check::held(subject),
            Ruling::Refuted(_) => Check::failed(subject, "it is refuted"),
            Ruling::Vacuous(reason) => Check::unjudged(subject, reason),
            Ruling::Undecided(reason) => Check::new(subject, CheckResult::Undecided, reason),
        }
    }

    /// What there is to say besides the verdict.
    fn details(&self, palette: Palette) -> String {
        let (title, body) = match &self.ruling {
            Ruling::Proved(_) => return String::new(),
            Ruling::Refuted(found) => {
                ("Refuted", format!("{}\n{}", found.records, found.explanation))
            }
            Ruling::Vacuous(reason) => ("Vacuous", format!("It shows nothing, since {reason}.\n")),
            Ruling::Undecided(reason) => {
                let mut body = format!("It is neither proved nor refuted, since {reason}.\n");
                if reason.starts_with(Reply::OUT_OF_TIME) {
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
    pub fn add(&mut self, theorem: Theorem, palette: Palette) -> String {
        let Theorem { name, covers, ruling, seconds, .. } = &theorem;
        let heading = palette.heading(format!("For {covers}"));
        let mut text = match self.theorems.last() {
            Some(last) if last.covers == *covers => String::new(),
            Some(_) => format!("\n{heading}\n\n"),
            None => format!("{heading}\n\n"),
        };
        text += &format!("  {:9} {seconds:6.1} s  {}\n", ruling.word(), printable(name));
        self.theorems.push(theorem);
        text
    }

    /// The counterexamples, as lines for `check` and `explain`.
    pub fn records(&self) -> String {
        let refutations = self.theorems.iter().filter_map(Theorem::refutation);
        refutations.map(|refutation| refutation.records.as_str()).collect()
    }

    pub fn refutes_any(&self) -> bool {
        self.theorems.iter().any(|theorem| theorem.refutation().is_some())
    }
}

impl Report for ProveReport {
    fn verdict(&self) -> Verdict {
        let mut counts = Vec::new();
        for word in ["proved", "refuted", "undecided", "vacuous"] {
            let ruled =
                self.theorems.iter().filter(|theorem| theorem.ruling.word() == word).count();
            if ruled > 0 || word != "vacuous" {
                counts.push(format!("{} {word}", grouped(ruled as u64)));
            }
        }
        Verdict::new(counts, self.theorems.iter().map(Theorem::check).collect())
    }

    fn reading(&self) -> Option<Reading> {
        self.reading
    }

    fn errors(&self) -> Vec<String> {
        let mut errors = Vec::new();
        for theorem in &self.theorems {
            if let Ruling::Undecided(reason) = &theorem.ruling {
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

    fn data(&self, _: Policy) -> impl Serialize {
        ProveJson { theorems: self.theorems.iter().map(Theorem::json).collect() }
    }
}
