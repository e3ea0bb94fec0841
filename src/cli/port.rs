//! Runs a port as a child process, and sends it one call at a time over the step protocol.
//!
//! Each of its three pipes has its own thread, so a port that hangs or floods cannot block the
//! command.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use followspec_calls::Case;
use followspec_calls::port::{CallContext, Port, PortError};
use followspec_calls::record::{
    MAX_RECORD_BYTES, Record, Writer, parse_answer_line, transcode_to_utf8,
};
use followspec_common::text::{excerpt, sanitize};
use followspec_os::child::{ChildProcess, POLL_INTERVAL};

use crate::terminal;

/// Added to the timeout of the first answer.
const STARTUP_ALLOWANCE: Duration = Duration::from_secs(10);
/// How long to wait for a failed port to exit, and for the end of its stderr.
const GRACE_PERIOD: Duration = Duration::from_millis(500);
/// The most output that is tolerated between two answers.
const MAX_NOISE_BYTES: usize = 2 << 20;

pub struct ProcessPort {
    child: ChildProcess,
    /// `None` once closed.
    stdin: Option<SyncSender<String>>,
    stdout: Receiver<Vec<u8>>,
    stderr_tail: Receiver<Vec<u8>>,
    timeout: Duration,
    answer_count: u64,
    last_case: Option<Case>,
}

impl ProcessPort {
    pub fn spawn(argv: &[OsString], timeout: Duration) -> anyhow::Result<ProcessPort> {
        let (program, arguments) =
            argv.split_first().context("no command was given for the port")?;
        let ((child_stdin, stdin), (stdout, child_stdout), (stderr, child_stderr)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        let child = ChildProcess::spawn(program, |command| {
            command.args(arguments).stdin(child_stdin).stdout(child_stdout).stderr(child_stderr);
        })
        .map_err(|error| spawn_error(argv, &error))?;
        const NO_THREAD: &str = "cannot start a thread to talk to the port";
        Ok(ProcessPort {
            child,
            stdin: Some(spawn_writer(stdin).context(NO_THREAD)?),
            stdout: spawn_line_reader(stdout).context(NO_THREAD)?,
            stderr_tail: spawn_tail_reader(stderr).context(NO_THREAD)?,
            timeout,
            answer_count: 0,
            last_case: None,
        })
    }

    /// Reads lines until one is an answer. The error describes what the port did wrong.
    fn await_answer(&self, case: &Case) -> Result<Record, String> {
        let timeout =
            if self.answer_count == 0 { self.timeout + STARTUP_ALLOWANCE } else { self.timeout };
        let start = Instant::now();
        let mut noise_bytes = 0;
        let mut last_line = Vec::new();
        loop {
            let remaining = timeout.saturating_sub(start.elapsed());
            let line = match self.stdout.recv_timeout(remaining) {
                Ok(line) if !remaining.is_zero() => line,
                Err(RecvTimeoutError::Disconnected) => return Err(self.describe_exit()),
                _ => return Err(describe_timeout(timeout, &last_line)),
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
            noise_bytes += line.len();
            if noise_bytes > MAX_NOISE_BYTES {
                return Err("floods its output with lines that hold no answer".to_owned());
            }
            last_line = line;
        }
    }

    /// Fails if an unrequested answer has arrived, or arrives within `wait`.
    fn expect_no_answer(&self, wait: Duration) -> Result<(), PortError> {
        let Some(case) = &self.last_case else { return Ok(()) };
        let start = Instant::now();
        while start.elapsed() <= GRACE_PERIOD
            && let Ok(line) = self.stdout.recv_timeout(wait.saturating_sub(start.elapsed()))
        {
            if let Some(Ok(_)) = parse_answer_line(&line, case) {
                let message = "floods its output: it gives more answers than it was asked for";
                return Err(self.kill_with_error(message.to_owned()));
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

    fn kill_with_error(&self, message: String) -> PortError {
        self.child.kill();
        let tail = self.stderr_tail.recv_timeout(GRACE_PERIOD).unwrap_or_default();
        PortError {
            message,
            answer_count: self.answer_count,
            last_question: self.last_case.map(Box::new),
            stderr_tail: String::from_utf8_lossy(&tail).into_owned(),
        }
    }
}

impl Port for ProcessPort {
    fn ask(
        &mut self,
        case: &Case,
        CallContext { name, parameters }: CallContext,
    ) -> Result<Record, PortError> {
        self.expect_no_answer(Duration::ZERO)?;
        self.last_case = Some(*case);
        let writer = Writer { include_defaults: true, name, parameters, ..Writer::default() };
        // A port that has stopped reading is detected below, when it exits or times out.
        if let Some(stdin) = &self.stdin {
            let _ = stdin.try_send(writer.format_question(case) + "\n");
        }
        let answer = self.await_answer(case).map_err(|message| self.kill_with_error(message))?;
        self.answer_count += 1;
        Ok(answer)
    }

    fn finish(&mut self) -> Result<(), PortError> {
        self.stdin = None;
        let start = Instant::now();
        let mut status = None;
        // Keep draining its output, or a full pipe could stop it from exiting.
        while status.is_none() && start.elapsed() < self.timeout {
            self.expect_no_answer(Duration::ZERO)?;
            status = self.child.wait_timeout(POLL_INTERVAL);
        }
        self.expect_no_answer(GRACE_PERIOD)?;
        match status {
            Some(status) if !status.success() => {
                self.last_case = None;
                let message = format!("answered every call, but then failed ({status})");
                return Err(self.kill_with_error(message));
            }
            Some(_) => {}
            None => terminal::warn("the port did not end when its input did, and was stopped"),
        }
        Ok(())
    }
}

fn spawn_error(argv: &[OsString], error: &io::Error) -> anyhow::Error {
    let program = sanitize(&argv[0].to_string_lossy());
    let mut message = format!("the port `{program}` cannot start: {error}");
    if program.contains(' ') && argv.len() == 1 {
        message += "; give the command and its arguments as separate words, without quotes";
    }
    anyhow!(message)
}

fn describe_timeout(timeout: Duration, last_line: &[u8]) -> String {
    let hint = if last_line.is_empty() {
        "Does it end each answer with a newline, and flush?".to_owned()
    } else {
        let line = excerpt(String::from_utf8_lossy(last_line).trim());
        format!("An answer is a JSON object with `after`, on one line.\nIt last wrote: {line}")
    };
    format!("hangs: it gave no answer within the timeout of {} s. {hint}", timeout.as_secs_f32())
}

const CHANNEL_CAPACITY: usize = 16;
const TAIL_BYTES: usize = 2000;

/// Writes each string that is sent. Dropping the sender closes the pipe.
fn spawn_writer(mut pipe: impl Write + Send + 'static) -> io::Result<SyncSender<String>> {
    let (sender, receiver) = sync_channel::<String>(CHANNEL_CAPACITY);
    let write_lines = move || receiver.iter().try_for_each(|line| pipe.write_all(line.as_bytes()));
    thread::Builder::new().spawn(write_lines)?;
    Ok(sender)
}

/// Sends each line read. An overlong line is split into pieces that are still too long for a
/// record.
fn spawn_line_reader(pipe: impl Read + Send + 'static) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = sync_channel(CHANNEL_CAPACITY);
    thread::Builder::new().spawn(move || {
        let mut pipe = BufReader::new(transcode_to_utf8(pipe));
        loop {
            let mut line = Vec::new();
            let read = pipe.by_ref().take(MAX_RECORD_BYTES as u64 + 1).read_until(b'\n', &mut line);
            if read.is_err() || line.is_empty() || sender.send(line).is_err() {
                break;
            }
        }
    })?;
    Ok(receiver)
}

/// Sends the last [`TAIL_BYTES`] of the stream when it ends.
fn spawn_tail_reader(mut pipe: impl Read + Send + 'static) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = sync_channel(1);
    thread::Builder::new().spawn(move || {
        let mut tail = Vec::new();
        let mut buffer = [0; 8192];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            tail.extend_from_slice(&buffer[..length]);
            tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
        }
        sender.send(tail)
    })?;
    Ok(receiver)
}
