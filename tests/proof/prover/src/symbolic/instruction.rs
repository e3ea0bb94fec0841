//! The symbolic semantics of each instruction that is not a terminator.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use followspec_prove::logic::{Circuit, FloatOp, Wire};

use super::binary::binary;
use super::bit_vector::{Bit, BitVector, BitVectorOps, as_constant, constant, map_words};
use super::builtins::Argument;
use super::state::{State, SymbolicExecutor};
use crate::ir::{BinaryOp, Cast, Instruction, Operand};

impl SymbolicExecutor<'_> {
    pub(super) fn operand(
        &mut self,
        operand: &Operand,
        registers: &[Option<Rc<BitVector>>],
    ) -> Result<Rc<BitVector>> {
        Ok(Rc::new(match operand {
            Operand::Register(register) => {
                return registers[*register].clone().context("a register is read before it is set");
            }
            Operand::Global(name) => self.address_of(name)?,
            Operand::Bits(bits) => {
                bits.iter().map(|&bit| Bit::Bool(Wire::from_bool(bit))).collect()
            }
            Operand::Aggregate(elements) => {
                let mut result = BitVector::new();
                for element in elements {
                    result.extend(self.operand(element, registers)?.iter());
                }
                result
            }
        }))
    }

    pub(super) fn execute(
        &mut self,
        instruction: &Instruction,
        state: &mut State,
    ) -> Result<BitVector> {
        let State { registers, memory, .. } = state;
        let value = |executor: &mut SymbolicExecutor, operand: &Operand| {
            executor.operand(operand, registers)
        };
        Ok(match instruction {
            Instruction::Allocate { bytes } => self.allocate(memory, constant(0, 8 * bytes)),
            Instruction::Load { bits, address } => {
                let address = value(self, address)?;
                self.load(memory, &address, *bits)?
            }
            Instruction::Store { value: stored, address } => {
                let (stored, address) = (value(self, stored)?, value(self, address)?);
                self.store(memory, &address, &stored)?;
                BitVector::new()
            }
            Instruction::GetElementPtr { base, index, stride } => {
                let (base, index) = (value(self, base)?, value(self, index)?);
                let stride = constant(*stride as u64, 64);
                let offset = binary(&mut self.circuit, BinaryOp::Multiply, &index, &stride);
                binary(&mut self.circuit, BinaryOp::Add, &base, &offset)
            }
            Instruction::Copy(operand) => value(self, operand)?.to_vec(),
            Instruction::Cast { cast, value: source, width } => {
                let mut result = BitVector::new();
                for element in value(self, &source.operand)?.chunks(source.ty.width()) {
                    result.extend(cast_element(&mut self.circuit, *cast, element, *width)?);
                }
                result
            }
            Instruction::Select { condition, if_true, if_false } => {
                let (conditions, if_true, if_false) =
                    (value(self, condition)?, value(self, if_true)?, value(self, if_false)?);
                let width = if_true.len() / conditions.len();
                let mut result = BitVector::new();
                // Select runs of elements with one condition together, so that a word is not split
                // into bytes.
                for run in self.circuit.to_bools(&conditions).chunk_by(Wire::eq) {
                    let bits = result.len()..result.len() + run.len() * width;
                    result.extend(self.circuit.ite_bits(
                        run[0],
                        &if_true[bits.clone()],
                        &if_false[bits],
                    ));
                }
                result
            }
            Instruction::Extract { whole, bits } => value(self, whole)?[bits.clone()].to_vec(),
            Instruction::Insert { whole, part, start } => {
                let (mut result, part) = (value(self, whole)?.to_vec(), value(self, part)?);
                result[*start..start + part.len()].copy_from_slice(&part);
                result
            }
            Instruction::Shuffle { first, second, order } => {
                let both = [&value(self, &first.operand)?[..], &value(self, second)?].concat();
                let elements: Vec<&[Bit]> = both.chunks(first.ty.width()).collect();
                let mut result = BitVector::new();
                for index in value(self, order)?.chunks(32) {
                    result.extend(
                        elements[as_constant(index).context("a shuffle is not constant")? as usize],
                    );
                }
                result
            }
            Instruction::FloatNegate(numbers) => {
                let numbers = value(self, numbers)?;
                map_words(&mut self.circuit, &numbers, Circuit::negate)
            }
            Instruction::Binary { binary: operation, left, right } => {
                let width = left.ty.width();
                let (left, right) = (value(self, &left.operand)?, value(self, right)?);
                let mut result = BitVector::new();
                for (a, b) in left.chunks(width).zip(right.chunks(width)) {
                    result.extend(binary(&mut self.circuit, *operation, a, b));
                }
                result
            }
            Instruction::Call { callee, arguments: operands } => {
                let callee = value(self, callee)?;
                let name = self.function_at(&callee)?;
                let mut arguments = Vec::new();
                for typed in operands {
                    let bits = value(self, &typed.operand)?.to_vec();
                    arguments.push(Argument { bits, width: typed.ty.width() });
                }
                if self.module.defines(&name) {
                    self.call(
                        &name,
                        arguments.into_iter().map(|argument| argument.bits).collect(),
                        memory,
                    )?
                } else {
                    self.builtin(&name, &arguments, memory)?
                }
            }
        })
    }
}

fn cast_element(
    circuit: &mut Circuit,
    cast: Cast,
    element: &[Bit],
    width: usize,
) -> Result<BitVector> {
    let fill = if cast == Cast::Unsigned { Bit::ZERO } else { element[element.len() - 1] };
    let mut result = element.to_vec();
    result.resize(width, fill);
    if cast != Cast::SignedToFloat {
        return Ok(result);
    }
    ensure!(element.len() <= 32, "only integers of up to 32 bits become numbers");
    Ok(map_words(circuit, &result, |circuit, integer| {
        circuit.float_op(FloatOp::FromInt, &[integer])
    }))
}
