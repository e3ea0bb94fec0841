//! Splits the calls of a run or a log into histories, and keeps what the laws and the properties
//! remember of each, in constant memory.
//!
//! A follower's calls form one history for as long as each continues the last. See
//! [`followspec_calls::History`].

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use followspec_calls::{Case, LawSet, Step};
use followspec_common::text::{group_digits, pluralize};
use followspec_spec::{Entity, Law, Reading};
use lru::LruCache;

use crate::property::{CallLocation, CallObservation, PropertyMonitor, PropertyTallies};

/// How many of the latest calls are kept, of all followers together, for a counterexample's history.
pub const MAX_RECENT_CALLS: usize = 20_000;

/// How many of a log's names can have a history open at once.
const MAX_NAMES: usize = 4096;

/// The open history of each follower. Followers are numbered from 0.
#[derive(Default)]
pub struct Histories {
    open: Vec<Option<OpenHistory>>,
    /// With the number of each one's history. Empty unless some property uses time.
    recent: VecDeque<(u64, Step)>,
    pub counts: HistoryCounts,
}

struct OpenHistory {
    number: u64,
    calls: u64,
    after: Entity,
    reading: Reading,
    held_laws: LawSet,
    /// For each law, the line or the frame at which it last began to hold.
    held_since: [u64; Law::ALL.len()],
    monitors: Vec<PropertyMonitor>,
    /// Those of the follower's first history, which run on through the later ones. Empty in the first.
    joined: Vec<PropertyMonitor>,
}

/// Where a follower's next call belongs.
#[derive(Clone, Copy)]
pub struct Position {
    follower: usize,
    /// The field that keeps it from continuing the open history.
    discontinuity: Option<&'static str>,
    /// The laws that held on the call before it, if it continues a history.
    pub held_laws: LawSet,
}

#[derive(Clone, Debug, Default)]
pub struct HistoryCounts {
    pub histories: u64,
    /// For each field, how many histories began because it had changed.
    pub histories_begun_by: BTreeMap<&'static str, u64>,
    /// For each of those fields, the first such call.
    first_begun_by: BTreeMap<&'static str, CallLocation>,
}

impl Histories {
    pub fn locate(&self, follower: usize, case: &Case) -> Position {
        let mut position = Position { follower, discontinuity: None, held_laws: LawSet::EMPTY };
        if let Some(Some(open)) = self.open.get(follower) {
            let field = case.discontinuity(&open.after).map(|field| field.key());
            position.discontinuity = (case.reading != open.reading).then_some("reading").or(field);
            if position.discontinuity.is_none() {
                position.held_laws = open.held_laws;
            }
        }
        position
    }

    /// The earliest line or frame since which one of these laws over time has held, if one held on
    /// the call before. It must be asked before the call is added.
    pub fn applied_since(&self, position: Position, laws: LawSet) -> Option<u64> {
        let open = self.open.get(position.follower)?.as_ref()?;
        let continued =
            laws.iter().filter(|&law| law.uses_time() && position.held_laws.contains(law));
        continued.map(|law| open.held_since[law as usize]).min()
    }

    /// Ends the follower's history, so that its next call begins a new one.
    pub fn end(&mut self, follower: usize) {
        self.open.get_mut(follower).map(Option::take);
    }

    /// Adds the call at its position, and checks the properties on it.
    pub fn add(
        &mut self,
        Position { follower, discontinuity, .. }: Position,
        call: CallObservation,
        held_laws: LawSet,
        location: CallLocation,
        properties: &mut PropertyTallies,
    ) {
        let Histories { open, recent, counts } = self;
        if follower >= open.len() {
            open.resize_with(follower + 1, || None);
        }
        let mut joined = Vec::new();
        if let Some(field) = discontinuity {
            *counts.histories_begun_by.entry(field).or_default() += 1;
            counts.first_begun_by.entry(field).or_insert(location);
            if let Some(last) = open[follower].take().filter(|_| properties.uses_time()) {
                joined = if last.joined.is_empty() { last.monitors } else { last.joined };
            }
        }
        let (after, reading) = (call.step.outcome.after, call.step.case.reading);
        let history = open[follower].get_or_insert_with(|| {
            counts.histories += 1;
            let (number, monitors) = (counts.histories, properties.monitors());
            let (held_laws, held_since) = (LawSet::EMPTY, [0; _]);
            OpenHistory {
                number,
                calls: 0,
                after,
                reading,
                held_laws,
                held_since,
                monitors,
                joined,
            }
        });
        for law in held_laws.difference(history.held_laws).iter() {
            history.held_since[law as usize] = location.line_or_frame();
        }
        (history.after, history.held_laws) = (after, held_laws);
        history.calls += 1;
        if properties.uses_time() {
            if recent.len() == MAX_RECENT_CALLS {
                recent.pop_front();
            }
            recent.push_back((history.number, *call.step));
        }
        let OpenHistory { number, calls, monitors, joined, .. } = history;
        properties.check_joined(joined, call, location);
        let kept = || recent.iter().filter(|(of, _)| of == number).map(|(_, step)| *step).collect();
        properties.check_call(monitors, call, *calls, Some(location), kept);
    }
}

impl HistoryCounts {
    /// A line for a report.
    pub fn summary(&self) -> String {
        let count = format!("The calls form {}", pluralize(self.histories, "history"));
        match self.histories_begun_by.iter().min_by_key(|(_, count)| Reverse(**count)) {
            Some((field, &times)) => {
                let (times, first) = (group_digits(times), self.first_begun_by[field]);
                let first = format!("{} {}", first.unit(), first.line_or_frame());
                format!(
                    "{count}. Most often, a change of `{field}` began a new one ({times}), first at {first}."
                )
            }
            None => count + ".",
        }
    }
}

/// Numbers the followers of a log by their names. Records without a name are one follower's.
pub struct FollowerNumbers(LruCache<String, usize>);

impl Default for FollowerNumbers {
    fn default() -> FollowerNumbers {
        FollowerNumbers(LruCache::unbounded())
    }
}

impl FollowerNumbers {
    /// Past the limit, a new name takes the number of the least recently used, whose history ends.
    pub fn number(&mut self, name: Option<&str>, histories: &mut Histories) -> usize {
        let name = name.unwrap_or_default();
        if let Some(&number) = self.0.get(name) {
            return number;
        }
        let evicted = (self.0.len() == MAX_NAMES).then(|| self.0.pop_lru()).flatten();
        let number = evicted.map_or(self.0.len(), |(_, number)| number);
        histories.end(number);
        self.0.put(name.to_owned(), number);
        number
    }
}
