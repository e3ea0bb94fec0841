//! The prover's command line. `.ci/prove` runs it from the project root, and documents its
//! arguments.

use std::fs::File;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs, panic};

use anyhow::{Context, Result, ensure};
use followspec_common::render::{Palette, Report};
use followspec_common::saved_failure::numbered_file_names;
use followspec_common::verdict::Policy;
use followspec_common::workers::Workers;
use followspec_os::portfolio::Portfolio;
use followspec_os::solver::SolverCommand;
use followspec_os::threads::Threads;
use followspec_prove::{ProofResult, ProveReport};
use prover::ir::Module;
use prover::model::TranslatedModel;
use prover::tasks::Task;

const TRANSLATION_PATH: &str = "src/prove/translation.json";

/// The limit for one theorem, unless PROOF_SECONDS is set. None needs a tenth of it, unless the machine
/// is busy.
const TIMEOUT_SECONDS: u64 = 600;

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (path, prefixes) = arguments.split_first().context("run this through .ci/prove")?;
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
    let module = Module::new(&text);
    let model = TranslatedModel::new(&module)?;
    // z3 alone, so that the result does not depend on what else is installed.
    let solvers = [SolverCommand::z3()];
    solvers[0].check_installed().context("z3 cannot be run")?;
    suppress_repeated_panics();

    let seconds = env::var("PROOF_SECONDS").map_or(Ok(TIMEOUT_SECONDS), |text| text.parse())?;
    let prove = |task: &Task| {
        task.prove(&module, &model, &mut Portfolio::new(&solvers, Duration::from_secs(seconds)))
    };
    let mut report = ProveReport::default();
    print!("{}", report.add(prove(&Task::NoPanic), Palette::PLAIN));
    if report.verdict().is_ok() {
        model.test_against_native_code()?;
        if prefixes == ["--write"] {
            fs::write(TRANSLATION_PATH, serde_json::to_string(&model.translation)? + "\n")?;
            println!("{TRANSLATION_PATH} is written.");
            return Ok(ExitCode::SUCCESS);
        }
        prove_all(&select_tasks(prefixes)?, prove, &mut report);
    }

    print!("{}", report.to_text(Policy::default(), Palette::PLAIN));
    if let Some(records) = report.counterexample_records() {
        let mut names = numbered_file_names("followspec-failure-proof", "jsonl");
        let name = names
            .find(|name| !Path::new(name).exists())
            .expect("the sequence of names is infinite");
        File::create_new(&name)?.write_all(records.as_bytes())?;
        println!("The counterexamples are saved in {name}.");
    }
    Ok(if report.verdict().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The tasks whose names start with one of the prefixes, or all of them if none is given.
fn select_tasks(prefixes: &[String]) -> Result<Vec<Task>> {
    let mut tasks = Task::all()?;
    for prefix in prefixes {
        let matches_any = tasks.iter().any(|task| task.name().starts_with(prefix));
        ensure!(matches_any, "no theorem's name begins with `{prefix}`");
    }
    tasks.retain(|task| {
        prefixes.is_empty() || prefixes.iter().any(|prefix| task.name().starts_with(prefix))
    });
    Ok(tasks)
}

fn prove_all(
    tasks: &[Task],
    prove: impl Fn(&Task) -> ProofResult + Sync,
    report: &mut ProveReport,
) {
    let threads = Threads::at_most(None);
    let work = |index: u64| prove(&tasks[index as usize]);
    let _ = threads.map_ordered::<_, ()>(0..tasks.len() as u64, work, |theorem| {
        print!("{}", report.add(theorem, Palette::PLAIN));
        ControlFlow::Continue(())
    });
}

/// Shrinking replays a panic hundreds of times, so print only the first from each location.
fn suppress_repeated_panics() {
    static LAST: std::sync::Mutex<String> = std::sync::Mutex::new(String::new());
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let location = panic.location().map(ToString::to_string).unwrap_or_default();
        if LAST
            .lock()
            .is_ok_and(|mut last| std::mem::replace(&mut *last, location.clone()) != location)
        {
            default_hook(panic);
        }
    }));
}
