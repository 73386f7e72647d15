//! `asmlab playground`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::site::{self, RUNTIME_ADVICE, Server};
use super::{SUCCESS, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// Write it as static files into this folder instead of serving it
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,

    /// The port on 127.0.0.1; 0 is any [default: 8080 if it is free]
    #[arg(long, conflicts_with = "export")]
    port: Option<u16>,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let site = site::built("playground");
    ensure!(!site.is_empty(), "this asmlab was built without the browser runtime: {RUNTIME_ADVICE}");
    if let Some(folder) = &arguments.export {
        return site::write(&site, folder).map(|()| SUCCESS);
    }
    Server::start(arguments.port)?.answer_for_ever(&site)
}
