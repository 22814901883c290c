//! Helpers shared by the tests of every crate.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

/// A path in the folder of corpora and reference outputs that may sit beside the checkout.
///
/// Without that folder this says that the test was skipped and gives `None`.
///
/// # Panics
/// If the path is missing and `TAGLOOM_REQUIRE_SHARED` is set.
pub fn shared(relative: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(relative);
    if path.exists() {
        return Some(path);
    }
    assert!(
        std::env::var_os("TAGLOOM_REQUIRE_SHARED").is_none(),
        "../shared/{relative} is required"
    );
    let test = std::thread::current();
    // Not `eprintln!`, which the test harness hides when a test passes.
    let _ = writeln!(
        io::stderr(),
        "skipped {}: no ../shared/{relative}",
        test.name().unwrap_or("a test")
    );
    None
}

/// The text of a gzipped file under [`shared`].
pub fn shared_text(relative: &str) -> Option<String> {
    let file = File::open(shared(relative)?).expect("a readable file");
    Some(io::read_to_string(flate2::read::MultiGzDecoder::new(file)).expect("gzipped UTF-8"))
}

/// The files of a `.tar.gz` under [`shared`] whose paths start with `prefix`, in order of path.
pub fn shared_files(relative: &str, prefix: &str) -> Option<BTreeMap<String, String>> {
    let file = File::open(shared(relative)?).expect("a readable file");
    let mut archive = tar::Archive::new(flate2::read::MultiGzDecoder::new(file));
    let files = archive.entries().expect("an archive").filter_map(|entry| {
        let entry = entry.expect("a whole archive");
        let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let is_wanted = entry.header().entry_type().is_file() && path.starts_with(prefix);
        is_wanted.then(|| (path, io::read_to_string(entry).expect("UTF-8")))
    });
    Some(files.collect())
}

/// A file of the site, such as `packs/ipadic.pack`.
///
/// # Panics
/// If it has not been built.
pub fn pack(path: &str) -> Vec<u8> {
    let folder = if path.starts_with("packs/") { "target" } else { "assets" };
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder).join(path);
    std::fs::read(path).expect("a pack, which `cargo xtask packs` builds")
}

/// Settings for a property test that runs the same cases every time.
pub fn proptest_config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x7a61_006d),
        failure_persistence: None,
        ..Config::default()
    }
}
