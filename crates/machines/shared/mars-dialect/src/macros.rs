//! `.eqv`, and macros in both the native form (`%a` ... `.end_macro`) and GNU's (`\a` ... `.endm`).

use std::rc::Rc;

use asmlab_asm::{Assembler, Cursor, Kind, Macro, Parameter, Parsed, Pasting, Token, span_of};
use asmlab_core::Diagnostic;
use asmlab_core::text::{counted, quoted};

use super::blocks::take_body;
use super::directives::{Call, Directive};
use super::operands::{name, skip_commas, split};
use super::{InstructionSet, MarsDialect, without_labels};

impl<I: InstructionSet> MarsDialect<I> {
    pub(super) fn equivalent<'a>(&self, asm: &mut Assembler<'a>, operands: &mut Cursor<'_, 'a>) -> Parsed {
        let name = name(operands, "a name")?;
        if self.isa.is_register(name.text) {
            return Err(name.blame("is a register, so it cannot be redefined").into());
        }
        if operands.is_at_end() {
            return Err(operands.expected("what the name stands for").into());
        }
        let mut tokens = operands.take_rest().to_vec();
        tokens.pop_if(|last| last.text == ",");
        // `.eqv N 2+2` makes `N*2` eight, as anyone would expect.
        let is_sum = !asm.is_strict()
            && tokens[1..].iter().any(|token| asm.is_operator(token))
            && split(&tokens, |_| true).len() == 1
            && tokens.windows(2).all(|pair| !(pair[0].kind != Kind::Punctuation && pair[1].text == "("));
        if is_sum {
            let bracket = |text| Token { kind: Kind::Punctuation, text, ..name };
            tokens = [&[bracket("(")], &tokens[..], &[bracket(")")]].concat();
        }
        asm.define_equivalent(name, &tokens)
    }

    pub(super) fn define_macro<'a>(&mut self, asm: &mut Assembler<'a>, call: &mut Call<'_, 'a>) -> Parsed {
        // The body is taken first, so that a mistake in the header does not turn it into code.
        let (body, closer) = take_body(asm, call)?;
        let header = &mut call.operands;
        let name = name(header, "the macro's name")?;
        let is_gnu =
            closer.text.eq_ignore_ascii_case(".endm") && !header.rest().iter().any(|token| token.text == "%");
        if !is_gnu && self.isa.is_native_mnemonic(name.text) {
            return Err(name.blame("is an instruction, so it cannot name a macro").into());
        }
        let parameters = if is_gnu { gnu_parameters(header)? } else { native_parameters(header)? };

        let labels =
            body.iter().flat_map(|statement| &statement[..statement.len() - without_labels(statement).len()]);
        let private_labels =
            labels.filter(|label| !is_gnu && label.kind == Kind::Name).map(|label| label.text).collect();
        for statement in body.iter().filter(|it| !is_gnu && Directive::of(it) == Some(Directive::Equivalent))
        {
            // The reference tools apply an `.eqv` where it is written, even if the macro is never used.
            if statement.iter().all(|token| token.text != "%" && !token.text.starts_with('$')) {
                let mut operands = Cursor::new(without_labels(statement));
                operands.skip(1);
                skip_commas(&mut operands);
                self.equivalent(asm, &mut operands)?;
            }
        }
        asm.define_macro(Macro {
            name,
            parameters,
            body: body.into(),
            private_labels,
            exact_count: !is_gnu,
            pasting: Pasting::Never,
        });
        Ok(())
    }

    pub(super) fn use_macro<'a>(&self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        let (name, site) = (tokens[0], span_of(tokens));
        let overloads = asm.macros_named(name.text);
        let is_native = overloads.iter().all(|definition| definition.exact_count);
        let list = if is_native { without_brackets(&tokens[1..]) } else { &tokens[1..] };
        let mut arguments = split(list, |_| is_native);
        arguments.retain(|argument| !(is_native && argument.is_empty()));

        let takes = |definition: &&Rc<Macro>| match definition.parameters.len() {
            count if definition.exact_count => arguments.len() == count,
            count => arguments.len() <= count || definition.parameters.iter().any(|it| it.takes_rest),
        };
        let Some(definition) = overloads.iter().rev().find(takes).cloned() else {
            let count = counted(arguments.len() as u64, "argument");
            let message = format!("no macro {} takes {count}", quoted(name.text));
            return Err(Box::new(overloads.iter().fold(Diagnostic::error(site, message), |error, other| {
                error.with_related(other.name.span, format!("this one takes {}", other.parameters.len()))
            })));
        };
        if let Some(index) = definition.parameters.iter().position(|parameter| parameter.takes_rest)
            && let Some(start) =
                arguments.get(index).and_then(|argument| list.element_offset(argument.first()?))
        {
            arguments[index] = &list[start..];
        }
        asm.use_macro(&definition, &arguments, site)
    }
}

/// `tokens` without a pair of brackets around the whole.
fn without_brackets<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let [Token { text: "(", .. }, inner @ .., Token { text: ")", .. }] = tokens else { return tokens };
    let depth = inner.iter().try_fold(0_usize, |depth, token| {
        (depth + usize::from(token.text == "(")).checked_sub(usize::from(token.text == ")"))
    });
    if depth.is_some() { inner } else { tokens }
}

fn native_parameters<'a>(header: &mut Cursor<'_, 'a>) -> Parsed<Vec<Parameter<'a>>> {
    let mut parameters = Vec::new();
    while !header.is_at_end() {
        if header.take_if(|token| matches!(token.text, "(" | ")" | ",")).is_some() {
            continue;
        }
        let sign = header.eat("%").then_some("%");
        let is_name = |name: &Token| if sign.is_some() { name.is_word() } else { name.text.starts_with('$') };
        let help = "a parameter starts with `%`, as in `.macro print(%value)`";
        let name = header.take_if(is_name).ok_or_else(|| header.expected("a parameter").with_help(help))?;
        parameters.push(Parameter { sign, name: name.text, default: Vec::new(), takes_rest: false });
    }
    Ok(parameters)
}

fn gnu_parameters<'a>(header: &mut Cursor<'_, 'a>) -> Parsed<Vec<Parameter<'a>>> {
    let mut parameters = Vec::new();
    for tokens in split(header.take_rest(), |_| false).into_iter().filter(|tokens| !tokens.is_empty()) {
        let mut cursor = Cursor::new(tokens);
        let name = cursor.expect_kind(Kind::Name, "a parameter")?.text;
        let takes_rest =
            cursor.eat(":") && cursor.expect_kind(Kind::Name, "`req` or `vararg`")?.text == "vararg";
        let default = if cursor.eat("=") { cursor.take_rest().to_vec() } else { Vec::new() };
        cursor.expect_end()?;
        parameters.push(Parameter { sign: Some("\\"), name, default, takes_rest });
    }
    Ok(parameters)
}
