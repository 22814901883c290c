//! A `trunk` command in Cargo's folder, which runs the one in the tool cache.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::cmd;

use super::Tools;

const LAUNCHER_MARK: &str = "Written by Tagloom's xtask";

impl Tools {
    /// Makes plain `trunk serve` work, unless the user has a Trunk of their own.
    pub(super) fn write_trunk_launcher(&self) -> Result<()> {
        let is_ours = |path: &PathBuf| {
            self.sh.read_file(path).is_ok_and(|script| script.contains(LAUNCHER_MARK))
        };
        let cargo_home = env::var_os("CARGO_INSTALL_ROOT")
            .or_else(|| env::var_os("CARGO_HOME"))
            .map(PathBuf::from)
            .or_else(|| Some(dirs::home_dir()?.join(".cargo")));
        let Some(bin) = cargo_home.map(|home| home.join("bin")).filter(|bin| bin.is_dir()) else {
            return Ok(());
        };
        let launcher = bin.join(if cfg!(windows) { "trunk.cmd" } else { "trunk" });
        if which::which("trunk")
            .into_iter()
            .chain(launcher.exists().then(|| launcher.clone()))
            .any(|path| !is_ours(&path))
        {
            return Ok(());
        }
        let path = self.sh.var_os("PATH").unwrap_or_default();
        let dirs =
            env::join_paths(env::split_paths(&path).filter(|dir| dir.starts_with(&self.cache)))?;
        let trunk = self.find("trunk").context("Trunk was not installed")?;
        let (dirs, trunk) = (dirs.display(), trunk.display());
        let script = if cfg!(windows) {
            format!(
                "@rem {LAUNCHER_MARK}\r\n@setlocal\r\n@set \"PATH={dirs};%PATH%\"\r\n@\"{trunk}\" %*\r\n"
            )
        } else {
            format!("#!/bin/sh\n# {LAUNCHER_MARK}\nPATH=\"{dirs}:$PATH\" exec \"{trunk}\" \"$@\"\n")
        };
        self.sh.write_file(&launcher, script)?;
        if cfg!(unix) {
            cmd!(self.sh, "chmod +x {launcher}").quiet().run()?;
        }
        Ok(())
    }
}
