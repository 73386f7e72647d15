//! Lines, rectangles and ellipses. Each paints a pixel once, so that drawing it twice with xor removes it.

use std::ops::Range;

use super::canvas::{Canvas, ITEM, MIXED, Paint, Point, SINGLE, clip};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub(crate) paint: Paint,
    pub(crate) width: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Rectangle,
    Ellipse,
}

/// A shape within its box.
struct Figure {
    shape: Shape,
    columns: Range<i32>,
    rows: Range<i32>,
}

impl Figure {
    fn grown(&self, before: i32, after: i32) -> Self {
        let grow = |range: &Range<i32>| range.start - before..range.end + after;
        Self { shape: self.shape, columns: grow(&self.columns), rows: grow(&self.rows) }
    }

    /// The pixels of a row whose centres are inside.
    fn row(&self, y: i32) -> Range<i32> {
        if !self.rows.contains(&y) || self.columns.is_empty() {
            return 0..0;
        } else if self.shape == Shape::Rectangle {
            return self.columns.clone();
        }
        let width = self.columns.len() as i32;
        let height = f64::from(2 * y + 1 - self.rows.start - self.rows.end) / self.rows.len() as f64;
        let inset = f64::from(width) / 2.0 * (1.0 - (1.0 - height * height).sqrt());
        let inset = (inset.round() as i32).min((width - 1) / 2);
        self.columns.start + inset..self.columns.end - inset
    }
}

impl Canvas {
    /// Draws a shape whose box has these corners, both included.
    pub(crate) fn shape(&mut self, shape: Shape, (a, b): (Point, Point), pen: Pen, fill: Option<Paint>) {
        let between = |a: i32, b: i32| a.min(b)..a.max(b) + 1;
        let path = Figure { shape, columns: between(a.0, b.0), rows: between(a.1, b.1) };
        let outer = path.grown(pen.width / 2, (pen.width - 1) / 2);
        let inner = outer.grown(-pen.width, -pen.width);
        for y in clip(outer.rows.clone(), self.height) {
            self.overhead += ITEM;
            let whole = outer.row(y);
            // What has no neighbour outside, so that the outline has no gap for a flood to pass.
            let limits = [outer.row(y - 1), outer.row(y + 1), whole.start + 1..whole.end - 1];
            let inside = if pen.width == 1 { whole.clone() } else { inner.row(y) };
            let inside = limits.into_iter().fold(inside, |a, b| a.start.max(b.start)..a.end.min(b.end));
            if inside.is_empty() {
                self.span(y, whole, pen.paint);
                continue;
            }
            self.span(y, whole.start..inside.start, pen.paint);
            self.span(y, inside.end..whole.end, pen.paint);
            fill.into_iter().for_each(|fill| self.span(y, inside.clone(), fill));
        }
    }

    /// Draws a line with round ends. As in EASy68K, its last pixel gets the pen's colour in every mode.
    pub(crate) fn line(&mut self, from: Point, to: Point, pen: Pen) {
        let length = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
        self.overhead += (SINGLE + MIXED * pen.width as u64) * u64::from(length + pen.width as u32);
        if pen.width == 1 {
            steps(from, to).for_each(|point| self.plot(point, pen.paint));
        } else {
            self.wide_line(from, to, pen);
        }
        self.plot(to, Paint::solid(pen.paint.colour));
    }

    fn wide_line(&mut self, from: Point, to: Point, pen: Pen) {
        let across = -(pen.width / 2)..(pen.width + 1) / 2;
        let nib = Figure { shape: Shape::Ellipse, columns: across.clone(), rows: across.clone() };
        let nib: Vec<_> = across.clone().map(|y| nib.row(y)).collect();
        let rows = clip(from.1.min(to.1) + across.start..from.1.max(to.1) + across.end, self.height);
        let mut spans = vec![(i32::MAX, i32::MIN); rows.len()];
        for (x, y) in steps(from, to) {
            for (y, part) in (y + across.start..).zip(&nib).filter(|(y, _)| rows.contains(y)) {
                let (start, end) = &mut spans[(y - rows.start) as usize];
                (*start, *end) = ((x + part.start).min(*start), (x + part.end).max(*end));
            }
            self.work += nib.len() as u64;
        }
        rows.zip(spans).for_each(|(y, (start, end))| self.span(y, start..end, pen.paint));
    }
}

/// The pixels nearest to a line, one for each step along its longer side.
fn steps(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (right, down) = (i64::from(to.0 - from.0), i64::from(to.1 - from.1));
    let length = right.abs().max(down.abs());
    let part = move |whole: i64, step: i64| (2 * whole * step + length).div_euclid(2 * length.max(1)) as i32;
    (0..=length).map(move |step| (from.0 + part(right, step), from.1 + part(down, step)))
}
