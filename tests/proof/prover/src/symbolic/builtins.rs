//! Models of the functions that have no body in the IR: the allocator, and LLVM and x86 intrinsics.

use anyhow::{Context, Result, bail};
use followspec_prove::logic::{Circuit, FloatOp};

use super::binary::{binary, less};
use super::bit_vector::{Bit, BitVector, BitVectorOps, as_constant, constant, map_words};
use super::state::{Memory, SymbolicExecutor};
use crate::ir::{BinaryOp, Predicate};

/// The predicates of `cmpps`, by number. The next sixteen differ only in the exceptions they raise.
const X86_PREDICATES: [&str; 16] = [
    "oeq", "olt", "ole", "uno", "une", "uge", "ugt", "ord", "ueq", "ult", "ule", "false", "one",
    "oge", "ogt", "true",
];

pub(super) struct Argument {
    pub bits: BitVector,
    /// The width of one element.
    pub width: usize,
}

impl Argument {
    fn as_constant(&self) -> Result<usize> {
        Ok(as_constant(&self.bits).context("a size depends on the input")? as usize)
    }

    fn elements(&self) -> impl Iterator<Item = &[Bit]> {
        self.bits.chunks(self.width)
    }
}

impl SymbolicExecutor<'_> {
    pub(super) fn builtin(
        &mut self,
        name: &str,
        arguments: &[Argument],
        memory: &mut Memory,
    ) -> Result<BitVector> {
        let path: Vec<&str> = name.trim_start_matches('@').split('.').collect();
        let mut result = BitVector::new();
        match (path.as_slice(), arguments) {
            // Allocation is assumed never to fail.
            (["malloc"], [bytes]) => {
                result = self.allocate(memory, constant(0, 8 * bytes.as_constant()?))
            }
            (["posix_memalign"], [place, _alignment, bytes]) => {
                let address = self.allocate(memory, constant(0, 8 * bytes.as_constant()?));
                self.store(memory, &place.bits, &address)?;
                result = constant(0, 32);
            }
            (["free"], [_]) => {}
            (["llvm", "memcpy" | "memmove", ..], [to, from, bytes, _])
                if bytes.as_constant()? > 0 =>
            {
                let bits = self.load(memory, &from.bits, 8 * bytes.as_constant()?)?;
                self.store(memory, &to.bits, &bits)?;
            }
            (["llvm", "memset", ..], [to, byte, bytes, _]) if bytes.as_constant()? > 0 => {
                self.store(memory, &to.bits, &byte.bits.repeat(bytes.as_constant()?))?;
            }
            (["llvm", "memcpy" | "memmove" | "memset", ..], _) => {}
            (["llvm", path @ ..], _) => {
                let computed = intrinsic(&mut self.circuit, path, arguments);
                result = computed.with_context(|| format!("cannot call {name}"))?;
            }
            _ => bail!("cannot call {name}: it is not known"),
        }
        Ok(result)
    }
}

fn intrinsic(circuit: &mut Circuit, path: &[&str], arguments: &[Argument]) -> Result<BitVector> {
    let mut result = BitVector::new();
    match (path, arguments) {
        (["fabs", _], [numbers]) => result = map_words(circuit, &numbers.bits, Circuit::abs),
        (["sqrt", _], [numbers]) => {
            let root = |circuit: &mut Circuit, number| circuit.float_op(FloatOp::Sqrt, &[number]);
            result = map_words(circuit, &numbers.bits, root);
        }
        ([name @ ("smin" | "smax" | "umin" | "umax"), _], [left, right]) => {
            for (a, b) in left.elements().zip(right.elements()) {
                let a_is_less = less(circuit, name.starts_with('s'), a, b);
                let [if_less, otherwise] = if name.ends_with("min") { [a, b] } else { [b, a] };
                result.extend(circuit.ite_bits(a_is_less, if_less, otherwise));
            }
        }
        (["vector", "reduce", name @ ("and" | "or"), _], [vector]) => {
            let operation = if *name == "and" { BinaryOp::And } else { BinaryOp::Or };
            result = vector.bits[..vector.width].to_vec();
            for element in vector.elements().skip(1) {
                result = binary(circuit, operation, &result, element);
            }
        }
        (
            ["x86", "sse", "cmp", "ps"] | ["x86", "avx", "cmp", "ps", "256"],
            [left, right, predicate],
        ) => {
            let predicate =
                Predicate::from_float_name(X86_PREDICATES[predicate.as_constant()? % 16])?;
            for (a, b) in left.elements().zip(right.elements()) {
                result.extend(binary(circuit, BinaryOp::FloatCompare(predicate), a, b).repeat(32));
            }
        }
        _ => bail!("it is not known"),
    }
    Ok(result)
}
