//! From files and settings to a program: the choice of machine and dialect, includes, linking and the entry point.
//!
//! Every front end and every tool builds its programs here. Files come through a [`asmlab_core::Loader`].

mod build;
mod compile;
mod compiler_flags;
mod detect;
mod dialect;
#[cfg(feature = "elf")]
mod elf;
mod linking;
mod main_file;
mod project_file;
mod settings;
mod source_names;
pub mod tables;

pub use asmlab_models::Choice;
pub use build::{Build, Project, Refusal, is_image};
pub use compile::{Compiled, Compiler, Job, SourceKind};
pub use detect::detect;
pub use linking::Linking;
pub use main_file::MainFile;
pub use project_file::ProjectFile;
pub use settings::{KEYS, Key, Settings};
pub use source_names::{has_source_name, source_extensions};
