//! Whole commands against their yardsticks: `cargo bench --bench commands`.
//!
//! The two sides of a ratio take turns, and each keeps its best time, since noise only ever adds.

use std::fs::File;
use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use followspec::render::row;
use followspec::text::table;

const TURNS: usize = 3;

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    /// The peak of resident memory, where the system tells.
    megabytes: Option<f64>,
}

impl Cost {
    /// The better time and the higher peak of two turns.
    fn and(self, other: Cost) -> Cost {
        let peaks = [self.megabytes, other.megabytes];
        Cost {
            seconds: self.seconds.min(other.seconds),
            megabytes: peaks.into_iter().flatten().reduce(f64::max),
        }
    }

    fn time(self) -> String {
        format!("{:.3} s", self.seconds)
    }

    fn peak(self) -> String {
        self.megabytes.map(|megabytes| format!("{megabytes:.1} MB")).unwrap_or_default()
    }
}

fn main() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read =
        |path: &str| std::fs::read_to_string(root.join(path)).expect("a file of the project");
    let tour = read("examples/scenarios/tour.toml");
    let log = read("tests/data/observed.jsonl");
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
        row(["a ÷ b", "a", "b", "ratio", "a's peak", "b's peak"]),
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

fn ratio(what: &str, run_a: impl Fn() -> Cost, run_b: impl Fn() -> Cost) -> Vec<String> {
    let mut a = run_a();
    let mut b = run_b();
    for _ in 1..TURNS {
        a = a.and(run_a());
        b = b.and(run_b());
    }
    let ratio = format!("{:.2}", a.seconds / b.seconds);
    row([what, &a.time(), &b.time(), &ratio, &a.peak(), &b.peak()])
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
    Cost { seconds: start.elapsed().as_secs_f64(), megabytes: peak }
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
    Cost { seconds: start.elapsed().as_secs_f64(), megabytes: None }
}
