//! What the operations on the chain read and write.

use crate::catalogue::entries::ids;
use crate::{Entity, Vec3};

/// Chompy's `animid`.
pub const CHOMPY: i32 = 169;

/// The leader, and everyone who walks behind.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Party {
    /// The one whom the player steers.
    pub leader: Leader,
    /// The other party members. The first follows the leader, and each other the one before it.
    pub members: Vec<Entity>,
    /// The temp followers, who go on with the chain behind the members.
    pub guests: Vec<Entity>,
    /// Which of the guests is Chompy, if any.
    pub chompy: Option<usize>,
    /// The `animid`s that want to follow: the game's `extrafollowers`, which is saved with the game.
    pub invited: Vec<i32>,
}

/// The part of the player that the operations touch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Leader {
    /// Which character leads.
    pub animid: i32,
    /// Where the leader is.
    pub position: Vec3,
    /// The leader is underground.
    pub digging: bool,
    /// The leader is on the way underground.
    pub startdig: bool,
    /// The leader is flying.
    pub flying: bool,
    /// The bubble shield is up.
    pub shield: bool,
    /// Sixtieths of a second left of a switch.
    pub switchcooldown: f32,
    /// A switch has begun, and has not ended.
    pub switching: bool,
}

ids! {
    /// Where a line-up puts each member, from the one that it follows.
    Direction {
        /// To the right of the screen.
        Right = "right",
        /// To the left of the screen.
        Left = "left",
        /// Away from the camera.
        Up = "up",
        /// Toward the camera.
        Down = "down",
        /// Away from a given place.
        Away = "away",
        /// Just behind, as the camera sees it.
        Center = "center",
    }
}
