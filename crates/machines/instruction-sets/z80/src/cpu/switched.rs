//! The browser's run loop: one `match`, because WebAssembly checks every call through a pointer.

use super::run::{Flow, Run, with_opcodes};

/// Lets a macro spell an opcode as a pattern.
struct Opcode<const ROW: u8, const COLUMN: u8>;

impl<const ROW: u8, const COLUMN: u8> Opcode<ROW, COLUMN> {
    const VALUE: u8 = 16 * ROW + COLUMN;
}

/// Fetches an opcode, and calls `$run.$method::<OPCODE>`.
macro_rules! dispatch {
    (($run:ident.$method:ident $arguments:tt) [$($row:tt $column:tt)*]) => {
        match $run.fetch() {
            $(Opcode::<$row, $column>::VALUE => $run.$method::<{ 16 * $row + $column }> $arguments,)*
        }
    };
}

impl<const INTEL: bool> Run<'_, '_, INTEL> {
    /// Runs the burst, and returns the counter.
    #[inline(always)]
    pub(super) fn switch(mut self) -> i64 {
        loop {
            let flow = match with_opcodes!(dispatch(self.opcode())) {
                flow if const { INTEL } => flow,
                Flow::Bits => with_opcodes!(dispatch(self.bit_opcode())),
                Flow::Extended => with_opcodes!(dispatch(self.extended_opcode())),
                prefix @ (Flow::Ix | Flow::Iy) => {
                    let index = usize::from(matches!(prefix, Flow::Iy));
                    with_opcodes!(dispatch(self.indexed_opcode(index)))
                }
                flow => flow,
            };
            match flow {
                Flow::Next if self.counter >= 0 => {}
                Flow::SameStep => {}
                _ => break,
            }
        }
        (self.cpu.state.pc, self.cpu.state.a, self.cpu.state.f) = (self.pc, self.a, self.f);
        self.counter
    }
}
