//! The SMT-LIB export of `followspec prove --smt`, with which another solver can check a result.

use followspec_calls::Field;
use followspec_common::text::sanitize;
use followspec_prove_words::{HAS_FOLLOWING, HAS_PLAYER, READING};
use followspec_spec::Call;

use crate::conjecture::Conjecture;
use crate::history::HistorySystem;
use crate::layout::WordSlot;
use crate::logic::{
    Abstraction, Circuit, Query, Unrolling, Wire, to_smtlib, without_uninterpreted_sort,
};
use crate::proof::{ProofResult, ProofStatus};
use crate::translation::Translation;

/// Exports the conjectures for another solver. A proved one gets the scripts of its proof, which
/// are quick to check, and any other gets its query in exact arithmetic. `theorems` may be shorter
/// than `conjectures`.
pub fn export_smtlib(
    conjectures: &[Box<dyn Conjecture>],
    theorems: &[ProofResult],
    translation: &Translation,
) -> String {
    let mut scripts = Vec::new();
    for (index, conjecture) in conjectures.iter().enumerate() {
        let (name, domain) = (sanitize(&conjecture.name()), conjecture.domain());
        let noun = if conjecture.as_temporal().is_some() { "history" } else { "call" };
        let title = format!("; Is there a {noun} that breaks this?\n;   {name}\n; For {domain}.\n");
        if let Some(ProofResult { status: ProofStatus::Proved(parts), .. }) = theorems.get(index) {
            for (number, part) in (1..).zip(parts) {
                let note =
                    format!("; Part {number} of {}. `unsat` to all means no.\n", parts.len());
                scripts.push(format!("{title}{note}{}", without_uninterpreted_sort(part)));
            }
        } else if let Some(temporal) = conjecture.as_temporal() {
            let theorem = theorems.get(index);
            let refuted_at = theorem.and_then(|one| Some(one.counterexample()?.history.len()));
            let unchecked = theorem.and_then(|one| Some(one.bound()? + 1));
            let length = refuted_at.or(unchecked).unwrap_or_default().max(2);
            let note = format!(
                "; `sat` means yes. `unsat` means only that none of up to {length} calls does.\n"
            );
            let model = HistorySystem::new(temporal, conjecture.reading(), translation);
            scripts.push(format!("{title}{note}{}", exact_history_script(&model, length)));
        } else {
            let note = "; `unsat` means no, and `sat` means yes.\n";
            let script = exact_script(conjecture.as_ref(), translation);
            scripts.push(format!("{title}{note}{script}"));
        }
    }
    let mut text =
        "; Each input is a 32-bit word, and a flag is the lowest bit of its word.\n".to_owned();
    for (index, meaning) in input_legend() {
        text += &format!(";   input {index}: {meaning}\n");
    }
    if conjectures.iter().any(|conjecture| conjecture.as_temporal().is_some()) {
        text += "; A history's inputs are its initial state, and then for each call those above, and one\n\
                 ; more whose bits choose the call.\n";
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

fn exact_history_script(model: &HistorySystem, length: usize) -> String {
    let mut unrolling = Unrolling::from_start(&model.step.system, model.verdict.is_broken);
    unrolling.extend_to(length);
    let goal = unrolling.circuit.any(&Vec::from_iter(unrolling.steps.iter().map(|step| step.bad)));
    to_smtlib(&unrolling.exact_query(goal), &Abstraction::Exact)
}

/// A description of each input word, for the header of an exported script.
fn input_legend() -> Vec<(usize, String)> {
    let mut legend = vec![
        (READING, "the reading, with a bit for each erratum".to_owned()),
        (HAS_PLAYER, "whether there is a player".to_owned()),
        (HAS_FOLLOWING, "whether someone is followed".to_owned()),
    ];
    for field in Field::all() {
        let slots = WordSlot::for_field(field);
        let axes: &[&str] = match slots.len() {
            1 => &[""],
            2 => &[".x", ".z"],
            _ => &[".x", ".y", ".z"],
        };
        for (slot, axis) in slots.iter().zip(axes) {
            legend.push((slot.index, format!("{field}{axis}")));
        }
    }
    legend
}
