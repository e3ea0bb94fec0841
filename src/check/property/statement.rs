//! A property: something that a user says should hold of every call.

use super::aspect::{Aspect, Known};
use super::names::CallExpression;
use followspec_calls::{Case, Outcome};
use followspec_spec::Verdict;

#[derive(Clone, Debug)]
pub struct Property {
    /// Its name in a file, or else its text.
    pub name: String,
    pub that: CallExpression,
}

impl Property {
    pub fn unnamed(that: CallExpression) -> Property {
        Property { name: that.text.clone(), that }
    }

    /// It applies where the left side of its outermost `implies` holds.
    pub fn judge(&self, case: &Case, outcome: &Outcome) -> Verdict {
        let read = |aspect: Aspect| aspect.read(case, outcome);
        if self.that.premise().is_some_and(|premise| !premise.holds(&read)) {
            Verdict::DoesNotApply
        } else if self.that.holds(&read) {
            Verdict::Holds
        } else {
            Verdict::Broken
        }
    }

    /// The same, of an answer that may be known only in part. `None` if it turns on the rest.
    pub fn judge_known(&self, case: &Case, outcome: &Outcome, known: Known) -> Option<Verdict> {
        if known == Known::ALL {
            return Some(self.judge(case, outcome));
        }
        let read = |aspect: Aspect| aspect.read(case, outcome);
        let doubt = |aspect: Aspect| u32::from(!aspect.is_known(case.call, known));
        if !self.that.verdict(&read, &doubt)? {
            return Some(Verdict::Broken);
        }
        let applies = self.that.premise().is_none() || self.meets(0, case, outcome, known);
        Some(if applies { Verdict::Holds } else { Verdict::DoesNotApply })
    }

    /// Whether the call is known to meet one of its premises.
    pub fn meets(&self, premise: usize, case: &Case, outcome: &Outcome, known: Known) -> bool {
        let read = |aspect: Aspect| aspect.read(case, outcome);
        let doubt = |aspect: Aspect| u32::from(!aspect.is_known(case.call, known));
        self.that.guards(premise).all(|guard| guard.verdict(&read, &doubt) == Some(true))
    }
}
