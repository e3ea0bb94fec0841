//! A property: something that a user says should hold of every call.

use super::aspect::{CallVariable, KnownParts};
use super::names::CallExpression;
use followspec_calls::{Case, Outcome};
use followspec_spec::Verdict;

#[derive(Clone, Debug)]
pub struct Property {
    /// Its name in a file, or else its text.
    pub name: String,
    pub expression: CallExpression,
}

impl Property {
    pub fn unnamed(that: CallExpression) -> Property {
        Property { name: that.text.clone(), expression: that }
    }

    /// It applies where the left side of its outermost `implies` holds.
    pub fn evaluate(&self, case: &Case, outcome: &Outcome) -> Verdict {
        let read = |aspect: CallVariable| aspect.read(case, outcome);
        if self.expression.premise().is_some_and(|premise| !premise.holds(&read)) {
            Verdict::DoesNotApply
        } else if self.expression.holds(&read) {
            Verdict::Holds
        } else {
            Verdict::Broken
        }
    }

    /// The same, of an answer that may be known only in part. `None` if it turns on the rest.
    pub fn evaluate_partial(
        &self,
        case: &Case,
        outcome: &Outcome,
        known: KnownParts,
    ) -> Option<Verdict> {
        if known == KnownParts::ALL {
            return Some(self.evaluate(case, outcome));
        }
        let read = |aspect: CallVariable| aspect.read(case, outcome);
        let doubt = |aspect: CallVariable| u32::from(!aspect.is_known(case.call, known));
        if !self.expression.eval_three_valued(&read, &doubt)? {
            return Some(Verdict::Broken);
        }
        let applies =
            self.expression.premise().is_none() || self.meets_premise(0, case, outcome, known);
        Some(if applies { Verdict::Holds } else { Verdict::DoesNotApply })
    }

    /// Whether the call is known to meet one of its premises.
    pub fn meets_premise(
        &self,
        premise: usize,
        case: &Case,
        outcome: &Outcome,
        known: KnownParts,
    ) -> bool {
        let read = |aspect: CallVariable| aspect.read(case, outcome);
        let doubt = |aspect: CallVariable| u32::from(!aspect.is_known(case.call, known));
        self.expression
            .premise_chain(premise)
            .all(|guard| guard.eval_three_valued(&read, &doubt) == Some(true))
    }
}
