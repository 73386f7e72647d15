//! Text on an image, and finding out later which of it can still be read.

use std::collections::BTreeMap;

use asmlab_core::Caption;
use asmlab_core::encoding::WINDOWS_1252;

use super::canvas::{Canvas, ITEM, MIXED, Point, SINGLE, clip};
use super::character_set::spelling;
use super::font::{Font, SOLID};

/// With more than this remembered, those that have been drawn over are forgotten.
const MOST_LETTERS: usize = 1 << 14;

/// A character with all that decides how it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Letter {
    pub(crate) character: char,
    pub(crate) font: Font,
    pub(crate) paper: u32,
}

/// The letters that were drawn, by the row and then the column of their top left pixel.
pub(super) type Letters = BTreeMap<(i32, i32), Letter>;

impl Letter {
    fn colour(&self, ink: u32) -> u32 {
        let channel = |mask: u32| {
            (((self.font.colour & mask) * ink + (self.paper & mask) * (SOLID - ink)) / SOLID) & mask
        };
        match ink {
            0 => self.paper,
            SOLID => self.font.colour,
            _ => channel(0xff_0000) | channel(0xff00) | channel(0xff),
        }
    }

    /// Calls `visit` with the index and the ink of each of its pixels within an image of this size.
    fn cover(&self, (left, top): Point, (width, height): Point, mut visit: impl FnMut(usize, u32)) {
        let glyph = self.font.glyph(spelling(WINDOWS_1252, self.character)[0]);
        for y in clip(top..top + i32::from(self.font.height), height) {
            for x in clip(left..left + i32::from(self.font.width), width) {
                visit((y * width + x) as usize, glyph.ink((x - left) as usize, (y - top) as usize));
            }
        }
    }
}

impl Canvas {
    pub(crate) fn letter(&mut self, (x, y): Point, letter: Letter) {
        if x >= self.width {
            return;
        }
        self.overhead += ITEM;
        // A stretched glyph is sampled several times for each pixel.
        let is_stretched = (letter.font.width, letter.font.height) != (Font::USUAL.width, Font::USUAL.height);
        let for_a_pixel = if is_stretched { 2 * SINGLE } else { MIXED };
        letter.cover((x, y), (self.width, self.height), |index, ink| {
            self.pixels[index] = letter.colour(ink);
            self.work += 4;
            self.overhead += for_a_pixel;
        });
        if letter.character <= ' ' || self.index((x, y)).is_none() {
            self.letters.remove(&(y, x));
        } else if self.letters.insert((y, x), letter).is_none() && self.letters.len() > MOST_LETTERS {
            self.letters = self.legible().take(MOST_LETTERS / 2).collect();
        }
    }

    pub(super) fn shift_letters(&mut self, is_within: impl Fn(Point) -> bool, (right, down): Point) {
        let mut moved = Vec::new();
        self.overhead += ITEM * self.letters.len() as u64;
        self.letters.retain(|&(y, x), letter| {
            if is_within((x, y)) && is_within((x + right, y + down)) {
                moved.push(((y + down, x + right), *letter));
            }
            !is_within((x, y))
        });
        self.letters.extend(moved);
    }

    /// The letters of which most of the ink and of the paper is still there.
    fn legible(&self) -> impl Iterator<Item = ((i32, i32), Letter)> {
        self.letters.iter().map(|(&place, &letter)| (place, letter)).filter(|&((y, x), letter)| {
            let (mut all, mut intact) = ([0; 2], [0; 2]);
            letter.cover((x, y), (self.width, self.height), |index, ink| {
                all[usize::from(ink > 0)] += 1;
                intact[usize::from(ink > 0)] += u32::from(self.pixels[index] == letter.colour(ink));
            });
            letter.font.colour != letter.paper && 2 * intact[0] >= all[0] && 5 * intact[1] > 4 * all[1]
        })
    }

    pub(super) fn captions(&self) -> Vec<Caption> {
        let mut captions: Vec<Caption> = Vec::new();
        for ((y, x), Letter { character, font, paper }) in self.legible() {
            let (x, width) = (x as usize, usize::from(font.width));
            let y = y as usize..y as usize + usize::from(font.height);
            let goes_on = |last: &&mut Caption| {
                (&last.y, last.colour, last.background) == (&y, font.colour, paper)
                    && (x == last.x.end || x == last.x.end + width)
            };
            match captions.last_mut().filter(goes_on) {
                Some(last) => {
                    last.text.extend((x > last.x.end).then_some(' '));
                    last.text.push(character);
                    last.x.end = x + width;
                }
                None => {
                    let (text, colour) = (character.into(), font.colour);
                    captions.push(Caption { x: x..x + width, y, text, colour, background: paper });
                }
            }
        }
        captions
    }
}
