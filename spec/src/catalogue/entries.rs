//! What entries are made of.

/// Markdown, for people.
pub type Prose = &'static str;
pub type List<T> = &'static [T];

/// The part of a call that a rule belongs to. The first four are inside `follow`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Stage { Choice, Party, Temp, Default, Fixed, Late }

/// An `Idle` rule ends a call that has nothing to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum RuleKind { Step, Idle, Teleport, Jump }

/// A method of the game, by its name there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Method {
    CloseMove, DetectDirection, DoFollow, FaceTowards, FixedUpdate, Follow, Jump, LateUpdate,
    MoveTowards, ReturnFromAction, ShieldMove, StopForceMove, StopMoving,
    AddFollower, CancelAction, MapLateUpdate, SwitchOrder, TeleportFollowers,
}

/// A field, by its place in its struct's `FIELDS`; or whether a part of the world is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Input {
    Entity(usize), World(usize), Camera(usize), LastMember(usize), Player(usize), Following(usize),
    HasPlayer, HasFollowing,
}

/// Declares an enum whose variants have an id.
macro_rules! ids {
    ($(#[$about:meta])+ $name:ident { $($(#[$doc:meta])+ $variant:ident = $id:literal,)+ }) => {
        $(#[$about])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $($(#[$doc])+ $variant,)+ }

        impl $name {
            /// Every one. A later release may add more, anywhere in the list.
            pub const ALL: &[$name] = &[$($name::$variant),+];

            /// The name in records, on the command line and in the reference.
            pub const fn id(self) -> &'static str {
                match self { $($name::$variant => $id,)+ }
            }

            /// The one with this id.
            pub fn from_id(id: &str) -> Option<$name> {
                Self::ALL.iter().copied().find(|one| one.id() == id)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.id())
            }
        }
    };
}

/// Declares an enum whose variants have an id and an entry, and the struct of those entries.
macro_rules! entries {
    (
        $(#[$about:meta])+ $name:ident, $entry:ident { $($key:ident: $type:ty = $blank:expr,)+ }
        $(#[doc = $summary:literal] $variant:ident = $id:literal $(, $item:ident: $value:tt)*;)+
    ) => {
        $crate::catalogue::entries::ids! {
            $(#[$about])+
            $name { $(#[doc = $summary] $(#[doc = entries!(@doc $item $value)])* $variant = $id,)+ }
        }

        pub struct $entry { pub summary: Prose, $(pub $key: $type,)+ }

        impl $name {
            #[doc(hidden)]
            #[allow(clippy::needless_update)]
            pub const fn entry(self) -> &'static $entry {
                const BLANK: $entry = $entry { summary: "", $($key: $blank,)+ };
                match self {$($name::$variant => &$entry {
                    summary: $summary, $($item: entries!(@ $item $value),)* ..BLANK
                },)+}
            }
        }
    };
    (@doc $item:ident $prose:literal) => { concat!(" - ", stringify!($item), ": ", $prose) };
    (@doc $item:ident $other:tt) => { "" };
    (@input player) => { Input::HasPlayer };
    (@input following) => { Input::HasFollowing };
    (@input $field:ident) => { Input::Entity($crate::Entity::$field) };
    (@input world $field:ident) => { Input::World($crate::World::$field) };
    (@input camera $field:ident) => { Input::Camera($crate::Camera::$field) };
    (@input last_member $field:ident) => { Input::LastMember($crate::Member::$field) };
    (@input player $field:ident) => { Input::Player($crate::Player::$field) };
    (@input following $field:ident) => { Input::Following($crate::Following::$field) };
    (@ stage $stage:ident) => { Stage::$stage };
    (@ kind $kind:ident) => { RuleKind::$kind };
    (@ role $role:ident) => { Role::$role };
    (@ methods [$($method:ident),+]) => { &[$(Method::$method),+] };
    (@ uses [$($operation:ident),+]) => { &[$(Operation::$operation),+] };
    (@ stops_at [$($quirk:ident),+]) => { &[$(Quirk::$quirk),+] };
    (@ extends [$($law:ident),+]) => { &[$(Law::$law),+] };
    (@ rules all) => { Rule::ALL };
    (@ rules [$($rule:ident),+]) => { &[$(Rule::$rule),+] };
    (@ forbids $rules:tt) => { entries!(@ rules $rules) };
    (@ quirks $quirks:tt) => { entries!(@ stops_at $quirks) };
    (@ $item:ident [$($($name:ident).+),+]) => { &[$(entries!(@input $($name)+)),+] };
    (@ $item:ident $prose:literal) => { $prose };
}
pub(crate) use {entries, ids};
