//! A thread tends each of a port's three pipes, so that nothing it does or fails to do can block us.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use followspec_calls::record::{MAX_RECORD_BYTES, transcode_to_utf8};

const CHANNEL_CAPACITY: usize = 16;
const TAIL_BYTES: usize = 2000;

/// Writes whatever is sent. Dropping the sender closes the pipe.
pub fn spawn_writer(mut pipe: impl Write + Send + 'static) -> io::Result<SyncSender<String>> {
    let (sender, receiver) = sync_channel::<String>(CHANNEL_CAPACITY);
    thread::Builder::new().spawn(move || {
        for line in receiver {
            if pipe.write_all(line.as_bytes()).is_err() {
                break;
            }
        }
    })?;
    Ok(sender)
}

/// Sends each line. One that is too long for a record is sent in pieces that are too long too.
pub fn spawn_line_reader(pipe: impl Read + Send + 'static) -> io::Result<Receiver<Vec<u8>>> {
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

/// Sends the last of the stream when it ends.
pub fn spawn_tail_reader(mut pipe: impl Read + Send + 'static) -> io::Result<Receiver<Vec<u8>>> {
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
