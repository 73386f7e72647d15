//! What Linux numbers differently on RISC-V and on MIPS.

use std::io::{self, ErrorKind};

/// A system call. Those that differ only in the width of a time or the way to give an offset are one.
#[derive(Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub(super) enum Service {
    Read, ReadAt, Write, ReadPieces, WritePieces, Close, Seek, SeekFar, Control, NoTerminal,
    Open, Remove, Rename, MakeFolder, Access, Status, StatusOfOpen, ExtendedStatus, NoLink, WorkingDirectory,
    Break, Map, MapPages, Unmap,
    Exit, Kill, KillThread, Identity, StartThread, SetThreadPointer, Random, Names, Resources,
    Clock, WideClock, TimeOfDay, Seconds, Times, Usage, Sleep, SleepByClock, SleepByWideClock,
    /// One that a single process has no need of.
    Nothing,
}

use Service::*;

/// A service, and how many arguments stand before its first path. Each of its paths has as many.
pub(super) type Numbered = (Service, usize);

pub(super) fn on_riscv(number: i32) -> Option<Numbered> {
    Some(match number {
        34 => (MakeFolder, 1),
        35 => (Remove, 1),
        38 | 276 => (Rename, 1),
        48 | 439 => (Access, 1),
        56 => (Open, 1),
        79 => (Status, 1),
        291 => (ExtendedStatus, 1),
        _ => (pathless_on_riscv(number)?, 0),
    })
}

fn pathless_on_riscv(number: i32) -> Option<Service> {
    Some(match number {
        17 => WorkingDirectory,
        25 => Control,
        29 => NoTerminal,
        57 => Close,
        62 => Seek,
        63 => Read,
        64 => Write,
        65 => ReadPieces,
        66 => WritePieces,
        67 => ReadAt,
        78 => NoLink,
        80 => StatusOfOpen,
        93 | 94 => Exit,
        96 => StartThread,
        101 => Sleep,
        113 => Clock,
        115 => SleepByClock,
        129 | 130 => Kill,
        131 => KillThread,
        153 => Times,
        160 => Names,
        165 => Usage,
        169 => TimeOfDay,
        172..=178 => Identity,
        179 => Resources,
        214 => Break,
        215 => Unmap,
        222 => Map,
        278 => Random,
        403 => WideClock,
        407 => SleepByWideClock,
        82 | 98 | 99 | 124 | 132 | 134 | 135 | 226 | 259 | 422 => Nothing,
        // Newlib still has these, which Linux has given up.
        1024 => Open,
        1026 => Remove,
        1030 => MakeFolder,
        1033 => Access,
        1038 | 1039 => Status,
        1062 => Seconds,
        _ => return None,
    })
}

/// The o32 calls.
pub(super) fn on_mips(number: i32) -> Option<Numbered> {
    Some(match number.checked_sub(4000)? {
        288 => (Open, 1),
        289 => (MakeFolder, 1),
        294 => (Remove, 1),
        295 | 351 => (Rename, 1),
        300 | 439 => (Access, 1),
        366 => (ExtendedStatus, 1),
        number => (pathless_on_mips(number)?, 0),
    })
}

fn pathless_on_mips(number: i32) -> Option<Service> {
    Some(match number {
        1 | 246 => Exit,
        3 => Read,
        4 => Write,
        5 => Open,
        6 => Close,
        10 => Remove,
        13 => Seconds,
        19 => Seek,
        20 | 24 | 47 | 49 | 50 | 64 | 222 => Identity,
        33 => Access,
        37 | 236 => Kill,
        38 => Rename,
        39 => MakeFolder,
        43 => Times,
        45 => Break,
        54 => NoTerminal,
        55 | 220 => Control,
        77 => Usage,
        78 => TimeOfDay,
        85 | 298 => NoLink,
        90 => Map,
        91 => Unmap,
        116 => Resources,
        122 => Names,
        140 => SeekFar,
        145 => ReadPieces,
        146 => WritePieces,
        166 => Sleep,
        200 => ReadAt,
        203 => WorkingDirectory,
        210 => MapPages,
        252 => StartThread,
        263 => Clock,
        265 => SleepByClock,
        266 => KillThread,
        283 => SetThreadPointer,
        353 => Random,
        403 => WideClock,
        407 => SleepByWideClock,
        118 | 125 | 147 | 162 | 194 | 195 | 206 | 238 | 309 | 422 => Nothing,
        _ => return None,
    })
}

/// Why a call has failed. Only the last has another number on MIPS.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Error {
    NoSuchFile = 2,
    InputOutput = 5,
    BadDescriptor = 9,
    NoMemory = 12,
    Denied = 13,
    Exists = 17,
    IsFolder = 21,
    Invalid = 22,
    TooManyFiles = 24,
    NotTerminal = 25,
    CannotSeek = 29,
    OutOfRange = 34,
    NoSuchCall = 38,
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound => Self::NoSuchFile,
            ErrorKind::PermissionDenied => Self::Denied,
            ErrorKind::AlreadyExists => Self::Exists,
            ErrorKind::IsADirectory => Self::IsFolder,
            ErrorKind::QuotaExceeded => Self::TooManyFiles,
            _ => Self::InputOutput,
        }
    }
}
