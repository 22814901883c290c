//! `tagloom-packs RECIPE FOLDER [PACKAGE.tgz]` writes a recipe's packs and notices into a folder.
//! `cargo xtask packs` runs it.

mod ipadic;
mod word_breaks;
mod wordnet;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [recipe, folder, package @ ..] = &args[..] else { bail!("run `cargo xtask packs`") };
    let package = || Package::read(File::open(package.first().context("no package was given")?)?);
    let out = Output(Path::new(folder));
    match recipe.as_str() {
        "ipadic" => ipadic::build(&package()?, &out),
        "word-breaks" => word_breaks::build(&out),
        "wordnet" => wordnet::build(&package()?, &out),
        other => bail!("there is no recipe `{other}`"),
    }
}

/// The files of a gzipped tar, by their names without folders.
pub struct Package(BTreeMap<String, Vec<u8>>);

impl Package {
    pub fn read(archive: impl Read) -> Result<Self> {
        let mut files = BTreeMap::new();
        for entry in tar::Archive::new(GzDecoder::new(archive)).entries()? {
            let (mut entry, mut bytes) = (entry?, Vec::new());
            entry.read_to_end(&mut bytes)?;
            let path = entry.path()?;
            files.insert(path.file_name().unwrap_or_default().to_string_lossy().into(), bytes);
        }
        Ok(Self(files))
    }

    pub fn bytes(&self, name: &str) -> Result<&[u8]> {
        Ok(self.0.get(name).with_context(|| format!("the package has no {name}"))?)
    }

    pub fn text(&self, name: &str) -> Result<&str> {
        str::from_utf8(self.bytes(name)?).with_context(|| format!("{name} is not UTF-8"))
    }
}

pub struct Output<'a>(&'a Path);

impl Output<'_> {
    /// Writes `NAME.pack`, gzipped, because a static host may compress nothing. A name may have folders.
    pub fn pack(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.0.join(format!("{name}.pack"));
        path.parent().map(fs::create_dir_all).transpose()?;
        let file = File::create(path)?;
        let mut encoder = GzEncoder::new(file, Compression::best());
        encoder.write_all(bytes)?;
        Ok(encoder.try_finish()?)
    }

    /// Writes the terms that have to go wherever a pack does.
    pub fn notice(&self, name: &str, text: &str) -> Result<()> {
        Ok(fs::write(self.0.join(format!("{name}.NOTICE.txt")), text)?)
    }
}
