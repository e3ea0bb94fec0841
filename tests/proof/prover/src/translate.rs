//! Runs a function on the machine, with input that may be anything.

use anyhow::Result;
use followspec_prove::logic::{Circuit, Wire};

use crate::ir::Module;
use crate::machine::{Machine, Memory, Row, RowLogic, constant};

#[derive(Clone, Copy)]
pub enum Parameter {
    /// The address of so many words, which are the circuit's inputs.
    Input(usize),
    Integer(usize),
    /// The address of room for so many words.
    Output(usize),
}

/// What a function does.
pub struct Translated {
    pub circuit: Circuit,
    /// The words that it leaves in its output.
    pub output: Vec<Wire>,
    pub panics: Wire,
}

pub fn translate(module: &Module, function: &str, parameters: &[Parameter]) -> Result<Translated> {
    let mut machine = Machine::new(module);
    let mut memory = Memory::new();
    let mut arguments = Vec::new();
    for &parameter in parameters {
        arguments.push(match parameter {
            Parameter::Integer(integer) => constant(integer as u64, 64),
            Parameter::Output(words) => machine.allocate(&mut memory, constant(0, 32 * words)),
            Parameter::Input(words) => {
                let mut input = Row::new();
                for index in 0..words {
                    let word = machine.circuit.input(index);
                    input.extend(machine.circuit.row_of(word));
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
            output.extend(row.chunks(32).map(|chunk| machine.circuit.word_of(chunk)));
        }
    }
    Ok(Translated { circuit: machine.circuit, output, panics: machine.failure })
}
