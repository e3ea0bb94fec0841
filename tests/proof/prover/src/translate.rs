//! Translates one IR function into a circuit, by running it on symbolic input.

use anyhow::Result;
use followspec_prove::logic::{Circuit, Wire};

use crate::ir::Module;
use crate::symbolic::{BitVector, BitVectorOps, Memory, SymbolicExecutor, constant};

#[derive(Clone, Copy)]
pub enum Parameter {
    /// A pointer to this many words, which become the circuit's inputs.
    Input(usize),
    Integer(usize),
    /// A pointer to an output buffer of this many words.
    Output(usize),
}

pub struct TranslatedFunction {
    pub circuit: Circuit,
    /// The final contents of the output buffer.
    pub output: Vec<Wire>,
    pub panics: Wire,
}

pub fn translate(
    module: &Module,
    function: &str,
    parameters: &[Parameter],
) -> Result<TranslatedFunction> {
    let mut executor = SymbolicExecutor::new(module);
    let mut memory = Memory::new();
    let mut arguments = Vec::new();
    for &parameter in parameters {
        arguments.push(match parameter {
            Parameter::Integer(integer) => constant(integer as u64, 64),
            Parameter::Output(words) => executor.allocate(&mut memory, constant(0, 32 * words)),
            Parameter::Input(words) => {
                let mut input = BitVector::new();
                for index in 0..words {
                    let word = executor.circuit.input(index);
                    input.extend(executor.circuit.to_bits(word));
                }
                executor.allocate(&mut memory, input)
            }
        });
    }
    executor.call(function, arguments.clone(), &mut memory)?;

    let mut output = Vec::new();
    for (parameter, address) in parameters.iter().zip(&arguments) {
        if let Parameter::Output(words) = parameter {
            let vector = executor.load(&memory, address, 32 * words)?;
            output.extend(vector.chunks(32).map(|chunk| executor.circuit.to_word(chunk)));
        }
    }
    Ok(TranslatedFunction { circuit: executor.circuit, output, panics: executor.failure })
}
