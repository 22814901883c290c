//! Builds the page's WebAssembly, in the parts that src/shell/later.rs marks, while Trunk builds the rest. Trunk has no step
//! between Cargo and wasm-bindgen, which is where a module can be split.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use xshell::cmd;

use super::seal::gzipped_name;
use crate::tools::{Tools, WASM_TARGET};

const BUILT: &str = "target/wasm32-unknown-unknown/page/tagloom-app.wasm";
const FIRST: &str = "target/wasm32-unknown-unknown/page/first-part.wasm";
const LOADER: &str = "./load-later.js";
const FEATURES: [&str; 3] =
    ["--enable-simd", "--enable-bulk-memory", "--enable-nontrapping-float-to-int"];

pub fn build_page(tools: &Tools, site: &Path) -> Result<()> {
    let sh = &tools.sh;
    tools.need_wasm_toolchain()?;
    // The relocations tell the splitter what each function uses.
    let cargo = cmd!(sh, "cargo rustc --package tagloom-app --profile page --target {WASM_TARGET}");
    cargo.args(["--", "-Clink-arg=--emit-relocs"]).run()?;

    let (whole, first) = (sh.read_binary_file(BUILT)?, sh.current_dir().join(FIRST));
    let mut options = wasm_split_cli_support::Options::new(&whole);
    options.output_dir = site;
    options.main_out_path = &first;
    options.link_name = LOADER;
    options.main_module = "./tagloom-app.js";
    let split = wasm_split_cli_support::transform(options).map_err(|error| anyhow!("{error:#}"))?;
    let (later, loader) = (split.split_modules, site.join(LOADER));
    sh.write_file(&loader, fetching_gzipped(sh.read_file(&loader)?, &later)?)?;

    let bindgen = cmd!(sh, "wasm-bindgen {first} --out-dir {site} --out-name tagloom-app");
    bindgen.args(["--target=web", "--no-typescript", "--keep-lld-exports"]).run()?;
    for module in later.into_iter().chain([site.join("tagloom-app_bg.wasm")]) {
        let optimise = tools.program("wasm-opt")?.args(["-Oz", "--strip-debug"]).args(FEATURES);
        optimise.arg(&module).arg("--output").arg(&module).run()?;
    }
    Ok(())
}

/// The splitter's loader would fetch plain modules, and the site holds them gzipped.
fn fetching_gzipped(mut loader: String, modules: &[PathBuf]) -> Result<String> {
    for name in modules.iter().filter_map(|path| path.file_name()?.to_str()) {
        let plain = format!("fetch(new URL(\"./{name}\", import.meta.url))");
        ensure!(loader.contains(&plain), "the splitter's loader no longer has `{plain}`");
        loader = loader.replace(&plain, &format!("fetchModule(\"{}\")", gzipped_name(name)));
    }
    Ok(format!("import {{ fetchModule }} from \"./gzipped.js\";\n{loader}"))
}
