//! `tagloom serve`

use anyhow::Result;
use tagloom_serve::{DEFAULT_PORT, Server};

use crate::site;

#[derive(clap::Args)]
pub struct Args {
    /// The browser keeps each port's projects apart
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
}

pub fn run(args: &Args) -> Result<()> {
    let server = Server::bind(&site::folder_with("index.html")?, args.port)?;
    println!("Tagloom is at {} (Ctrl+C stops it)", server.url());
    server.run()
}
