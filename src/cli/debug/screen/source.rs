//! The source, with what it was assembled to.

use asmlab_core::highlight::{Highlighter, Piece};
use asmlab_debug::{Debugger, Instruction, Line};

use super::sheet::{Style, Text};

/// In a pane this wide, each line has its first instruction before it.
const WIDE: usize = 84;
const INSTRUCTION_WIDTH: usize = 26;
/// Of the cursor's line.
const MOST_INSTRUCTIONS: usize = 6;
const RED: Style = Style::Colour(1);

fn last_line(debugger: &Debugger, line: Line) -> usize {
    debugger.program().sources.file(line.file).text.lines().count().max(1)
}

pub(super) fn moved(debugger: &Debugger, cursor: Option<Line>, lines: isize) -> Option<Line> {
    cursor.map(|line| Line {
        number: line.number.saturating_add_signed(lines).clamp(1, last_line(debugger, line)),
        ..line
    })
}

/// The lines around the cursor, or else the next instructions.
pub(super) fn rows(debugger: &Debugger, cursor: Option<Line>, width: usize, height: usize) -> Vec<Text> {
    let Some(cursor) = cursor else {
        return debugger
            .disassemble(debugger.machine().pc(), height)
            .iter()
            .map(|it| instruction(debugger, it))
            .collect();
    };
    let made = debugger.made_by(cursor);
    let next = made.iter().position(|it| it.address == debugger.machine().pc()).unwrap_or(0);
    let most = MOST_INSTRUCTIONS.min(height / 2);
    let made: Vec<_> = made
        .iter()
        .skip((next + 1).saturating_sub(most))
        .take(most)
        .map(|it| instruction(debugger, it))
        .collect();

    let (last, lines) = (last_line(debugger, cursor), height - made.len());
    let first = cursor.number.saturating_sub(lines / 2).min((last + 1).saturating_sub(lines)).max(1);
    let program = debugger.program();
    let mut highlighter = Highlighter::new(debugger.target(), &program.sources.file(cursor.file).text);
    let mut rows = Vec::new();
    for number in first..(first + lines).min(last + 1) {
        let line = Line { number, ..cursor };
        let has_point = debugger.points().iter().any(|point| point.line == Some(line) && point.is_enabled);
        let mut row = Text::of(RED, if has_point { "●" } else { " " })
            .and(Style::Strong, if debugger.line() == Some(line) { ">" } else { " " })
            .and(if line == cursor { Style::Inverse } else { Style::Faint }, format!("{number:4}"))
            .and(Style::Plain, "  ");
        if width >= WIDE {
            let made = debugger.made_by(line);
            let first =
                made.first().map(|it| format!("{}{}", it.text, if made.len() > 1 { " …" } else { "" }));
            row = row.and(
                Style::Faint,
                format!("{:INSTRUCTION_WIDTH$.INSTRUCTION_WIDTH$}│     ", first.unwrap_or_default()),
            );
        }
        rows.push(row.followed_by(coloured(line.text(program), &mut highlighter)));
        rows.extend(made.iter().filter(|_| line == cursor).cloned());
    }
    rows
}

fn instruction(debugger: &Debugger, Instruction { address, encoding, text }: &Instruction) -> Text {
    let (mark, style) =
        if *address == debugger.machine().pc() { (">", Style::Strong) } else { (" ", Style::Faint) };
    Text::of(
        style,
        format!("{mark:>5} {} {encoding:8} {text}", debugger.program().address_width.digits(*address)),
    )
}

fn coloured(line: &str, highlighter: &mut Highlighter) -> Text {
    let (mut text, mut end) = (Text::default(), 0);
    for (range, piece) in highlighter.pieces(line) {
        let style = match piece {
            Piece::Comment => Style::Faint,
            Piece::String => Style::Colour(2),
            Piece::Label => Style::Strong,
            Piece::Instruction => Style::Colour(6),
            Piece::Directive => Style::Colour(5),
            Piece::Number | Piece::Register | Piece::Name => Style::Plain,
        };
        text = text.and(Style::Plain, &line[end..range.start]).and(style, &line[range.clone()]);
        end = range.end;
    }
    text.and(Style::Plain, &line[end..])
}
