//! `gridwit-bind MODULE FOLDER` does the job of the `wasm-bindgen` command.
//!
//! That command must have the exact version of the crate. Built here, it has it from the lock file,
//! and nobody has to install anything.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: gridwit-bind MODULE FOLDER".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("gridwit")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
