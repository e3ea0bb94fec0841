//! Evaluates a live example of an operation on the whole chain: applies the reader's edits to the
//! party and to the operation's arguments, and runs the model.

use followspec_common::document::Document;
use followspec_common::text::parse_id;
use followspec_spec::Vec3;
use followspec_spec::chain::Direction;
use followspec_spec::fields::Value;
use itertools::Itertools;

use super::form::{Edit, FormInput, parse_integer, parse_number};
use super::{InputError, LiveResponse};
use crate::article::subject::Subject;
use crate::example::chain::{ChainExample, ChainStep};
use crate::example::quirks::chain_shows_quirk;

pub fn evaluate(subject: Subject, edits: &[Edit]) -> Result<LiveResponse, String> {
    let mut example =
        subject.chain_example().ok_or("that entry has no example of the whole party")?;
    let mut errors = Vec::new();
    for edit in edits {
        if let Err(cause) = apply_edit(edit, &mut example) {
            errors.push(InputError { name: edit.name.clone(), cause });
        }
    }
    let shows = match subject {
        Subject::Quirk(quirk) => chain_shows_quirk(quirk, &example),
        _ => true,
    };
    let phrase = match (subject, shows) {
        (Subject::Quirk(_), true) => "shows in this party",
        (Subject::Quirk(_), false) => "does not show in this party",
        _ => "has run",
    };
    let mut explanation = Document::default();
    for (heading, rows) in example.sections() {
        explanation.subheading(heading).list(rows);
    }
    let inputs = chain_inputs(&mut example).into_iter();
    Ok(LiveResponse {
        inputs: inputs.map(|(name, value)| value.into_form_input(name)).collect(),
        errors,
        shows,
        verdict: format!("{} {phrase}.", subject.id()),
        explanation,
        text: example.table(),
        ..LiveResponse::default()
    })
}

fn apply_edit(edit: &Edit, example: &mut ChainExample) -> Result<(), String> {
    let input = chain_inputs(example).into_iter().find(|&(name, _)| name == edit.name);
    let (_, value) = input.ok_or_else(|| edit.unknown_input_error())?;
    value.set(edit)
}

/// A reference to the value of an input, inside the example.
enum ValueRef<'a> {
    Flag(&'a mut bool),
    Integer(&'a mut i32),
    Number(&'a mut f32),
    Vector(&'a mut Vec3),
    Animids(&'a mut Vec<i32>),
    Direction(&'a mut Direction),
}

/// The editable inputs by name: the step's arguments, and the fields of the party that it reads.
fn chain_inputs(example: &mut ChainExample) -> Vec<(&'static str, ValueRef<'_>)> {
    let leader = &mut example.before.leader;
    let last = example.before.members.last_mut().expect("every example has members");
    match &mut example.step {
        ChainStep::Gather { all } => vec![
            ("all", ValueRef::Flag(all)),
            ("leader.position", ValueRef::Vector(&mut leader.position)),
        ],
        ChainStep::LineUp { distance, offset, direction, from } => vec![
            ("distance", ValueRef::Number(distance)),
            ("offset", ValueRef::Number(offset)),
            ("direction", ValueRef::Direction(direction)),
            ("from", ValueRef::Vector(from)),
            ("last_member.position", ValueRef::Vector(&mut last.position)),
        ],
        ChainStep::AddGuest { animid, at } => vec![
            ("animid", ValueRef::Integer(animid)),
            ("at", ValueRef::Vector(at)),
            ("last_member.followoffset", ValueRef::Number(&mut last.followoffset)),
        ],
        ChainStep::LoadMap { allowed, with_chompy } => vec![
            ("allowed", ValueRef::Animids(allowed)),
            ("with_chompy", ValueRef::Flag(with_chompy)),
            ("invited", ValueRef::Animids(&mut example.before.invited)),
        ],
        ChainStep::EndAbility => vec![
            ("leader.startdig", ValueRef::Flag(&mut leader.startdig)),
            ("leader.digging", ValueRef::Flag(&mut leader.digging)),
            ("leader.flying", ValueRef::Flag(&mut leader.flying)),
        ],
        ChainStep::SwitchLeader => vec![
            ("leader.switching", ValueRef::Flag(&mut leader.switching)),
            ("leader.switchcooldown", ValueRef::Number(&mut leader.switchcooldown)),
        ],
        ChainStep::RunSwitch { frames } => vec![
            ("frames", ValueRef::Integer(frames)),
            ("last_member.speed", ValueRef::Number(&mut last.speed)),
        ],
    }
}

impl ValueRef<'_> {
    fn set(self, edit: &Edit) -> Result<(), String> {
        match self {
            ValueRef::Flag(flag) => *flag = edit.flag()?,
            ValueRef::Integer(integer) => *integer = parse_integer(edit.text()?)?,
            ValueRef::Number(number) => *number = parse_number(edit.text()?)?,
            ValueRef::Vector(vector) => *vector = edit.vector()?,
            ValueRef::Animids(animids) => {
                let words = edit.text()?.replace(',', " ");
                *animids = words.split_whitespace().map(parse_integer).try_collect()?;
            }
            ValueRef::Direction(direction) => {
                *direction = parse_id("direction", edit.text()?, Direction::ALL, Direction::id)?;
            }
        }
        Ok(())
    }

    fn into_form_input(self, name: &str) -> FormInput {
        let control = |value: Option<Value>| FormInput::new(name.to_owned(), String::new(), value);
        match self {
            ValueRef::Flag(flag) => control(Some(Value::Flag(*flag))),
            ValueRef::Integer(integer) => control(Some(Value::Integer(*integer))),
            ValueRef::Number(number) => control(Some(Value::Number(*number))),
            ValueRef::Vector(vector) => control(Some(Value::Vector(*vector))),
            ValueRef::Animids(animids) => {
                FormInput { texts: vec![animids.iter().join(", ")], ..control(None) }
            }
            ValueRef::Direction(direction) => FormInput {
                choices: Direction::ALL.iter().map(|choice| choice.id()).collect(),
                texts: vec![direction.to_string()],
                ..control(None)
            },
        }
    }
}
