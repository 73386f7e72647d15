//! From a program and a host to an ending: limits, scripted keys, virtual time, resuming and watchers.
//!
//! Every run is a [`Session`]. A front end is a [`Frontend`] that [`Session::run`] calls between slices, or else
//! it has the debugger work through the same slices.

mod controls;
mod ending;
mod frontend;
mod limits;
mod line_editor;
mod memory_files;
mod pacer;
mod queue_host;
mod session;
mod watcher;
mod watching;

pub use ending::Ending;
pub use frontend::{Frontend, Transcript};
pub use limits::{Limit, Limits};
pub use line_editor::{Edit, LineEditor};
pub use memory_files::MemoryFiles;
pub use pacer::Pacer;
pub use queue_host::QueueHost;
pub use session::{Progress, SavedRun, Session};
pub use watcher::{Finding, Remark, Watcher, Watchers};
