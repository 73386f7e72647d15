//! RISC-V and MIPS, each on the board that its program was written for.

use asmlab_core::{BootOptions, Executable, Facts, Program};
use asmlab_mips::Mips;
use asmlab_risc::layout::Layout;
use asmlab_risc::{Board, Simulator, Tool};
use asmlab_riscv::{RiscV, Survey, Xlen};

use crate::{fpgrars, linux, mars, qtrvsim, ripes, spim, venus, virt};

/// RV32GC.
pub static RISCV32: RiscV =
    RiscV { facts: Facts { name: "riscv32", ..RiscV::FACTS }, xlen: Xlen::Rv32, board: for_riscv };

/// RV64GC.
pub static RISCV64: RiscV =
    RiscV { facts: Facts { name: "riscv64", ..RiscV::FACTS }, xlen: Xlen::Rv64, board: for_riscv };

/// MIPS32.
pub static MIPS: Mips =
    Mips { facts: Facts { name: "mips", extensions: &["mips"], ..Mips::FACTS }, board: for_mips };

/// MIPS32 for big-endian executables. No source or flag chooses it.
pub static MIPS_BIG_ENDIAN: Mips =
    Mips { facts: Facts { name: "mips", is_big_endian: true, ..Mips::FACTS }, board: for_mips };

fn for_riscv(program: &Program, options: &BootOptions) -> Board {
    match Simulator::of(program) {
        Simulator::Venus => venus::board(),
        Simulator::Ripes => ripes::board(program),
        Simulator::QtRvSim => qtrvsim::board(program),
        Simulator::Virt => virt::board(program, options, &Survey::of(program)),
        Simulator::Usual if let Some(executable) = Executable::of(program) => match Survey::of(program) {
            survey if virt::is_meant(program, &survey) => virt::board(program, options, &survey),
            _ => linux::board(Tool::Rars, program, executable),
        },
        _ if options.as_original || Layout::of(program).is_compact() => mars::board(Tool::Rars, program),
        _ => fpgrars::board(program),
    }
}

fn for_mips(program: &Program, _: &BootOptions) -> Board {
    if Simulator::of(program) == Simulator::Spim {
        spim::board(program)
    } else if let Some(executable) = Executable::of(program) {
        linux::board(Tool::Mars, program, executable)
    } else {
        mars::board(Tool::Mars, program)
    }
}
