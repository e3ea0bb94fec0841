//! Both crates ship both licences.

use crate::harness::read;

const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// On Windows, git checks a link out as a file that holds only a path.
#[test]
fn the_model_has_copies_of_the_licences_and_not_links() {
    for licence in LICENCES {
        let copy = format!("spec/{licence}");
        assert!(!crate::harness::repo_path(&copy).is_symlink(), "{copy}");
        assert_eq!(read(&copy), read(licence), "{copy}");
    }
}

/// Under Wine, there is no Cargo to ask.
#[cfg(unix)]
#[test]
fn cargo_packs_the_licences_with_each_crate() {
    for package in ["followspec", "followspec-spec"] {
        let output = std::process::Command::new(env!("CARGO"))
            .args(["package", "--list", "--allow-dirty", "--offline", "--package", package])
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let files = String::from_utf8(output.stdout).unwrap();
        for licence in LICENCES {
            assert!(files.lines().any(|file| file == licence), "{package} lacks {licence}");
        }
    }
}
