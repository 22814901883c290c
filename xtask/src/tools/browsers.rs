//! The browsers that tests and benchmarks drive.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::cmd;

use super::Tools;
use crate::announce;

const CHROMIUMS: [&str; 4] =
    ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const FIREFOXES: [&str; 2] = ["firefox-esr", "firefox"];

impl Tools {
    /// Sets `CHROMIUM` to a browser that Playwright can drive.
    pub fn need_browser(&self) -> Result<()> {
        self.need_node_modules()?;
        let found = self.browser("CHROMIUM", &CHROMIUMS);
        self.sh.set_var("CHROMIUM", found.map_or_else(|| self.download_browser(), Ok)?);
        Ok(())
    }

    /// Sets `FIREFOX` to Mozilla's own build, which Puppeteer drives by WebDriver BiDi.
    pub fn need_firefox(&self) -> Result<()> {
        let from_conda = || -> Result<PathBuf> {
            let installed = self.cached("firefox", |dir| self.conda(dir, &["firefox"]));
            Ok(installed
                .context("install Firefox, or set FIREFOX to its path")?
                .join("bin/firefox"))
        };
        self.sh
            .set_var("FIREFOX", self.browser("FIREFOX", &FIREFOXES).map_or_else(from_conda, Ok)?);
        Ok(())
    }

    /// The one that a variable names, or one of these commands, the first of which Debian packages.
    fn browser(&self, variable: &str, commands: &[&str]) -> Option<PathBuf> {
        let sh = &self.sh;
        let installed = || {
            let named = sh.var_os(variable).map(PathBuf::from);
            let browser = named.or_else(|| commands.iter().find_map(|name| self.find(name)))?;
            (cfg!(windows) || cmd!(sh, "{browser} --version").output().is_ok()).then_some(browser)
        };
        installed().or_else(|| {
            announce(&format!("Installing {}", commands[0]));
            self.apt(&[commands[0], "fonts-noto-cjk"]).ok().and_then(|()| installed())
        })
    }

    fn download_browser(&self) -> Result<PathBuf> {
        let sh = &self.sh;
        sh.set_var("PLAYWRIGHT_BROWSERS_PATH", self.cache.join("browsers"));
        let download = self
            .program("npx")?
            .args(["playwright-core", "install", "--no-shell", "chromium"])
            .run();
        download.context("install Chromium, or set CHROMIUM to its path")?;
        let path = "require('playwright-core').chromium.executablePath()";
        Ok(cmd!(sh, "node --print {path}").read()?.into())
    }
}
