//! The instruction set written out a second time, apart from the table that is under test.

use fastrand::Rng;

/// Mnemonics, and their operands as letters: `d` and `x` for an integer destination and source, `D` and
/// `F` for float ones, `i` an immediate, `s` and `w` shift amounts, `u` an upper immediate, `m` a memory
/// operand, `a` one with no offset, `l` a label, `r` a rounding mode, `c` a CSR, `z` a CSR's immediate. `*` stands for `s` and `d`.
const BOTH_WIDTHS: &[(&str, &str)] = &[
    ("add sub sll slt sltu xor srl sra or and mul mulh mulhsu mulhu div divu rem remu", "dxx"),
    ("addi slti sltiu xori ori andi", "dxi"),
    ("slli srli srai", "dxs"),
    ("lui auipc", "du"),
    ("lb lh lw lbu lhu", "dm"),
    ("sb sh sw", "xm"),
    ("beq bne blt bge bltu bgeu", "xxl"),
    ("jal", "dl"),
    ("csrrw csrrs csrrc", "dcx"),
    ("csrrwi csrrsi csrrci", "dcz"),
    ("flw fld", "Dm"),
    ("fsw fsd", "Fm"),
    ("fmadd.* fmsub.* fnmsub.* fnmadd.*", "DFFFr"),
    ("fadd.* fsub.* fmul.* fdiv.*", "DFFr"),
    ("fsqrt.* fcvt.s.d", "DFr"),
    ("fsgnj.* fsgnjn.* fsgnjx.* fmin.* fmax.*", "DFF"),
    ("feq.* flt.* fle.*", "dFF"),
    ("fclass.* fmv.x.w", "dF"),
    ("fcvt.w.* fcvt.wu.*", "dFr"),
    ("fcvt.s.w fcvt.s.wu", "Dxr"),
    ("fcvt.d.w fcvt.d.wu fmv.w.x", "Dx"),
    ("fcvt.d.s", "DF"),
    ("fence fence.i", ""),
    ("lr.w lr.w.aq", "da"),
    (
        "sc.w sc.w.rl amoswap.w amoadd.w.aqrl amoxor.w amoand.w amoor.w amomin.w amomax.w amominu.w amomaxu.w",
        "dxa",
    ),
];

const RV64_ONLY: &[(&str, &str)] = &[
    ("addw subw sllw srlw sraw mulw divw divuw remw remuw", "dxx"),
    ("addiw", "dxi"),
    ("slliw srliw sraiw", "dxw"),
    ("ld lwu", "dm"),
    ("sd", "xm"),
    ("fcvt.l.* fcvt.lu.*", "dFr"),
    ("fcvt.*.l fcvt.*.lu", "Dxr"),
    ("lr.d", "da"),
    ("sc.d amoswap.d.aq amoadd.d amoxor.d amoand.d amoor.d amomin.d amomax.d amominu.d amomaxu.d", "dxa"),
    ("fmv.x.d", "dF"),
    ("fmv.d.x", "Dx"),
];

/// Every instruction that can run in a row under Linux, with its operand letters.
pub fn instructions(xlen: u32) -> Vec<(String, &'static str)> {
    let groups = BOTH_WIDTHS.iter().chain(if xlen == 64 { RV64_ONLY } else { &[] });
    let mut all: Vec<_> = groups
        .flat_map(|&(names, operands)| {
            names.split(' ').flat_map(move |name| ["s", "d"].map(|p| (name.replace('*', p), operands)))
        })
        .collect();
    all.dedup();
    all
}

/// A random operand for a letter that means the same in every test.
pub fn operand(letter: char, xlen: u32, random: &mut Rng) -> String {
    let mut within = |least: i32, most: i32| {
        let anywhere = random.i32(least..=most);
        random.choice([least, most, 0, anywhere, anywhere, anywhere]).unwrap()
    };
    match letter {
        'd' | 'x' => format!("x{}", within(0, 31)),
        'D' | 'F' => format!("f{}", within(0, 31)),
        'i' => within(-2048, 2047).to_string(),
        's' => within(0, xlen as i32 - 1).to_string(),
        'w' | 'z' => within(0, 31).to_string(),
        'u' => within(0, 0xf_ffff).to_string(),
        'c' => within(0, 0xfff).to_string(),
        'm' => format!("{}(x{})", within(-2048, 2047), within(0, 31)),
        'a' => format!("(x{})", within(0, 31)),
        'l' => format!(". + {}", 2 * within(-2047, 2047)),
        'r' => random.choice(["rne", "rtz", "rdn", "rup", "rmm", "dyn", "dyn"]).unwrap().to_owned(),
        _ => panic!("no operand {letter}"),
    }
}
