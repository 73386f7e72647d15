//! Where a program starts.

use asmlab_asm::Assembler;
use asmlab_core::{Address, Diagnostic};
use asmlab_risc::Tool;

use super::{InstructionSet, MarsDialect};

impl<I: InstructionSet> MarsDialect<I> {
    fn starts_with_gnu(&self) -> bool {
        self.is_gnu_file(self.files.first().map(|&(file, _)| file))
    }

    /// Whether the program is entered as C is, by a call of `main`.
    pub(super) fn calls_main(&self, asm: &Assembler) -> bool {
        asm.global("main").is_some_and(|(_, home)| {
            self.starts_with_gnu() || (self.is_gnu_file(home) && !asm.is_imported("main"))
        })
    }

    pub(super) fn choose_entry(&self, asm: &mut Assembler) {
        if let Some(entry) = self.own_entry(asm) {
            asm.program().entry = entry;
            return;
        }
        let first = self.layout().text.start as Address;
        let start = asm.global("_start").map(|(value, home)| (value.number as Address, home));
        let gnu_start = start.filter(|&(_, home)| self.starts_with_gnu() || self.is_gnu_file(home));
        asm.program().entry = gnu_start.map_or(first, |(address, _)| address);
        if gnu_start.is_some() || self.options.start_is_given {
            return;
        }
        if let Some(table) = self.pieces.first_table() {
            let error = Diagnostic::error(table, "nothing would call the functions in this section");
            let help = "constructors and destructors run around a global `main` that no other file calls";
            asm.report(error.with_help(help));
        }
        if start.is_some_and(|(address, _)| address != first)
            && self.options.dialect.is_none()
            && !asm.keeps_accidents()
            && let Some(span) = asm.global_span("_start")
        {
            let (tool, for_gnu) =
                (I::TOOL.name(), if I::TOOL == Tool::Rars { " or `--dialect gnu`" } else { "" });
            let message = format!("GNU's tools would start at `_start`, but {tool} at the code before it");
            let dialect = tool.to_lowercase();
            let help = format!(
                "pass `--start _start`{for_gnu} to start here, or `--dialect {dialect}` to start at the first instruction"
            );
            let note = format!("in a source, the comment `# @dialect {dialect}` names a dialect too");
            asm.report(Diagnostic::error(span, message).with_help(help).with_note(note));
        }
    }
}
