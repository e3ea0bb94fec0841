//! The object that the web worker passes along with a request. It gives access to the request's
//! file, a clock and progress reporting.

use std::io::{self, Read};

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Host;

    /// Fills the start of the buffer from the request's file, and returns the number of bytes.
    #[wasm_bindgen(method, catch, js_name = read)]
    fn read_file(this: &Host, buffer: &mut [u8]) -> Result<usize, JsValue>;

    /// The fraction of the file that has been read, from 0 to 1.
    #[wasm_bindgen(method, js_name = shareRead)]
    pub fn fraction_read(this: &Host) -> f64;

    /// The time since the request began.
    #[wasm_bindgen(method)]
    pub fn seconds(this: &Host) -> f64;

    /// Reports progress to the page. `fraction` is from 0 to 1.
    #[wasm_bindgen(method)]
    pub fn progress(this: &Host, fraction: f64, message: &str);
}

impl Read for &Host {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A browser refuses a file that has changed since it was chosen, as a live log does.
        let message = "the file has changed or gone since it was chosen; choose a copy of it";
        self.read_file(buffer).map_err(|_| io::Error::other(message))
    }
}
