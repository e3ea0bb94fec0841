//! Counts the results of users' properties over many calls.
//!
//! Besides the [`Tally`] that a law has too, this detects vacuity (a premise that no call met) and
//! counts the calls whose answer was too incomplete to decide.

use std::sync::Arc;

use followspec_calls::{Case, Outcome};
use followspec_common::text::pluralize;
use followspec_spec::Verdict;
use serde::{Serialize, Serializer};

use super::{KnownParts, Property};
use crate::tally::Tally;

/// A tally for each of the user's properties. It serializes as the JSON key `properties`.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub struct PropertyTallies {
    pub tallies: Vec<PropertyTally>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PropertyTally {
    #[serde(rename = "name", serialize_with = "serialize_name")]
    pub property: Arc<Property>,
    #[serde(flatten)]
    pub calls: Tally<Counterexample>,
    /// In how many calls the result depended on rules or effects that are not known.
    #[serde(skip)]
    pub(super) unknown: u64,
    /// For each premise, whether some call has met it.
    #[serde(skip)]
    premises_met: Vec<bool>,
}

fn serialize_name<S: Serializer>(property: &Property, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&property.name)
}

/// A call that breaks a property.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub case: Case,
    pub outcome: Outcome,
    /// `None` for a generated call.
    pub location: Option<CallLocation>,
}

impl Counterexample {
    /// A generated call, with the model's outcome.
    pub(crate) fn generated(case: Case) -> Counterexample {
        Counterexample { case, outcome: case.model(), location: None }
    }
}

/// Where a call came from.
#[derive(Clone, Debug)]
pub enum CallLocation {
    /// A line of a log.
    Line(u64),
    /// A follower in a simulation. The frame is in the call itself.
    Follower { who: usize, name: String },
}

impl PropertyTally {
    fn new(property: Property) -> PropertyTally {
        PropertyTally {
            premises_met: vec![false; property.expression.premises.len()],
            property: Arc::new(property),
            calls: Tally::default(),
            unknown: 0,
        }
    }

    /// Why the property has not been fully tested, if it has not.
    pub fn unjudged_reason(&self) -> Option<String> {
        if self.unknown > 0 {
            let answers = pluralize(self.unknown, "answer");
            return Some(format!(
                "it turns on the `rules` or `effects` that are left out of {answers} unlike the model's"
            ));
        }
        let unmet = self.premises_met.iter().position(|&is_met| !is_met);
        let reason = unmet.map(|premise| self.property.expression.unmet_premise_message(premise));
        reason.or((self.calls.applied == 0).then(|| "there was no call".to_owned()))
    }

    /// Whether it held only because no call met one of its premises.
    pub(super) fn is_vacuous(&self) -> bool {
        self.calls.broken == 0 && self.unknown == 0 && self.unjudged_reason().is_some()
    }
}

impl PropertyTallies {
    pub fn new(properties: Vec<Property>) -> PropertyTallies {
        PropertyTallies { tallies: properties.into_iter().map(PropertyTally::new).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.tallies.is_empty()
    }

    /// Checks every property on one call. `location` is evaluated only for a first counterexample.
    pub fn check_call(
        &mut self,
        case: &Case,
        outcome: &Outcome,
        known: KnownParts,
        location: impl Fn() -> Option<CallLocation>,
    ) {
        for PropertyTally { property, calls, unknown, premises_met } in &mut self.tallies {
            match property.evaluate_partial(case, outcome, known) {
                None => *unknown += 1,
                Some(Verdict::DoesNotApply) => {}
                Some(verdict) => {
                    for (premise, is_met) in premises_met.iter_mut().enumerate() {
                        *is_met = *is_met || property.meets_premise(premise, case, outcome, known);
                    }
                    calls.record(verdict, || Counterexample {
                        case: *case,
                        outcome: *outcome,
                        location: location(),
                    });
                }
            }
        }
    }

    /// Adds the tallies of the same properties on later calls.
    pub fn merge(&mut self, later: PropertyTallies) {
        for (tally, later) in self.tallies.iter_mut().zip(later.tallies) {
            tally.calls.merge(later.calls);
            tally.unknown += later.unknown;
            for (is_met, later) in tally.premises_met.iter_mut().zip(later.premises_met) {
                *is_met |= later;
            }
        }
    }

    /// Each broken property with its counterexample, so that a shrinker can replace that.
    pub fn counterexamples_mut(
        &mut self,
    ) -> impl Iterator<Item = (&Property, &mut Counterexample)> {
        self.tallies
            .iter_mut()
            .filter_map(|tally| Some((&*tally.property, tally.calls.counterexample.as_mut()?)))
    }

    /// How many properties some call broke.
    pub fn broken_count(&self) -> u64 {
        self.tallies.iter().filter(|tally| tally.calls.broken > 0).count() as u64
    }
}
