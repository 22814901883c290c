//! What suites share: data, the installing of peers, and the running of contestants.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tagloom_bench_work::Outcome;
use tagloom_serve::Server;
use xshell::{Cmd, Shell, TempDir, cmd};

pub struct Bench {
    /// Runs in the checkout's root.
    pub sh: Shell,
    rounds: usize,
    cache: PathBuf,
    scratch: TempDir,
    has_wasm: Cell<bool>,
}

impl Bench {
    pub fn new(cache: PathBuf, rounds: usize) -> Result<Self> {
        let sh = Shell::new()?;
        let cache = sh.create_dir(cache)?;
        sh.set_var("TAGLOOM_CACHE", &cache);
        sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
        for library in ["OMP", "OPENBLAS", "MKL", "BLIS"] {
            sh.set_var(format!("{library}_NUM_THREADS"), "1");
        }
        sh.set_var("PYTHONDONTWRITEBYTECODE", "1");
        Ok(Self { scratch: sh.create_temp_dir()?, sh, rounds, cache, has_wasm: Cell::new(false) })
    }

    /// The text of a gzipped file in `../shared/data`.
    pub fn data(&self, name: &str) -> Result<String> {
        let bytes = self.sh.read_binary_file(Path::new("../shared/data").join(name));
        let bytes = bytes.context("the benchmark needs the corpora in ../shared")?;
        Ok(std::io::read_to_string(flate2::read::MultiGzDecoder::new(&bytes[..]))?)
    }

    /// The folder that a `.tar.gz` in `../shared/data` is unpacked into, for as long as the benchmark.
    pub fn unpack(&self, name: &str) -> Result<&Path> {
        let folder = self.scratch.path();
        let unpacked = cmd!(self.sh, "tar -xzf ../shared/data/{name} -C {folder}").quiet().run();
        unpacked.context("the benchmark needs the corpora in ../shared")?;
        Ok(folder)
    }

    /// Writes a file that lasts as long as the benchmark.
    pub fn file(&self, name: &str, contents: &str) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        self.sh.write_file(&path, contents)?;
        Ok(path)
    }

    /// Serves the built site on loopback for as long as the benchmark, and gives its address.
    pub fn site(&self) -> Result<String> {
        let server = Server::bind(&self.sh.current_dir().join("dist"), 0)?;
        let url = server.url().to_owned();
        std::thread::spawn(move || server.run());
        Ok(url)
    }

    /// A folder of the cache, which `fill` fills the first time.
    fn install(
        &self,
        packages: &[&str],
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let name = packages.join("_").replace(['=', '@'], "-");
        xtask::cached(&self.sh, &self.cache.join("peers"), &name, fill)
    }

    /// A folder for `PYTHONPATH`, with packages from PyPI.
    pub fn pip(&self, packages: &[&str]) -> Result<PathBuf> {
        self.install(packages, |folder| {
            Ok(cmd!(self.sh, "python3 -m pip install --quiet --target {folder} {packages...}")
                .run()?)
        })
    }

    /// A folder whose `node_modules` has packages from npm.
    pub fn npm(&self, packages: &[&str]) -> Result<PathBuf> {
        self.install(packages, |folder| {
            Ok(cmd!(
                self.sh,
                "npm install --silent --ignore-scripts --prefix {folder} {packages...}"
            )
            .run()?)
        })
    }

    /// An environment from conda-forge, which unlike PyPI has spaCy's and NLTK's models.
    pub fn conda(&self, packages: &[&str]) -> Result<PathBuf> {
        self.install(packages, |folder| xtask::conda(cmd!(self.sh, "micromamba"), folder, packages))
    }

    /// What `index.html` has Trunk give `wasm-opt` for the worker.
    fn worker_flags(&self) -> Result<Vec<String>> {
        let page = self.sh.read_file("index.html")?;
        let link = page.split('<').find(|tag| tag.contains(r#"data-type="worker""#));
        let attribute = |name: &str| {
            let value =
                link.and_then(|link| link.split_once(&format!("{name}=\""))?.1.split('"').next());
            value.with_context(|| format!("the worker in index.html has no {name}"))
        };
        let flags =
            format!("-O{} {}", attribute("data-wasm-opt")?, attribute("data-wasm-opt-params")?);
        Ok(flags.split_whitespace().map(str::to_owned).collect())
    }

    /// Tagloom doing a job in Chromium, and natively.
    pub fn ours(&self, job: &str, files: &[PathBuf]) -> Result<[Cmd<'_>; 2]> {
        let (sh, wasm, this) =
            (&self.sh, self.scratch.path().join("wasm"), std::env::current_exe()?);
        if !self.has_wasm.get() {
            let target = "wasm32-unknown-unknown";
            cmd!(sh, "cargo build --release --package tagloom-bench-work --target {target}")
                .run()?;
            let targets =
                this.ancestors().nth(2).context("the benchmark is not in Cargo's target folder")?;
            let built = targets.join(target).join("release/tagloom_bench_work.wasm");
            cmd!(sh, "wasm-bindgen --target web --out-name work --out-dir {wasm} {built}").run()?;
            let module = wasm.join("work_bg.wasm");
            cmd!(sh, "wasm-opt {module} -o {module}").args(self.worker_flags()?).run()?;
            self.has_wasm.set(true);
        }
        Ok([
            cmd!(sh, "node xtask/bench/browser.mjs {wasm} {job} {files...}"),
            cmd!(sh, "{this} --work {job} {files...}"),
        ])
    }

    /// Runs the contestants in turn, so that they share the machine's moods, and keeps the lowest
    /// of each figure.
    pub fn race<const N: usize>(&self, contestants: [Cmd; N]) -> Result<[Outcome; N]> {
        let rounds = self.rounds;
        let mut best = [(); N].map(|()| Outcome::default());
        for round in 1..=rounds {
            eprintln!("Round {round} of {rounds}");
            for (contestant, best) in contestants.iter().zip(&mut best) {
                let printed = contestant.read()?;
                let Outcome { figures, tags } = serde_json::from_str(&printed)
                    .with_context(|| format!("`{contestant}` printed no outcome"))?;
                best.tags = tags;
                for (name, figure) in figures {
                    best.figures
                        .entry(name)
                        .and_modify(|best| *best = best.min(figure))
                        .or_insert(figure);
                }
            }
        }
        Ok(best)
    }
}
