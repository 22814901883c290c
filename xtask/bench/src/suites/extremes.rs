//! Every feature on inputs of extreme shapes. `extremes.mjs` makes them, and drives the command
//! and the built site.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::bench::Bench;
use crate::table::Table;

pub fn run(bench: &Bench) -> Result<Table> {
    cmd!(bench.sh, "cargo build --release --package tagloom-cli").run()?;
    let (tagloom, url) = (std::env::current_exe()?.with_file_name("tagloom"), bench.site()?);
    let rows = |sh: &Shell, shell: &str, address: &std::ffi::OsStr| -> Result<Vec<Vec<String>>> {
        let printed = cmd!(sh, "node xtask/bench/extremes.mjs {shell} {address}").read()?;
        Ok(serde_json::from_str(&printed)?)
    };
    // Side by side, since both are timed in processor time.
    let sh = bench.sh.clone();
    let commands = std::thread::spawn(move || rows(&sh, "commands", tagloom.as_os_str()));
    let page = rows(&bench.sh, "page", url.as_ref());
    let mut all = commands.join().expect("it does not panic")?;
    all.extend(page?.into_iter().skip(1));
    Ok(Table::of(all))
}
