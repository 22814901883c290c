//! Builds the static site into `dist/`.

mod page;
mod seal;

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use walkdir::WalkDir;
use xshell::cmd;

pub use self::page::build_page;
pub use self::seal::seal;
use crate::announce;
use crate::tools::Tools;

const SOURCES: [&str; 11] = [
    ".cargo",
    "Cargo.lock",
    "Cargo.toml",
    "Trunk.toml",
    "assets",
    "crates",
    "index.html",
    "src",
    "static",
    "target/packs",
    "xtask/src/site",
];
const STAMP: &str = "target/site.stamp";

/// Trunk runs `wasm-bindgen` and `wasm-opt` even when nothing changed, so this decides first.
pub fn build(tools: &Tools) -> Result<()> {
    let sh = &tools.sh;
    tools.need_wasm_toolchain()?;
    crate::packs::build(tools)?;
    let sources = SOURCES.map(|path| fingerprint(tools, path));
    // `dist` counts too, because `trunk serve` also writes there.
    let stamp = || digest((&sources, fingerprint(tools, "dist"))).to_string();
    if sh.read_file(STAMP).ok() != Some(stamp()) {
        announce("Building the app");
        // Offline, so that Trunk uses the tools on `PATH`. Its cargo is then offline too.
        cmd!(sh, "cargo fetch --quiet").run()?;
        cmd!(sh, "trunk build --release --offline").env_remove("NO_COLOR").run()?;
        sh.write_file(STAMP, stamp())?;
    }
    Ok(())
}

/// Changes when any file under a path does.
fn fingerprint(tools: &Tools, path: &str) -> u64 {
    let entries =
        WalkDir::new(tools.sh.current_dir().join(path)).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    let modified = |entry: &walkdir::DirEntry| entry.metadata().ok()?.modified().ok();
    digest(files.map(|entry| (modified(&entry), entry.into_path())).collect::<Vec<_>>())
}

pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
