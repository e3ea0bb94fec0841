//! How the tools watch a call. None of this is behaviour.

use crate::catalogue::{Operator, Threshold};
use crate::{Effects, Erratum, Reading, Rule};

/// Hears what happens inside a call. `()` is the observer that ignores everything, at no cost.
pub trait Observer {
    /// A rule's condition holds, and the rule is about to act.
    fn fired(&mut self, _rule: Rule) {}

    /// The call has reached a place where the readings differ.
    fn consulted(&mut self, _erratum: Erratum) {}

    /// Two numbers were compared. The call goes on with the answer that this returns.
    fn compared(&mut self, comparison: Comparison) -> bool {
        comparison.holds
    }
}

impl Observer for () {}

/// A comparison of two numbers inside a call.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The left side, the operator and the right side as the model's source spells them. The
    /// wording is for people, and may change.
    pub source: &'static [&'static str; 3],
    /// The left side.
    pub value: f32,
    /// The right side.
    pub limit: f32,
    /// The answer.
    pub holds: bool,
    #[doc(hidden)]
    pub threshold: Threshold,
    #[doc(hidden)]
    pub operator: Operator,
}

/// A set of rules. As an [`Observer`], it collects those that fire.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rules(u64);

const _: () = assert!(Rule::ALL.len() <= 64, "Rules needs more bits");

impl Rules {
    /// Whether the rule is in the set.
    pub fn contains(self, rule: Rule) -> bool {
        self.0 & (1 << rule as u64) != 0
    }

    /// The rules in the set, in the order of [`Rule::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().copied().filter(move |&rule| self.contains(rule))
    }
}

impl Observer for Rules {
    fn fired(&mut self, rule: Rule) {
        self.0 |= 1 << rule as u64;
    }
}

impl FromIterator<Rule> for Rules {
    fn from_iter<I: IntoIterator<Item = Rule>>(rules: I) -> Self {
        let mut set = Rules::default();
        for rule in rules {
            set.fired(rule);
        }
        set
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_set().entries(self.iter().map(Rule::id)).finish()
    }
}

/// A call under way.
pub(crate) struct Context<'a, O> {
    pub reading: Reading,
    pub observer: &'a mut O,
    pub effects: Effects,
}

impl<O: Observer> Context<'_, O> {
    /// Names the rule that the following lines carry out.
    pub fn fire(&mut self, rule: Rule) {
        self.observer.fired(rule);
    }

    /// Whether this call takes the observed side of the erratum, and not the page's.
    pub fn observed(&mut self, erratum: Erratum) -> bool {
        self.observer.consulted(erratum);
        self.reading.has(erratum)
    }
}

/// `compare!(call, Name: a > b)` is `a > b`, in sight of the observer.
macro_rules! compare {
    ($call:ident, $name:ident: $($a:ident).+ > $b:expr) => { compare!($call $name Above $($a).+, >, $b) };
    ($call:ident, $name:ident: $($a:ident).+ < $b:expr) => { compare!($call $name Below $($a).+, <, $b) };
    ($call:ident, $name:ident: $($a:ident).+ <= $b:expr) => { compare!($call $name AtMost $($a).+, <=, $b) };
    ($call:ident, $name:ident: $($a:ident).+ == $b:expr) => { compare!($call $name Equals $($a).+, ==, $b) };
    ($call:ident $name:ident $operator:ident $a:expr, $sign:tt, $b:expr) => {
        $call.observer.compared($crate::Comparison {
            source: &[stringify!($a), stringify!($sign), stringify!($b)],
            value: $a,
            limit: $b,
            holds: $a $sign $b,
            threshold: $crate::catalogue::Threshold::$name,
            operator: $crate::catalogue::Operator::$operator,
        })
    };
}
pub(crate) use compare;
