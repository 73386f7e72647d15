//! Serving a site from memory, to this computer alone.

use std::io::{self, Cursor, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use tiny_http::{Header, Request, Response};

use super::{SharedFiles, Site};

pub struct Server(tiny_http::Server, Option<Arc<SharedFiles>>);

impl Server {
    /// The way out of a busy port, for a command that has the flag.
    pub const USE_PORT_FLAG: &str = "choose another with --port, and the same one each time";

    /// Listens on loopback, and prints the address. A busy port is never traded for a free one: a browser
    /// keeps work for each port apart, and would not find it again. `way_out` is the advice for that case.
    pub fn start(port: u16, way_out: &str) -> Result<Self> {
        Self::start_with(port, way_out, None)
    }

    /// The same with some files on disk, for the page at the address that is printed.
    pub fn start_with(port: u16, way_out: &str, files: Option<SharedFiles>) -> Result<Self> {
        let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => bail!(
                "port {port} is in use, and a browser keeps your work for each port apart: \
                 end the program that has it, or {way_out}"
            ),
            listener => listener.with_context(|| format!("cannot listen on port {port}"))?,
        };
        writeln!(
            io::stdout(),
            "http://{}/{}",
            listener.local_addr()?,
            files.as_ref().map(SharedFiles::fragment).unwrap_or_default()
        )?;
        Ok(Self(
            tiny_http::Server::from_listener(listener, None).map_err(|error| anyhow!(error))?,
            files.map(Arc::new),
        ))
    }

    /// Answers requests until the process is ended.
    pub fn answer_for_ever<Never>(&self, site: &Site) -> Result<Never> {
        loop {
            self.answer(site, Duration::from_secs(3600))?;
        }
    }

    /// Answers a request, if one comes in time.
    pub fn answer(&self, site: &Site, patience: Duration) -> Result<()> {
        let Some(request) = self.0.recv_timeout(patience)? else { return Ok(()) };
        if let Some(files) =
            self.1.clone().filter(|_| SharedFiles::is_meant(&request) && is_for_this_computer(&request))
        {
            std::thread::spawn(move || files.answer(request));
            return Ok(());
        }
        let encoded = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let mut path = percent_encoding::percent_decode_str(encoded).decode_utf8_lossy().into_owned();
        if path.is_empty() || path.ends_with('/') {
            path += "index.html";
        }
        let known = mime_guess::from_path(&path).first_raw();
        let (status, media_type, body) = match site.get(&path) {
            _ if !is_for_this_computer(&request) => {
                (403, None, &b"This site is for this computer alone.\n"[..])
            }
            Some(contents) => (200, known, &contents[..]),
            None => (404, None, &b"There is no such page.\n"[..]),
        };
        let media_type = media_type.unwrap_or("text/plain");
        let media_type =
            format!("{media_type}{}", if media_type.starts_with("text/") { "; charset=utf-8" } else { "" });
        let response = response(status, &[("Content-Type", &media_type)], body.to_vec());
        // A browser that stops reading must not hold up the others, and one that has gone is no failure.
        std::thread::spawn(|| request.respond(response));
        Ok(())
    }
}

/// An answer that a browser will neither keep nor take for another type of file.
pub(super) fn response(status: u16, headers: &[(&str, &str)], body: Vec<u8>) -> Response<Cursor<Vec<u8>>> {
    let headers =
        headers.iter().chain(&[("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff")]);
    let headers = headers.filter_map(|&(name, value)| Header::from_bytes(name, value).ok());
    headers.fold(Response::from_data(body).with_status_code(status), Response::with_header)
}

/// Another site can point a name of its own at loopback, and would then be let read the answers.
fn is_for_this_computer(request: &Request) -> bool {
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    host.is_none_or(|host| matches!(host.value.as_str().split(':').next(), Some("127.0.0.1" | "localhost")))
}
