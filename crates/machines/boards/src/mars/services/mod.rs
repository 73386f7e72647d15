//! The system calls. Each instruction set gives them its own registers.

mod console;
mod dialogs;
mod files;
mod numbers;
mod random;

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use asmlab_core::{Address, Host};
use asmlab_risc::{Interruption, Outcome, SystemBus, SystemCalls, Tool, Trap};
use rustc_hash::FxHashMap;

use self::random::Random;
use crate::descriptors::{self, Descriptors};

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

/// What the system calls remember.
#[derive(Clone)]
pub(crate) struct Services {
    tool: Tool,
    pub(crate) heap_size: u32,
    seeded_streams: FxHashMap<i32, Random>,
    /// Stands for every stream that was never seeded: nobody can tell them apart.
    unseeded_stream: Option<Random>,
    pub(crate) descriptors: Descriptors,
    question_asked: bool,
}

/// A call, and the tool whose way it is made in.
struct Call<'r, 'c> {
    call: &'r mut asmlab_risc::Call<'c>,
    tool: Tool,
}

impl<'c> Deref for Call<'_, 'c> {
    type Target = asmlab_risc::Call<'c>;

    fn deref(&self) -> &Self::Target {
        self.call
    }
}

impl DerefMut for Call<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.call
    }
}

impl SystemCalls for Services {
    fn call(&mut self, call: &mut asmlab_risc::Call) -> Option<Outcome> {
        let service = Service::numbered(self.tool, call.registers.number())?;
        call.bus.post_mortem.trap = None;
        let mut call = Call { call, tool: self.tool };
        let outcome = self.serve(service, &mut call);
        if matches!(outcome, Err(Interruption::Failed(..))) && call.bus.post_mortem.trap.is_none() {
            call.bus.post_mortem.trap = service.failure(call.registers.peek(0)).map(Trap::Instruction);
        }
        Some(outcome)
    }

    fn advice(&self, number: i32, first_argument: i32) -> &'static str {
        numbers::advice(self.tool, number, first_argument)
    }

    fn takes_key(&self, number: i32) -> bool {
        Service::numbered(self.tool, number) == Some(Service::ReadChar)
    }

    fn heap_size(&self) -> Address {
        self.heap_size
    }

    fn size(&self) -> usize {
        self.seeded_streams.capacity() * size_of::<(i32, Random)>()
    }
}

impl Services {
    pub(crate) fn new(tool: Tool) -> Self {
        let (heap_size, seeded_streams, unseeded_stream, descriptors, question_asked) = Default::default();
        Self { tool, heap_size, seeded_streams, unseeded_stream, descriptors, question_asked }
    }

    pub(crate) fn has(&self, number: i32) -> bool {
        Service::numbered(self.tool, number).is_some()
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
            Allocate => call.call.registers.set_result(self.allocate(a0, call.call.bus)? as i32),
            Exit => return Err(Interruption::Exit(0)),
            ExitWithStatus => return Err(Interruption::Exit(a0)),
            Open => files::open(&mut self.descriptors, call)?,
            Read => self.descriptors.read_call(call)?,
            Write => self.descriptors.write_call(call)?,
            Seek => files::seek(&self.descriptors, call),
            Close => _ = self.descriptors.close(call.registers.argument(0), call.host),
            WorkingDirectory => descriptors::working_directory(call)?,
            Time => {
                let millis = call.calendar_time();
                call.registers.set_argument(0, millis as i32);
                call.registers.set_argument(1, (millis >> 32) as i32);
            }
            Sleep => return sleep(a0.try_into().unwrap_or(0)),
            Note => {}
            NoteAndWait => return sleep(a1.try_into().unwrap_or(USUAL_NOTE_MILLIS)),
            Seed => self.seed(a0, a1)?,
            RandomInt => call.call.registers.set_argument(0, self.stream(a0, call.call.host).integer()),
            RandomBelow if a1 <= 0 => {
                let help = "$a1 holds the number of possible results, which must be 1 or more";
                return failure(format!("there is no random number from 0 up to below {a1}"), help);
            }
            RandomBelow => {
                call.call.registers.set_argument(0, self.stream(a0, call.call.host).below(a1 as u32) as i32)
            }
            RandomFloat => call.call.registers.set_float(self.stream(a0, call.call.host).float()),
            RandomDouble => call.call.registers.set_double(self.stream(a0, call.call.host).double()),
            Confirm | AskInt | AskFloat | AskDouble | AskString => {
                call.ask(service, &mut self.question_asked)?
            }
            Message | MessageInt | MessageFloat | MessageDouble | MessageString => call.tell(service)?,
        }
        Ok(())
    }

    fn allocate(&mut self, size: i32, bus: &mut SystemBus) -> Outcome<Address> {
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
        bus.extend_data(u64::from(start) + wanted);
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

fn failure<T>(message: String, help: &'static str) -> Outcome<T> {
    Err(Interruption::Failed(message, help))
}
