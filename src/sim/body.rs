//! The part of a character that physics moves.

use followspec_engine::lanes::{Real, Vector};

/// The length of a physics step, in seconds.
pub const STEP: f32 = 0.02;
pub const HALF_WIDTH: f32 = 0.5;
pub const HEIGHT: f32 = 2.0;

/// An upright box, with its position at its feet.
#[derive(Clone, Copy)]
pub struct Body<R: Real> {
    pub position: Vector<R>,
    pub velocity: Vector<R>,
    pub kinematic: R::Mask,
    pub gravity: R::Mask,
    pub collider: R::Mask,
    pub onground: R::Mask,
}

/// A follower's wall detector.
pub struct Detector<R: Real> {
    pub exists: R::Mask,
    pub forward: Vector<R>,
}
