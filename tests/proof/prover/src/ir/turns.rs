//! The order in which to run blocks, so that all the paths to a block have come before it is run.

use super::syntax::{BasicBlock, Operand};

/// For each block, its place in the queue. That is its own place in the function, but for the head
/// of a loop, which waits until every path has come round.
pub fn block_priorities(blocks: &[BasicBlock]) -> Vec<usize> {
    let mut waits_for: Vec<Option<usize>> = vec![None; blocks.len()];
    for (index, block) in blocks.iter().enumerate() {
        for head in block.terminator.targets().into_iter().filter(|&target| target <= index) {
            waits_for[head] = Some(index);
        }
    }
    // LLVM splits a loop with a `continue` in two, one inside the other. They share their counter.
    for inner in 0..blocks.len() {
        for outer in 0..inner {
            if waits_for[inner].is_some()
                && shares_induction_variable(&blocks[inner], &blocks[outer])
            {
                waits_for[inner] = waits_for[inner].max(waits_for[outer]);
            }
        }
    }
    let turn = |(index, last): (usize, Option<usize>)| last.map_or(2 * index, |last| 2 * last + 1);
    waits_for.into_iter().enumerate().map(turn).collect()
}

/// Whether one block takes a variable over from the other.
fn shares_induction_variable(inner: &BasicBlock, outer: &BasicBlock) -> bool {
    let mut sources = inner.phis.iter().flat_map(|phi| &phi.sources);
    sources.any(|(_, value)| outer.phis.iter().any(|phi| *value == Operand::Register(phi.register)))
}
