//! A project's files as bytes, and opening the user's.

use asmlab_core::encoding::{self, UTF_8, bytes_of};
use asmlab_core::image::Format;
use asmlab_core::text::quoted;
use asmlab_core::{Encoding, RawFile, Sources, Span, is_elf};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::protocol::{Opened, SourceFile};

impl SourceFile {
    pub(crate) fn raw(&self) -> RawFile {
        if let Some(bytes) = &self.bytes {
            return RawFile::new(&self.name, BASE64_STANDARD.decode(bytes).unwrap_or_default());
        }
        let own = self.encoding().and_then(|encoding| Some((encoding, bytes_of(encoding, &self.text)?)));
        let (encoding, bytes) = own.unwrap_or((UTF_8, self.text.as_bytes().into()));
        RawFile { encoding: Some(encoding), ..RawFile::new(&self.name, bytes) }
    }

    /// As a guest reads it.
    pub(crate) fn data(&self) -> Vec<u8> {
        match self.crlf {
            Some(true) => Self { text: self.text.replace('\n', "\r\n"), ..self.clone() }.raw().bytes,
            _ => self.raw().bytes,
        }
    }

    /// Whether it could be a program or be linked with one, as a header, a spec or a picture could not.
    pub(crate) fn is_source(&self) -> bool {
        self.bytes.is_none() && asmlab_project::has_source_name(&self.name)
    }

    fn encoding(&self) -> Option<&'static Encoding> {
        encoding::named(self.encoding.as_deref()?).ok().map(Encoding::output_encoding)
    }

    /// The first character that its encoding lacks, which would change the bytes of all its strings.
    pub(crate) fn misfit(&self, sources: &Sources) -> Option<asmlab_core::Diagnostic> {
        let encoding = self.encoding().filter(|&encoding| bytes_of(encoding, &self.text).is_none())?;
        let (id, source) = sources.files().find(|(_, source)| source.name == self.name)?;
        let mut beyond_ascii = source.text.match_indices(|character: char| !character.is_ascii());
        let (start, character) =
            beyond_ascii.find(|(_, character)| bytes_of(encoding, character).is_none())?;
        let message = format!("this file is in {}, which has no {}", encoding.name(), quoted(character));
        let error = asmlab_core::Diagnostic::error(Span::new(id, start..start + character.len()), message);
        Some(error.with_help("remove it, or convert the file to UTF-8 under ⋯"))
    }
}

/// The error is a cause, for a message.
pub(crate) fn open(name: String, base64: &str, encoding: &str) -> Result<Opened, String> {
    let file = RawFile::new(name, BASE64_STANDARD.decode(base64).map_err(|error| error.to_string())?);
    let (text, encoding) = encoding::decode_as(&file.bytes, Some(encoding::named(encoding)?));
    let is_raw = Format::of_extension(&file.extension()).is_some() && !text.starts_with([':', 'S']);
    let has_controls = text.contains(|c: char| c < ' ' && !"\t\n\r\x0c\x1a\x1b".contains(c));
    let is_text = !(is_raw || has_controls || is_elf(&file.bytes));
    Ok(Opened { text: if is_text { text } else { String::new() }, encoding: encoding.name(), is_text })
}
