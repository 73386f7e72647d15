//! The board of Ripes.

mod devices;

use asmlab_core::{Address, Program};
use asmlab_risc::layout::RIPES;
use asmlab_risc::{Board, Call, Interruption, Outcome, SystemCalls};

use crate::descriptors::{self, Descriptors, Flags};
use crate::printf::general;

/// `O_CREAT`, `O_EXCL`, `O_TRUNC` and `O_APPEND`.
const OPEN_FLAGS: [i32; 4] = [0x100, 0x200, 0x1000, 0x2000];

pub(crate) fn board(program: &Program) -> Board {
    Board::new(&RIPES, devices::Panel::of(program), Calls::default())
}

#[derive(Clone, Default)]
struct Calls {
    descriptors: Descriptors,
}

impl SystemCalls for Calls {
    fn call(&mut self, call: &mut Call) -> Option<Outcome> {
        self.serve(call).transpose()
    }

    fn advice(&self, number: i32, _: i32) -> &'static str {
        match number {
            5..=9 | 12 => "Ripes lacks this call of RARS's: it reads with 63, and makes room with 214",
            _ => "a7 holds the number: 1 prints an integer, 4 a string and 11 a character, 10 exits",
        }
    }

    /// All the memory after the data is the program's, with no call.
    fn heap_size(&self) -> Address {
        (RIPES.data.end - RIPES.data.start) as Address
    }
}

impl Calls {
    /// `None` if there is no such call.
    fn serve(&mut self, call: &mut Call) -> Outcome<Option<()>> {
        match call.registers.number() {
            1 => call.print(call.registers.wide_argument(0).to_string().as_bytes()),
            2 => call.print(
                general(f32::from_bits(call.registers.argument(0).cast_unsigned()).into(), 6).as_bytes(),
            ),
            4 => call.string_at(0).map(|text| call.print(&text))?,
            11 => call.print(&[call.registers.argument(0) as u8]),
            34 => call.print(format!("{:#06x}", call.registers.argument(0)).as_bytes()),
            35 => call.print(format!("{:#034b}", call.registers.argument(0)).as_bytes()),
            36 => call.print(call.registers.argument(0).cast_unsigned().to_string().as_bytes()),
            number @ (10 | 93) => {
                let status = if number == 10 { 0 } else { call.registers.argument(0) };
                call.print(format!("\nProgram exited with code: {status}\n").as_bytes());
                return Err(Interruption::Exit(status));
            }
            17 => descriptors::working_directory(call)?,
            number @ (30 | 31) => {
                let count = if number == 30 { call.calendar_time() } else { call.steps };
                call.registers.set_argument(0, count as i32);
                call.registers.set_argument(1, (count >> 32) as i32);
            }
            57 => self.descriptors.close_call(call),
            62 => self.descriptors.seek_call(call),
            63 => self.descriptors.read_call(call)?,
            64 => self.descriptors.write_call(call)?,
            80 => {}
            214 => call.answer(
                (call.registers.argument(0).cast_unsigned() < RIPES.stack.start as Address).then_some(0),
            ),
            1024 => self.descriptors.open_call(
                call,
                0,
                Flags::from_bits(call.registers.argument(1), OPEN_FLAGS),
            )?,
            _ => return Ok(None),
        }
        Ok(Some(()))
    }
}
