//! Drawing.

use std::time::Duration;

use super::{Outcome, System, swap_colour};
use crate::easy68k::run::PIXEL_NANOS;
use crate::easy68k::window::{Paint, Point, Shape};

/// What Windows reads outside the image.
const NO_COLOUR: u32 = u32::MAX;

impl System {
    pub(super) fn graphics_task(&mut self, task: u8) -> Outcome {
        // Asking for a register counts as a use of it.
        let first = if matches!(task, 82..=91 | 95) { self.point(1) } else { (0, 0) };
        let second = if matches!(task, 84 | 87 | 88 | 90 | 91) { self.point(3) } else { (0, 0) };
        let long = if matches!(task, 80 | 81 | 92 | 93) { self.long(1) } else { 0 };
        let setting = long as u8;
        let window = &mut self.window;
        let (pen, fill) = (window.pen, Paint { colour: window.fill, ..window.pen.paint });
        match task {
            33 => self.window_size_task(),
            80 => window.pen.paint.colour = swap_colour(long),
            81 => window.fill = swap_colour(long),
            82 => window.canvas().plot(first, Paint::solid(pen.paint.colour)),
            83 => {
                let colour = window.canvas().pixel(first).map_or(NO_COLOUR, swap_colour);
                self.set_long(0, colour);
            }
            84 | 85 => {
                let (from, to) = if task == 84 { (first, second) } else { (window.pen_position, first) };
                window.canvas().line(from, to, pen);
                window.pen_position = to;
            }
            86 => window.pen_position = first,
            87 => window.canvas().shape(Shape::Rectangle, (first, second), pen, Some(fill)),
            88 => window.canvas().shape(Shape::Ellipse, (first, second), pen, Some(fill)),
            89 => window.canvas().flood(first, fill),
            90 => window.canvas().shape(Shape::Rectangle, (first, second), pen, None),
            91 => window.canvas().shape(Shape::Ellipse, (first, second), pen, None),
            92 => match setting {
                0..16 => window.pen.paint.mode = setting,
                16 | 17 => window.set_buffered(setting == 17),
                _ => {}
            },
            93 => window.pen.width = setting.max(1).into(),
            94 => {
                // Games pace themselves by it, so it takes its time even when nothing has changed.
                if !window.present() {
                    let (width, height) = window.size();
                    self.clock.wait(Duration::from_nanos(PIXEL_NANOS * (width * height) as u64));
                }
            }
            95 => {
                let text = self.string(1)?;
                self.window.draw_text(first, &text);
            }
            _ => {
                let (x, y) = window.pen_position;
                self.set_word(1, x as u16);
                self.set_word(2, y as u16);
            }
        }
        Ok(())
    }

    /// The point in the low words of a register and the next.
    fn point(&self, register: usize) -> Point {
        (self.word(register).cast_signed().into(), self.word(register + 1).cast_signed().into())
    }

    fn window_size_task(&mut self) {
        let (width, height) = self.window.size();
        match self.long(1) {
            0 => self.set_long(1, (width << 16 | height) as u32),
            // Whether it fills the monitor is up to the terminal or the browser.
            1 | 2 => {}
            _ => self.window.resize(self.halves(1)),
        }
    }
}
