//! An IR module. Proofs reach only a small part of it, so each item is parsed on demand.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::lexer::tokenize;
use super::parser::{Parser, Symbols};
use super::schedule::block_priorities;
use super::syntax::{BasicBlock, Function, Operand, Phi, Terminator};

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

    /// The constant initializer of a global. A function's is empty.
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
        // An unnamed entry block takes the next number after the unnamed parameters.
        let numbered = parameters.iter().filter(|name| name[1..].parse::<u32>().is_ok());
        let first_label = numbered.count().to_string();
        let raw_blocks = reverse_postorder(split_blocks(body, &first_label))?;

        let mut symbols = self.symbols();
        symbols.blocks = raw_blocks.iter().map(|raw_block| raw_block.label).zip(0..).collect();
        let statements = raw_blocks.iter().flat_map(|raw_block| &raw_block.statements);
        let results =
            statements.filter(|tokens| tokens.get(1) == Some(&"=")).map(|tokens| tokens[0]);
        symbols.registers = parameters.iter().copied().chain(results).zip(0..).collect();

        let blocks: Vec<BasicBlock> =
            raw_blocks.iter().map(|raw_block| raw_block.parse(&symbols)).collect::<Result<_>>()?;
        let priorities = block_priorities(&blocks);
        Ok(Function {
            parameters: parameters.len(),
            registers: symbols.registers.len(),
            blocks,
            priorities,
        })
    }

    fn symbols(&self) -> Symbols<'_> {
        Symbols { types: &self.types, registers: HashMap::new(), blocks: HashMap::new() }
    }
}

fn split_blocks<'a>(body: &'a str, first_label: &'a str) -> Vec<RawBlock<'a>> {
    let mut raw_blocks = Vec::new();
    let mut raw_block = RawBlock { label: first_label, statements: Vec::new() };
    for line in body.lines() {
        let tokens = tokenize(line);
        let Some(&first) = tokens.first() else { continue };
        if !line.starts_with(' ') {
            raw_blocks.push(std::mem::replace(
                &mut raw_block,
                RawBlock { label: first, statements: Vec::new() },
            ));
        } else if (line.starts_with("    ") || first == "]")
            && let Some(switch) = raw_block.statements.last_mut()
        {
            switch.extend(tokens);
        } else {
            raw_block.statements.push(tokens);
        }
    }
    raw_blocks.push(raw_block);
    raw_blocks.retain(|raw_block| !raw_block.statements.is_empty());
    raw_blocks
}

/// Also drops unreachable blocks.
fn reverse_postorder(raw_blocks: Vec<RawBlock<'_>>) -> Result<Vec<RawBlock<'_>>> {
    fn visit<'a>(
        label: &str,
        unvisited: &mut HashMap<&str, RawBlock<'a>>,
        postorder: &mut Vec<RawBlock<'a>>,
    ) {
        let Some(raw_block) = unvisited.remove(label) else { return };
        for pair in raw_block.terminator().windows(2).filter(|pair| pair[0] == "label") {
            visit(&pair[1][1..], unvisited, postorder);
        }
        postorder.push(raw_block);
    }
    let first = raw_blocks.first().context("a function has no blocks")?.label;
    let mut unvisited =
        raw_blocks.into_iter().map(|raw_block| (raw_block.label, raw_block)).collect();
    let mut postorder = Vec::new();
    visit(first, &mut unvisited, &mut postorder);
    postorder.reverse();
    Ok(postorder)
}

impl<'a> RawBlock<'a> {
    fn terminator(&self) -> &[&'a str] {
        self.statements.last().map_or(&[], Vec::as_slice)
    }

    fn parse(&self, symbols: &Symbols) -> Result<BasicBlock> {
        let mut block = BasicBlock {
            phis: Vec::new(),
            instructions: Vec::new(),
            terminator: Terminator::Unreachable,
        };
        // Reaching this block is already a failure, so the code that reports a panic is not parsed.
        if self.terminator() == ["unreachable"] {
            return Ok(block);
        }
        for (index, tokens) in self.statements.iter().enumerate() {
            let is_terminator = index + 1 == self.statements.len();
            let read = add_statement(&mut block, Parser { symbols, rest: tokens }, is_terminator);
            read.with_context(|| format!("cannot read `{}`", tokens.join(" ")))?;
        }
        Ok(block)
    }
}

fn add_statement(block: &mut BasicBlock, mut parser: Parser, is_terminator: bool) -> Result<()> {
    let mut result = None;
    if let [name, "=", rest @ ..] = parser.rest {
        result = Some(parser.symbols.registers[name]);
        parser.rest = rest;
    }
    if is_terminator {
        block.terminator = parser.terminator()?;
    } else if let Some(register) = result
        && parser.eat("phi")
    {
        block.phis.push(Phi { register, sources: parser.phi_sources()? });
    } else if parser.rest.iter().any(|token| is_optimizer_hint(token)) {
        return Ok(());
    } else {
        block.instructions.push((result, parser.instruction()?));
    }
    parser.finish()
}

fn is_optimizer_hint(token: &str) -> bool {
    let hints = ["@llvm.lifetime.", "@llvm.assume", "@llvm.experimental.noalias."];
    hints.iter().any(|hint| token.starts_with(hint))
}
