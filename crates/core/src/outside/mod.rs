//! A guest's console, keys and files.

pub(crate) mod controls;
pub(crate) mod files;
pub(crate) mod host;
pub(crate) mod keys;
pub(crate) mod line_editor;
pub(crate) mod memory_files;
pub(crate) mod queue_host;
