//! Name resolution: the interface through which the user of the language defines its names.
//! Properties of a call have one resolver, and conditions on a run have another.

use followspec_common::text::ShortFloat;
use followspec_spec::Rule;

use super::temporal::Signal;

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

    /// For a run, each follower's name, and the flag that says whether it is present. `None` for
    /// calls, which have one follower and no clock, and so no `all`, `any`, `held` or `recently`.
    fn followers(&self) -> Option<Vec<(String, Self::Variable)>>;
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

    pub(super) fn map<W>(self, mut convert: impl FnMut(V) -> W) -> Binding<W> {
        match self {
            Binding::Flag(variable) => Binding::Flag(convert(variable)),
            Binding::Integer(variable) => Binding::Integer(convert(variable)),
            Binding::Number(variable) => Binding::Number(convert(variable)),
            Binding::Vector(components) => {
                Binding::Vector(components.into_iter().map(convert).collect())
            }
            Binding::Enum(variable, names) => Binding::Enum(convert(variable), names),
        }
    }
}

/// A use of a name or of a temporal operator, kept so that a failure can report its value.
#[derive(Clone, Debug, PartialEq)]
pub struct NameRef<V> {
    /// As it is written, with `follower` replaced, and wrapped in any `previous(…)` around it.
    pub name: String,
    pub binding: Binding<Signal<V>>,
    /// If it is about the `follower` of an `all` or `any`, an index into the expression's `witnesses`.
    pub witness: Option<usize>,
}

impl<V: Copy> NameRef<V> {
    /// "Kabbu.position.y is 0.5".
    pub fn describe_value(&self, read: &impl Fn(Signal<V>) -> f64) -> String {
        let number = |signal: &Signal<V>| ShortFloat(read(*signal) as f32).to_string();
        let value = match &self.binding {
            Binding::Flag(signal) => (read(*signal) > 0.0).to_string(),
            Binding::Integer(signal) => read(*signal).to_string(),
            Binding::Number(signal) => number(signal),
            Binding::Vector(components) => {
                format!("[{}]", components.iter().map(number).collect::<Vec<String>>().join(", "))
            }
            Binding::Enum(signal, names) => format!("\"{}\"", names[read(*signal) as usize]),
        };
        format!("{} is {value}", self.name)
    }
}
