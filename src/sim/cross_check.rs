//! Differential testing of the simulator itself, for the tests and the fuzzer: every way of running
//! a scenario must give the same result.

use followspec_calls::Implementation;
use followspec_calls::LawSet;
use followspec_calls::explain::explain_call;
use followspec_check::laws::Violation;
use followspec_scenario::Scenario;
use followspec_spec::Rules;
use followspec_spec::fields::Identical;

use crate::{Caller, Run, RunResult, Sweep, VariantResult};

/// Checks that the model and the engine make identical calls and break no law, and that the first
/// variants end the same on both backends. Returns the rules that fired.
pub fn cross_check(scenario: &Scenario) -> Result<Rules, String> {
    let mut model = Run::on_model(scenario);
    let mut engine =
        Run::new(scenario, Caller::Builtin(Implementation::engine()), LawSet::default());
    let mut fired = Rules::default();
    while !model.is_over() {
        model.advance().and(engine.advance()).map_err(|error| error.to_string())?;
        for (expected, actual) in model.calls().iter().zip(engine.calls()) {
            if !expected.outcome.identical(&actual.outcome) {
                let (frame, explanation) = (model.frame(), explain_call(&expected.case));
                return Err(format!("The engine differs at frame {frame}.\n{explanation}"));
            }
            fired = fired.iter().chain(expected.outcome.rules.iter()).collect();
        }
    }
    let result = model.result();
    if let Some(Violation { laws, call }) = result.laws.first_violations.first() {
        let law = laws[0];
        let explanation = explain_call(&call.case);
        return Err(format!("{law} breaks at frame {}.\n{explanation}", call.case.world.frame));
    }
    check_sweeps(scenario, result)?;
    Ok(fired)
}

fn check_sweeps(scenario: &Scenario, run: RunResult) -> Result<(), String> {
    let watched = scenario.expectations.first().map(|expectation| &expectation.condition);
    let sweep = Sweep { scenario, watched };
    // One full batch, and one with spare lanes.
    let variants = 0..scenario.variant_count().min(Sweep::BATCH_SIZE + 2);
    let on_model = sweep.run_on_model(variants.clone());
    let on_engine = sweep.run_on_engine(variants);
    for (one, other) in on_model.iter().zip(&on_engine) {
        check_identical(one, other)?;
    }
    if scenario.sweep_axes.is_empty() {
        let only = &on_model[0];
        let (in_run, in_sweep) = (run.failures.len(), only.failed.len());
        if in_run != in_sweep {
            return Err(format!("{in_run} expectations fail in a run, {in_sweep} in a sweep"));
        }
        let RunResult { stats, ignored_acts, .. } = run;
        check_identical(only, &VariantResult { stats, ignored_acts, ..only.clone() })?;
    }
    Ok(())
}

fn check_identical(one: &VariantResult, other: &VariantResult) -> Result<(), String> {
    // Printed floats differ when their bits do, and all NaNs print the same.
    if format!("{one:?}") == format!("{other:?}") {
        Ok(())
    } else {
        Err(format!("A variant ends in two ways:\n{one:?}\n{other:?}"))
    }
}
