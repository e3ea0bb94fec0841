//! The reference, as data.
