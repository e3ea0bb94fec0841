//! Name resolution: the interface through which the user of the language defines its names.
//! Properties of a call have one resolver, and conditions on a run have another.

use followspec_common::text::ShortFloat;
use followspec_spec::Rule;

/// The symbol table of an expression. An error is a message, to which the type checker adds the
/// name's span.
pub trait NameResolver {
    /// A handle for one scalar: a flag, an integer or an `f32`. Evaluation reads it as an `f64`,
    /// which represents all three exactly. A flag is 0 or 1.
    type Variable: Copy + PartialEq;

    /// The length of the qualifier (`NAME.`) with which the text starts, if any. The parser asks
    /// this before it calls the lexer, so that a name may contain any character.
    fn qualifier_len(&self, _text: &str) -> Option<usize> {
        None
    }

    /// Resolves a name such as `Kabbu.position`. A final `.x`, `.y` or `.z` has been removed.
    fn resolve(&self, name: &str) -> Result<Binding<Self::Variable>, String>;

    /// Resolves `fired(RULE)`. `qualifier` is the text before `fired`, such as `Kabbu.`, or is
    /// empty.
    fn resolve_fired(&self, qualifier: &str, rule: Rule)
    -> Result<Binding<Self::Variable>, String>;

    /// The same variable, a frame earlier.
    fn previous(&self, variable: Self::Variable) -> Result<Self::Variable, String>;
}

/// The type of a name, and the variables that hold its value.
#[derive(Clone, Debug, PartialEq)]
pub enum Binding<V> {
    Flag(V),
    Integer(V),
    Number(V),
    /// Two or three components. The second of two is both `.y` and `.z`.
    Vector(Vec<V>),
    /// One of a fixed list of strings. The variable's value is an index into the list.
    Enum(V, Vec<&'static str>),
}

impl<V> Binding<V> {
    pub fn variables(&self) -> &[V] {
        match self {
            Binding::Vector(components) => components,
            Binding::Flag(variable)
            | Binding::Integer(variable)
            | Binding::Number(variable)
            | Binding::Enum(variable, _) => std::slice::from_ref(variable),
        }
    }

    pub(super) fn variables_mut(&mut self) -> &mut [V] {
        match self {
            Binding::Vector(components) => components,
            Binding::Flag(variable)
            | Binding::Integer(variable)
            | Binding::Number(variable)
            | Binding::Enum(variable, _) => std::slice::from_mut(variable),
        }
    }
}

/// A use of a name in an expression, kept so that a failure can report the name's value.
#[derive(Clone, Debug, PartialEq)]
pub struct NameRef<V> {
    /// The name as written, wrapped in any `previous(…)` that encloses it.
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
            Binding::Vector(components) => {
                format!("[{}]", components.iter().map(number).collect::<Vec<String>>().join(", "))
            }
            Binding::Enum(variable, names) => format!("\"{}\"", names[read(*variable) as usize]),
        };
        format!("{} is {value}", self.name)
    }
}
