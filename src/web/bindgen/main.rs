//! `followspec-bindgen MODULE FOLDER` writes the JavaScript glue for the WebAssembly module, as
//! `wasm-bindgen --target web` does. That tool's version must equal the library's exactly. Building
//! it in this workspace lets Cargo.lock ensure that.

use std::env;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: followspec-bindgen MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate(folder)
}
