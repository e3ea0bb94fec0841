//! Benchmarks whole commands, each as a ratio to a reference run: `cargo bench --bench commands`.
//!
//! The two sides of a ratio are interleaved, and each keeps its best time, since noise only adds
//! time. If `FOLLOWSPEC_BASELINE` names another build, such as an earlier release, the two are
//! compared instead.

use std::fs::File;
use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use followspec_common::text::{format_table, string_row};

const ROUNDS: usize = 5;
const THIS_BUILD: &str = env!("CARGO_BIN_EXE_followspec");
const OVER_TIME: &str = "once(fired(default.walk)) implies previous(after.speed) == before.speed";

const PARK: &str = "seconds = 5
follower = [{ name = 'Kabbu' }, { name = 'Leif' }]
play = { inputs = ['walk'] }";
/// Searches that succeed: a scenario, and a condition. Tabs stand for spaces within an argument.
const CHALLENGES: [(&str, &str); 2] = [
    ("wall.toml", "Leif.position.x>4.6"),
    (
        "park.toml",
        "abs(Kabbu.position.x-3.2)<0.02\tand\tabs(Kabbu.position.z+2.5)<0.02\tand\tnot\tKabbu.forcemove",
    ),
];

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    /// CPU time and peak resident memory, on systems that report them.
    cpu_seconds: Option<f64>,
    megabytes: Option<f64>,
}

impl Cost {
    fn since(start: Instant, cpu_before: Option<f64>, megabytes: Option<f64>) -> Cost {
        let cpu_seconds = cpu_seconds().zip(cpu_before).map(|(now, before)| now - before);
        Cost { seconds: start.elapsed().as_secs_f64(), cpu_seconds, megabytes }
    }

    /// The better times and the higher peak of two rounds.
    fn merge(self, other: Cost) -> Cost {
        let cpu_times = [self.cpu_seconds, other.cpu_seconds];
        let peaks = [self.megabytes, other.megabytes];
        Cost {
            seconds: self.seconds.min(other.seconds),
            cpu_seconds: cpu_times.into_iter().flatten().reduce(f64::min),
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
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let folder = scratch.path();
    write_inputs(folder);
    let run = |line: &str| {
        let line = line.to_owned();
        move || measure(THIS_BUILD, &line, folder)
    };
    let parse = || parse_only(&folder.join("short.log"));
    let check = "check short.log --reading observed";
    let sweep = "sweep tour.toml --json --threads 1";
    let verify = "verify --cases 1e6 --threads 1";
    let find = "find Leif.position.y>99 --in wall.toml --threads 1 --plays";
    let history = "--properties over-time.toml";
    let plays = run(&format!("{find} 20000"));

    let header = string_row(["a ÷ b", "a", "b", "ratio", "by CPU time", "a's peak", "b's peak"]);
    if let Ok(baseline) = std::env::var("FOLLOWSPEC_BASELINE") {
        let mut rows = vec![header];
        for line in [verify, check, sweep, "run 3000s.toml"] {
            let what = format!("{line}: baseline ÷ this build");
            rows.push(ratio(&what, || measure(&baseline, line, folder), run(line)));
        }
        for (scenario, condition) in CHALLENGES {
            let line = format!("find {condition} --in {scenario} --threads 1 --plays 20000 --seed");
            let solve = |program: &str| {
                let (start, cpu_before) = (Instant::now(), cpu_seconds());
                for seed in 1..=20 {
                    measure(program, &format!("{line} {seed}"), folder);
                }
                Cost::since(start, cpu_before, None)
            };
            let what = format!("solving {scenario} with 20 seeds: baseline ÷ this build");
            rows.push(ratio(&what, || solve(&baseline), || solve(THIS_BUILD)));
        }
        return print!("{}", format_table(&rows));
    }
    let rows = [
        header,
        ratio("sweep: model ÷ engine", run(&format!("{sweep} --engine spec")), run(sweep)),
        ratio("plays: model ÷ engine", run(&format!("{find} 20000 --engine spec")), &plays),
        ratio("sweep: one thread ÷ two", run(sweep), run("sweep tour.toml --json --threads 2")),
        ratio("verify: one thread ÷ two", run(verify), run("verify --cases 1e6 --threads 2")),
        ratio("check ÷ parsing into serde_json::Value", run(check), parse),
        ratio("check: unexplained ÷ matching", run("check odd.log --reading observed"), run(check)),
        ratio("verify: ten times the cases", run(verify), run("verify --cases 1e5 --threads 1")),
        ratio("check: ten times the records", run("check long.log --reading observed"), run(check)),
        ratio("run: ten times the seconds", run("run 3000s.toml"), run("run 300s.toml")),
        ratio(
            "run: ten times the named acts",
            run("run 10000-acts.toml"),
            run("run 1000-acts.toml"),
        ),
        ratio("run: 4,000 far boxes ÷ 10", run("run 4000-boxes.toml"), run("run 10-boxes.toml")),
        ratio("run: ten times the boxes", run("run 4000-boxes.toml"), run("run 400-boxes.toml")),
        ratio(
            "run: ten times the history",
            run(&format!("run 3000s.toml {history}")),
            run(&format!("run 300s.toml {history}")),
        ),
        ratio(
            "run: a suite of 2,000 ÷ 200",
            run("run 2000 --threads 1"),
            run("run 200 --threads 1"),
        ),
        ratio("sweep: ten times the variants", run(sweep), run(&format!("{sweep} --shard 5/10"))),
        ratio("plays: ten times the plays", run(&format!("{find} 200000")), &plays),
    ];
    print!("{}", format_table(&rows));
}

fn write_inputs(folder: &Path) {
    let tour = include_str!("../../examples/scenarios/tour.toml");
    let log = include_str!("../data/observed.jsonl");
    for (name, text) in [
        ("tour.toml", tour.to_owned()),
        ("wall.toml", include_str!("../../examples/plays/wall.toml").to_owned()),
        ("300s.toml", tour.replace("seconds = 10", "seconds = 300")),
        ("3000s.toml", tour.replace("seconds = 10", "seconds = 3000")),
        ("10-boxes.toml", with_far_boxes(tour, 10)),
        ("400-boxes.toml", with_far_boxes(tour, 400)),
        ("4000-boxes.toml", with_far_boxes(tour, 4000)),
        ("1000-acts.toml", with_named_acts(1000)),
        ("10000-acts.toml", with_named_acts(10_000)),
        ("over-time.toml", format!("[[property]]\nthat = '{OVER_TIME}'")),
        ("park.toml", PARK.to_owned()),
        ("short.log", log.repeat(42)),
        ("long.log", log.repeat(420)),
        // Its first records match, so that each later one is also tried under other readings.
        ("odd.log", log.to_owned() + &misplaced(log).repeat(41)),
    ] {
        std::fs::write(folder.join(name), text).expect("room for a scratch file");
    }
    for count in [200, 2000] {
        let suite = folder.join(count.to_string());
        std::fs::create_dir(&suite).expect("room for a scratch folder");
        for index in 0..count {
            std::fs::write(suite.join(format!("{index}.toml")), tour)
                .expect("room for a scratch file");
        }
    }
}

/// A run that is long enough for the reading of its file to matter little.
fn with_far_boxes(tour: &str, count: usize) -> String {
    let mut text = tour.replace("seconds = 10", "seconds = 3000");
    for index in 0..count {
        let (x, z) = (index % 64 * 4, index / 64 * 4 + 200);
        text += &format!("[[box]]\nmin = [{x}, 0, {z}]\nmax = [{}, 1, {}]\n", x + 1, z + 1);
    }
    text
}

fn with_named_acts(count: usize) -> String {
    let mut text = "seconds = 10\n[[follower]]\nname = 'Kabbu'\n".to_owned();
    for index in 0..count {
        let at = (10 * index) as f64 / count as f64;
        let action = ["gather = 'all'", "line_up = {}", "walk = [1, 0]"][index % 3];
        text += &format!("[[act]]\nname = 'a{index}'\nat = {at}\nset.Kabbu.speed = 5\n{action}\n");
    }
    text
}

/// The log with every follower ending up where no reading puts it.
fn misplaced(log: &str) -> String {
    let mut text = String::new();
    for line in log.lines() {
        let mut record: serde_json::Value = serde_json::from_str(line).expect("JSON");
        record["after"]["position"] = serde_json::json!([77, 3, 1]);
        text += &format!("{record}\n");
    }
    text
}

fn ratio(what: &str, run_a: impl Fn() -> Cost, run_b: impl Fn() -> Cost) -> Vec<String> {
    let mut a = run_a();
    let mut b = run_b();
    for _ in 1..ROUNDS {
        a = a.merge(run_a());
        b = b.merge(run_b());
    }
    let ratio = format!("{:.2}", a.seconds / b.seconds);
    let by_cpu_time = match (a.cpu_seconds, b.cpu_seconds) {
        // A shorter time is too few ticks to divide by.
        (Some(a), Some(b)) if b >= 0.1 => format!("{:.2}", a / b),
        _ => String::new(),
    };
    string_row([what, &a.time(), &b.time(), &ratio, &by_cpu_time, &a.peak(), &b.peak()])
}

fn measure(program: &str, line: &str, folder: &Path) -> Cost {
    let cpu_before = cpu_seconds();
    let start = Instant::now();
    let mut child = Command::new(program)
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
    assert!(matches!(status.code(), Some(0 | 1)), "`followspec {line}` came to no verdict");
    Cost::since(start, cpu_before, peak)
}

/// The CPU time of this process and its finished children, which Linux counts in ticks.
fn cpu_seconds() -> Option<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    let mut ticks = 0.0;
    for field in stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4) {
        ticks += field.parse::<f64>().ok()?;
    }
    Some(ticks / 100.0)
}

fn peak_memory(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}

fn parse_only(path: &Path) -> Cost {
    let cpu_before = cpu_seconds();
    let start = Instant::now();
    for line in BufReader::new(File::open(path).expect("the log was written")).lines() {
        black_box(serde_json::from_str::<serde_json::Value>(&line.expect("UTF-8")).expect("JSON"));
    }
    Cost::since(start, cpu_before, None)
}
