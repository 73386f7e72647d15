//! One bitmap font, stretched to the cell sizes of the Windows fonts that task 21 names.

/// Spleen, by Frederic Cambus (see `spleen.LICENSE`): a line for each code of Windows-1252 from the space on.
const GLYPHS: &str = include_str!("spleen.hex");
const COLUMNS: usize = 8;
const ROWS: usize = 15;
/// The samples across and down a pixel, where the cell is no multiple of the glyph.
const SAMPLES: usize = 3;
/// What [`Glyph::ink`] gives for a pixel that is all ink.
pub(super) const SOLID: u32 = (SAMPLES * SAMPLES) as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    Bold,
    Italic,
    Underlined,
    StruckOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Font {
    pub(crate) colour: u32,
    pub(crate) style: Style,
    pub(crate) width: u16,
    pub(crate) height: u16,
}

impl Font {
    /// White Fixedsys.
    pub(crate) const USUAL: Self =
        Self { colour: 0xff_ffff, style: Style::Plain, width: COLUMNS as u16, height: ROWS as u16 };

    /// The font that task 21 means by D2.L.
    pub(crate) fn new(colour: u32, properties: u32) -> Self {
        let [face, points, _, styles] = properties.to_be_bytes();
        // EASy68K keeps only the highest style that is asked for.
        let style = match styles & 0xf {
            0 => Style::Plain,
            1 => Style::Bold,
            2..4 => Style::Italic,
            4..8 => Style::Underlined,
            _ => Style::StruckOut,
        };
        let points = if points == 0 { 9 } else { u16::from(points) };
        let em = (points * 4 + 1) / 3;
        let percent = |share: u16| (em * share + 50) / 100;
        let multiple = |width, height| (width * (points / 9).max(1), height * (points / 9).max(1));
        let (width, height) = match (face, points) {
            (2, ..12) => (8, 13),
            (2, ..15) => (9, 16),
            (2 | 4, _) => (percent(60), em),
            (3 | 5, _) => (percent(60), percent(113).max(em + 3)),
            (6, _) => (percent(55), percent(117)),
            (7, _) => multiple(8, 12),
            _ => multiple(COLUMNS as u16, ROWS as u16),
        };
        Self { colour, style, width: width.max(1), height: height.max(1) }
    }

    pub(super) fn glyph(self, byte: u8) -> Glyph {
        // Git may have checked the file out with either line ending.
        let line = usize::from(byte.saturating_sub(b' ')) * (GLYPHS.len() / 224);
        let rows = std::array::from_fn(|row| {
            let bits = u8::from_str_radix(&GLYPHS[line + 2 * row..][..2], 16).unwrap_or(0);
            match (self.style, row) {
                // A gap of one pixel stays open.
                (Style::Bold, _) => bits | (bits >> 1 & !(bits << 1)),
                (Style::Italic, ..5) => bits >> 2 | (bits >> 1 & 1),
                (Style::Italic, ..9) => bits >> 1,
                (Style::Underlined, 13) | (Style::StruckOut, 7) => 0xff,
                _ => bits,
            }
        });
        Glyph { rows, width: self.width.into(), height: self.height.into() }
    }
}

pub(super) struct Glyph {
    rows: [u8; ROWS],
    width: usize,
    height: usize,
}

impl Glyph {
    /// How much of a pixel of the cell is ink, from 0 to [`SOLID`].
    pub(super) fn ink(&self, x: usize, y: usize) -> u32 {
        let bit = |column: usize, row: usize| u32::from(self.rows[row] >> (COLUMNS - 1 - column) & 1);
        match (self.width, self.height) {
            (COLUMNS, ROWS) => SOLID * bit(x, y),
            _ => {
                let source = |pixel: usize, sample: usize, from: usize, to: usize| {
                    (2 * (pixel * SAMPLES + sample) + 1) * from / (2 * SAMPLES * to)
                };
                let columns: [usize; SAMPLES] = std::array::from_fn(|at| source(x, at, COLUMNS, self.width));
                let rows = (0..SAMPLES).map(|at| source(y, at, ROWS, self.height));
                rows.map(|row| columns.iter().map(|&column| bit(column, row)).sum::<u32>()).sum()
            }
        }
    }
}
