//! Where programs spend their time: a handler for each opcode, which ends by calling the next one's.
//!
//! The optimiser turns those calls into jumps. Nothing relies on that, because a burst is short.

use super::run::{Flow, Run, with_opcodes};
use super::{Cpu, Ports};

/// Returns the counter at the end of the burst.
type Handler = fn(&mut Cpu, u16, i64, u8, u8, &mut &mut dyn Ports) -> i64;

/// The handlers that call `$method::<OPCODE>`, for each opcode in turn.
macro_rules! page {
    (($method:ident $arguments:tt) [$($row:tt $column:tt)*]) => {
        [$(|cpu, pc, counter, a, f, ports| {
            let mut run = Run::<INTEL> { cpu, ports, counter, pc, a, f };
            let flow = run.$method::<{ 16 * $row + $column }> $arguments;
            run.go_on(flow)
        },)*]
    };
}

impl<const INTEL: bool> Run<'_, '_, INTEL> {
    const MAIN: [Handler; 256] = with_opcodes!(page(opcode()));
    const BITS: [Handler; 256] = with_opcodes!(page(bit_opcode()));
    const EXTENDED: [Handler; 256] = with_opcodes!(page(extended_opcode()));
    const IX: [Handler; 256] = with_opcodes!(page(indexed_opcode(0)));
    const IY: [Handler; 256] = with_opcodes!(page(indexed_opcode(1)));

    /// Runs the rest of the burst, and returns the counter.
    #[inline(always)]
    pub(super) fn go_on(mut self, flow: Flow) -> i64 {
        let page = match flow {
            Flow::Next if self.counter >= 0 => &Self::MAIN,
            Flow::SameStep => &Self::MAIN,
            // The 8080 has no prefixes, so its pages for them need not exist.
            Flow::Bits => &Run::<false>::BITS,
            Flow::Extended => &Run::<false>::EXTENDED,
            Flow::Ix => &Run::<false>::IX,
            Flow::Iy => &Run::<false>::IY,
            Flow::Next | Flow::Halt => return leave(self.cpu, self.pc, self.counter, self.a, self.f),
        };
        let handler = page[usize::from(self.fetch())];
        handler(self.cpu, self.pc, self.counter, self.a, self.f, self.ports)
    }
}

#[cold]
#[inline(never)]
fn leave(cpu: &mut Cpu, pc: u16, counter: i64, a: u8, f: u8) -> i64 {
    (cpu.state.pc, cpu.state.a, cpu.state.f) = (pc, a, f);
    // If the optimiser knew the result, each handler would keep it across a real call.
    std::hint::black_box(counter)
}
