//! The backends, which store the followers and make their calls.
//!
//! The rest of the simulator is written once, generic over [`Real`]: an `f32` on the
//! [`ScalarBackend`], and a vector of sixteen on the [`SimdBackend`]. A condition is therefore a
//! lane mask, and an assignment under it is a blend.

mod scalar;
mod simd;

use followspec_engine::lanes::{Blend, LaneMask, Real, Vector};
use followspec_scenario::Character;
use followspec_spec::{Call, Entity, Rule, Tag, World};

use crate::physics::{Body, Pose, Terrain};
pub use scalar::{CallOutput, LANE, ScalarBackend};
pub use simd::SimdBackend;

/// One flag for each of the backend's lanes.
pub type MaskOf<B> = <<B as Backend>::Real as Blend>::Mask;

pub trait Backend {
    type Real: Real;

    /// 0 in every lane. A SIMD value carries its instruction set, so this cannot be a constant.
    fn zero(&self) -> Self::Real;

    fn begin_frame(&mut self, frame: u32);
    fn set_leader_pose(&mut self, pose: &Pose<Self::Real>);
    fn paused(&self) -> MaskOf<Self>;

    /// Makes the call in the lanes where the follower is present. There must be at least one.
    fn call(
        &mut self,
        call: Call,
        who: usize,
        link: &ChainLink<MaskOf<Self>>,
        terrain: &Terrain<Self::Real>,
    );
    /// The lanes in which the last call fired the rule.
    fn fired(&self, rule: Rule) -> MaskOf<Self>;
    /// The lanes in which the last call jumped.
    fn jumped(&self) -> MaskOf<Self>;

    fn position(&self, of: Character) -> Vector<Self::Real>;
    fn body(&self, who: usize) -> Body<Self::Real>;
    /// Stores what physics changes: the position, the velocity, `onground` and `hitwall`.
    fn set_body(&mut self, who: usize, body: &Body<Self::Real>);
    fn deltavelocity(&self, who: usize) -> [Self::Real; 2];
    fn jumpcooldown(&self, who: usize) -> Self::Real;

    /// One component of a field, in the first N lanes. `field` is an index into `FIELDS`.
    fn read_entity<const N: usize>(&self, who: usize, field: usize, component: usize) -> [f64; N];
    fn read_player<const N: usize>(&self, field: usize, component: usize) -> [f64; N];
    fn read_world<const N: usize>(&self, field: usize) -> [f64; N];

    // Access to a single lane is slow on the SIMD backend. It is meant for the setup and for acts.
    fn entity(&self, who: usize, lane: usize) -> Entity;
    fn set_entity(&mut self, who: usize, lane: usize, entity: &Entity);
    fn world(&self, lane: usize) -> World;
    fn set_world(&mut self, lane: usize, world: &World);

    /// The position of the follower's target, or its own in the lanes where it follows nobody.
    #[cfg_attr(optimised, inline(always))]
    fn goal(&self, who: usize, link: &ChainLink<MaskOf<Self>>) -> Vector<Self::Real> {
        // Usually every lane has the same chain, and nothing needs blending.
        if let [only] = &link.targets[..]
            && only.lanes == LaneMask::ALL
        {
            return self.position(only.target);
        }
        let mut goal = self.position(Character::Follower(who));
        for entry in &link.targets {
            goal.set(entry.lanes, self.position(entry.target));
        }
        goal
    }
}

/// A follower's place in the chain, which may differ from lane to lane.
#[derive(Clone)]
pub struct ChainLink<M> {
    pub present: M,
    /// Their lanes are disjoint. In a lane that none of them has, the follower follows nobody.
    targets: Vec<LaneTarget<M>>,
    /// The last party member, or else the leader.
    last_member: Character,
}

/// Whom a follower follows in some of the lanes.
#[derive(Clone)]
struct LaneTarget<M> {
    target: Character,
    tag: Tag,
    lanes: M,
}

impl<M: LaneMask> ChainLink<M> {
    pub fn new(last_member: Character) -> Self {
        ChainLink { present: M::NONE, targets: Vec::new(), last_member }
    }

    /// Sets whom the follower follows in the lane, and that character's tag.
    pub fn set_target(&mut self, lane: usize, target: Option<(Character, Tag)>) {
        for entry in &mut self.targets {
            entry.lanes.set_lane(lane, false);
        }
        self.targets.retain(|entry| entry.lanes.any());
        let Some((target, tag)) = target else { return };
        match self.targets.iter_mut().find(|entry| entry.target == target) {
            Some(entry) => entry.lanes.set_lane(lane, true),
            None => self.targets.push(LaneTarget { target, tag, lanes: M::only(lane) }),
        }
    }
}
