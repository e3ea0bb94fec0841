//! The variables that an expression about one call can use: their names, and how to read and write
//! them.
//!
//! This binds the generic expression language in [`crate::expr`] to a [`Step`].

use std::sync::LazyLock;

use followspec_calls::{Case, Field, Part, Step, components, with_component};
use followspec_common::text::{describe_unknown, excerpt};
use followspec_spec::catalogue::Stage;
use followspec_spec::fields::Value;
use followspec_spec::{Call, Entity, Rule, Tag};

use crate::expr::{Binding, ExprError, Expression, NameResolver, Observation};

pub type CallExpression = Expression<CallVariable>;

/// Parses and type-checks an expression about one call.
pub fn parse_expression(text: &str) -> Result<CallExpression, ExprError> {
    Expression::parse(text, &CallResolver)
}

/// One flag, integer or number of a call. `axis` is 0 unless the field is a vector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CallVariable {
    /// The call's index in [`Call::ALL`].
    Call,
    /// A field before the call. A tag is its index in [`Tag::ALL`]. A field of an absent part has
    /// its default.
    Input {
        field: Field,
        axis: usize,
    },
    /// Whether an optional part is present: the player, or the followed entity.
    Present(Part),
    /// A field of the entity, after the call.
    After {
        field: Field,
        axis: usize,
    },
    Fired(Rule),
    Jumped,
    Probed,
    Faulted,
}

/// Which optional parts of an answer are known. A log or a port may leave out its rules or its
/// effects, and the model's can be substituted only if the rest of the answer matches the model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KnownParts {
    pub rules: bool,
    pub effects: bool,
}

impl KnownParts {
    pub const ALL: KnownParts = KnownParts { rules: true, effects: true };
}

/// A call, as an expression sees it.
#[derive(Clone, Copy)]
pub struct CallObservation<'a> {
    pub step: &'a Step,
    pub known: KnownParts,
}

impl CallObservation<'_> {
    pub fn known(step: &Step) -> CallObservation<'_> {
        CallObservation { step, known: KnownParts::ALL }
    }
}

impl Observation<CallVariable> for CallObservation<'_> {
    fn read(&self, variable: CallVariable) -> f64 {
        variable.read(self.step)
    }

    fn uncertainty(&self, variable: CallVariable) -> u32 {
        (self.known != KnownParts::ALL && !variable.is_known(self.step.case.call, self.known))
            .into()
    }
}

impl CallVariable {
    /// Whether the value is known. A rule of another call is known not to have fired.
    fn is_known(self, call: Call, known: KnownParts) -> bool {
        match self {
            CallVariable::Fired(rule) => {
                let may_fire = match rule.entry().stage {
                    Stage::Fixed => call == Call::FixedUpdate,
                    Stage::Late => call == Call::LateUpdate,
                    _ => call != Call::FixedUpdate,
                };
                known.rules || !may_fire
            }
            CallVariable::Jumped | CallVariable::Probed | CallVariable::Faulted => known.effects,
            _ => true,
        }
    }

    /// The value, as an expression reads it.
    pub fn read(self, Step { case, outcome, .. }: &Step) -> f64 {
        match self {
            CallVariable::Call => f64::from(case.call as u8),
            CallVariable::Input { field, axis } => to_number(
                field.get(case).unwrap_or_else(|| field.default_value(case.reading)),
                axis,
            ),
            CallVariable::Present(part) => part.is_present_in(case).into(),
            CallVariable::After { field, axis } => {
                to_number((Entity::FIELDS[field.index].get)(&outcome.after), axis)
            }
            CallVariable::Fired(rule) => outcome.rules.contains(rule).into(),
            CallVariable::Jumped => outcome.effects.jumped.into(),
            CallVariable::Probed => outcome.effects.probe.is_some().into(),
            CallVariable::Faulted => outcome.effects.fault.is_some().into(),
        }
    }

    /// Whether it is an input of the call, and not a result.
    pub fn is_input(self) -> bool {
        matches!(self, CallVariable::Call | CallVariable::Input { .. } | CallVariable::Present(_))
    }

    /// Sets an input to the nearest value of its type. Writing a result does nothing.
    pub fn write(self, case: &mut Case, number: f64) {
        match self {
            CallVariable::Call => case.call = clamped_choice(Call::ALL, number),
            CallVariable::Present(part) if part.is_present_in(case) != (number != 0.0) => {
                *case = part.toggle_presence(case);
            }
            CallVariable::Input { field, axis } => {
                CallVariable::Present(field.part).write(case, 1.0);
                let value = match field.get(case) {
                    Some(Value::Flag(_)) => Value::Flag(number != 0.0),
                    Some(Value::Integer(_)) => Value::Integer(number.round() as i32),
                    Some(Value::Tag(_)) => Value::Tag(clamped_choice(Tag::ALL, number)),
                    Some(numbers) => with_component(numbers, axis, number as f32),
                    None => return,
                };
                field.set(case, value);
            }
            _ => {}
        }
    }
}

fn to_number(value: Value, axis: usize) -> f64 {
    match value {
        Value::Flag(flag) => flag.into(),
        Value::Integer(integer) => integer.into(),
        Value::Tag(tag) => f64::from(tag as u8),
        Value::Number(_) | Value::Pair(_) | Value::Vector(_) => components(&value)[axis].into(),
    }
}

fn clamped_choice<T: Copy>(choices: &[T], index: f64) -> T {
    choices[(index as usize).min(choices.len() - 1)]
}

/// Resolves names such as `before.position` and `fired(rule)`.
pub struct CallResolver;

/// The symbol table. Names follow the nesting of a record's JSON keys.
static NAMES: LazyLock<Vec<(String, Binding<CallVariable>)>> = LazyLock::new(|| {
    let calls = Call::ALL.iter().map(|call| call.id()).collect();
    let mut names = vec![("call".to_owned(), Binding::Enum(CallVariable::Call, calls))];
    for part in Part::all() {
        let is_nested = Part::NESTED.contains(&part);
        let path = if is_nested { format!("world.{}", part.key()) } else { part.key().to_owned() };
        for field in part.fields() {
            let input = field_binding(field, |axis| CallVariable::Input { field, axis });
            names.push((format!("{path}.{}", field.key()), input));
        }
        if part.is_optional() {
            names.push((path, Binding::Flag(CallVariable::Present(part))));
        }
    }
    for field in Part::Entity.fields() {
        let after = field_binding(field, |axis| CallVariable::After { field, axis });
        names.push((format!("after.{}", field.key()), after));
    }
    names.push(("effects.jumped".to_owned(), Binding::Flag(CallVariable::Jumped)));
    names.push(("effects.probe".to_owned(), Binding::Flag(CallVariable::Probed)));
    names.push(("effects.fault".to_owned(), Binding::Flag(CallVariable::Faulted)));
    names
});

fn field_binding(field: Field, variable: impl Fn(usize) -> CallVariable) -> Binding<CallVariable> {
    match field.example_value() {
        Value::Flag(_) => Binding::Flag(variable(0)),
        Value::Integer(_) => Binding::Integer(variable(0)),
        Value::Number(_) => Binding::Number(variable(0)),
        Value::Tag(_) => Binding::Enum(variable(0), Tag::ALL.iter().map(|tag| tag.id()).collect()),
        vector => Binding::Vector((0..components(&vector).len()).map(variable).collect()),
    }
}

impl NameResolver for CallResolver {
    type Variable = CallVariable;

    fn resolve(&self, name: &str) -> Result<Binding<CallVariable>, String> {
        if let Some((_, binding)) = NAMES.iter().find(|(known, _)| known == name) {
            return Ok(binding.clone());
        }
        // Some shells on Windows swallow double quotes.
        if Call::from_id(name).is_some() || Tag::from_id(name).is_some() {
            return Err(format!("`{name}` needs quotes, which may be single: '{name}'"));
        }
        if Rule::from_id(name).is_some() {
            return Err(format!("`{name}` is a rule: write `fired({name})`"));
        }
        if name == "time" {
            return Err("calls have no clock, so `time` is only for an [[expect]] or `find --in`; use `world.frame`".into());
        }
        if name.starts_with("leader.")
            || (name.starts_with(char::is_uppercase) && name.contains('.'))
        {
            return Err(format!(
                "unknown name `{}`. This is about one call, with names such as `after.position`; a scenario's \
                 names are for an [[expect]], `find --in` and `sweep --where`",
                excerpt(name)
            ));
        }
        // Edit distance would not suggest `world.player.flying` for `player.flying`.
        let known = || NAMES.iter().map(|(known, _)| known.as_str());
        let suffix = format!(".{name}");
        Err(match known().find(|known| known.ends_with(&suffix)) {
            Some(longer) => describe_unknown("name", name, [longer]),
            None => describe_unknown("name", name, known()),
        })
    }

    fn resolve_fired(&self, owner: &str, rule: Rule) -> Result<Binding<CallVariable>, String> {
        if owner.is_empty() {
            Ok(Binding::Flag(CallVariable::Fired(rule)))
        } else {
            Err(format!("of one call, write `fired({rule})` with nothing in front"))
        }
    }

    fn followers(&self) -> Option<Vec<(String, CallVariable)>> {
        None
    }
}
