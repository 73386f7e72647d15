//! sjasmplus's structures, and their instances.

use std::collections::VecDeque;

use asmlab_asm::{Assembler, Binding, Parsed, Token, Value, span_of};
use asmlab_core::{Content, Diagnostic, Span};
use rustc_hash::FxHashMap;

use crate::asm::Language;
use crate::asm::directives::{is_spelt, leading_name};
use crate::asm::operands::{Command, missing, none};
use crate::asm::spellings::Directive;
use crate::asm::statement::directive_in;

const LARGEST: usize = 0x1_0000;
/// Its members and their names, those of inner structures too.
const MOST_PARTS: usize = 1 << 14;

/// A structure's parts in order. Those of an inner one stand between `Open` and `Close`.
#[derive(Clone)]
enum Part {
    /// A number of one to four bytes, and which of them changes when the program is moved.
    Number(Vec<u8>, Option<usize>),
    Text(Vec<u8>),
    /// Bytes that an instance cannot give.
    Filler(Vec<u8>),
    /// Zeros in a file, which leave a device's memory as it is.
    Gap(Vec<u8>),
    Open,
    Close,
}

#[derive(Clone, Default)]
struct Structure {
    parts: Vec<Part>,
    size: usize,
    /// Each member's name, with its offset.
    names: Vec<(String, usize)>,
}

#[derive(Default)]
pub(super) struct Structures {
    /// By their names, with those of their modules.
    known: FxHashMap<String, Structure>,
    /// The one whose members are being read, with its name.
    open: Option<(String, Span, Structure)>,
}

/// A piece of the list that gives an instance its values.
enum Item<'a> {
    /// With no tokens it leaves the member as it is.
    Value(Vec<Token<'a>>),
    Open,
    Close,
}

impl Structure {
    fn add(&mut self, part: Part) {
        self.size += part.bytes().len();
        self.parts.push(part);
    }
}

impl Part {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Number(bytes, _) | Self::Text(bytes) | Self::Filler(bytes) | Self::Gap(bytes) => bytes,
            Self::Open | Self::Close => &[],
        }
    }
}

impl Structures {
    pub(super) fn report_loose_end(&mut self, asm: &mut Assembler) {
        if let Some((_, span, _)) = self.open.take() {
            asm.report(asmlab_asm::never_closed(span, "struct", "ends"));
        }
    }
}

fn brace_balance(tokens: &[Token]) -> i32 {
    tokens.iter().map(|token| i32::from(token.text == "{") - i32::from(token.text == "}")).sum()
}

/// Between braces the list may go on over several lines, and the end of each line then stands for a comma.
fn items<'a>(asm: &mut Assembler<'a>, word: Token<'a>, operands: &[Token<'a>]) -> Parsed<VecDeque<Item<'a>>> {
    let mut lines = vec![operands.to_vec()];
    while lines.iter().map(|line| brace_balance(line)).sum::<i32>() > 0 {
        let more = asm.take_block(|_| false, |line| brace_balance(line) < 0);
        let (body, last) = more.ok_or_else(|| asmlab_asm::never_closed(word.span, "{", "}"))?;
        lines.extend(body.into_iter().chain([last]));
    }
    let (mut items, mut value) = (VecDeque::new(), Vec::new());
    for line in lines {
        let mut follows_brace = false;
        for token in line {
            if !matches!(token.text, "{" | "}" | ",") {
                value.push(token);
            } else if !value.is_empty() || (token.text == "," && !follows_brace) {
                items.push_back(Item::Value(std::mem::take(&mut value)));
            }
            items.extend(
                (token.text == "{").then_some(Item::Open).or((token.text == "}").then_some(Item::Close)),
            );
            follows_brace = token.text == "}";
        }
        items.extend((!value.is_empty()).then(|| Item::Value(std::mem::take(&mut value))));
    }
    Ok(items)
}

impl Language {
    /// Assembles a statement that opens a structure, lies in one or makes an instance. `None` if it is another.
    pub(super) fn structure_statement<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
    ) -> Option<Parsed> {
        let has_colon = tokens.get(1).is_some_and(|next| next.text == ":");
        let label = Some(tokens[0]).filter(|first| first.is_word() && (first.in_margin || has_colon));
        let rest = &tokens[label.map_or(0, |_| 1 + usize::from(has_colon))..];
        if self.sjasmplus.structures.open.is_some() {
            use Directive::*;
            let passes =
                matches!(directive_in(tokens), Some((If(_) | ElseIf | Else | EndIf | Assert | Ignored, _)));
            return (!passes || label.is_some()).then(|| self.member(asm, label, rest));
        }
        let (&word, operands) = rest.split_first()?;
        if is_spelt(word, "struct") && label.is_none() {
            return Some(self.open_structure(asm, word, operands));
        }
        let structure = self
            .structure_named(word.text)
            .filter(|_| label.is_some() || self.find_macro(asm, word.text).is_none())?;
        asm.set_statement_span(span_of(rest));
        Some(self.instance(asm, label, structure, word, operands))
    }

    fn structure_named(&self, name: &str) -> Option<Structure> {
        let known = Some(&self.sjasmplus.structures.known).filter(|known| !known.is_empty())?;
        let in_module = known.get(&[self.file.names.module(), name].concat());
        in_module.or_else(|| known.get(name.trim_start_matches('@'))).cloned()
    }

    /// `struct name, offset`.
    fn open_structure<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed {
        let (name, offset) = leading_name(word, operands)?;
        let mut structure = Structure::default();
        let offset = if offset.is_empty() { Ok(0) } else { self.size(asm, offset) };
        structure.add(Part::Gap(vec![0; *offset.as_ref().unwrap_or(&0)]));
        self.sjasmplus.structures.open = Some((name.text.to_owned(), name.span, structure));
        offset.map(drop)
    }

    fn size<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed<usize> {
        let size = usize::try_from(self.value(asm, tokens)?.number).ok().filter(|&size| size <= LARGEST);
        Ok(size.ok_or_else(|| Diagnostic::error(span_of(tokens), "a size goes from 0 to 65536"))?)
    }

    fn member<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        label: Option<Token<'a>>,
        rest: &[Token<'a>],
    ) -> Parsed {
        let Some((name, span, mut structure)) = self.sjasmplus.structures.open.take() else { return Ok(()) };
        structure
            .names
            .extend(label.map(|label| (label.text.trim_start_matches('.').to_owned(), structure.size)));
        let outcome = match rest {
            [] => Ok(()),
            [word, operands @ ..] if is_spelt(*word, "ends") => {
                let own = Token::made_up(asm.keep(&name), span);
                self.define(asm, own, Value::constant(structure.size as i64), Binding::Constant);
                self.define_members(asm, own, &structure, None);
                let full = name
                    .strip_prefix('@')
                    .map_or_else(|| [self.file.names.module(), &name].concat(), str::to_owned);
                self.sjasmplus.structures.known.insert(full, structure);
                return none(*word, operands);
            }
            [word, operands @ ..] => self.add_member(asm, &mut structure, label, *word, operands),
        };
        let is_too_large =
            structure.size > LARGEST || structure.parts.len() + structure.names.len() > MOST_PARTS;
        self.sjasmplus.structures.open =
            Some((name, span, if is_too_large { Structure::default() } else { structure }));
        if is_too_large {
            return Err(Diagnostic::error(
                span,
                format!("a structure has {LARGEST} bytes and {MOST_PARTS} parts at most"),
            )
            .into());
        }
        outcome
    }

    fn add_member<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        structure: &mut Structure,
        label: Option<Token<'a>>,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed {
        let command = Command { directive: Directive::Ignored, word, operands };
        let mut member = Structure::default();
        let values = match (self.structure_named(word.text), Directive::named(word.text)) {
            (Some(inner), _) => {
                let named = |(name, offset): &(String, usize)| Some((format!("{}.{name}", label?.text), structure.size + offset));
                let names = Vec::from_iter(inner.names.iter().filter_map(named));
                structure.names.extend(names);
                member.parts = [&[Part::Open], &inner.parts[..], &[Part::Close]].concat();
                operands
            }
            _ if is_spelt(word, "text") => {
                let size = command.at_most(usize::MAX, "a size")?[0];
                member.add(Part::Text(vec![0; self.size(asm, size)?]));
                operands.get(size.len() + 1..).unwrap_or_default()
            }
            (_, Some(directive @ (Directive::Bytes(_) | Directive::Numbers(_)))) => {
                member.add(Part::Number(vec![0; if let Directive::Numbers(size) = directive { size } else { 1 }], None));
                operands
            }
            (_, directive) if is_spelt(word, "block") || matches!(word.text, "#" | "##") || matches!(directive, Some(Directive::Space | Directive::Align)) => {
                let aligns = word.text == "##" || directive == Some(Directive::Align);
                let operands = if aligns && operands.is_empty() { Vec::new() } else { command.at_most(2, "a size")? };
                let size = operands.first().map_or(Ok(4), |size| self.size(asm, size))?;
                let size = if aligns { structure.size.next_multiple_of(size.max(1)) - structure.size } else { size };
                member.add(match operands.get(1) {
Some(fill) => Part::Filler(vec![self.byte(asm, fill)?; size]),
None => Part::Gap(vec![0; size]),
});
                &[]
            }
            _ => return Err(word.blame("is no kind of member: there are `byte`, `word`, `d24`, `dword`, `text`, `block`, `align` and structures").into()),
        };
        let outcome = self.give_values(asm, &mut member.parts, word, values);
        member.parts.into_iter().for_each(|part| structure.add(part));
        outcome
    }

    /// Defines `own.member` for each: an offset, or an address within the instance at `base`, which may say whether it moves.
    fn define_members<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        own: Token<'a>,
        structure: &Structure,
        base: Option<(i64, Option<bool>)>,
    ) {
        for (name, offset) in &structure.names {
            let (name, offset) =
                (Token { text: asm.keep(&format!("{}.{name}", own.text)), ..own }, *offset as i64);
            match base {
                Some((base, moves)) => {
                    self.set_next_moves(moves);
                    self.define(asm, name, Value::address(base + offset), Binding::Label);
                }
                None => self.define(asm, name, Value::constant(offset), Binding::Constant),
            }
        }
    }

    /// `label name values`, or `label name = address`, which makes no bytes.
    fn instance<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        label: Option<Token<'a>>,
        mut structure: Structure,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed {
        asm.charge(structure.size + structure.parts.len() + structure.names.len(), word.span);
        let moves = operands
            .split_first()
            .filter(|(sign, rest)| sign.text == "=" && !rest.is_empty())
            .map(|(_, address)| self.moves(asm, address));
        let (address, operands) = match operands {
            [sign @ Token { text: "=", .. }] => return Err(missing(*sign, &[], "an address").into()),
            [Token { text: "=", .. }, address @ ..] => (Some(self.value(asm, address)?.number), &[][..]),
            _ => (None, operands),
        };
        let base = address.unwrap_or(asm.here().into());
        if let Some(label) = label {
            self.set_next_moves(moves);
            self.define(asm, label, Value::address(base), Binding::Label);
            self.define_members(asm, label, &structure, Some((base, moves)));
            self.adopt_local_labels(label);
        }
        structure.parts = [&[Part::Open], &structure.parts[..], &[Part::Close]].concat();
        let outcome = self.give_values(asm, &mut structure.parts, word, operands);
        if address.is_none() {
            for part in &structure.parts {
                if let Part::Number(_, Some(moved)) = part {
                    self.add_relocation(asm, *moved);
                }
                self.layout.keep_in_order(part.bytes());
                self.emit_to_device(asm, part.bytes(), Content::Data, matches!(part, Part::Gap(_)));
            }
        }
        outcome
    }

    /// Braces are optional. Where they stand, the closing one leaves the rest of its structure as it is.
    fn give_values<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        parts: &mut [Part],
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed {
        let (mut items, mut braced) = (items(asm, word, operands)?, Vec::new());
        let too_many = || Diagnostic::error(word.span, "these values do not fit the members");
        let next_value = |items: &mut VecDeque<Item<'a>>| match items
            .pop_front_if(|item| matches!(item, Item::Value(_)))
        {
            Some(Item::Value(tokens)) => Some(tokens),
            _ => None,
        };
        let takes_open =
            |items: &mut VecDeque<Item>| items.pop_front_if(|item| matches!(item, Item::Open)).is_some();
        let close = |items: &mut VecDeque<Item>| {
            items.pop_front_if(|item| matches!(item, Item::Close)).map(drop).ok_or_else(too_many)
        };
        for part in parts {
            match part {
                Part::Open => braced.push(takes_open(&mut items)),
                Part::Close if braced.pop() == Some(true) => close(&mut items)?,
                Part::Close | Part::Filler(_) | Part::Gap(_) => {}
                Part::Number(bytes, moved) => {
                    let Some(tokens) = next_value(&mut items).filter(|it| !it.is_empty()) else { continue };
                    *moved = self.moved_byte(asm, &tokens, bytes.len());
                    match bytes.len() {
                        1 => bytes[0] = self.byte(asm, &tokens)?,
                        2 => *bytes = self.word(asm, &tokens)?.to_le_bytes().into(),
                        size => *bytes = self.value(asm, &tokens)?.number.to_le_bytes()[..size].into(),
                    }
                }
                Part::Text(bytes) => {
                    let (is_braced, mut text) = (takes_open(&mut items), Vec::new());
                    for tokens in
                        Vec::from_iter(std::iter::from_fn(|| next_value(&mut items)).take(if is_braced {
                            usize::MAX
                        } else {
                            1
                        }))
                    {
                        match self.joined_text(asm, &tokens) {
                            Some(string) => text.extend(string),
                            None if tokens.is_empty() => {}
                            None => text.push(self.byte(asm, &tokens)?),
                        }
                    }
                    is_braced.then(|| close(&mut items)).transpose()?;
                    bytes.get_mut(..text.len()).ok_or_else(too_many)?.copy_from_slice(&text);
                    // In a definition, the last byte fills the rest.
                    if let (true, Some(&last)) = (is_spelt(word, "text"), text.last()) {
                        bytes[text.len()..].fill(last);
                    }
                }
            }
        }
        if items.is_empty() { Ok(()) } else { Err(too_many().into()) }
    }
}
