//! Executes calls, branches and loops, with a worklist of states that are merged at join points.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use followspec_prove::logic::Wire;

use super::binary::equal;
use super::bit_vector::BitVector;
use super::path_condition::{BranchId, PathCondition};
use super::state::{Memory, State, SymbolicExecutor};
use crate::ir::{Function, Terminator};

/// A function that runs this many blocks is assumed to have a loop with a symbolic trip count.
const MAX_BLOCKS: usize = 2000;

/// The key of a state in the worklist. The lowest runs first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ProgramPoint {
    Block { priority: usize, block: usize },
    Return,
}

impl SymbolicExecutor<'_> {
    pub fn call(
        &mut self,
        name: &str,
        arguments: Vec<BitVector>,
        memory: &mut Memory,
    ) -> Result<BitVector> {
        let caller = self.path_condition;
        let result =
            self.function(name).and_then(|function| self.run(&function, arguments, memory));
        self.path_condition = caller;
        result.with_context(|| format!("in {name}"))
    }

    fn function(&mut self, name: &str) -> Result<Rc<Function>> {
        if !self.functions.contains_key(name) {
            self.functions.insert(name.to_owned(), Rc::new(self.module.function(name)?));
        }
        Ok(self.functions[name].clone())
    }

    fn run(
        &mut self,
        function: &Function,
        arguments: Vec<BitVector>,
        memory: &mut Memory,
    ) -> Result<BitVector> {
        ensure!(
            arguments.len() == function.parameters,
            "it has {} parameters",
            function.parameters
        );
        let mut registers: Vec<_> =
            arguments.into_iter().map(|vector| Some(Rc::new(vector))).collect();
        registers.resize(function.registers, None);
        let start = State {
            path_condition: PathCondition::default(),
            registers,
            memory: std::mem::take(memory),
        };

        let caller = self.path_condition;
        let mut worklist = BTreeMap::from([(ProgramPoint::Block { priority: 0, block: 0 }, start)]);
        for branch in 0..MAX_BLOCKS {
            let (point, mut state) = worklist.pop_first().context("it never returns")?;
            let ProgramPoint::Block { block, .. } = point else {
                *memory = state.memory;
                return Ok(state
                    .registers
                    .into_iter()
                    .flatten()
                    .flat_map(Rc::unwrap_or_clone)
                    .collect());
            };
            state
                .path_condition
                .drop_joined_branches(worklist.values().map(|other| &other.path_condition));
            let path_condition = state.path_condition.to_wire(&mut self.circuit);
            self.path_condition = self.circuit.and(caller, path_condition);
            for (point, state) in self.run_block(function, block, branch, state)? {
                match worklist.entry(point) {
                    Entry::Occupied(mut occupied) => {
                        occupied.get_mut().merge(state, &mut self.circuit)
                    }
                    Entry::Vacant(vacant) => drop(vacant.insert(state)),
                }
            }
        }
        bail!("it has a loop whose length depends on the input")
    }

    /// Returns the successor states.
    fn run_block(
        &mut self,
        function: &Function,
        index: usize,
        branch: BranchId,
        mut state: State,
    ) -> Result<Vec<(ProgramPoint, State)>> {
        let block = &function.blocks[index];
        for (register, instruction) in &block.instructions {
            let result = self.execute(instruction, &mut state)?;
            if let Some(register) = *register {
                state.registers[register] = Some(Rc::new(result));
            }
        }

        let mut jumps = Vec::new();
        match &block.terminator {
            Terminator::Unreachable => self.fail_if(Wire::TRUE),
            Terminator::Return(result) => {
                state.registers = vec![Some(self.operand(result, &state.registers)?)];
                return Ok(vec![(ProgramPoint::Return, state)]);
            }
            Terminator::Switch { value, cases, otherwise } => {
                let value = self.operand(value, &state.registers)?;
                let mut none_matches = Wire::TRUE;
                for (case, target) in cases {
                    let case = self.operand(case, &state.registers)?;
                    let matches = equal(&mut self.circuit, &value, &case);
                    jumps.push((matches, *target));
                    none_matches = self.circuit.ite(matches, Wire::FALSE, none_matches);
                }
                jumps.push((none_matches, *otherwise));
            }
        }

        let mut successors = Vec::new();
        for (condition, target) in jumps {
            if condition == Wire::FALSE {
                continue;
            }
            let mut next = state.clone();
            next.path_condition.assume(branch, condition);
            for phi in &function.blocks[target].phis {
                let source = phi.sources.iter().find(|(source, _)| *source == index);
                let (_, value) = source.context("a phi lacks a source")?;
                next.registers[phi.register] = Some(self.operand(value, &state.registers)?);
            }
            successors.push((
                ProgramPoint::Block { priority: function.priorities[target], block: target },
                next,
            ));
        }
        Ok(successors)
    }
}
