//! The full names of symbols: local labels, modules, procedures and blocks.

use asmlab_asm::{Assembler, Binding, Export, Kind, Parsed, Token, Value, span_of};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};
use rustc_hash::FxHashSet;

use super::operands::{Command, intel_register, zilog_register};
use super::spellings::Directive;
use super::{Language, Tool};
use crate::isa::Mnemonics;

pub(super) const LONGEST_NAME: usize = 255;
const DEEPEST_NESTING: usize = 200;

/// Something that is opened and closed, and has names of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Enclosure {
    Block,
    Procedure,
    Module,
}

impl Enclosure {
    fn directives(self) -> (&'static str, &'static str) {
        match self {
            Self::Block => (".block", ".endblock"),
            Self::Procedure => ("proc", "endp"),
            Self::Module => ("module", "endmodule"),
        }
    }
}

struct Open {
    kind: Enclosure,
    span: Span,
    /// What marks the names of a procedure or a module.
    tag: String,
    /// The names that a procedure has declared `local`.
    locals: FxHashSet<String>,
}

#[derive(Default)]
pub(super) struct Names {
    open: Vec<Open>,
    procedures: usize,
    /// The last ordinary label, to which labels that start with a dot belong.
    parent: String,
    /// The `.module` that TASM's names with an underscore in front belong to.
    pub(super) tasm_module: String,
    /// The names that were defined in terms of Intel's registers.
    pub(super) register_aliases: FxHashSet<String>,
    /// Lone words that were taken for labels but look like instructions, each with its warning.
    pub(super) doubtful_labels: Vec<(String, Diagnostic)>,
    pub(super) used: FxHashSet<String>,
}

impl Names {
    pub(super) fn open(&mut self, asm: &mut Assembler, kind: Enclosure, name: &str, span: Span) -> Parsed {
        if self.open.len() == DEEPEST_NESTING || name.len() > LONGEST_NAME {
            return Err(Diagnostic::error(span, "this is nested too deeply, or its name is too long").into());
        }
        let tag = match kind {
            Enclosure::Block => {
                asm.open_block();
                String::new()
            }
            Enclosure::Procedure => {
                self.procedures += 1;
                format!("_P{}", self.procedures)
            }
            Enclosure::Module => format!("{}{name}.", self.module()),
        };
        self.open.push(Open { kind, span, tag, locals: FxHashSet::default() });
        Ok(())
    }

    pub(super) fn close(&mut self, asm: &mut Assembler, kind: Enclosure, word: Token) -> Parsed {
        let Some(index) = self.open.iter().rposition(|open| open.kind == kind) else {
            let message = format!("this {} has no `{}` before it", quoted(word.text), kind.directives().0);
            return Err(Diagnostic::error(word.span, message).into());
        };
        if self.open.remove(index).kind == Enclosure::Block {
            asm.close_block();
        }
        Ok(())
    }

    pub(super) fn declare_local(&mut self, name: Token) -> Parsed {
        let procedure = self.open.iter_mut().rfind(|open| open.kind == Enclosure::Procedure);
        let outside = || Diagnostic::error(name.span, "`local` belongs in a macro or a `proc`");
        procedure.ok_or_else(outside)?.locals.insert(name.text.to_owned());
        Ok(())
    }

    /// sjasmplus lets a module end with its source.
    pub(super) fn report_loose_ends(&mut self, asm: &mut Assembler, tool: Tool) {
        for open in &self.open {
            let (opener, closer) = open.kind.directives();
            let problem = asmlab_asm::never_closed(open.span, opener, closer);
            asm.report(if tool == Tool::Sjasmplus { problem.into_warning() } else { problem });
        }
        for (name, warning) in self.doubtful_labels.drain(..) {
            if !self.used.contains(&name) {
                asm.report(warning);
            }
        }
    }

    pub(super) fn module(&self) -> &str {
        self.open.iter().rfind(|open| open.kind == Enclosure::Module).map_or("", |open| &open.tag)
    }
}

/// Whether a name is one that a macro's use was given a copy of.
fn is_private_copy(name: &str) -> bool {
    name.rsplit_once("_M").is_some_and(|(_, serial)| serial.parse::<u32>().is_ok())
}

impl Language {
    /// A name without the `@` that makes it global, if it has one.
    fn global_name<'a>(&self, name: &'a str) -> Option<&'a str> {
        let text = name.strip_prefix('@').filter(|rest| !rest.is_empty() && !rest.starts_with('.'))?;
        matches!(self.file.tool, Tool::Maz | Tool::Sjasmplus).then_some(text)
    }

    fn is_local_label(&self, name: &str) -> bool {
        match self.file.tool {
            Tool::Maz | Tool::Sjasmplus => name.starts_with('.') && !is_private_copy(name),
            Tool::Z88dk => name.starts_with('@'),
            _ => false,
        }
    }

    /// The name within its module, and that module.
    fn qualified<'a>(&self, asm: &Assembler<'a>, name: &'a str) -> (&str, &'a str) {
        let (names, module) = (&self.file.names, self.file.names.module());
        // In a macro, `@.name` is an ordinary local label.
        let name = name.strip_prefix('@').filter(|rest| rest.starts_with('.')).unwrap_or(name);
        match names.open.iter().rfind(|open| open.locals.contains(name)) {
            Some(procedure) => (module, asm.keep(&[name, &procedure.tag].concat())),
            // sjasmplus's parent has its module in its name.
            None if self.is_local_label(name) => (
                if self.file.tool == Tool::Sjasmplus { "" } else { module },
                asm.keep(&[&names.parent, name].concat()),
            ),
            None if self.file.has_all_of(Tool::Tasm) && name.starts_with('_') => {
                (module, asm.keep(&[&names.tasm_module, name].concat()))
            }
            None => (module, name),
        }
    }

    /// The name under which a definition of `name` is kept.
    pub(super) fn full_name<'a>(&self, asm: &Assembler<'a>, name: &'a str) -> &'a str {
        match self.global_name(name).map_or_else(|| self.qualified(asm, name), |global| ("", global)) {
            ("", text) => text,
            (module, text) => asm.keep(&[module, text].concat()),
        }
    }

    /// The name under which a use of `name` finds its symbol.
    pub(super) fn resolved<'a>(&self, asm: &mut Assembler<'a>, name: &'a str) -> &'a str {
        let (module, name) =
            self.global_name(name).map_or_else(|| self.qualified(asm, name), |global| ("", global));
        let in_module = (!module.is_empty()).then(|| asm.keep(&[module, name].concat()));
        in_module.filter(|full| asm.try_lookup(full).is_some()).unwrap_or(name)
    }

    pub(super) fn lookup<'a>(&mut self, asm: &mut Assembler<'a>, name: Token<'a>) -> Value {
        let full = Token { text: self.resolved(asm, name.text), ..name };
        if self.file.has_all_of(Tool::Sjasmplus) {
            let mut value = asm.lookup(full);
            self.sjasmplus.note_use(full.text);
            if !value.known {
                // `ifused` may be about to define it, within the module.
                self.sjasmplus.note_use(self.full_name(asm, name.text));
            }
            value.number += self.shift_of(full.text);
            if self.file.is_surely(Tool::Sjasmplus) {
                return value;
            }
        }
        if !self.file.names.used.contains(name.text) {
            self.file.names.used.insert(name.text.to_owned());
        }
        if self.global_name(name.text).is_some() {
            asm.outside_blocks(|asm| asm.lookup(full))
        } else {
            asm.lookup(full)
        }
    }

    /// Notes the start or the end of a module. After either, sjasmplus's local labels belong to `_`.
    pub(super) fn cross_module(&mut self, asm: &Assembler, mark: &str) {
        if self.records_sld() && !mark.is_empty() {
            self.record_module(asm, mark);
        }
        if self.file.tool == Tool::Sjasmplus {
            self.file.names.parent = [self.file.names.module(), "_"].concat();
        }
    }

    /// Whether a name is defined anywhere in the source.
    pub(super) fn exists<'a>(&self, asm: &mut Assembler<'a>, name: &'a str) -> bool {
        let name = self.resolved(asm, name);
        asm.try_lookup(name).is_some()
    }

    pub(super) fn is_defined_above<'a>(&self, asm: &mut Assembler<'a>, name: &'a str) -> bool {
        let full = self.resolved(asm, name);
        asm.is_defined_above(full) || asm.equivalent_span(name).is_some()
    }

    /// What follows a line's label, with its directive yet to be found. A label that stands alone is defined here.
    pub(super) fn command_after<'t, 'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        label: Option<Token<'a>>,
        rest: &'t [Token<'a>],
    ) -> Option<Command<'t, 'a>> {
        let Some((&word, operands)) = rest.split_first() else {
            label.into_iter().for_each(|label| self.define_label(asm, label));
            return None;
        };
        asm.set_statement_span(span_of(rest));
        Some(Command { directive: Directive::Ignored, word, operands })
    }

    pub(super) fn define_label<'a>(&mut self, asm: &mut Assembler<'a>, name: Token<'a>) {
        if name.kind == Kind::Number && name.text.bytes().all(|byte| byte.is_ascii_digit()) {
            if self.file.tool != Tool::Sjasmplus {
                asm.extension(name.span, "numeric labels");
            }
            if self.file.has_all_of(Tool::Sjasmplus) {
                self.note_movable(&asm.here().to_string(), Binding::Label);
            }
            let name = asm.next_numeric_label(name);
            return asm.outside_blocks(|asm| asm.label(name));
        }
        self.define(asm, name, Value::address(asm.here().into()), Binding::Label);
        self.adopt_local_labels(name);
    }

    /// Makes the labels that follow and start with a dot belong to `name`, if it is an ordinary one.
    pub(super) fn adopt_local_labels(&mut self, name: Token) {
        let is_local = name.text.starts_with(['.', '!'])
            || name.text.starts_with("@.")
            || self.is_local_label(name.text);
        if !is_local && !is_private_copy(name.text) && name.text.len() <= LONGEST_NAME {
            let (mut parent, global) =
                (std::mem::take(&mut self.file.names.parent), self.global_name(name.text));
            let has_module = global.is_none() && self.file.tool == Tool::Sjasmplus;
            parent.clear();
            parent.extend([
                if has_module { self.file.names.module() } else { "" },
                global.unwrap_or(name.text),
            ]);
            self.file.names.parent = parent;
        }
    }

    pub(super) fn define<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        name: Token<'a>,
        value: Value,
        binding: Binding,
    ) {
        if name.kind != Kind::Name || name.text == "$" {
            let error = Diagnostic::error(name.span, format!("{} cannot be a name", quoted(name.text)));
            return asm.report(error.with_note("a name starts with a letter or one of `_.?@`"));
        }
        // sjasmplus's `!` only keeps a label from having local ones.
        let name = Token { text: name.text.strip_prefix('!').unwrap_or(name.text), ..name };
        self.check_name(asm, name);
        let is_register = match self.file.mnemonics {
            Mnemonics::Zilog => zilog_register(name.text).is_some(),
            Mnemonics::Intel => intel_register(name.text).is_some_and(|number| number != value.number),
        };
        if is_register && binding != Binding::Variable {
            asm.report(asmlab_asm::register_as_name(name));
        }
        let text = self.full_name(asm, name.text);
        if self.file.has_all_of(Tool::Sjasmplus) {
            self.note_definition(asm, text, value, binding);
        }
        if self.records_sld() {
            self.record_name(asm, name.text, text, value, binding);
        }
        if self.global_name(name.text).is_some() {
            let global = Token { text, ..name };
            if binding != Binding::Variable || self.file.tool == Tool::Maz {
                asm.export(global, Export::IfDefined);
            }
            return asm.outside_blocks(|asm| asm.define(global, value, binding));
        }
        // The CP/M assemblers let a constant be given the same value again.
        let may_repeat = self.file.tool.is_vintage() && binding == Binding::Constant;
        if !(may_repeat && asm.is_defined_as(text, value)) {
            asm.define(Token { text, ..name }, value, binding);
        }
    }
}
