//! Benchmarks single calls on the engine and on the model: `cargo bench --bench calls`.
//!
//! Both sides get the same batches, one straight after the other, so noise hits both. Each batch
//! is reloaded outside the timed section, and there are hundreds of them: replaying a single one
//! would let the branch predictor learn the model's answers.

use std::hint::black_box;
use std::time::{Duration, Instant};

use followspec_calls::Case;
use followspec_calls::generator::{CaseGenerator, Rng};
use followspec_common::text::{format_table, string_row};
use followspec_engine::Batch;
use followspec_spec::{self as spec, Call, Effects, Entity, Reading, Rule, World};

const BATCH: usize = 1024;
const BATCHES: usize = 200;
const ROUNDS: usize = 7;
const READING: Reading = Reading::OBSERVED;

/// What the model is given.
#[derive(Clone, Copy, Default)]
struct Input {
    entity: Entity,
    world: World,
}

#[derive(Clone, Copy, Default)]
struct Times {
    model: Duration,
    engine: Duration,
    /// The time to copy the inputs, which is roughly a lower bound for any call.
    copy: Duration,
}

fn main() {
    let mut rows =
        vec![string_row(["call", "cases", "model ns", "engine ns", "copy ns", "model ÷ engine"])];
    // The first batch that a process allocates is slower than any later one.
    measure(Call::Follow, &cases(Call::Follow, false));
    for (workload, only_walking) in [("random mix", false), ("all walking", true)] {
        for &call in Call::ALL {
            let Times { model, engine, copy } = measure(call, &cases(call, only_walking));
            let ratio = format!("{:.1}", model.div_duration_f64(engine));
            rows.push(string_row([
                call.id(),
                workload,
                &nanoseconds_per_call(model),
                &nanoseconds_per_call(engine),
                &nanoseconds_per_call(copy),
                &ratio,
            ]));
        }
    }
    print!("{}", format_table(&rows));
}

fn nanoseconds_per_call(total: Duration) -> String {
    format!("{:.1}", total.as_nanos() as f64 / (BATCH * BATCHES) as f64)
}

fn cases(call: Call, only_walking: bool) -> Vec<Case> {
    let all = (0..).map(|index| {
        CaseGenerator::realistic(call, READING).generate_untargeted(&mut Rng::new(0, index))
    });
    all.filter(|case| !only_walking || walks(case)).take(BATCH * BATCHES).collect()
}

fn walks(case: &Case) -> bool {
    let rules = case.model().rules;
    let teleports = rules.contains(Rule::TeleportFar) || rules.contains(Rule::TeleportHeight);
    let starts_walking = rules.contains(Rule::DefaultWalk) && rules.contains(Rule::PartyReturn);
    rules.contains(Rule::FixedMove) || (starts_walking && !teleports)
}

/// The sum over the batches of each one's best time.
fn measure(call: Call, cases: &[Case]) -> Times {
    let mut batch = Batch::new();
    let mut effects = vec![Effects::default(); BATCH];
    let mut inputs = vec![Input::default(); BATCH];
    let mut copies = inputs.clone();
    let unmeasured = Times { model: Duration::MAX, engine: Duration::MAX, copy: Duration::MAX };
    let mut bests = vec![unmeasured; BATCHES];
    for _ in 0..ROUNDS {
        for (cases, best) in cases.chunks(BATCH).zip(&mut bests) {
            for (input, case) in inputs.iter_mut().zip(cases) {
                *input = Input { entity: case.before, world: case.world };
            }
            keep_best(&mut best.model, || match call {
                Call::Follow => run_model(&mut inputs, &mut effects, spec::follow),
                Call::FixedUpdate => run_model(&mut inputs, &mut effects, spec::fixed_update),
                _ => run_model(&mut inputs, &mut effects, spec::late_update),
            });
            keep_best(&mut best.copy, || {
                for (copy, input) in copies.iter_mut().zip(&inputs) {
                    *black_box(copy) = *input;
                }
            });

            batch.clear();
            for case in cases {
                batch.push(&case.before, &case.world);
            }
            keep_best(&mut best.engine, || batch.run(call, black_box(READING)));
            assert_eq!(batch.entity(BATCH - 1), inputs[BATCH - 1].entity);
        }
    }
    let mut total = Times::default();
    for best in bests {
        total.model += best.model;
        total.engine += best.engine;
        total.copy += best.copy;
    }
    total
}

fn run_model(
    inputs: &mut [Input],
    effects: &mut [Effects],
    call: impl Fn(&mut Entity, &World, Reading) -> Effects,
) {
    let reading = black_box(READING);
    for (input, effects) in inputs.iter_mut().zip(&mut *effects) {
        *effects = call(&mut input.entity, &input.world, reading);
    }
    black_box(effects);
}

fn keep_best(best: &mut Duration, work: impl FnOnce()) {
    let start = Instant::now();
    work();
    *best = start.elapsed().min(*best);
}
