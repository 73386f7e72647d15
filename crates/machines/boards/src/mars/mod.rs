//! The board of RARS and MARS. RARS descends from MARS, and kept its memory maps, devices and system calls.

mod devices;
mod lab;
mod services;

use asmlab_core::Program;
use asmlab_mars_dialect::{asks_for_screen, has_pragma};
use asmlab_risc::layout::Layout;
use asmlab_risc::{Board, Tool};

pub(crate) use self::devices::Page;
pub(crate) use self::services::Services;

pub(crate) fn board(tool: Tool, program: &Program) -> Board {
    Board {
        has_kernel: tool == Tool::Mars,
        ..Board::new(Layout::of(program), page(program), Services::new(tool))
    }
}

/// The devices that a program asks for.
pub(crate) fn page(program: &Program) -> Page {
    let under_screen =
        program.screen.is_some_and(|screen| Layout::of(program).devices.contains(&screen.base.into()));
    let mut page = Page::new(asks_for_screen(program), under_screen, has_pragma(program, "@digital-lab"));
    page.types_arrows = has_pragma(program, "@arrows wasd");
    page
}
