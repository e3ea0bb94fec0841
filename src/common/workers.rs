//! Splits work across threads ([`Workers`]) and machines ([`Shard`]). Results are consumed in job
//! order, so they do not depend on the number of either.

use std::fmt::{self, Display};
use std::ops::{ControlFlow, Range};

/// An executor of numbered jobs. The command line supplies a thread pool; a browser may have no
/// threads.
pub trait Workers {
    /// Runs `work` on each job, and passes the results to `consume` in job order until it breaks.
    fn map_ordered<T: Send, B>(
        &self,
        jobs: Range<u64>,
        work: impl Fn(u64) -> T + Sync,
        consume: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B>;

    /// Like [`Workers::map_ordered`], with one job for each of the [`chunks`] of `indices`.
    fn map_chunks<T: Send, B>(
        &self,
        indices: Range<u64>,
        size: u64,
        work: impl Fn(Range<u64>) -> T + Sync,
        consume: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let jobs = indices.start / size..indices.end.div_ceil(size);
        self.map_ordered(jobs, |job| work(chunk(&indices, size, job)), consume)
    }
}

/// Splits a range at the multiples of `size`, so that chunk boundaries do not depend on the shard.
pub fn chunks(indices: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    (indices.start / size..indices.end.div_ceil(size)).map(move |nth| chunk(&indices, size, nth))
}

fn chunk(indices: &Range<u64>, size: u64, nth: u64) -> Range<u64> {
    indices.start.max(nth * size)..indices.end.min((nth + 1) * size)
}

/// Runs every job on the calling thread.
#[derive(Clone, Copy)]
pub struct Sequential;

impl Workers for Sequential {
    fn map_ordered<T: Send, B>(
        &self,
        jobs: Range<u64>,
        work: impl Fn(u64) -> T + Sync,
        consume: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        jobs.map(work).try_for_each(consume)
    }
}

/// Shard `index` of `count` equal shards of a job, written `I/N`. The index starts at 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// This shard's part of `0..total`.
    pub fn range(self, total: u64) -> Range<u64> {
        let boundary =
            |index: u64| (u128::from(total) * u128::from(index) / u128::from(self.count)) as u64;
        boundary(self.index - 1)..boundary(self.index)
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        if let Some((index, count)) = text.split_once('/')
            && let Ok(index) = index.parse()
            && let Ok(count) = count.parse()
            && (1..=count).contains(&index)
        {
            return Ok(Shard { index, count });
        }
        Err("a shard is I/N, with I from 1 to N: for example 1/4 to 4/4")
    }
}
