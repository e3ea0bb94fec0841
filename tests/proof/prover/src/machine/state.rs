//! What the machine keeps.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use followspec_prove::logic::{Circuit, Wire};

use super::guard::PathCondition;
use super::rows::{BitVector, BitVectorOps};
use crate::ir::{Function, Module};

/// The objects that can be written to, by number. An address is an object's number in its high
/// half, and an offset in its low one.
pub type Memory = BTreeMap<u64, Rc<BitVector>>;

pub struct SymbolicExecutor<'a> {
    pub circuit: Circuit,
    /// When the code has panicked, or has gone outside an object. Results mean nothing there.
    pub failure: Wire,
    /// When the instruction in hand is reached.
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

    /// Notes that the instruction in hand fails under this condition.
    pub(super) fn fail_if(&mut self, condition: Wire) {
        let failure = self.circuit.and(self.path_condition, condition);
        self.failure = self.circuit.or(self.failure, failure);
    }
}

/// One or more paths through a function, at the start of a block.
#[derive(Clone)]
pub(super) struct State {
    pub guard: PathCondition,
    pub registers: Vec<Option<Rc<BitVector>>>,
    pub memory: Memory,
}

impl State {
    /// Takes in other paths that have come to the same place.
    pub fn merge(&mut self, other: State, circuit: &mut Circuit) {
        let is_other = self.guard.merge(&other.guard, circuit);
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
