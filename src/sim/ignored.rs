//! Acts that came at a moment when they could do nothing.

use followspec_common::toml::Complaint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct IgnoredAct {
    pub line: usize,
    pub hindrance: Hindrance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hindrance {
    OffTheGround,
    StartOfADig,
    Flight,
    NoMember,
    SwitchUnderWay,
    AlreadyPresent,
}

impl IgnoredAct {
    /// `when` is put after "takes no effect", as in " in 3 variants".
    pub fn warning(self, when: &str) -> Complaint {
        let (deed, why) = match self.hindrance {
            Hindrance::OffTheGround => {
                ("jump", "the leader is off the ground, and has no `air_jumps`")
            }
            Hindrance::StartOfADig => ("jump", "the leader is starting to dig"),
            Hindrance::Flight => ("jump", "the leader is flying"),
            Hindrance::NoMember => ("switch", "there is no follower of kind \"party\""),
            Hindrance::SwitchUnderWay => ("switch", "the last one has not ended"),
            Hindrance::AlreadyPresent => ("join", "the guest is already present"),
        };
        Complaint::new(self.line, format!("this {deed} takes no effect{when}: {why}"))
    }
}
