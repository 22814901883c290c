//! Every feature on inputs of extreme shapes. `extremes.mjs` makes them, and drives the command
//! and the built site.

use anyhow::Result;
use tagloom_serve::Server;
use xshell::cmd;

use crate::bench::Bench;
use crate::table::Table;

pub fn run(bench: &Bench) -> Result<Table> {
    cmd!(bench.sh, "cargo build --release --package tagloom-cli").run()?;
    let tagloom = std::env::current_exe()?.with_file_name("tagloom");
    let server = Server::bind(&bench.sh.current_dir().join("dist"), 0)?;
    let url = server.url().to_owned();
    std::thread::spawn(move || server.run());
    let rows = cmd!(bench.sh, "node xtask/bench/extremes.mjs {url} {tagloom}").read()?;
    Ok(Table::of(serde_json::from_str(&rows)?))
}
