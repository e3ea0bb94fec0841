//! What `--allow` can name.

use std::sync::LazyLock;

use followspec_spec::{Law, Rule};

#[derive(Clone, Copy, PartialEq)]
pub enum Allowance {
    Rule(Rule),
    Law(Law),
    /// Something that was asked for may go unjudged.
    Unjudged,
}

impl Allowance {
    pub fn all() -> &'static [Allowance] {
        static ALL: LazyLock<Vec<Allowance>> = LazyLock::new(|| {
            let rules = Rule::ALL.iter().copied().map(Allowance::Rule);
            let laws = Law::ALL.iter().copied().map(Allowance::Law);
            rules.chain(laws).chain([Allowance::Unjudged]).collect()
        });
        &ALL
    }

    /// Those that mean something in a run, which is not held to the model's answers.
    pub fn for_runs() -> &'static [Allowance] {
        &Allowance::all()[Rule::ALL.len()..]
    }

    pub fn as_law(self) -> Option<Law> {
        if let Allowance::Law(law) = self { Some(law) } else { None }
    }

    pub fn id(self) -> &'static str {
        match self {
            Allowance::Rule(rule) => rule.id(),
            Allowance::Law(law) => law.id(),
            Allowance::Unjudged => "unjudged",
        }
    }
}
