//! What the simulator needs of whatever holds the followers and makes their calls.

use super::leader::View;
use super::physics::{Body, Terrain};
use super::real::{Point, Real};
use crate::call::components;
use crate::scenario::Kind;
use crate::spec::fields::Value;
use crate::spec::{Call, Entity, Rule, World};

pub type FlagOf<S> = <<S as Stage>::Real as Real>::Flag;

/// Where a follower stands in the chain.
#[derive(Clone, Copy)]
pub struct Link {
    /// A follower and its kind, or else the leader.
    pub follows: Option<(usize, Kind)>,
    /// The last party follower, or else the leader.
    pub last_member: Option<usize>,
}

pub trait Stage {
    type Real: Real;
    type Error;

    fn begin_frame(&mut self, frame: u32);
    fn show_leader(&mut self, view: &View<Self::Real>);
    fn paused(&self) -> FlagOf<Self>;

    fn call(
        &mut self,
        call: Call,
        who: usize,
        link: Link,
        terrain: &Terrain<Self::Real>,
    ) -> Result<(), Self::Error>;
    /// Where the rule fired in the last call.
    fn fired(&self, rule: Rule) -> FlagOf<Self>;
    /// Where the last call jumped.
    fn jumped(&self) -> FlagOf<Self>;

    fn body(&self, who: usize) -> Body<Self::Real>;
    /// Whether the follower has a wall detector, and where it points.
    fn detector(&self, who: usize) -> (FlagOf<Self>, Point<Self::Real>);
    /// Takes the body's position, velocity and `onground`, and in the given lanes, `hitwall`.
    fn set_body(
        &mut self,
        who: usize,
        body: &Body<Self::Real>,
        lanes: FlagOf<Self>,
        hitwall: FlagOf<Self>,
    );

    // These are slow in lanes, and are for the start and for acts.
    fn entity(&self, who: usize, lane: usize) -> Entity;
    fn put_entity(&mut self, who: usize, lane: usize, entity: &Entity);
    fn world(&self, lane: usize) -> World;
    fn put_world(&mut self, lane: usize, world: &World);

    /// One number of a follower's field, in every lane.
    fn read(&self, who: usize, field: usize, axis: usize, into: &mut [f64]);
}

/// One number of a value. A flag is 0 or 1.
pub fn number(value: Value, axis: usize) -> f64 {
    match value {
        Value::Flag(flag) => flag.into(),
        Value::Integer(integer) => integer.into(),
        _ => components(&value)[axis].into(),
    }
}
