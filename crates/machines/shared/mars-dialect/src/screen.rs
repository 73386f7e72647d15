//! The `# @screen` comment, with which a source sets up the bitmap display, and its kin.

use asmlab_asm::Assembler;
use asmlab_core::{Bitmap, Diagnostic, Program, Span};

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

/// Applies the comments. A bad setting never stops the assembly.
pub(super) fn configure(asm: &mut Assembler) {
    let program = asm.program();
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
    program.screen = screen;
    warnings.into_iter().for_each(|warning| asm.report(warning));
}
