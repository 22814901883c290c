//! Names this build of the code that the page and its worker share.

use std::hash::{DefaultHasher, Hash, Hasher};

fn main() -> std::io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for name in ["doc", "engine", "formats", "live", "store", "text", "worker"] {
        let sources = format!("../{name}/src");
        println!("cargo::rerun-if-changed={sources}");
        for entry in walkdir::WalkDir::new(sources).sort_by_file_name().into_iter().flatten() {
            if entry.file_type().is_file() {
                std::fs::read(entry.path())?.hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=TAGLOOM_BUILD={:016x}", hasher.finish());
    Ok(())
}
