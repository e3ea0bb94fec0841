//! Acts that came at a moment when they could do nothing.

use followspec_common::toml::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct IgnoredAct {
    pub line: usize,
    pub reason: IgnoreReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum IgnoreReason {
    OffTheGround,
    StartOfADig,
    Flight,
    NoMember,
    SwitchUnderWay,
    AlreadyPresent,
}

impl IgnoredAct {
    /// `when` is put after "takes no effect", as in " in 3 variants".
    pub fn warning(self, when: &str) -> Diagnostic {
        let (deed, why) = match self.reason {
            IgnoreReason::OffTheGround => {
                ("jump", "the leader is off the ground, and has no `air_jumps`")
            }
            IgnoreReason::StartOfADig => ("jump", "the leader is starting to dig"),
            IgnoreReason::Flight => ("jump", "the leader is flying"),
            IgnoreReason::NoMember => ("switch", "there is no follower of kind \"party\""),
            IgnoreReason::SwitchUnderWay => ("switch", "the last one has not ended"),
            IgnoreReason::AlreadyPresent => ("join", "the guest is already present"),
        };
        Diagnostic::new(self.line, format!("this {deed} takes no effect{when}: {why}"))
    }
}
