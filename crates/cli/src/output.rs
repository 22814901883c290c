//! Where results go. A file appears whole or not at all, and never takes an input's place.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tagloom_engine::export::File;
use tempfile::{NamedTempFile, TempPath};

/// One stream of output, which counts only once it is committed.
pub enum Sink {
    /// Standard output, or a device or pipe, which cannot be replaced.
    Direct(Box<dyn Write + Send>),
    Staged(NamedTempFile, PathBuf),
}

impl Sink {
    /// `None` and `-` are standard output.
    pub fn create(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self::Direct(Box::new(io::stdout())));
        };
        Self::stage(path, inputs).with_context(|| format!("Cannot write {}", path.display()))
    }

    fn stage(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Ok(Self::Direct(Box::new(fs::OpenOptions::new().append(true).open(path)?)));
        }
        ensure!(existing.is_none() || !is_input(path, inputs), "it is one of the inputs");
        // Through a link, it is the file linked to that is replaced.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().filter(|folder| folder.is_dir()).context("no such folder")?;
        // Unlike a default temporary file, this one has the permissions of any new file.
        let staged = tempfile::Builder::new()
            .prefix(".tagloom-")
            .make_in(folder, |name| fs::File::create_new(name))?;
        if let Some(metadata) = existing {
            ensure!(!metadata.permissions().readonly(), "it is read-only");
            staged.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self::Staged(staged, path))
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Direct(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Self::Staged(file, _) => file.write_all(bytes),
        }
    }

    pub fn commit(self) -> Result<()> {
        self.close().map_or(Ok(()), publish)
    }

    fn close(self) -> Option<(TempPath, PathBuf)> {
        match self {
            Self::Direct(_) => None,
            Self::Staged(file, path) => Some((file.into_temp_path(), path)),
        }
    }
}

fn publish((staged, path): (TempPath, PathBuf)) -> Result<()> {
    staged.persist(&path).with_context(|| format!("Cannot write {}", path.display()))
}

fn is_input(path: &Path, inputs: &[PathBuf]) -> bool {
    let Ok(output) = same_file::Handle::from_path(path) else { return false };
    inputs.iter().any(|input| {
        let handle = match input.to_str() {
            Some("-") => same_file::Handle::stdin(),
            _ if input.is_file() => same_file::Handle::from_path(input),
            _ => return false,
        };
        handle.is_ok_and(|handle| handle == output)
    })
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// Writes one file to `path` or standard output, or any number into a folder.
pub fn write_files(files: &[File], path: Option<&Path>, inputs: &[PathBuf]) -> Result<()> {
    match (files, path) {
        ([file], _) if !path.is_some_and(is_folder) => {
            let mut sink = Sink::create(path, inputs)?;
            sink.write(&file.bytes)?;
            sink.commit()
        }
        (_, None) => bail!("This makes {} files. Name a folder or a .zip with -o.", files.len()),
        (_, Some(folder)) => {
            // By path, since comparing every file with every input would take too long.
            let inputs: HashSet<_> = inputs.iter().flat_map(fs::canonicalize).collect();
            let mut staged = Vec::new();
            for file in files {
                let path = folder.join(&file.name);
                let parent = path.parent().unwrap_or(folder);
                fs::create_dir_all(parent)
                    .with_context(|| format!("Cannot make the folder {}", parent.display()))?;
                let same = path.canonicalize().ok().filter(|path| inputs.contains(path));
                let mut sink = Sink::create(Some(&path), same.as_slice())?;
                sink.write(&file.bytes)?;
                staged.extend(sink.close());
            }
            staged.into_iter().try_for_each(publish)
        }
    }
}
