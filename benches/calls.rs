//! The engine against the model, call by call: `cargo bench --bench calls`.
//!
//! Both sides get the same batches, one straight after the other, so noise hits both. Each batch
//! is loaded afresh, off the clock, and there are hundreds of them: replaying a single one would
//! let the branch predictor learn the model's answers.

use std::hint::black_box;
use std::time::{Duration, Instant};

use followspec::call::Case;
use followspec::cases::{Random, Recipe};
use followspec::engine::Batch;
use followspec::spec::{self, Call, Effects, Entity, Reading, Rule, World};
use followspec::text::table;

const BATCH: usize = 1024;
const BATCHES: usize = 200;
const ROUNDS: usize = 7;
const READING: Reading = Reading::OBSERVED;

fn main() {
    let header = ["call", "cases", "model ns", "engine ns", "copy ns", "model ÷ engine"];
    let mut rows = vec![header.map(String::from).to_vec()];
    // The first batch that a process allocates is slower than any later one.
    measure(Call::Follow, &cases(Call::Follow, false));
    for (workload, only_walking) in [("random mix", false), ("all walking", true)] {
        for &call in Call::ALL {
            let [model, engine, copy] = measure(call, &cases(call, only_walking));
            let figures = [model, engine, copy, model / engine].map(|it| format!("{it:.1}"));
            rows.push([call.to_string(), workload.to_owned()].into_iter().chain(figures).collect());
        }
    }
    print!("{}", table(&rows));
}

fn cases(call: Call, only_walking: bool) -> Vec<Case> {
    let walks = |case: &Case| {
        let fired = |rule: Rule| case.model().rules.contains(rule);
        let teleports = fired(Rule::TeleportFar) || fired(Rule::TeleportHeight);
        fired(Rule::FixedMove)
            || (fired(Rule::DefaultWalk) && fired(Rule::PartyReturn) && !teleports)
    };
    let all = (0..).map(|index| Recipe::in_play(call, READING).unaimed(&mut Random::new(0, index)));
    all.filter(|case| !only_walking || walks(case)).take(BATCH * BATCHES).collect()
}

/// Nanoseconds a call for the model, the engine, and a copy of an entity and its world.
fn measure(call: Call, cases: &[Case]) -> [f64; 3] {
    let (mut batch, mut effects) = (Batch::new(), vec![Effects::default(); BATCH]);
    let mut scalars = vec![(Entity::default(), World::default()); BATCH];
    let mut copies = scalars.clone();
    let mut best = vec![[Duration::MAX; 3]; BATCHES];
    for _ in 0..ROUNDS {
        for (cases, best) in cases.chunks(BATCH).zip(&mut best) {
            scalars.iter_mut().zip(cases).for_each(|(it, case)| *it = (case.before, case.world));
            let model = timed(|| match call {
                Call::Follow => each(&mut scalars, &mut effects, spec::follow),
                Call::FixedUpdate => each(&mut scalars, &mut effects, spec::fixed_update),
                _ => each(&mut scalars, &mut effects, spec::late_update),
            });
            let copy = timed(|| {
                copies.iter_mut().zip(&scalars).for_each(|(to, from)| *black_box(to) = *from)
            });

            batch.clear();
            cases.iter().for_each(|case| batch.push(&case.before, &case.world));
            let engine = timed(|| batch.run(call, black_box(READING)));
            assert_eq!(batch.entity(BATCH - 1), scalars[BATCH - 1].0);

            best.iter_mut().zip([model, engine, copy]).for_each(|(best, it)| *best = it.min(*best));
        }
    }
    let total = |side: usize| best.iter().map(|it| it[side]).sum::<Duration>();
    [0, 1, 2].map(|side| total(side).as_nanos() as f64 / cases.len() as f64)
}

fn each(
    scalars: &mut [(Entity, World)],
    effects: &mut [Effects],
    call: impl Fn(&mut Entity, &World, Reading) -> Effects,
) {
    let reading = black_box(READING);
    for ((entity, world), effects) in scalars.iter_mut().zip(&mut *effects) {
        *effects = call(entity, world, reading);
    }
    black_box(effects);
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
