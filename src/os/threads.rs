//! [`Workers`] on scoped threads: an ordered parallel map. Results are consumed in job order, so
//! output does not depend on the number of threads.

use std::ops::{ControlFlow, Range};
use std::sync::mpsc::sync_channel;
use std::thread::Builder;

use followspec_common::workers::{Sequential, Workers};

/// How many results a thread may be ahead of the consumer. This bounds memory use.
const CHANNEL_CAPACITY: usize = 8;
const MAX_THREADS_PER_CORE: usize = 2;

/// A number of threads. Jobs are assigned round-robin.
#[derive(Clone, Copy)]
pub struct Threads(pub usize);

impl Threads {
    /// The requested number, or one for each core. It is capped, since far more threads than cores
    /// gain nothing, and their stacks could exhaust a memory limit.
    pub fn at_most(requested: Option<usize>) -> Threads {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Threads(requested.unwrap_or(cores).min(MAX_THREADS_PER_CORE * cores))
    }
}

impl Workers for Threads {
    fn map_ordered<T: Send, B>(
        &self,
        jobs: Range<u64>,
        work: impl Fn(u64) -> T + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Threads(count) = *self;
        if count <= 1 {
            return Sequential.map_ordered(jobs, work, consume);
        }
        std::thread::scope(|scope| {
            let mut receivers = Vec::new();
            for thread in 0..count {
                let (sender, receiver) = sync_channel(CHANNEL_CAPACITY);
                let mut results = jobs.clone().skip(thread).step_by(count).map(&work);
                let send_all = move || results.try_for_each(|result| sender.send(result));
                let spawned = Builder::new().spawn_scoped(scope, send_all);
                receivers.push(spawned.is_ok().then_some(receiver));
            }
            for (job, receiver) in jobs.clone().zip(receivers.iter().cycle()) {
                let result = match receiver {
                    Some(receiver) => {
                        receiver.recv().expect("a thread ends only after its last job")
                    }
                    // That thread could not be spawned, so run its jobs here.
                    None => work(job),
                };
                consume(result)?;
            }
            ControlFlow::Continue(())
        })
    }
}
