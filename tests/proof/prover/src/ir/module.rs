//! A file of IR. It has much that no proof reaches, so each item is read only when it is asked for.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::cursor::{Cursor, Symbols};
use super::syntax::{BasicBlock, End, IrValue, Phi, Routine};
use super::tokens::tokens;
use super::turns::turns;

/// The text of each item, by its name.
#[derive(Default)]
pub struct Module<'a> {
    functions: HashMap<&'a str, &'a str>,
    globals: HashMap<&'a str, &'a str>,
    types: HashMap<&'a str, &'a str>,
}

/// A block whose statements have been split into tokens.
struct Draft<'a> {
    label: &'a str,
    statements: Vec<Vec<&'a str>>,
}

impl<'a> Module<'a> {
    pub fn new(text: &'a str) -> Module<'a> {
        let mut module = Module::default();
        let mut rest = text;
        while let Some((line, after)) = rest.split_once('\n') {
            if line.starts_with("define ")
                && let Some(name) = tokens(line).into_iter().find(|token| token.starts_with('@'))
                && let Some((function, _)) = rest.split_once("\n}\n")
            {
                module.functions.insert(name, function);
            } else if line.starts_with('%') {
                module.types.extend(line.split_once(" = type "));
            } else if line.starts_with('@') {
                module.globals.extend(line.split_once(" = "));
            }
            rest = after;
        }
        module
    }

    pub fn defines(&self, function: &str) -> bool {
        self.functions.contains_key(function)
    }

    /// What lies at a global's address. A function has no contents.
    pub fn contents(&self, name: &str) -> Result<IrValue> {
        let Some(text) = self.globals.get(name) else { return Ok(IrValue::Row(Vec::new())) };
        let tokens = tokens(text);
        let Some(start) = tokens.iter().position(|&token| token == "constant") else {
            bail!("{name} can change, so a call could depend on more than its input");
        };
        let contents = Cursor { names: &self.names(), rest: &tokens[start + 1..] }.typed();
        let contents = contents.with_context(|| format!("cannot read {name}"))?;
        ensure!(contents.kind.bits() == 8 * contents.kind.bytes(), "{name} has padding");
        Ok(contents.operand)
    }

    pub fn function(&self, name: &str) -> Result<Routine> {
        let text = self.functions.get(name).with_context(|| format!("there is no {name}"))?;
        let (head, body) = text.split_once('\n').context("a function has no body")?;
        let mut parameters = tokens(head);
        parameters.retain(|token| token.starts_with('%'));
        // A first block without a name takes the number after the parameters without one.
        let numbered = parameters.iter().filter(|name| name[1..].parse::<u32>().is_ok());
        let first_label = numbered.count().to_string();
        let drafts = in_order(drafts(body, &first_label))?;

        let mut names = self.names();
        names.blocks = drafts.iter().map(|draft| draft.label).zip(0..).collect();
        let statements = drafts.iter().flat_map(|draft| &draft.statements);
        let results =
            statements.filter(|tokens| tokens.get(1) == Some(&"=")).map(|tokens| tokens[0]);
        names.registers = parameters.iter().copied().chain(results).zip(0..).collect();

        let blocks: Vec<BasicBlock> =
            drafts.iter().map(|draft| draft.read(&names)).collect::<Result<_>>()?;
        let turns = turns(&blocks);
        Ok(Routine {
            parameters: parameters.len(),
            registers: names.registers.len(),
            blocks,
            turns,
        })
    }

    fn names(&self) -> Symbols<'_> {
        Symbols { types: &self.types, registers: HashMap::new(), blocks: HashMap::new() }
    }
}

fn drafts<'a>(body: &'a str, first_label: &'a str) -> Vec<Draft<'a>> {
    let mut drafts = Vec::new();
    let mut draft = Draft { label: first_label, statements: Vec::new() };
    for line in body.lines() {
        let tokens = tokens(line);
        let Some(&first) = tokens.first() else { continue };
        if !line.starts_with(' ') {
            drafts.push(std::mem::replace(
                &mut draft,
                Draft { label: first, statements: Vec::new() },
            ));
        } else if (line.starts_with("    ") || first == "]")
            && let Some(switch) = draft.statements.last_mut()
        {
            switch.extend(tokens);
        } else {
            draft.statements.push(tokens);
        }
    }
    drafts.push(draft);
    drafts.retain(|draft| !draft.statements.is_empty());
    drafts
}

/// The blocks that can be reached, in reverse postorder.
fn in_order(drafts: Vec<Draft<'_>>) -> Result<Vec<Draft<'_>>> {
    fn visit<'a>(label: &str, left: &mut HashMap<&str, Draft<'a>>, done: &mut Vec<Draft<'a>>) {
        let Some(draft) = left.remove(label) else { return };
        for pair in draft.end().windows(2).filter(|pair| pair[0] == "label") {
            visit(&pair[1][1..], left, done);
        }
        done.push(draft);
    }
    let first = drafts.first().context("a function has no blocks")?.label;
    let mut left = drafts.into_iter().map(|draft| (draft.label, draft)).collect();
    let mut done = Vec::new();
    visit(first, &mut left, &mut done);
    done.reverse();
    Ok(done)
}

impl<'a> Draft<'a> {
    fn end(&self) -> &[&'a str] {
        self.statements.last().map_or(&[], Vec::as_slice)
    }

    fn read(&self, names: &Symbols) -> Result<BasicBlock> {
        let mut block =
            BasicBlock { phis: Vec::new(), instructions: Vec::new(), end: End::Unreachable };
        // To come here is already to fail, so the code that reports a panic need not be understood.
        if self.end() == ["unreachable"] {
            return Ok(block);
        }
        for (index, tokens) in self.statements.iter().enumerate() {
            let is_end = index + 1 == self.statements.len();
            let read = add_statement(&mut block, Cursor { names, rest: tokens }, is_end);
            read.with_context(|| format!("cannot read `{}`", tokens.join(" ")))?;
        }
        Ok(block)
    }
}

fn add_statement(block: &mut BasicBlock, mut cursor: Cursor, is_end: bool) -> Result<()> {
    let mut result = None;
    if let [name, "=", rest @ ..] = cursor.rest {
        result = Some(cursor.names.registers[name]);
        cursor.rest = rest;
    }
    if is_end {
        block.end = cursor.end()?;
    } else if let Some(register) = result
        && cursor.skip("phi")
    {
        block.phis.push(Phi { register, sources: cursor.sources()? });
    } else if cursor.rest.iter().any(|token| is_remark(token)) {
        return Ok(());
    } else {
        block.instructions.push((result, cursor.instruction()?));
    }
    cursor.finish()
}

/// Calls that only tell the optimiser something.
fn is_remark(token: &str) -> bool {
    let remarks = ["@llvm.lifetime.", "@llvm.assume", "@llvm.experimental.noalias."];
    remarks.iter().any(|remark| token.starts_with(remark))
}
