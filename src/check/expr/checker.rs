//! Gives names their meaning, and every part of an expression its type.

use super::formula::Formula;
use super::mention::Mention;
use super::mistake::Mistake;
use super::syntax::{Atom, Component, Function, Phrase, Syntax};
use super::typed::{Operand, Typed};
use super::vocabulary::{Meaning, Vocabulary};
use super::{functions, operators};

pub struct Checker<'a, W: Vocabulary> {
    text: &'a str,
    vocabulary: &'a W,
    /// The names that have been met, in order.
    pub mentions: Vec<Mention<W::Variable>>,
    /// How many `previous` are around the phrase that is being checked.
    frames_ago: usize,
    copies: usize,
}

impl<'a, W: Vocabulary> Checker<'a, W> {
    pub fn new(text: &'a str, vocabulary: &'a W) -> Checker<'a, W> {
        Checker { text, vocabulary, mentions: Vec::new(), frames_ago: 0, copies: 0 }
    }

    pub fn formula(&mut self, phrase: &Phrase) -> Result<Formula<W::Variable>, Mistake> {
        self.operand(phrase)?.into_formula()
    }

    fn formulas(&mut self, phrases: &[Phrase]) -> Result<Vec<Formula<W::Variable>>, Mistake> {
        phrases.iter().map(|phrase| self.formula(phrase)).collect()
    }

    fn operand(&mut self, phrase: &Phrase) -> Result<Operand<'a, W::Variable>, Mistake> {
        let value = match &phrase.syntax {
            Syntax::Atom(atom) => self.atom(atom, phrase)?,
            Syntax::Vector(parts) => self.vector(parts, phrase)?,
            Syntax::Part(vector, axis) => self.part(vector, *axis, phrase)?,
            Syntax::Function(function, arguments) => self.function(*function, arguments, phrase)?,
            Syntax::Negative(inner) => operators::negative(self.operand(inner)?)?,
            Syntax::Arithmetic(left, operator, right) => {
                let (left, right) = (self.operand(left)?, self.operand(right)?);
                operators::arithmetic(left, *operator, right, &mut self.copies)?
            }
            Syntax::Comparison(left, relation, right) => {
                let (left, right) = (self.operand(left)?, self.operand(right)?);
                Typed::Flag(operators::comparison(left, *relation, right)?)
            }
            Syntax::Not(inner) => Typed::Flag(self.formula(inner)?.negated()),
            Syntax::All(parts) => Typed::Flag(Formula::All(self.formulas(parts)?)),
            Syntax::Any(parts) => Typed::Flag(Formula::Any(self.formulas(parts)?)),
            Syntax::Implies(premise, conclusion) => {
                let (premise, conclusion) = (self.formula(premise)?, self.formula(conclusion)?);
                Typed::Flag(Formula::Implies(Box::new(premise), Box::new(conclusion)))
            }
        };
        Ok(Operand { value, text: &self.text[phrase.place.clone()], place: phrase.place.clone() })
    }

    fn atom(&mut self, atom: &Atom, phrase: &Phrase) -> Result<Typed<W::Variable>, Mistake> {
        let meaning = match atom {
            Atom::Flag(flag) => return Ok(Typed::Flag(Formula::Constant(*flag))),
            Atom::Number(number) => return Ok(Typed::Literal(*number)),
            Atom::Quoted(name) => return Ok(Typed::Quoted(name.clone())),
            Atom::Name(name) => self.vocabulary.resolve(name),
            Atom::Fired { owner, rule } => self.vocabulary.fired(owner, *rule),
        };
        let at_name = |message: String| Mistake::new(phrase.place.clone(), message);
        let mut meaning = meaning.map_err(at_name)?;
        for _ in 0..self.frames_ago {
            for variable in meaning.variables_mut() {
                *variable = self.vocabulary.previous(*variable).map_err(at_name)?;
            }
        }
        self.mention(phrase, meaning.clone());
        Ok(meaning.into())
    }

    fn mention(&mut self, phrase: &Phrase, meaning: Meaning<W::Variable>) {
        let (opening, closing) = ("previous(".repeat(self.frames_ago), ")".repeat(self.frames_ago));
        let name = format!("{opening}{}{closing}", &self.text[phrase.place.clone()]);
        self.mentions.push(Mention { name, meaning });
    }

    fn vector(&mut self, parts: &[Phrase], phrase: &Phrase) -> Result<Typed<W::Variable>, Mistake> {
        if !(2..=3).contains(&parts.len()) {
            return Err(Mistake::new(phrase.place.clone(), "a vector has three parts, or two"));
        }
        let terms = parts.iter().map(|part| self.operand(part)?.into_term());
        Ok(Typed::Vector(terms.collect::<Result<_, _>>()?))
    }

    fn part(
        &mut self,
        vector: &Phrase,
        axis: Component,
        phrase: &Phrase,
    ) -> Result<Typed<W::Variable>, Mistake> {
        let operand = self.operand(vector)?;
        let Typed::Vector(mut parts) = operand.value else {
            return Err(operand.mistake(", and has no parts"));
        };
        let index = axis.among(parts.len());
        // `Kabbu.position.y` mentions that number, and not the whole vector.
        if matches!(vector.syntax, Syntax::Atom(_))
            && let Some(whole) = self.mentions.pop()
        {
            self.mention(phrase, Meaning::Number(whole.meaning.variables()[index]));
        }
        Ok(Typed::Number(parts.swap_remove(index)))
    }

    fn function(
        &mut self,
        function: Function,
        arguments: &[Phrase],
        phrase: &Phrase,
    ) -> Result<Typed<W::Variable>, Mistake> {
        let frames = usize::from(function == Function::Previous);
        self.frames_ago += frames;
        let operands = arguments.iter().map(|argument| self.operand(argument));
        let operands = operands.collect::<Result<Vec<_>, _>>()?;
        self.frames_ago -= frames;
        functions::apply(function, operands, phrase.place.clone())
    }
}
