//! A book's site, built once or at each save.

use std::collections::BTreeSet;
use std::sync::mpsc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use asmlab_book::{Book, Report, html};
use asmlab_core::{Diagnostic, Sources};
use notify::{Event, Watcher};

use super::{Server, Site};
use crate::book_folder::{BookFolder, failure};
use crate::messages;

const LOOK_INTERVAL: Duration = Duration::from_millis(50);
/// A file that changes with each build.
const EDITION: &str = "asmlab/edition";
/// Reloads a page when the edition is no longer the one that it came with.
const WATCHER: &str = "<script>setInterval(() => fetch('/asmlab/edition').then((reply) => reply.text()).then(\
                       (edition) => edition === '@' || location.reload(), () => {}), 400)</script>\n";

/// Serves a book, and builds it again whenever one of its files changes.
pub fn serve_book<Never>(folder: &BookFolder, runtime: &Site, server: &Server) -> Result<Never> {
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender).context("cannot watch for changes")?;
    let mut watched = BTreeSet::new();
    let (mut site, mut is_stale) = (Site::new(), true);
    loop {
        for (path, mode) in folder.folders().into_iter().filter(|(path, _)| watched.insert(path.clone())) {
            watcher.watch(&path, mode).with_context(|| format!("cannot watch {}", path.display()))?;
        }
        // An editor saves in several steps, so the build waits for a moment without any.
        let is_change = |event: &Event| {
            event.need_rescan()
                || !event.kind.is_access() && event.paths.iter().any(|path| folder.is_concerned_by(path))
        };
        if events.try_iter().flatten().filter(is_change).count() > 0 && !site.is_empty() {
            is_stale = true;
        } else if std::mem::take(&mut is_stale) {
            site = rebuild(folder, runtime, &site);
        }
        server.answer(&site, LOOK_INTERVAL)?;
    }
}

/// A book's site, with warnings of the blocks that fail and the links that lead nowhere.
pub fn build_book(folder: &BookFolder, book: &Book, runtime: &Site) -> Site {
    let html::Site { files, failures, broken_links } = html::site(book, folder, runtime.clone());
    for (block, failures) in failures {
        let (failure, sources) = failure(book, block, failures);
        messages::show(&failure.into_warning(), sources);
    }
    for message in broken_links {
        messages::show(&Diagnostic::unplaced(message).into_warning(), &Sources::default());
    }
    files
}

/// The debugger's page must not reload in the middle of a run.
fn is_the_books(path: &str) -> bool {
    path.ends_with(".html") && path != "asmlab/playground.html"
}

/// The site, or else the errors in place of each page of the last one.
fn rebuild(folder: &BookFolder, runtime: &Site, last: &Site) -> Site {
    let errors = |html: String| {
        let page = format!(
            "<!doctype html>\n<meta charset=\"utf-8\">\n<title>The book has errors</title>\n{html}\n"
        );
        let paths = last.keys().map(String::as_str).filter(|path| is_the_books(path)).chain(["index.html"]);
        // The debugger's page may be open with work in it, and must outlast a reload.
        let pages = paths.map(|path| (path.to_owned(), page.clone().into_bytes()));
        last.clone().into_iter().filter(|(path, _)| path.starts_with("asmlab/")).chain(pages).collect()
    };
    let mut site = match folder.read_unchecked() {
        Ok(book) if book.has_errors() => errors(book.errors_as_html()),
        Ok(book) => build_book(folder, &book, runtime),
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
