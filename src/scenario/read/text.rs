//! A TOML file's bytes as text.

use std::io::Read;

use crate::limits::MAX_BYTES;

/// The whole of the input. `noun` says what it should be, as in "a scenario".
pub fn read_toml_text(input: impl Read, noun: &str) -> Result<String, String> {
    let mut bytes = Vec::new();
    let read = input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| format!("it cannot be read: {error}"))?;
    if bytes.len() > MAX_BYTES {
        return Err(format!("{noun} may be at most 1 MiB long"));
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        format!("line {line}: this is not UTF-8; save the file as UTF-8")
    })
}

/// For a text that is no scenario: whether it was probably meant for `check`.
pub fn looks_like_records(text: &str) -> bool {
    text.contains("\"call\"")
}
