//! The one way in which files are written. It destroys no work, and replaces all or nothing.

mod file;
mod folder;
pub mod guard;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

pub use self::file::OutputFile;
pub use self::folder::OutputFolder;

/// A complete file beside the one that it will replace. Dropping it deletes it.
struct Staged {
    temporary: TempPath,
    destination: PathBuf,
}

impl Staged {
    /// The caller holds signals off, so that none leaves the temporary file behind.
    fn new(destination: &Path, contents: &mut dyn Read) -> io::Result<Self> {
        let folder = destination.parent().unwrap_or(destination);
        let (mut file, temporary) = tempfile::Builder::new()
            .prefix(".asmlab")
            .make_in(folder, |name| File::create_new(name))?
            .into_parts();
        io::copy(contents, &mut file)?;
        if let Ok(old) = fs::metadata(destination) {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { temporary, destination: destination.to_owned() })
    }

    fn made_executable(self) -> io::Result<Self> {
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let mode = fs::metadata(&self.temporary)?.permissions().mode();
            fs::set_permissions(&self.temporary, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))?;
        }
        Ok(self)
    }

    fn put_in_place(self) -> io::Result<()> {
        self.temporary.persist(self.destination).map_err(|error| error.error)
    }
}

fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Reads the path of a picture in one format, and refuses a name that promises another.
pub fn picture_path(format: &'static str) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |text| {
        let extension = crate::paths::extension(text.as_ref());
        let misleads =
            extension != format && ["png", "gif", "jpg", "jpeg", "bmp", "svg", "mp4"].contains(&&*extension);
        if misleads {
            Err(format!("this writes a {}, so end the name with .{format}", format.to_uppercase()))
        } else {
            Ok(text.into())
        }
    }
}
