//! The project's chores. Each installs what it needs, so a machine needs only Rust and Node.

mod checks;
mod dist;
mod packs;
mod site;
mod tools;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use xshell::cmd;
use xtask::announce;

use crate::tools::Tools;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  serve [--port N]   build the app if it changed, and serve it on loopback
  site               build the app into dist/
  build              the same, and the command into target/release/
  dist               the same, and an archive of each into target/archives/
  packs              build the dictionaries into target/packs/, as all of the above do
  test [SUITE...]    run every check, or some of: lint, rust, consumers, browser, packages
  models [ARG...]    train or score the built-in models (needs ../shared)
  bench [ARG...]     measure Tagloom beside its peers (needs ../shared)";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let Some((command, rest)) =
        args.split_first().filter(|(command, _)| !command.contains("help") && *command != "-h")
    else {
        println!("{USAGE}");
        return Ok(());
    };
    let tools = Tools::new()?;
    let sh = &tools.sh;
    match command.as_str() {
        "serve" => serve(&tools, rest),
        "site" => site::build(&tools),
        // Trunk calls these two.
        "page" => site::build_page(&tools, Path::new(&sh.var("TRUNK_STAGING_DIR")?)),
        "seal" => site::seal(Path::new(&sh.var("TRUNK_STAGING_DIR")?)),
        "build" => dist::build(&tools),
        "dist" => dist::archive(&tools),
        "packs" => packs::build(&tools),
        "test" => checks::run(&tools, rest),
        "models" => {
            packs::build(&tools)?;
            Ok(cmd!(sh, "cargo run --release --package tagloom-models -- {rest...}").run()?)
        }
        "bench" => {
            site::build(&tools)?;
            tools.need_browser()?;
            Ok(cmd!(sh, "cargo run --release --package tagloom-bench -- {rest...}").run()?)
        }
        other => bail!("there is no command `{other}`\n\n{USAGE}"),
    }
}

fn serve(tools: &Tools, args: &[String]) -> Result<()> {
    let port = match args {
        [] => tagloom_serve::DEFAULT_PORT,
        [flag, port] if flag == "--port" => {
            port.parse().context("--port takes a number up to 65535")?
        }
        _ => bail!("`serve` takes only --port N"),
    };
    site::build(tools)?;
    let server = tagloom_serve::Server::bind(&tools.sh.current_dir().join("dist"), port)?;
    println!("Tagloom is at {}", server.url());
    server.run()
}
