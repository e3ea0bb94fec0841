//! Another program, asked one call at a time over the step protocol.

use std::ffi::OsString;
use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use followspec_calls::Case;
use followspec_calls::port::{Port, PortError};
use followspec_calls::record::{MAX_RECORD_BYTES, Record, Writer, parse_answer_line};
use followspec_common::text::{excerpt, sanitize};

use super::{pipes, terminal};
use followspec_os::child::{ChildProcess, POLL_INTERVAL};

/// The first answer gets this much longer.
const STARTUP_ALLOWANCE: Duration = Duration::from_secs(10);
/// How long a port that has fallen silent gets to exit, and its last words to arrive.
const GRACE_PERIOD: Duration = Duration::from_millis(500);
/// More than this between two answers is a flood.
const MAX_NOISE_BYTES: usize = 2 << 20;

pub struct ProcessPort {
    child: ChildProcess,
    /// `None` once there are no more.
    stdin: Option<SyncSender<String>>,
    stdout: Receiver<Vec<u8>>,
    stderr_tail: Receiver<Vec<u8>>,
    timeout: Duration,
    answer_count: u64,
    last_case: Option<Case>,
}

impl ProcessPort {
    pub fn spawn(words: &[OsString], timeout: Duration) -> anyhow::Result<ProcessPort> {
        let (program, arguments) =
            words.split_first().context("no command was given for the port")?;
        let ((its_stdin, stdin), (stdout, its_stdout), (stderr, its_stderr)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        let child = ChildProcess::spawn(program, |command| {
            command.args(arguments).stdin(its_stdin).stdout(its_stdout).stderr(its_stderr);
        })
        .map_err(|error| spawn_error(words, &error))?;
        const NO_THREAD: &str = "cannot start a thread to talk to the port";
        Ok(ProcessPort {
            child,
            stdin: Some(pipes::spawn_writer(stdin).context(NO_THREAD)?),
            stdout: pipes::spawn_line_reader(stdout).context(NO_THREAD)?,
            stderr_tail: pipes::spawn_tail_reader(stderr).context(NO_THREAD)?,
            timeout,
            answer_count: 0,
            last_case: None,
        })
    }

    /// The answer, or else the trouble.
    fn await_answer(&self, case: &Case) -> Result<Record, String> {
        let patience =
            if self.answer_count == 0 { self.timeout + STARTUP_ALLOWANCE } else { self.timeout };
        let asked = Instant::now();
        let mut chatter_bytes = 0;
        let mut last_line = Vec::new();
        loop {
            let left = patience.saturating_sub(asked.elapsed());
            let line = match self.stdout.recv_timeout(left) {
                Ok(line) if !left.is_zero() => line,
                Err(RecvTimeoutError::Disconnected) => return Err(self.describe_exit()),
                _ => return Err(describe_timeout(patience, &last_line)),
            };
            if line.len() > MAX_RECORD_BYTES {
                return Err("floods its output: a line is longer than 1 MiB".to_owned());
            }
            if let Some(answer) = parse_answer_line(&line, case) {
                return answer.map_err(|cause| {
                    let line = excerpt(String::from_utf8_lossy(&line).trim());
                    format!("answered nonsense: {cause}\nIt wrote: {line}")
                });
            }
            chatter_bytes += line.len();
            if chatter_bytes > MAX_NOISE_BYTES {
                return Err("floods its output with lines that hold no answer".to_owned());
            }
            last_line = line;
        }
    }

    /// Makes sure that no further answer has come, or comes within the wait.
    fn expect_no_answer(&self, wait: Duration) -> Result<(), PortError> {
        let Some(case) = &self.last_case else { return Ok(()) };
        let start = Instant::now();
        while start.elapsed() <= GRACE_PERIOD
            && let Ok(line) = self.stdout.recv_timeout(wait.saturating_sub(start.elapsed()))
        {
            if let Some(Ok(_)) = parse_answer_line(&line, case) {
                let trouble = "floods its output: it gives more answers than it was asked for";
                return Err(self.kill_with_error(trouble.to_owned()));
            }
        }
        Ok(())
    }

    fn describe_exit(&self) -> String {
        match self.child.wait_timeout(GRACE_PERIOD) {
            Some(status) => format!("ended without answering ({status})"),
            None => "closed its output without answering".to_owned(),
        }
    }

    /// Stops the port, and gathers all that is known of the trouble.
    fn kill_with_error(&self, trouble: String) -> PortError {
        self.child.kill();
        let tail = self.stderr_tail.recv_timeout(GRACE_PERIOD).unwrap_or_default();
        PortError {
            message: trouble,
            answer_count: self.answer_count,
            last_question: self.last_case.map(Box::new),
            stderr_tail: String::from_utf8_lossy(&tail).into_owned(),
        }
    }
}

impl Port for ProcessPort {
    fn ask(&mut self, case: &Case, name: Option<&str>) -> Result<Record, PortError> {
        self.expect_no_answer(Duration::ZERO)?;
        self.last_case = Some(*case);
        let question = Writer { include_defaults: true, name, ..Writer::default() }
            .format_question(case)
            + "\n";
        // A port that has stopped reading shows below, by ending or by falling silent.
        if let Some(questions) = &self.stdin {
            let _ = questions.try_send(question);
        }
        let answer = self.await_answer(case).map_err(|trouble| self.kill_with_error(trouble))?;
        self.answer_count += 1;
        Ok(answer)
    }

    fn finish(&mut self) -> Result<(), PortError> {
        self.stdin = None;
        let start = Instant::now();
        let mut status = None;
        // Its output is read meanwhile, or a full pipe could keep it from ending.
        while status.is_none() && start.elapsed() < self.timeout {
            self.expect_no_answer(Duration::ZERO)?;
            status = self.child.wait_timeout(POLL_INTERVAL);
        }
        self.expect_no_answer(GRACE_PERIOD)?;
        match status {
            Some(status) if !status.success() => {
                self.last_case = None;
                return Err(self
                    .kill_with_error(format!("answered every call, but then failed ({status})")));
            }
            Some(_) => {}
            None => terminal::warn("the port did not end when its input did, and was stopped"),
        }
        Ok(())
    }
}

fn spawn_error(words: &[OsString], error: &io::Error) -> anyhow::Error {
    let program = sanitize(&words[0].to_string_lossy());
    let mut message = format!("the port `{program}` cannot start: {error}");
    if program.contains(' ') && words.len() == 1 {
        message += "; give the command and its arguments as separate words, without quotes";
    }
    anyhow!(message)
}

fn describe_timeout(patience: Duration, last_line: &[u8]) -> String {
    let hint = if last_line.is_empty() {
        "Does it end each answer with a newline, and flush?".to_owned()
    } else {
        let line = excerpt(String::from_utf8_lossy(last_line).trim());
        format!("An answer is a JSON object with `after`, on one line.\nIt last wrote: {line}")
    };
    format!("hangs: it gave no answer within the timeout of {} s. {hint}", patience.as_secs_f32())
}
