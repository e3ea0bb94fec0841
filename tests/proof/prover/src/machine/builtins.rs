//! The functions that have no body in the IR: the allocator's, LLVM's own and the processor's.

use anyhow::{Context, Result, bail};
use followspec_prove::logic::{Arithmetic, Circuit};

use super::binary::{binary, less};
use super::rows::{Bit, Row, RowLogic, constant, each_word, known};
use super::state::{Machine, Memory};
use crate::ir::{Binary, Orderings};

/// The predicates of `cmpps`, by number. The next sixteen differ only in the exceptions they raise.
const X86_PREDICATES: [&str; 16] = [
    "oeq", "olt", "ole", "uno", "une", "uge", "ugt", "ord", "ueq", "ult", "ule", "false", "one",
    "oge", "ogt", "true",
];

pub(super) struct Argument {
    pub row: Row,
    /// Of one element.
    pub width: usize,
}

impl Argument {
    fn known(&self) -> Result<usize> {
        Ok(known(&self.row).context("a size depends on the input")? as usize)
    }

    fn elements(&self) -> impl Iterator<Item = &[Bit]> {
        self.row.chunks(self.width)
    }
}

impl Machine<'_> {
    pub(super) fn builtin(
        &mut self,
        name: &str,
        arguments: &[Argument],
        memory: &mut Memory,
    ) -> Result<Row> {
        let path: Vec<&str> = name.trim_start_matches('@').split('.').collect();
        let mut result = Row::new();
        match (path.as_slice(), arguments) {
            // Memory is taken never to run out.
            (["malloc"], [bytes]) => {
                result = self.allocate(memory, constant(0, 8 * bytes.known()?))
            }
            (["posix_memalign"], [place, _alignment, bytes]) => {
                let address = self.allocate(memory, constant(0, 8 * bytes.known()?));
                self.store(memory, &place.row, &address)?;
                result = constant(0, 32);
            }
            (["free"], [_]) => {}
            (["llvm", "memcpy" | "memmove", ..], [to, from, bytes, _]) if bytes.known()? > 0 => {
                let row = self.load(memory, &from.row, 8 * bytes.known()?)?;
                self.store(memory, &to.row, &row)?;
            }
            (["llvm", "memset", ..], [to, byte, bytes, _]) if bytes.known()? > 0 => {
                self.store(memory, &to.row, &byte.row.repeat(bytes.known()?))?;
            }
            (["llvm", "memcpy" | "memmove" | "memset", ..], _) => {}
            (["llvm", path @ ..], _) => {
                let computed = computed(&mut self.circuit, path, arguments);
                result = computed.with_context(|| format!("cannot call {name}"))?;
            }
            _ => bail!("cannot call {name}: it is not known"),
        }
        Ok(result)
    }
}

fn computed(circuit: &mut Circuit, path: &[&str], arguments: &[Argument]) -> Result<Row> {
    let mut result = Row::new();
    match (path, arguments) {
        (["fabs", _], [numbers]) => result = each_word(circuit, &numbers.row, Circuit::absolute),
        (["sqrt", _], [numbers]) => {
            let root =
                |circuit: &mut Circuit, number| circuit.arithmetic(Arithmetic::Root, &[number]);
            result = each_word(circuit, &numbers.row, root);
        }
        ([name @ ("smin" | "smax" | "umin" | "umax"), _], [left, right]) => {
            for (a, b) in left.elements().zip(right.elements()) {
                let a_is_less = less(circuit, name.starts_with('s'), a, b);
                let [if_less, otherwise] = if name.ends_with("min") { [a, b] } else { [b, a] };
                result.extend(circuit.choose_row(a_is_less, if_less, otherwise));
            }
        }
        (["vector", "reduce", name @ ("and" | "or"), _], [vector]) => {
            let operation = if *name == "and" { Binary::And } else { Binary::Or };
            result = vector.row[..vector.width].to_vec();
            for element in vector.elements().skip(1) {
                result = binary(circuit, operation, &result, element);
            }
        }
        (
            ["x86", "sse", "cmp", "ps"] | ["x86", "avx", "cmp", "ps", "256"],
            [left, right, predicate],
        ) => {
            let orderings = Orderings::of_numbers(X86_PREDICATES[predicate.known()? % 16])?;
            for (a, b) in left.elements().zip(right.elements()) {
                result.extend(binary(circuit, Binary::FloatCompare(orderings), a, b).repeat(32));
            }
        }
        _ => bail!("it is not known"),
    }
    Ok(result)
}
