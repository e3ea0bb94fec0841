//! Orders basic blocks for symbolic execution, so that all paths into a block are merged before it
//! runs.

use super::syntax::{BasicBlock, Operand};

/// Each block's priority is its position in reverse postorder, except that a loop header comes
/// after its last back edge.
pub fn block_priorities(blocks: &[BasicBlock]) -> Vec<usize> {
    let mut last_back_edge: Vec<Option<usize>> = vec![None; blocks.len()];
    for (index, block) in blocks.iter().enumerate() {
        for header in block.terminator.targets().into_iter().filter(|&target| target <= index) {
            last_back_edge[header] = Some(index);
        }
    }
    // LLVM splits a loop with a `continue` into two nested loops, which share their counter.
    for inner in 0..blocks.len() {
        for outer in 0..inner {
            if last_back_edge[inner].is_some()
                && shares_induction_variable(&blocks[inner], &blocks[outer])
            {
                last_back_edge[inner] = last_back_edge[inner].max(last_back_edge[outer]);
            }
        }
    }
    let priority =
        |(index, last): (usize, Option<usize>)| last.map_or(2 * index, |last| 2 * last + 1);
    last_back_edge.into_iter().enumerate().map(priority).collect()
}

/// Whether a phi of `inner` takes its value from a phi of `outer`.
fn shares_induction_variable(inner: &BasicBlock, outer: &BasicBlock) -> bool {
    let mut sources = inner.phis.iter().flat_map(|phi| &phi.sources);
    sources.any(|(_, value)| outer.phis.iter().any(|phi| *value == Operand::Register(phi.register)))
}
