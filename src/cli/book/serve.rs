//! `asmlab book serve`.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use anyhow::Result;
use asmlab_book::{Report, html};
use asmlab_core::{Diagnostic, Sources};

use super::{Shelf, build, warn_if_not_live};
use crate::cli::site::{Server, Site};
use crate::cli::{Status, messages};

const LOOK_INTERVAL: Duration = Duration::from_millis(100);
/// A file that changes with each build.
const EDITION: &str = "asmlab/edition";
/// Reloads a page when the edition is no longer the one that it came with.
const WATCHER: &str = "<script>setInterval(() => fetch('/asmlab/edition').then((reply) => reply.text()).then(\
                       (edition) => edition === '@' || location.reload(), () => {}), 400)</script>\n";

pub(super) fn serve(shelf: &Shelf, port: u16) -> Result<Status> {
    warn_if_not_live();
    let (mut fingerprint, mut site) = (Vec::new(), Site::new());
    let (server, mut last_look) = (Server::start(port, Server::USE_PORT_FLAG)?, None);
    loop {
        if last_look.is_none_or(|time: Instant| time.elapsed() >= LOOK_INTERVAL) {
            // Taken before the build, so that a save during it is not missed.
            let latest = shelf.fingerprint();
            if latest != fingerprint || site.is_empty() {
                (site, fingerprint) = (rebuild(shelf, &site), latest);
            }
            last_look = Some(Instant::now());
        }
        server.answer(&site, LOOK_INTERVAL)?;
    }
}

/// The debugger's page must not reload in the middle of a run.
fn is_the_books(path: &str) -> bool {
    path.ends_with(".html") && path != "asmlab/playground.html"
}

/// The site, or else the errors in place of each page of the last one.
fn rebuild(shelf: &Shelf, last: &Site) -> Site {
    let errors = |html: String| {
        let page = format!(
            "<!doctype html>\n<meta charset=\"utf-8\">\n<title>The book has errors</title>\n{html}\n"
        );
        let paths = last.keys().map(String::as_str).filter(|path| is_the_books(path)).chain(["index.html"]);
        // The debugger's page may be open with work in it, and must outlast a reload.
        let pages = paths.map(|path| (path.to_owned(), page.clone().into_bytes()));
        last.clone().into_iter().filter(|(path, _)| path.starts_with("asmlab/")).chain(pages).collect()
    };
    let mut site = match shelf.read_unchecked() {
        Ok(book) if book.has_errors() => errors(book.errors_as_html()),
        Ok(book) => build(shelf, &book),
        Err(error) => {
            messages::error(&format!("{error:#}"));
            errors(html::errors(&Report {
                sources: Sources::default(),
                diagnostics: vec![Diagnostic::unplaced(format!("{error:#}"))],
            }))
        }
    };
    let edition = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos().to_string();
    for (_, page) in site.iter_mut().filter(|(path, _)| is_the_books(path)) {
        page.extend(WATCHER.replace('@', &edition).bytes());
    }
    site.insert(EDITION.to_owned(), edition.into_bytes());
    site
}
