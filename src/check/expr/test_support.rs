//! A name resolver for the language's unit tests. It resembles a run's, but its values are fixed.

use super::{Binding, ExprError, Expression, Monitor, NameResolver, Signal};
use followspec_common::text::describe_unknown;
use followspec_spec::Rule;

/// Resolves fields of the followers with these names.
pub struct TestResolver<'a>(pub &'a [&'a str]);

pub const PARTY: TestResolver = TestResolver(&["Kabbu", "Leif"]);

/// A variable that carries its value. Each follower's numbers are 100 more than the previous one's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TestVariable(f64);

/// Reads an expression that does not use time.
pub fn read(signal: Signal<TestVariable>) -> f64 {
    let Signal::Variable(variable) = signal else { panic!("it uses time") };
    variable.0
}

/// Evaluates at the third of three steps, in each of which every value is 1 more than in the last.
pub fn at_last_step<T>(
    expression: &Expression<TestVariable>,
    evaluate: impl FnOnce(&dyn Fn(Signal<TestVariable>) -> f64) -> T,
) -> T {
    let mut monitor = Monitor::new(expression, |seconds| seconds as u32);
    for steps_ago in [2.0, 1.0, 0.0] {
        monitor.step_lanes(expression, &|variable| [variable.0 - steps_ago]);
    }
    evaluate(&|signal| monitor.read_lanes(signal, &|variable| [variable.0])[0])
}

impl TestResolver<'_> {
    fn split<'a>(&self, text: &'a str) -> Option<(usize, &'a str)> {
        let after = |name: &str| text.strip_prefix(name)?.strip_prefix('.');
        let matches =
            self.0.iter().enumerate().filter_map(|(index, name)| Some((index, after(name)?)));
        matches.min_by_key(|(_, rest)| rest.len())
    }

    pub fn parse(&self, text: &str) -> Result<Expression<TestVariable>, ExprError> {
        Expression::parse(text, self)
    }

    /// Whether the text holds. Also asserts that its branch distances agree, in every lane.
    #[track_caller]
    pub fn holds(&self, text: &str) -> bool {
        let expression = self.parse(text).unwrap_or_else(|error| panic!("{}", error.render(text)));
        at_last_step(&expression, |read| {
            let (holds, distances) = (expression.holds(&read), expression.robustness(&read));
            assert_eq!((distances.holds(), distances.distance_to(holds)), (holds, 0.0), "{text}");
            assert!(
                distances.distance_to(!holds) > 0.0 && distances.distance_to(!holds).is_finite(),
                "{text}"
            );
            let other = |signal| 1.0 - read(signal);
            let in_lanes = expression.robustness_in_lanes(&|signal| [other(signal), read(signal)]);
            assert_eq!(in_lanes, [expression.robustness(&other), distances], "{text}");
            holds
        })
    }
}

impl NameResolver for TestResolver<'_> {
    type Variable = TestVariable;

    fn qualifier_len(&self, text: &str) -> Option<usize> {
        self.split(text).map(|(_, rest)| text.len() - rest.len())
    }

    fn resolve(&self, name: &str) -> Result<Binding<TestVariable>, String> {
        let (index, field) =
            self.split(name).ok_or_else(|| describe_unknown("name", name, self.0))?;
        let variable = |number: f64| TestVariable(number + 100.0 * index as f64);
        Ok(match field {
            "dead" => Binding::Flag(TestVariable(0.0)),
            "onground" => Binding::Flag(TestVariable(1.0)),
            "jumps" => Binding::Integer(variable(2.0)),
            "frame" => Binding::Integer(variable(16_777_217.0)),
            "offset" => Binding::Number(variable(f64::from(0.1_f32))),
            "nan" => Binding::Number(TestVariable(f64::NAN)),
            "position" => Binding::Vector(vec![variable(3.0), variable(0.5), variable(4.0)]),
            "deltavelocity" => Binding::Vector(vec![variable(6.0), variable(8.0)]),
            "tag" => Binding::Enum(TestVariable(1.0), vec!["Untagged", "Player"]),
            _ => return Err(describe_unknown("key", field, ["dead", "jumps", "position"])),
        })
    }

    fn resolve_fired(&self, _qualifier: &str, rule: Rule) -> Result<Binding<TestVariable>, String> {
        Ok(Binding::Integer(TestVariable(if rule == Rule::JumpWall { 7.0 } else { 0.0 })))
    }

    fn followers(&self) -> Option<Vec<(String, TestVariable)>> {
        Some(self.0.iter().map(|&name| (name.to_owned(), TestVariable(9.0))).collect())
    }
}

/// Asserts that each text holds, and that its negation does not.
#[track_caller]
pub fn assert_all_hold(texts: &[&str]) {
    for text in texts {
        assert!(PARTY.holds(text), "{text}");
        assert!(!PARTY.holds(&format!("not ({text})")), "not {text}");
    }
}
