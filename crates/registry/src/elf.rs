//! The machines as ELF files know them.

use asmlab_boards::{M68K, MIPS, MIPS_BIG_ENDIAN, RISCV32, RISCV64};
use asmlab_core::disassembly::made_by;
use asmlab_core::{Content, Program, Target};
use asmlab_declarations::Abi;

use crate::abi;

/// A machine whose programs can be ELF files. Their byte order is its own.
pub struct ElfKind {
    pub target: &'static dyn Target,
    /// `e_machine`.
    pub number: u16,
    /// Whether an address takes eight bytes.
    pub is_wide: bool,
    /// What a file with these `e_flags` needs and the machine lacks, and the way out.
    pub lack: fn(u32) -> Option<&'static str>,
    /// The `e_flags` of a program that was assembled here.
    pub flags: fn(&dyn Target, &Program) -> u32,
    /// How its compiled code keeps its frames, if such code can be debugged.
    pub abi: Option<&'static Abi>,
}

const MIPS32R2_O32_NOREORDER: u32 = 0x7000_1001;
const M68000: u32 = 0x0100_0000;

const FOR_RISCV: ElfKind = ElfKind {
    target: &RISCV32,
    number: 243,
    is_wide: false,
    lack: riscv_lack,
    flags: riscv_flags,
    abi: Some(&abi::RISCV),
};
const FOR_MIPS: ElfKind = ElfKind {
    target: &MIPS,
    number: 8,
    is_wide: false,
    lack: mips_lack,
    flags: |_, _| MIPS32R2_O32_NOREORDER,
    abi: Some(&abi::MIPS),
};

pub static ELF_KINDS: &[ElfKind] = &[
    FOR_RISCV,
    ElfKind { target: &RISCV64, is_wide: true, ..FOR_RISCV },
    FOR_MIPS,
    ElfKind { target: &MIPS_BIG_ENDIAN, ..FOR_MIPS },
    ElfKind { target: &M68K, number: 4, is_wide: false, lack: m68k_lack, flags: |_, _| M68000, abi: None },
];

impl ElfKind {
    /// Whether a user who names a machine may mean this one. A file's own byte order holds.
    pub fn answers_to(&self, named: &dyn Target) -> bool {
        let is_alike = |kind: &&Self| (kind.number, kind.is_wide) == (self.number, self.is_wide);
        ELF_KINDS.iter().filter(is_alike).any(|kind| kind.target.name() == named.name())
    }
}

fn riscv_flags(target: &dyn Target, program: &Program) -> u32 {
    const COMPRESSED: u32 = 0x1;
    const DOUBLE_FLOAT_ABI: u32 = 0x4;
    let code = program.placed.iter().filter(|placed| placed.content == Some(Content::Code));
    let is_compressed = code.flat_map(|placed| made_by(target, program, placed)).any(|(_, it)| it.size == 2);
    DOUBLE_FLOAT_ABI | if is_compressed { COMPRESSED } else { 0 }
}

fn riscv_lack(flags: u32) -> Option<&'static str> {
    const QUAD_FLOAT_ABI: u32 = 0x6;
    const RV64_ILP32: u32 = 0x20;
    if flags & QUAD_FLOAT_ABI == QUAD_FLOAT_ABI {
        return Some("RISC-V with floats of 128 bits, which asmlab lacks: build it with `-mabi=lp64d`");
    }
    (flags & RV64_ILP32 != 0)
        .then_some("RV64 with pointers of 32 bits, which asmlab lacks: build it with `-mabi=lp64d`")
}

fn mips_lack(flags: u32) -> Option<&'static str> {
    const N32: u32 = 0x20;
    const MICROMIPS: u32 = 0x0200_0000;
    const MIPS16: u32 = 0x0400_0000;
    Some(match flags >> 28 {
        9 | 10 => "MIPS release 6, which asmlab lacks: build it with `-march=mips32r2`",
        level if matches!(level, 2..=4 | 6 | 8) || flags & N32 != 0 => {
            "MIPS64, which asmlab lacks: build it with `-march=mips32r2 -mabi=32`"
        }
        _ if flags & MICROMIPS != 0 => "microMIPS, which asmlab lacks: build it with `-mno-micromips`",
        _ if flags & MIPS16 != 0 => "MIPS16, which asmlab lacks: build it with `-mno-mips16`",
        _ => return None,
    })
}

fn m68k_lack(flags: u32) -> Option<&'static str> {
    (flags & M68000 == 0).then_some("a successor of the 68000, which asmlab lacks: build it with `-m68000`")
}
