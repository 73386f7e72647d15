//! Noticing that a program has drawn a picture which no screen shows.

use asmlab_core::{Address, Bitmap, Fault, Stop};
use asmlab_interpreter::described::Translatable;

use super::Core;
use crate::SystemBus;

/// No picture is drawn in fewer steps.
pub(super) const FIRST_LOOK: u64 = 150;
/// The most cells that are looked at, and how many at the start may be black.
const MOST_CELLS: usize = 1 << 18;
const MOST_BLACK: usize = 1 << 12;
const FEWEST_COLOURED: usize = 48;
/// The longer side of the picture that is suggested.
const SIDE: usize = 512;

impl<O: Translatable, C: Clone + Default + 'static> Core<O, C> {
    /// Warns once of a picture that no screen shows. Looking is slow, so it is done ever more rarely.
    pub(super) fn look_for_picture(&mut self, stop: &Stop) {
        // A program that neither rests nor ends has drawn its first picture by then.
        const DRAWN_BY: u64 = 2_000_000;
        let is_due = match stop {
            Stop::BudgetSpent => self.steps >= self.next_look.max(DRAWN_BY),
            Stop::Exit(_) | Stop::Halt | Stop::Fault(_) => {
                self.next_look != u64::MAX && self.steps >= FIRST_LOOK
            }
            _ => self.steps >= self.next_look,
        };
        if !is_due || self.bus.devices.frame().is_some() {
            return;
        }
        self.next_look = self.steps.saturating_mul(2);
        let holds_data =
            |address| self.program.placed_at(address).is_some_and(|placed| placed.content.is_some());
        let Some(likely) = self.bus.likely_screen(holds_data) else { return };
        self.next_look = u64::MAX;
        if self.program.screen.is_none_or(|assumed| {
            (assumed.base, assumed.width) != (likely.base, likely.width / likely.unit_width)
        }) {
            let message =
                format!("the program seems to draw at {:#010x}, but no screen is there", likely.base);
            let help = format!("try `--screen '{likely}'`, or the comment `# @screen {likely}`");
            self.warnings.push(Fault::new(self.program.entry, message, help));
            self.suggested_screen = Some(likely.to_string());
        }
    }
}

impl SystemBus {
    /// The display that would show what lies at one of the bases in MARS's menu, if that looks like a picture.
    /// `holds_data` says where the source gives memory a value.
    fn likely_screen(&self, holds_data: impl Fn(Address) -> bool) -> Option<Bitmap> {
        let layout = &self.layout;
        let bases = [layout.extern_base, layout.global_pointer, layout.data_base, layout.heap_base];
        bases.into_iter().find_map(|base| {
            let place = |index: usize| base + 4 * index as Address;
            let cell = |index| if holds_data(place(index)) { 0 } else { self.word_at(place(index)) };
            (0..MOST_BLACK).find(|&index| cell(index) != 0)?;
            // What starts at the next base after a gap is another thing.
            let is_end = |index: usize| {
                holds_data(place(index))
                    || bases.contains(&place(index))
                        && (index - MOST_BLACK / 4..index).all(|it| cell(it) == 0)
            };
            let mut cells: Vec<_> =
                (0..MOST_CELLS).take_while(|&index| index < MOST_BLACK || !is_end(index)).map(cell).collect();
            while cells.pop_if(|cell| *cell == 0).is_some() {}
            is_picture(&cells).then(|| display_for(&cells, base))
        })
    }
}

/// A picture has runs of few colours, where an array has small numbers, addresses, or numbers that all differ.
fn is_picture(cells: &[u32]) -> bool {
    let is_colour = |cell: u32| {
        matches!(cell >> 24, 0 | 0xff) && (0xf000..0xff_f000).contains(&(cell & 0xff_ffff))
            || cell == 0xff_ffff
    };
    // Flags and small counts in bytes or halves would be too dark to see.
    let is_visible = |cell: u32| cell & 0xf8_f8f8 != 0;
    let is_round = |cell: u32| cell.is_multiple_of(1000) || (cell + 1).is_multiple_of(1000);
    let filled = cells.iter().filter(|&&cell| cell != 0).count();
    let in_runs = cells
        .windows(2)
        .filter(|pair| pair[0] == pair[1] && is_colour(pair[0]) && is_visible(pair[0]) && !is_round(pair[0]))
        .count();
    in_runs >= FEWEST_COLOURED && 3 * in_runs >= filled
}

fn display_for(cells: &[u32], base: Address) -> Bitmap {
    // At the right width, a cell is most often like the one above it.
    let differences = |&columns: &usize| {
        let differing = cells.iter().zip(&cells[columns..]).filter(|(above, below)| above != below).count();
        let from_square = columns.ilog2().abs_diff(cells.len().next_power_of_two().ilog2().div_ceil(2));
        (differing * (1 << 12) / (cells.len() - columns) * (2 + from_square as usize), from_square)
    };
    let widths = (4..=SIDE.ilog2())
        .map(|power| 1 << power)
        .filter(|columns| (2 * columns..=SIDE * columns).contains(&cells.len()));
    let columns = widths.min_by_key(differences).unwrap_or(32);
    let rows = cells.len().div_ceil(columns).next_power_of_two().max(columns / 2);
    let unit = (SIDE / columns.max(rows)).clamp(1, 32);
    Bitmap { unit_width: unit, unit_height: unit, width: columns * unit, height: rows * unit, base }
}
