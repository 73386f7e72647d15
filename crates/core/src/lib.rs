//! The types and traits that every machine and every tool shares.
//!
//! A [`Target`] turns sources into a [`Program`] and boots a [`Machine`], which reaches the outside
//! world only through a [`Host`]. Nothing here does I/O or names an instruction set.

mod outside;
mod programs;
mod running;
mod sources;
mod views;
mod watching;

pub use outside::controls::Event;
pub use outside::files::{FileFacts, FileHandle, Files, OpenMode};
pub use outside::host::{Host, Input, Stream};
pub use outside::keys::{Key, KeyPress, Silent, parse_key_script};
pub use outside::line_editor::{Edit, LineEditor};
pub use outside::memory_files::MemoryFiles;
pub use outside::queue_host::QueueHost;
pub use programs::image;
pub use programs::program::{
    Address, AddressWidth, CodeStore, Content, Expansion, ExpansionId, ExpansionKind, Placed, Program,
    Segment, Symbol,
};
pub use programs::protection::{MemoryMap, Protection};
pub use programs::target::{AssembleOptions, Assembly, BootOptions, Decoded, Engine, Likeness, Target};
pub use running::clock::Clock;
pub use running::machine::{Budget, Fault, Machine, Pane, Register, Shortage, Stop, Wanted};
pub use running::pacer::Pacer;
pub use running::post_mortem::{PostMortem, Trap};
pub use running::random::Random;
pub use running::runner::{Ending, Progress, Runner, SavedRun};
pub use running::screen::{Bitmap, Caption, Frame, SettingProblem};
pub use running::snapshot::Snapshot;
pub use sources::decimal;
pub use sources::diagnostic::{Diagnostic, Label, Severity};
pub use sources::encoding::{self, Encoding};
pub use sources::numbers::pattern_within;
pub use sources::render::Colour;
pub use sources::source::{FileId, Loader, MemoryLoader, RawFile, SourceFile, Sources, Span};
pub use sources::text;
pub use views::disassembly;
pub use views::highlight;
pub use views::listing;
pub use views::trace;
pub use watching::calls::{AddressSet, CallFrame, CallStack, Follower};
pub use watching::conventions::Conventions;
pub use watching::effects::{Effects, Link, MemoryAccess, RegisterIndex, RegisterSet, Transfer};
pub use watching::observer::Observer;
