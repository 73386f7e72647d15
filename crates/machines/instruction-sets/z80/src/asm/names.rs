//! The full names of symbols: local labels, modules, procedures and blocks.

use asmlab_asm::{Assembler, Binding, Export, Kind, Parsed, Token, Value};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};
use rustc_hash::FxHashSet;

use super::operands::{intel_register, zilog_register};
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

    pub(super) fn report_loose_ends(&mut self, asm: &mut Assembler) {
        for open in &self.open {
            let (opener, closer) = open.kind.directives();
            asm.report(asmlab_asm::never_closed(open.span, opener, closer));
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
    fn global_name<'a>(&self, name: Token<'a>) -> Option<Token<'a>> {
        let text = name.text.strip_prefix('@').filter(|rest| !rest.is_empty())?;
        matches!(self.file.tool, Tool::Maz | Tool::Sjasmplus).then_some(Token { text, ..name })
    }

    fn is_local_label(&self, name: &str) -> bool {
        name.starts_with('.')
            && matches!(self.file.tool, Tool::Maz | Tool::Sjasmplus)
            && !is_private_copy(name)
    }

    /// The name within its module.
    fn qualified<'a>(&self, asm: &Assembler<'a>, name: &'a str) -> &'a str {
        let names = &self.file.names;
        match names.open.iter().rfind(|open| open.locals.contains(name)) {
            Some(procedure) => asm.keep(&[name, &procedure.tag].concat()),
            None if self.is_local_label(name) => asm.keep(&[&names.parent, name].concat()),
            None if self.file.has_all_of(Tool::Tasm) && name.starts_with('_') => {
                asm.keep(&[&self.file.tasm.module, name].concat())
            }
            None => name,
        }
    }

    /// The name under which a use of `name` finds its symbol.
    fn resolved<'a>(&self, asm: &mut Assembler<'a>, name: &'a str) -> &'a str {
        let (name, module) = (self.qualified(asm, name), self.file.names.module());
        let in_module = (!module.is_empty()).then(|| asm.keep(&[module, name].concat()));
        in_module.filter(|full| asm.try_lookup(full).is_some()).unwrap_or(name)
    }

    pub(super) fn lookup<'a>(&mut self, asm: &mut Assembler<'a>, name: Token<'a>) -> Value {
        if !self.file.names.used.contains(name.text) {
            self.file.names.used.insert(name.text.to_owned());
        }
        match self.global_name(name) {
            Some(global) => asm.outside_blocks(|asm| asm.lookup(global)),
            None => {
                let text = self.resolved(asm, name.text);
                asm.lookup(Token { text, ..name })
            }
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

    pub(super) fn define_label<'a>(&mut self, asm: &mut Assembler<'a>, name: Token<'a>) {
        if name.kind == Kind::Number && name.text.bytes().all(|byte| byte.is_ascii_digit()) {
            if self.file.tool != Tool::Sjasmplus {
                asm.extension(name.span, "numeric labels");
            }
            let name = asm.next_numeric_label(name);
            return asm.outside_blocks(|asm| asm.label(name));
        }
        self.define(asm, name, Value::address(asm.here().into()), Binding::Label);
        self.adopt_local_labels(name);
    }

    /// Makes the labels that follow and start with a dot belong to `name`, if it is an ordinary one.
    pub(super) fn adopt_local_labels(&mut self, name: Token) {
        if !name.text.starts_with('.') && !is_private_copy(name.text) && name.text.len() <= LONGEST_NAME {
            self.global_name(name).unwrap_or(name).text.clone_into(&mut self.file.names.parent);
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
        self.check_name(asm, name);
        let is_register = match self.file.mnemonics {
            Mnemonics::Zilog => zilog_register(name.text).is_some(),
            Mnemonics::Intel => intel_register(name.text).is_some_and(|number| number != value.number),
        };
        if is_register && binding != Binding::Variable {
            asm.report(asmlab_asm::register_as_name(name));
        }
        if let Some(global) = self.global_name(name) {
            asm.export(global, Export::IfDefined);
            return asm.outside_blocks(|asm| asm.define(global, value, binding));
        }
        let text = match (self.file.names.module(), self.qualified(asm, name.text)) {
            ("", text) => text,
            (module, text) => asm.keep(&[module, text].concat()),
        };
        // The CP/M assemblers let a constant be given the same value again.
        let may_repeat = self.file.tool.is_vintage() && binding == Binding::Constant;
        if !(may_repeat && asm.is_defined_as(text, value)) {
            asm.define(Token { text, ..name }, value, binding);
        }
    }
}
