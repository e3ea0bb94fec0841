//! A name that an expression uses, so that a failure can say what its value was.

use super::vocabulary::Binding;
use followspec_common::text::ShortFloat;

#[derive(Clone, Debug, PartialEq)]
pub struct NameRef<V> {
    /// As it is written, with any `previous` that it stands in.
    pub name: String,
    pub binding: Binding<V>,
}

impl<V: Copy> NameRef<V> {
    /// "Kabbu.position.y is 0.5".
    pub fn describe_value(&self, read: &impl Fn(V) -> f64) -> String {
        let number = |variable: &V| ShortFloat(read(*variable) as f32).to_string();
        let value = match &self.binding {
            Binding::Flag(variable) => (read(*variable) != 0.0).to_string(),
            Binding::Integer(variable) => read(*variable).to_string(),
            Binding::Number(variable) => number(variable),
            Binding::Vector(parts) => {
                format!("[{}]", parts.iter().map(number).collect::<Vec<String>>().join(", "))
            }
            Binding::Enum(variable, names) => format!("\"{}\"", names[read(*variable) as usize]),
        };
        format!("{} is {value}", self.name)
    }
}
