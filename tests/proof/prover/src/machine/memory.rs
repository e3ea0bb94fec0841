//! Objects, and reading and writing them at addresses that may depend on the input.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use followspec_prove::logic::{Circuit, Wire};

use super::rows::{Bit, Row, RowLogic, constant, known, of_flags};
use super::state::{Global, Machine, Memory};

/// Each unknown flag in an address doubles the work.
const MOST_UNKNOWN_FLAGS: usize = 12;

/// An address that is known.
struct Spot {
    object: u64,
    /// In bits.
    start: usize,
}

/// An address, or the two that it becomes once one of its flags is decided.
enum Address {
    Known(Spot),
    Either { flag: Wire, if_set: Vec<Wire>, if_clear: Vec<Wire> },
}

impl Machine<'_> {
    /// Makes an object, and gives its address.
    pub fn allocate(&mut self, memory: &mut Memory, contents: Row) -> Row {
        self.objects += 1;
        memory.insert(self.objects, Rc::new(contents));
        constant(self.objects << 32, 64)
    }

    pub(super) fn address_of(&mut self, name: &str) -> Result<Row> {
        if let Some((object, _)) = self.globals.iter().find(|(_, global)| global.name == name) {
            return Ok(constant(object << 32, 64));
        }
        let contents = self.operand(&self.module.contents(name)?, &[])?;
        self.objects += 1;
        self.globals.insert(self.objects, Global { name: name.to_owned(), contents });
        Ok(constant(self.objects << 32, 64))
    }

    pub(super) fn function_at(&self, address: &[Bit]) -> Result<String> {
        let global = known(address).and_then(|address| self.globals.get(&(address >> 32)));
        Ok(global.context("which function is called depends on the input")?.name.clone())
    }

    pub fn load(&mut self, memory: &Memory, address: &[Bit], bits: usize) -> Result<Row> {
        let address = self.flags_of_address(address)?;
        Ok(self.load_if(memory, &address, bits, &mut Vec::new()))
    }

    pub(super) fn store(
        &mut self,
        memory: &mut Memory,
        address: &[Bit],
        row: &[Bit],
    ) -> Result<()> {
        let address = self.flags_of_address(address)?;
        let mut bytes = row.to_vec();
        bytes.resize(row.len().next_multiple_of(8), Bit::ZERO);
        self.store_if(memory, &address, &bytes, Wire::YES);
        Ok(())
    }

    fn flags_of_address(&mut self, address: &[Bit]) -> Result<Vec<Wire>> {
        let flags = self.circuit.flags_of(address);
        let mut unknown: Vec<Wire> =
            flags.iter().copied().filter(|&flag| flag > Wire::YES).collect();
        unknown.sort();
        unknown.dedup();
        ensure!(unknown.len() <= MOST_UNKNOWN_FLAGS, "an address depends too much on the input");
        Ok(flags)
    }

    /// `assumed` holds what has been decided of the address so far.
    fn load_if(
        &mut self,
        memory: &Memory,
        address: &[Wire],
        bits: usize,
        assumed: &mut Vec<Wire>,
    ) -> Row {
        match decide(&mut self.circuit, address) {
            Address::Either { flag, if_set, if_clear } => {
                let sides = [(flag, if_set), (self.circuit.not(flag), if_clear)];
                let [if_set, if_clear] = sides.map(|(assumption, address)| {
                    assumed.push(assumption);
                    let row = self.load_if(memory, &address, bits, assumed);
                    assumed.pop();
                    row
                });
                self.circuit.choose_row(flag, &if_set, &if_clear)
            }
            Address::Known(Spot { object, start }) => {
                let global = || self.globals.get(&object).map(|global| &global.contents);
                let contents = memory.get(&object).or_else(global);
                if let Some(row) = contents.and_then(|row| row.get(start..start + bits)) {
                    return row.to_vec();
                }
                let is_outside = self.circuit.all(assumed);
                self.fail(is_outside);
                constant(0, bits)
            }
        }
    }

    fn store_if(&mut self, memory: &mut Memory, address: &[Wire], row: &[Bit], assumed: Wire) {
        match decide(&mut self.circuit, address) {
            Address::Either { flag, if_set, if_clear } => {
                for (assumption, address) in [(flag, if_set), (self.circuit.not(flag), if_clear)] {
                    let assumed = self.circuit.and(assumed, assumption);
                    self.store_if(memory, &address, row, assumed);
                }
            }
            Address::Known(Spot { object, start }) => {
                let contents = memory.get_mut(&object).map(Rc::make_mut);
                match contents.and_then(|contents| contents.get_mut(start..start + row.len())) {
                    Some(old) if assumed == Wire::YES => old.copy_from_slice(row),
                    Some(old) => {
                        let new = self.circuit.choose_row(assumed, row, old);
                        old.copy_from_slice(&new);
                    }
                    None => self.fail(assumed),
                }
            }
        }
    }
}

fn decide(circuit: &mut Circuit, address: &[Wire]) -> Address {
    let Some(&flag) = address.iter().find(|&&flag| flag > Wire::YES) else {
        let address = known(&of_flags(address)).expect("every flag is known");
        return Address::Known(Spot {
            object: address >> 32,
            start: 8 * (address as u32 as usize),
        });
    };
    let opposite = circuit.not(flag);
    let given = |is_set: bool| {
        let decided = |&own: &Wire| match own {
            _ if own == flag => Wire::flag(is_set),
            _ if own == opposite => Wire::flag(!is_set),
            _ => own,
        };
        address.iter().map(decided).collect()
    };
    Address::Either { flag, if_set: given(true), if_clear: given(false) }
}
