//! Holds the ways of running a scenario against each other.

use super::{Caller, Run, Summary, Sweep};
use crate::call::Implementation;
use crate::explain::explain_call;
use crate::scenario::Scenario;
use crate::spec::Rules;
use crate::spec::fields::Identical;

/// The model and the engine make the same calls and break no law, and the first variants end alike
/// in lanes and alone. Returns the rules that fired.
pub fn cross_check(scenario: &Scenario) -> Result<Rules, String> {
    let [mut model, mut engine] = [Implementation::Model, Implementation::engine()]
        .map(|it| Run::new(scenario, Caller::Own(it)));
    let mut fired = Rules::default();
    while model.advance().and(engine.advance()).map_err(|error| error.to_string())? {
        for (a, b) in model.calls().iter().zip(engine.calls()) {
            if !a.outcome.identical(&b.outcome) {
                return Err(format!(
                    "The engine differs at frame {}.\n{}",
                    model.frame(),
                    explain_call(&a.case)
                ));
            }
            fired = fired.iter().chain(a.outcome.rules.iter()).collect();
        }
    }
    if let (_, Some((law, made))) = model.violations() {
        return Err(format!(
            "{law} breaks at frame {}.\n{}",
            made.case.world.frame,
            explain_call(&made.case)
        ));
    }

    let watched = scenario.expectations.first().map(|it| &it.condition);
    let (sweep, variants) =
        (Sweep { scenario, watched }, 0..scenario.variants().min(Sweep::TOGETHER + 2));
    let (alone, in_lanes) = (sweep.on_model(variants.clone()), sweep.on_engine(variants));
    // Printed floats differ when their bits do, and all NaNs print alike.
    let differ = |(a, b): &(&Summary, &Summary)| format!("{a:?}") != format!("{b:?}");
    let watched_run = Summary { first_held: alone[0].first_held, ..model.summary() };
    let unvaried = scenario.grid.is_empty().then_some((&alone[0], &watched_run));
    match alone.iter().zip(&in_lanes).chain(unvaried).find(differ) {
        Some((a, b)) => Err(format!("A variant ends in two ways:\n{a:?}\n{b:?}")),
        None => Ok(fired),
    }
}
