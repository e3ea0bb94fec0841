//! How one follower's drift is shared among the movers.

use std::collections::BTreeMap;

use super::mover::MoveCause;
use followspec_spec::Vec3;

/// For each mover, how much further it has moved a follower in the other run than in the first.
pub type Excess = BTreeMap<MoveCause, Vec3>;

#[derive(Clone, Default)]
pub struct Blame {
    /// From where the first run has the follower, to where the other has it.
    offset: Vec3,
    /// These add up to the length of the offset.
    pub parts: BTreeMap<MoveCause, f32>,
}

impl Blame {
    pub fn wholly(mover: MoveCause, offset: Vec3) -> Blame {
        Blame { offset, parts: BTreeMap::from([(mover, offset.length())]) }
    }

    /// The blame for the next offset.
    ///
    /// What is left of the old drift keeps its movers. New drift that only keeps up with the one
    /// `ahead` takes that one's movers. The rest goes to those whose excess points its way.
    pub fn grown_to(&self, offset: Vec3, excess: &Excess, ahead: &Blame) -> Blame {
        let distance = offset.length();
        let mut blame = Blame { offset, parts: BTreeMap::new() };
        if !distance.is_finite() {
            if self.offset.length().is_finite() {
                for (&mover, _) in excess.iter().filter(|(_, by)| !by.length().is_finite()) {
                    blame.parts.insert(mover, distance);
                }
            }
            return blame;
        }

        let direction = offset.normalize_or_zero();
        let old = self.offset.dot(direction).max(0.0).min(distance);
        let inherited = ahead.offset.dot(direction).max(old).min(distance) - old;
        let mut pushes = BTreeMap::new();
        for (&mover, by) in excess {
            pushes.insert(mover, by.dot(direction).max(0.0));
        }
        blame.share(old, &self.parts);
        blame.share(inherited, &ahead.parts);
        blame.share(distance - old - inherited, &pushes);
        blame
    }

    /// Shares a length among the movers, in proportion to their weights.
    fn share(&mut self, length: f32, weights: &BTreeMap<MoveCause, f32>) {
        let total: f32 = weights.values().sum();
        if total > 0.0 && total.is_finite() {
            for (&mover, weight) in weights {
                *self.parts.entry(mover).or_default() += length * (weight / total);
            }
        }
    }
}
