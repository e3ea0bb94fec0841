//! `followspec-bind MODULE FOLDER` does the job of `wasm-bindgen --target web`. That tool must have
//! exactly the version of the library, and here Cargo.lock sees to it.

use std::env;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: followspec-bind MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate(folder)
}
