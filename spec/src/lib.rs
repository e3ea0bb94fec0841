//! How followers move in Bug Fables: the reference model.
//!
//! The party walks in a chain. Every rendered frame, each follower's [`late_update`] calls
//! [`follow`], which decides where to go; [`fixed_update`] carries the decision out 50 times a
//! second. Each call changes one [`Entity`] and only reads the [`World`].
//!
//! ```
//! use followspec_spec::{Entity, Following, Reading, Tag, Vec3, World, fixed_update, follow};
//!
//! let mut kabbu = Entity::default();
//! let mut world = World::default();
//! world.following = Some(Following::new(Vec3::new(3.0, 0.0, 0.0), Tag::Player));
//!
//! follow(&mut kabbu, &world, Reading::DOCUMENTED);
//! assert!(kabbu.forcemove);
//!
//! fixed_update(&mut kabbu, &world, Reading::DOCUMENTED);
//! assert_eq!(kabbu.velocity.x, 6.25);
//! ```
//!
//! To learn which rules fired, give [`Call::run`] an [`Observer`], such as a set of [`Rules`].
//! [`chain`] has the operations on the whole party.
//!
//! The features `proptest`, `quickcheck` and `arbitrary` implement that crate's `Arbitrary` for
//! [`Entity`], [`World`], [`Reading`] and [`Call`].

mod call;
#[doc(hidden)]
pub mod catalogue;
pub mod chain;
#[doc(hidden)]
pub mod fields;
mod fixed_update;
mod follow;
#[cfg(any(feature = "arbitrary", feature = "proptest", feature = "quickcheck"))]
#[doc(hidden)]
pub mod generators;
mod late_update;
mod laws;
mod moves;
mod observer;
mod reading;
mod state;
mod transition;
mod unity;

pub use call::{Call, Effects, Fault, fixed_update, follow, late_update};
pub use catalogue::{Erratum, Law, Quirk, Rule};
pub use glam::{Vec2, Vec3};
pub use laws::Verdict;
pub use observer::{Comparison, Observer, Rules};
pub use reading::Reading;
pub use state::{Camera, Entity, Following, Member, Player, Tag, World};
pub use transition::Transition;
