//! Another program, asked one call at a time over the step protocol.

use std::ffi::OsString;
use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use followspec_calls::Case;
use followspec_calls::port::{Port, PortError};
use followspec_calls::record::{MAX_RECORD_BYTES, Record, Writer, read_answer};
use followspec_common::text::{excerpt, printable};

use super::{pipes, terminal};
use followspec_os::child::{Child, POLL};

/// The first answer gets this much longer.
const START_UP: Duration = Duration::from_secs(10);
/// How long a port that has fallen silent gets to exit, and its last words to arrive.
const GRACE: Duration = Duration::from_millis(500);
/// More than this between two answers is a flood.
const MAX_CHATTER_BYTES: usize = 2 << 20;

pub struct Subprocess {
    child: Child,
    /// `None` once there are no more.
    questions: Option<SyncSender<String>>,
    lines: Receiver<Vec<u8>>,
    stderr_tail: Receiver<Vec<u8>>,
    timeout: Duration,
    answers: u64,
    last_question: Option<Case>,
}

impl Subprocess {
    pub fn start(words: &[OsString], timeout: Duration) -> anyhow::Result<Subprocess> {
        let (program, arguments) =
            words.split_first().context("no command was given for the port")?;
        let ((its_stdin, stdin), (stdout, its_stdout), (stderr, its_stderr)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        let child = Child::spawn(program, |command| {
            command.args(arguments).stdin(its_stdin).stdout(its_stdout).stderr(its_stderr);
        })
        .map_err(|error| cannot_start(words, &error))?;
        const NO_THREAD: &str = "cannot start a thread to talk to the port";
        Ok(Subprocess {
            child,
            questions: Some(pipes::feed(stdin).context(NO_THREAD)?),
            lines: pipes::lines(stdout).context(NO_THREAD)?,
            stderr_tail: pipes::tail(stderr).context(NO_THREAD)?,
            timeout,
            answers: 0,
            last_question: None,
        })
    }

    /// The answer, or else the trouble.
    fn await_answer(&self, case: &Case) -> Result<Record, String> {
        let patience = if self.answers == 0 { self.timeout + START_UP } else { self.timeout };
        let asked = Instant::now();
        let mut chatter_bytes = 0;
        let mut last_line = Vec::new();
        loop {
            let left = patience.saturating_sub(asked.elapsed());
            let line = match self.lines.recv_timeout(left) {
                Ok(line) if !left.is_zero() => line,
                Err(RecvTimeoutError::Disconnected) => return Err(self.ending()),
                _ => return Err(silence(patience, &last_line)),
            };
            if line.len() > MAX_RECORD_BYTES {
                return Err("floods its output: a line is longer than 1 MiB".to_owned());
            }
            if let Some(answer) = read_answer(&line, case) {
                return answer.map_err(|cause| {
                    let line = excerpt(String::from_utf8_lossy(&line).trim());
                    format!("answered nonsense: {cause}\nIt wrote: {line}")
                });
            }
            chatter_bytes += line.len();
            if chatter_bytes > MAX_CHATTER_BYTES {
                return Err("floods its output with lines that hold no answer".to_owned());
            }
            last_line = line;
        }
    }

    /// Makes sure that no further answer has come, or comes within the wait.
    fn expect_silence(&self, wait: Duration) -> Result<(), PortError> {
        let Some(case) = &self.last_question else { return Ok(()) };
        let start = Instant::now();
        while start.elapsed() <= GRACE
            && let Ok(line) = self.lines.recv_timeout(wait.saturating_sub(start.elapsed()))
        {
            if let Some(Ok(_)) = read_answer(&line, case) {
                let trouble = "floods its output: it gives more answers than it was asked for";
                return Err(self.failure(trouble.to_owned()));
            }
        }
        Ok(())
    }

    fn ending(&self) -> String {
        match self.child.status_within(GRACE) {
            Some(status) => format!("ended without answering ({status})"),
            None => "closed its output without answering".to_owned(),
        }
    }

    /// Stops the port, and gathers all that is known of the trouble.
    fn failure(&self, trouble: String) -> PortError {
        self.child.stop();
        let tail = self.stderr_tail.recv_timeout(GRACE).unwrap_or_default();
        PortError {
            trouble,
            answers: self.answers,
            last_question: self.last_question.map(Box::new),
            last_words: String::from_utf8_lossy(&tail).into_owned(),
        }
    }
}

impl Port for Subprocess {
    fn ask(&mut self, case: &Case, name: Option<&str>) -> Result<Record, PortError> {
        self.expect_silence(Duration::ZERO)?;
        self.last_question = Some(*case);
        let question = Writer { full: true, name, ..Writer::default() }.question(case) + "\n";
        // A port that has stopped reading shows below, by ending or by falling silent.
        if let Some(questions) = &self.questions {
            let _ = questions.try_send(question);
        }
        let answer = self.await_answer(case).map_err(|trouble| self.failure(trouble))?;
        self.answers += 1;
        Ok(answer)
    }

    fn finish(&mut self) -> Result<(), PortError> {
        self.questions = None;
        let start = Instant::now();
        let mut status = None;
        // Its output is read meanwhile, or a full pipe could keep it from ending.
        while status.is_none() && start.elapsed() < self.timeout {
            self.expect_silence(Duration::ZERO)?;
            status = self.child.status_within(POLL);
        }
        self.expect_silence(GRACE)?;
        match status {
            Some(status) if !status.success() => {
                self.last_question = None;
                return Err(
                    self.failure(format!("answered every call, but then failed ({status})"))
                );
            }
            Some(_) => {}
            None => terminal::warn("the port did not end when its input did, and was stopped"),
        }
        Ok(())
    }
}

fn cannot_start(words: &[OsString], error: &io::Error) -> anyhow::Error {
    let program = printable(&words[0].to_string_lossy());
    let mut message = format!("the port `{program}` cannot start: {error}");
    if program.contains(' ') && words.len() == 1 {
        message += "; give the command and its arguments as separate words, without quotes";
    }
    anyhow!(message)
}

fn silence(patience: Duration, last_line: &[u8]) -> String {
    let hint = if last_line.is_empty() {
        "Does it end each answer with a newline, and flush?".to_owned()
    } else {
        let line = excerpt(String::from_utf8_lossy(last_line).trim());
        format!("An answer is a JSON object with `after`, on one line.\nIt last wrote: {line}")
    };
    format!("hangs: it gave no answer within the timeout of {} s. {hint}", patience.as_secs_f32())
}
