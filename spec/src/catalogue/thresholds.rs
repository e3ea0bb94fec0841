#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Operator { Above, Below, AtMost, Equals }

/// What hangs on a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Which way the call goes on.
    Decision,
    /// One value, on which no later decision turns.
    Choice,
    /// The same, but its sides are quotients, which no two precisions round alike.
    ChoiceByQuotient,
    /// It keeps a division from zero: the call divides if the comparison has this answer.
    Guard { divides_if: bool },
}

macro_rules! thresholds {
    ($($name:ident: $value:literal, $limit:expr, $role:expr;)+) => {
        /// A comparison of two numbers in the model, by the name that `compare!` gives it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Threshold { $($name),+ }

        impl Threshold {
            pub const fn entry(self) -> ThresholdEntry {
                use Role::*;
                let (value, limit, role) = match self { $(Self::$name => ($value, $limit, $role),)+ };
                ThresholdEntry { value, limit, role }
            }
        }
    };
}

/// The words for the two sides, of which a constant limit needs none, and the role.
pub struct ThresholdEntry {
    pub value: &'static str,
    pub limit: Option<&'static str>,
    pub role: Role,
}

thresholds! {
    Switched: "player.switchcooldown", None, Decision;
    Launched: "jumpcooldown", None, Decision;
    Far: "squared distance", Some("followlimit"), Decision;
    High: "distance in y", Some("followerylimit"), Decision;
    Walk: "squared distance", Some("followdistance·share"), Decision;
    Ledge: "distance in y", None, Decision;
    RunUp: "squared distance", Some("followjump"), Decision;
    Slow: "flat speed", None, Decision;
    Underway: "squared distance left", None, Decision;
    Timeout: "forcetimer", None, Decision;
    Down: "velocity.y", None, Decision;
    Cooling: "jumpcooldown", None, Decision;
    Airborne: "offgroundframes", None, Decision;
    Up: "velocity.y", None, Decision;
    Landing: "velocity.y", None, Decision;
    Airtime: "offgroundframes", None, Decision;
    AirtimeCap: "offgroundframes", None, Decision;
    Right: "own screen x", Some("target screen x"), ChoiceByQuotient;
    Behind: "target depth less margin", Some("own depth"), Choice;
    Level: "depth", None, Guard { divides_if: false };
    Long: "length", None, Guard { divides_if: true };
}
