//! What CP/M's drives hold: folders, and images of disks.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use asmlab_boards::cpm::{Format, Medium};

use crate::output::OutputFile;

/// The starts of files that hold a disk's sectors among other things, with the names of their kinds.
const CONTAINERS: [(&[u8], &str); 3] =
    [(b"IMD ", "ImageDisk"), (b"MV - CPC", "CPCEMU"), (b"EXTENDED CPC", "CPCEMU")];

/// Reads `FOLDER`, `IMAGE` or `IMAGE:FORMAT`. An image that is missing is made if its format is named.
pub fn medium(text: &str) -> Result<Medium> {
    let named = text.rsplit_once(':').filter(|(path, format)| {
        !Path::new(text).exists() && path.len() > 1 && !format.contains(std::path::is_separator)
    });
    let (path, format) = match named {
        Some(both) => both,
        None if Path::new(text).is_file() => (text, Format::USUAL),
        None => return Ok(Medium::Folder(text.to_owned())),
    };
    let format = Format::named(format).map_err(Error::msg)?;
    if !Path::new(path).exists() {
        OutputFile::create(path.as_ref())?.commit()?;
    }
    ensure!(Path::new(path).is_file(), "{path} is no disk's image, so it takes no format");
    let (mut start, size) = (Vec::new(), Path::new(path).metadata()?.len());
    std::fs::File::open(path)
        .and_then(|file| file.take(16).read_to_end(&mut start))
        .with_context(|| format!("cannot read {path}"))?;
    if let Some((_, kind)) = CONTAINERS.iter().find(|(mark, _)| start.starts_with(mark)) {
        anyhow::bail!(
            "{path} is in the {kind} format: make a plain image of it with libdsk's `dsktrans -otype raw`"
        );
    }
    let advice = format!("name its format, as in {path}:FORMAT");
    ensure!(
        size <= format.size(),
        "{path} has {size} bytes, and a disk in the format {} has {}: {advice}",
        format.name,
        format.size()
    );
    ensure!(size % 128 == 0, "{path} is no disk's image: its {size} bytes are not whole sectors");
    Ok(Medium::Image(path.to_owned(), format))
}

/// The paths that a guest needs for these drives.
pub fn paths<'m>(media: impl Iterator<Item = &'m Medium>) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = Vec::new();
    for medium in media {
        let (Medium::Folder(path) | Medium::Image(path, _)) = medium;
        let is_same = |other: &PathBuf| {
            other.is_file() && other.canonicalize().ok() == Path::new(path).canonicalize().ok()
        };
        // Each drive keeps its own copy of the directory.
        ensure!(!paths.iter().any(is_same), "{path} is in two drives");
        paths.push(path.into());
    }
    Ok(paths)
}
