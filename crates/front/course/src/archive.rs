//! Zip archives, which are read in memory. No path in one is ever used on disk.

use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::sync::Arc;

use asmlab_system::folder::is_clutter;
use asmlab_system::paths::extension;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// The longest path in an archive, in bytes.
const LONGEST_PATH: usize = 1024;
/// What each entry of an archive's directory starts with.
const ENTRY_MARK: &[u8; 4] = b"PK\x01\x02";
/// Folders and hidden files have entries too, and so do the files of an inner archive that is not compressed.
const MOST_ENTRIES: usize = 1_000_000;

#[derive(Clone)]
struct Bytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// A file in an archive, which is unpacked only when it is read.
#[derive(Clone)]
pub struct Packed {
    archive: ZipArchive<Cursor<Bytes>>,
    index: usize,
}

pub fn is_zip(name: impl AsRef<Path>) -> bool {
    extension(name.as_ref()) == "zip"
}

/// The files of an archive by their paths, without hidden ones. The error follows the archive's name in a message.
pub fn list(bytes: Vec<u8>, most_files: usize) -> Result<Vec<(String, Packed)>, String> {
    // The library reads the whole directory before it says how long that is.
    if memchr::memmem::find_iter(&bytes, ENTRY_MARK).nth(MOST_ENTRIES).is_some() {
        return Err(format!("holds more than {MOST_ENTRIES} files and folders"));
    }
    let mut archive = ZipArchive::new(Cursor::new(Bytes(bytes.into()))).map_err(cause)?;
    let mut files = Vec::new();
    for index in 0..archive.len() {
        // Many tools write UTF-8 without saying so.
        let utf8 =
            archive.by_index_raw(index).ok().and_then(|it| String::from_utf8(it.name_raw().to_vec()).ok());
        let name =
            utf8.or_else(|| Some(archive.name_for_index(index)?.ok()?.into_owned())).unwrap_or_default();
        let parts: Vec<_> =
            name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
        if !(name.ends_with(['/', '\\']) || parts.is_empty() || parts.iter().copied().any(is_clutter)) {
            if name.len() > LONGEST_PATH {
                return Err(format!("holds a file whose path is longer than {LONGEST_PATH} bytes"));
            }
            files.push((parts.join("/"), Packed { archive: archive.clone(), index }));
        }
        if files.len() > most_files {
            return Err(format!("holds more than {most_files} files"));
        }
    }
    Ok(files)
}

impl Packed {
    /// At most so many of its bytes, whatever size it claims. The error follows its name in a message.
    pub fn read(&self, most: u64) -> Result<Vec<u8>, String> {
        let (mut archive, mut bytes) = (self.archive.clone(), Vec::new());
        let file = archive.by_index(self.index).map_err(cause)?;
        if file.is_symlink() {
            return Err("is a link".to_owned());
        }
        file.take(most).read_to_end(&mut bytes).map_err(|error| cause(error.into()))?;
        Ok(bytes)
    }
}

fn cause(error: ZipError) -> String {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => "is encrypted".to_owned(),
        ZipError::Io(_) | ZipError::InvalidArchive(_) => format!("is damaged ({error})"),
        _ => format!("is packed in a way that cannot be read ({error})"),
    }
}

pub fn pack(files: impl Iterator<Item = (String, Vec<u8>)>) -> anyhow::Result<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        writer.start_file(name, SimpleFileOptions::default())?;
        writer.write_all(&contents)?;
    }
    Ok(writer.finish()?.into_inner())
}
