//! What SPIM, Venus, Ripes and QtRvSim have that RARS and MARS lack.

use asmlab_asm::{Assembler, Cursor, Export, Kind, Parsed, Token, span_of};
use asmlab_core::{Address, Diagnostic, RawFile};
use asmlab_risc::Simulator::{self, *};

use super::directives::{Call, Directive};
use super::operands::{count, name};
use super::sections::{KERNEL_DATA_SECTION, TEXT_SECTION};
use super::{Flavour, InstructionSet, MarsDialect};

/// How the names of Ripes's devices start.
const RIPES_DEVICES: [&str; 3] = ["LED_MATRIX_0_", "SWITCHES_0_", "D_PAD_0_"];
/// The keyboard of FPGRARS, its held keys, and its choice of a frame. The frames' own addresses are common masks too.
const FPGRARS_ADDRESSES: [&str; 3] = ["0xff200000", "0xff200520", "0xff200604"];

/// The simulator of RISC-V that a source can only be meant for, if there is one.
pub fn simulator_shown_by(text: &str) -> Option<Simulator> {
    // Most sources have none of the marks, and a search for one is quick.
    let lines_with = |mark: &'static str| {
        let line = move |(at, _)| {
            text[text[..at].rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or_default()
        };
        text.contains(mark).then(|| text.match_indices(mark).take(1000).map(line)).into_iter().flatten()
    };
    let words = |line: &str| -> Vec<String> {
        let code = line.split(['#', '"']).next().unwrap_or_default();
        code.split(|c: char| c.is_whitespace() || ",()=".contains(c))
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect()
    };
    let is_defined = |name: &String| {
        let defines = |line: &str| {
            words(line).iter().take(2).any(|word| word.trim_end_matches(':') == name)
                && (line.trim_start().starts_with('.') || line.trim_start().starts_with(name))
        };
        RIPES_DEVICES.into_iter().flat_map(lines_with).any(defines)
    };
    let is_device = |word: &String| RIPES_DEVICES.iter().any(|start| word.starts_with(start));
    if lines_with(".import").any(|line| words(line).first().is_some_and(|first| first == ".import")) {
        Some(Venus)
    } else if lines_with("#pragma").any(|line| line.split_whitespace().take(2).eq(["#pragma", "qtrvsim"])) {
        Some(QtRvSim)
    } else if RIPES_DEVICES
        .into_iter()
        .flat_map(lines_with)
        .flat_map(words)
        .filter(is_device)
        .take(8)
        .any(|it| !is_defined(&it))
    {
        Some(Ripes)
    } else {
        let has = |address: &'static str| {
            lines_with(&address[4..]).flat_map(words).any(|word| word.eq_ignore_ascii_case(address))
        };
        FPGRARS_ADDRESSES.into_iter().any(has).then_some(Fpgrars)
    }
}

impl<I: InstructionSet> MarsDialect<I> {
    /// Whether a value is moved on to a multiple of its size.
    pub(super) fn aligns_data(&self) -> bool {
        !self.is_gnu() && !matches!(self.simulator, Venus | Ripes)
    }

    /// Assembles a directive that only this simulator has, or that means something else to it. `None` for any other.
    pub(super) fn own_directive<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        mut operands: Cursor<'_, 'a>,
    ) -> Option<Parsed> {
        if self.file.flavour != Flavour::Other || !word.text.starts_with(['.', '#']) {
            return None;
        }
        let directive = match (self.simulator, &*word.text.to_ascii_lowercase()) {
            (Venus, ".import") => {
                return Some(path(asm, &mut operands).and_then(|path| asm.link(path, word.span)));
            }
            (Venus, "#define" | "#undef") => return Some(self.define(asm, word, &mut operands)),
            (Venus, ".data_start") => return Some(self.start_data(asm, &mut operands)),
            (Venus, ".register_size") | (Spim, ".err" | ".lab" | ".struct") => Directive::Ignored,
            // They say only what is global, or how to reach it.
            (Ripes | QtRvSim, ".globl" | ".global") | (Spim, ".set") => Directive::Ignored,
            (Ripes, ".align") => Directive::AlignToBytes,
            (Ripes, ".bss") => Directive::Switch(KERNEL_DATA_SECTION),
            (QtRvSim, ".text" | ".data" | ".bss" | ".section") => Directive::Ignored,
            (QtRvSim, "#include") => {
                return Some(path(asm, &mut operands).and_then(|path| asm.include(path, word.span)));
            }
            (QtRvSim, ".org") => {
                asm.switch_to(TEXT_SECTION);
                return Some(set_origin(asm, &mut operands));
            }
            _ => return None,
        };
        Some(self.directive(asm, &mut Call { directive, word, operands }))
    }

    fn define<'a>(&self, asm: &mut Assembler<'a>, word: Token<'a>, operands: &mut Cursor<'_, 'a>) -> Parsed {
        // A line that is not of this form is a comment after all.
        let Ok(name) = name(operands, "a name") else { return Ok(()) };
        asm.forget_equivalent(name.text);
        if word.text == "#define" { asm.define_equivalent(name, operands.take_rest()) } else { Ok(()) }
    }

    fn start_data<'a>(&self, asm: &mut Assembler<'a>, operands: &mut Cursor<'_, 'a>) -> Parsed {
        let section = asm.section();
        asm.switch_to(super::sections::DATA_SECTION);
        set_origin(asm, operands).map(|()| asm.switch_to(section))
    }

    /// SPIM finds `main` whether it is global or not.
    pub(super) fn export_main(&self, asm: &mut Assembler) {
        if let Some(&(file, _)) = self.files.last().filter(|_| self.simulator == Spim) {
            asm.export(Token::made_up("main", asmlab_core::Span::new(file, 0..0)), Export::IfDefined);
        }
    }

    /// Where one of these simulators starts a program.
    pub(super) fn own_entry(&self, asm: &mut Assembler) -> Option<Address> {
        let first = super::sections::of(self.simulator, 0)[TEXT_SECTION].origin;
        let global = |name| asm.global(name).map(|(value, _)| value.number as Address);
        Some(match self.simulator {
            Usual | Fpgrars | Virt => return None,
            Ripes => first,
            Venus => global("main").unwrap_or(first),
            QtRvSim => asm.program().symbol("_start").unwrap_or(first),
            Spim => global("__start")
                .or(global("main"))
                .or_else(|| asm.program().symbol("__start"))
                .unwrap_or_else(|| {
                    if !self.options.start_is_given {
                        let error =
                            Diagnostic::unplaced("SPIM calls `main`, but the program has no such label");
                        asm.report(error.with_help("write `main:` where the program is to start"));
                    }
                    first
                }),
        })
    }

    /// The file that defines the names of Ripes's devices, if the program uses one.
    pub(super) fn device_names(&self, asm: &Assembler) -> Option<RawFile> {
        let is_device = |(name, _): (&str, _)| RIPES_DEVICES.iter().any(|start| name.starts_with(start));
        (self.simulator == Ripes && asm.missing_names().any(is_device))
            .then(|| RawFile::new("<ripes>/devices.s", include_str!("ripes_devices.s")))
    }

    pub(super) fn refuse_foreign_settings(&self, asm: &mut Assembler) {
        let given = [(self.options.strict, "`--strict`"), (self.options.layout != 0, "a layout")];
        for (_, setting) in given.into_iter().filter(|&(is_given, _)| is_given && self.simulator != Usual) {
            let (tool, dialect) = (I::TOOL.name(), self.simulator.dialect());
            asm.report(Diagnostic::unplaced(format!(
                "{setting} is for {tool}, and not for the dialect {dialect}"
            )));
        }
    }
}

fn set_origin<'a>(asm: &mut Assembler<'a>, operands: &mut Cursor<'_, 'a>) -> Parsed {
    let (address, span) = count(asm, operands, "an address")?;
    let address = address.try_into().map_err(|_| Diagnostic::error(span, "an address has 32 bits"))?;
    asm.set_origin(address, span).and_then(|()| operands.expect_end())
}

/// A file's name, bare or in any kind of quotes.
fn path<'a>(asm: &mut Assembler<'a>, operands: &mut Cursor<'_, 'a>) -> Parsed<&'a str> {
    match operands.rest() {
        [] => Err(operands.expected("a file's name").into()),
        [quoted @ Token { kind: Kind::String | Kind::Character, .. }] => Ok(quoted.contents()),
        tokens => {
            let text = asm.program().sources.text(span_of(tokens)).trim_matches(['<', '>']).to_owned();
            Ok(asm.keep(&text))
        }
    }
}
