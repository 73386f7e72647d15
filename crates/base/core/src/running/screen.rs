//! Pictures, and the settings of a display that shows a stretch of memory.

use std::ops::Range;

use crate::text::{parse_number, quoted};
use crate::{Address, Program};

/// A picture: a grid of cells, each a rectangle of pixels in one colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub columns: usize,
    pub rows: usize,
    /// A cell's width in pixels.
    pub cell_width: usize,
    /// A cell's height in pixels.
    pub cell_height: usize,
    /// The colours as `0x00RRGGBB`, row by row.
    pub cells: Vec<u32>,
}

impl Frame {
    pub fn width(&self) -> usize {
        self.columns * self.cell_width
    }

    pub fn height(&self) -> usize {
        self.rows * self.cell_height
    }

    pub fn cell(&self, column: usize, row: usize) -> u32 {
        self.cells[row * self.columns + column]
    }

    /// The pixels of a rectangle of cells as red, green and blue bytes.
    pub fn rgb(&self, columns: Range<usize>, rows: Range<usize>) -> Vec<u8> {
        let mut pixels = Vec::new();
        for row in rows {
            let start = pixels.len();
            for column in columns.clone() {
                let [_, red, green, blue] = self.cell(column, row).to_be_bytes();
                pixels.extend(std::iter::repeat_n([red, green, blue], self.cell_width).flatten());
            }
            let line = start..pixels.len();
            (1..self.cell_height).for_each(|_| pixels.extend_from_within(line.clone()));
        }
        pixels
    }

    pub fn png(&self) -> std::io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width() as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgb(0..self.columns, 0..self.rows))?;
        writer.finish()?;
        Ok(bytes)
    }
}

/// A line of text in a picture, which a display too coarse for its pixels can write in letters instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    /// The pixels across that it covers.
    pub x: Range<usize>,
    /// The pixels down that it covers.
    pub y: Range<usize>,
    /// The characters, which are all equally wide.
    pub text: String,
    /// Their colour, as `0x00RRGGBB`.
    pub colour: u32,
    pub background: u32,
}

/// A display of one `0x00RRGGBB` word for each cell, row by row from `base`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitmap {
    /// A cell's width in pixels.
    pub unit_width: usize,
    /// A cell's height in pixels.
    pub unit_height: usize,
    /// The width in pixels.
    pub width: usize,
    /// The height in pixels.
    pub height: usize,
    /// The address of the top left cell.
    pub base: Address,
}

/// A setting that [`Bitmap::configure`] could not use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingProblem {
    /// Where the setting lies in the text.
    pub range: Range<usize>,
    pub message: String,
}

const LARGEST_UNIT: u64 = 32;
const LARGEST_SIDE: u64 = 1024;

impl Default for Bitmap {
    /// The Bitmap Display of RARS and MARS as it first opens.
    fn default() -> Self {
        Self { unit_width: 1, unit_height: 1, width: 512, height: 256, base: 0x1001_0000 }
    }
}

/// Its settings.
impl std::fmt::Display for Bitmap {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { unit_width, unit_height, width, height, base } = self;
        let unit = if unit_width == unit_height {
            format!("unit={unit_width}")
        } else {
            format!("unitWidth={unit_width} unitHeight={unit_height}")
        };
        write!(out, "{unit} width={width} height={height} base={base:#010x}")
    }
}

impl Bitmap {
    pub fn memory(&self) -> Range<u64> {
        let cells = (self.width / self.unit_width) * (self.height / self.unit_height);
        self.base.into()..u64::from(self.base) + 4 * cells as u64
    }

    /// Applies settings such as `unit=16 width=512 base=display`. A bad one leaves its field as it was.
    pub fn configure(&mut self, settings: &str, program: &Program) -> Vec<SettingProblem> {
        let mut problems = Vec::new();
        let mut start = 0;
        for piece in settings.split_inclusive(|c: char| c == ',' || c.is_whitespace()) {
            let setting = piece.trim_end_matches(|c: char| c == ',' || c.is_whitespace());
            if let Err(message) = self.apply(setting, program) {
                problems.push(SettingProblem { range: start..start + setting.len(), message });
            }
            start += piece.len();
        }
        problems
    }

    fn apply(&mut self, setting: &str, program: &Program) -> Result<(), String> {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let number = parse_number(value);
        let unit = || match number {
            Some(unit @ 1..=LARGEST_UNIT) if unit.is_power_of_two() => Ok(unit as usize),
            _ => Err(format!("`{name}` must be 1, 2, 4, 8, 16 or 32, not {}", quoted(value))),
        };
        let side = || match number {
            Some(side @ 1..=LARGEST_SIDE) => Ok(side as usize),
            _ => Err(format!("`{name}` must be from 1 to {LARGEST_SIDE}, not {}", quoted(value))),
        };
        match name.to_ascii_lowercase().as_str() {
            "" => {}
            "default" => *self = Self::default(),
            "unit" => (self.unit_width, self.unit_height) = (unit()?, unit()?),
            "unitwidth" => self.unit_width = unit()?,
            "unitheight" => self.unit_height = unit()?,
            "width" => self.width = side()?,
            "height" => self.height = side()?,
            "base" => {
                let named = program
                    .screen_bases
                    .iter()
                    .find(|(name, _)| name.eq_ignore_ascii_case(value.trim_start_matches('$')));
                self.base = match program.address(value).or(named.map(|&(_, address)| address)) {
                    Some(address) if address % 4 == 0 => address,
                    Some(address) => {
                        return Err(format!("`base` must be a multiple of 4, not {address:#010x}"));
                    }
                    None => {
                        let names: String =
                            program.screen_bases.iter().map(|(name, _)| format!("`{name}`, ")).collect();
                        return Err(format!(
                            "`base` must be {names}a label or an address, not {}",
                            quoted(value)
                        ));
                    }
                };
            }
            _ => {
                let known = "unit, unitWidth, unitHeight, width, height and base";
                return Err(format!("{} is no screen setting: there are {known}", quoted(name)));
            }
        }
        Ok(())
    }

    /// The picture, given a way to read a word of memory.
    pub fn frame(&self, word_at: impl Fn(Address) -> u32) -> Frame {
        let (columns, rows) =
            ((self.width / self.unit_width).max(1), (self.height / self.unit_height).max(1));
        let addresses = (0..columns * rows).map(|cell| self.base.wrapping_add(4 * cell as u32));
        let cells = addresses.map(|address| word_at(address) & 0xff_ffff).collect();
        Frame { columns, rows, cell_width: self.unit_width, cell_height: self.unit_height, cells }
    }
}
