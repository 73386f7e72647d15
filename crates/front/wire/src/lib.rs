//! What the language server and the debug adapter share: messages of JSON behind a header, and settings as JSON.

mod framing;
mod settings;

pub use self::framing::{Received, listen, read, send};
pub use self::settings::{settings_from, usual_settings_from, words_of};
