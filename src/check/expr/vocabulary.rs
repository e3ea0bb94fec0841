//! The names that an expression may use. A call has one vocabulary, and a run another.

use followspec_spec::Rule;

/// Gives names their meaning. An error is a message, which is shown under the name.
pub trait NameResolver {
    /// One flag, integer or number. Whoever evaluates an expression gives each its value as an
    /// `f64`, which holds all three exactly: a flag is 0 or 1.
    type Variable: Copy + PartialEq;

    /// The length of the `NAME.` that the text starts with, if any. This is asked wherever a value
    /// may start, before the lexer looks, so that a name may hold any character.
    fn qualifier_len(&self, _text: &str) -> Option<usize> {
        None
    }

    /// What a name such as `Kabbu.position` means. A last `.x`, `.y` or `.z` has been taken off.
    fn resolve(&self, name: &str) -> Result<Binding<Self::Variable>, String>;

    /// What `fired(RULE)` means. `owner` is what stands before `fired`: `Kabbu.`, or nothing.
    fn resolve_fired(&self, owner: &str, rule: Rule) -> Result<Binding<Self::Variable>, String>;

    /// The same variable, a frame earlier.
    fn previous(&self, variable: Self::Variable) -> Result<Self::Variable, String>;
}

/// The type of a name, and the variables that hold its value.
#[derive(Clone, Debug, PartialEq)]
pub enum Binding<V> {
    Flag(V),
    Integer(V),
    Number(V),
    /// Two numbers or three. The second of two is both `.y` and `.z`.
    Vector(Vec<V>),
    /// One of some quoted names. The variable's value is its place among them.
    Enum(V, Vec<&'static str>),
}

impl<V> Binding<V> {
    pub fn variables(&self) -> &[V] {
        match self {
            Binding::Vector(parts) => parts,
            Binding::Flag(variable)
            | Binding::Integer(variable)
            | Binding::Number(variable)
            | Binding::Enum(variable, _) => std::slice::from_ref(variable),
        }
    }

    pub(super) fn variables_mut(&mut self) -> &mut [V] {
        match self {
            Binding::Vector(parts) => parts,
            Binding::Flag(variable)
            | Binding::Integer(variable)
            | Binding::Number(variable)
            | Binding::Enum(variable, _) => std::slice::from_mut(variable),
        }
    }
}
