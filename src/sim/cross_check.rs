//! Holds the ways of running a scenario against each other.

use super::ledger::Violation;
use super::run::{Run, RunResult};
use super::sweep::{Sweep, VariantResult};
use super::umpire::Caller;
use followspec_calls::Implementation;
use followspec_calls::explain::explain_call;
use followspec_check::conformance::LawSet;
use followspec_scenario::Scenario;
use followspec_spec::Rules;
use followspec_spec::fields::Identical;

/// The model and the engine make the same calls and break no law, and the first variants end alike
/// in lanes and alone. Returns the rules that fired.
pub fn cross_check(scenario: &Scenario) -> Result<Rules, String> {
    let mut model = Run::new(scenario, Caller::Builtin(Implementation::Model), LawSet::default());
    let mut engine =
        Run::new(scenario, Caller::Builtin(Implementation::engine()), LawSet::default());
    let mut fired = Rules::default();
    while !model.is_over() {
        model.advance().and(engine.advance()).map_err(|error| error.to_string())?;
        for (expected, found) in model.calls().iter().zip(engine.calls()) {
            if !expected.outcome.identical(&found.outcome) {
                let explanation = explain_call(&expected.case);
                return Err(format!(
                    "The engine differs at frame {}.\n{explanation}",
                    model.frame()
                ));
            }
            fired = fired.iter().chain(expected.outcome.rules.iter()).collect();
        }
    }
    let findings = model.result();
    if let Some(Violation { laws, call }) = findings.laws.first_violations.first() {
        let law = laws[0];
        let explanation = explain_call(&call.case);
        return Err(format!("{law} breaks at frame {}.\n{explanation}", call.case.world.frame));
    }
    check_sweeps(scenario, findings)?;
    Ok(fired)
}

fn check_sweeps(scenario: &Scenario, of_the_run: RunResult) -> Result<(), String> {
    let watched = scenario.expectations.first().map(|expectation| &expectation.condition);
    let sweep = Sweep { scenario, watched };
    let variants = 0..scenario.variant_count().min(Sweep::BATCH_SIZE + 2);
    let alone = sweep.run_on_model(variants.clone());
    let in_lanes = sweep.run_on_engine(variants);
    for (one, other) in alone.iter().zip(&in_lanes) {
        check_alike(one, other)?;
    }
    if scenario.sweep_axes.is_empty() {
        let only = &alone[0];
        let (in_the_run, in_the_sweep) = (of_the_run.failures.len(), only.failed.len());
        if in_the_run != in_the_sweep {
            return Err(format!(
                "{in_the_run} expectations fail in a run, {in_the_sweep} in a sweep"
            ));
        }
        let RunResult { stats: scores, ignored_acts: ignored, .. } = of_the_run;
        check_alike(only, &VariantResult { stats: scores, ignored_acts: ignored, ..only.clone() })?;
    }
    Ok(())
}

fn check_alike(one: &VariantResult, other: &VariantResult) -> Result<(), String> {
    // Printed floats differ when their bits do, and all NaNs print alike.
    if format!("{one:?}") == format!("{other:?}") {
        Ok(())
    } else {
        Err(format!("A variant ends in two ways:\n{one:?}\n{other:?}"))
    }
}
