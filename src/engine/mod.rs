//! The second implementation: many calls at once, in SIMD lanes.
//!
//! It shares the model's types, and none of its logic, arithmetic or constants. It uses AVX2 where
//! the processor has it, and otherwise SSE2, NEON or plain code.
//!
//! ```
//! use followspec::engine::Batch;
//! use followspec::spec::{Call, Entity, Following, Reading, Rule, Tag, Vec3, World};
//!
//! let mut batch = Batch::new();
//! for x in [1.0, 3.0, 9.0] {
//!     let mut world = World::default();
//!     world.following = Some(Following::new(Vec3::new(x, 0.0, 0.0), Tag::Player));
//!     batch.push(&Entity::default(), &world);
//! }
//! batch.run(Call::Follow, Reading::DOCUMENTED);
//!
//! assert!(batch.rules(0).contains(Rule::DefaultStop));
//! assert!(batch.entity(1).forcemove);
//! assert!(batch.rules(2).contains(Rule::TeleportFar));
//! ```

mod batch;
pub(crate) mod block;
pub(crate) mod dispatch;
mod fixed_update;
mod follow;
mod late_update;
mod moves;
pub(crate) mod step;

pub use batch::Batch;
