//! A name that an expression uses, so that a failure can say what its value was.

use super::vocabulary::Meaning;
use followspec_common::text::Number;

#[derive(Clone, Debug, PartialEq)]
pub struct Mention<V> {
    /// As it is written, with any `previous` that it stands in.
    pub name: String,
    pub meaning: Meaning<V>,
}

impl<V: Copy> Mention<V> {
    /// "Kabbu.position.y is 0.5".
    pub fn found(&self, read: &impl Fn(V) -> f64) -> String {
        let number = |variable: &V| Number(read(*variable) as f32).to_string();
        let value = match &self.meaning {
            Meaning::Flag(variable) => (read(*variable) != 0.0).to_string(),
            Meaning::Integer(variable) => read(*variable).to_string(),
            Meaning::Number(variable) => number(variable),
            Meaning::Vector(parts) => {
                format!("[{}]", parts.iter().map(number).collect::<Vec<String>>().join(", "))
            }
            Meaning::Choice(variable, names) => format!("\"{}\"", names[read(*variable) as usize]),
        };
        format!("{} is {value}", self.name)
    }
}
