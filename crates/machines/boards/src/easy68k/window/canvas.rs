//! An image, and the ways in which paint combines with it.

use std::ops::Range;

use asmlab_core::Frame;

use super::lettering::Letters;

const WHITE: u32 = 0xff_ffff;

/// What drawing takes of the host's time, in pixels of a plain fill: for a pixel that is mixed or newly
/// allocated, for one that is worked out alone, and for a letter that is moved or a row of a shape.
pub(super) const MIXED: u64 = 8;
pub(super) const SINGLE: u64 = 32;
pub(super) const ITEM: u64 = 256;

/// A column and a row of pixels, which may lie outside the image.
pub(crate) type Point = (i32, i32);

/// A colour as `0x00RRGGBB`, and one of task 92's modes from 0 to 15.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paint {
    pub(crate) colour: u32,
    pub(crate) mode: u8,
}

impl Paint {
    pub(crate) const COPY: u8 = 4;

    pub(crate) fn solid(colour: u32) -> Self {
        Self { colour, mode: Self::COPY }
    }

    fn over(self, screen: u32) -> u32 {
        let colour = self.colour;
        WHITE
            & match self.mode {
                0 => 0,
                1 => WHITE,
                2 => screen,
                3 => !screen,
                4 => colour,
                5 => !colour,
                6 => !screen | colour,
                7 => !screen & colour,
                8 => screen | !colour,
                9 => screen & !colour,
                10 => screen | colour,
                11 => !(screen | colour),
                12 => screen & colour,
                13 => !(screen & colour),
                14 => screen ^ colour,
                _ => !(screen ^ colour),
            }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Canvas {
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) pixels: Vec<u32>,
    pub(super) letters: Letters,
    /// The pixels gone over since this was last taken.
    pub(super) work: u64,
    /// What slow ways of drawing have cost besides. It counts towards limits, but takes no virtual time.
    pub(super) overhead: u64,
}

impl Canvas {
    pub(super) fn new((width, height): Point) -> Self {
        Self { width, height, pixels: vec![0; (width * height) as usize], ..Self::default() }
    }

    pub(super) fn frame(&self) -> Frame {
        let (columns, rows) = (self.width as usize, self.height as usize);
        Frame { columns, rows, cell_width: 1, cell_height: 1, cells: self.pixels.clone() }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        (self.width, self.height) = (other.width, other.height);
        self.pixels.clone_from(&other.pixels);
        self.letters.clone_from(&other.letters);
        self.overhead += SINGLE * self.letters.len() as u64;
    }

    pub(super) fn clear(&mut self) {
        self.pixels.fill(0);
        self.letters.clear();
        self.work += self.pixels.len() as u64;
    }

    pub(super) fn index(&self, (x, y): Point) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| (y * self.width + x) as usize)
    }

    pub(crate) fn pixel(&self, point: Point) -> Option<u32> {
        self.index(point).map(|index| self.pixels[index])
    }

    pub(crate) fn plot(&mut self, point: Point, paint: Paint) {
        self.work += 1;
        if let Some(index) = self.index(point) {
            self.pixels[index] = paint.over(self.pixels[index]);
        }
    }

    /// Paints part of a row.
    pub(super) fn span(&mut self, y: i32, columns: Range<i32>, paint: Paint) {
        let columns = clip(columns, self.width);
        let Some(start) = self.index((columns.start, y)) else { return };
        let pixels = &mut self.pixels[start..][..columns.len()];
        self.work += pixels.len() as u64;
        if paint.mode == Paint::COPY {
            pixels.fill(paint.colour);
        } else {
            pixels.iter_mut().for_each(|pixel| *pixel = paint.over(*pixel));
            self.overhead += MIXED * pixels.len() as u64;
        }
    }

    /// Moves what is in a rectangle within it, and leaves black behind.
    pub(super) fn shift(&mut self, columns: Range<i32>, rows: Range<i32>, (right, down): Point) {
        let (columns, rows) = (clip(columns, self.width), clip(rows, self.height));
        let kept = columns.start + right.max(0)..columns.end + right.min(0);
        for step in 0..rows.len() as i32 {
            let y = if down > 0 { rows.end - 1 - step } else { rows.start + step };
            let from = self.index((kept.start - right, y - down)).filter(|_| rows.contains(&(y - down)));
            match from.zip(self.index((kept.start, y))).filter(|_| !kept.is_empty()) {
                Some((from, to)) => {
                    self.pixels.copy_within(from..from + kept.len(), to);
                    self.work += kept.len() as u64;
                    self.span(y, columns.start..kept.start, Paint::solid(0));
                    self.span(y, kept.end..columns.end, Paint::solid(0));
                }
                None => self.span(y, columns.clone(), Paint::solid(0)),
            }
        }
        self.shift_letters(|(x, y)| columns.contains(&x) && rows.contains(&y), (right, down));
    }

    /// Paints the area that has the colour of `start`, and joins it by edges.
    pub(crate) fn flood(&mut self, start: Point, paint: Paint) {
        let Some(old) = self.pixel(start).filter(|&old| paint.over(old) != old) else { return };
        let mut seeds = vec![start];
        while let Some((x, y)) = seeds.pop() {
            let is_old = |x, y| self.pixel((x, y)) == Some(old);
            let Some(left) = (0..=x).rev().take_while(|&x| is_old(x, y)).last() else { continue };
            let end = (x..).find(|&x| !is_old(x, y)).unwrap_or(x);
            for row in [y - 1, y + 1] {
                let starts = (left..end).filter(|&x| is_old(x, row) && (x == left || !is_old(x - 1, row)));
                seeds.extend(starts.map(|x| (x, row)));
            }
            self.span(y, left..end, paint);
            self.overhead += SINGLE * (left..end + 2).len() as u64;
        }
    }
}

pub(super) fn clip(range: Range<i32>, size: i32) -> Range<i32> {
    range.start.max(0)..range.end.min(size)
}
