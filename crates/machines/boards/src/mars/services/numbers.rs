//! The numbers of the system calls, which the two tools share apart from those for files.

use asmlab_risc::Tool;

use super::Service::{self, *};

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

/// What to say of a number that is no call's.
pub(super) fn advice(tool: Tool, number: i32, first_argument: i32) -> &'static str {
    match (tool, number) {
        (Tool::Rars, 0)
            if Service::numbered(tool, first_argument).is_some()
                || matches!(first_argument, 13..=20 | 0x3cc) =>
        {
            "the number goes in a7; Venus takes it from a0: if the program was written for it, pass `--dialect venus`"
        }
        (Tool::Rars, 0) => "put the call's number in a7 first, as in `li a7, 10`",
        (Tool::Rars, 13..=16) => {
            "that is MARS's number: the file calls are 1024 (open), 63 (read), 64 (write) and 57 (close)"
        }
        (Tool::Rars, _) => {
            "a7 holds the number: 1 prints an integer, 4 a string and 11 a character, 5 reads an integer, 10 exits"
        }
        (Tool::Mars, 0) => "put the call's number in $v0 first, as in `li $v0, 10`",
        (Tool::Mars, 57 | 62..=64 | 93 | 1024 | 4001..=4006) => {
            "that is another system's number: the file calls are 13 (open), 14 (read), 15 (write) and 16 (close), and 17 exits"
        }
        (Tool::Mars, _) => {
            "$v0 holds the number: 1 prints an integer, 4 a string and 11 a character, 5 reads an integer, 10 exits\n\
                 a call that reads, or a subroutine, may have left its result there"
        }
    }
}
