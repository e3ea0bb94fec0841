//! The whole party: how the game gathers it, adds to it and reorders it.
//!
//! The three calls move one follower. These seven operations act on the chain, and are the same in
//! every reading.
//!
//! ```
//! use followspec_spec::chain::Party;
//! use followspec_spec::{Camera, Entity};
//!
//! let mut party = Party::default();
//! party.members.push(Entity::default());
//! party.invited.push(46);
//!
//! party.load_map(&[5, 46], true, &Camera::default());
//! assert_eq!(party.guests[0].animid, 46);
//! assert_eq!(party.chompy, Some(1));
//! ```

mod operations;
mod party;

pub use party::{CHOMPY, Direction, Leader, Party};
