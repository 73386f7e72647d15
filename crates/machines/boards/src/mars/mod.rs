//! The board of RARS and MARS. RARS descends from MARS, and kept its memory maps, devices and system calls.

mod devices;
mod lab;
mod services;

use asmlab_core::{Facts, Program};
use asmlab_mars_dialect::{asks_for_screen, has_pragma};
use asmlab_mips::Mips;
use asmlab_risc::layout::Layout;
use asmlab_risc::{Board, Tool};
use asmlab_riscv::{RiscV, Xlen};

use self::devices::Page;
use self::services::Services;

/// RV32IMFD as RARS has it.
pub static RISCV32: RiscV = RiscV {
    facts: Facts { name: "riscv32", ..RiscV::FACTS },
    xlen: Xlen::Rv32,
    board: |program, _| board(Tool::Rars, program),
};

/// RV64IMFD likewise.
pub static RISCV64: RiscV =
    RiscV { facts: Facts { name: "riscv64", ..RiscV::FACTS }, xlen: Xlen::Rv64, board: RISCV32.board };

/// MIPS32 as MARS has it.
pub static MIPS: Mips = Mips {
    facts: Facts { name: "mips", extensions: &["mips"], ..Mips::FACTS },
    board: |program, _| board(Tool::Mars, program),
};

fn board(tool: Tool, program: &Program) -> Board {
    let layout = Layout::of(program);
    let under_screen = program.screen.is_some_and(|screen| layout.devices.contains(&screen.base.into()));
    let devices = Page::new(asks_for_screen(program), under_screen, has_pragma(program, "@digital-lab"));
    let calls = Box::new(Services::new(tool));
    Board { layout, has_kernel: tool == Tool::Mars, devices: Box::new(devices), calls }
}
