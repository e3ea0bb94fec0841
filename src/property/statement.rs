//! A property: something that a user says should hold of every call.

use super::aspect::Aspect;
use super::names::CallExpression;
use crate::call::{Case, Outcome};
use crate::spec::Verdict;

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
}
