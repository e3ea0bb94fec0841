//! The questions of some conjectures, for another solver.

use super::conjecture::Conjecture;
use super::layout::input_legend;
use super::logic::{Abstraction, Circuit, Query, Wire, to_smtlib};
use super::theorem::{ProofResult, ProofStatus};
use super::translation::Translation;
use followspec_common::text::sanitize;
use followspec_spec::Call;

/// What has been proved gets the scripts that proved it, which any solver can check quickly. The
/// rest get their question in exact arithmetic. There may be fewer theorems than conjectures.
pub fn export_smtlib(
    conjectures: &[Box<dyn Conjecture>],
    theorems: &[ProofResult],
    translation: &Translation,
) -> String {
    let mut scripts = Vec::new();
    for (index, conjecture) in conjectures.iter().enumerate() {
        let (name, covers) = (sanitize(&conjecture.name()), conjecture.domain());
        let title = format!("; Is there a call that breaks this?\n;   {name}\n; For {covers}.\n");
        if let Some(ProofResult { status: ProofStatus::Proved(parts), .. }) = theorems.get(index) {
            for (number, part) in (1..).zip(parts) {
                let note =
                    format!("; Part {number} of {}. `unsat` to all means no.\n", parts.len());
                scripts.push(format!("{title}{note}{part}"));
            }
        } else {
            let note = "; `unsat` means no, and `sat` means yes.\n";
            scripts
                .push(format!("{title}{note}{}", exact_script(conjecture.as_ref(), translation)));
        }
    }
    let mut text =
        "; Each input is a 32-bit word, and a flag is the lowest bit of its word.\n".to_owned();
    for (index, meaning) in input_legend() {
        text += &format!(";   input {index}: {meaning}\n");
    }
    text + "\n" + &scripts.join("(reset)\n\n")
}

fn exact_script(conjecture: &dyn Conjecture, translation: &Translation) -> String {
    let mut circuit = Circuit::default();
    let is_broken = |&call: &Call| conjecture.encode(translation, call, &mut circuit).is_broken;
    let by_call: Vec<Wire> = Call::ALL.iter().map(is_broken).collect();
    let goal = circuit.any(&by_call);
    to_smtlib(&Query::new(&circuit, goal), &Abstraction::Exact)
}
