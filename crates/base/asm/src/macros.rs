//! Macros and textual substitution, on tokens.

use std::rc::Rc;

use asmlab_core::{Diagnostic, Meaning, Span};
use rustc_hash::FxHashMap;

use crate::{Assembler, Block, Parsed, Token};

/// The most tokens that substitution may add to one statement, and the most bytes that it may make one token.
pub(crate) const LARGEST_SUBSTITUTION: usize = 1_000_000;
/// The most tokens that the rounds of one repeat may hold together.
const LARGEST_REPEAT: usize = 2_000_000;

/// The error for passing [`LARGEST_SUBSTITUTION`].
pub(crate) fn too_long(span: Span, unit: &str) -> Box<Diagnostic> {
    let message =
        format!("substitution makes this line too long: the limit is {LARGEST_SUBSTITUTION} {unit}");
    Diagnostic::error(span, message).with_help("divide it into several lines").into()
}

#[derive(Clone, Debug)]
pub struct Macro<'a> {
    /// Its name, where it was defined.
    pub name: Token<'a>,
    pub parameters: Vec<Parameter<'a>>,
    pub body: Block<'a>,
    /// The labels that each use gets its own copy of, under the suffix `_M0`, `_M1` and so on.
    pub private_labels: Vec<&'a str>,
    /// Whether a use must give exactly one argument for each parameter, so that the name can be overloaded.
    pub exact_count: bool,
    pub pasting: Pasting,
}

/// When `&` beside a parameter joins the argument to its neighbour, and brings it into a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pasting {
    Never,
    /// Never, but `##` joins.
    HashesOnly,
    /// Unless it makes sense as an operator; `##` joins too.
    UnlessOperator,
    Always,
}

#[derive(Clone, Debug)]
pub struct Parameter<'a> {
    /// The sign that comes before the name in the body. After a backslash, an argument also joins
    /// the words that it touches and reaches into strings.
    pub sign: Option<&'static str>,
    pub name: &'a str,
    /// What a missing argument stands for.
    pub default: Vec<Token<'a>>,
    /// Whether it takes all the remaining arguments.
    pub takes_rest: bool,
}

type Equivalents<'a> = FxHashMap<&'a str, (Span, Rc<[Token<'a>]>)>;

/// The macros and equivalents of the current top-level file.
#[derive(Default)]
pub(crate) struct Macros<'a> {
    by_name: FxHashMap<&'a str, Vec<Rc<Macro<'a>>>>,
    pub(crate) equivalents: Equivalents<'a>,
    pub(crate) uses: u32,
}

impl<'a> Assembler<'a> {
    /// Adds a macro. It hides earlier ones of the same name and number of parameters.
    pub fn define_macro(&mut self, definition: Macro<'a>) {
        self.note_definition(definition.name, |_| Meaning::Macro);
        let overloads = self.macros.by_name.entry(self.canonical(definition.name.text)).or_default();
        overloads.retain(|other| other.parameters.len() != definition.parameters.len());
        overloads.push(Rc::new(definition));
    }

    /// The macros of this name, oldest first.
    pub fn macros_named(&self, name: &str) -> &[Rc<Macro<'a>>] {
        self.macros.by_name.get(&*(self.syntax.canonical)(name)).map_or(&[], Vec::as_slice)
    }

    pub fn macro_names(&self) -> impl Iterator<Item = &'a str> {
        self.macros.by_name.keys().copied()
    }

    /// Reads a macro's body next, with `arguments` in place of its parameters.
    pub fn use_macro(&mut self, definition: &Macro<'a>, arguments: &[&[Token<'a>]], site: Span) -> Parsed {
        let body = self.instantiate(definition, arguments)?;
        self.macros.uses += 1;
        self.push_macro_body(body.into(), site);
        Ok(())
    }

    /// Reads a macro's body next, once for each of `rounds`, which are the arguments for its one parameter.
    pub fn repeat_macro(
        &mut self,
        definition: &Macro<'a>,
        rounds: impl IntoIterator<Item = Vec<Token<'a>>>,
        site: Span,
    ) -> Parsed {
        let (mut statements, mut size) = (Vec::new(), 0);
        for argument in rounds {
            let round = self.instantiate(definition, &[&argument])?;
            self.macros.uses += 1;
            let added = 1 + round.iter().map(Vec::len).sum::<usize>();
            self.input.spend(added, Some(site));
            size += added;
            if size > LARGEST_REPEAT {
                let message =
                    format!("this repeat expands to more than {LARGEST_REPEAT} tokens, which is the limit");
                return Err(Diagnostic::error(site, message).with_help("divide it into several").into());
            }
            statements.extend(round);
        }
        self.repeat(statements.into(), 1, site);
        Ok(())
    }

    /// A macro's body with `arguments` in place of its parameters.
    pub fn instantiate(
        &mut self,
        definition: &Macro<'a>,
        arguments: &[&[Token<'a>]],
    ) -> Parsed<Vec<Vec<Token<'a>>>> {
        let bindings: Vec<(&Parameter<'a>, &[Token<'a>])> = (definition.parameters.iter().enumerate())
            .map(|(index, parameter)| match arguments.get(index) {
                Some(&argument) if !argument.is_empty() => (parameter, argument),
                _ => (parameter, parameter.default.as_slice()),
            })
            .collect();
        let statements = definition.body.iter();
        statements.map(|statement| self.substitute_arguments(statement, definition, &bindings)).collect()
    }
}
