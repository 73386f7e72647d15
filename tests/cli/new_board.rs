//! A whole board in one file: a device that sums what is stored to it, and a system call that ends with the sum.

use asmlab_core::{AssembleOptions, BootOptions, Facts, Host, MemoryLoader, RawFile};
use asmlab_debug::{Debugger, Direction, Motion, Request};
use asmlab_project::{Project, Settings};
use asmlab_risc::{Board, Call, Devices, Interruption, SystemCalls, layout};
use asmlab_riscv::{RiscV, Xlen};
use asmlab_session::{Ending, MemoryFiles, QueueHost, Session};

static ADDER: RiscV = RiscV {
    facts: Facts { name: "adder", ..RiscV::FACTS },
    xlen: Xlen::Rv32,
    board: |_, _| Board::new(&layout::DEFAULT, Sum(0), Finish),
};

#[derive(Clone)]
struct Sum(u32);

impl Devices for Sum {
    fn peek(&self, offset: usize, size: usize) -> Option<u64> {
        (offset + size <= 4).then(|| u64::from(self.0 >> (8 * offset)) & !(!0 << (8 * size)))
    }

    fn poke(&mut self, _: usize, _: u8) -> Option<()> {
        None
    }

    fn store(&mut self, offset: usize, _: usize, value: u64, _: u64, _: &mut dyn Host) -> Option<()> {
        (offset == 0).then(|| self.0 = self.0.wrapping_add(value as u32))
    }
}

#[derive(Clone)]
struct Finish;

impl SystemCalls for Finish {
    fn call(&mut self, call: &mut Call) -> Option<Result<(), Interruption>> {
        let sum = call.bus.word_at(0xffff_0000).cast_signed();
        (call.registers.number() == 77).then_some(Err(Interruption::Exit(sum)))
    }

    fn advice(&self, _: i32, _: i32) -> &'static str {
        "the only call is 77"
    }
}

/// Stores 10, 9, ..., 1, and then makes a call.
fn session(call: u32) -> Session {
    let source = format!(
        "li t0, 0xffff0000\nli t1, 10\nnext: sw t1, 0(t0)\naddi t1, t1, -1\nbnez t1, next\nli a7, {call}\necall"
    );
    let (files, settings) = ([RawFile::new("p.s", source)], Settings::for_machine(&ADDER));
    let project = Project { files: &files, loader: &MemoryLoader::default(), settings: &settings };
    let build = project.build(AssembleOptions::default()).unwrap();
    assert_eq!(build.diagnostics, []);
    let host = QueueHost::new(0, Box::new(MemoryFiles::default()));
    Session::boot(&ADDER, build.program.into(), &BootOptions::default(), host).unwrap()
}

#[test]
fn it_has_its_own_device_and_call_and_no_other() {
    assert_eq!(session(77).finished().0, Ending::Exit(55));
    let Ending::Fault(fault) = session(10).finished().0 else { panic!("RARS's exit is no call here") };
    assert_eq!(
        (&*fault.message, fault.help.as_deref()),
        ("there is no system call 10", Some("the only call is 77"))
    );
}

#[test]
fn the_debugger_takes_its_device_back_in_time() {
    let mut debugger = Debugger::new(session(77), 1 << 24);
    let mut sum_after = |request| {
        debugger.start(request).unwrap();
        while !debugger.is_stopped() {
            debugger.work(None);
        }
        debugger.machine().peek(0xffff_0000)
    };
    assert_eq!(sum_after(Request::Move(Motion::Continue, Direction::Forward, 1)), Some(55));
    // After the two or three instructions at the start, and the first two rounds of three.
    assert_eq!(sum_after(Request::GoTo(8)), Some(10 + 9));
}
