//! A recursive descent parser for the types and operands in one statement.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::lexer::tokenize;
use super::syntax::{Operand, Register, Type, TypedOperand};

/// The symbol table of a function.
pub struct Symbols<'a> {
    /// The module's named types, as text.
    pub types: &'a HashMap<&'a str, &'a str>,
    pub registers: HashMap<&'a str, Register>,
    pub blocks: HashMap<&'a str, usize>,
}

pub struct Parser<'a> {
    pub symbols: &'a Symbols<'a>,
    pub rest: &'a [&'a str],
}

impl<'a> Parser<'a> {
    pub fn token(&mut self) -> Result<&'a str> {
        self.rest.split_off_first().copied().context("the statement ends early")
    }

    /// Consumes the next token, if it is this one.
    pub fn eat(&mut self, token: &str) -> bool {
        self.rest.first() == Some(&token) && self.token().is_ok()
    }

    pub fn expect(&mut self, expected: &str) -> Result<()> {
        let token = self.token()?;
        ensure!(token == expected, "`{token}` stands where `{expected}` should");
        Ok(())
    }

    pub fn finish(&self) -> Result<()> {
        ensure!(self.rest.is_empty(), "`{}` is not understood", self.rest.join(" "));
        Ok(())
    }

    pub fn number(&mut self) -> Result<usize> {
        let token = self.token()?;
        token.parse().with_context(|| format!("`{token}` is not a constant"))
    }

    pub fn block(&mut self) -> Result<usize> {
        let label = self.token()?;
        let block = label.strip_prefix('%').and_then(|name| self.symbols.blocks.get(name));
        block.copied().with_context(|| format!("there is no block {label}"))
    }

    pub fn ty(&mut self) -> Result<Type> {
        Ok(match self.token()? {
            "void" => Type::Scalar(0),
            "float" => Type::Scalar(32),
            "ptr" => Type::Scalar(64),
            "{" => Type::Struct { fields: self.list_until("}", Self::ty)?, is_packed: false },
            "<" if self.eat("{") => {
                let fields = self.list_until("}", Self::ty)?;
                self.expect(">")?;
                Type::Struct { fields, is_packed: true }
            }
            opener @ ("<" | "[") => {
                let count = self.number()?;
                self.expect("x")?;
                let element = Box::new(self.ty()?);
                self.expect(if opener == "<" { ">" } else { "]" })?;
                if opener == "<" {
                    Type::Vector(count, element)
                } else {
                    Type::Array(count, element)
                }
            }
            name if self.symbols.types.contains_key(name) => {
                Parser { symbols: self.symbols, rest: &tokenize(self.symbols.types[name]) }.ty()?
            }
            name => {
                let bits = name.strip_prefix('i').and_then(|digits| digits.parse().ok());
                Type::Scalar(bits.with_context(|| format!("`{name}` is not a known type"))?)
            }
        })
    }

    pub fn typed_operand(&mut self) -> Result<TypedOperand> {
        let ty = self.ty()?;
        Ok(TypedOperand { operand: self.operand(&ty)?, ty })
    }

    /// Parses a typed operand, and discards the type.
    pub fn value(&mut self) -> Result<Operand> {
        Ok(self.typed_operand()?.operand)
    }

    pub fn operand(&mut self, ty: &Type) -> Result<Operand> {
        let bits = ty.bits();
        Ok(match self.token()? {
            // What safe Rust computes cannot depend on `undef` or `poison`, so any value will do.
            "zeroinitializer" | "null" | "false" | "undef" | "poison" => integer(0, bits),
            "true" => integer(1, bits),
            "splat" => {
                self.expect("(")?;
                let element = self.value()?;
                self.expect(")")?;
                Operand::Aggregate(vec![element; bits / ty.width()])
            }
            "inttoptr" => {
                self.expect("(")?;
                let address = self.value()?;
                ["to", "ptr", ")"].into_iter().try_for_each(|token| self.expect(token))?;
                address
            }
            "<" if self.eat("{") => {
                let fields = self.list_until("}", Self::value)?;
                self.expect(">")?;
                Operand::Aggregate(fields)
            }
            "<" => Operand::Aggregate(self.list_until(">", Self::value)?),
            "[" => Operand::Aggregate(self.list_until("]", Self::value)?),
            "{" => Operand::Aggregate(self.list_until("}", Self::value)?),
            name if name.starts_with('@') => Operand::Global(name.to_owned()),
            name if self.symbols.registers.contains_key(name) => {
                Operand::Register(self.symbols.registers[name])
            }
            text => {
                literal(text, bits).with_context(|| format!("`{text}` is not a known value"))?
            }
        })
    }

    /// Parses items up to the closing token, and consumes that.
    pub fn list_until<T>(
        &mut self,
        closer: &str,
        item: fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(item(self)?);
        }
        Ok(items)
    }
}

pub fn integer(value: i128, bits: usize) -> Operand {
    Operand::Bits((0..bits).map(|index| (value >> index.min(127)) & 1 == 1).collect())
}

fn literal(text: &str, bits: usize) -> Result<Operand> {
    if let Some(quoted) = text.strip_prefix("c\"") {
        return string(quoted.trim_end_matches('"'));
    }
    if let Ok(value) = text.parse() {
        return Ok(integer(value, bits));
    }
    Ok(integer(float_bits(text)?.into(), bits))
}

/// The bits of a `float` constant. A NaN with a payload, such as `+nan(0x1)`, is refused.
fn float_bits(text: &str) -> Result<u32> {
    const QUIET_NAN: u32 = 0x7fc0_0000;
    const SIGN: u32 = 1 << 31;

    // Since LLVM 23: the bits themselves.
    if let Some(digits) = text.strip_prefix("f0x") {
        ensure!(digits.len() == 8, "it is no `f32`");
        return Ok(u32::from_str_radix(digits, 16)?);
    }
    // Before that: the bits of the `f64` of the same value.
    if let Some(digits) = text.strip_prefix("0x") {
        let wide = u64::from_str_radix(digits, 16)?;
        let narrow = f64::from_bits(wide) as f32;
        ensure!(f64::from(narrow).to_bits() == wide, "it is no `f32`");
        return Ok(narrow.to_bits());
    }
    Ok(match text {
        "+inf" => f32::INFINITY.to_bits(),
        "-inf" => f32::NEG_INFINITY.to_bits(),
        "+qnan" => QUIET_NAN,
        "-qnan" => SIGN | QUIET_NAN,
        decimal if decimal.contains('.') => decimal.parse::<f32>()?.to_bits(),
        _ => bail!("it is no number"),
    })
}

fn string(text: &str) -> Result<Operand> {
    let mut bytes = Vec::new();
    let mut rest = text.as_bytes();
    loop {
        let (byte, length) = match rest {
            [] => return Ok(Operand::Aggregate(bytes)),
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] => (u8::from_str_radix(str::from_utf8(&[*high, *low])?, 16)?, 3),
            [b'\\', ..] => bail!("it ends inside an escape"),
            [byte, ..] => (*byte, 1),
        };
        bytes.push(integer(byte.into(), 8));
        rest = &rest[length..];
    }
}
