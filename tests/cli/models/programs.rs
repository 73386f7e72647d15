//! Seeded random programs, with what a reader of the manuals knows about each of their instructions.

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flavour {
    RiscV,
    Mips,
    MipsWithSlots,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Simple,
    /// The key that sets its cycles in EX.
    Long(&'static str),
    Load,
    /// With the number of its label.
    Branch(usize),
    Jump,
    Return,
}

pub struct Instruction {
    text: String,
    pub kind: Kind,
    pub reads: Vec<&'static str>,
    pub writes: Vec<&'static str>,
}

pub struct Program {
    pub flavour: Flavour,
    /// Each is one of the machine's own.
    pub instructions: Vec<Instruction>,
    /// The index of the instruction at each label.
    pub labels: Vec<usize>,
    random: Rng,
}

/// In a pattern, `D` is a register that is written and `S` one that is read. `G` and `F` are the same for floats, and
/// `Y` and `X` for pairs of them. `@` is an address and `#` a number. What is read and written unnamed follows.
type Pattern = (&'static str, Kind, &'static [&'static str], &'static [&'static str]);

const RISC_V: [Pattern; 17] = [
    ("add D, S, S", Kind::Simple, &[], &[]),
    ("sltu D, S, S", Kind::Simple, &[], &[]),
    ("addi D, S, #", Kind::Simple, &[], &[]),
    ("lui D, #", Kind::Simple, &[], &[]),
    ("mul D, S, S", Kind::Long("mul"), &[], &[]),
    ("remu D, S, S", Kind::Long("div"), &[], &[]),
    ("lw D, @", Kind::Load, &["s0"], &[]),
    ("lbu D, @", Kind::Load, &["s0"], &[]),
    ("sw S, @", Kind::Simple, &["s0"], &[]),
    ("sh S, @", Kind::Simple, &["s0"], &[]),
    ("flw G, @", Kind::Load, &["s0"], &[]),
    ("fld G, @", Kind::Load, &["s0"], &[]),
    ("fsd F, @", Kind::Simple, &["s0"], &[]),
    ("fmadd.s G, F, F, F", Kind::Long("float"), &[], &[]),
    ("flt.s D, F, F", Kind::Long("float"), &[], &[]),
    ("fdiv.d G, F, F", Kind::Long("fdiv"), &[], &[]),
    ("fmv.w.x G, S", Kind::Simple, &[], &[]),
];

const MIPS: [Pattern; 19] = [
    ("addu D, S, S", Kind::Simple, &[], &[]),
    ("sltu D, S, S", Kind::Simple, &[], &[]),
    ("addiu D, S, #", Kind::Simple, &[], &[]),
    ("lui D, #", Kind::Simple, &[], &[]),
    ("mult S, S", Kind::Long("mul"), &[], &["hi", "lo"]),
    ("divu S, S", Kind::Long("div"), &[], &["hi", "lo"]),
    ("mflo D", Kind::Simple, &["lo"], &[]),
    ("mfhi D", Kind::Simple, &["hi"], &[]),
    ("lw D, @", Kind::Load, &["s0"], &[]),
    ("lbu D, @", Kind::Load, &["s0"], &[]),
    ("sw S, @", Kind::Simple, &["s0"], &[]),
    ("sh S, @", Kind::Simple, &["s0"], &[]),
    ("lwc1 G, @", Kind::Load, &["s0"], &[]),
    ("ldc1 Y, @", Kind::Load, &["s0"], &[]),
    ("sdc1 X, @", Kind::Simple, &["s0"], &[]),
    ("add.s G, F, F", Kind::Long("float"), &[], &[]),
    ("c.lt.s F, F", Kind::Long("float"), &[], &["flag"]),
    ("div.d Y, X, X", Kind::Long("fdiv"), &[], &[]),
    ("mtc1 S, G", Kind::Simple, &[], &[]),
];

impl Program {
    pub fn new(seed: u64) -> Self {
        let flavour = [Flavour::RiscV, Flavour::Mips, Flavour::MipsWithSlots][seed as usize % 3];
        let mut program =
            Self { flavour, instructions: vec![], labels: vec![], random: Rng::with_seed(seed) };
        program.build();
        program
    }

    pub fn source(&self) -> String {
        let line = |(index, instruction): (usize, &Instruction)| {
            let labels = (0..self.labels.len()).filter(|&label| self.labels[label] == index);
            format!("{}{}\n", String::from_iter(labels.map(|it| format!("l{it}: "))), instruction.text)
        };
        self.instructions.iter().enumerate().map(line).collect()
    }

    /// The same, but it starts again before it exits, until it has run so often.
    pub fn repeated_source(&self, times: u32) -> String {
        let again = match self.flavour {
            Flavour::RiscV => format!("addi s3, s3, 1\nslti s4, s3, {times}\nbnez s4, start\naddi a7"),
            _ => format!("addiu $s3, $s3, 1\nslti $s4, $s3, {times}\nbnez $s4, start\naddiu $v0"),
        };
        format!("start: {}", self.source().replace("addiu $v0", "addi a7").replace("addi a7", &again))
    }

    pub fn settings(&self) -> Vec<(&'static str, &'static str)> {
        match self.flavour {
            Flavour::RiscV => vec![("machine", "riscv32")],
            Flavour::Mips => vec![("machine", "mips")],
            Flavour::MipsWithSlots => vec![("machine", "mips"), ("delay_slots", "true")],
        }
    }

    fn build(&mut self) {
        let (subroutine, main) = (self.label(), self.label());
        self.add(["lui s0, 0x10010", "lui $s0, 0x1001"], Kind::Simple, &[], &["s0"]);
        self.transfer([&format!("j l{main}"); 2], Kind::Jump, &[], &[]);
        self.place(subroutine);
        (0..self.random.usize(..4)).for_each(|_| self.ordinary());
        self.transfer(["jr ra", "jr $ra"], Kind::Return, &["ra"], &[]);
        self.place(main);
        self.block(30, &["s1", "s2"]);
        self.add(["addi a7, zero, 10", "addiu $v0, $zero, 10"], Kind::Simple, &[], &[]);
        self.add(["ecall", "syscall"], Kind::Simple, &[], &[]);
    }

    /// Loops take their counters from `counters`.
    fn block(&mut self, most: usize, counters: &[&'static str]) {
        for _ in 0..self.random.usize(most / 2..=most) {
            match (self.random.u32(..12), counters) {
                (0 | 1, _) => {
                    let end = self.label();
                    let name = self.random.choice(["beq", "bne"]).unwrap();
                    match self.flavour != Flavour::RiscV && self.random.u32(..4) == 0 {
                        true => {
                            self.transfer([&format!("bc1f l{end}"); 2], Kind::Branch(end), &["flag"], &[])
                        }
                        false => {
                            self.transfer([&format!("{name} S, S, l{end}"); 2], Kind::Branch(end), &[], &[])
                        }
                    }
                    self.block(most.min(4) / 2, &[]);
                    self.place(end);
                }
                (2, _) => self.transfer(["jal l0"; 2], Kind::Jump, &[], &["ra"]),
                (3, &[it, ref rest @ ..]) => {
                    let (top, rounds) = (self.label(), self.random.u32(1..6));
                    let set = [format!("addi {it}, zero, {rounds}"), format!("addiu ${it}, $zero, {rounds}")];
                    self.add(set, Kind::Simple, &[], &[it]);
                    self.place(top);
                    self.block(5, rest);
                    let count = [format!("addi {it}, {it}, -1"), format!("addiu ${it}, ${it}, -1")];
                    self.add(count, Kind::Simple, &[it], &[it]);
                    let back = [format!("bne {it}, zero, l{top}"), format!("bne ${it}, $zero, l{top}")];
                    self.transfer(back, Kind::Branch(top), &[it], &[]);
                }
                _ => self.ordinary(),
            }
        }
    }

    fn ordinary(&mut self) {
        let patterns = if self.flavour == Flavour::RiscV { &RISC_V[..] } else { &MIPS };
        let &(text, kind, reads, writes) = self.random.choice(patterns).unwrap();
        self.add([text; 2], kind, reads, writes);
    }

    fn transfer(
        &mut self,
        texts: [impl AsRef<str>; 2],
        kind: Kind,
        reads: &[&'static str],
        writes: &[&'static str],
    ) {
        self.add(texts, kind, reads, writes);
        if self.flavour == Flavour::MipsWithSlots {
            self.ordinary();
        }
    }

    /// The first pattern is for RISC-V, and the second for MIPS.
    fn add(
        &mut self,
        texts: [impl AsRef<str>; 2],
        kind: Kind,
        reads: &[&'static str],
        writes: &[&'static str],
    ) {
        let is_mips = self.flavour != Flavour::RiscV;
        let sign = if is_mips { "$" } else { "" };
        let mut it =
            Instruction { text: String::new(), kind, reads: reads.to_vec(), writes: writes.to_vec() };
        for letter in texts[usize::from(is_mips)].as_ref().chars() {
            let choices: &[&[&str]] = match letter {
                'D' | 'S' => &[&["t0"], &["t1"], &["t2"], &["t0"], &["t1"], &["zero"]],
                'G' | 'F' => &[&["f0"], &["f1"], &["f2"]],
                'Y' | 'X' => &[&["f0", "f1"], &["f2", "f3"]],
                _ => {
                    it.text += &match letter {
                        '@' => format!("{}({sign}s0)", 8 * self.random.u32(..40)),
                        '#' => self.random.u32(..4).to_string(),
                        _ => letter.to_string(),
                    };
                    continue;
                }
            };
            let registers = *self.random.choice(choices).unwrap();
            it.text += &format!("{sign}{}", registers[0]);
            let used = if "DGY".contains(letter) { &mut it.writes } else { &mut it.reads };
            used.extend(registers.iter().filter(|&&name| name != "zero"));
        }
        self.instructions.push(it);
    }

    fn label(&mut self) -> usize {
        self.labels.push(0);
        self.labels.len() - 1
    }

    fn place(&mut self, label: usize) {
        self.labels[label] = self.instructions.len();
    }
}
