//! What `--allow` can name.

use std::sync::LazyLock;

use crate::spec::{Law, Rule};

#[derive(Clone, Copy)]
pub enum Allowance {
    Rule(Rule),
    Law(Law),
}

impl Allowance {
    pub fn all() -> &'static [Allowance] {
        static ALL: LazyLock<Vec<Allowance>> = LazyLock::new(|| {
            let rules = Rule::ALL.iter().copied().map(Allowance::Rule);
            rules.chain(Law::ALL.iter().copied().map(Allowance::Law)).collect()
        });
        &ALL
    }

    pub fn id(self) -> &'static str {
        match self {
            Allowance::Rule(rule) => rule.id(),
            Allowance::Law(law) => law.id(),
        }
    }
}
