//! The test harness: runs the binary in a scratch folder, and captures its status and output.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// Under an emulator, a script that starts the binary stands in for it.
pub const BINARY: &str = match option_env!("FOLLOWSPEC_LAUNCHER") {
    Some(launcher) => launcher,
    None => env!("CARGO_BIN_EXE_followspec"),
};

/// A call that teleports and walks, with the model's answer.
pub const RECORD: &str = r#"{"call":"follow","world":{"frame":2,"following":{"position":[5,0,0]}},"before":{"detect":false},"after":{"position":[5,0,0.1],"flip":true,"forcemove":true,"forcetarget":[5,0,-0.4],"forcemultiplier":1.25,"forceanim":1,"forcetimer":500,"ignorey":true},"effects":{}}"#;

pub fn repo_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: &str) -> String {
    std::fs::read_to_string(repo_path(path)).unwrap()
}

pub fn example(name: &str) -> String {
    read(&format!("examples/scenarios/{name}.toml"))
}

pub fn fault_fixture(name: &str) -> String {
    read(&format!("tests/data/faults/{name}"))
}

pub fn last_line(ran: &CommandOutput) -> &str {
    ran.out.lines().last().unwrap()
}

pub struct Folder(pub tempfile::TempDir);

#[derive(Debug)]
pub struct CommandOutput {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Runs a command line with the input in the file `in`, and on standard input.
pub fn run(line: &str, input: impl AsRef<[u8]>) -> CommandOutput {
    Folder::with(input).run(line)
}

impl Folder {
    pub fn with(input: impl AsRef<[u8]>) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        std::fs::write(folder.0.path().join("in"), input).unwrap();
        folder
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Words are split at spaces, except within backticks.
    pub fn run(&self, line: &str) -> CommandOutput {
        let mut words = Vec::new();
        for (index, piece) in line.split('`').enumerate() {
            let is_quoted = index % 2 == 1;
            if is_quoted {
                words.push(piece);
            } else {
                words.extend(piece.split_whitespace());
            }
        }
        let words = words.into_iter().map(|word| if word == "SELF" { BINARY } else { word });
        let input = std::fs::File::open(self.0.path().join("in")).unwrap();
        let mut command = Command::new(BINARY);
        let output = command
            .args(words)
            .current_dir(&self.0)
            .env("NO_COLOR", "1")
            .stdin(input)
            .output()
            .unwrap();
        CommandOutput {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl CommandOutput {
    #[track_caller]
    pub fn exits(self, status: i32) -> CommandOutput {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Asserts that the command failed on bad input or usage, and returns its message.
    #[track_caller]
    pub fn error_message(self) -> String {
        assert_eq!((self.status, self.out.as_str()), (2, ""), "{}", self.err);
        self.err
    }
}

/// Whether the JSON fits the schema.
pub fn validator(kind: &str) -> impl Fn(&Value) -> bool {
    let mut schemas = boon::Schemas::new();
    let mut compiler = boon::Compiler::new();
    compiler
        .add_resource("urn:schema", run(&format!("schema {kind}"), "").exits(0).json())
        .unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    move |json| schemas.validate(json, index).is_ok()
}
