//! `Kabbu.position.y > 0.9 and Kabbu.teleports == 0`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::key::Owner;
use super::{Key, Names};
use crate::spec::Rule;
use crate::spec::fields::Value;
use crate::text::{Number, excerpt, unknown};

#[derive(Clone, Debug)]
pub struct Condition {
    pub text: String,
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug)]
pub struct Clause {
    /// The quantity, as it is written.
    pub name: String,
    pub quantity: Quantity,
    /// The orderings under which the clause holds. `None` is for NaN.
    accepts: &'static [Option<Ordering>],
    /// A flag is 0 or 1.
    limit: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Key(Key),
    Distance(usize),
    MaxDistance(usize),
    Offset(usize, usize),
    Jumps(usize),
    Teleports(usize),
    Fired(usize, Rule),
}

const OPERATORS: [(&str, &[Option<Ordering>]); 6] = [
    ("<=", &[Some(Less), Some(Equal)]),
    (">=", &[Some(Greater), Some(Equal)]),
    ("==", &[Some(Equal)]),
    ("!=", &[Some(Less), Some(Greater), None]),
    ("<", &[Some(Less)]),
    (">", &[Some(Greater)]),
];

impl Condition {
    pub fn parse(text: &str, names: &Names) -> Result<Condition, String> {
        let (mut clauses, mut rest) = (Vec::new(), text.trim());
        loop {
            let (clause, after) = Clause::parse(rest, names)?;
            clauses.push(clause);
            rest = match after.trim_start().split_once(char::is_whitespace) {
                _ if after.is_empty() => {
                    return Ok(Condition { text: text.trim().to_owned(), clauses });
                }
                Some((word, next)) if word.eq_ignore_ascii_case("and") => next.trim_start(),
                _ => {
                    let found = excerpt(after.trim());
                    return Err(format!("expected `and` and another comparison, found `{found}`"));
                }
            };
        }
    }
}

impl Clause {
    /// Returns the rest of the text too.
    fn parse<'a>(text: &'a str, names: &Names) -> Result<(Clause, &'a str), String> {
        let (owner, rest) = names.split(text)?;
        let (path, rest) = rest.split_at(rest.find(['<', '>', '=', '!']).unwrap_or(rest.len()));
        let name = text[..text.len() - rest.len()].trim_end().to_owned();
        let shown = excerpt(&name);
        if path.trim().contains(' ') && !path.starts_with("fired") {
            return Err(format!("expected a comparison in `{shown}`, such as `== true` or `< 2`"));
        }
        let quantity = Quantity::parse(owner, path.trim())?;
        let Some((operator, accepts)) = OPERATORS.into_iter().find(|it| rest.starts_with(it.0))
        else {
            return Err(format!("expected one of <, <=, ==, !=, >= and > after `{shown}`"));
        };
        let rest = rest[operator.len()..].trim_start();
        let (word, rest) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        let number = word.parse::<f64>().ok().filter(|it| it.is_finite());
        let limit = match (quantity.kind(), word.to_lowercase().parse::<bool>(), number) {
            (Value::Flag(_), Ok(flag), _) if operator.contains(['<', '>']) => {
                return Err(format!("`{shown}` is a flag: compare it with == {flag} or != {flag}"));
            }
            (Value::Flag(_), Ok(flag), _) => f64::from(flag),
            (Value::Flag(_), ..) => {
                return Err(format!("`{shown}` is a flag: compare it with true or false"));
            }
            (Value::Vector(_) | Value::Pair(_), ..) => {
                return Err(format!(
                    "`{shown}` is a vector: compare one part, such as `{shown}.x`"
                ));
            }
            // So that `== 0.1` holds of the float that 0.1 is stored as.
            (Value::Number(_), _, Some(number)) => f64::from(number as f32),
            (_, _, Some(number)) => number,
            _ => {
                return Err(format!(
                    "expected a number after `{shown} {operator}`, found `{}`",
                    excerpt(word)
                ));
            }
        };
        Ok((Clause { name, quantity, accepts, limit }, rest))
    }

    pub fn holds(&self, value: f64) -> bool {
        self.accepts.contains(&value.partial_cmp(&self.limit))
    }

    /// "Kabbu.position.y is 0.5".
    pub fn found(&self, value: f64) -> String {
        let shown = match self.quantity.kind() {
            Value::Flag(_) => (value != 0.0).to_string(),
            Value::Integer(_) => value.to_string(),
            _ => Number(value as f32).to_string(),
        };
        format!("{} is {shown}", self.name)
    }
}

impl Quantity {
    fn parse(owner: Owner, path: &str) -> Result<Quantity, String> {
        const DERIVED: [&str; 6] =
            ["distance", "max_distance", "offset.x", "jumps", "teleports", "fired(RULE)"];
        let who = match owner {
            Owner::Follower(who) => who,
            Owner::Leader => return owner.key(path, &[]).map(Quantity::Key),
            _ => {
                return Err(
                    "a condition can ask only about the leader and the followers".to_owned()
                );
            }
        };
        if let Some(id) = path.strip_prefix("fired(").and_then(|it| it.strip_suffix(')')) {
            let id = id.trim_matches([' ', '"', '\'']);
            let rule = Rule::from_id(id)
                .ok_or_else(|| unknown("rule", id, Rule::ALL.iter().map(|it| it.id())));
            return Ok(Quantity::Fired(who, rule?));
        }
        Ok(match path {
            "distance" => Quantity::Distance(who),
            "max_distance" => Quantity::MaxDistance(who),
            "offset.x" => Quantity::Offset(who, 0),
            "offset.y" => Quantity::Offset(who, 1),
            "offset.z" => Quantity::Offset(who, 2),
            "jumps" => Quantity::Jumps(who),
            "teleports" => Quantity::Teleports(who),
            _ => Quantity::Key(owner.key(path, &DERIVED)?),
        })
    }

    fn kind(self) -> Value {
        match self {
            Quantity::Key(key) => key.kind(),
            Quantity::Distance(_) | Quantity::MaxDistance(_) | Quantity::Offset(..) => {
                Value::Number(0.0)
            }
            Quantity::Jumps(_) | Quantity::Teleports(_) | Quantity::Fired(..) => Value::Integer(0),
        }
    }

    /// A port does not say which rules fired.
    pub fn needs_rules(self) -> bool {
        matches!(self, Quantity::Teleports(_) | Quantity::Fired(..))
    }

    pub fn follower(self) -> Option<usize> {
        use Quantity::{Distance, Fired, Jumps, MaxDistance, Offset, Teleports};
        match self {
            Quantity::Key(Key { slot: super::Slot::Follower(who, _), .. }) => Some(who),
            Quantity::Key(_) => None,
            Distance(who) | MaxDistance(who) | Offset(who, _) => Some(who),
            Jumps(who) | Teleports(who) | Fired(who, _) => Some(who),
        }
    }
}
