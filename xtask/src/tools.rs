//! Finds or installs the tools that the chores need, in a cache outside the checkout.
//!
//! Where `micromamba` is installed, conda-forge's builds save minutes of compiling. Everything can
//! also come from rustup, crates.io and npm.

mod browsers;
mod launcher;

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Cmd, Shell, cmd};

use crate::announce;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
const TRUNK: &str = "0.21.14";
const BINARYEN: &str = "121";
/// The command has to match the crate in `Cargo.toml` exactly.
const WASM_BINDGEN: &str = "0.2.132";
/// Used where rustup cannot add the wasm target to the installed Rust.
const CONDA_RUST: &str = "1.96";

pub struct Tools {
    /// Runs in the checkout's root, with every tool found so far on its `PATH`.
    pub sh: Shell,
    cache: PathBuf,
}

impl Tools {
    pub fn new() -> Result<Self> {
        let cache = env::var_os("TAGLOOM_CACHE")
            .map(PathBuf::from)
            .or_else(|| Some(dirs::cache_dir()?.join("tagloom")));
        let cache = std::path::absolute(cache.context("set TAGLOOM_CACHE to a folder for tools")?)?;
        let sh = Shell::new()?;
        sh.change_dir(
            Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask has no parent folder")?,
        );
        sh.create_dir(&cache)?;
        sh.set_var("TAGLOOM_CACHE", &cache);
        Ok(Self { sh, cache })
    }

    /// Everything that `trunk build` calls.
    pub fn need_wasm_toolchain(&self) -> Result<()> {
        let sh = &self.sh;
        self.need_wasm_target()?;
        self.need(&format!("trunk-{TRUNK}"), "bin", |dir| {
            self.conda(dir, &[&format!("trunk={TRUNK}")])
                .or_else(|_| self.cargo_install(dir, "trunk", TRUNK, "trunk"))
        })?;
        self.need(&format!("wasm-bindgen-{WASM_BINDGEN}"), "bin", |dir| {
            self.cargo_install(dir, "wasm-bindgen-cli", WASM_BINDGEN, "wasm-bindgen")
        })?;
        self.need(&format!("binaryen-{BINARYEN}"), "bin", |dir| {
            self.conda(dir, &[&format!("binaryen={BINARYEN}")]).or_else(|_| {
                sh.remove_path(dir)?;
                // npm puts commands in `PREFIX/bin`, except on Windows.
                let prefix = if cfg!(windows) { dir.join("bin") } else { dir.to_owned() };
                let package = format!("binaryen@{BINARYEN}");
                Ok(self
                    .program("npm")?
                    .args(["install", "--global", &package, "--prefix"])
                    .arg(prefix)
                    .run()?)
            })
        })?;
        self.write_trunk_launcher()
    }

    pub fn need_node_modules(&self) -> Result<()> {
        let (lock, stamp) =
            (self.sh.read_file("package-lock.json")?, "node_modules/.installed-lock");
        if self.sh.read_file(stamp).ok().as_ref() != Some(&lock) {
            announce("Installing the test tools from npm");
            self.program("npm")?.args(["ci", "--no-audit", "--no-fund"]).run()?;
            self.sh.write_file(stamp, lock)?;
        }
        Ok(())
    }

    /// Puts a Python environment with a requirements file's packages first on `PATH`.
    pub fn need_python(&self, name: &str, requirements: &str) -> Result<()> {
        let sh = &self.sh;
        let name = format!("{name}-{:016x}", crate::site::digest(sh.read_file(requirements)?));
        let scripts = if cfg!(windows) { "Scripts" } else { "bin" };
        self.need(&name, scripts, |dir| {
            if cmd!(sh, "python3 -m venv {dir}").run().is_err() {
                sh.remove_path(dir)?;
                self.conda(dir, &["python=3.11", "pip"]).or_else(|_| -> Result<()> {
                    self.apt(&["python3-venv"]).context("install Python 3.11 or later")?;
                    Ok(cmd!(sh, "python3 -m venv {dir}").run()?)
                })?;
            }
            let python = dir.join(scripts).join("python");
            Ok(cmd!(
                sh,
                "{python} -m pip install --quiet --disable-pip-version-check -r {requirements}"
            )
            .run()?)
        })
    }

    /// A command by its full path, which on Windows may end in `.cmd`.
    pub fn program(&self, name: &str) -> Result<Cmd<'_>> {
        Ok(self.sh.cmd(self.find(name).with_context(|| format!("`{name}` is not installed"))?))
    }

    fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, self.sh.var_os("PATH"), self.sh.current_dir()).ok()
    }

    /// A folder of the cache, which `install` fills once.
    pub fn cached(&self, name: &str, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        xtask::cached(&self.sh, &self.cache, name, install)
    }

    /// Installs a tool into the cache, and puts its commands first on `PATH`.
    fn need(
        &self,
        name: &str,
        commands: &str,
        install: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<()> {
        let dir = self.cached(name, install)?;
        let (first, path) = (dir.join(commands), self.sh.var_os("PATH").unwrap_or_default());
        let others = env::split_paths(&path).filter(|other| *other != first);
        self.sh.set_var("PATH", env::join_paths([first.clone()].into_iter().chain(others))?);
        Ok(())
    }

    fn need_wasm_target(&self) -> Result<()> {
        let sh = &self.sh;
        if sh.path_exists(cmd!(sh, "rustc --print target-libdir --target {WASM_TARGET}").read()?) {
            return Ok(());
        }
        let name = format!("rust-{CONDA_RUST}");
        if !self.cache.join(&name).join(".installed").exists() {
            announce("Adding Rust's WebAssembly target");
            if cmd!(sh, "rustup target add {WASM_TARGET}").run().is_ok() {
                return Ok(());
            }
        }
        self.need(&name, "bin", |dir| {
            let packages =
                [format!("rust={CONDA_RUST}"), format!("rust-std-{WASM_TARGET}={CONDA_RUST}")];
            self.conda(dir, &[&packages[0], &packages[1]]).context("install rustup or micromamba")
        })
    }

    fn conda(&self, dir: &Path, packages: &[&str]) -> Result<()> {
        xtask::conda(self.program("micromamba")?, dir, packages)
    }

    /// An unoptimised build takes half the time, and these tools do little work.
    fn cargo_install(&self, dir: &Path, package: &str, version: &str, command: &str) -> Result<()> {
        let install = cmd!(
            self.sh,
            "cargo install {package}@{version} --bin {command} --locked --debug --root {dir}"
        );
        Ok(install.env("CARGO_PROFILE_DEV_DEBUG", "false").run()?)
    }

    /// Works only as root, as in a container. It never asks for a password.
    fn apt(&self, packages: &[&str]) -> Result<()> {
        if cmd!(self.sh, "id -u").read()? != "0" {
            bail!("only root can install system packages");
        }
        self.program("apt-get")?.args(["update", "--quiet"]).run()?;
        let install = self.program("apt-get")?.args(["install", "--yes", "--quiet"]).args(packages);
        Ok(install.env("DEBIAN_FRONTEND", "noninteractive").run()?)
    }
}
