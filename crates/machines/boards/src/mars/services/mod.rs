//! The system calls. Each instruction set gives them its own registers.

mod console;
mod dialogs;
mod files;
mod numbers;
mod random;

use std::time::Duration;

use asmlab_core::{Address, Host};
use asmlab_risc::{CallRegisters, Interruption, SystemBus, SystemCalls, Tool, Trap};
use rustc_hash::FxHashMap;

use self::random::Random;

const MOST_RANDOM_STREAMS: usize = 1 << 20;
/// How long a note lasts whose duration is negative.
const USUAL_NOTE_MILLIS: u64 = 1000;

/// A system call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Service {
    PrintInt,
    PrintFloat,
    PrintDouble,
    PrintString,
    PrintChar,
    PrintHex,
    PrintBinary,
    PrintUnsigned,
    ReadInt,
    ReadFloat,
    ReadDouble,
    ReadString,
    ReadChar,
    Allocate,
    Exit,
    ExitWithStatus,
    Open,
    Read,
    Write,
    Seek,
    Close,
    WorkingDirectory,
    Time,
    Sleep,
    Note,
    NoteAndWait,
    Seed,
    RandomInt,
    RandomBelow,
    RandomFloat,
    RandomDouble,
    Confirm,
    AskInt,
    AskFloat,
    AskDouble,
    AskString,
    Message,
    MessageInt,
    MessageFloat,
    MessageDouble,
    MessageString,
}

type Outcome<T = ()> = Result<T, Interruption>;

/// What the system calls remember.
#[derive(Clone)]
pub(super) struct Services {
    tool: Tool,
    heap_size: u32,
    seeded_streams: FxHashMap<i32, Random>,
    /// Stands for every stream that was never seeded: nobody can tell them apart.
    unseeded_stream: Option<Random>,
    descriptors: files::Descriptors,
    question_asked: bool,
}

/// What a system call works on.
struct Call<'c> {
    registers: CallRegisters<'c>,
    bus: &'c mut SystemBus,
    host: &'c mut dyn Host,
    steps: u64,
    tool: Tool,
}

impl SystemCalls for Services {
    fn call(&mut self, call: asmlab_risc::Call) -> Option<Outcome> {
        let asmlab_risc::Call { registers, bus, host, steps } = call;
        let service = Service::numbered(self.tool, registers.number())?;
        bus.post_mortem.trap = None;
        let mut call = Call { registers, bus, host, steps, tool: self.tool };
        let outcome = self.serve(service, &mut call);
        if matches!(outcome, Err(Interruption::Failed(..))) && call.bus.post_mortem.trap.is_none() {
            call.bus.post_mortem.trap = service.failure(call.registers.peek(0)).map(Trap::Instruction);
        }
        Some(outcome)
    }

    fn advice(&self, number: i32, first_argument: i32) -> &'static str {
        numbers::advice(self.tool, number, first_argument)
    }

    fn heap_size(&self) -> Address {
        self.heap_size
    }

    fn size(&self) -> usize {
        self.seeded_streams.capacity() * size_of::<(i32, Random)>()
    }
}

impl Services {
    pub(super) fn new(tool: Tool) -> Self {
        let (heap_size, seeded_streams, unseeded_stream, descriptors, question_asked) = Default::default();
        Self { tool, heap_size, seeded_streams, unseeded_stream, descriptors, question_asked }
    }

    fn serve(&mut self, service: Service, call: &mut Call) -> Outcome {
        use Service::*;
        // Asking for an argument counts as a use of its register.
        // A random stream's number hardly matters, and many programs leave it as it happens to be.
        let uses_a0 = matches!(service, Allocate | ExitWithStatus | Sleep | Seed);
        let a0 = if uses_a0 { call.registers.argument(0) } else { call.registers.peek(0) };
        let a1 =
            if matches!(service, NoteAndWait | Seed | RandomBelow) { call.registers.argument(1) } else { 0 };
        let sleep = |millis| Err(Interruption::Sleep(Duration::from_millis(millis)));
        match service {
            PrintInt | PrintFloat | PrintDouble | PrintString | PrintChar | PrintHex | PrintBinary
            | PrintUnsigned => {
                call.print_value(service, 0)?;
            }
            ReadInt => call.read_int()?,
            ReadFloat => call.read_float()?,
            ReadDouble => call.read_double()?,
            ReadString => call.read_string()?,
            ReadChar => call.read_char()?,
            Allocate => call.registers.set_result(self.allocate(a0, call.bus)? as i32),
            Exit => return Err(Interruption::Exit(0)),
            ExitWithStatus => return Err(Interruption::Exit(a0)),
            Open => self.descriptors.open(call)?,
            Read => self.descriptors.read(call)?,
            Write => self.descriptors.write(call)?,
            Seek => self.descriptors.seek(call),
            Close => self.descriptors.close(call),
            WorkingDirectory => call.working_directory()?,
            Time => {
                let millis = call.host.calendar_time(call.bus.clock.time_at(call.steps));
                call.registers.set_argument(0, millis as i32);
                call.registers.set_argument(1, (millis >> 32) as i32);
            }
            Sleep => return sleep(a0.try_into().unwrap_or(0)),
            Note => {}
            NoteAndWait => return sleep(a1.try_into().unwrap_or(USUAL_NOTE_MILLIS)),
            Seed => self.seed(a0, a1)?,
            RandomInt => call.registers.set_argument(0, self.stream(a0, call.host).integer()),
            RandomBelow if a1 <= 0 => {
                let help = "$a1 holds the number of possible results, which must be 1 or more";
                return failure(format!("there is no random number from 0 up to below {a1}"), help);
            }
            RandomBelow => call.registers.set_argument(0, self.stream(a0, call.host).below(a1 as u32) as i32),
            RandomFloat => call.registers.set_float(self.stream(a0, call.host).float()),
            RandomDouble => call.registers.set_double(self.stream(a0, call.host).double()),
            Confirm | AskInt | AskFloat | AskDouble | AskString => {
                call.ask(service, &mut self.question_asked)?
            }
            Message | MessageInt | MessageFloat | MessageDouble | MessageString => call.tell(service)?,
        }
        Ok(())
    }

    fn allocate(&mut self, size: i32, bus: &SystemBus) -> Outcome<Address> {
        let Ok(wanted) = u64::try_from(size) else {
            return failure(
                format!("cannot allocate {size} bytes"),
                "$a0 holds the size; the heap never shrinks",
            );
        };
        let (start, wanted) = (bus.heap_start + self.heap_size, wanted.next_multiple_of(4));
        let left = (bus.layout.data.end - 4).saturating_sub(start.into());
        if wanted > left {
            let message = format!("cannot allocate {size} bytes: the heap has {left} left");
            return failure(message, "$a0 holds the size; allocated memory is never given back");
        }
        self.heap_size += wanted as u32;
        Ok(start)
    }

    fn seed(&mut self, stream: i32, seed: i32) -> Outcome {
        self.seeded_streams.insert(stream, Random::new(i64::from(seed) as u64));
        if self.seeded_streams.len() > MOST_RANDOM_STREAMS {
            let message = format!("more than {MOST_RANDOM_STREAMS} random streams were seeded");
            return failure(message, "$a0 names the stream, and $a1 holds the seed");
        }
        Ok(())
    }

    fn stream(&mut self, stream: i32, host: &dyn Host) -> &mut Random {
        // Java's generator starts out alike for seeds that lie close together, so the seed is stirred.
        let stirred = || Random::new(host.seed().wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32));
        self.seeded_streams
            .get_mut(&stream)
            .unwrap_or_else(|| self.unseeded_stream.get_or_insert_with(stirred))
    }
}

impl Call<'_> {
    /// At most so many bytes from the address in an argument register on, up to the first that is `end`.
    fn bytes_at(&mut self, argument: usize, most: Address, end: Option<u8>) -> Outcome<Vec<u8>> {
        let (start, mut bytes) = (self.registers.argument(argument) as Address, Vec::new());
        let mut outcome = Ok(());
        for offset in 0..most {
            match self.bus.load(start.wrapping_add(offset), 1, self.steps, self.host) {
                Ok(byte) if Some(byte as u8) == end => break,
                Ok(byte) => bytes.push(byte as u8),
                Err(error) => {
                    outcome = Err(Interruption::BadAddress(argument, error));
                    break;
                }
            }
        }
        // Even a call that fails counts, since a handler may make it again.
        self.host.note_copied(bytes.len());
        outcome.map(|()| bytes)
    }

    /// The string that an argument register points at, without its zero byte.
    fn string_at(&mut self, argument: usize) -> Outcome<Vec<u8>> {
        self.bytes_at(argument, Address::MAX, Some(0))
    }

    /// Copies `bytes` to the address in an argument register.
    fn store_at(&mut self, argument: usize, bytes: &[u8]) -> Outcome {
        let start = self.registers.argument(argument) as Address;
        self.host.note_copied(bytes.len());
        (0..).zip(bytes).try_for_each(|(offset, &byte)| {
            let stored = self.bus.store(start.wrapping_add(offset), 1, byte.into(), self.steps, self.host);
            stored.map_err(|error| Interruption::BadAddress(argument, error))
        })
    }
}

fn failure<T>(message: String, help: &'static str) -> Outcome<T> {
    Err(Interruption::Failed(message, help))
}
