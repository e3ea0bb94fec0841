//! Sharing work among threads and machines, with results that do not depend on either.

use std::fmt::{self, Display};
use std::ops::{ControlFlow, Range};

/// Whoever does numbered jobs. The command line has threads; a browser may have none.
pub trait Workers {
    /// Does each job, and hands the results to `consume` in the jobs' order, until it breaks.
    fn map_ordered<T: Send, B>(
        &self,
        jobs: Range<u64>,
        work: impl Fn(u64) -> T + Sync,
        consume: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B>;
}

/// The caller's own thread.
#[derive(Clone, Copy)]
pub struct Sequential;

impl Workers for Sequential {
    fn map_ordered<T: Send, B>(
        &self,
        jobs: Range<u64>,
        work: impl Fn(u64) -> T + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for job in jobs {
            consume(work(job))?;
        }
        ControlFlow::Continue(())
    }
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

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.of)
    }
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        if let Some((part, of)) = text.split_once('/')
            && let Ok(part) = part.parse()
            && let Ok(of) = of.parse()
            && (1..=of).contains(&part)
        {
            return Ok(Shard { part, of });
        }
        Err("a shard is I/N, with I from 1 to N: for example 1/4 to 4/4")
    }
}
