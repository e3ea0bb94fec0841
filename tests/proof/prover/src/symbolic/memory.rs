//! The memory model: separate objects, with loads and stores at symbolic addresses. A symbolic
//! address is resolved by case splitting on its bits.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use followspec_prove::logic::{Circuit, Wire};

use super::bit_vector::{Bit, BitVector, BitVectorOps, as_constant, constant, from_bools};
use super::state::{Global, Memory, SymbolicExecutor};

/// Each symbolic bit of an address doubles the work.
const MAX_SYMBOLIC_ADDRESS_BITS: usize = 12;

struct ConcreteAddress {
    object: u64,
    /// In bits.
    start: usize,
}

/// A concrete address, or the two cases of one of its symbolic bits.
enum Address {
    Concrete(ConcreteAddress),
    Split { bit: Wire, if_set: Vec<Wire>, if_clear: Vec<Wire> },
}

impl SymbolicExecutor<'_> {
    /// Creates an object, and returns its address.
    pub fn allocate(&mut self, memory: &mut Memory, contents: BitVector) -> BitVector {
        self.object_count += 1;
        memory.insert(self.object_count, Rc::new(contents));
        constant(self.object_count << 32, 64)
    }

    pub(super) fn address_of(&mut self, name: &str) -> Result<BitVector> {
        if let Some((object, _)) = self.globals.iter().find(|(_, global)| global.name == name) {
            return Ok(constant(object << 32, 64));
        }
        let contents = self.operand(&self.module.initializer(name)?, &[])?;
        self.object_count += 1;
        self.globals.insert(self.object_count, Global { name: name.to_owned(), contents });
        Ok(constant(self.object_count << 32, 64))
    }

    pub(super) fn function_at(&self, address: &[Bit]) -> Result<String> {
        let global = as_constant(address).and_then(|address| self.globals.get(&(address >> 32)));
        Ok(global.context("which function is called depends on the input")?.name.clone())
    }

    pub fn load(&mut self, memory: &Memory, address: &[Bit], bits: usize) -> Result<BitVector> {
        let address = self.address_bits(address)?;
        Ok(self.load_if(memory, &address, bits, &mut Vec::new()))
    }

    pub(super) fn store(
        &mut self,
        memory: &mut Memory,
        address: &[Bit],
        vector: &[Bit],
    ) -> Result<()> {
        let address = self.address_bits(address)?;
        let mut bytes = vector.to_vec();
        bytes.resize(vector.len().next_multiple_of(8), Bit::ZERO);
        self.store_if(memory, &address, &bytes, Wire::TRUE);
        Ok(())
    }

    fn address_bits(&mut self, address: &[Bit]) -> Result<Vec<Wire>> {
        let bits = self.circuit.to_bools(address);
        let mut symbolic: Vec<Wire> =
            bits.iter().copied().filter(|&bit| bit > Wire::TRUE).collect();
        symbolic.sort();
        symbolic.dedup();
        ensure!(
            symbolic.len() <= MAX_SYMBOLIC_ADDRESS_BITS,
            "an address depends too much on the input"
        );
        Ok(bits)
    }

    /// `assumed` holds the case splits made so far.
    fn load_if(
        &mut self,
        memory: &Memory,
        address: &[Wire],
        bits: usize,
        assumed: &mut Vec<Wire>,
    ) -> BitVector {
        match split_address(&mut self.circuit, address) {
            Address::Split { bit, if_set, if_clear } => {
                let sides = [(bit, if_set), (self.circuit.not(bit), if_clear)];
                let [if_set, if_clear] = sides.map(|(assumption, address)| {
                    assumed.push(assumption);
                    let vector = self.load_if(memory, &address, bits, assumed);
                    assumed.pop();
                    vector
                });
                self.circuit.ite_bits(bit, &if_set, &if_clear)
            }
            Address::Concrete(ConcreteAddress { object, start }) => {
                let global = || self.globals.get(&object).map(|global| &global.contents);
                let contents = memory.get(&object).or_else(global);
                if let Some(vector) = contents.and_then(|vector| vector.get(start..start + bits)) {
                    return vector.to_vec();
                }
                let is_outside = self.circuit.all(assumed);
                self.fail_if(is_outside);
                constant(0, bits)
            }
        }
    }

    fn store_if(&mut self, memory: &mut Memory, address: &[Wire], vector: &[Bit], assumed: Wire) {
        match split_address(&mut self.circuit, address) {
            Address::Split { bit, if_set, if_clear } => {
                for (assumption, address) in [(bit, if_set), (self.circuit.not(bit), if_clear)] {
                    let assumed = self.circuit.and(assumed, assumption);
                    self.store_if(memory, &address, vector, assumed);
                }
            }
            Address::Concrete(ConcreteAddress { object, start }) => {
                let contents = memory.get_mut(&object).map(Rc::make_mut);
                match contents.and_then(|contents| contents.get_mut(start..start + vector.len())) {
                    Some(old) if assumed == Wire::TRUE => old.copy_from_slice(vector),
                    Some(old) => {
                        let new = self.circuit.ite_bits(assumed, vector, old);
                        old.copy_from_slice(&new);
                    }
                    None => self.fail_if(assumed),
                }
            }
        }
    }
}

fn split_address(circuit: &mut Circuit, address: &[Wire]) -> Address {
    let Some(&bit) = address.iter().find(|&&bit| bit > Wire::TRUE) else {
        let address = as_constant(&from_bools(address)).expect("every bit is constant");
        return Address::Concrete(ConcreteAddress {
            object: address >> 32,
            start: 8 * (address as u32 as usize),
        });
    };
    let opposite = circuit.not(bit);
    let substitute = |is_set: bool| {
        let assign = |&wire: &Wire| match wire {
            _ if wire == bit => Wire::from_bool(is_set),
            _ if wire == opposite => Wire::from_bool(!is_set),
            _ => wire,
        };
        address.iter().map(assign).collect()
    };
    Address::Split { bit, if_set: substitute(true), if_clear: substitute(false) }
}
