//! The source, with what it was assembled to.

use std::ops::Range;

use asmlab_core::Line as SourceLine;
use asmlab_core::text::printable;
use asmlab_debug::{Debugger, Instruction};
use asmlab_ide::{CHighlighter, Highlighter, Piece};
use ratatui::prelude::{Line, Span, Stylize};

use super::{View, hardware};
use crate::window::Size;

/// In a pane this wide, each line has its first instruction before it.
const WIDE: usize = 84;
const INSTRUCTION_WIDTH: usize = 26;
/// Of the cursor's line.
const MOST_INSTRUCTIONS: usize = 6;
const TAB: usize = 8;

fn last_line(debugger: &Debugger, line: SourceLine) -> usize {
    debugger.program().sources.file(line.file).text.lines().count().max(1)
}

pub(super) fn move_by(debugger: &Debugger, cursor: &mut SourceLine, lines: isize) {
    cursor.number = cursor.number.saturating_add_signed(lines).clamp(1, last_line(debugger, *cursor));
}

/// The lines around the cursor, or else the next instructions.
pub(super) fn rows(debugger: &Debugger, view: &View, size: Size) -> Vec<Line<'static>> {
    let Size { columns: width, rows: height } = size;
    let Some(cursor) = view.cursor else {
        let next = debugger.disassemble(debugger.machine().pc(), height);
        return next.iter().map(|it| instruction(debugger, view, it)).collect();
    };
    let made = debugger.made_by(cursor);
    let next = made.iter().position(|it| it.address == debugger.machine().pc()).unwrap_or(0);
    let most = MOST_INSTRUCTIONS.min(height / 2);
    let skipped = (next + 1).saturating_sub(most);
    let made: Vec<_> =
        made.iter().skip(skipped).take(most).map(|it| instruction(debugger, view, it)).collect();

    let (last, lines) = (last_line(debugger, cursor), height - made.len());
    let first = cursor.number.saturating_sub(lines / 2).min((last + 1).saturating_sub(lines)).max(1);
    let program = debugger.program();
    let mut highlighter = Highlighter::new(debugger.target(), &program.sources.file(cursor.file).text);
    let mut for_c = debugger.is_c(cursor).then(CHighlighter::default);
    if let Some(for_c) = &mut for_c {
        // A comment may have begun further up.
        (1..first).for_each(|number| _ = for_c.pieces(SourceLine { number, ..cursor }.text(program)));
    }
    let mut rows = Vec::new();
    for number in first..(first + lines).min(last + 1) {
        let line = SourceLine { number, ..cursor };
        let has_point = debugger.points().iter().any(|point| point.line == Some(line) && point.is_enabled);
        let mut row = Line::from(vec![
            if has_point { "●" } else { " " }.red(),
            if debugger.line() == Some(line) { ">" } else { " " }.bold(),
            if line == cursor { format!("{number:4}").reversed() } else { format!("{number:4}").dim() },
            " ".into(),
            hardware::mark(view.hardware.as_ref(), |it| it.line == Some(line)),
            " ".into(),
        ]);
        if width >= WIDE {
            let made = debugger.made_by(line);
            let first =
                made.first().map(|it| format!("{}{}", it.text, if made.len() > 1 { " …" } else { "" }));
            row += format!("{:INSTRUCTION_WIDTH$.INSTRUCTION_WIDTH$}│     ", first.unwrap_or_default()).dim();
        }
        let text = shown(line.text(program));
        row.extend(coloured(
            &text,
            for_c.as_mut().map_or_else(|| highlighter.pieces(&text), |it| it.pieces(&text)),
        ));
        rows.push(row);
        rows.extend(made.iter().filter(|_| line == cursor).cloned());
    }
    rows
}

fn instruction(
    debugger: &Debugger,
    view: &View,
    Instruction { address, encoding, text }: &Instruction,
) -> Line<'static> {
    let text = format!(" {} {encoding:8} {text}", debugger.program().space.digits(*address));
    let is_next = *address == debugger.machine().pc();
    let mark = hardware::mark(view.hardware.as_ref(), |it| it.address == *address);
    let indent = if mark.width() > 0 { "  " } else { "" };
    let (pointer, text) = if is_next { (">", text.bold()) } else { (" ", text.dim()) };
    Line::from(vec![format!("    {pointer}{indent}").bold(), mark, text])
}

/// A user's line with its control codes spelled out, and spaces for its tabs.
pub(super) fn shown(line: &str) -> String {
    let line = printable(line);
    let mut parts = line.split('\t');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| format!("{text}{:1$}{part}", "", TAB - Span::raw(&text).width() % TAB))
}

/// In the terminal's own colours, which suit its background.
fn coloured(line: &str, pieces: Vec<(Range<usize>, Piece)>) -> Vec<Span<'static>> {
    let (mut spans, mut end) = (Vec::new(), 0);
    for (range, piece) in pieces {
        let (gap, text) = (line[end..range.start].to_owned(), line[range.clone()].to_owned());
        let span = match piece {
            Piece::Comment => text.dim(),
            Piece::String => text.green(),
            Piece::Label => text.bold(),
            Piece::Instruction => text.cyan(),
            Piece::Directive => text.magenta(),
            Piece::Number | Piece::Register | Piece::Name => text.into(),
        };
        spans.extend([gap.into(), span]);
        end = range.end;
    }
    spans.push(line[end..].to_owned().into());
    spans
}
