//! Runs a function on the machine, with input that may be anything.

use anyhow::Result;
use followspec_prove::logic::{Circuit, Wire};

use crate::ir::Module;
use crate::machine::{BitVector, BitVectorOps, Memory, SymbolicExecutor, constant};

#[derive(Clone, Copy)]
pub enum Parameter {
    /// The address of so many words, which are the circuit's inputs.
    Input(usize),
    Integer(usize),
    /// The address of room for so many words.
    Output(usize),
}

/// What a function does.
pub struct TranslatedFunction {
    pub circuit: Circuit,
    /// The words that it leaves in its output.
    pub output: Vec<Wire>,
    pub panics: Wire,
}

pub fn translate(
    module: &Module,
    function: &str,
    parameters: &[Parameter],
) -> Result<TranslatedFunction> {
    let mut machine = SymbolicExecutor::new(module);
    let mut memory = Memory::new();
    let mut arguments = Vec::new();
    for &parameter in parameters {
        arguments.push(match parameter {
            Parameter::Integer(integer) => constant(integer as u64, 64),
            Parameter::Output(words) => machine.allocate(&mut memory, constant(0, 32 * words)),
            Parameter::Input(words) => {
                let mut input = BitVector::new();
                for index in 0..words {
                    let word = machine.circuit.input(index);
                    input.extend(machine.circuit.to_bits(word));
                }
                machine.allocate(&mut memory, input)
            }
        });
    }
    machine.call(function, arguments.clone(), &mut memory)?;

    let mut output = Vec::new();
    for (parameter, address) in parameters.iter().zip(&arguments) {
        if let Parameter::Output(words) = parameter {
            let row = machine.load(&memory, address, 32 * words)?;
            output.extend(row.chunks(32).map(|chunk| machine.circuit.to_word(chunk)));
        }
    }
    Ok(TranslatedFunction { circuit: machine.circuit, output, panics: machine.failure })
}
