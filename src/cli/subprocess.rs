//! Another program, asked one call at a time over the step protocol.
//!
//! A thread tends each of its three pipes, so that nothing it does or fails to do can block us. It
//! runs in a process group of its own, so that whatever it starts is stopped with it.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use followspec::call::Case;
use followspec::port::{Port, PortError};
use followspec::record::{MAX_RECORD_BYTES, Record, Writer, decoded, read_answer};
use followspec::text::{count, excerpt, printable};

/// The first answer gets this much longer.
const START_UP: Duration = Duration::from_secs(10);
/// How long a port that is done gets to exit, and its last words to arrive.
const GRACE: Duration = Duration::from_millis(500);
/// More than this between two answers is a flood.
const MAX_CHATTER_BYTES: usize = 2 << 20;
const STDERR_TAIL_BYTES: usize = 2000;

type Child = Arc<Mutex<Box<dyn ChildWrapper>>>;

pub struct Subprocess {
    child: Child,
    questions: Option<SyncSender<String>>,
    lines: Receiver<Vec<u8>>,
    stderr_tail: Receiver<Vec<u8>>,
    timeout: Duration,
    answered: u64,
    last_case: Option<Case>,
}

impl Subprocess {
    pub fn start(command: &[OsString], timeout: Duration) -> Result<Subprocess, PortError> {
        let Some((program, arguments)) = command.split_first() else {
            return Err(PortError("no command was given for the port".to_owned()));
        };
        let mut command = CommandWrap::with_new(program, |it| {
            it.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn().map_err(|error| {
            let program = printable(&program.to_string_lossy());
            let hint = match program.contains(' ') && arguments.is_empty() {
                true => "; give the command and its arguments as separate words, without quotes",
                false => "",
            };
            PortError(format!("the port `{program}` cannot start: {error}{hint}"))
        })?;
        Ok(Subprocess {
            questions: Some(feed(child.stdin().take().expect("it is piped"))),
            lines: lines(child.stdout().take().expect("it is piped")),
            stderr_tail: tail(child.stderr().take().expect("it is piped")),
            child: Arc::new(Mutex::new(child)),
            timeout,
            answered: 0,
            last_case: None,
        })
    }

    /// A way to stop the port from elsewhere, such as a signal handler.
    pub fn stopper(&self) -> impl Fn() + Send + use<> {
        let child = Arc::downgrade(&self.child);
        move || child.upgrade().iter().for_each(stop)
    }

    fn expect_silence(&mut self, wait: Duration) -> Result<(), PortError> {
        let (Some(case), start) = (self.last_case, Instant::now()) else { return Ok(()) };
        while start.elapsed() <= GRACE
            && let Ok(line) = self.lines.recv_timeout(wait.saturating_sub(start.elapsed()))
        {
            if let Some(Ok(_)) = read_answer(&line, &case) {
                return Err(
                    self.failure("floods its output: it gives more answers than it was asked for")
                );
            }
        }
        Ok(())
    }

    fn ending(&self) -> String {
        let start = Instant::now();
        while start.elapsed() < GRACE {
            if let Ok(Some(status)) =
                self.child.lock().unwrap_or_else(PoisonError::into_inner).try_wait()
            {
                return format!("ended without answering ({status})");
            }
            thread::sleep(Duration::from_millis(5));
        }
        "closed its output without answering".to_owned()
    }

    fn failure(&self, trouble: &str) -> PortError {
        stop(&self.child);
        let mut message = format!("after {}, the port {trouble}", count(self.answered, "answer"));
        if let Some(case) = &self.last_case {
            message += &format!(
                "\nThe last call, less its defaults: {}",
                Writer::default().question(case)
            );
        }
        let tail = self.stderr_tail.recv_timeout(GRACE).unwrap_or_default();
        if !tail.trim_ascii().is_empty() {
            message += "\nThe end of its standard error:";
            for line in String::from_utf8_lossy(tail.trim_ascii_end()).lines() {
                message += &format!("\n  {}", printable(&line.replace('\t', "  ")));
            }
        }
        PortError(message)
    }
}

impl Port for Subprocess {
    fn ask(&mut self, case: &Case) -> Result<Record, PortError> {
        self.expect_silence(Duration::ZERO)?;
        self.last_case = Some(*case);
        let question = Writer { full: true, ..Writer::default() }.question(case) + "\n";
        // A port that has stopped reading shows below, by ending or by falling silent.
        if let Some(questions) = &self.questions {
            let _ = questions.try_send(question);
        }

        let patience = self.timeout + if self.answered == 0 { START_UP } else { Duration::ZERO };
        let (asked, mut chatter) = (Instant::now(), 0);
        let trouble = loop {
            let left = patience.saturating_sub(asked.elapsed());
            let line = match self.lines.recv_timeout(left) {
                Ok(line) if !left.is_zero() => line,
                Err(RecvTimeoutError::Disconnected) => break self.ending(),
                _ => break silence(patience, chatter),
            };
            chatter += line.len();
            if line.len() > MAX_RECORD_BYTES {
                break "floods its output: a line is longer than 1 MiB".to_owned();
            }
            match read_answer(&line, case) {
                Some(Ok(record)) => {
                    self.answered += 1;
                    return Ok(record);
                }
                Some(Err(cause)) => {
                    let line = excerpt(String::from_utf8_lossy(&line).trim());
                    break format!("answered nonsense: {cause}\nIt wrote: {line}");
                }
                None if chatter > MAX_CHATTER_BYTES => {
                    break "floods its output with lines that hold no answer".to_owned();
                }
                None => {}
            }
        };
        Err(self.failure(&trouble))
    }

    fn finish(&mut self) -> Result<(), PortError> {
        self.questions = None;
        self.expect_silence(GRACE)
    }
}

impl Drop for Subprocess {
    fn drop(&mut self) {
        stop(&self.child);
    }
}

fn stop(child: &Child) {
    // This fails only if nothing is left to stop.
    let _ = child.lock().unwrap_or_else(PoisonError::into_inner).kill();
}

fn silence(patience: Duration, chatter: usize) -> String {
    let hint = match chatter {
        0 => "Does it end each answer with a newline, and flush?",
        _ => "It wrote only lines that hold no JSON object.",
    };
    format!("hangs: it gave no answer within the timeout of {} s. {hint}", patience.as_secs_f32())
}

fn feed(mut stdin: impl Write + Send + 'static) -> SyncSender<String> {
    let (sender, questions) = sync_channel::<String>(16);
    thread::spawn(move || questions.iter().try_for_each(|it| stdin.write_all(it.as_bytes())));
    sender
}

fn lines(stdout: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = sync_channel(16);
    thread::spawn(move || {
        let mut stdout = BufReader::new(decoded(stdout));
        loop {
            let mut line = Vec::new();
            let read = (&mut stdout).take(MAX_RECORD_BYTES as u64 + 1).read_until(b'\n', &mut line);
            if !matches!(read, Ok(1..)) || sender.send(line).is_err() {
                break;
            }
        }
    });
    receiver
}

/// Sends the last of the stream when it ends.
fn tail(mut stderr: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = sync_channel(1);
    thread::spawn(move || {
        let (mut tail, mut buffer) = (Vec::new(), [0; 8192]);
        while let Ok(length @ 1..) = stderr.read(&mut buffer) {
            tail.extend_from_slice(&buffer[..length]);
            tail.drain(..tail.len().saturating_sub(STDERR_TAIL_BYTES));
        }
        sender.send(tail)
    });
    receiver
}
