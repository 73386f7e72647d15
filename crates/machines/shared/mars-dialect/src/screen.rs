//! The `# @screen` comment, with which a source sets up the bitmap display, and the other comments with an `@`.

use asmlab_asm::Assembler;
use asmlab_core::{Address, Bitmap, Diagnostic, Program, Span};
use asmlab_risc::layout::{DEVICES, Layout};

use crate::stated_screen;

const PRAGMA: &str = "@screen";

/// The settings of a `@screen` comment.
fn settings(program: &Program, pragma: Span) -> Option<&str> {
    let (name, settings) = program.sources.text(pragma).split_at_checked(PRAGMA.len())?;
    (name.eq_ignore_ascii_case(PRAGMA) && !settings.starts_with(|c: char| !c.is_whitespace()))
        .then_some(settings)
}

/// Whether the source has the comment, and so was written for the asm-editor playground.
pub fn asks_for_screen(program: &Program) -> bool {
    program.pragmas.iter().any(|&pragma| settings(program, pragma).is_some())
}

/// Whether the source has a comment that says just this, such as `@digital-lab`.
pub fn has_pragma(program: &Program, name: &str) -> bool {
    program.pragmas.iter().any(|&pragma| program.sources.text(pragma).trim_end().eq_ignore_ascii_case(name))
}

/// Applies the comments, or else what the source says in words. A bad setting never stops the assembly.
pub(super) fn configure(asm: &mut Assembler, layout: &Layout, reads_words: bool) {
    let program = asm.program();
    let Layout { extern_base, global_pointer, data_base, heap_base, .. } = *layout;
    let devices = if layout.is_compact() { &layout.devices } else { &DEVICES }.start as Address;
    program.screen_bases = vec![
        ("global", extern_base),
        ("gp", global_pointer),
        ("static", data_base),
        ("heap", heap_base),
        ("mmio", devices),
    ];
    let mut screen = None;
    let mut warnings = Vec::new();
    for &pragma in &program.pragmas {
        let Some(settings) = settings(program, pragma) else { continue };
        let start = pragma.start as usize + PRAGMA.len();
        for problem in screen.get_or_insert_with(Bitmap::default).configure(settings, program) {
            let span = Span::new(pragma.file, start + problem.range.start..start + problem.range.end);
            warnings
                .push(Diagnostic::warning(span, problem.message).with_label("the default is used instead"));
        }
    }
    program.screen =
        screen.or_else(|| (reads_words && !layout.is_flat).then(|| stated_screen::of(program))?);
    warnings.into_iter().for_each(|warning| asm.report(warning));
}
