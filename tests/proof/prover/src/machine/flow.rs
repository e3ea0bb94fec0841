//! Calls, branches and loops.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use followspec_prove::logic::Wire;

use super::binary::equal;
use super::guard::{BranchId, PathCondition};
use super::rows::BitVector;
use super::state::{Memory, State, SymbolicExecutor};
use crate::ir::{Function, Terminator};

/// A function that has run this many blocks is in a loop whose length depends on the input.
const MAX_BLOCKS: usize = 2000;

/// Where a state waits. The least goes on first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ProgramPoint {
    Block { turn: usize, block: usize },
    Return,
}

impl SymbolicExecutor<'_> {
    /// Runs a function of the module, and gives its result.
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
        let mut registers: Vec<_> = arguments.into_iter().map(|row| Some(Rc::new(row))).collect();
        registers.resize(function.registers, None);
        let start =
            State { guard: PathCondition::default(), registers, memory: std::mem::take(memory) };

        let caller = self.path_condition;
        let mut waiting = BTreeMap::from([(ProgramPoint::Block { turn: 0, block: 0 }, start)]);
        for fork in 0..MAX_BLOCKS {
            let (place, mut state) = waiting.pop_first().context("it never returns")?;
            let ProgramPoint::Block { block, .. } = place else {
                *memory = state.memory;
                return Ok(state
                    .registers
                    .into_iter()
                    .flatten()
                    .flat_map(Rc::unwrap_or_clone)
                    .collect());
            };
            state.guard.drop_joined_branches(waiting.values().map(|other| &other.guard));
            let guard = state.guard.to_wire(&mut self.circuit);
            self.path_condition = self.circuit.and(caller, guard);
            for (place, state) in self.run_block(function, block, fork, state)? {
                match waiting.entry(place) {
                    Entry::Occupied(mut there) => there.get_mut().merge(state, &mut self.circuit),
                    Entry::Vacant(empty) => drop(empty.insert(state)),
                }
            }
        }
        bail!("it has a loop whose length depends on the input")
    }

    /// Gives the states that go on from the block.
    fn run_block(
        &mut self,
        function: &Function,
        index: usize,
        fork: BranchId,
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
            next.guard.assume(fork, condition);
            for phi in &function.blocks[target].phis {
                let source = phi.sources.iter().find(|(source, _)| *source == index);
                let (_, value) = source.context("a phi lacks a source")?;
                next.registers[phi.register] = Some(self.operand(value, &state.registers)?);
            }
            successors.push((
                ProgramPoint::Block { turn: function.priorities[target], block: target },
                next,
            ));
        }
        Ok(successors)
    }
}
