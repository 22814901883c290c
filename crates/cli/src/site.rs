//! Where the built site and its dictionaries are, which the executable does not hold.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

/// The folder that has a file of the site, such as `packs/ipadic.pack`.
pub fn folder_with(file: &str) -> Result<PathBuf> {
    let executable = env::current_exe()?.canonicalize()?;
    let (named, beside) = (env::var_os("TAGLOOM_SITE"), executable.with_file_name("dist"));
    let folders = match &named {
        Some(named) => vec![named.into()],
        None => {
            // The one that it is in, as `target/release/tagloom`, or that it was installed from.
            let built_in = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
            let checkouts = [executable.ancestors().nth(3), built_in].into_iter().flatten();
            let checkouts = checkouts.filter(|folder| folder.join("Trunk.toml").is_file());
            let built = checkouts.flat_map(|root| ["dist", "target"].map(|it| root.join(it)));
            [beside.clone()].into_iter().chain(built).collect()
        }
    };
    folders.into_iter().find(|folder| folder.join(file).is_file()).ok_or_else(|| {
        anyhow!(
            "{file} is not in {}. It is part of Tagloom's site, which is `dist` in the command's \
             archive, and which `cargo xtask site` builds in a checkout. Set TAGLOOM_SITE to that \
             folder, or put it beside this executable.",
            named.map_or(beside, PathBuf::from).display()
        )
    })
}
