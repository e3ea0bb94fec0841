//! What `run`, `compare` and `sweep` have in common: the file, and how a run is told.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use followspec::explain::explain_call;
use followspec::report::{Recording, note_on};
use followspec::scenario::{self, MAX_BYTES, Scenario};
use followspec::sim::Run;
use followspec::spec::Reading;
use followspec::text::{excerpt, grouped, listed, printable};

use super::files::{self, OutputFile, quoted, shown, word};
use super::flags::Shared;
use super::terminal;

#[derive(clap::Args)]
pub struct ScenarioFile {
    /// The scenario, a TOML file (- for standard input)
    #[arg(value_name = "SCENARIO")]
    pub path: PathBuf,
}

impl ScenarioFile {
    /// The scenario, under the reading that the flags make of its own.
    pub fn load(&self, shared: &Shared) -> Result<Scenario> {
        let (name, mut bytes) = (shown(&self.path), Vec::new());
        let mut input = files::open(&self.path)?.take(MAX_BYTES as u64 + 1);
        input.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        ensure!(bytes.len() <= MAX_BYTES, "{name}: a scenario may be at most 1 MiB long");
        let text = std::str::from_utf8(&bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            anyhow!("{name}: line {line}: this is not UTF-8; save the file as UTF-8")
        })?;
        let mut scenario = scenario::parse(text).map_err(|error| {
            let is_records = text.contains("\"call\"");
            let hint = if is_records {
                "\nThis looks like records, which `followspec check` takes."
            } else {
                ""
            };
            anyhow!("{name}: {}{hint}", error.show(text))
        })?;
        scenario
            .warnings
            .iter()
            .take(20)
            .for_each(|it| terminal::warn(format_args!("{name}: {}", it.show(text))));
        scenario.reading = shared.choice().apply(scenario.reading);
        Ok(scenario)
    }

    pub fn title(&self, scenario: &Scenario) -> String {
        scenario.title.clone().unwrap_or_else(|| shown(&self.path))
    }

    /// Begins the outputs that were asked for. None may be the scenario, or another of them.
    pub fn outputs<const N: usize>(
        &self,
        paths: [&Option<PathBuf>; N],
    ) -> Result<[Option<OutputFile>; N]> {
        let identity =
            |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let (mut taken, mut outputs) = (vec![identity(&self.path)], [const { None }; N]);
        for (output, path) in outputs.iter_mut().zip(paths) {
            let Some(path) = path else { continue };
            ensure!(
                path != "-",
                "an output needs a file's name; for standard output there is --json"
            );
            let is_device = path.exists() && !path.is_file();
            ensure!(
                is_device || !taken.contains(&identity(path)),
                "{} is named twice, and would be overwritten",
                shown(path)
            );
            taken.push(identity(path));
            *output = Some(OutputFile::create(path)?);
        }
        Ok(outputs)
    }
}

/// Takes out the comparisons that need rule ids, which a port does not give, and says so.
pub fn for_a_port(scenario: &Scenario) -> Scenario {
    let mut scenario = scenario.clone();
    for it in &mut scenario.expectations {
        let left_out = it.condition.clauses.extract_if(.., |clause| clause.quantity.needs_rules());
        let names = listed(left_out.map(|clause| excerpt(&clause.name)));
        if !names.is_empty() {
            terminal::warn(format_args!(
                "line {}: left out, as a port gives no rule ids: {names}",
                it.line
            ));
        }
    }
    scenario.expectations.retain(|it| !it.condition.clauses.is_empty());
    scenario
}

pub fn refuse_a_huge_replay(scenarios: &[Scenario]) -> Result<()> {
    let size = |it: &Scenario| u64::from(it.frames()) * it.setup.followers.len().max(1) as u64;
    let total: u64 = scenarios.iter().map(size).sum();
    ensure!(
        total <= Recording::MOST,
        "a replay holds at most {} frames of followers, and this has {}; shorten the scenario, or use --csv",
        grouped(Recording::MOST),
        grouped(total),
    );
    Ok(())
}

pub fn note(mut readings: impl Iterator<Item = Reading>) -> String {
    let note = readings.find_map(note_on).map(|note| textwrap::fill(&format!("Note: {note}"), 96));
    note.map_or(String::new(), |note| note + "\n\n")
}

pub const COLUMNS: [&str; 6] =
    ["follower", "position", "distance", "max distance", "jumps", "teleports"];

/// A row of [`COLUMNS`] for each follower.
pub fn rows(run: &Run) -> Vec<Vec<String>> {
    let scores = run.scenario().names.followers.iter().zip(run.summary().followers);
    let row = |(name, it): (&String, followspec::sim::Score)| {
        let teleports = if run.knows_rules() { it.teleports.to_string() } else { "-".to_owned() };
        let position =
            format!("({:.2}, {:.2}, {:.2})", it.position.x, it.position.y, it.position.z);
        let [distance, peak] = [it.distance, it.max_distance].map(|it| format!("{it:.2}"));
        vec![excerpt(name), position, distance, peak, it.jumps.to_string(), teleports]
    };
    scores.map(row).collect()
}

/// Where the calls of a run can be looked up.
pub enum Calls<'a> {
    InTrace(&'a Path),
    /// They were not kept. `followspec run` makes them again from this file, flags and port.
    Rerun(&'a ScenarioFile, Vec<String>, Option<String>),
}

impl Calls<'_> {
    /// The commands that explain a follower's call in a frame.
    fn advice(&self, name: &str, frame: u32) -> String {
        const TRACE: &str = "trace.jsonl";
        let explain = |trace: &str| {
            format!("followspec explain {trace} --name {} --frame {frame}", word(name))
        };
        match self {
            Calls::InTrace(path) => format!("  why       {}\n", explain(&quoted(path))),
            Calls::Rerun(file, flags, port) => {
                let mut again = vec![format!("followspec run {}", quoted(&file.path))];
                again.extend(flags.iter().cloned().chain([format!("--trace {TRACE}")]));
                again.extend(port.iter().map(|port| format!("-- {port}")));
                format!("  why       {}\n            {}\n", again.join(" "), explain(TRACE))
            }
        }
    }
}

/// The failed expectations, with how to look into each, and the first broken law.
pub fn troubles(run: &Run, calls: &Calls) -> String {
    let (scenario, mut text) = (run.scenario(), String::new());
    for failure in run.failures() {
        let (expectation, frame) = (&scenario.expectations[failure.expectation], failure.frame);
        let seconds = scenario.fps.seconds_at(frame);
        text += &format!("Line {} fails at frame {frame} ({seconds:.3} s)\n", expectation.line);
        text += &format!("  expected  {}\n", printable(&expectation.condition.text));
        text += &format!("  found     {}\n", printable(&listed(&failure.found)));
        let who = failure.who.or((!scenario.setup.followers.is_empty()).then_some(0));
        text += &(who
            .map(|who| calls.advice(&scenario.names.followers[who], frame))
            .unwrap_or_default()
            + "\n");
    }
    if let (_, Some((law, made))) = run.violations() {
        let name = excerpt(&scenario.names.followers[made.who]);
        text += &format!(
            "{name}'s {} breaks {law} at frame {}.\n",
            made.case.call, made.case.world.frame
        );
        text += &format!("{}\n", explain_call(&made.case));
    }
    text
}

pub fn held(run: &Run) -> bool {
    run.failures().is_empty() && run.violations().0 == 0
}
