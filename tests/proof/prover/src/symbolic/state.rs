//! The state of the symbolic executor, and of each set of paths that it is following.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use followspec_prove::logic::{Circuit, Wire};

use super::bit_vector::{BitVector, BitVectorOps};
use super::path_condition::PathCondition;
use crate::ir::{Function, Module};

/// The writable objects, by number. An address has the object's number in its high 32 bits, and an
/// offset in its low 32.
pub type Memory = BTreeMap<u64, Rc<BitVector>>;

pub struct SymbolicExecutor<'a> {
    pub circuit: Circuit,
    /// True where the code panics or accesses memory out of bounds. Results are meaningless there.
    pub failure: Wire,
    /// True where the current instruction is reached.
    pub(super) path_condition: Wire,
    pub(super) module: &'a Module<'a>,
    pub(super) functions: HashMap<String, Rc<Function>>,
    pub(super) globals: HashMap<u64, Global>,
    pub(super) object_count: u64,
}

/// A constant or a function that has been given an address.
pub(super) struct Global {
    pub name: String,
    pub contents: Rc<BitVector>,
}

impl<'a> SymbolicExecutor<'a> {
    pub fn new(module: &'a Module<'a>) -> SymbolicExecutor<'a> {
        SymbolicExecutor {
            circuit: Circuit::default(),
            failure: Wire::FALSE,
            path_condition: Wire::TRUE,
            module,
            functions: HashMap::new(),
            globals: HashMap::new(),
            object_count: 0,
        }
    }

    /// Records that the current instruction fails if `condition` holds.
    pub(super) fn fail_if(&mut self, condition: Wire) {
        let failure = self.circuit.and(self.path_condition, condition);
        self.failure = self.circuit.or(self.failure, failure);
    }
}

/// One or more paths through a function, at the start of a block.
#[derive(Clone)]
pub(super) struct State {
    pub path_condition: PathCondition,
    pub registers: Vec<Option<Rc<BitVector>>>,
    pub memory: Memory,
}

impl State {
    /// Merges in other paths that have reached the same block.
    pub fn merge(&mut self, other: State, circuit: &mut Circuit) {
        let is_other = self.path_condition.merge(&other.path_condition, circuit);
        let mut merged = |own: &Rc<BitVector>, others: &Rc<BitVector>| {
            if Rc::ptr_eq(own, others) {
                own.clone()
            } else {
                Rc::new(circuit.ite_bits(is_other, others, own))
            }
        };
        // A register that only some paths have set cannot be read from here on.
        for (own, others) in self.registers.iter_mut().zip(&other.registers) {
            *own = own.as_ref().zip(others.as_ref()).map(|(own, others)| merged(own, others));
        }
        for (object, others) in &other.memory {
            let contents = merged(self.memory.get(object).unwrap_or(others), others);
            self.memory.insert(*object, contents);
        }
    }
}
