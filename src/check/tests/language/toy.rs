//! A vocabulary like a run's, with a few fixed values.

use followspec_check::expr::{Expression, Meaning, Mistake, Vocabulary};
use followspec_common::text::unknown;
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

    pub fn parse(&self, text: &str) -> Result<Expression<Known>, Mistake> {
        Expression::parse(text, self)
    }

    /// Whether the text holds, by its truth and by its distances alike, in any lane.
    #[track_caller]
    pub fn holds(&self, text: &str) -> bool {
        let expression = self.parse(text).unwrap_or_else(|error| panic!("{}", error.show(text)));
        let (holds, distances) = (expression.holds(&read), expression.distances(&read));
        assert_eq!((distances.holds(), distances.from(holds)), (holds, 0.0), "{text}");
        assert!(distances.from(!holds) > 0.0 && distances.from(!holds).is_finite(), "{text}");
        let other = |variable: Known| 1.0 - variable.0;
        let in_lanes = expression.distances_in_lanes(&|known| [other(known), read(known)]);
        assert_eq!(in_lanes, [expression.distances(&other), distances], "{text}");
        holds
    }
}

impl Vocabulary for Toy<'_> {
    type Variable = Known;

    fn claim(&self, text: &str) -> Option<usize> {
        self.split(text).map(|(_, rest)| text.len() - rest.len())
    }

    fn resolve(&self, name: &str) -> Result<Meaning<Known>, String> {
        let (who, field) = self.split(name).ok_or_else(|| unknown("name", name, self.0))?;
        let known = |number: f64| Known(number + 100.0 * who as f64);
        Ok(match field {
            "dead" => Meaning::Flag(Known(0.0)),
            "onground" => Meaning::Flag(Known(1.0)),
            "jumps" => Meaning::Integer(known(2.0)),
            "frame" => Meaning::Integer(known(16_777_217.0)),
            "offset" => Meaning::Number(known(f64::from(0.1_f32))),
            "nan" => Meaning::Number(Known(f64::NAN)),
            "position" => Meaning::Vector(vec![known(3.0), known(0.5), known(4.0)]),
            "deltavelocity" => Meaning::Vector(vec![known(6.0), known(8.0)]),
            "tag" => Meaning::Choice(Known(1.0), vec!["Untagged", "Player"]),
            _ => return Err(unknown("key", field, ["dead", "jumps", "position"])),
        })
    }

    fn fired(&self, _owner: &str, rule: Rule) -> Result<Meaning<Known>, String> {
        Ok(Meaning::Integer(Known(if rule == Rule::JumpWall { 7.0 } else { 0.0 })))
    }

    fn previous(&self, variable: Known) -> Result<Known, String> {
        Ok(Known(variable.0 - 1.0))
    }
}
