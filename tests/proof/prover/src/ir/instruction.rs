//! The part of [`Parser`] that handles instructions, phi nodes and terminators.

use anyhow::{Result, bail, ensure};

use super::parser::{Parser, integer};
use super::syntax::{BinaryOp, Cast, Instruction, Operand, Predicate, Terminator, Type};

impl Parser<'_> {
    pub fn instruction(&mut self) -> Result<Instruction> {
        Ok(match self.token()? {
            "alloca" => Instruction::Allocate { bytes: self.ty()?.bytes() },
            "load" => {
                let bits = without_padding(&self.ty()?)?;
                Instruction::Load { bits, address: self.value()? }
            }
            "store" => {
                let value = self.typed_operand()?;
                without_padding(&value.ty)?;
                Instruction::Store { value: value.operand, address: self.value()? }
            }
            "getelementptr" => {
                let stride = self.ty()?.bytes();
                self.expect("ptr")?;
                let base = self.operand(&Type::Scalar(64))?;
                self.expect("i64")?;
                Instruction::GetElementPtr { base, index: self.operand(&Type::Scalar(64))?, stride }
            }
            "freeze" => Instruction::Copy(self.value()?),
            "bitcast" => {
                let value = self.value()?;
                self.expect("to")?;
                self.ty()?;
                Instruction::Copy(value)
            }
            "trunc" | "zext" | "ptrtoint" | "inttoptr" => self.cast(Cast::Unsigned)?,
            "sext" => self.cast(Cast::Signed)?,
            "sitofp" => self.cast(Cast::SignedToFloat)?,
            "select" => Instruction::Select {
                condition: self.value()?,
                if_true: self.value()?,
                if_false: self.value()?,
            },
            "extractelement" | "extractvalue" => {
                let whole = self.typed_operand()?;
                Instruction::Extract { bits: self.element_range(&whole.ty)?, whole: whole.operand }
            }
            "insertelement" | "insertvalue" => {
                let (whole, part) = (self.typed_operand()?, self.value()?);
                let start = self.element_range(&whole.ty)?.start;
                Instruction::Insert { whole: whole.operand, part, start }
            }
            "shufflevector" => {
                let (first, second) = (self.typed_operand()?, self.value()?);
                Instruction::Shuffle { first, second, order: self.value()? }
            }
            "fneg" => Instruction::FloatNegate(self.value()?),
            "call" => {
                let _returned = self.ty()?;
                let callee = self.operand(&Type::Scalar(64))?;
                self.expect("(")?;
                Instruction::Call { callee, arguments: self.list_until(")", Self::typed_operand)? }
            }
            name => {
                let binary = self.binary(name)?;
                let left = self.typed_operand()?;
                Instruction::Binary { binary, right: self.operand(&left.ty)?, left }
            }
        })
    }

    /// The value for each predecessor block.
    pub fn phi_sources(&mut self) -> Result<Vec<(usize, Operand)>> {
        let ty = self.ty()?;
        let mut sources = Vec::new();
        while self.eat("[") {
            let value = self.operand(&ty)?;
            // An unreachable predecessor has no index.
            sources.extend(self.block().ok().map(|block| (block, value)));
            self.expect("]")?;
        }
        Ok(sources)
    }

    pub fn terminator(&mut self) -> Result<Terminator> {
        let nothing = Operand::Bits(Vec::new());
        Ok(match self.token()? {
            "unreachable" => Terminator::Unreachable,
            "ret" => Terminator::Return(if self.eat("void") { nothing } else { self.value()? }),
            "br" if self.eat("label") => {
                Terminator::Switch { value: nothing, cases: Vec::new(), otherwise: self.block()? }
            }
            "br" => {
                let value = self.value()?;
                let cases = vec![(integer(1, 1), self.label()?)];
                Terminator::Switch { value, cases, otherwise: self.label()? }
            }
            "switch" => {
                let (value, otherwise) = (self.value()?, self.label()?);
                self.expect("[")?;
                let cases =
                    self.list_until("]", |parser| Ok((parser.value()?, parser.label()?)))?;
                Terminator::Switch { value, cases, otherwise }
            }
            name => bail!("`{name}` is not a known end of a block"),
        })
    }

    fn label(&mut self) -> Result<usize> {
        self.expect("label")?;
        self.block()
    }

    fn cast(&mut self, cast: Cast) -> Result<Instruction> {
        let value = self.typed_operand()?;
        self.expect("to")?;
        Ok(Instruction::Cast { cast, value, width: self.ty()?.width() })
    }

    /// Parses the index of an element or a field, and returns its range of bits.
    fn element_range(&mut self, whole: &Type) -> Result<std::ops::Range<usize>> {
        match whole {
            Type::Vector(count, element) => {
                self.ty()?;
                let index = self.number()?;
                ensure!(index < *count, "there is no element {index}");
                Ok(index * element.bits()..(index + 1) * element.bits())
            }
            Type::Struct { fields, .. } => {
                let index = self.number()?;
                let start = fields[..index].iter().map(Type::bits).sum();
                Ok(start..start + fields[index].bits())
            }
            Type::Scalar(_) | Type::Array(..) => bail!("only vectors and structs have known parts"),
        }
    }

    fn binary(&mut self, name: &str) -> Result<BinaryOp> {
        Ok(match name {
            "and" => BinaryOp::And,
            "or" => BinaryOp::Or,
            "xor" => BinaryOp::Xor,
            "add" => BinaryOp::Add,
            "sub" => BinaryOp::Subtract,
            "mul" => BinaryOp::Multiply,
            "shl" => BinaryOp::ShiftLeft,
            "lshr" => BinaryOp::ShiftRight { is_signed: false },
            "ashr" => BinaryOp::ShiftRight { is_signed: true },
            "fadd" => BinaryOp::FloatAdd,
            "fsub" => BinaryOp::FloatSubtract,
            "fmul" => BinaryOp::FloatMultiply,
            "fdiv" => BinaryOp::FloatDivide,
            "icmp" => {
                let name = self.token()?;
                let predicate = Predicate::from_name(name.trim_start_matches(['s', 'u']))?;
                BinaryOp::Compare { predicate, is_signed: name.starts_with('s') }
            }
            "fcmp" => BinaryOp::FloatCompare(Predicate::from_float_name(self.token()?)?),
            _ => bail!("`{name}` is not a known instruction"),
        })
    }
}

impl Predicate {
    /// From a name such as `lt`.
    pub fn from_name(name: &str) -> Result<Predicate> {
        ensure!(["eq", "ne", "lt", "le", "gt", "ge"].contains(&name), "`{name}` compares nothing");
        Ok(Predicate {
            less: matches!(name, "lt" | "le" | "ne"),
            equal: matches!(name, "eq" | "le" | "ge"),
            greater: matches!(name, "gt" | "ge" | "ne"),
            unordered: false,
        })
    }

    /// From a predicate of `fcmp`, such as `olt`. Those that begin with `u` hold of a NaN.
    pub fn from_float_name(predicate: &str) -> Result<Predicate> {
        let ordered = match predicate {
            "ord" => Predicate { less: true, equal: true, greater: true, unordered: false },
            "uno" => Predicate::default(),
            _ => Predicate::from_name(predicate.trim_start_matches(['o', 'u']))?,
        };
        Ok(Predicate { unordered: predicate.starts_with('u'), ..ordered })
    }
}

/// The size in bits of a type, which must have no padding in memory.
fn without_padding(ty: &Type) -> Result<usize> {
    let is_plain = matches!(ty, Type::Scalar(_) | Type::Vector(..));
    ensure!(is_plain || ty.bits() == 8 * ty.bytes(), "padding is not understood");
    Ok(ty.bits())
}
