//! Names this build of the code that the page and its worker share.

use std::hash::{DefaultHasher, Hash, Hasher};

fn main() -> std::io::Result<()> {
    let mut hasher = DefaultHasher::new();
    let shared = [
        "doc", "engine", "explore", "formats", "learn", "live", "rules", "store", "text",
        "wordnet", "worker",
    ];
    // The browser keeps the models under this name too.
    for sources in shared
        .map(|name| format!("../{name}/src"))
        .into_iter()
        .chain(["../../assets/models".to_owned()])
    {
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
