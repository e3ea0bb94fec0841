macro_rules! sources {
    ($($path:literal)+) => { &[$((concat!("spec/", $path), include_str!(concat!("../../", $path)))),+] };
}

/// The path and text of the behaviour's files, and of its tests, for the reference to point into.
pub const MODEL: &[(&str, &str)] = sources! {
    "src/chain/operations.rs"
    "src/fixed_update.rs" "src/follow/default.rs" "src/follow/mod.rs" "src/follow/party.rs"
    "src/follow/temp.rs" "src/late_update.rs" "src/moves.rs" "src/state.rs" "src/unity.rs"
};
pub const LAWS: &[(&str, &str)] = sources! { "src/laws.rs" };
pub const TESTS: &[(&str, &str)] = sources! {
    "tests/model/errata.rs" "tests/model/laws.rs" "tests/model/page.rs" "tests/model/quirks.rs"
    "tests/model/updates.rs" "tests/model/party.rs"
};
