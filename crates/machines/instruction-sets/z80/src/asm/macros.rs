//! Macros and repeats.

use std::rc::Rc;

use asmlab_asm::{Assembler, Kind, Macro, Parameter, Parsed, Pasting, Token, span_of};
use asmlab_core::Diagnostic;
use asmlab_core::text::{counted, quoted};

use super::directives::{is_spelt, leading_name};
use super::literals::number;
use super::operands::{Command, Shape, missing, shape, zilog_register};
use super::sjasmplus::{self, subwords};
use super::spellings::Directive;
use super::statement::{colon_label, directive_in};
use super::{Grounds, Language, Tool, arguments, z88dk};

type Statements<'a> = Vec<Vec<Token<'a>>>;

impl Language {
    /// Whether a statement has this directive of sjasmplus's, after any label.
    fn has_own_word(&self, tokens: &[Token], spelling: &str) -> bool {
        let mut words = tokens.iter().filter(|word| !word.in_margin && word.text != ":");
        self.file.has_all_of(Tool::Sjasmplus) && words.next().is_some_and(|word| is_spelt(*word, spelling))
    }

    fn opens(&self, tokens: &[Token]) -> bool {
        use Directive::*;
        matches!(directive_in(tokens), Some((Macro | Repeat | RepeatWith | RepeatWithCharacters, _)))
            || self.has_own_word(tokens, "while")
            || (self.file.has_all_of(Tool::Z88dk) && !tokens.is_empty() && z88dk::opens(tokens))
    }

    fn closes(&self, tokens: &[Token]) -> bool {
        matches!(directive_in(tokens), Some((Directive::EndMacro, _))) || self.has_own_word(tokens, "endw")
    }

    /// Takes the statements up to the `endm` that matches `opener`. A label on that line ends the body.
    pub(super) fn take_body<'a>(&self, asm: &mut Assembler<'a>, opener: Token) -> Parsed<Statements<'a>> {
        let closer = if is_spelt(opener, "while") { "endw" } else { "endm" };
        let never_closed = || asmlab_asm::never_closed(opener.span, opener.text, closer);
        let (mut body, mut last) =
            asm.take_block(|line| self.opens(line), |line| self.closes(line)).ok_or_else(never_closed)?;
        last.truncate(directive_in(&last).map_or(last.len() - 1, |(_, at)| at));
        body.extend((!last.is_empty()).then_some(last));
        Ok(body)
    }

    /// The macro of this name. Where names may differ in case, so may those of macros.
    pub(super) fn find_macro<'a>(&self, asm: &Assembler<'a>, name: &str) -> Option<Rc<Macro<'a>>> {
        let in_another_case = || {
            let mut alike = asm.macro_names().filter(|other| other.eq_ignore_ascii_case(name));
            asm.macros_named(alike.next().filter(|_| alike.next().is_none())?).last()
        };
        let exact = asm.macros_named(name).last();
        exact.or_else(|| (self.file.tool == Tool::Maz).then(in_another_case)?).cloned()
    }

    /// A macro with this body, less its `local` statements. `opener` is the directive that began it.
    pub(super) fn template<'a>(
        &self,
        opener: Token<'a>,
        name: Token<'a>,
        parameters: &[Token<'a>],
        body: Statements<'a>,
    ) -> Macro<'a> {
        let tool = self.file.tool;
        // maz's macros, which are written with a dot, are scopes.
        let is_maz = tool == Tool::Maz && opener.text.eq_ignore_ascii_case(".macro");
        let has_private_dots = matches!(tool, Tool::Maz | Tool::Sjasmplus)
            && Directive::named(opener.text) == Some(Directive::Macro);
        let (mut kept, mut private_labels, mut depth) = (Vec::new(), Vec::new(), 0_usize);
        for statement in body {
            depth = (depth + usize::from(self.opens(&statement)))
                .saturating_sub(usize::from(self.closes(&statement)));
            if let (0, Some((Directive::Local, 0))) = (depth, directive_in(&statement))
                && !self.file.is_surely(Tool::Sjasmplus)
            {
                let names = statement[1..].iter().filter(|name| name.kind == Kind::Name);
                private_labels.extend(names.map(|name| name.text));
                continue;
            }
            let bare_label =
                Some(statement[0]).filter(|first| first.in_margin && Directive::named(first.text).is_none());
            let with_colon =
                colon_label(&statement).map(|parts| parts.name).filter(|label| label.kind == Kind::Name);
            let private = match with_colon {
                Some(label) if is_maz && !label.text.starts_with('@') => Some(label),
                _ => {
                    with_colon.or(bare_label).filter(|label| has_private_dots && label.text.starts_with('.'))
                }
            };
            let pieces = |token: Token<'a>| {
                let is_parameter = |part: &str| parameters.iter().any(|parameter| parameter.text == part);
                subwords::split(token, is_parameter).unwrap_or_else(|| vec![token])
            };
            if self.file.has_all_of(Tool::Sjasmplus)
                && has_private_dots
                && self.sjasmplus.options.chosen.splits_names()
            {
                private_labels.extend(private.map(|label| pieces(label)[0].text));
                kept.push(statement.into_iter().flat_map(pieces).collect());
            } else {
                private_labels.extend(private.map(|label| label.text));
                kept.push(statement);
            }
        }
        let pasting = match tool {
            Tool::M80 | Tool::Dri => Pasting::Always,
            Tool::Maz if !is_maz => Pasting::UnlessOperator,
            _ => Pasting::HashesOnly,
        };
        let parameter = |name| Parameter { sign: None, name, default: Vec::new(), takes_rest: false };
        let parameters = parameters.iter().map(|name| parameter(name.text)).collect();
        let exact_count = is_maz || tool == Tool::Sjasmplus;
        Macro { name, parameters, body: kept.into(), private_labels, exact_count, pasting }
    }

    /// `label macro parameters` or `macro name parameters`.
    pub(super) fn define_macro<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        label: Option<Token<'a>>,
        header: &[Token<'a>],
    ) -> Parsed {
        // The body is taken first, so that a mistake in the header does not turn it into code.
        let body = self.take_body(asm, word)?;
        let (name, header) = label.map_or_else(|| leading_name(word, header), |name| Ok((name, header)))?;
        let parameters: Vec<Token> =
            header.iter().filter(|token| !matches!(token.text, "," | "&")).copied().collect();
        if let Some(other) = parameters.iter().find(|parameter| parameter.kind != Kind::Name) {
            return Err(missing(word, std::slice::from_ref(other), "the name of a parameter").into());
        }
        asm.define_macro(self.template(word, name, &parameters, body));
        Ok(())
    }

    pub(super) fn use_macro<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        definition: &Macro<'a>,
        tokens: &[Token<'a>],
    ) -> Parsed {
        let list = self.with_commas(asm, &tokens[1..]);
        let (mut arguments, site) = (self.arguments(asm, &list)?, span_of(tokens));
        let (given, wanted) = (arguments.len(), definition.parameters.len());
        if given > wanted || (given < wanted && definition.exact_count) {
            let wanted = counted(wanted as u64, "argument");
            let message = format!("{} takes {wanted}, not {given}", quoted(tokens[0].text));
            let error = Diagnostic::error(site, message).with_related(definition.name.span, "defined here");
            if !self.file.tool.is_vintage() {
                return Err(error.into());
            }
            asm.report(error.into_warning());
        }
        if self.file.has_all_of(Tool::Sjasmplus) {
            sjasmplus::arguments::put_in_order(definition, &mut arguments);
        }
        if self.file.tool == Tool::Maz && definition.exact_count && self.file.grounds != Grounds::Assumed {
            arguments.iter_mut().for_each(|argument| enclose_value(asm, argument));
        }
        asm.use_macro(definition, &arguments.iter().map(Vec::as_slice).collect::<Vec<_>>(), site)
    }

    /// To M80 a space between two values parts arguments as a comma does.
    fn with_commas<'a>(&self, asm: &Assembler<'a>, tokens: &[Token<'a>]) -> Vec<Token<'a>> {
        let is_value = |token: &Token| {
            token.kind != Kind::Punctuation
                && !asm.is_operator(token)
                && !["not", "high", "low"].contains(&token.text.to_ascii_lowercase().as_str())
        };
        let is_plain = self.file.tool == Tool::M80 && !tokens.iter().any(|token| token.text.starts_with('<'));
        let mut result: Vec<Token> = Vec::with_capacity(tokens.len());
        for token in tokens {
            if is_plain && token.spaced && is_value(token) && result.last().is_some_and(is_value) {
                result.push(Token { kind: Kind::Punctuation, text: ",", ..*token });
            }
            result.push(*token);
        }
        result
    }

    /// The arguments, with `%expression` as its value.
    fn arguments<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed<Statements<'a>> {
        if self.file.has_all_of(Tool::Sjasmplus) && self.file.is_surely(Tool::Sjasmplus) {
            return sjasmplus::arguments::split(asm, tokens);
        }
        let mut arguments = arguments::split(asm, tokens)?;
        if self.file.has_all_of(Tool::Z88dk) {
            // z80asm passes a number on in decimal, which shows where `##` joins it to a name.
            for token in arguments.iter_mut().flatten().filter(|token| token.kind == Kind::Number) {
                token.text = z88dk::lexing::number(token.text)
                    .map_or(token.text, |number| asm.keep(&number.to_string()));
            }
        }
        for argument in &mut arguments {
            let [sign @ Token { text: "%", .. }, expression @ ..] = &argument[..] else { continue };
            let is_binary =
                |first: &Token| !self.file.tool.is_vintage() && number(&["%", first.text].concat()).is_ok();
            if expression.first().is_some_and(|first| !is_binary(first)) {
                let value = self.value(asm, expression)?;
                *argument = asm.tokens_of(&self.numeral(value.number), *sign);
            }
        }
        Ok(arguments)
    }

    /// `irp name, <arguments>` and `irpc name, text`.
    pub(super) fn repeat_with<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let Command { directive, word, operands } = command;
        let body = self.take_body(asm, word)?;
        let (name, rest) = leading_name(word, operands)?;
        let mut rounds = self.arguments(asm, rest)?;
        if directive == Directive::RepeatWithCharacters {
            let text = rounds.iter().map(|round| asm.spell(round)).collect::<Vec<_>>().join(",");
            rounds = text.chars().map(|character| vec![character_token(asm, character, name)]).collect();
        } else if let [only] = &rounds[..] {
            rounds = self.arguments(asm, only)?;
        }
        // MAC reads the body once even for an empty list, and its libraries count on that.
        if rounds.is_empty() && (self.file.tool == Tool::Dri || directive == Directive::RepeatWith) {
            rounds.push(Vec::new());
        }
        asm.repeat_macro(&self.template(word, name, &[name], body), rounds, word.span)
    }

    /// `rept count, counter`.
    pub(super) fn repeat_counted<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let word = command.word;
        let body = self.take_body(asm, word)?;
        let operands = command.at_most(2, "a count")?;
        let count = self.count(asm, operands[0])?;
        let counter =
            operands.get(1).map(|operand| leading_name(word, operand)).transpose()?.map(|(name, _)| name);
        let template = self.template(word, word, counter.as_slice(), body);
        if counter.is_none() && template.private_labels.is_empty() {
            asm.repeat(template.body, count as u64, word.span);
            return Ok(());
        }
        let numeral = |round: i64| {
            counter.map(|name| Token { kind: Kind::Number, text: asm.keep(&self.numeral(round)), ..name })
        };
        let rounds: Statements = (0..count).map(|round| numeral(round).into_iter().collect()).collect();
        asm.repeat_macro(&template, rounds, word.span)
    }

    pub(super) fn repeat_statement<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        count: &[Token<'a>],
        statement: &[Token<'a>],
    ) -> Parsed {
        let rounds = self.count(asm, count)?;
        asm.repeat([statement.to_vec()].into(), rounds as u64, span_of(count));
        Ok(())
    }

    fn count<'a>(&mut self, asm: &mut Assembler<'a>, operand: &[Token<'a>]) -> Parsed<i64> {
        let count = self.value(asm, operand)?.number;
        self.findings.has_overflow |= count < 0;
        if !(0..=0x1_0000).contains(&count) {
            let message = format!("a count goes from 0 to 65536, and this is {count}");
            return Err(Diagnostic::error(span_of(operand), message).into());
        }
        Ok(count)
    }

    /// A number as it must be written under the current radix.
    fn numeral(&self, number: i64) -> String {
        if self.file.radix == 10 { number.to_string() } else { format!("0{number:x}h") }
    }
}

/// maz passes the value of `1+2`, not its text. The sign keeps the brackets from meaning memory.
fn enclose_value<'a>(asm: &Assembler<'a>, argument: &mut Vec<Token<'a>>) {
    let is_value = matches!(shape(argument), Shape::Value)
        && argument.iter().all(|token| token.text != "," && zilog_register(token.text).is_none());
    if is_value && argument.iter().skip(1).any(|token| asm.is_operator(token)) {
        let (first, last) = (argument[0], argument[argument.len() - 1]);
        argument.splice(..0, asm.tokens_of("+(", first));
        argument.extend(asm.tokens_of(")", last));
    }
}

fn character_token<'a>(asm: &Assembler<'a>, character: char, origin: Token<'a>) -> Token<'a> {
    let text = asm.keep(character.encode_utf8(&mut [0; 4]));
    let word = asm.tokens_of(text, origin).pop().filter(Token::is_word);
    word.unwrap_or(Token { kind: Kind::Punctuation, text, ..origin })
}
