//! Reads the statements of a block.

use anyhow::{Result, bail, ensure};

use super::cursor::{Cursor, integer};
use super::syntax::{Binary, Cast, End, Instruction, IrValue, Orderings, Type};

impl Cursor<'_> {
    pub fn instruction(&mut self) -> Result<Instruction> {
        Ok(match self.token()? {
            "alloca" => Instruction::Allocate { bytes: self.kind()?.bytes() },
            "load" => {
                let bits = without_padding(&self.kind()?)?;
                Instruction::Load { bits, address: self.value()? }
            }
            "store" => {
                let value = self.typed()?;
                without_padding(&value.kind)?;
                Instruction::Store { value: value.operand, address: self.value()? }
            }
            "getelementptr" => {
                let stride = self.kind()?.bytes();
                self.expect("ptr")?;
                let base = self.operand(&Type::Scalar(64))?;
                self.expect("i64")?;
                Instruction::Offset { base, index: self.operand(&Type::Scalar(64))?, stride }
            }
            "freeze" => Instruction::Copy(self.value()?),
            "bitcast" => {
                let value = self.value()?;
                self.expect("to")?;
                self.kind()?;
                Instruction::Copy(value)
            }
            "trunc" | "zext" | "ptrtoint" | "inttoptr" => self.cast(Cast::Unsigned)?,
            "sext" => self.cast(Cast::Signed)?,
            "sitofp" => self.cast(Cast::SignedToFloat)?,
            "select" => Instruction::Select {
                condition: self.value()?,
                yes: self.value()?,
                no: self.value()?,
            },
            "extractelement" | "extractvalue" => {
                let whole = self.typed()?;
                Instruction::Extract { bits: self.place_in(&whole.kind)?, whole: whole.operand }
            }
            "insertelement" | "insertvalue" => {
                let (whole, part) = (self.typed()?, self.value()?);
                let start = self.place_in(&whole.kind)?.start;
                Instruction::Insert { whole: whole.operand, part, start }
            }
            "shufflevector" => {
                let (first, second) = (self.typed()?, self.value()?);
                Instruction::Shuffle { first, second, order: self.value()? }
            }
            "fneg" => Instruction::FloatNegate(self.value()?),
            "call" => {
                let _returned = self.kind()?;
                let callee = self.operand(&Type::Scalar(64))?;
                self.expect("(")?;
                Instruction::Call { callee, arguments: self.until(")", Self::typed)? }
            }
            name => {
                let binary = self.binary(name)?;
                let left = self.typed()?;
                Instruction::Binary { binary, right: self.operand(&left.kind)?, left }
            }
        })
    }

    /// What follows `phi`: for each block that may lead here, a value.
    pub fn sources(&mut self) -> Result<Vec<(usize, IrValue)>> {
        let kind = self.kind()?;
        let mut sources = Vec::new();
        while self.skip("[") {
            let value = self.operand(&kind)?;
            // A block that nothing leads to has no number.
            sources.extend(self.block().ok().map(|block| (block, value)));
            self.expect("]")?;
        }
        Ok(sources)
    }

    pub fn end(&mut self) -> Result<End> {
        let nothing = IrValue::Bits(Vec::new());
        Ok(match self.token()? {
            "unreachable" => End::Unreachable,
            "ret" => End::Return(if self.skip("void") { nothing } else { self.value()? }),
            "br" if self.skip("label") => {
                End::Switch { value: nothing, cases: Vec::new(), otherwise: self.block()? }
            }
            "br" => {
                let value = self.value()?;
                let cases = vec![(integer(1, 1), self.label()?)];
                End::Switch { value, cases, otherwise: self.label()? }
            }
            "switch" => {
                let (value, otherwise) = (self.value()?, self.label()?);
                self.expect("[")?;
                let cases = self.until("]", |cursor| Ok((cursor.value()?, cursor.label()?)))?;
                End::Switch { value, cases, otherwise }
            }
            name => bail!("`{name}` is not a known end of a block"),
        })
    }

    fn label(&mut self) -> Result<usize> {
        self.expect("label")?;
        self.block()
    }

    fn cast(&mut self, cast: Cast) -> Result<Instruction> {
        let value = self.typed()?;
        self.expect("to")?;
        Ok(Instruction::Cast { cast, value, width: self.kind()?.width() })
    }

    /// Reads the index of an element or a field, and gives its bits.
    fn place_in(&mut self, whole: &Type) -> Result<std::ops::Range<usize>> {
        match whole {
            Type::Vector(count, element) => {
                self.kind()?;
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

    fn binary(&mut self, name: &str) -> Result<Binary> {
        Ok(match name {
            "and" => Binary::And,
            "or" => Binary::Or,
            "xor" => Binary::Xor,
            "add" => Binary::Add,
            "sub" => Binary::Subtract,
            "mul" => Binary::Multiply,
            "shl" => Binary::ShiftLeft,
            "lshr" => Binary::ShiftRight { is_signed: false },
            "ashr" => Binary::ShiftRight { is_signed: true },
            "fadd" => Binary::FloatAdd,
            "fsub" => Binary::FloatSubtract,
            "fmul" => Binary::FloatMultiply,
            "fdiv" => Binary::FloatDivide,
            "icmp" => {
                let predicate = self.token()?;
                let orderings = Orderings::named(predicate.trim_start_matches(['s', 'u']))?;
                Binary::Compare { orderings, is_signed: predicate.starts_with('s') }
            }
            "fcmp" => Binary::FloatCompare(Orderings::of_numbers(self.token()?)?),
            _ => bail!("`{name}` is not a known instruction"),
        })
    }
}

impl Orderings {
    /// From a name such as `lt`.
    pub fn named(name: &str) -> Result<Orderings> {
        ensure!(["eq", "ne", "lt", "le", "gt", "ge"].contains(&name), "`{name}` compares nothing");
        Ok(Orderings {
            less: matches!(name, "lt" | "le" | "ne"),
            equal: matches!(name, "eq" | "le" | "ge"),
            greater: matches!(name, "gt" | "ge" | "ne"),
            unordered: false,
        })
    }

    /// From a predicate of `fcmp`, such as `olt`. Those that begin with `u` hold of a NaN.
    pub fn of_numbers(predicate: &str) -> Result<Orderings> {
        let ordered = match predicate {
            "ord" => Orderings { less: true, equal: true, greater: true, unordered: false },
            "uno" => Orderings::default(),
            _ => Orderings::named(predicate.trim_start_matches(['o', 'u']))?,
        };
        Ok(Orderings { unordered: predicate.starts_with('u'), ..ordered })
    }
}

/// The bits of a type that lies in memory as it does in a register.
fn without_padding(kind: &Type) -> Result<usize> {
    let is_plain = matches!(kind, Type::Scalar(_) | Type::Vector(..));
    ensure!(is_plain || kind.bits() == 8 * kind.bytes(), "padding is not understood");
    Ok(kind.bits())
}
