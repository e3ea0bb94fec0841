//! Work on several cores.

use std::ops::{ControlFlow, Range};
use std::sync::mpsc::sync_channel;
use std::thread::Builder;

use followspec_common::parallel::{Sequential, Workers};

/// How many results a thread may be ahead of the consumer. This bounds the memory.
const CHANNEL_CAPACITY: usize = 8;
const MAX_THREADS_PER_CORE: usize = 2;

/// So many threads, which take the jobs in turn.
#[derive(Clone, Copy)]
pub struct Threads(pub usize);

impl Threads {
    /// One for each core, or as many as are wanted. Far more than the cores would gain nothing, and
    /// their stacks could take all the memory that a process is allowed.
    pub fn at_most(wanted: Option<usize>) -> Threads {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Threads(wanted.unwrap_or(cores).min(MAX_THREADS_PER_CORE * cores))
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
                let own_jobs = jobs.clone().skip(thread).step_by(count);
                let work = &work;
                let spawned = Builder::new().spawn_scoped(scope, move || {
                    for job in own_jobs {
                        if sender.send(work(job)).is_err() {
                            break;
                        }
                    }
                });
                receivers.push(spawned.is_ok().then_some(receiver));
            }
            for (job, receiver) in jobs.clone().zip(receivers.iter().cycle()) {
                let result = match receiver {
                    Some(receiver) => {
                        receiver.recv().expect("a thread ends only after its last job")
                    }
                    // The system would not start that thread, so this one does its jobs.
                    None => work(job),
                };
                consume(result)?;
            }
            ControlFlow::Continue(())
        })
    }
}
