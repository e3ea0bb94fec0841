//! Objects, and reading and writing them at addresses that may depend on the input.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use followspec_prove::logic::{Circuit, Wire};

use super::rows::{Bit, BitVector, BitVectorOps, as_constant, constant, from_bools};
use super::state::{Global, Memory, SymbolicExecutor};

/// Each unknown flag in an address doubles the work.
const MAX_SYMBOLIC_ADDRESS_BITS: usize = 12;

/// An address that is known.
struct ConcreteAddress {
    object: u64,
    /// In bits.
    start: usize,
}

/// An address, or the two that it becomes once one of its flags is decided.
enum Address {
    Concrete(ConcreteAddress),
    Split { flag: Wire, if_set: Vec<Wire>, if_clear: Vec<Wire> },
}

impl SymbolicExecutor<'_> {
    /// Makes an object, and gives its address.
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
        row: &[Bit],
    ) -> Result<()> {
        let address = self.address_bits(address)?;
        let mut bytes = row.to_vec();
        bytes.resize(row.len().next_multiple_of(8), Bit::ZERO);
        self.store_if(memory, &address, &bytes, Wire::TRUE);
        Ok(())
    }

    fn address_bits(&mut self, address: &[Bit]) -> Result<Vec<Wire>> {
        let flags = self.circuit.to_bools(address);
        let mut unknown: Vec<Wire> =
            flags.iter().copied().filter(|&flag| flag > Wire::TRUE).collect();
        unknown.sort();
        unknown.dedup();
        ensure!(
            unknown.len() <= MAX_SYMBOLIC_ADDRESS_BITS,
            "an address depends too much on the input"
        );
        Ok(flags)
    }

    /// `assumed` holds what has been decided of the address so far.
    fn load_if(
        &mut self,
        memory: &Memory,
        address: &[Wire],
        bits: usize,
        assumed: &mut Vec<Wire>,
    ) -> BitVector {
        match split_address(&mut self.circuit, address) {
            Address::Split { flag, if_set, if_clear } => {
                let sides = [(flag, if_set), (self.circuit.not(flag), if_clear)];
                let [if_set, if_clear] = sides.map(|(assumption, address)| {
                    assumed.push(assumption);
                    let row = self.load_if(memory, &address, bits, assumed);
                    assumed.pop();
                    row
                });
                self.circuit.ite_bits(flag, &if_set, &if_clear)
            }
            Address::Concrete(ConcreteAddress { object, start }) => {
                let global = || self.globals.get(&object).map(|global| &global.contents);
                let contents = memory.get(&object).or_else(global);
                if let Some(row) = contents.and_then(|row| row.get(start..start + bits)) {
                    return row.to_vec();
                }
                let is_outside = self.circuit.all(assumed);
                self.fail_if(is_outside);
                constant(0, bits)
            }
        }
    }

    fn store_if(&mut self, memory: &mut Memory, address: &[Wire], row: &[Bit], assumed: Wire) {
        match split_address(&mut self.circuit, address) {
            Address::Split { flag, if_set, if_clear } => {
                for (assumption, address) in [(flag, if_set), (self.circuit.not(flag), if_clear)] {
                    let assumed = self.circuit.and(assumed, assumption);
                    self.store_if(memory, &address, row, assumed);
                }
            }
            Address::Concrete(ConcreteAddress { object, start }) => {
                let contents = memory.get_mut(&object).map(Rc::make_mut);
                match contents.and_then(|contents| contents.get_mut(start..start + row.len())) {
                    Some(old) if assumed == Wire::TRUE => old.copy_from_slice(row),
                    Some(old) => {
                        let new = self.circuit.ite_bits(assumed, row, old);
                        old.copy_from_slice(&new);
                    }
                    None => self.fail_if(assumed),
                }
            }
        }
    }
}

fn split_address(circuit: &mut Circuit, address: &[Wire]) -> Address {
    let Some(&flag) = address.iter().find(|&&flag| flag > Wire::TRUE) else {
        let address = as_constant(&from_bools(address)).expect("every flag is known");
        return Address::Concrete(ConcreteAddress {
            object: address >> 32,
            start: 8 * (address as u32 as usize),
        });
    };
    let opposite = circuit.not(flag);
    let given = |is_set: bool| {
        let decided = |&own: &Wire| match own {
            _ if own == flag => Wire::from_bool(is_set),
            _ if own == opposite => Wire::from_bool(!is_set),
            _ => own,
        };
        address.iter().map(decided).collect()
    };
    Address::Split { flag, if_set: given(true), if_clear: given(false) }
}
