//! What the simulator needs of whatever holds the followers and makes their calls.

use super::body::{Body, Detector};
use super::leader::Pose;
use super::links::Link;
use super::terrain::Terrain;
use followspec_engine::lanes::{Blend, LaneMask, Real, Vector};
use followspec_scenario::FollowTarget;
use followspec_spec::{Call, Entity, Rule, World};

pub type FlagsOf<T> = <<T as Backend>::Real as Blend>::Mask;

pub trait Backend {
    type Real: Real;
    type Error;

    /// 0 in every lane.
    fn zero(&self) -> Self::Real;

    fn begin_frame(&mut self, frame: u32);
    fn show_leader(&mut self, pose: &Pose<Self::Real>);
    fn paused(&self) -> FlagsOf<Self>;

    /// Makes the call in the lanes where the follower is present, of which there is one at least.
    fn call(
        &mut self,
        call: Call,
        who: usize,
        link: &Link<FlagsOf<Self>>,
        terrain: &Terrain<Self::Real>,
    ) -> Result<(), Self::Error>;
    /// Where the rule fired in the last call.
    fn fired(&self, rule: Rule) -> FlagsOf<Self>;
    /// Where the last call jumped.
    fn jumped(&self) -> FlagsOf<Self>;

    fn position(&self, of: FollowTarget) -> Vector<Self::Real>;
    fn body(&self, who: usize) -> Body<Self::Real>;
    fn detector(&self, who: usize) -> Detector<Self::Real>;
    /// Takes the body's position, velocity and `onground`.
    fn set_body(&mut self, who: usize, body: &Body<Self::Real>);
    fn set_hitwall(&mut self, who: usize, lanes: FlagsOf<Self>, hitwall: FlagsOf<Self>);

    /// One component of a field, in the first N lanes. `field` is its place in `FIELDS`.
    fn read_entity<const N: usize>(&self, who: usize, field: usize, component: usize) -> [f64; N];
    fn read_player<const N: usize>(&self, field: usize, component: usize) -> [f64; N];

    // These are slow in lanes, and are for the start and for acts.
    fn entity(&self, who: usize, lane: usize) -> Entity;
    fn put_entity(&mut self, who: usize, lane: usize, entity: &Entity);
    fn world(&self, lane: usize) -> World;
    fn put_world(&mut self, lane: usize, world: &World);

    /// The position of whom the follower follows; its own, where that is nobody.
    #[cfg_attr(optimised, inline(always))]
    fn goal(&self, who: usize, link: &Link<FlagsOf<Self>>) -> Vector<Self::Real> {
        // Most often every lane has the same chain, and nothing needs blending.
        if let [tie] = &link.ties[..]
            && tie.lanes == LaneMask::ALL
        {
            return self.position(tie.followed);
        }
        let mut goal = self.position(FollowTarget::Follower(who));
        for tie in &link.ties {
            goal.set(tie.lanes, self.position(tie.followed));
        }
        goal
    }
}
