//! Counts the results of users' properties over many calls.
//!
//! Besides the [`Tally`] that a law has too, this detects vacuity (a premise that no call met) and
//! counts the calls whose answer was too incomplete to decide.

use std::sync::Arc;

use followspec_calls::Step;
use followspec_common::text::pluralize;
use followspec_spec::Verdict;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{
    CallLocation, CallObservation, Counterexample, KnownParts, Property, PropertyMonitor,
    serialize_history,
};
use crate::tally::Tally;

/// A tally for each of the user's properties. It serializes as the JSON key `properties`.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[serde(transparent)]
pub struct PropertyTallies {
    pub tallies: Vec<PropertyTally>,
}

#[derive(Clone, Debug)]
pub struct PropertyTally {
    pub property: Arc<Property>,
    pub calls: Tally<Counterexample>,
    /// In how many calls the result depended on rules or effects that are not known.
    unknown: u64,
    /// The first call that breaks it if a follower's histories are joined into one.
    breaks_when_joined: Option<CallLocation>,
    /// For each premise, whether some call has met it.
    premises_met: Vec<bool>,
    /// It covers only some of the calls, so it need not have applied.
    is_partial: bool,
}

impl Serialize for PropertyTally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", &self.property.name)?;
        map.serialize_entry("applied", &self.calls.applied)?;
        map.serialize_entry("broken", &self.calls.broken)?;
        let history = self.calls.counterexample.as_ref().map(|found| &found.history[..]);
        serialize_history(&mut map, "counterexample", history)?;
        map.end()
    }
}

impl PropertyTally {
    fn new(property: Property) -> PropertyTally {
        PropertyTally {
            premises_met: vec![false; property.expression.premises.len()],
            property: Arc::new(property),
            calls: Tally::default(),
            unknown: 0,
            breaks_when_joined: None,
            is_partial: false,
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
        if let Some(location) = self.breaks_when_joined {
            let (unit, number) = (location.unit(), location.line_or_frame());
            return Some(format!(
                "it breaks at {unit} {number} if the past is kept where a new history begins"
            ));
        }
        if self.is_partial {
            return None;
        }
        let unmet = self.premises_met.iter().position(|&is_met| !is_met);
        let reason = unmet.map(|premise| self.property.expression.unmet_premise_message(premise));
        reason.or((self.calls.applied == 0).then(|| "there was no call".to_owned()))
    }

    /// Whether some call may have broken it.
    pub(super) fn is_undecided(&self) -> bool {
        self.unknown > 0 || self.breaks_when_joined.is_some()
    }

    /// Whether it covers only some of the calls, and those neither broke it nor met its premises.
    pub(super) fn is_deferred(&self) -> bool {
        let has_applied = self.calls.applied > 0 && !self.premises_met.contains(&false);
        self.is_partial && !has_applied && self.calls.broken == 0 && !self.is_undecided()
    }

    /// Whether it held only because no call met one of its premises.
    pub fn is_vacuous(&self) -> bool {
        self.calls.broken == 0 && !self.is_undecided() && self.unjudged_reason().is_some()
    }
}

impl PropertyTallies {
    pub fn new(properties: Vec<Property>) -> PropertyTallies {
        PropertyTallies { tallies: properties.into_iter().map(PropertyTally::new).collect() }
    }

    /// Tallies for a part of the calls. Vacuity is judged only once they are merged into these.
    pub fn partial(&self) -> PropertyTallies {
        let partial = |tally: &PropertyTally| PropertyTally { is_partial: true, ..tally.clone() };
        PropertyTallies { tallies: self.tallies.iter().map(partial).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.tallies.is_empty()
    }

    pub fn uses_time(&self) -> bool {
        self.tallies.iter().any(|tally| tally.property.expression.uses_time())
    }

    /// A monitor for each property, for a new history.
    pub fn monitors(&self) -> Vec<PropertyMonitor> {
        self.tallies.iter().map(|tally| PropertyMonitor::new(&tally.property.expression)).collect()
    }

    /// Checks every property on call `number` of a history, counting from 1. `history` gives the
    /// latest calls of that, and is evaluated only for a first counterexample.
    pub fn check_call(
        &mut self,
        monitors: &mut [PropertyMonitor],
        call: CallObservation,
        number: u64,
        location: Option<CallLocation>,
        history: impl Fn() -> Vec<Step>,
    ) {
        for (tally, monitor) in self.tallies.iter_mut().zip(monitors) {
            let PropertyTally { property, calls, unknown, premises_met, .. } = tally;
            let expression = &property.expression;
            match monitor.step(expression, call, CallLocation::time(location, number)) {
                None => *unknown += 1,
                Some(Verdict::DoesNotApply) => {}
                Some(verdict) => {
                    for (premise, is_met) in premises_met.iter_mut().enumerate() {
                        let mut chain = expression.premise_chain(premise);
                        *is_met = *is_met || chain.all(|guard| monitor.holds(guard, call));
                    }
                    calls.record(verdict, || {
                        Counterexample::new(expression, monitor, call, number, location, &history)
                    });
                }
            }
        }
    }

    /// Checks the properties with monitors that have seen all of a follower's histories. A new history
    /// has no past, which could hide a failure.
    pub fn check_joined(
        &mut self,
        monitors: &mut [PropertyMonitor],
        call: CallObservation,
        location: CallLocation,
    ) {
        for (tally, monitor) in self.tallies.iter_mut().zip(monitors) {
            let verdict = monitor.step(&tally.property.expression, call, location.line_or_frame());
            if verdict == Some(Verdict::Broken) {
                tally.breaks_when_joined.get_or_insert(location);
            }
        }
    }

    /// Checks every property at every call of a generated history. `known` takes a call's index.
    pub fn check_history(&mut self, steps: &[Step], known: impl Fn(usize) -> KnownParts) {
        let mut monitors = self.monitors();
        for (index, step) in steps.iter().enumerate() {
            let call = CallObservation { step, known: known(index) };
            self.check_call(&mut monitors, call, index as u64 + 1, None, || {
                steps[..=index].to_vec()
            });
        }
    }

    /// Adds the tallies of the same properties on later calls.
    pub fn merge(&mut self, later: PropertyTallies) {
        for (tally, later) in self.tallies.iter_mut().zip(later.tallies) {
            tally.calls.merge(later.calls);
            tally.unknown += later.unknown;
            tally.breaks_when_joined = tally.breaks_when_joined.or(later.breaks_when_joined);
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
