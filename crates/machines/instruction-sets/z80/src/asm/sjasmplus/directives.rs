//! The directives that only sjasmplus has, or has its own way.

use std::sync::LazyLock;

use asmlab_asm::{Assembler, Binding, Kind, Parsed, Token, packed, span_of};
use asmlab_core::Diagnostic;
use rustc_hash::FxHashMap;

use crate::asm::data::Ending;
use crate::asm::directives::{file_name, is_spelt, leading_name};
use crate::asm::operands::{Command, none};
use crate::asm::spellings::Directive;
use crate::asm::{Language, Tool};

const DEEPEST_INCLUDE: usize = 20;
const USUAL_ROUNDS: i64 = 100_000;
/// Starts each round of a `while`. No source can spell it.
const TEST: &str = " while";

type Handler = for<'a> fn(&mut Language, &mut Assembler<'a>, Command<'_, 'a>) -> Parsed;

/// Each may also be written with a dot before it.
#[rustfmt::skip]
const DIRECTIVES: &[(&str, Handler)] = &[
    ("db defb dm defm byte", |it, asm, command| it.bytes(asm, command, Ending::Plain)),
    ("dz", |it, asm, command| it.bytes(asm, command, Ending::Zero)),
    ("dc", |it, asm, command| it.bytes(asm, command, Ending::HighBit)),
    ("abyte", |it, asm, command| it.offset_bytes(asm, command, Ending::Plain)),
    ("abytez", |it, asm, command| it.offset_bytes(asm, command, Ending::Zero)),
    ("abytec", |it, asm, command| it.offset_bytes(asm, command, Ending::HighBit)),
    ("dp defp", Language::counted_bytes), ("dg defg", Language::picture), ("dh defh hex", Language::hexadecimal),
    ("ds defs block", Language::block), ("align", Language::align_to),
    ("incbin binary insert", |it, asm, command| it.insert(asm, command, false)),
    ("inchob", |it, asm, command| it.insert(asm, command, true)),
    ("include", |_, asm, command| {
        let name = command.only("a file's name")?;
        asm.include_within(file_name(asm, name), span_of(name), DEEPEST_INCLUDE)
    }),
    ("encoding", Language::choose_encoding),
    ("define", |it, asm, command| it.define_text(asm, command.word, command.operands)),
    ("defarray", |it, asm, command| it.define_array(asm, command.word, command.operands)),
    ("undefine", |it, asm, command| it.undefine_text(asm, command.word, command.operands)),
    ("opt", |it, asm, command| it.sjasmplus.options.set(asm, command.operands)),
    ("dup rept", Language::duplicate), ("while", Language::repeat_while),
    ("org", Language::origin_in_page), ("disp phase textarea", Language::displace),
    ("endt", |it, asm, command| it.directive(asm, Command { directive: Directive::Dephase, ..command })),
    ("device", |it, asm, command| it.choose_device(asm, command.word, command.operands)),
    ("defdevice", Language::define_device), ("mmu", Language::map_pages),
    ("slot", |it, asm, command| it.choose_slot(asm, command.word, command.only("a slot")?)),
    ("page", |it, asm, command| it.map_page(asm, command.word, command.only("a page")?)),
    ("relocate_start", |it, asm, command| it.start_relocation(asm, command.word, command.operands)),
    ("relocate_end", |it, _, command| it.stop_relocation(command.word)),
    ("relocate_table", |it, asm, command| it.relocation_table(asm, command.operands)),
    ("output", Language::open_output), ("tapout", Language::open_block),
    ("outend", |it, asm, command| none(command.word, command.operands).map(|()| it.close_output(asm))),
    ("tapend", |it, asm, command| none(command.word, command.operands).map(|()| it.close_block(asm))),
    ("size", |it, asm, command| it.set_file_size(asm, command.only("a size")?)),
    ("fpos", |it, asm, command| it.seek_output(asm, command.only("a position")?)),
    ("savebin", Language::save_binary), ("savedev", Language::save_pages), ("savesna", Language::save_snapshot),
    ("savetap", Language::save_tape),
    ("emptytap", |it, asm, command| it.empty_tape(asm, command.only("a file's name")?)),
    ("export", |it, asm, command| it.export_label(asm, command.word, command.operands)),
    ("sldopt", |it, _, command| it.record_keywords(command.operands)),
    ("savehob emptytrd savetrd save3dos saveamsdos savecdt savecpcsna savecpr savenex savehex hexout labelslist cspectmap bplist", |_, asm, command| {
        asm.report(command.word.blame("writes no file here").into_warning().with_help("asmlab has `output`, `savebin`, `savedev`, `savesna` and `savetap`"));
        Ok(())
    }),
    ("hexend setbp setbreakpoint", |_, _, _| Ok(())),
    ("shellexec", |_, asm, command| {
        asm.report(command.word.blame("is passed over, as a source may start no program").into_warning().with_help("put the command in the Makefile"));
        Ok(())
    }),
    ("lua includelua", |_, asm, command| {
        if is_spelt(command.word, "lua") {
            asm.take_block(|_| false, |line| line.iter().take(2).any(|word| is_spelt(*word, "endlua")));
        }
        Err(Diagnostic::error(command.word.span, "asmlab does not have sjasmplus's Lua").with_help("write this with macros, or have a script make a file to include").into())
    }),
    ("inctrd", |_, _, command| Err(command.word.blame("is not in asmlab: copy the file out of the disk, and use `incbin`").into())),
];

fn handler(word: &str) -> Option<Handler> {
    static BY_NAME: LazyLock<FxHashMap<u128, Handler>> = LazyLock::new(|| {
        let entries = |&(names, handler): &(&'static str, Handler)| {
            names.split(' ').filter_map(move |name| Some((packed(name)?, handler)))
        };
        DIRECTIVES.iter().flat_map(entries).collect()
    });
    BY_NAME.get(&packed(word.strip_prefix('.').unwrap_or(word))?).copied()
}

pub(super) fn is_own(word: &str) -> bool {
    handler(word).is_some()
        || ["struct", "ends", "endw"]
            .iter()
            .any(|name| word.trim_start_matches('.').eq_ignore_ascii_case(name))
}

impl Language {
    /// Carries out a directive, unless it is none of these.
    pub(in crate::asm) fn sjasmplus_directive<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Option<Parsed> {
        if word.text == TEST {
            return Some(self.test_round(asm, operands));
        }
        let command = Command { directive: Directive::Ignored, word, operands };
        Some(handler(word.text)?(self, asm, command))
    }

    fn choose_encoding<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        self.sjasmplus.writes_dos_text =
            match file_name(asm, command.only("an encoding")?).to_ascii_lowercase().as_str() {
                "dos" => true,
                "win" => false,
                _ => return Err(command.word.blame("takes \"dos\" or \"win\"").into()),
            };
        Ok(())
    }

    /// `org address, page`.
    fn origin_in_page<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let operands = command.at_most(2, "an address")?;
        self.set_origin(asm, operands[0])?;
        self.start_afresh_in_slot(asm);
        operands.get(1).map_or(Ok(()), |page| self.map_page(asm, command.word, page))
    }

    /// `disp address, page`.
    fn displace<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let operands = command.at_most(2, "an address")?;
        if self.layout.is_in_phase && self.file.is_surely(Tool::Sjasmplus) {
            asm.report(command.word.blame("is passed over, as another is open").into_warning());
            return Ok(());
        }
        let address = self.word(asm, operands[0])?;
        let page = operands.get(1).map(|page| self.page_number(asm, command.word, page)).transpose()?;
        self.set_running_page(page);
        asm.run_at(address.into());
        self.layout.is_in_phase = true;
        Ok(())
    }

    /// `dup count, variable`.
    fn duplicate<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let (word, mut body) = (command.word, self.take_body(asm, command.word)?);
        let operands = command.at_most(2, "a count")?;
        let count = self.within(asm, operands[0], 0..=i32::MAX.into(), "a count")?;
        if let Some(operand) = operands.get(1) {
            let name = Token { in_margin: true, ..leading_name(word, operand)?.0 };
            // The body may change the variable, so the rounds are counted under another name.
            let round = Token { text: asm.keep(&format!("@round {}", asm.depth())), ..name };
            self.define(asm, round, asmlab_asm::Value::constant(-1), Binding::Variable);
            let sign = |text, kind| Token { text, kind, in_margin: false, ..name };
            let (equals, counted) = (sign("=", Kind::Punctuation), Token { in_margin: false, ..round });
            let unseen = |name: Token<'a>| Token { text: asm.keep(&["!", name.text].concat()), ..name };
            let next =
                vec![unseen(round), equals, counted, sign("+", Kind::Punctuation), sign("1", Kind::Number)];
            body.splice(..0, [next, vec![unseen(name), equals, counted]]);
        }
        asm.repeat(body.into(), count as u64, word.span);
        Ok(())
    }

    /// `while condition, most rounds`.
    fn repeat_while<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let (word, mut body) = (command.word, self.take_body(asm, command.word)?);
        let operands = command.at_most(2, "a condition")?;
        let most = operands
            .get(1)
            .map_or(Ok(USUAL_ROUNDS), |most| self.within(asm, most, 0..=i32::MAX.into(), "a count"))?;
        body.insert(0, [&[Token { text: TEST, in_margin: false, ..word }], operands[0]].concat());
        self.sjasmplus.loops.push(most);
        asm.repeat(body.into(), most as u64 + 1, word.span);
        Ok(())
    }

    fn test_round<'a>(&mut self, asm: &mut Assembler<'a>, condition: &[Token<'a>]) -> Parsed {
        let holds = if condition.is_empty() { Ok(None) } else { self.holds(asm, condition) };
        let left = self.sjasmplus.loops.pop().unwrap_or(0);
        if matches!(holds, Ok(Some(true))) && left > 0 {
            self.sjasmplus.loops.push(left - 1);
            return Ok(());
        }
        asm.leave_block();
        match holds? {
            Some(true) => {
                let error = Diagnostic::error(
                    span_of(condition),
                    "this still holds after the most rounds that the `while` may have",
                );
                Err(error.with_help("if it needs more than 100000, give their number after a comma").into())
            }
            _ => Ok(()),
        }
    }
}
