//! What `prove` says.

use serde::Serialize;

use super::theorem::{Refutation, Ruling, Theorem};
use crate::json::to_line;
use crate::record::{RecordJson, Writer};
use crate::render::{Palette, Report};
use crate::text::{excerpt, grouped, printable};

pub struct ProveReport {
    pub theorems: Vec<Theorem>,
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
    /// Why it is undecided.
    reason: Option<&'a str>,
}

impl Ruling {
    pub fn word(&self) -> &'static str {
        match self {
            Ruling::Proved(_) => "proved",
            Ruling::Refuted(_) => "refuted",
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
            reason: if let Ruling::Undecided(reason) = &self.ruling { Some(reason) } else { None },
        }
    }

    /// What there is to say besides the verdict.
    fn details(&self, palette: Palette) -> String {
        let (title, body) = match (&self.ruling, self.applies) {
            (Ruling::Refuted(found), _) => {
                ("Refuted", format!("{}\n{}", found.records, found.explanation))
            }
            (Ruling::Undecided(reason), _) => {
                ("Undecided", format!("It is neither proved nor refuted, since {reason}.\n"))
            }
            (Ruling::Proved(_), Some(false)) => (
                "Never applies",
                "No call meets its premise, so it holds only vacuously.\n".to_owned(),
            ),
            (Ruling::Proved(_), None) => {
                ("May never apply", "No call was found that meets its premise.\n".to_owned())
            }
            (Ruling::Proved(_), Some(true)) => return String::new(),
        };
        format!("{}\n{body}\n", palette.heading(format!("{title}: {}", excerpt(&self.name))))
    }
}

impl ProveReport {
    /// The counterexamples, as lines for `check` and `explain`.
    pub fn records(&self) -> String {
        let refutations = self.theorems.iter().filter_map(Theorem::refutation);
        refutations.map(|refutation| refutation.records.as_str()).collect()
    }

    pub fn refutes_any(&self) -> bool {
        self.theorems.iter().any(|theorem| theorem.refutation().is_some())
    }

    fn counts(&self) -> String {
        let mut counts = Vec::new();
        for word in ["proved", "refuted", "undecided"] {
            let ruled = self.theorems.iter().filter(|theorem| theorem.ruling.word() == word);
            counts.push(format!("{} {word}", grouped(ruled.count() as u64)));
        }
        let idle = self.theorems.iter().filter(|theorem| theorem.applies == Some(false)).count();
        if idle > 0 {
            counts[0] += &format!(" ({idle} only vacuously)");
        }
        counts.join(", ")
    }
}

impl Report for ProveReport {
    fn held(&self) -> bool {
        let is_proved = |theorem: &Theorem| matches!(theorem.ruling, Ruling::Proved(_));
        !self.theorems.is_empty() && self.theorems.iter().all(is_proved)
    }

    fn text(&self, palette: Palette) -> String {
        let mut text = String::new();
        for alike in self.theorems.chunk_by(|a, b| a.covers == b.covers) {
            text += &format!("{}\n\n", palette.heading(format!("For {}", alike[0].covers)));
            for Theorem { name, ruling, seconds, .. } in alike {
                text += &format!("  {:9} {seconds:6.1} s  {}\n", ruling.word(), printable(name));
            }
            text += "\n";
        }
        for theorem in &self.theorems {
            text += &theorem.details(palette);
        }
        text + &palette.verdict(self.held(), self.counts())
    }

    fn json(&self) -> String {
        to_line(&ProveJson { theorems: self.theorems.iter().map(Theorem::json).collect() })
    }
}
