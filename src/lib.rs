//! How followers move in Bug Fables, written twice.
//!
//! - [`spec`] is the reference model: plain code that makes one call on one entity.
//! - [`engine`] makes the same calls on many entities at once, in SIMD lanes, and gives the same
//!   answers bit for bit.
//! - `testing` holds a port in Rust against the model, runs scenarios, and generates calls for
//!   proptest, quickcheck and fuzzers.
//!
//! Depend on this crate with `default-features = false` to leave the command line out.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

pub use followspec_spec as spec;

pub mod engine {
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

    pub use followspec_engine::Batch;
}

#[cfg(feature = "workbench")]
pub mod testing;
