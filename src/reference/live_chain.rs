//! What the model makes of an example of the whole party, with a reader's edits.

use super::chain_examples::{ChainExample, of_operation, of_quirk};
use super::chain_step::ChainStep;
use super::live_answer::{InputError, LiveResponse};
use super::live_edits::{Edit, FormInput, integer, number};
use super::subject::Subject;
use followspec_common::text::parse_id;
use followspec_spec::Vec3;
use followspec_spec::chain::Direction;
use followspec_spec::fields::Value;

pub fn answer(subject: Subject, edits: &[Edit]) -> Result<LiveResponse, String> {
    let example = match subject {
        Subject::Chain(operation) => Some(of_operation(operation)),
        Subject::Quirk(quirk) => of_quirk(quirk),
        _ => None,
    };
    let mut example = example.ok_or("that entry has no example of the whole party")?;
    let mut refusals = Vec::new();
    for edit in edits {
        let own = chain_inputs(&mut example).into_iter().find(|input| input.name == edit.name);
        if let Err(cause) = own.ok_or_else(|| edit.unknown()).and_then(|input| input.set(edit)) {
            refusals.push(InputError { name: edit.name.clone(), cause });
        }
    }
    let shows = match subject {
        Subject::Quirk(quirk) => example.shows_quirk(quirk),
        _ => true,
    };
    let words = match (subject, shows) {
        (Subject::Quirk(_), true) => "shows in this party",
        (Subject::Quirk(_), false) => "does not show in this party",
        _ => "has run",
    };
    Ok(LiveResponse {
        inputs: chain_inputs(&mut example).into_iter().map(ChainInput::in_a_form).collect(),
        refusals,
        shows,
        verdict: format!("{} {words}.", subject.id()),
        passages: example.passages(),
        text: example.table(),
        ..LiveResponse::default()
    })
}

struct ChainInput<'a> {
    name: &'static str,
    place: Stored<'a>,
}

/// Where in the example an input is.
enum Stored<'a> {
    Flag(&'a mut bool),
    Integer(&'a mut i32),
    Number(&'a mut f32),
    Vector(&'a mut Vec3),
    Animids(&'a mut Vec<i32>),
    Direction(&'a mut Direction),
}

fn input<'a>(name: &'static str, place: Stored<'a>) -> ChainInput<'a> {
    ChainInput { name, place }
}

/// The step's arguments, and then what it reads of the party.
fn chain_inputs(ChainExample { before, step }: &mut ChainExample) -> Vec<ChainInput<'_>> {
    let (leader, last) = (&mut before.leader, before.members.last_mut().expect("there is a trio"));
    match step {
        ChainStep::Gather { all } => vec![
            input("all", Stored::Flag(all)),
            input("leader.position", Stored::Vector(&mut leader.position)),
        ],
        ChainStep::LineUp { distance, offset, direction, from } => vec![
            input("distance", Stored::Number(distance)),
            input("offset", Stored::Number(offset)),
            input("direction", Stored::Direction(direction)),
            input("from", Stored::Vector(from)),
            input("last_member.position", Stored::Vector(&mut last.position)),
        ],
        ChainStep::AddGuest { animid, at } => vec![
            input("animid", Stored::Integer(animid)),
            input("at", Stored::Vector(at)),
            input("last_member.followoffset", Stored::Number(&mut last.followoffset)),
        ],
        ChainStep::LoadMap { allowed, with_chompy } => vec![
            input("allowed", Stored::Animids(allowed)),
            input("with_chompy", Stored::Flag(with_chompy)),
            input("invited", Stored::Animids(&mut before.invited)),
        ],
        ChainStep::EndAbility => vec![
            input("leader.startdig", Stored::Flag(&mut leader.startdig)),
            input("leader.digging", Stored::Flag(&mut leader.digging)),
            input("leader.flying", Stored::Flag(&mut leader.flying)),
        ],
        ChainStep::SwitchLeader => vec![
            input("leader.switching", Stored::Flag(&mut leader.switching)),
            input("leader.switchcooldown", Stored::Number(&mut leader.switchcooldown)),
        ],
        ChainStep::RunSwitch { frames } => vec![
            input("frames", Stored::Integer(frames)),
            input("last_member.speed", Stored::Number(&mut last.speed)),
        ],
    }
}

impl ChainInput<'_> {
    fn set(self, edit: &Edit) -> Result<(), String> {
        match self.place {
            Stored::Flag(flag) => *flag = edit.flag()?,
            Stored::Integer(place) => *place = integer(edit.text()?)?,
            Stored::Number(place) => *place = number(edit.text()?)?,
            Stored::Vector(vector) => *vector = edit.vector()?,
            Stored::Animids(animids) => {
                let words = edit.text()?.replace(',', " ");
                *animids = words.split_whitespace().map(integer).collect::<Result<_, _>>()?;
            }
            Stored::Direction(direction) => {
                *direction = parse_id("direction", edit.text()?, Direction::ALL, Direction::id)?;
            }
        }
        Ok(())
    }

    fn in_a_form(self) -> FormInput {
        let of = |value: Option<Value>| FormInput::new(self.name.to_owned(), String::new(), value);
        match self.place {
            Stored::Flag(flag) => of(Some(Value::Flag(*flag))),
            Stored::Integer(integer) => of(Some(Value::Integer(*integer))),
            Stored::Number(number) => of(Some(Value::Number(*number))),
            Stored::Vector(vector) => of(Some(Value::Vector(*vector))),
            Stored::Animids(animids) => {
                let words: Vec<String> = animids.iter().map(i32::to_string).collect();
                FormInput { texts: vec![words.join(", ")], ..of(None) }
            }
            Stored::Direction(direction) => FormInput {
                choices: Direction::ALL.iter().map(|choice| choice.id()).collect(),
                texts: vec![direction.to_string()],
                ..of(None)
            },
        }
    }
}
