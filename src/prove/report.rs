//! The report of `followspec prove`, as text and as JSON.

use followspec_check::property::{history_records, serialize_history};
use followspec_common::render::{Palette, Report};
use followspec_common::text::{excerpt, group_digits, pluralize, sanitize};
use followspec_common::verdict::{Check, CheckResult, Policy, Verdict};
use followspec_spec::Reading;
use itertools::Itertools;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::logic::SolverResponse;
use crate::proof::{Counterexample, Induction, ProofResult, ProofStatus};

#[derive(Default, Serialize)]
pub struct ProveReport {
    pub theorems: Vec<ProofResult>,
    /// The reading that the theorems are restricted to, if any.
    #[serde(skip)]
    pub reading: Option<Reading>,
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
        let ProofStatus::Refuted(counterexample) = &self.status else { return None };
        Some(counterexample)
    }

    /// For a proof over time, how it was found.
    fn proof_by_induction(&self) -> Option<&Induction> {
        self.induction.as_ref().filter(|_| matches!(self.status, ProofStatus::Proved(_)))
    }

    /// The length up to which no history breaks a conjecture over time, if it is undecided, or its
    /// counterexample is not known to be a shortest.
    pub(crate) fn bound(&self) -> Option<usize> {
        let induction = self.induction.as_ref()?;
        let is_open = match &self.status {
            ProofStatus::Undecided(_) => true,
            ProofStatus::Refuted(found) => induction.depth + 1 < found.history.len(),
            ProofStatus::Proved(_) | ProofStatus::Vacuous(_) => false,
        };
        is_open.then_some(induction.depth)
    }

    /// The lines under its row: how a proof over time covers histories of any length.
    fn induction_text(&self) -> String {
        let Some(Induction { depth, invariants }) = self.proof_by_induction() else {
            return String::new();
        };
        let indent = " ".repeat(22);
        let with = match invariants.len() {
            0 => "",
            1 => ", with the invariant",
            _ => ", with the invariants",
        };
        let lines = invariants.iter().map(|text| format!("{indent}  {}\n", sanitize(text)));
        format!(
            "{indent}for histories of any length, by {depth}-induction{with}\n{}",
            String::from_iter(lines)
        )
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

    /// The paragraph that explains any status other than `Proved`.
    fn details(&self, palette: Palette) -> String {
        let (title, body) = match &self.status {
            ProofStatus::Proved(_) => return String::new(),
            ProofStatus::Refuted(found) => {
                let caveat =
                    self.bound().map(|_| "The solver could not rule out a shorter history.\n");
                let caveat = caveat.unwrap_or_default();
                ("Refuted", format!("{caveat}{}\n{}", found.records, found.explanation))
            }
            ProofStatus::Vacuous(reason) => {
                ("Vacuous", format!("It shows nothing, since {reason}.\n"))
            }
            ProofStatus::Undecided(reason) => {
                let mut body = format!("It is neither proved nor refuted, since {reason}.\n");
                if let Some(bound) = self.bound().filter(|&bound| bound > 0) {
                    let calls = pluralize(bound as u64, "call");
                    body += &format!("No history of up to {calls} breaks it.\n");
                }
                if reason.starts_with(SolverResponse::TIMEOUT) {
                    body +=
                        "Try a longer --timeout, or add a solver such as Bitwuzla with --solver.\n";
                }
                ("Undecided", body)
            }
        };
        format!("{}\n{body}\n", palette.heading(format!("{title}: {}", excerpt(&self.name))))
    }
}

impl Serialize for ProofResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let reason = match &self.status {
            ProofStatus::Vacuous(reason) | ProofStatus::Undecided(reason) => Some(reason),
            ProofStatus::Proved(_) | ProofStatus::Refuted(_) => None,
        };
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("name", &self.name)?;
        object.serialize_entry("verdict", self.status.label())?;
        object.serialize_entry("seconds", &((self.prover.seconds * 1000.0).round() / 1000.0))?;
        serialize_history(
            &mut object,
            "counterexample",
            self.counterexample().map(|found| &found.history[..]),
        )?;
        object.serialize_entry("covers", &self.domain)?;
        object.serialize_entry("applies", &self.applies)?;
        object.serialize_entry("reason", &reason)?;
        object.serialize_entry("solver", &self.prover.solver)?;
        object.serialize_entry("induction", &self.proof_by_induction().map(|proof| proof.depth))?;
        object.serialize_entry(
            "invariants",
            self.proof_by_induction().map_or(&[][..], |proof| &proof.invariants),
        )?;
        object.serialize_entry("bound", &self.bound())?;
        object.end()
    }
}

impl ProveReport {
    /// Adds a result, and returns its row of the report so that the caller can print it at once.
    pub fn add(&mut self, theorem: ProofResult, palette: Palette) -> String {
        let ProofResult { name, domain, status, prover, .. } = &theorem;
        let heading = palette.heading(format!("For {domain}"));
        let mut text = match self.theorems.last() {
            Some(last) if last.domain == *domain => String::new(),
            Some(_) => format!("\n{heading}\n\n"),
            None => format!("{heading}\n\n"),
        };
        text += &format!("  {:9} {:6.1} s  {}\n", status.label(), prover.seconds, sanitize(name));
        text += &theorem.induction_text();
        self.theorems.push(theorem);
        text
    }

    /// The counterexamples, if there are any, as records for `check` and `explain`.
    pub fn counterexample_records(&self) -> Option<String> {
        let refuted = self.theorems.iter().filter_map(|one| Some((one, one.counterexample()?)));
        let mut records = String::new();
        for ((theorem, found), number) in refuted.zip(1..) {
            records += &match theorem.induction {
                Some(_) => history_records(&found.history, Some(number)),
                None => found.records.clone(),
            };
        }
        (!records.is_empty()).then_some(records)
    }
}

impl Report for ProveReport {
    fn verdict(&self) -> Verdict {
        let mut counts = Vec::new();
        for label in ["proved", "refuted", "undecided", "vacuous"] {
            let count =
                self.theorems.iter().filter(|theorem| theorem.status.label() == label).count();
            if count > 0 || label != "vacuous" {
                counts.push(format!("{} {label}", group_digits(count as u64)));
            }
        }
        Verdict::new(counts, self.theorems.iter().map(ProofResult::check).collect())
    }

    fn reading(&self) -> Option<Reading> {
        self.reading
    }

    fn warnings(&self) -> Vec<String> {
        let dropped = self.theorems.iter().flat_map(|theorem| &theorem.prover.dropped);
        let warning = |(name, reason): (&String, &String)| {
            format!("`{}` was dropped for a question, since {reason}", excerpt(name))
        };
        dropped.unique_by(|(name, _)| *name).map(warning).collect()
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

    /// The text that follows the rows from [`ProveReport::add`].
    fn details(&self, palette: Palette) -> String {
        let details = self.theorems.iter().map(|theorem| theorem.details(palette));
        "\n".to_owned() + &details.collect::<String>()
    }

    fn json_data(&self, _: Policy) -> impl Serialize {
        self
    }
}
