//! Taking one lane apart from its neighbours.

use followspec_prove::logic::{Circuit, Wire};
use followspec_prove_words::INPUT_WORDS;
use prover::engine::LaneOwners;

/// Three lanes of "if any lane is on, those that are on take their word", each isolated. The last
/// lane takes the word of the lane `source`.
fn isolated(source: usize, into: &mut Circuit) -> Vec<Wire> {
    let mut engine = Circuit::default();
    let words = [0, 1, source].map(|lane| engine.input(lane * INPUT_WORDS + 1));
    let flags = [0, 1, 2].map(|lane| engine.input(lane * INPUT_WORDS + 2));
    let are_on = flags.map(|word| engine.bit(word, 0));
    let (any_is_on, old) = (engine.any(&are_on), engine.word(7));
    let answers = [0, 1, 2].map(|lane| {
        let blended = engine.ite(are_on[lane], words[lane], old);
        engine.ite(any_is_on, blended, old)
    });
    let owners = LaneOwners::new(&engine, &answers);
    (0..3).map(|lane| owners.isolate(lane, &[answers[lane]], into)[0]).collect()
}

#[test]
fn lanes_that_are_alike_become_one_wire() {
    let mut circuit = Circuit::default();
    let lanes = isolated(2, &mut circuit);
    assert_eq!(lanes, [lanes[0]; 3]);
    assert_eq!(circuit.evaluate(&[0, 42, 1])[lanes[0].index()], 42);
    assert_eq!(circuit.evaluate(&[0, 42, 0])[lanes[0].index()], 7);
}

#[test]
fn a_word_that_leaks_from_another_lane_is_not_taken_for_its_own() {
    let mut circuit = Circuit::default();
    let lanes = isolated(1, &mut circuit);
    assert_ne!(circuit.evaluate(&[0, 42, 1])[lanes[2].index()], 42);
}
