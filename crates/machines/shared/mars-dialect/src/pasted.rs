//! A compiler's output as a web page shows it: without sections, alignment or exports, and with C++'s names spelled out.

use asmlab_asm::{Assembler, Export, Kind, Lexeme, Scan, Token, Value};
use asmlab_core::{RawFile, Sorting};
use asmlab_risc::{Simulator, Tool};
use rustc_hash::FxHashSet;

use super::data::Item;
use super::directives::Directive;
use super::sections::{DATA_SECTION, DISCARDED, TEXT_SECTION, USUAL_ALIGNMENT};
use super::{Flavour, InstructionSet, MarsDialect};

/// The columns at which such a page has mnemonics and operands.
const COLUMNS: (usize, usize) = (8, 16);

#[derive(Clone, Copy)]
enum Line<'t> {
    Label(&'t str),
    /// The start of a block of data that GCC reaches by offsets, and so has padded itself.
    Anchor,
    /// Data that needs this alignment.
    Data(u64),
    Instruction {
        mnemonic: &'t str,
        operands: &'t str,
        is_in_columns: bool,
    },
    Export,
}

/// A text that holds nothing but what such a page shows. Each line comes with its offset.
pub(super) struct Listing<'t>(Vec<(u32, Line<'t>)>);

/// The offset of each line that starts code or data, with the section and the alignment. A line that is to be passed
/// over has [`DISCARDED`].
pub(super) type Placements = Vec<(u32, usize, u64)>;

/// Whether a text is certain to be a compiler's output that was pasted from a page. Its compiler has then chosen the machine's width.
pub fn is_pasted(text: &str) -> bool {
    Listing::of(text).is_some_and(|it| it.is_no_program_for_rars() || Listing::cannot_end_in_rars(&[it]))
}

impl<'t> Listing<'t> {
    fn of(text: &'t str) -> Option<Self> {
        let (mut lines, mut offset) = (Vec::new(), 0);
        for whole in text.split_inclusive('\n') {
            let start = offset;
            offset += whole.len() as u32;
            let code = without_comment(whole).trim_start();
            let (word, operands) = code.split_once(char::is_whitespace).unwrap_or((code, ""));
            let operands = operands.trim_start();
            let line = match Directive::named(word) {
                Some(Directive::Data(item) | Directive::UnalignedData(item)) => Line::Data(item.size()),
                Some(Directive::Space) => {
                    Line::Data(operands.parse().ok().filter(|size| matches!(size, 2 | 4 | 8)).unwrap_or(1))
                }
                Some(Directive::Assign(_)) if operands.starts_with(".LANCHOR") => Line::Anchor,
                Some(Directive::Global) => Line::Export,
                Some(Directive::Assign(_) | Directive::Ignored | Directive::Common | Directive::Local) => {
                    continue;
                }
                Some(_) => return None,
                None if code.is_empty() || operands.starts_with("= ") => continue,
                None if code.ends_with(':') => Line::Label(&code[..code.len() - 1]),
                None if word.starts_with('.') || word.contains(':') => return None,
                None => {
                    let indent = whole.len() - whole.trim_start_matches(' ').len();
                    let gap = indent + code.len() - operands.len();
                    let is_in_columns = indent == COLUMNS.0
                        && (operands.is_empty() || gap == COLUMNS.1 || word.len() >= COLUMNS.0);
                    Line::Instruction { mnemonic: word, operands, is_in_columns }
                }
            };
            lines.push((start, line));
        }
        Some(Self(lines))
    }

    fn lines(&self) -> impl DoubleEndedIterator<Item = Line<'t>> {
        self.0.iter().map(|&(_, line)| line)
    }

    fn labels(&self) -> impl Iterator<Item = &'t str> {
        self.lines().filter_map(|line| if let Line::Label(name) = line { Some(name) } else { None })
    }

    fn instructions(&self) -> impl DoubleEndedIterator<Item = (&'t str, &'t str, bool)> {
        self.lines().filter_map(|line| match line {
            Line::Instruction { mnemonic, operands, is_in_columns } => {
                Some((mnemonic, operands, is_in_columns))
            }
            _ => None,
        })
    }

    fn has_main(&self) -> bool {
        self.labels().any(|name| name.trim_matches('"') == "main")
    }

    fn has_compilers_labels(&self) -> bool {
        let starts = [".LC", ".LBB", ".LJTI", ".L.str", ".Lstr", ".L__const", ".Lpcrel"];
        let is_numbered =
            |name: &str| name.strip_prefix(".L").is_some_and(|rest| rest.parse::<u32>().is_ok());
        self.labels().any(|name| is_numbered(name) || starts.iter().any(|start| name.starts_with(start)))
    }

    fn has_system_call(&self) -> bool {
        self.instructions().any(|(mnemonic, ..)| mnemonic.eq_ignore_ascii_case("ecall"))
    }

    fn is_in_columns(&self) -> bool {
        self.instructions().all(|(.., is_in_columns)| is_in_columns)
    }

    /// Whether it has data among its code or a name of C++, which RARS refuses, and shows a compiler's hand.
    fn is_no_program_for_rars(&self) -> bool {
        let is_compiled = self.has_compilers_labels()
            || (self.is_in_columns() && !self.has_system_call() && self.instructions().next().is_some());
        self.labels().any(|name| name.contains('(') && name.contains(')') || name.starts_with('"'))
            || (is_compiled && self.lines().any(|line| matches!(line, Line::Data(_))))
    }

    /// Whether these files are a compiler's `main` and its helpers, which in RARS would not link, or else would have
    /// no way to print or to end but a fault.
    fn cannot_end_in_rars(all: &[Self]) -> bool {
        let is_compiled = |it: &Self| {
            let own: FxHashSet<_> = it.labels().collect();
            let calls_out = it
                .instructions()
                .any(|(mnemonic, name, _)| matches!(mnemonic, "call" | "tail") && !own.contains(name));
            let returns = it.instructions().any(|it| matches!(it, ("ret", ..) | ("jr", "ra", _)));
            let stays_in =
                it.instructions().next_back().is_some_and(|it| matches!(it.0, "ret" | "jr" | "j" | "tail"));
            (it.has_compilers_labels() || it.is_in_columns())
                && !it.has_system_call()
                && !it.lines().any(|line| matches!(line, Line::Export))
                && (calls_out || (returns && stays_in))
        };
        all.iter().any(Self::has_main) && all.iter().all(|it| it.is_no_program_for_rars() || is_compiled(it))
    }

    /// A label goes where the next code or data does.
    fn placements(&self) -> Placements {
        let (mut placements, mut first_label, mut is_anchored, mut is_aligned) =
            (Vec::new(), None, false, false);
        let mut section = TEXT_SECTION;
        // What the code reaches by its own name lies in no anchor's block.
        let words =
            self.instructions().flat_map(|(_, operands, _)| operands.split([',', '(', ')', '+', '-', ' ']));
        let named: FxHashSet<_> = words.collect();
        let has_block = |anchor: usize| {
            let mut after = self.0[anchor + 1..].iter().map(|&(_, line)| line);
            matches!(
                after.find(|it| !matches!(it, Line::Label(name) if !named.contains(name))),
                Some(Line::Data(_))
            )
        };
        for (index, &(offset, line)) in self.0.iter().enumerate() {
            match line {
                Line::Label(name) => {
                    first_label.get_or_insert(offset);
                    is_aligned |= named.contains(name);
                }
                // The page has left out its block, which is then a lost variable like any other.
                Line::Anchor if !has_block(index) => placements.push((offset, DISCARDED, 1)),
                Line::Anchor => {
                    (section, is_anchored) = (DATA_SECTION, true);
                    placements.push((offset, section, USUAL_ALIGNMENT));
                }
                Line::Data(own) => {
                    let Some(start) = first_label.take() else { continue };
                    let is_padded = is_anchored && !is_aligned;
                    section = DATA_SECTION;
                    placements.push((start, section, if is_padded { own } else { USUAL_ALIGNMENT }));
                    is_aligned = false;
                }
                Line::Instruction { .. } => {
                    let start = first_label.take().unwrap_or(offset);
                    is_aligned = false;
                    if std::mem::replace(&mut section, TEXT_SECTION) != TEXT_SECTION {
                        placements.push((start, section, 4));
                    }
                }
                Line::Export => {}
            }
        }
        placements.order();
        placements
    }
}

/// A line up to its comment. The `#` of C++'s `{lambda()#1}` follows no blank.
fn without_comment(line: &str) -> &str {
    let starts = |&(at, _): &(usize, &str)| !line[..at].ends_with(')') || !line[at..].contains('}');
    line[..line.match_indices('#').find(starts).map_or(line.len(), |(at, _)| at)].trim_end()
}

/// Makes one token of a name such as `square(int)`, `std::max<int>` or `"main"`.
pub(super) fn name(scan: &Scan) -> Option<Lexeme> {
    let is_in_name = |c: char| c.is_alphanumeric() || "_.$".contains(c);
    let code = without_comment(scan.rest.lines().next()?);
    let is_text =
        |word: &str| matches!(Directive::named(word), Some(Directive::Data(Item::Text | Item::TextWithZero)));
    let length = match scan.tokens {
        [] => code
            .strip_suffix(':')
            .filter(|_| !is_text(code.split_whitespace().next().unwrap_or_default()))?
            .len(),
        [first, ..] if is_text(first.text) => return None,
        [Token { text: "call" | "tail", .. }] => code.strip_suffix("@plt").unwrap_or(code).len(),
        [.., Token { text: "%", .. }] => return None,
        _ if code.starts_with('"') => code[1..].find('"')? + 2,
        _ if code.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
            let mut depth = 0;
            let ends = |c| {
                depth += i32::from("(<[{".contains(c)) - i32::from(")>]}".contains(c));
                depth < 0 || (depth == 0 && ",+-".contains(c))
            };
            code[..code.find(ends).unwrap_or(code.len())].trim_end().len()
        }
        _ => return None,
    };
    let is_plain = code[..length].chars().all(is_in_name);
    (!is_plain).then_some(Lexeme::Token(Kind::Name, length))
}

impl<I: InstructionSet> MarsDialect<I> {
    fn may_be_pasted(&self) -> bool {
        I::TOOL == Tool::Rars && self.simulator == Simulator::Usual && self.chosen != Some(Flavour::Native)
    }

    /// Looks at a program's files together, for evidence that none of them has alone.
    pub fn for_files(mut self, files: &[RawFile]) -> Self {
        // Nobody pastes this much, and decoding it once more would be felt.
        let is_short = files.iter().all(|file| file.bytes.len() < 1 << 20);
        if self.may_be_pasted() && is_short && !self.options.start_is_given && !self.options.as_original {
            let texts: Vec<_> = files.iter().map(RawFile::text).collect();
            let listings: Option<Vec<_>> = texts.iter().map(|text| Listing::of(text)).collect();
            self.pasted_files =
                listings.filter(|all| Listing::cannot_end_in_rars(all)).map_or(0, |all| all.len());
        }
        self
    }

    /// Where the code and data of the next file go, if it is pasted.
    pub(super) fn placements_in(&self, text: &str) -> Option<Placements> {
        let listing = (self.may_be_pasted() && !self.options.as_original).then(|| Listing::of(text))??;
        // In a file that is said to be GNU's, data may be meant to lie among the code.
        let shows_it = listing.is_no_program_for_rars() && (self.chosen.is_none() || listing.has_main());
        (self.files.len() < self.pasted_files || shows_it).then(|| listing.placements())
    }

    /// Does what the directives did that were left out before a statement. Returns whether to assemble that.
    pub(super) fn restore_directives<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> bool {
        let Some(placements) = &self.file.placements else { return true };
        while let Some(&(_, section, boundary)) =
            placements.get(self.file.placed).filter(|&&(offset, ..)| offset <= tokens[0].span.start)
        {
            self.file.placed += 1;
            if section == DISCARDED {
                return false;
            }
            asm.switch_to(section);
            asm.align(boundary);
        }
        self.lost_variables.note_uses(tokens);
        match *tokens {
            [name, Token { text: ":", .. }] if name.text.trim_matches('"') == "main" => {
                let main = Token { text: "main", ..name };
                if name.text != main.text {
                    asm.label(main);
                }
                asm.export(main, Export::IfDefined);
            }
            // Which names were static is not shown, so a file's own comes first, and then the first of any file.
            [name, Token { text: ":", .. }] if name.kind == Kind::Name && !name.text.starts_with('.') => {
                asm.define_shared(name, Value::address(asm.here().into()));
            }
            _ => {}
        }
        true
    }
}
