//! A book's site, built once or at each save.

use std::collections::BTreeSet;
use std::sync::mpsc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use asmlab_book::{Book, Report, html, site};
use asmlab_core::{Diagnostic, Sources};
use notify::{Event, Watcher};

use super::{Server, Site};
use crate::book_folder::{BookFolder, show};
use crate::messages;

const LOOK_INTERVAL: Duration = Duration::from_millis(50);
/// A file that changes with each build.
const EDITION: &str = "asmlab/edition";
/// Reloads a page when the edition is no longer the one that it came with.
const WATCHER: &str = "<script>setInterval(() => fetch('/asmlab/edition').then((reply) => reply.text()).then(\
                       (edition) => edition === '@' || location.reload(), () => {}), 400)</script>\n";
const BLANK_PAGE: &str = "<!doctype html>\n<meta charset=\"utf-8\">\n<title>The book has errors</title>\n";
/// It has its own style, as there may be no style sheet yet.
const OVERLAY: &str = "<div role=\"alert\" style=\"position:fixed;inset:auto 0 0;z-index:999;max-height:60vh;overflow:auto;\
                       padding:0 1rem;border-top:4px solid #c42b3a;background:Canvas;color:CanvasText\">\
                       <p><b>The book has errors.</b> The page stays as it last was without any.</p>";

/// Serves a book, and builds it again whenever one of its files changes.
pub fn serve_book<Never>(folder: &BookFolder, runtime: &Site, server: &Server) -> Result<Never> {
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender).context("cannot watch for changes")?;
    let mut watched = BTreeSet::new();
    // The debugger's page may be open with work in it before the first good build, and must outlast a reload.
    let mut good: Site =
        runtime.iter().map(|(name, file)| (format!("asmlab/{name}"), file.clone())).collect();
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
            let errors = rebuild(folder, runtime).map(|built| good = built).err();
            if errors.is_none() && !site.is_empty() {
                messages::plain("The book has been built again.");
            }
            site = served(&good, errors);
        }
        server.answer(&site, LOOK_INTERVAL)?;
    }
}

/// A book's site, with warnings of the blocks that fail and the links that lead nowhere. The error has been shown.
pub fn build_book(folder: &BookFolder, book: &Book, runtime: &Site) -> Result<Site, Report> {
    let site::Site { files, failures, flaws } =
        site::build(book, folder, runtime.clone()).inspect_err(show)?;
    for (failure, sources) in failures.iter().filter_map(|(&block, verdict)| book.failure(block, verdict)) {
        messages::show(&failure.into_warning(), sources);
    }
    for Report { sources, diagnostics } in flaws {
        diagnostics.into_iter().for_each(|flaw| messages::show(&flaw.into_warning(), &sources));
    }
    Ok(files)
}

/// The error is HTML.
fn rebuild(folder: &BookFolder, runtime: &Site) -> Result<Site, String> {
    match folder.read_unchecked() {
        Ok(book) if book.has_errors() => Err(book.errors_as_html()),
        Ok(book) => build_book(folder, &book, runtime).map_err(|report| html::errors(&report)),
        Err(error) => {
            messages::error(&format!("{error:#}"));
            let diagnostics = vec![Diagnostic::unplaced(format!("{error:#}"))];
            Err(html::errors(&Report { sources: Sources::default(), diagnostics }))
        }
    }
}

/// The last site that had no errors, with any present ones over each of its pages.
fn served(good: &Site, errors: Option<String>) -> Site {
    let mut site = good.clone();
    site.entry("index.html".to_owned()).or_insert_with(|| BLANK_PAGE.into());
    let edition = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos().to_string();
    let added = errors.map(|html| format!("{OVERLAY}{html}</div>\n")).unwrap_or_default()
        + &WATCHER.replace('@', &edition);
    // The debugger's page must not reload in the middle of a run.
    let pages =
        site.iter_mut().filter(|(path, _)| path.ends_with(".html") && *path != "asmlab/playground.html");
    pages.for_each(|(_, page)| page.extend(added.bytes()));
    site.insert(EDITION.to_owned(), edition.into_bytes());
    site
}
