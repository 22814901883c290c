//! The `tagloom` command, run as a user runs it.

mod chunk;
mod convert;
mod fixtures;
mod languages;
mod replay;
mod serve;
mod tag;
mod train;
#[cfg(unix)]
mod tutorial;

use std::fs;
use std::path::PathBuf;

/// A folder to run the command in.
pub struct Folder(tempfile::TempDir);

pub struct Ran {
    pub ok: bool,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `tagloom` with arguments parted by spaces.
    pub fn run(&self, args: &str, input: impl Into<Vec<u8>>) -> Ran {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_tagloom"));
        command.current_dir(self.0.path()).args(args.split(' ')).write_stdin(input);
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into());
        Ran { ok: output.status.success(), out, err }
    }
}

/// Runs `tagloom` on standard input.
pub fn run(args: &str, input: impl Into<Vec<u8>>) -> Ran {
    Folder::with(&[]).run(args, input)
}
