//! Patterns.

use asmlab_core::Span;
use asmlab_core::text::{counted, quoted};

use super::{Expander, Meaning, is_capitalised};
use crate::reader::{Datum, Form};
use crate::tree::{Builtin, Pattern, Shape};
use crate::types::{CONS, Constructor, NIL, PAIR, UNIT};

/// A list's elements nest, so a long pattern is also a deep one.
const LARGEST_PATTERN: usize = 128;

impl<'s> Expander<'s> {
    /// Binds the pattern's names, which must differ from those bound since `mark`.
    pub(super) fn pattern(&mut self, form: &'s Form, mark: usize) -> Pattern {
        if form.size() > LARGEST_PATTERN {
            let message = format!("this pattern has more than {LARGEST_PATTERN} parts");
            self.report.error(form.span, message, "take the value apart in several steps");
            return Shape::Invalid.of(Vec::new(), form.span);
        }
        let span = form.span;
        let shape = match &form.datum {
            Datum::Integer(number) => Shape::Integer(*number),
            Datum::Name => match self.sources.text(span) {
                "_" | "else" => Shape::Any,
                name if is_capitalised(name) || name.starts_with('#') => {
                    return self.constructed(span, Vec::new(), span);
                }
                _ => Shape::Bind(self.bind_variable(span, mark)),
            },
            Datum::Quoted(constant) => return Pattern { span, ..self.constant_pattern(constant) },
            Datum::List(items) => match &items[..] {
                [] => Shape::Construct(UNIT),
                [inner, colon, annotation] if self.is_word(colon, ":") => {
                    return Shape::Annotated(self.annotation(annotation))
                        .of(vec![self.pattern(inner, mark)], span);
                }
                [head, operands @ ..] => return self.compound_pattern(head, operands, mark, span),
            },
            Datum::Text(_) => return self.not_a_pattern(Vec::new(), span),
        };
        shape.of(Vec::new(), span)
    }

    fn constant_pattern(&mut self, form: &'s Form) -> Pattern {
        match &form.datum {
            Datum::List(items) => list(items.iter().map(|it| self.constant_pattern(it)).collect(), form.span),
            Datum::Integer(number) => Shape::Integer(*number).of(Vec::new(), form.span),
            _ if self.sources.text(form.span).starts_with('#') => {
                self.constructed(form.span, Vec::new(), form.span)
            }
            _ => self.not_a_pattern(Vec::new(), form.span),
        }
    }

    fn compound_pattern(&mut self, head: &'s Form, operands: &'s [Form], mark: usize, span: Span) -> Pattern {
        let bound_before = self.scope.len();
        let mut parts: Vec<Pattern> = operands.iter().map(|operand| self.pattern(operand, mark)).collect();
        match self.name(head) {
            Some("list") => list(parts, span),
            Some("cons") => self.with_fields(CONS, parts, span),
            Some("tuple") if parts.len() > 2 => {
                let last = parts.remove(parts.len() - 1);
                chain(PAIR, parts, last, span)
            }
            Some("pair" | "tuple") => self.with_fields(PAIR, parts, span),
            Some("or") if self.scope.len() > bound_before => {
                self.report.error(span, "an `or` pattern cannot bind names", "write a clause for each");
                Shape::Invalid.of(parts, span)
            }
            Some("or") if !parts.is_empty() => Shape::Or.of(parts, span),
            Some(name) if is_capitalised(name) => self.constructed(head.span, parts, span),
            _ => self.not_a_pattern(parts, span),
        }
    }

    fn constructed(&mut self, name: Span, parts: Vec<Pattern>, span: Span) -> Pattern {
        if let Some(Meaning::Builtin(Builtin::Construct(constructor))) = self.look_up(name) {
            return self.with_fields(constructor, parts, span);
        }
        let text = self.sources.text(name);
        let mut constructors =
            self.visible.keys().copied().filter(|&known| known != text && is_capitalised(known));
        let help = self.report.suggest(text, &mut constructors);
        let help = help.as_deref().unwrap_or("a name that a pattern binds starts in lower case");
        self.report.error(name, format!("{} is not a constructor", quoted(text)), help);
        Shape::Invalid.of(parts, span)
    }

    fn with_fields(&mut self, constructor: Constructor, parts: Vec<Pattern>, span: Span) -> Pattern {
        let variant = self.types.variant(constructor);
        if variant.fields.len() == parts.len() {
            return Shape::Construct(constructor).of(parts, span);
        }
        let (name, fields) = (quoted(&variant.name), counted(variant.fields.len() as u64, "field"));
        let help = format!("write `({}{})`", variant.name, " _".repeat(variant.fields.len()));
        let help = if variant.fields.is_empty() { "write it without brackets" } else { &help };
        self.report.error(span, format!("{name} has {fields}, but the pattern has {}", parts.len()), help);
        Shape::Invalid.of(parts, span)
    }

    fn not_a_pattern(&mut self, parts: Vec<Pattern>, span: Span) -> Pattern {
        let help = "a pattern in brackets starts with `cons`, `list`, `pair`, `tuple`, `or` or a constructor";
        self.report.error(span, "this is not a pattern", help);
        Shape::Invalid.of(parts, span)
    }
}

fn list(elements: Vec<Pattern>, span: Span) -> Pattern {
    chain(CONS, elements, Shape::Construct(NIL).of(Vec::new(), span), span)
}

fn chain(link: Constructor, firsts: Vec<Pattern>, last: Pattern, span: Span) -> Pattern {
    firsts.into_iter().rfold(last, |rest, first| Shape::Construct(link).of(vec![first, rest], span))
}
