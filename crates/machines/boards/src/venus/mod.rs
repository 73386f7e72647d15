//! Venus's board. The number of a call is in a0, and its arguments follow.

mod allocator;

use asmlab_core::{Address, Block, Program};
use asmlab_risc::layout::VENUS;
use asmlab_risc::{Board, Call, Interruption, NoDevices, Outcome, Roles, Start, SystemBus, SystemCalls};

use self::allocator::Heap;
use crate::descriptors::{Descriptors, Flags};

const ALLOCATOR: i32 = 0x3cc;
/// The argument that says what the allocator is to do, which is a6.
const ALLOCATOR_TASK: usize = 5;

pub(crate) fn board() -> Board {
    Board { start, ..Board::new(&VENUS, NoDevices, Calls::default()) }
}

/// A global `main` returns to the end of the code.
fn start(bus: &mut SystemBus, program: &Program, arguments: &[String]) -> Result<Start, String> {
    let has_main =
        program.placed.is_empty() || program.symbols.iter().any(|it| it.global && it.name == "main");
    let code = program.segments.iter().filter(|segment| VENUS.is_text(segment.address));
    let end = code.map(|segment| segment.end().next_multiple_of(4) as Address).max();
    Ok(Start { return_address: end.filter(|_| has_main), ..Start::with_name(bus, program, arguments)? })
}

#[derive(Clone, Default)]
struct Calls {
    heap: Heap,
    descriptors: Descriptors,
}

impl SystemCalls for Calls {
    fn call(&mut self, call: &mut Call) -> Option<Outcome> {
        Some(self.serve(call))
    }

    fn advice(&self, _: i32, _: i32) -> &'static str {
        "a0 holds the number"
    }

    fn roles(&self, usual: Roles) -> Roles {
        Roles { number: usual.first_argument, first_argument: usual.first_argument + 1, ..usual }
    }

    fn block_before(&self, address: Address) -> Option<Block> {
        self.heap.block_before(address)
    }

    fn heap_size(&self) -> Address {
        self.heap.size
    }

    fn size(&self) -> usize {
        self.heap.own_size()
    }
}

impl Calls {
    fn serve(&mut self, call: &mut Call) -> Outcome {
        match call.registers.number() {
            1 => call.print(call.registers.wide_argument(0).to_string().as_bytes()),
            4 => call.string_at(0).map(|text| call.print(&text))?,
            5 => {
                let number = String::from_utf8_lossy(&call.string_at(0)?).parse();
                call.registers.set_result(number.unwrap_or(0));
            }
            9 => self.heap.extend(call)?,
            10 => return Err(Interruption::Exit(0)),
            11 => call.print(&[call.registers.argument(0) as u8]),
            13 => self.open(call)?,
            14 => {
                // There is no console to read, and the end of a file counts as a failure.
                let descriptor = Some(call.registers.argument(0)).filter(|&it| self.descriptors.is_open(it));
                let bytes =
                    self.descriptors.read(descriptor.unwrap_or(-1), call.registers.argument(2), call.host)?;
                call.store_at(1, bytes.as_deref().unwrap_or_default())?;
                call.answer(bytes.map(|bytes| bytes.len() as i32).filter(|&count| count > 0));
            }
            15 => {
                let (descriptor, items) = (call.registers.argument(0), call.registers.argument(2));
                let size =
                    items.checked_mul(call.registers.argument(3)).and_then(|size| size.try_into().ok());
                let bytes = call.bytes_at(1, size.unwrap_or(0), None)?;
                let written = size.and_then(|_| self.descriptors.write(descriptor, &bytes, call.host));
                call.answer(written.map(|()| items));
            }
            16 => self.descriptors.close_call(call),
            17 => {
                let status = call.registers.argument(0);
                call.print(format!("\nExited with error code {status}\n").as_bytes());
                return Err(Interruption::Exit(status));
            }
            // Nothing waits to be flushed, and Venus never notes the end of a file or an error.
            18..=20 => call.answer(self.descriptors.is_open(call.registers.argument(0)).then_some(0)),
            34 => call.print(format!("{:#010X}", call.registers.argument(0)).as_bytes()),
            ALLOCATOR => self.heap.serve(call.registers.argument(ALLOCATOR_TASK), call)?,
            number => call.print(format!("Invalid ecall {number}").as_bytes()),
        }
        Ok(())
    }

    /// The modes are C's `r`, `w`, `a`, `r+`, `w+` and `a+`.
    fn open(&mut self, call: &mut Call) -> Outcome {
        let mode = call.registers.argument(1);
        let Some(flags) = Flags::of_fopen((mode % 3) as usize, mode >= 3).filter(|_| (0..6).contains(&mode))
        else {
            call.answer(None);
            return Ok(());
        };
        self.descriptors.open_call(call, 0, flags)
    }
}
