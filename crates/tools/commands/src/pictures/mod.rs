//! The models of the hardware, drawn with characters. A screen colours the pictures, and a command shows them plain.

mod cache;
mod pipeline;
mod tables;

pub use self::cache::cache;
pub use self::pipeline::{datapath, diagram, stages};
pub use self::tables::{fields, predictor};

/// How a piece is set off. The characters alone tell the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Faint,
    Strong,
    /// A hit, a right guess, or a forwarded value.
    Good,
    /// A miss, a wrong guess, or what is thrown away.
    Bad,
    Waiting,
    /// One of a few colours, which tell the stages apart, or the parts of an address or an instruction.
    Part(usize),
}

pub type Row = Vec<(Tone, String)>;

/// What a picture may take up.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub columns: usize,
    pub rows: usize,
}

pub(crate) fn text(rows: &[Row]) -> String {
    let line = |row: &Row| String::from_iter(row.iter().map(|(_, text)| text.as_str())).trim_end().to_owned();
    Vec::from_iter(rows.iter().map(line)).join("\n")
}

/// The `size` places of `count` that hold `place`. They change only when it leaves them.
fn page(place: usize, size: usize, count: usize) -> std::ops::Range<usize> {
    let first = (place / size.max(1) * size).min(count.saturating_sub(size));
    first..count.min(first + size)
}

/// With a mark where it is cut.
fn fitted(text: &str, width: usize) -> String {
    match width.checked_sub(1) {
        Some(kept) if text.chars().count() > width => format!("{text:.kept$}…"),
        _ => format!("{text:width$.width$}"),
    }
}
