//! A vocabulary like a run's, with a few fixed values.

use followspec_check::expr::{Binding, ExprError, Expression, NameResolver};
use followspec_common::text::describe_unknown;
use followspec_spec::Rule;

/// The names of the followers.
pub struct Toy<'a>(pub &'a [&'a str]);

pub const PARTY: Toy = Toy(&["Kabbu", "Leif"]);

/// A variable that carries its value. Each follower's numbers are 100 more than the last one's, and
/// every number was 1 less a frame ago.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Known(f64);

pub fn read(variable: Known) -> f64 {
    variable.0
}

impl Toy<'_> {
    fn split<'a>(&self, text: &'a str) -> Option<(usize, &'a str)> {
        let after = |name: &str| text.strip_prefix(name)?.strip_prefix('.');
        let fits = self.0.iter().enumerate().filter_map(|(who, name)| Some((who, after(name)?)));
        fits.min_by_key(|(_, rest)| rest.len())
    }

    pub fn parse(&self, text: &str) -> Result<Expression<Known>, ExprError> {
        Expression::parse(text, self)
    }

    /// Whether the text holds, by its truth and by its distances alike, in any lane.
    #[track_caller]
    pub fn holds(&self, text: &str) -> bool {
        let expression = self.parse(text).unwrap_or_else(|error| panic!("{}", error.render(text)));
        let (holds, distances) = (expression.holds(&read), expression.distances(&read));
        assert_eq!((distances.holds(), distances.to(holds)), (holds, 0.0), "{text}");
        assert!(distances.to(!holds) > 0.0 && distances.to(!holds).is_finite(), "{text}");
        let other = |variable: Known| 1.0 - variable.0;
        let in_lanes = expression.distances_in_lanes(&|known| [other(known), read(known)]);
        assert_eq!(in_lanes, [expression.distances(&other), distances], "{text}");
        holds
    }
}

impl NameResolver for Toy<'_> {
    type Variable = Known;

    fn qualifier_len(&self, text: &str) -> Option<usize> {
        self.split(text).map(|(_, rest)| text.len() - rest.len())
    }

    fn resolve(&self, name: &str) -> Result<Binding<Known>, String> {
        let (who, field) =
            self.split(name).ok_or_else(|| describe_unknown("name", name, self.0))?;
        let known = |number: f64| Known(number + 100.0 * who as f64);
        Ok(match field {
            "dead" => Binding::Flag(Known(0.0)),
            "onground" => Binding::Flag(Known(1.0)),
            "jumps" => Binding::Integer(known(2.0)),
            "frame" => Binding::Integer(known(16_777_217.0)),
            "offset" => Binding::Number(known(f64::from(0.1_f32))),
            "nan" => Binding::Number(Known(f64::NAN)),
            "position" => Binding::Vector(vec![known(3.0), known(0.5), known(4.0)]),
            "deltavelocity" => Binding::Vector(vec![known(6.0), known(8.0)]),
            "tag" => Binding::Enum(Known(1.0), vec!["Untagged", "Player"]),
            _ => return Err(describe_unknown("key", field, ["dead", "jumps", "position"])),
        })
    }

    fn resolve_fired(&self, _owner: &str, rule: Rule) -> Result<Binding<Known>, String> {
        Ok(Binding::Integer(Known(if rule == Rule::JumpWall { 7.0 } else { 0.0 })))
    }

    fn previous(&self, variable: Known) -> Result<Known, String> {
        Ok(Known(variable.0 - 1.0))
    }
}
