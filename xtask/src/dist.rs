//! The archives of a release: the site for a static host, and the command with a copy of the site.

use std::collections::BTreeSet;
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::File;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use xshell::cmd;

use crate::site;
use crate::tools::Tools;

const FOLDER: &str = "target/archives";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const LIBRARIES: &str = "target/LIBRARIES.txt";
const NOTICES: [(&str, &str); 4] = [
    ("CHANGELOG.md", "CHANGELOG.md"),
    ("LICENSE-APACHE", "LICENSE-APACHE"),
    ("LICENSE-MIT", "LICENSE-MIT"),
    (LIBRARIES, "LIBRARIES.txt"),
];

pub fn build(tools: &Tools) -> Result<()> {
    site::build(tools)?;
    Ok(cmd!(tools.sh, "cargo build --release --locked --package tagloom-cli").run()?)
}

pub fn archive(tools: &Tools) -> Result<()> {
    build(tools)?;
    let sh = &tools.sh;
    sh.remove_path(FOLDER)?;
    sh.create_dir(FOLDER)?;
    sh.write_file(LIBRARIES, list_libraries(tools)?)?;
    write(tools, &format!("tagloom-{VERSION}-site"), &[("dist", "")])?;

    let executable = format!("tagloom{EXE_SUFFIX}");
    let built = format!("target/release/{executable}");
    let command =
        [(&*built, &*executable), ("dist", "dist"), ("README.md", "README.md"), ("docs", "docs")];
    write(tools, &format!("tagloom-{VERSION}-{ARCH}-{OS}"), &command)
}

/// An archive of one folder, with the notices and these files or folders, each under a new name.
fn write(tools: &Tools, name: &str, contents: &[(&str, &str)]) -> Result<()> {
    let root = tools.sh.current_dir();
    let path = format!("{FOLDER}/{name}.tar.gz");
    let file = GzEncoder::new(File::create(root.join(&path))?, Compression::default());
    let mut archive = tar::Builder::new(file);
    // Without the builder's user and times.
    archive.mode(tar::HeaderMode::Deterministic);
    for (source, inside) in contents.iter().chain(&NOTICES) {
        let (source, inside) = (root.join(source), format!("{name}/{inside}"));
        match source.is_dir() {
            true => archive.append_dir_all(inside, source)?,
            false => archive.append_path_with_name(source, inside)?,
        }
    }
    archive.into_inner()?.finish()?;
    println!("{path}");
    Ok(())
}

/// The crates that are compiled in, each with its licence and home.
fn list_libraries(tools: &Tools) -> Result<String> {
    let packages = ["app", "cli", "worker"].map(|name| format!("--package=tagloom-{name}"));
    let format = "--format={p}: {l}, {r}";
    let list = cmd!(tools.sh, "cargo tree --locked --target all --edges normal,no-proc-macro");
    let list = list.args(packages).args(["--prefix=none", format]).read()?;
    let others = list.lines().filter(|line| !line.is_empty() && !line.starts_with("tagloom-"));
    let lines: BTreeSet<_> = others.map(|line| line.trim_end_matches(" (*)")).collect();
    Ok(lines.into_iter().flat_map(|line| [line, "\n"]).collect())
}
