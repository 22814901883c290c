//! `tagloom serve`

use std::path::PathBuf;

use anyhow::Result;
use tagloom_serve::{DEFAULT_PORT, Server};

#[derive(clap::Args)]
pub struct Args {
    /// The browser keeps each port's projects apart
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
}

pub fn run(args: &Args) -> Result<()> {
    let server = Server::bind(&built("dist")?, args.port)?;
    println!("Tagloom is at {} (Ctrl+C stops it)", server.url());
    server.run()
}

/// `dist` beside the executable, or a folder of the checkout if that is in `target/<profile>`.
pub fn built(in_checkout: &str) -> Result<PathBuf> {
    let executable = std::env::current_exe()?.canonicalize()?;
    let beside = executable.with_file_name("dist");
    let checkout =
        executable.ancestors().nth(3).filter(|folder| folder.join("Cargo.toml").is_file());
    Ok(checkout.filter(|_| !beside.is_dir()).map_or(beside, |folder| folder.join(in_checkout)))
}
