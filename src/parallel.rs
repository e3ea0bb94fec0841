//! Work on every core, with results in an order that does not depend on the cores.

use std::ops::{ControlFlow, Range};
use std::sync::mpsc::sync_channel;

/// How many results a thread may be ahead of the consumer. This bounds the memory.
const LEAD: usize = 8;

/// Does each job on one of the threads, and hands the results to `consume` in the jobs' order,
/// until it breaks.
pub fn in_order<T: Send, B>(
    threads: usize,
    jobs: Range<u64>,
    work: impl Fn(u64) -> T + Sync,
    mut consume: impl FnMut(T) -> ControlFlow<B>,
) -> ControlFlow<B> {
    if threads <= 1 {
        return jobs.map(work).try_for_each(consume);
    }
    std::thread::scope(|scope| {
        let spawn = |thread: usize| {
            let (sender, receiver) = sync_channel(LEAD);
            let mine = jobs.clone().skip(thread).step_by(threads);
            scope.spawn({
                let work = &work;
                move || mine.map(work).try_for_each(|result| sender.send(result).ok())
            });
            receiver
        };
        let receivers: Vec<_> = (0..threads).map(spawn).collect();
        receivers.iter().cycle().map_while(|it| it.recv().ok()).try_for_each(&mut consume)
    })
}

/// One of several equal parts of a job, for machines that share it. Parts count from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    part: u64,
    of: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { part: 1, of: 1 };

    /// This shard's stretch of `0..total`.
    pub fn range(self, total: u64) -> Range<u64> {
        let edge = |part: u64| (u128::from(total) * u128::from(part) / u128::from(self.of)) as u64;
        edge(self.part - 1)..edge(self.part)
    }
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        match text.split_once('/').map(|(part, of)| (part.parse(), of.parse())) {
            Some((Ok(part), Ok(of))) if (1..=of).contains(&part) => Ok(Shard { part, of }),
            _ => Err("a shard is I/N, with I from 1 to N: for example 1/4 to 4/4"),
        }
    }
}
