use crate::lanes::Mask;

/// The lanes that a branch leaves to the code that the branches share.
pub(super) struct Remaining {
    /// By digging or flight. They have yet to stand.
    pub carried: Mask,
    pub shielded: Mask,
    pub on_foot: Mask,
}
