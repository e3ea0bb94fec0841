//! Summarises the tallies of the laws for a report. It leads with the three invariants that the
//! project exists to hold, in plain words.

use followspec_common::document::Document;
use followspec_common::text::{group_digits, join_with_and, pluralize, string_row};
use followspec_spec::Law;
use itertools::Itertools;

use crate::laws::{LawTallies, LawTally};
use crate::tally::count_row;

/// Each with the law that states it of one call.
const INVARIANTS: [(&str, Law); 3] = [
    ("No movement while dead", Law::DeadIsStill),
    ("Kinematic while digging", Law::DiggingIsKinematic),
    ("Jumps only from the ground", Law::JumpNeedsGround),
];

/// The laws that extend this one over time.
fn extensions(law: Law) -> impl Iterator<Item = Law> {
    Law::ALL.iter().copied().filter(move |other| other.entry().extends.contains(&law))
}

fn with_extensions(law: Law) -> impl Iterator<Item = Law> {
    std::iter::once(law).chain(extensions(law))
}

impl LawTally {
    /// For example, "held in 12 calls".
    fn result(&self, noun: &str) -> String {
        let LawTally { calls, excused, .. } = self;
        let applied = pluralize(calls.applied, noun);
        match (calls.broken, *excused) {
            _ if calls.applied == 0 => format!("applied to no {noun}"),
            (0, 0) => format!("held in {applied}"),
            (0, excused) => format!("allowed to break in {} of {applied}", group_digits(excused)),
            (broken, _) => format!("BROKEN in {} of {applied}", group_digits(broken)),
        }
    }
}

impl<C> LawTallies<C> {
    /// Each invariant with its laws and its known exceptions, and a line on the other laws.
    pub fn invariants_in_full(&self, noun: &str) -> Document {
        let mut document = Document::default();
        for (name, law) in INVARIANTS {
            document.line(format!("{name}: {} ({law})", self.get(law).result(noun)));
            for extension in extensions(law) {
                document.line(format!(
                    "  Over time: {} ({extension})",
                    self.get(extension).result(noun)
                ));
            }
            for quirk in with_extensions(law).flat_map(|law| law.entry().stops_at).unique() {
                document.paragraph(
                    1,
                    format!("Known exception: {} ({quirk})", quirk.entry().summary.trim()),
                );
            }
        }
        document.paragraph(0, self.other_laws());
        document
    }

    /// A line for each invariant, and one on the other laws.
    pub fn invariants_in_brief(&self, noun: &str) -> Document {
        let mut document = Document::default();
        for (name, law) in INVARIANTS {
            let mut line = format!("{name}: {}", self.get(law).result(noun));
            let tallies = extensions(law).map(|law| self.get(law));
            for tally in tallies.filter(|tally| tally.calls.applied > 0) {
                line += &format!("; over time, {}", tally.result(noun));
            }
            document.line(line);
        }
        document.paragraph(0, self.other_laws());
        document
    }

    fn other_laws(&self) -> String {
        let is_invariant =
            |law| INVARIANTS.iter().any(|&(_, own)| with_extensions(own).contains(&law));
        let others = self.counts.iter().filter(|tally| !is_invariant(tally.law)).collect_vec();
        let (mut held, mut broken, mut excused) = (0, Vec::new(), Vec::new());
        for LawTally { law, calls, excused: excused_calls } in &others {
            if calls.broken > 0 {
                broken.push(law);
            } else if *excused_calls > 0 {
                excused.push(law);
            } else if calls.applied > 0 {
                held += 1;
            }
        }
        if held == others.len() {
            return format!("The {held} other laws held.");
        }
        let unapplied = others.len() - held - broken.len() - excused.len();
        let clauses = [
            (!broken.is_empty()).then(|| format!("{} BROKE", join_with_and(&broken))),
            (!excused.is_empty()).then(|| format!("{} broke, as allowed", join_with_and(&excused))),
            (held > 0).then(|| format!("{held} held")),
            (unapplied > 0).then(|| format!("{unapplied} never applied")),
        ];
        format!("Of the {} other laws, {}.", others.len(), clauses.into_iter().flatten().join("; "))
    }

    /// A table of the laws that applied, with its header.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let mut rows = vec![string_row(["law", "applied", "broken"])];
        for LawTally { law, calls, excused } in self.applied() {
            let mut row = count_row(law.id(), &[calls.applied, calls.broken]);
            if *excused > 0 {
                row.push(format!("and {} allowed", group_digits(*excused)));
            }
            rows.push(row);
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use followspec_calls::{LawResults, LawSet};

    use super::*;

    fn tallies(held: &[Law], broken: &[Law], excused: &[Law]) -> LawTallies<()> {
        let set = |laws: &[Law]| laws.iter().copied().collect::<LawSet>();
        let applied = set(&[held, broken, excused].concat());
        let mut tallies = LawTallies::default();
        tallies.record(
            LawResults { applied, held: set(held), broken: set(broken), excused: set(excused) },
            || (),
        );
        tallies
    }

    #[test]
    fn only_a_law_that_applied_and_never_broke_is_said_to_have_held() {
        let tallies = tallies(
            &[Law::DeadIsStill, Law::SettingsAreKept],
            &[Law::DeadStaysPut, Law::JumpLaunches],
            &[Law::JumpNeedsGround, Law::FrameParity],
        );
        assert_eq!(
            tallies.invariants_in_brief("call").to_string().split_whitespace().join(" "),
            "No movement while dead: held in 1 call; over time, BROKEN in 1 of 1 call \
             Kinematic while digging: applied to no call \
             Jumps only from the ground: allowed to break in 1 of 1 call \
             Of the 15 other laws, law.jump-launches BROKE; law.frame-parity broke, as allowed; \
             1 held; 12 never applied."
        );
    }
}
