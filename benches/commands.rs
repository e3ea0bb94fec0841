//! Whole commands against their yardsticks: `cargo bench --bench commands`.
//!
//! The two sides of a ratio take turns, and each keeps its best time, since noise only ever adds.

use std::fs::File;
use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use followspec::text::table;

const TURNS: usize = 3;

/// Seconds, and the peak of resident memory in MB where the system tells.
type Cost = (f64, Option<f64>);

fn main() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read =
        |path: &str| std::fs::read_to_string(root.join(path)).expect("a file of the project");
    let (tour, log) = (read("examples/scenarios/tour.toml"), read("tests/data/observed.jsonl"));
    for (name, text) in [
        ("tour.toml", tour.clone()),
        ("100s.toml", tour.replace("seconds = 10", "seconds = 100")),
        ("1000s.toml", tour.replace("seconds = 10", "seconds = 1000")),
        ("short.log", log.repeat(84)),
        ("long.log", log.repeat(840)),
    ] {
        std::fs::write(folder.path().join(name), text).expect("room for a scratch file");
    }

    let run = |line: &'static str| {
        let folder = folder.path();
        move || followspec(line, folder)
    };
    let parse = || parse_only(&folder.path().join("short.log"));
    let check = "check short.log --reading observed";
    let sweep = "sweep tour.toml --json --threads 1";
    let verify = "verify --cases 2e6 --threads 2";
    let rows = [
        ["a ÷ b", "a", "b", "ratio", "a's peak", "b's peak"].map(String::from).to_vec(),
        ratio(
            "sweep: model ÷ engine, one thread",
            run("sweep tour.toml --json --threads 1 --engine spec"),
            run(sweep),
        ),
        ratio("sweep: one thread ÷ two", run(sweep), run("sweep tour.toml --json --threads 2")),
        ratio("verify: one thread ÷ two", run("verify --cases 2e6 --threads 1"), run(verify)),
        ratio("check ÷ parsing into serde_json::Value", run(check), parse),
        ratio("verify: ten times the cases", run(verify), run("verify --cases 2e5 --threads 2")),
        ratio("check: ten times the records", run("check long.log --reading observed"), run(check)),
        ratio("run: ten times the seconds", run("run 1000s.toml"), run("run 100s.toml")),
        ratio(
            "sweep: ten times the variants",
            run(sweep),
            run("sweep tour.toml --json --threads 1 --shard 5/10"),
        ),
    ];
    print!("{}", table(&rows));
}

fn ratio(what: &str, a: impl Fn() -> Cost, b: impl Fn() -> Cost) -> Vec<String> {
    let turns: Vec<[Cost; 2]> = (0..TURNS).map(|_| [a(), b()]).collect();
    let [a, b] = [0, 1].map(|side| turns.iter().map(|it| it[side].0).fold(f64::MAX, f64::min));
    let peaks = [0, 1].map(|side| turns.iter().filter_map(|it| it[side].1).reduce(f64::max));
    let times =
        [what.to_owned(), format!("{a:.3} s"), format!("{b:.3} s"), format!("{:.2}", a / b)];
    times
        .into_iter()
        .chain(peaks.map(|it| it.map_or(String::new(), |it| format!("{it:.1} MB"))))
        .collect()
}

fn followspec(line: &str, folder: &Path) -> Cost {
    let mut command = Command::new(env!("CARGO_BIN_EXE_followspec"));
    let start = Instant::now();
    let mut child = command
        .args(line.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null())
        .spawn()
        .expect("it starts");
    let mut peak = None;
    let status = loop {
        if let Some(status) = child.try_wait().expect("it can be waited for") {
            break status;
        }
        peak = peak_memory(child.id()).or(peak);
        std::thread::sleep(Duration::from_millis(2));
    };
    assert!(status.success(), "followspec {line}");
    (start.elapsed().as_secs_f64(), peak)
}

fn peak_memory(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}

fn parse_only(path: &Path) -> Cost {
    let start = Instant::now();
    for line in BufReader::new(File::open(path).expect("the log was written")).lines() {
        black_box(serde_json::from_str::<serde_json::Value>(&line.expect("UTF-8")).expect("JSON"));
    }
    (start.elapsed().as_secs_f64(), None)
}
