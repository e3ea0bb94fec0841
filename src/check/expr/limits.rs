//! How large an expression may be. Within these, nothing overflows the stack or fills the memory.

/// The length of the text, which is as much as a scenario may have.
pub const MAX_BYTES: usize = 1 << 20;

/// How deep operations may lie within each other. A chain of `and` or of `or` is one level, however
/// long it is. In arithmetic, each operator is a level.
pub const MAX_DEPTH: usize = 64;

/// Scaling a vector copies the factor to each part. These are the operations in all such copies.
pub const MAX_COPIES: usize = 100_000;
