//! The types and traits that every machine and every tool shares.
//!
//! A [`Target`] turns sources into a [`Program`] and boots a [`Machine`], which reaches the outside
//! world only through a [`Host`]. Nothing here does I/O or names an instruction set.

mod calls;
mod clock;
mod controls;
mod conventions;
pub mod decimal;
mod diagnostic;
pub mod disassembly;
mod effects;
mod files;
pub mod highlight;
mod host;
pub mod image;
mod keys;
mod line_editor;
pub mod listing;
mod machine;
mod memory_files;
mod numbers;
mod observer;
mod pacer;
mod post_mortem;
mod program;
mod protection;
mod queue_host;
mod random;
mod render;
mod runner;
mod screen;
mod snapshot;
mod source;
mod target;
pub mod text;
pub mod trace;

pub use calls::{AddressSet, CallFrame, CallStack, Follower};
pub use clock::Clock;
pub use controls::Event;
pub use conventions::Conventions;
pub use diagnostic::{Diagnostic, Label, Severity};
pub use effects::{Effects, Link, MemoryAccess, RegisterIndex, RegisterSet, Transfer};
pub use files::{FileFacts, FileHandle, Files, OpenMode};
pub use host::{Host, Input, Stream};
pub use keys::{Key, KeyPress, Silent, parse_key_script};
pub use line_editor::{Edit, LineEditor};
pub use machine::{Budget, Fault, Machine, Pane, Register, Shortage, Stop, Wanted};
pub use memory_files::MemoryFiles;
pub use numbers::pattern_within;
pub use observer::Observer;
pub use pacer::Pacer;
pub use post_mortem::{PostMortem, Trap};
pub use program::{
    Address, AddressWidth, CodeStore, Content, Expansion, ExpansionId, ExpansionKind, Placed, Program,
    Segment, Symbol,
};
pub use protection::{MemoryMap, Protection};
pub use queue_host::QueueHost;
pub use random::Random;
pub use render::Colour;
pub use runner::{Ending, Progress, Runner, SavedRun};
pub use screen::{Bitmap, Caption, Frame, SettingProblem};
pub use snapshot::Snapshot;
pub use source::{FileId, Loader, MemoryLoader, RawFile, SourceFile, Sources, Span};
pub use target::{AssembleOptions, Assembly, BootOptions, Decoded, Engine, Likeness, Target};
