//! Linux's system calls, as far as a single process with a C library needs them.

mod files;
mod heap;
mod numbers;
mod process;
mod start;

use asmlab_core::{Address, Executable, Program};
use asmlab_risc::{Board, Call, Interruption, MemoryMap, NoDevices, Outcome, SystemCalls, Tool};

use self::heap::Heap;
pub(crate) use self::numbers::Error;
use self::numbers::{Numbered, Service};
pub(crate) use self::start::start;
use crate::mars::Services;
use crate::words::Words;

/// The folder that a path starts from, in a call that takes one: `AT_FDCWD`.
const HERE: i32 = -100;

pub(crate) fn board(tool: Tool, program: &Program, executable: &Executable) -> Board {
    let (layout, map) = MemoryMap::of_process(executable);
    let calls = Linux::new(tool, program, ToolCalls::Second);
    Board { map: Some(map), start, hertz: 1_000_000_000, ..Board::new(&layout, NoDevices, calls) }
}

/// Whether a program can also make the calls of RARS or MARS, and which set wins where both have a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ToolCalls {
    Never,
    /// The tool's calls win.
    First,
    /// Linux's calls win.
    Second,
}

#[derive(Clone)]
pub(crate) struct Linux {
    /// The calls of RARS or MARS. Both sets share the open files and the size of the heap, which are kept there.
    pub(crate) tool_calls: Services,
    order: ToolCalls,
    tool: Tool,
    is_big_endian: bool,
    heap: Heap,
    /// Whether the C library is one for Linux itself, and not newlib, which seeks otherwise on RV32.
    has_threads: bool,
    /// How many random bytes have been given out.
    random_bytes: u64,
}

/// A call's result, or why it has none.
enum Failure {
    Error(Error),
    Interruption(Interruption),
}

type Answer = Result<i64, Failure>;

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

impl From<Interruption> for Failure {
    fn from(interruption: Interruption) -> Self {
        Self::Interruption(interruption)
    }
}

impl SystemCalls for Linux {
    fn call(&mut self, call: &mut Call) -> Option<Outcome> {
        let number = call.registers.number();
        let own = if self.tool == Tool::Rars { numbers::on_riscv(number) } else { numbers::on_mips(number) };
        let is_tool_call = match self.order {
            ToolCalls::Never => false,
            // RARS shows a dialog for 56, and prints for 34 and 35.
            ToolCalls::First => {
                !(own.is_some_and(|(_, folders)| folders > 0) && call.registers.peek(0) == HERE)
            }
            ToolCalls::Second => own.is_none() && number < 50,
        };
        if is_tool_call && self.tool_calls.has(number) {
            return self.tool_calls.call(call);
        }
        let is_linuxs = if self.tool == Tool::Rars { 13..500 } else { 4000..4500 }.contains(&number);
        let answer = match own {
            Some(own) => self.serve(own, call),
            None if self.order == ToolCalls::Second && is_linuxs => Err(Error::NoSuchCall.into()),
            None => return None,
        };
        let (result, outcome) = match answer {
            Ok(result) => (Ok(result), Ok(())),
            Err(Failure::Error(error)) => (Err(error), Ok(())),
            Err(Failure::Interruption(sleep @ Interruption::Sleep(_))) => (Ok(0), Err(sleep)),
            Err(Failure::Interruption(interruption)) => return Some(Err(interruption)),
        };
        self.give(result, call);
        Some(outcome)
    }

    fn advice(&self, number: i32, first_argument: i32) -> &'static str {
        match (self.order, self.tool) {
            (ToolCalls::First, _) => self.tool_calls.advice(number, first_argument),
            (_, Tool::Rars) => "a7 holds the number, as on Linux: 63 reads, 64 writes and 93 exits",
            (_, Tool::Mars) => "$v0 holds the number, as on Linux: 4003 reads, 4004 writes and 4001 exits",
        }
    }

    fn takes_key(&self, number: i32) -> bool {
        self.order != ToolCalls::Never && self.tool_calls.takes_key(number)
    }

    fn heap_size(&self) -> Address {
        self.tool_calls.heap_size.max(self.heap.mapped_end())
    }

    fn size(&self) -> usize {
        self.tool_calls.size()
    }
}

impl Linux {
    pub(crate) fn new(tool: Tool, program: &Program, order: ToolCalls) -> Self {
        let is_big_endian = Executable::of(program).is_some_and(|it| it.is_big_endian);
        let (tool_calls, heap) = (Services::new(tool), Heap::default());
        Self { tool_calls, order, tool, is_big_endian, heap, has_threads: false, random_bytes: 0 }
    }

    fn words(&self, call: &Call) -> Words {
        Words { size: call.registers.word_size(), is_big_endian: self.is_big_endian }
    }

    /// MIPS has the arguments after the fourth on the stack.
    fn argument(&self, call: &mut Call, index: usize) -> Outcome<i32> {
        const STACK_POINTER: usize = 29 - 4;
        if self.tool == Tool::Rars || index < 4 {
            return Ok(call.registers.argument(index));
        }
        let address = (call.registers.argument(STACK_POINTER) as Address).wrapping_add(4 * index as Address);
        Ok(self.words(call).number(&call.bytes_from(address, STACK_POINTER, 4, None)?) as i32)
    }

    fn give(&self, result: Result<i64, Error>, call: &mut Call) {
        if self.tool == Tool::Rars {
            return call.registers.set_wide_result(result.unwrap_or_else(|error| -(error as i64)));
        }
        let code = |error| if error == Error::NoSuchCall { 89 } else { error as i64 };
        call.registers.set_argument(3, result.is_err().into());
        call.registers.set_wide_result(result.unwrap_or_else(code));
    }

    fn serve(&mut self, (service, folders): Numbered, call: &mut Call) -> Answer {
        use Service::*;
        match service {
            Read | ReadAt | Write | ReadPieces | WritePieces | Close | Seek | SeekFar | Control
            | NoTerminal | StatusOfOpen => self.use_descriptor(service, call),
            Open | Remove | Rename | MakeFolder | Access | Status | ExtendedStatus | NoLink
            | WorkingDirectory => self.use_path(service, folders, call),
            Break => Ok(self.set_break(call)),
            Map | MapPages => self.map(call, if service == Map { 1 } else { 4096 }),
            Unmap => Ok(self.unmap(call)),
            _ => self.ask_of_process(service, call),
        }
    }
}
