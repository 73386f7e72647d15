//! SPIM's board: MARS's memory and devices, with a call of `main` and system calls that follow C.

use asmlab_core::{Address, Input, Key, Program, Wanted};
use asmlab_risc::layout::SPIM;
use asmlab_risc::{Board, Call, Interruption, Outcome, Start, SystemBus, SystemCalls};

use crate::descriptors::{Descriptors, Flags};
use crate::mars::Page;
use crate::printf::{fixed, general, leading};

/// Where `main` returns to in SPIM's own start-up code. Here nothing lies there, so the machine halts.
const AFTER_MAIN: Address = 0x0040_0018;
/// The most bytes that are read for a number.
const LONGEST_NUMBER: usize = 255;
const READ_CHARACTER: i32 = 12;

pub(crate) fn board(program: &Program) -> Board {
    let under_screen = program.screen.is_some_and(|screen| SPIM.devices.contains(&screen.base.into()));
    Board {
        has_kernel: true,
        start,
        ..Board::new(&SPIM, Page::new(true, under_screen, false), Calls::default())
    }
}

fn start(bus: &mut SystemBus, program: &Program, arguments: &[String]) -> Result<Start, String> {
    let start = Start::with_name(bus, program, arguments)?;
    let stack_pointer = bus.push_words(start.stack_pointer, &[arguments.len() as u32 + 1])?;
    Ok(Start { stack_pointer, return_address: Some(AFTER_MAIN), ..start })
}

#[derive(Clone, Default)]
struct Calls {
    heap_size: Address,
    descriptors: Descriptors,
    /// What a call has read so far, while it waits for more.
    typed: Vec<u8>,
}

impl SystemCalls for Calls {
    fn call(&mut self, call: &mut Call) -> Option<Outcome> {
        let number = Some(call.registers.number()).filter(|number| (1..=17).contains(number))?;
        Some(self.serve(number, call))
    }

    fn advice(&self, number: i32, _: i32) -> &'static str {
        match number {
            30..=59 => "that is one of MARS's, which has it without `--dialect spim`",
            _ => {
                "$v0 holds the number: 1 prints an integer, 4 a string and 11 a character, 5 reads an integer, 10 exits"
            }
        }
    }

    fn takes_key(&self, number: i32) -> bool {
        number == READ_CHARACTER
    }

    fn heap_size(&self) -> Address {
        self.heap_size
    }
}

impl Calls {
    fn serve(&mut self, number: i32, call: &mut Call) -> Outcome {
        match number {
            1 => call.print(call.registers.argument(0).to_string().as_bytes()),
            2 => call.print(fixed(call.registers.float(0).into(), 8).as_bytes()),
            3 => call.print(general(call.registers.double(), 18).as_bytes()),
            4 => call.string_at(0).map(|text| call.print(&text))?,
            5 => self
                .read(call, LONGEST_NUMBER)
                .map(|line| call.registers.set_result(leading::<i64>(&line) as i32))?,
            6 => self
                .read(call, LONGEST_NUMBER)
                .map(|line| call.registers.set_float(leading::<f64>(&line) as f32))?,
            7 => self.read(call, LONGEST_NUMBER).map(|line| call.registers.set_double(leading(&line)))?,
            8 => {
                let Ok(room) = usize::try_from(i64::from(call.registers.argument(1)) - 1) else {
                    return Ok(());
                };
                let line = self.read(call, room)?;
                call.store_at(0, &[&line[..], &[0]].concat())?;
            }
            9 => self.allocate(call)?,
            10 => return Err(Interruption::Exit(0)),
            11 => call.print(&[call.registers.argument(0) as u8]),
            READ_CHARACTER => self.read_character(call)?,
            13 => self.descriptors.open_call(call, 0, Flags::of_linux(call.registers.argument(1)))?,
            14 => self.descriptors.read_call(call)?,
            15 => self.descriptors.write_call(call)?,
            16 => self.descriptors.close_call(call),
            _ => return Err(Interruption::Exit(call.registers.argument(0))),
        }
        Ok(())
    }

    /// Up to `most` bytes of a line, with its line feed. The rest stays for the next call.
    fn read(&mut self, call: &mut Call, most: usize) -> Outcome<Vec<u8>> {
        while self.typed.len() < most && !self.typed.ends_with(b"\n") {
            match call.host.read_bytes(1) {
                Input::Data(byte) => self.typed.extend(byte.into_iter().filter(|&byte| byte != b'\r')),
                Input::Pending => return Err(Interruption::NeedsInput(Wanted::Line)),
                Input::End => break,
            }
        }
        Ok(std::mem::take(&mut self.typed))
    }

    fn read_character(&mut self, call: &mut Call) -> Outcome {
        let key = call.host.has_key().then(|| call.host.take_key().and_then(Key::typed)).flatten();
        let code = match key {
            Some(typed) => typed as u8,
            None => match self.read(call, 1)?[..] {
                [byte, ..] => byte,
                [] if call.host.expects_keys() => return Err(Interruption::NeedsInput(Wanted::Character)),
                [] => b'\n',
            },
        };
        call.registers.set_result(code.cast_signed().into());
        Ok(())
    }

    fn allocate(&mut self, call: &mut Call) -> Outcome {
        let (size, start) = (call.registers.argument(0), call.bus.heap_start + self.heap_size);
        let wanted = u64::try_from(size).ok().map(|size| size.next_multiple_of(4));
        let Some(wanted) = wanted.filter(|wanted| u64::from(start) + wanted <= SPIM.data.end) else {
            let help = "$a0 holds the size; the heap has about 4 MiB, and never shrinks";
            return Err(Interruption::Failed(format!("cannot allocate {size} bytes"), help));
        };
        self.heap_size += wanted as Address;
        call.registers.set_result(start.cast_signed());
        Ok(())
    }
}
