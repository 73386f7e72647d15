//! Reading listings: a line for each cell, with its address, its contents and free text.

use asmlab_core::text::quoted;
use asmlab_core::{Address, Assembly, Content, Diagnostic, Placed, RawFile, Sorting, Span, Symbol};

use crate::Contents;
use crate::card::{self, is_digits, signed_digits};
use crate::isa::{self, Operation, Word};
use crate::load::report;

/// Followed by a cell, on a line that is no cell's, it states where the program starts.
pub(super) const START_MARK: &str = "@start";

/// The most fields of a line that can mean anything.
const TELLING_FIELDS: usize = 4;

#[derive(Clone, Copy)]
struct Field<'t> {
    text: &'t str,
    span: Span,
}

struct Reader<'a> {
    assembly: &'a mut Assembly,
    start: Option<Address>,
    /// Whether the last heading was that of two tables side by side, as the manual prints some.
    has_two_tables: bool,
    /// How many cells have a mnemonic where the six-column form has one.
    mnemonics: usize,
    labels: Vec<Symbol>,
}

/// Reads listings, and returns the start if they state it.
pub(crate) fn read(files: &[RawFile], assembly: &mut Assembly) -> Option<Address> {
    let mut reader =
        Reader { assembly, start: None, has_two_tables: false, mnemonics: 0, labels: Vec::new() };
    for file in files {
        let id = reader.assembly.program.sources.add(file);
        let source = reader.assembly.program.sources.file(id).clone();
        for (number, line) in (1..).zip(source.text.lines()) {
            let line_start = source.line_range(number).start;
            let field = |(offset, text): (usize, _)| Field {
                text,
                span: Span::new(id, line_start + offset..line_start + offset + str::len(text)),
            };
            let fields: Vec<Field> = card::fields(line).take(TELLING_FIELDS).map(field).collect();
            let end = (line_start + line.trim_end().len()) as u32;
            if let Some(problem) = reader.line(&fields, end) {
                report(reader.assembly, problem);
            }
        }
    }
    // In other listings, a comment such as "Then ADD one" only looks like a label and a mnemonic.
    if reader.mnemonics * 2 > Contents::of(&reader.assembly.program).cells.len() {
        reader.labels.order_by_key(|label| label.address);
        reader.assembly.program.symbols = reader.labels;
    }
    reader.start
}

impl Reader<'_> {
    fn line(&mut self, fields: &[Field], end: u32) -> Option<Diagnostic> {
        let [first, rest @ ..] = fields else { return None };
        if first.text.eq_ignore_ascii_case("ADDRESS") {
            self.has_two_tables =
                fields.get(2).is_some_and(|third| third.text.eq_ignore_ascii_case("ADDRESS"));
        }
        if let (true, Some(left), [contents, right, right_contents]) =
            (self.has_two_tables, address(first.text), rest)
            && address(right.text).is_some()
        {
            if let Some(problem) =
                self.cell(left, Span { end: contents.span.end, ..first.span }, &[*contents])
            {
                report(self.assembly, problem);
            }
            return self.line(&[*right, *right_contents], end);
        }
        if let (true, Some(left), [right, contents]) = (self.has_two_tables, address(first.text), rest)
            && address(right.text).is_some()
            && signed_digits(contents.text).is_some_and(|(_, digits)| digits.len() == 3)
        {
            return self.cell(left, first.span, &[]).or(self.line(rest, end));
        }
        if let Some(address) = address(first.text) {
            return self.cell(address, Span { end, ..first.span }, rest);
        }
        let Some(mark) = fields.iter().take(2).position(|field| field.text == START_MARK) else {
            return mistyped_cell(first, rest.first()?);
        };
        self.start = fields.get(mark + 1).and_then(|cell| address(cell.text));
        let help = format!("write it as in `{START_MARK} 10`");
        self.start
            .is_none()
            .then(|| Diagnostic::error(fields[mark].span, "this names no cell").with_help(help))
    }

    fn cell(&mut self, address: Address, span: Span, rest: &[Field]) -> Option<Diagnostic> {
        let program = &mut self.assembly.program;
        if let Some(other) = program.placed.iter().find(|placed| placed.address == address) {
            let error = Diagnostic::error(span, format!("cell {address:02} is listed twice"));
            return Some(error.with_related(other.span, "first listed here"));
        }
        let contents = rest.first().map_or("", |field| field.text);
        let digits = signed_digits(contents).map(|(_, digits)| digits.len());
        let word = card::word(contents).ok().filter(|_| digits <= Some(3));
        program.own.edit::<Contents>().cells.extend(word.map(|word| (address, word)));
        let content = word.and(Some(Content::Data));
        program.placed.push(Placed { address, size: 1, item_size: 1, content, span, expansion: None });
        self.note_label(address, word, rest);
        if digits > Some(3) {
            let error =
                Diagnostic::error(rest[0].span, format!("{} has more than three digits", quoted(contents)));
            return Some(error.with_help("a cell holds a number from -999 to 999"));
        }
        (word.is_none() && is_mistyped_word(contents)).then(|| {
            let message = format!("{} is not a number", quoted(contents));
            Diagnostic::error(rest[0].span, message)
                .with_help("write three digits, or `---` for a blank cell, and a space before the comment")
        })
    }

    /// The six-column form has a label, which may be missing, and then a mnemonic after the contents.
    fn note_label(&mut self, address: Address, word: Option<Word>, rest: &[Field]) {
        let operation = word.and_then(isa::decode).map(|(operation, _)| operation);
        let is_mnemonic = |field: &Field| {
            ["DATA", "BLANK"].iter().any(|name| name.eq_ignore_ascii_case(field.text))
                || (operation.is_some() && Operation::named(field.text) == operation)
        };
        match rest {
            [_, label, mnemonic] if is_mnemonic(mnemonic) && !is_mnemonic(label) => {
                let name = label.text.trim_end_matches(':').to_owned();
                if name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
                    self.labels.push(Symbol { name, address, global: false });
                }
                self.mnemonics += 1;
            }
            [_, mnemonic, ..] if is_mnemonic(mnemonic) => self.mnemonics += 1,
            _ => {}
        }
    }
}

fn address(field: &str) -> Option<Address> {
    field.parse().ok().filter(|_| field.len() <= 2 && is_digits(field))
}

/// Whether a field would be a number but for letters that look like digits.
fn has_lookalikes(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit()) && is_digits(&field.replace(['O', 'o', 'I', 'l'], "0"))
}

/// `1O4` and `104,` are mistakes, while `8--` and `6xx` are how reserved cells are written.
fn is_mistyped_word(field: &str) -> bool {
    let unsigned = field.trim_start_matches(['+', '-']);
    (unsigned.len() == 3 && has_lookalikes(unsigned)) || unsigned.get(..3).is_some_and(is_digits)
}

fn mistyped_cell(first: &Field, second: &Field) -> Option<Diagnostic> {
    let bare = first.text.trim_end_matches([':', '.', ',', ')']);
    let is_word = signed_digits(second.text).is_some_and(|(_, digits)| digits.len() == 3);
    (is_word && bare.len() <= 3 && has_lookalikes(bare)).then(|| {
        let message = format!("{} is not an address", quoted(first.text));
        Diagnostic::error(first.span, message)
            .with_help("an address is one or two digits, from 00 to 99; start a comment with `;`")
    })
}
