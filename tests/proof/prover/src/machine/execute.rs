//! What each instruction does.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use followspec_prove::logic::{Arithmetic, Circuit, Wire};

use super::binary::binary;
use super::builtins::Argument;
use super::rows::{Bit, Row, RowLogic, constant, each_word, known};
use super::state::{Machine, State};
use crate::ir::{Binary, Cast, Instruction, IrValue};

impl Machine<'_> {
    pub(super) fn operand(
        &mut self,
        operand: &IrValue,
        registers: &[Option<Rc<Row>>],
    ) -> Result<Rc<Row>> {
        Ok(Rc::new(match operand {
            IrValue::Register(register) => {
                return registers[*register].clone().context("a register is read before it is set");
            }
            IrValue::Global(name) => self.address_of(name)?,
            IrValue::Bits(bits) => bits.iter().map(|&bit| Bit::Flag(Wire::flag(bit))).collect(),
            IrValue::Row(elements) => {
                let mut row = Row::new();
                for element in elements {
                    row.extend(self.operand(element, registers)?.iter());
                }
                row
            }
        }))
    }

    pub(super) fn execute(&mut self, instruction: &Instruction, state: &mut State) -> Result<Row> {
        let State { registers, memory, .. } = state;
        let value = |machine: &mut Machine, operand: &IrValue| machine.operand(operand, registers);
        Ok(match instruction {
            Instruction::Allocate { bytes } => self.allocate(memory, constant(0, 8 * bytes)),
            Instruction::Load { bits, address } => {
                let address = value(self, address)?;
                self.load(memory, &address, *bits)?
            }
            Instruction::Store { value: stored, address } => {
                let (stored, address) = (value(self, stored)?, value(self, address)?);
                self.store(memory, &address, &stored)?;
                Row::new()
            }
            Instruction::Offset { base, index, stride } => {
                let (base, index) = (value(self, base)?, value(self, index)?);
                let stride = constant(*stride as u64, 64);
                let offset = binary(&mut self.circuit, Binary::Multiply, &index, &stride);
                binary(&mut self.circuit, Binary::Add, &base, &offset)
            }
            Instruction::Copy(operand) => value(self, operand)?.to_vec(),
            Instruction::Cast { cast, value: source, width } => {
                let mut row = Row::new();
                for element in value(self, &source.operand)?.chunks(source.kind.width()) {
                    row.extend(cast_element(&mut self.circuit, *cast, element, *width)?);
                }
                row
            }
            Instruction::Select { condition, yes, no } => {
                let (conditions, yes, no) =
                    (value(self, condition)?, value(self, yes)?, value(self, no)?);
                let width = yes.len() / conditions.len();
                let mut row = Row::new();
                // The four bytes of a word that go the same way stay that word.
                for alike in self.circuit.flags_of(&conditions).chunk_by(Wire::eq) {
                    let bits = row.len()..row.len() + alike.len() * width;
                    row.extend(self.circuit.choose_row(alike[0], &yes[bits.clone()], &no[bits]));
                }
                row
            }
            Instruction::Extract { whole, bits } => value(self, whole)?[bits.clone()].to_vec(),
            Instruction::Insert { whole, part, start } => {
                let (mut row, part) = (value(self, whole)?.to_vec(), value(self, part)?);
                row[*start..start + part.len()].copy_from_slice(&part);
                row
            }
            Instruction::Shuffle { first, second, order } => {
                let both = [&value(self, &first.operand)?[..], &value(self, second)?].concat();
                let elements: Vec<&[Bit]> = both.chunks(first.kind.width()).collect();
                let mut row = Row::new();
                for index in value(self, order)?.chunks(32) {
                    row.extend(
                        elements[known(index).context("a shuffle is not constant")? as usize],
                    );
                }
                row
            }
            Instruction::FloatNegate(numbers) => {
                let numbers = value(self, numbers)?;
                each_word(&mut self.circuit, &numbers, Circuit::negated)
            }
            Instruction::Binary { binary: operation, left, right } => {
                let width = left.kind.width();
                let (left, right) = (value(self, &left.operand)?, value(self, right)?);
                let mut row = Row::new();
                for (a, b) in left.chunks(width).zip(right.chunks(width)) {
                    row.extend(binary(&mut self.circuit, *operation, a, b));
                }
                row
            }
            Instruction::Call { callee, arguments: operands } => {
                let callee = value(self, callee)?;
                let name = self.function_at(&callee)?;
                let mut arguments = Vec::new();
                for typed in operands {
                    let row = value(self, &typed.operand)?.to_vec();
                    arguments.push(Argument { row, width: typed.kind.width() });
                }
                if self.module.defines(&name) {
                    self.call(
                        &name,
                        arguments.into_iter().map(|argument| argument.row).collect(),
                        memory,
                    )?
                } else {
                    self.builtin(&name, &arguments, memory)?
                }
            }
        })
    }
}

fn cast_element(circuit: &mut Circuit, cast: Cast, element: &[Bit], width: usize) -> Result<Row> {
    let filling = if cast == Cast::Unsigned { Bit::ZERO } else { element[element.len() - 1] };
    let mut row = element.to_vec();
    row.resize(width, filling);
    if cast != Cast::SignedToFloat {
        return Ok(row);
    }
    ensure!(element.len() <= 32, "only integers of up to 32 bits become numbers");
    Ok(each_word(circuit, &row, |circuit, integer| {
        circuit.arithmetic(Arithmetic::Convert, &[integer])
    }))
}
