//! A guest's console, keys and files.

pub(crate) mod files;
pub(crate) mod host;
pub(crate) mod keys;
