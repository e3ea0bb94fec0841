//! Work on several cores.

use std::ops::{ControlFlow, Range};
use std::sync::mpsc::sync_channel;

use followspec::parallel::{OneByOne, Workers};

/// How many results a thread may be ahead of the consumer. This bounds the memory.
const LEAD: usize = 8;

/// So many threads, which take the jobs in turn.
#[derive(Clone, Copy)]
pub struct Threads(pub usize);

impl Workers for Threads {
    fn in_order<T: Send, B>(
        &self,
        jobs: Range<u64>,
        work: impl Fn(u64) -> T + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Threads(count) = *self;
        if count <= 1 {
            return OneByOne.in_order(jobs, work, consume);
        }
        std::thread::scope(|scope| {
            let mut receivers = Vec::new();
            for thread in 0..count {
                let (sender, receiver) = sync_channel(LEAD);
                let own_jobs = jobs.clone().skip(thread).step_by(count);
                let work = &work;
                scope.spawn(move || {
                    for job in own_jobs {
                        if sender.send(work(job)).is_err() {
                            break;
                        }
                    }
                });
                receivers.push(receiver);
            }
            for receiver in receivers.iter().cycle() {
                let Ok(result) = receiver.recv() else { break };
                consume(result)?;
            }
            ControlFlow::Continue(())
        })
    }
}
