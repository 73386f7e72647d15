//! The numbers of the system calls, which the two tools share apart from those for files.

use super::Service::{self, *};
use crate::Tool;

impl Service {
    /// What the reference tools say when this call fails.
    pub(super) fn failure(self, argument: i32) -> Option<String> {
        let (text, number) = match self {
            ReadInt => ("invalid integer input".into(), 5),
            ReadFloat => ("invalid float input".into(), 6),
            ReadDouble => ("invalid double input".into(), 7),
            ReadChar => ("invalid char input".into(), 12),
            Allocate if argument < 0 => (format!("request ({argument}) is negative heap amount"), 9),
            Allocate => (format!("request ({argument}) exceeds available heap storage"), 9),
            RandomBelow => ("Upper bound of range cannot be negative".into(), 42),
            _ => return None,
        };
        Some(format!("{text} (syscall {number})"))
    }

    /// The call that has this number.
    pub fn numbered(tool: Tool, number: i32) -> Option<Self> {
        let is_mars = tool == Tool::Mars;
        Some(match number {
            1 => PrintInt,
            2 => PrintFloat,
            3 => PrintDouble,
            4 => PrintString,
            5 => ReadInt,
            6 => ReadFloat,
            7 => ReadDouble,
            8 => ReadString,
            9 => Allocate,
            10 => Exit,
            11 => PrintChar,
            12 => ReadChar,
            13 if is_mars => Open,
            14 if is_mars => Read,
            15 if is_mars => Write,
            16 if is_mars => Close,
            17 if is_mars => ExitWithStatus,
            17 => WorkingDirectory,
            30 => Time,
            31 => Note,
            32 => Sleep,
            33 => NoteAndWait,
            34 => PrintHex,
            35 => PrintBinary,
            36 => PrintUnsigned,
            40 => Seed,
            41 => RandomInt,
            42 => RandomBelow,
            43 => RandomFloat,
            44 => RandomDouble,
            50 => Confirm,
            51 => AskInt,
            52 => AskFloat,
            53 => AskDouble,
            54 => AskString,
            55 => Message,
            56 => MessageInt,
            57 if is_mars => MessageFloat,
            58 => MessageDouble,
            59 => MessageString,
            _ if is_mars => return None,
            57 => Close,
            60 => MessageFloat,
            62 => Seek,
            63 => Read,
            64 => Write,
            93 | 94 => ExitWithStatus,
            1024 => Open,
            _ => return None,
        })
    }
}
