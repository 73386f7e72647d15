//! `defgroup` and `defvars`, which give names to a run of numbers.

use asmlab_asm::{Assembler, Binding, Kind, Parsed, Token, Value};

use crate::asm::Language;
use crate::asm::operands::missing;
use crate::asm::values::is_any;

const SIZES: [(&str, i64); 4] = [("ds.b", 1), ("ds.w", 2), ("ds.p", 3), ("ds.q", 4)];

#[derive(Default)]
pub(super) struct Tables {
    open: Option<Table>,
    next: i64,
    /// Where `defvars -1` goes on.
    next_address: i64,
    start: Option<asmlab_core::Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Table {
    Group,
    Offsets,
    Addresses,
}

impl Language {
    pub(super) fn open_table<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed {
        let (start, rest) =
            operands.split_at(operands.iter().position(|token| token.text == "{").unwrap_or(operands.len()));
        let (table, next) = match start {
            _ if is_any(word, &["defgroup"]) => (Table::Group, 0),
            [] => return Err(missing(word, rest, "an address").into()),
            _ => match self.value(asm, start)?.number {
                0 => (Table::Offsets, 0),
                -1 => (Table::Addresses, self.file.z88dk.tables.next_address),
                address => (Table::Addresses, address),
            },
        };
        let tables = &mut self.file.z88dk.tables;
        (tables.open, tables.next, tables.start) = (Some(table), next, Some(word.span));
        self.table_line(asm, rest).unwrap_or(Ok(()))
    }

    /// Reads a line of the open table, if there is one.
    pub(super) fn table_line<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Option<Parsed> {
        let table = self.file.z88dk.tables.open?;
        let mut entries =
            tokens.split(|token| matches!(token.text, "{" | "," | "}")).filter(|entry| !entry.is_empty());
        let outcome = entries.try_for_each(|entry| self.table_entry(asm, table, entry));
        let tables = &mut self.file.z88dk.tables;
        if table == Table::Addresses {
            tables.next_address = tables.next;
        }
        tables.open = tables.open.filter(|_| tokens.iter().all(|token| token.text != "}"));
        Some(outcome)
    }

    fn table_entry<'a>(&mut self, asm: &mut Assembler<'a>, table: Table, entry: &[Token<'a>]) -> Parsed {
        let (name, next) = (entry[0], self.file.z88dk.tables.next);
        let size_of = |word: Token| {
            SIZES.into_iter().find(|(spelling, _)| is_any(word, &[spelling])).map(|(_, size)| size)
        };
        let (number, step) = match (table, &entry[1..]) {
            _ if name.kind != Kind::Name => return Err(missing(name, entry, "a name").into()),
            (_, []) => (next, (table == Table::Group).into()),
            (Table::Group, [Token { text: "=", .. }, value @ ..]) if !value.is_empty() => {
                (self.value(asm, value)?.number, 1)
            }
            (Table::Group, rest) => return Err(missing(name, rest, "`=` and a value").into()),
            (_, [word, count @ ..]) if let (Some(size), [_, ..]) = (size_of(*word), count) => {
                (next, size * self.within(asm, count, 0..=0xffff, "a count")?)
            }
            (_, rest) => {
                return Err(missing(name, rest, "`ds.b`, `ds.w`, `ds.p` or `ds.q`, and a count").into());
            }
        };
        self.define(asm, name, Value::constant(number), Binding::Constant);
        self.file.z88dk.tables.next = number.wrapping_add(step);
        Ok(())
    }

    pub(super) fn report_open_table(&mut self, asm: &mut Assembler) {
        let tables = &mut self.file.z88dk.tables;
        if let Some((table, span)) = tables.open.take().zip(tables.start) {
            asm.report(asmlab_asm::never_closed(
                span,
                if table == Table::Group { "defgroup" } else { "defvars" },
                "}",
            ));
        }
    }
}
