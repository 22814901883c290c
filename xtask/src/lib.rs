//! Installing into the tool cache, which the chores and the benchmark share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell};

/// Tells the user what is about to take time.
pub fn announce(step: &str) {
    eprintln!("\n==> {step}");
}

/// A folder of `cache`, which `install` fills once.
pub fn cached(
    sh: &Shell,
    cache: &Path,
    name: &str,
    install: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let dir = cache.join(name);
    // Written last, so that an interrupted install starts again.
    let stamp = dir.join(".installed");
    if !stamp.exists() {
        announce(&format!("Installing {name} into {}", cache.display()));
        sh.remove_path(&dir)?;
        install(&dir).with_context(|| format!("could not install {name}"))?;
        sh.write_file(stamp, "")?;
    }
    Ok(dir)
}

/// Makes an environment of packages from conda-forge.
pub fn conda(micromamba: Cmd, dir: &Path, packages: &[&str]) -> Result<()> {
    let create = "create --yes --quiet --override-channels --channel conda-forge --prefix";
    Ok(micromamba.args(create.split(' ')).arg(dir).args(packages).run()?)
}
