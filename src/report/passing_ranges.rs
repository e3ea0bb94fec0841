//! Says in words at which values of a sweep's only key the expectations hold.

use std::ops::RangeInclusive;

use followspec_calls::DisplayValue;
use followspec_common::text::{excerpt, join_with_and, pluralize};
use followspec_scenario::SweepAxis;
use followspec_spec::fields::Value;

const MAX_LISTED: usize = 8;

/// The stretches of consecutive steps at which every expectation was judged, and held.
pub struct PassingRanges<'a> {
    axis: &'a SweepAxis,
    /// Whether neighbouring steps form a range. In an unsorted list, a value that fails may lie between.
    is_ordered: bool,
    /// The first few.
    listed: Vec<RangeInclusive<u64>>,
    count: usize,
    last_step: Option<u64>,
    /// At how many steps none failed, but one was not judged.
    pub unjudged: u64,
}

impl<'a> PassingRanges<'a> {
    pub fn new(axis: &'a SweepAxis) -> Self {
        let is_sorted = axis.list.is_sorted() || axis.list.iter().rev().is_sorted();
        let is_ordered = is_sorted && !matches!(axis.value(0), Value::Flag(_));
        PassingRanges {
            axis,
            is_ordered,
            listed: Vec::new(),
            count: 0,
            last_step: None,
            unjudged: 0,
        }
    }

    /// Steps must come in order.
    pub fn add(&mut self, step: u64) {
        let continues = self.is_ordered && self.last_step.is_some_and(|last| last + 1 == step);
        self.last_step = Some(step);
        self.count += usize::from(!continues);
        if self.count <= MAX_LISTED {
            let first = self.listed.pop_if(|_| continues).map_or(step, |range| *range.start());
            self.listed.push(first..=step);
        }
    }

    pub fn to_text(&self) -> String {
        let mut text = self.ranges_text();
        if self.unjudged > 0 {
            let values = pluralize(self.unjudged, "other value");
            text += &format!("At {values} none fails, but one is not judged.\n");
        }
        text
    }

    fn ranges_text(&self) -> String {
        let key = excerpt(&self.axis.name);
        if self.count == 0 {
            return format!("The expectations hold for no value of {key} that was tried.\n");
        }
        let describe = |range: &RangeInclusive<u64>| {
            let [first, last] =
                [range.start(), range.end()].map(|&step| DisplayValue(self.axis.value(step)));
            if range.start() == range.end() {
                format!("at {first}")
            } else {
                format!("from {first} to {last}")
            }
        };
        let hidden = (self.count - self.listed.len()) as u64;
        let more = (hidden > 0).then(|| format!("in {}", pluralize(hidden, "more range")));
        let ranges = join_with_and(self.listed.iter().map(describe).chain(more));
        format!("Of the values tried, the expectations hold for {key} {ranges}.\n")
    }
}
