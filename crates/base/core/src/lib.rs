//! The types and traits that every machine and every tool shares.
//!
//! A [`Target`] turns sources into a [`Program`] and boots a [`Machine`], which reaches the outside
//! world only through a [`Host`]. Nothing here does I/O or names an instruction set.

mod outside;
mod programs;
mod running;
mod sorting;
mod sources;
mod tools;
mod views;
mod watching;

pub use outside::files::{FileFacts, FileHandle, Files, OpenMode};
pub use outside::host::{Event, Host, Input, Stream};
pub use outside::keys::{Key, KeyPress, Silent, parse_key_script};
pub use programs::address::{Address, AddressSpace, Cell};
pub use programs::executable::{Executable, Extent, Part, is_elf};
pub use programs::facts::Facts;
pub use programs::flags::{Flag, Flags};
pub use programs::hardware::{Hardware, SerialChip, SerialPort};
pub use programs::image;
pub use programs::line::Line;
pub use programs::options::{AssembleOptions, BootOptions, Engine, LinkAddress};
pub use programs::own_data::OwnData;
pub use programs::program::{
    Assembly, Content, Expansion, ExpansionId, ExpansionKind, Meaning, Placed, Program, Segment, Symbol,
};
pub use programs::target::{
    Boot, Decoded, Fields, Form, ImageLimits, Language, Likeness, LineFormat, OwnFormats, Target,
    TargetAbilities, Timing, Vocabulary,
};
pub use running::abilities::{
    Abilities, Block, CardReader, Console, Inspect, Pane, Rules, Screen, Subroutines, Variables,
};
pub use running::clock::Clock;
pub use running::fault::{Fault, FaultKind};
pub use running::machine::{Budget, Machine, Shortage, Stop, Wanted, byte_of};
pub use running::random::Random;
pub use running::register::{Register, RegisterKind};
pub use running::screen::{Bitmap, Caption, Frame, SettingProblem};
pub use running::snapshot::Snapshot;
pub use sorting::{Sorting, inserted};
pub use sources::diagnostic::{Diagnostic, Label, Severity};
pub use sources::encoding::{self, Encoding};
pub use sources::loading::{Loader, MemoryLoader, RawFile, path_within, plain_path};
pub use sources::numbers::pattern_within;
pub use sources::render::Colour;
pub use sources::source::{FileId, SourceFile, Sources, Span};
pub use sources::text;
pub use tools::{has_tools, load_tools};
pub use views::{disassembly, listing};
pub use watching::anatomy::{Anatomy, BitField, Dissected, Executed, Work};
pub use watching::calls::{AddressSet, CallFrame, CallStack, Follower};
pub use watching::conventions::Conventions;
pub use watching::effects::{Effects, Link, MemoryAccess, RegisterIndex, RegisterSet, See, Transfer};
pub use watching::observer::Observer;
pub use watching::subject::Subject;
