//! A file of IR. It has much that no proof reaches, so each item is read only when it is asked for.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::cursor::{Parser, Symbols};
use super::syntax::{BasicBlock, Function, Operand, Phi, Terminator};
use super::tokens::tokenize;
use super::turns::block_priorities;

/// The text of each item, by its name.
#[derive(Default)]
pub struct Module<'a> {
    functions: HashMap<&'a str, &'a str>,
    globals: HashMap<&'a str, &'a str>,
    types: HashMap<&'a str, &'a str>,
}

/// A block whose statements have been split into tokens.
struct RawBlock<'a> {
    label: &'a str,
    statements: Vec<Vec<&'a str>>,
}

impl<'a> Module<'a> {
    pub fn new(text: &'a str) -> Module<'a> {
        let mut module = Module::default();
        let mut rest = text;
        while let Some((line, after)) = rest.split_once('\n') {
            if line.starts_with("define ")
                && let Some(name) = tokenize(line).into_iter().find(|token| token.starts_with('@'))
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
    pub fn initializer(&self, name: &str) -> Result<Operand> {
        let Some(text) = self.globals.get(name) else { return Ok(Operand::Aggregate(Vec::new())) };
        let tokens = tokenize(text);
        let Some(start) = tokens.iter().position(|&token| token == "constant") else {
            bail!("{name} can change, so a call could depend on more than its input");
        };
        let contents =
            Parser { symbols: &self.symbols(), rest: &tokens[start + 1..] }.typed_operand();
        let contents = contents.with_context(|| format!("cannot read {name}"))?;
        ensure!(contents.ty.bits() == 8 * contents.ty.bytes(), "{name} has padding");
        Ok(contents.operand)
    }

    pub fn function(&self, name: &str) -> Result<Function> {
        let text = self.functions.get(name).with_context(|| format!("there is no {name}"))?;
        let (head, body) = text.split_once('\n').context("a function has no body")?;
        let mut parameters = tokenize(head);
        parameters.retain(|token| token.starts_with('%'));
        // A first block without a name takes the number after the parameters without one.
        let numbered = parameters.iter().filter(|name| name[1..].parse::<u32>().is_ok());
        let first_label = numbered.count().to_string();
        let drafts = reverse_postorder(split_blocks(body, &first_label))?;

        let mut names = self.symbols();
        names.blocks = drafts.iter().map(|draft| draft.label).zip(0..).collect();
        let statements = drafts.iter().flat_map(|draft| &draft.statements);
        let results =
            statements.filter(|tokens| tokens.get(1) == Some(&"=")).map(|tokens| tokens[0]);
        names.registers = parameters.iter().copied().chain(results).zip(0..).collect();

        let blocks: Vec<BasicBlock> =
            drafts.iter().map(|draft| draft.parse(&names)).collect::<Result<_>>()?;
        let turns = block_priorities(&blocks);
        Ok(Function {
            parameters: parameters.len(),
            registers: names.registers.len(),
            blocks,
            priorities: turns,
        })
    }

    fn symbols(&self) -> Symbols<'_> {
        Symbols { types: &self.types, registers: HashMap::new(), blocks: HashMap::new() }
    }
}

fn split_blocks<'a>(body: &'a str, first_label: &'a str) -> Vec<RawBlock<'a>> {
    let mut drafts = Vec::new();
    let mut draft = RawBlock { label: first_label, statements: Vec::new() };
    for line in body.lines() {
        let tokens = tokenize(line);
        let Some(&first) = tokens.first() else { continue };
        if !line.starts_with(' ') {
            drafts.push(std::mem::replace(
                &mut draft,
                RawBlock { label: first, statements: Vec::new() },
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
fn reverse_postorder(drafts: Vec<RawBlock<'_>>) -> Result<Vec<RawBlock<'_>>> {
    fn visit<'a>(
        label: &str,
        left: &mut HashMap<&str, RawBlock<'a>>,
        done: &mut Vec<RawBlock<'a>>,
    ) {
        let Some(draft) = left.remove(label) else { return };
        for pair in draft.terminator().windows(2).filter(|pair| pair[0] == "label") {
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

impl<'a> RawBlock<'a> {
    fn terminator(&self) -> &[&'a str] {
        self.statements.last().map_or(&[], Vec::as_slice)
    }

    fn parse(&self, names: &Symbols) -> Result<BasicBlock> {
        let mut block = BasicBlock {
            phis: Vec::new(),
            instructions: Vec::new(),
            terminator: Terminator::Unreachable,
        };
        // To come here is already to fail, so the code that reports a panic need not be understood.
        if self.terminator() == ["unreachable"] {
            return Ok(block);
        }
        for (index, tokens) in self.statements.iter().enumerate() {
            let is_end = index + 1 == self.statements.len();
            let read = add_statement(&mut block, Parser { symbols: names, rest: tokens }, is_end);
            read.with_context(|| format!("cannot read `{}`", tokens.join(" ")))?;
        }
        Ok(block)
    }
}

fn add_statement(block: &mut BasicBlock, mut cursor: Parser, is_end: bool) -> Result<()> {
    let mut result = None;
    if let [name, "=", rest @ ..] = cursor.rest {
        result = Some(cursor.symbols.registers[name]);
        cursor.rest = rest;
    }
    if is_end {
        block.terminator = cursor.terminator()?;
    } else if let Some(register) = result
        && cursor.eat("phi")
    {
        block.phis.push(Phi { register, sources: cursor.phi_sources()? });
    } else if cursor.rest.iter().any(|token| is_optimizer_hint(token)) {
        return Ok(());
    } else {
        block.instructions.push((result, cursor.instruction()?));
    }
    cursor.finish()
}

/// Calls that only tell the optimiser something.
fn is_optimizer_hint(token: &str) -> bool {
    let remarks = ["@llvm.lifetime.", "@llvm.assume", "@llvm.experimental.noalias."];
    remarks.iter().any(|remark| token.starts_with(remark))
}
