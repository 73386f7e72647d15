//! EASy68K's one window for text and graphics.
//!
//! It has no pixels until something is drawn, so a program that only prints is a console program.

mod canvas;
mod character_set;
mod font;
mod lettering;
mod page;
mod shapes;
mod transcript;

use asmlab_core::{Caption, Frame};

use self::canvas::{Canvas, MIXED};
pub(super) use self::canvas::{Paint, Point};
pub(super) use self::character_set::CharacterSet;
pub(super) use self::font::Font;
use self::lettering::Letter;
use self::page::Page;
pub(super) use self::shapes::{Pen, Shape};
use self::transcript::Transcript;

const SMALLEST: Point = (640, 480);
const LONGEST_SIDE: i32 = 4096;

#[derive(Clone)]
pub(super) struct Window {
    size: Point,
    /// The image that is drawn on.
    hidden: Option<Canvas>,
    /// With double buffering, the image that is seen.
    shown: Option<Canvas>,
    is_buffered: bool,
    /// Whether the hidden image has changed since it was shown.
    is_ahead: bool,
    page: Page,
    transcript: Transcript,
    font: Font,
    pub(super) characters: CharacterSet,
    pub(super) pen: Pen,
    pub(super) pen_position: Point,
    /// The colour inside shapes and behind text.
    pub(super) fill: u32,
    /// As a canvas's, for work that is on none.
    overhead: u64,
}

impl Window {
    pub(super) fn new(on_terminal: bool, characters: CharacterSet) -> Self {
        Self {
            size: SMALLEST,
            hidden: None,
            shown: None,
            is_buffered: false,
            is_ahead: false,
            page: Page::default(),
            transcript: Transcript::new(on_terminal),
            font: Font::USUAL,
            characters,
            pen: Pen { paint: Paint::solid(0xff_ffff), width: 1 },
            pen_position: (0, 0),
            fill: 0,
            overhead: 0,
        }
    }

    /// About how many bytes of our memory it holds, with a guess for its text.
    pub(super) fn bytes_held(&self) -> usize {
        let images = self.hidden.iter().chain(&self.shown);
        images.map(|canvas| size_of_val(&canvas.pixels[..])).sum::<usize>() + (64 << 10)
    }

    /// The image to draw on. Asking for it switches the screen on.
    pub(super) fn canvas(&mut self) -> &mut Canvas {
        self.hidden.get_or_insert_with(|| {
            self.transcript.is_beside_picture = true;
            let canvas = self.page.paint(self.size);
            self.shown = self.is_buffered.then(|| canvas.clone());
            canvas
        })
    }

    pub(super) fn is_on(&self) -> bool {
        self.hidden.is_some()
    }

    fn visible(&self) -> Option<&Canvas> {
        self.shown.as_ref().or(self.hidden.as_ref())
    }

    pub(super) fn screen(&self) -> Option<Frame> {
        self.visible().map(Canvas::frame)
    }

    pub(super) fn picture(&self) -> Frame {
        self.screen().unwrap_or_else(|| self.page.paint(self.size).frame())
    }

    pub(super) fn captions(&self) -> Vec<Caption> {
        self.visible().map(Canvas::captions).unwrap_or_default()
    }

    pub(super) fn size(&self) -> Point {
        self.size
    }

    /// Also makes the window black.
    pub(super) fn resize(&mut self, (width, height): Point) {
        self.size = (width.clamp(SMALLEST.0, LONGEST_SIDE), height.clamp(SMALLEST.1, LONGEST_SIDE));
        let cursor = std::mem::take(&mut self.page).cursor;
        self.page.cursor = cursor;
        if self.hidden.take().is_some() {
            self.canvas().clear();
            self.note_new_image();
        }
    }

    pub(super) fn clear(&mut self) {
        self.page = Page::default();
        self.hidden.iter_mut().for_each(Canvas::clear);
        self.transcript.clear();
    }

    pub(super) fn set_font(&mut self, font: Font) {
        self.font = font;
        self.place_cursor(self.page.cursor);
    }

    pub(super) fn set_buffered(&mut self, is_buffered: bool) {
        if std::mem::replace(&mut self.is_buffered, is_buffered) != is_buffered {
            self.shown = if is_buffered { self.hidden.clone() } else { None };
            self.note_new_image();
        }
    }

    fn note_new_image(&mut self) {
        self.overhead += self.hidden.as_ref().map_or(0, |canvas| MIXED * canvas.pixels.len() as u64);
    }

    /// Shows the hidden image, even if it holds only text. False if there was nothing to copy.
    pub(super) fn present(&mut self) -> bool {
        if self.is_buffered {
            self.canvas();
        }
        let (Some(shown), Some(hidden), true) = (&mut self.shown, &self.hidden, self.is_ahead) else {
            return false;
        };
        shown.copy_from(hidden);
        (shown.work, self.is_ahead) = (shown.pixels.len() as u64, false);
        true
    }

    /// Draws text that is no part of the page.
    pub(super) fn draw_text(&mut self, (x, y): Point, text: &[u8]) {
        let (font, paper, right) = (self.font, self.fill, self.size.0);
        let (text, canvas) = (self.characters.text(text), self.canvas());
        for (x, character) in (x..right).step_by(font.width.into()).zip(text.chars()) {
            canvas.letter((x, y), Letter { character, font, paper });
        }
    }

    /// Ends a line that was typed, and which the console has ended by itself.
    pub(super) fn end_typed_line(&mut self) {
        self.echo(b"\r\n");
        self.transcript.note_new_line();
    }

    /// Takes the text for the console.
    pub(super) fn take_transcript(&mut self) -> String {
        std::mem::take(&mut self.transcript.text)
    }

    /// Takes what drawing has cost besides its pixels.
    pub(super) fn take_overhead(&mut self) -> u64 {
        let canvases = self.hidden.iter_mut().chain(&mut self.shown).map(|canvas| &mut canvas.overhead);
        canvases.chain([&mut self.overhead]).map(std::mem::take).sum()
    }

    /// Takes the count of pixels that have been gone over.
    pub(super) fn take_work(&mut self) -> u64 {
        let [drawn, copied] = [&mut self.hidden, &mut self.shown]
            .map(|canvas| canvas.as_mut().map_or(0, |canvas| std::mem::take(&mut canvas.work)));
        self.is_ahead |= drawn > 0;
        drawn + copied
    }
}
