//! `Kabbu.position.y > 0.9 and Kabbu.teleports == 0`.

use super::names::Names;
use super::quantity::Quantity;
use crate::spec::fields::Value;
use crate::text::{Number, excerpt};

/// Clauses that must all hold.
#[derive(Clone, Debug)]
pub struct Condition {
    pub text: String,
    pub clauses: Vec<Clause>,
}

/// A quantity, compared with a number.
#[derive(Clone, Debug)]
pub struct Clause {
    /// The quantity, as it is written.
    pub name: String,
    pub quantity: Quantity,
    relation: Relation,
    limit: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Relation {
    AtMost,
    AtLeast,
    Equal,
    Unequal,
    Below,
    Above,
}

/// A sign comes before those that it begins with.
const SIGNS: [(&str, Relation); 6] = [
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<", Relation::Below),
    (">", Relation::Above),
];

impl Condition {
    pub fn parse(text: &str, names: &Names) -> Result<Condition, String> {
        let mut rest = text.trim();
        let mut clauses = vec![Clause::take(&mut rest, names)?];
        while !rest.is_empty() {
            match rest.trim_start().split_once(char::is_whitespace) {
                Some((word, next)) if word.eq_ignore_ascii_case("and") => rest = next.trim_start(),
                _ => {
                    let found = excerpt(rest.trim());
                    return Err(format!("expected `and` and another comparison, found `{found}`"));
                }
            }
            clauses.push(Clause::take(&mut rest, names)?);
        }
        Ok(Condition { text: text.trim().to_owned(), clauses })
    }
}

impl Clause {
    /// Takes a clause off the front of the text.
    fn take(text: &mut &str, names: &Names) -> Result<Clause, String> {
        let (owner, mut rest) = names.split(text)?;
        let path = take_until(&mut rest, |letter| "<>=!".contains(letter));
        let name = text[..text.len() - rest.len()].trim_end().to_owned();
        let shown = excerpt(&name);
        if path.trim().contains(' ') && !path.starts_with("fired") {
            return Err(format!("expected a comparison in `{shown}`, such as `== true` or `< 2`"));
        }
        let quantity = Quantity::parse(owner, path.trim())?;

        let Some((sign, relation)) = SIGNS.into_iter().find(|(sign, _)| rest.starts_with(sign))
        else {
            return Err(format!("expected one of <, <=, ==, !=, >= and > after `{shown}`"));
        };
        *text = rest[sign.len()..].trim_start();
        let word = take_until(text, char::is_whitespace);
        let number = || match word.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number),
            _ => {
                Err(format!("expected a number after `{shown} {sign}`, found `{}`", excerpt(word)))
            }
        };
        let limit = match quantity.kind() {
            Value::Flag(_) => f64::from(flag(&shown, relation, word)?),
            Value::Vector(_) | Value::Pair(_) => {
                return Err(format!(
                    "`{shown}` is a vector: compare one part, such as `{shown}.x`"
                ));
            }
            // So that `== 0.1` holds of the float that 0.1 is stored as.
            Value::Number(_) => f64::from(number()? as f32),
            Value::Integer(_) | Value::Tag(_) => number()?,
        };
        Ok(Clause { name, quantity, relation, limit })
    }

    pub fn holds(&self, value: f64) -> bool {
        match self.relation {
            Relation::AtMost => value <= self.limit,
            Relation::AtLeast => value >= self.limit,
            Relation::Equal => value == self.limit,
            Relation::Unequal => value != self.limit,
            Relation::Below => value < self.limit,
            Relation::Above => value > self.limit,
        }
    }

    /// Whether it holds of a count that is only known to lie between two, if that settles it.
    pub fn verdict_between(&self, least: f64, most: f64) -> Option<bool> {
        let verdict = self.holds(least);
        let has_limit_inside = least < self.limit && self.limit < most;
        let turns = has_limit_inside && self.holds(self.limit) != verdict;
        (self.holds(most) == verdict && !turns).then_some(verdict)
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

fn take_until<'a>(text: &mut &'a str, ends: fn(char) -> bool) -> &'a str {
    let (taken, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
    *text = rest;
    taken
}

/// The `true` or `false` that a flag is compared with.
fn flag(name: &str, relation: Relation, word: &str) -> Result<bool, String> {
    let Ok(flag) = word.to_lowercase().parse() else {
        return Err(format!("`{name}` is a flag: compare it with true or false"));
    };
    match relation {
        Relation::Equal | Relation::Unequal => Ok(flag),
        _ => Err(format!("`{name}` is a flag: compare it with == {flag} or != {flag}")),
    }
}
