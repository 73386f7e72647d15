//! The files on disk that the playground may read and replace.
//!
//! `GET /disk` lists their names and stamps, `GET /disk/N` gives one with its stamp as the `ETag`, and `PUT /disk/N`
//! replaces it if `If-Match` is still its stamp. A request names no path, and needs the key from the page's address.

use std::collections::BTreeSet;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{self, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;
use tiny_http::{Method, Request};

use super::server::response;
use crate::disk::bytes_at_most;
use crate::folder::{Folder, is_clutter};
use crate::output::OutputFile;
use crate::paths::{extension, without_detours};

const MOST_FILES: usize = 100;
const MOST_BYTES: u64 = 2 << 20;

pub struct SharedFiles {
    key: String,
    /// Each with its name in the project, and its path with no link in it.
    files: Vec<(String, PathBuf)>,
    /// Held from the look at a stamp to the end of the write.
    writing: Mutex<()>,
}

/// A status, and a body.
type Answer = (u16, Vec<u8>);

impl SharedFiles {
    /// A folder stands for the files under it.
    pub fn new(paths: &[PathBuf]) -> Result<Self> {
        let (mut all, mut seen) = (Vec::new(), BTreeSet::new());
        for path in paths {
            let failure = || format!("cannot open {}", path.display());
            let whole = without_detours(path::absolute(path).with_context(failure)?);
            if path.is_dir() {
                let names =
                    Folder::open(path, "project").and_then(|folder| folder.files()).with_context(failure)?;
                all.extend(
                    names.iter().filter(|name| !name.split('/').any(is_clutter)).map(|name| whole.join(name)),
                );
            } else {
                all.push(whole);
            }
        }
        ensure!(!all.is_empty(), "there are no files to open");
        ensure!(
            all.len() <= MOST_FILES,
            "a project has {MOST_FILES} files at most, and these are {}",
            all.len()
        );
        let top = all[0].ancestors().skip(1).find(|top| all.iter().all(|path| path.starts_with(top)));
        let mut files = Vec::new();
        for path in &all {
            let real = path.canonicalize().and_then(|real| contents(&real).map(|_| real));
            let real = real.with_context(|| format!("cannot open {}", path.display()))?;
            let name = top.and_then(|top| path.strip_prefix(top).ok()).unwrap_or(path);
            files.extend(
                seen.insert(real.clone())
                    .then(|| (name.to_string_lossy().replace(path::MAIN_SEPARATOR, "/"), real)),
            );
        }
        let random = || getrandom::u64().map_err(|error| anyhow!("cannot make a key: {error}"));
        Ok(Self { key: format!("{:016x}{:016x}", random()?, random()?), files, writing: Mutex::new(()) })
    }

    /// A browser sends this part of an address to nobody.
    pub(super) fn fragment(&self) -> String {
        format!("#disk={}", self.key)
    }

    pub(super) fn is_meant(request: &Request) -> bool {
        request.url().split('/').nth(1) == Some("disk")
    }

    pub(super) fn answer(&self, mut request: Request) {
        let (status, body) =
            self.answer_to(&mut request).unwrap_or_else(|error| (500, format!("{error:#}").into()));
        let headers = [("Content-Type", "application/octet-stream"), ("ETag", &stamp(&body))];
        // A browser that has gone is no failure.
        _ = request.respond(response(status, &headers, body));
    }

    fn answer_to(&self, request: &mut Request) -> Result<Answer> {
        let header =
            |name| request.headers().iter().find(|it| it.field.equiv(name)).map(|it| it.value.to_string());
        // Another site's page can add no header of its own without a leave that is never given.
        if header("Asmlab-Key").as_ref() != Some(&self.key) {
            return Ok((403, "open the address that `asmlab playground` has printed".into()));
        }
        let (expected, index) = (header("If-Match"), request.url().strip_prefix("/disk/"));
        match (request.method().clone(), index.map(|index| self.files.get(index.parse::<usize>().ok()?))) {
            (Method::Get, None) => {
                let entry = |(name, real): &(String, PathBuf)| json!({ "name": name, "stamp": contents(real).ok().map(|it| stamp(&it)) });
                Ok((200, json!(Vec::from_iter(self.files.iter().map(entry))).to_string().into()))
            }
            (Method::Get, Some(Some((_, real)))) => Ok((200, contents(real)?)),
            (Method::Put, Some(Some((_, real)))) => {
                let (bytes, length) =
                    (bytes_at_most(request.as_reader(), MOST_BYTES)?, request.body_length());
                ensure!(length == Some(bytes.len()), "only a part of it has arrived");
                let _alone = self.writing.lock();
                if expected.is_none() || expected != contents(real).ok().map(|old| stamp(&old)) {
                    return Ok((412, "it has changed on disk".into()));
                }
                OutputFile::create_source(real, &extension(real))?.finish_with(&bytes)?;
                Ok((200, bytes))
            }
            _ => Ok((404, "there is no such file".into())),
        }
    }
}

/// A link that has since been put in its place is not followed.
fn contents(real: &PathBuf) -> io::Result<Vec<u8>> {
    if real.canonicalize()? != *real || !real.is_file() {
        return Err(io::Error::other("it is no plain file"));
    }
    bytes_at_most(File::open(real)?, MOST_BYTES)
}

fn stamp(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    format!("\"{:016x}\"", hasher.finish())
}
