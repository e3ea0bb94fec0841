//! Moves one body by one step, as PhysX does: sequential impulses at its contacts, with
//! Baumgarte stabilisation and Coulomb friction, and semi-implicit Euler integration.
//!
//! Contacts are found once, before the move, and there is no continuous collision detection. So a
//! fast body sinks into a wall for a step, or passes through a thin one, as it does in Unity.

use followspec_engine::lanes::{Axis, Blend, LaneMask, Real, Vector};

use super::contact::Contact;
use super::terrain::Terrain;
use super::{Body, TIME_STEP};

const GRAVITY: f32 = -40.0;
/// The fraction of an overlap that one step undoes, and of a gap that it may close.
const BAUMGARTE: f32 = 0.8;
/// Unity's default material, multiplied by the 1 of a body at rest.
const FRICTION: f32 = 0.6;
const POSITION_ITERATIONS: usize = 6;
/// Friction acts in this many of the last position iterations, and in the velocity iteration.
const FRICTION_ITERATIONS: usize = 3;

pub struct Solver<R: Real> {
    /// Those of the body being moved. The list is kept only for its allocation.
    constraints: Vec<Constraint<R>>,
}

/// A contact and its accumulated impulses. A body has a mass of 1, so they are changes of velocity.
struct Constraint<R: Real> {
    contact: Contact<R>,
    normal_impulse: R,
    friction_impulse: Vector<R>,
}

/// The velocity that moves the body in this step, and the one that it keeps afterwards. Only the
/// first includes the push out of an overlap.
#[derive(Clone, Copy)]
struct Velocities<R> {
    biased: Vector<R>,
    kept: Vector<R>,
}

impl<R: Real> Solver<R> {
    pub fn new() -> Self {
        Solver { constraints: Vec::new() }
    }

    /// Moves the body in the given lanes, among the floor and the terrain's candidates.
    #[cfg_attr(optimised, inline(always))]
    pub fn step(
        &mut self,
        body: &mut Body<R>,
        has_friction: R::Mask,
        terrain: &Terrain<R>,
        lanes: R::Mask,
    ) {
        let zero = body.position.y.splat_like(0.0);
        if (lanes & body.kinematic).any() {
            body.velocity.set(lanes & body.kinematic, Vector::splat(zero));
        }
        let moving = lanes & !body.kinematic;
        body.velocity.y.set(moving & body.gravity, body.velocity.y + GRAVITY * TIME_STEP);

        let colliding = moving & body.collider;
        let floor = Contact::with_floor(&mut body.position, colliding & terrain.floor);
        let mut closed_form = ClosedForm::new(body.velocity, has_friction);
        closed_form.add_face(Axis::Y, floor.normal.y, floor.separation, floor.lanes);
        self.constraints.clear();
        for candidate in &terrain.candidates {
            if let Some(contact) = Contact::with_box(&mut body.position, candidate, colliding) {
                closed_form.add(&contact);
                self.constraints.push(Constraint::new(contact));
            }
        }

        let mut velocities = closed_form.solve();
        let iterating = closed_form.unsolvable;
        if iterating.any() {
            if (floor.lanes & iterating).any() {
                self.constraints.push(Constraint::new(floor));
            }
            let solved = self.iterate(body.velocity, has_friction, iterating);
            velocities.biased.set(iterating, solved.biased);
            velocities.kept.set(iterating, solved.kept);
        }
        body.position.set(moving, body.position + velocities.biased * TIME_STEP);
        body.velocity = velocities.kept;
    }

    /// Projected Gauss-Seidel over the contacts. The result is meaningful only in the given lanes.
    #[cfg_attr(optimised, inline(always))]
    fn iterate(
        &mut self,
        mut velocity: Vector<R>,
        has_friction: R::Mask,
        lanes: R::Mask,
    ) -> Velocities<R> {
        let mut biased = velocity;
        for iteration in 0..=POSITION_ITERATIONS {
            let is_velocity_iteration = iteration == POSITION_ITERATIONS;
            if is_velocity_iteration {
                biased = velocity;
            }
            for constraint in &mut self.constraints {
                let [biased_target, kept_target] = target_speeds(constraint.contact.separation);
                let target = if is_velocity_iteration { kept_target } else { biased_target };
                constraint.apply_normal_impulse(&mut velocity, target);
                let rubbing = lanes & constraint.contact.lanes & has_friction;
                if iteration >= POSITION_ITERATIONS - FRICTION_ITERATIONS && rubbing.any() {
                    constraint.apply_friction(&mut velocity, rubbing);
                }
            }
        }
        Velocities { biased, kept: velocity }
    }
}

/// The least speeds along a contact's normal, for the biased velocity and for the kept one.
#[cfg_attr(optimised, inline(always))]
fn target_speeds<R: Real>(separation: R) -> [R; 2] {
    let zero = separation.splat_like(0.0);
    let rate = BAUMGARTE / TIME_STEP;
    [zero - separation * rate, zero - separation.at_least(zero) * rate]
}

/// The fast path. Faces that are square to each other act on one axis each, so the iterations have a
/// closed form. That covers open ground, the tops of boxes, and most of walking into a wall.
struct ClosedForm<R: Real> {
    initial: Vector<R>,
    has_friction: R::Mask,
    solved: Velocities<R>,
    /// For each axis, the lanes that have a contact along it.
    touching: [R::Mask; 3],
    /// The lanes whose contacts interact, and that must iterate.
    unsolvable: R::Mask,
}

impl<R: Real> ClosedForm<R> {
    #[cfg_attr(optimised, inline(always))]
    fn new(velocity: Vector<R>, has_friction: R::Mask) -> Self {
        ClosedForm {
            initial: velocity,
            has_friction,
            solved: Velocities { biased: velocity, kept: velocity },
            touching: [R::Mask::NONE; 3],
            unsolvable: R::Mask::NONE,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn add(&mut self, contact: &Contact<R>) {
        let mut oblique = contact.lanes;
        self.add_if_along(Axis::X, contact, &mut oblique);
        self.add_if_along(Axis::Y, contact, &mut oblique);
        self.add_if_along(Axis::Z, contact, &mut oblique);
        self.unsolvable.raise(oblique);
    }

    /// Adds the contact in the lanes where its normal is along the axis, and clears them in `left`.
    #[cfg_attr(optimised, inline(always))]
    fn add_if_along(&mut self, axis: Axis, contact: &Contact<R>, left: &mut R::Mask) {
        let sign = contact.normal[axis];
        let lanes = *left & sign.abs().equals(1.0);
        if !lanes.any() {
            return;
        }
        left.clear(lanes);
        self.add_face(axis, sign, contact.separation, lanes);
        // Only the ground's friction has a closed form here. Any other face must be idle.
        if (lanes & self.has_friction).any() {
            let [target, _] = target_speeds(contact.separation);
            let pushes = target.above(0.0) | target.above(self.initial[axis] * sign);
            let is_ground = contact.normal.y.equals(1.0);
            self.unsolvable.raise(lanes & self.has_friction & pushes & !is_ground);
        }
    }

    /// Adds a contact whose normal is `sign` along the axis.
    #[cfg_attr(optimised, inline(always))]
    fn add_face(&mut self, axis: Axis, sign: R, separation: R, lanes: R::Mask) {
        self.unsolvable.raise(lanes & self.touching[axis as usize]);
        self.touching[axis as usize].raise(lanes);
        let speed = self.initial[axis] * sign;
        let [biased_target, kept_target] = target_speeds(separation);
        // Adding 0 turns −0 into 0.
        self.solved.biased[axis].set(lanes, speed.at_least(biased_target) * sign + 0.0);
        self.solved.kept[axis].set(lanes, speed.at_least(kept_target) * sign + 0.0);
    }

    #[cfg_attr(optimised, inline(always))]
    fn solve(&self) -> Velocities<R> {
        let Velocities { mut biased, mut kept } = self.solved;
        let initial = self.initial;
        let rubbing = self.touching[Axis::Y as usize] & self.has_friction;
        let sliding = rubbing & initial.flat_squared().above(0.0);
        if sliding.any() {
            let speed = initial.flat_squared().square_root();
            for solved in [&mut biased, &mut kept] {
                let lost = friction_scale(solved.y - initial.y, speed);
                solved.x.set(sliding, initial.x - initial.x * lost);
                solved.z.set(sliding, initial.z - initial.z * lost);
            }
        }
        Velocities { biased, kept }
    }
}

/// The factor that clamps a friction impulse of this length to the Coulomb cone.
#[cfg_attr(optimised, inline(always))]
fn friction_scale<R: Real>(normal_impulse: R, length: R) -> R {
    let limit = normal_impulse * FRICTION;
    limit / length.at_least(limit).at_least(limit.splat_like(f32::MIN_POSITIVE))
}

impl<R: Real> Constraint<R> {
    #[cfg_attr(optimised, inline(always))]
    fn new(contact: Contact<R>) -> Self {
        let zero = contact.separation.splat_like(0.0);
        Constraint { contact, normal_impulse: zero, friction_impulse: Vector::splat(zero) }
    }

    /// Pushes the body to at least the target speed along the normal. It never pulls in total.
    #[cfg_attr(optimised, inline(always))]
    fn apply_normal_impulse(&mut self, velocity: &mut Vector<R>, target: R) {
        let wanted = self.normal_impulse + target - velocity.dot(self.contact.normal);
        let impulse = wanted.at_least(wanted.splat_like(0.0));
        velocity.set(
            self.contact.lanes,
            *velocity + self.contact.normal * (impulse - self.normal_impulse),
        );
        self.normal_impulse = impulse;
    }

    /// Stops the body's sliding, as far as the normal impulse allows.
    #[cfg_attr(optimised, inline(always))]
    fn apply_friction(&mut self, velocity: &mut Vector<R>, lanes: R::Mask) {
        let tangential = *velocity - self.contact.normal * velocity.dot(self.contact.normal);
        let wanted = self.friction_impulse - tangential;
        let impulse =
            wanted * friction_scale(self.normal_impulse, wanted.dot(wanted).square_root());
        velocity.set(lanes, *velocity + (impulse - self.friction_impulse));
        self.friction_impulse = impulse;
    }
}
