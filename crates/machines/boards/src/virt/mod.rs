//! QEMU's board `virt` with no operating system, and the ways in which such a program reaches its host.

mod devices;
mod semihosting;
mod uart;

use asmlab_core::{Address, BootOptions, Executable, Host, Program, Stream};
use asmlab_risc::layout::VIRT;
use asmlab_risc::{Board, Call, MachineMode, MemoryMap, Outcome, SystemBus, SystemCalls, Tool};
use asmlab_riscv::Survey;

use self::devices::{FINISHER, Peripherals, UART};
use self::semihosting::Semihosting;
use crate::linux::{self, Linux, ToolCalls};

/// In the highest two bytes of `tohost`: the console, and its command to print the lowest.
const PRINT_CHARACTER: u64 = 0x0101;
/// The most bytes that one request through `tohost` prints.
const LONGEST_WRITE: u64 = 1 << 20;

/// Whether an executable is meant for bare metal, and not for Linux.
pub(crate) fn is_meant(program: &Program, survey: &Survey) -> bool {
    let is_in_its_memory = u64::from(program.entry) >= VIRT.text.start;
    is_in_its_memory
        || survey.uses_machine_mode
        || survey.uses_semihosting
        || program.symbol("tohost").is_some()
}

pub(crate) fn board(program: &Program, options: &BootOptions, survey: &Survey) -> Board {
    let ((layout, map), mailbox) = (MemoryMap::of_bare_metal(program), program.symbol("tohost"));
    let order = if Executable::of(program).is_some() { ToolCalls::Second } else { ToolCalls::First };
    let calls = Calls {
        linux: Linux::new(Tool::Rars, program, order),
        semihosting: Semihosting::new(program, &options.arguments),
        mailboxes: [mailbox, program.symbol("fromhost")],
    };
    // A program with no other way to print or to end must count on our calls.
    let is_alone =
        mailbox.is_some() || survey.uses_semihosting || survey.names(UART) || survey.names(FINISHER);
    Board {
        map: Some(map),
        machine_mode: Some(if is_alone { MachineMode::Alone } else { MachineMode::Hosted }),
        start: linux::start,
        hertz: 100_000_000,
        ..Board::new(&layout, Peripherals::default(), calls)
    }
}

#[derive(Clone)]
struct Calls {
    linux: Linux,
    semihosting: Semihosting,
    /// `tohost` and `fromhost`.
    mailboxes: [Option<Address>; 2],
}

impl SystemCalls for Calls {
    fn call(&mut self, call: &mut Call) -> Option<Outcome> {
        self.linux.call(call)
    }

    fn semihost(&mut self, call: &mut Call) -> Option<Outcome> {
        self.semihosting.serve(&mut self.linux.tool_calls.descriptors, call).transpose()
    }

    /// As Spike does. An even number is the address of a system call's number and arguments.
    fn read_mailbox(&mut self, bus: &mut SystemBus, host: &mut dyn Host) -> Option<i32> {
        let [to_host, from_host] = self.mailboxes;
        let request = bus.peek(to_host?, 8).filter(|&request| request != 0)?;
        if request >> 48 == PRINT_CHARACTER {
            host.write(Stream::Output, &[request as u8]);
        } else if request & 1 != 0 {
            return Some((request >> 1) as i32);
        } else {
            let block = request as Address;
            let result =
                match [0, 8, 16, 24].map(|offset| bus.peek(block.wrapping_add(offset), 8).unwrap_or(0)) {
                    [93, status, ..] => return Some(status as i32),
                    [64, descriptor, start, size] => {
                        let addresses =
                            (0..size.min(LONGEST_WRITE)).map(|offset| start.wrapping_add(offset) as Address);
                        let bytes: Vec<u8> =
                            addresses.map_while(|address| Some(bus.peek(address, 1)? as u8)).collect();
                        host.write(if descriptor == 2 { Stream::Error } else { Stream::Output }, &bytes);
                        bytes.len() as i64
                    }
                    _ => -(linux::Error::NoSuchCall as i64),
                };
            bus.put(block, &result.to_le_bytes()).ok()?;
            from_host.map(|address| bus.put(address, &1_u64.to_le_bytes()));
        }
        bus.put(to_host?, &[0; 8]).ok().and(None)
    }

    fn advice(&self, number: i32, first_argument: i32) -> &'static str {
        self.linux.advice(number, first_argument)
    }

    fn takes_key(&self, number: i32) -> bool {
        self.linux.takes_key(number)
    }

    fn heap_size(&self) -> Address {
        self.linux.heap_size()
    }

    fn size(&self) -> usize {
        self.linux.size()
    }
}
