//! Telling Zilog's mnemonics from Intel's, and both from other machines' code.

use asmlab_core::{Likeness, RawFile};

use crate::asm::Tool;
use crate::disasm::disassemble;
use crate::isa::table::documented_on_8080;
use crate::isa::{Mnemonics, Model};

/// What a glance at each line of a source shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Signs {
    /// The statements that only Zilog's mnemonics explain.
    zilog: usize,
    intel: usize,
    /// The directives that both sets' assemblers have.
    shared: usize,
    /// The statements that look like another machine's.
    foreign: usize,
    /// The statements that any machine could have, and those that are not understood.
    neutral: usize,
    unknown: usize,
    /// The one tool that has some directive in it.
    pub(crate) tool: Option<Tool>,
    /// It has `.end` or `name .equ`; it has `.org`; it has a common directive without the dot that TASM needs.
    has_tasm_directive: bool,
    has_dotted_origin: bool,
    has_undotted_directive: bool,
    /// It has `#define`, `#include` or `#if`.
    pub(crate) has_hash_directive: bool,
    /// The mnemonics of a file that it includes.
    pub(crate) included: Option<Mnemonics>,
    /// The first `.z80` or `.8080`, if no instruction comes before it.
    declared: Option<Mnemonics>,
    /// The set in use before the first such directive.
    before_switch: Option<Mnemonics>,
    needs_z80: bool,
    /// Its name ends as M80's sources' do.
    pub(crate) is_named_mac: bool,
    /// It has `.z80` or `.8080`.
    pub(crate) switches: bool,
    /// It has a directive that M80 has and Digital Research's assemblers lack.
    pub(crate) has_m80_directive: bool,
    pub(crate) has_separators: bool,
    /// It has `cseg` or `dseg`.
    pub(crate) has_segments: bool,
    /// It offers or imports a name, or names its start.
    pub(crate) is_linked: bool,
    /// It has `org` or `aseg`.
    pub(crate) is_absolute: bool,
}

impl Signs {
    pub(crate) fn of_file(file: &RawFile) -> Self {
        Self { is_named_mac: file.extension() == "mac", ..Self::of(&file.text()) }
    }

    pub(crate) fn of(text: &str) -> Self {
        let mut signs = Self::default();
        for line in text.split('\x1a').next().unwrap_or_default().lines() {
            let code = line.split([';', '"', '\'']).next().unwrap_or_default().to_ascii_lowercase();
            let code = code.trim_start_matches(|c: char| c.is_ascii_digit());
            signs.has_hash_directive |= ["#define ", "#define\t", "#include", "#endif"]
                .iter()
                .any(|it| code.trim_start().starts_with(it));
            if code.trim_start().starts_with(['#', '*', '/']) {
                continue;
            }
            signs.is_linked |= code.contains("::") || code.contains("##");
            for (index, statement) in code.split('!').enumerate() {
                let before = signs.intel;
                let is_word = |text: &str| !text.trim().contains(char::is_whitespace);
                match statement.split_once(':').filter(|(label, _)| is_word(label)) {
                    Some((_, rest)) => rest.split(':').for_each(|part| signs.read(part, false)),
                    // Only maz has the name after the directive.
                    None if statement.trim_start().starts_with(".equ") => {
                        signs.tool = Some(Tool::Maz);
                        signs.neutral += 1;
                    }
                    None => signs.read(statement, !statement.starts_with(char::is_whitespace)),
                }
                signs.has_separators |= index > 0 && signs.intel > before;
            }
        }
        signs
    }

    fn read(&mut self, statement: &str, in_margin: bool) {
        let statement = statement.split(" #").next().unwrap_or_default();
        let parts = statement.split(|c: char| c.is_whitespace() || c == ',');
        let words: Vec<&str> = parts.filter(|word| !word.is_empty()).take(5).collect();
        // The first word may be a label without a colon.
        let is_known =
            self.read_operation(&words) || (in_margin && words.len() > 1 && self.read_operation(&words[1..]));
        self.unknown += usize::from(!is_known);
    }

    /// Returns whether the first word is known.
    fn read_operation(&mut self, words: &[&str]) -> bool {
        const UNDOTTED: [&str; 8] = ["db", "dw", "ds", "defb", "defw", "defs", "defm", "equ"];
        let [word, operands @ ..] = words else { return true };
        self.has_tasm_directive |= matches!(*word, ".end" | ".equ") || operands.first() == Some(&".equ");
        self.has_dotted_origin |= *word == ".org";
        self.has_undotted_directive |= UNDOTTED.contains(word) || operands.first() == Some(&"equ");
        if matches!(operands, ["equ" | ".equ" | "set" | "macro", ..]) {
            self.shared += 1;
            return true;
        }
        match *word {
            ".z80" | ".8080" => {
                let mnemonics = if *word == ".z80" { Mnemonics::Zilog } else { Mnemonics::Intel };
                if !self.switches {
                    self.before_switch = self.majority();
                    self.declared = Some(mnemonics);
                }
                self.needs_z80 |= mnemonics == Mnemonics::Zilog;
                (self.switches, self.has_m80_directive) = (true, true);
                self.shared += 1;
            }
            "device" | ".device" if matches!(operands, [name, ..] if is_device(name)) => {
                self.tool = Some(Tool::Sjasmplus);
                self.shared += 1;
            }
            "struct" | "sldopt"
                if !operands.is_empty()
                    && !Mnemonics::Zilog.has(operands[0])
                    && !UNDOTTED.contains(&operands[0]) =>
            {
                self.tool = Some(Tool::Sjasmplus);
                self.shared += 1;
            }
            "defc" | "defvars"
                if operands
                    .first()
                    .is_some_and(|first| !Mnemonics::Zilog.has(first) && !UNDOTTED.contains(first)) =>
            {
                self.tool = Some(Tool::Z88dk);
                self.shared += 1;
            }
            "section" if matches!(operands, [name] if name.starts_with(|c: char| c.is_ascii_alphabetic()) && !Mnemonics::Zilog.has(name)) =>
            {
                self.tool = Some(Tool::Z88dk);
                self.neutral += 1;
            }
            "common" if operands.first().is_some_and(|name| name.starts_with('/')) => {
                self.has_segments = true
            }
            ".endblock" => {
                self.tool = Some(Tool::Maz);
                self.shared += 1;
            }
            "maclib" => self.needs_z80 |= operands.first().is_some_and(|name| name.starts_with("z80")),
            "cseg" | "dseg" => self.has_segments = true,
            "public" | "entry" | "extrn" | "ext" | "external" => self.is_linked = true,
            "end" => {
                self.is_linked |= !operands.is_empty();
                self.shared += 1;
            }
            "include" => {
                self.has_m80_directive = true;
                self.shared += 1;
            }
            ".phase" | ".comment" | ".radix" | ".printx" | ".xlist" | ".sall" | "subttl" | "if1"
            | "ifdef" | "ifndef" => self.has_m80_directive = true,
            "org" | "aseg" | ".org" => {
                self.is_absolute = true;
                *(if *word == ".org" { &mut self.neutral } else { &mut self.shared }) += 1;
            }
            _ if UNDOTTED.contains(word) => self.shared += 1,
            "incbin" | ".db" | ".dw" | ".ds" => self.shared += 1,
            ".byte" | ".word" | ".ascii" | ".align" | ".equ" | ".end" => self.neutral += 1,
            "ecall" | "syscall" | ".text" | ".data" | ".globl" | ".end_macro" | ".eqv" => self.foreign += 1,
            _ => return self.read_instruction(word, operands),
        }
        true
    }

    fn read_instruction(&mut self, word: &str, operands: &[&str]) -> bool {
        let (zilog, intel) = (Mnemonics::Zilog.has(word), Mnemonics::Intel.has(word));
        let first = operands.first().copied().unwrap_or_default();
        let is_jump =
            matches!(word, "jp" | "call" | "djnz" | "jmp") || (intel && word.starts_with(['j', 'c']));
        if !is_jump && operands.iter().any(|operand| is_foreign_register(operand)) {
            self.foreign += 1;
            return true;
        }
        let is_pair = matches!(first, "bc" | "de" | "hl" | "af" | "ix" | "iy");
        let mnemonics = match (word, operands.len()) {
            // RISC-V has these too.
            ("ld", _) if first == "sp" && operands.last().is_some_and(|last| last.ends_with("(sp)")) => None,
            ("jp" | "cp", 1) if !first.starts_with('(') => {
                self.shared += 1;
                None
            }
            ("jp" | "cp" | "call" | "in" | "out" | "add" | "adc" | "sub", 2)
            | ("ret" | "rlc" | "rrc", 1)
            | ("cpi", 0) => (word != "sub" || first == "a").then_some(Mnemonics::Zilog),
            ("jp" | "cp" | "add" | "adc" | "sub", _) if first.starts_with('(') => Some(Mnemonics::Zilog),
            ("add" | "adc" | "sub", 1) if first == "m" => Some(Mnemonics::Intel),
            ("in" | "out", 1) if !first.starts_with('(') => Some(Mnemonics::Intel),
            ("rlc" | "rrc", 0) | ("cpi", 1..) => Some(Mnemonics::Intel),
            ("push" | "pop", _) if is_pair => Some(Mnemonics::Zilog),
            ("push" | "pop", _) => matches!(first, "b" | "d" | "h" | "psw").then_some(Mnemonics::Intel),
            _ if zilog != intel => Some(if zilog { Mnemonics::Zilog } else { Mnemonics::Intel }),
            _ => None,
        };
        match mnemonics {
            Some(Mnemonics::Zilog) => self.zilog += 1,
            Some(Mnemonics::Intel) => self.intel += 1,
            None => self.neutral += usize::from(zilog || intel),
        }
        zilog || intel
    }

    fn majority(&self) -> Option<Mnemonics> {
        let most = if self.intel > self.zilog { Mnemonics::Intel } else { Mnemonics::Zilog };
        (self.zilog + self.intel > 0).then_some(most)
    }

    /// The mnemonics that the source starts in, if anything says.
    pub(crate) fn mnemonics(&self) -> Option<Mnemonics> {
        if self.switches { self.before_switch.or(self.declared) } else { self.majority().or(self.included) }
    }

    /// Whether it has TASM's signs, and nothing that speaks for another tool.
    pub(crate) fn may_be_tasm(&self) -> bool {
        (self.has_tasm_directive || (self.has_dotted_origin && !self.has_undotted_directive))
            && self.tool.is_none()
            && !self.switches
    }

    /// The processor that the source is for, if it is for one of the two.
    pub(crate) fn machine(&self) -> Option<(Model, Likeness)> {
        let is_8080 = self.mnemonics() == Some(Mnemonics::Intel) && !self.needs_z80;
        let own = self.zilog + self.intel;
        let likeness = if own > 0 && own + self.shared > self.foreign {
            Likeness::Overwhelming
        } else if self.shared > 0 && self.foreign == 0 {
            Likeness::Family
        } else if self.neutral > 0 && self.foreign + self.unknown == 0 {
            Likeness::Possible
        } else {
            return None;
        };
        Some((if is_8080 { Model::I8080 } else { Model::Z80 }, likeness))
    }
}

/// Whether a word names one of sjasmplus's devices.
fn is_device(name: &str) -> bool {
    ["zxspectrum", "amstrad", "noslot", "none"].iter().any(|start| name.starts_with(start))
}

/// Whether an operand is, or is based on, a register as 32-bit processors name them.
fn is_foreign_register(operand: &str) -> bool {
    let name = operand.rsplit('(').next().unwrap_or_default().trim_end_matches(')');
    let number = name.trim_start_matches('f').strip_prefix(['a', 's', 't', 'x']);
    matches!(name, "ra" | "zero")
        || (name == "sp" && !operand.starts_with(['(', 's']))
        || number.is_some_and(|number| number.parse::<u8>().is_ok_and(|number| number < 32))
}

/// The processor that some bytes are for. Any bytes are Z80 code, so this asks whether they are something else.
pub(crate) fn code(bytes: &[u8]) -> Option<Model> {
    /// Fewer instructions than this could do without the Z80's own by chance.
    const TELLING_LENGTH: usize = 32;
    let (words, odd_bytes) = bytes.as_chunks::<4>();
    // RISC-V's words end in two set bits.
    let wide = words.iter().filter(|word| word[0] & 3 == 3).count();
    let is_32_bit = wide * 10 > words.len() * if odd_bytes.is_empty() { 6 } else { 9 };
    if bytes.is_empty() || bytes.len() > 1 << 16 || is_32_bit {
        return None;
    }
    let (mut rest, mut count) = (bytes, 0);
    while let [opcode, ..] = *rest {
        if documented_on_8080(opcode) != opcode {
            return Some(Model::Z80);
        }
        count += usize::from(opcode != 0);
        rest = &rest[disassemble(Model::I8080, rest, 0).size..];
    }
    Some(if count >= TELLING_LENGTH { Model::I8080 } else { Model::Z80 })
}
