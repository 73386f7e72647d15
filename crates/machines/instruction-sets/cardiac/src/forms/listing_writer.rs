//! Writing listings, in the columns that courses hand in.

use asmlab_core::text::printable;
use asmlab_core::{Address, Program};

use super::listing::START_MARK;
use crate::flow::Listed;
use crate::{Contents, decimal, disasm};

pub(super) fn write(program: &Program, start: Address) -> String {
    let mut text = "ADDRESS CONTENTS    COMMENTS\n".to_owned();
    if Listed::of(program).likely_start() != Some(start) {
        text += &format!("{:20}{START_MARK} {start:02}\n", "");
    }
    let labels = disasm::labels(program);
    for placed in &program.placed {
        let source = program.sources.file(placed.span.file);
        let line = &source.text[source.line_range(source.line_of(placed.span.start))];
        for address in placed.address..placed.address + placed.size {
            let word = decimal::cell_text(Contents::of(program).cells.get(&address).copied());
            let is_listed = line.trim_start().starts_with(|c: char| c.is_ascii_digit());
            let comment = match own_comment(if is_listed { program.sources.text(placed.span) } else { line })
            {
                Some(comment) => printable(comment).into_owned(),
                None => {
                    let label = labels.get(&address).map_or("", String::as_str);
                    let statement = disasm::statement(program, address, &labels);
                    let remark = line[crate::card::without_comment(line).len()..].trim_end();
                    format!("{label:9} {statement:15} {}", printable(remark))
                }
            };
            text += format!("{address:02}      {word:12}{comment}").trim_end();
            text.push('\n');
        }
    }
    text
}

/// The free text of a line that is itself a listing's, if it has any.
fn own_comment(line: &str) -> Option<&str> {
    let mut fields = crate::card::fields(line);
    fields.next().filter(|(_, address)| address.len() <= 2 && crate::card::is_digits(address))?;
    let is_contents = |field: &str| !field.contains(char::is_alphabetic);
    let second = fields.next()?;
    let (offset, _) = if is_contents(second.1) { fields.next()? } else { second };
    Some(&line[offset..])
}
