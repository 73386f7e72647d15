//! Text to an expression.

use asmlab_core::text::{parse_number, quoted};
use asmlab_core::{Executable, Flags, Program, Subject};

use super::{Expression, Scope, c_syntax};

const MOST_TOKENS: usize = 200;
const DEEPEST_NAME: usize = 3;
/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["|"],
    &["^"],
    &["&"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

impl Expression {
    pub(crate) fn parse(text: &str, scope: Scope) -> Result<Self, String> {
        Self::parse_within(text, scope, 0)
    }

    fn parse_within(text: &str, scope: Scope, depth: usize) -> Result<Self, String> {
        let mut parser = Parser { tokens: tokens(text, scope)?, scope, depth };
        parser.tokens.reverse();
        let expression = parser.binary(0)?;
        match parser.tokens.pop() {
            Some("=") => Err("`=` is no operator: compare with `==`".to_owned()),
            Some(token) => Err(format!("expected an operator, not {}", quoted(token))),
            None => Ok(expression),
        }
    }
}

/// `score == 5` would never change, and is meant to be about the contents.
fn check_comparison(operands: &[Expression; 2]) -> Result<(), String> {
    use Expression::{Number, Unary, Variable};
    let is_fixed = |operand: &Expression| match operand {
        Unary(_, inner) => matches!(**inner, Number(_)),
        other => matches!(other, Number(_) | Variable(..)),
    };
    match operands {
        [Variable(_, name), other] | [other, Variable(_, name)] if is_fixed(other) => {
            Err(format!("`{name}` is an address: `[{name}]` is what it holds"))
        }
        _ => Ok(()),
    }
}

fn is_in_a_word(character: char) -> bool {
    character.is_alphanumeric() || "_.$@?".contains(character)
}

/// The words of a compiled program's source, whose names may hold what are operators here.
fn compiled_words(program: &Program) -> impl Iterator<Item = &str> {
    let files = program.sources.files().filter(|_| program.is_compiled && Executable::of(program).is_none());
    files.flat_map(|(_, file)| file.text.split(|it: char| it.is_whitespace() || "()[]".contains(it)))
}

fn compiled_name_length(text: &str, program: &Program) -> usize {
    let is_whole = |name: &&str| text.strip_prefix(name).is_some_and(|rest| !rest.starts_with(is_in_a_word));
    let names = compiled_words(program).filter(|word| word.starts_with(char::is_alphabetic));
    names.filter(is_whole).map(str::len).max().unwrap_or(0)
}

fn tokens<'t>(text: &'t str, scope: Scope) -> Result<Vec<&'t str>, String> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let length =
            if let Some(length) = scope.reader().and_then(|_| c_syntax::token_length(rest, scope.program)) {
                length
            } else if is_in_a_word(first) {
                // The Z80's second set of registers ends in an apostrophe.
                let end = rest.find(|character| !is_in_a_word(character) && character != '\'');
                end.unwrap_or(rest.len()).max(compiled_name_length(rest, scope.program))
            } else if first == '\'' {
                rest.char_indices().skip(2).find(|&(_, it)| it == '\'').ok_or("a `'` is not closed")?.0 + 1
            } else {
                let mut pairs = OPERATORS.into_iter().flatten().filter(|operator| operator.len() == 2);
                if pairs.any(|pair| rest.starts_with(pair)) { 2 } else { first.len_utf8() }
            };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
        if tokens.len() > MOST_TOKENS {
            return Err(format!("an expression may have {MOST_TOKENS} parts at most"));
        }
    }
    Ok(tokens)
}

pub(super) struct Parser<'p> {
    /// The last first.
    pub(super) tokens: Vec<&'p str>,
    pub(super) scope: Scope<'p>,
    /// How many names of the source led to this text.
    depth: usize,
}

impl Parser<'_> {
    pub(super) fn take(&mut self, any_of: &[&'static str]) -> Option<&'static str> {
        let found = any_of.iter().find(|token| self.tokens.last() == Some(token))?;
        self.tokens.pop();
        Some(found)
    }

    fn binary(&mut self, level: usize) -> Result<Expression, String> {
        let Some(operators) = OPERATORS.get(level) else { return self.run() };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = self.take(operators) {
            let operands = [left, self.binary(level + 1)?];
            if OPERATORS[2..4].concat().contains(&operator) {
                check_comparison(&operands)?;
            }
            left = Expression::Binary(operator, operands.into());
        }
        Ok(left)
    }

    pub(super) fn enclosed(&mut self, closing: &'static str) -> Result<Expression, String> {
        let inner = self.binary(0)?;
        self.take(&[closing]).map(|_| inner).ok_or_else(|| format!("a `{closing}` is missing"))
    }

    pub(super) fn operand(&mut self) -> Result<Expression, String> {
        if let Some(operator) = self.take(&["-", "~", "!", "+", "&", "#"]) {
            return Ok(Expression::Unary(operator, self.operand()?.into()));
        }
        match self.scope.reader() {
            Some(reader) => self.c_operand(reader),
            None => self.primary(),
        }
    }

    pub(super) fn primary(&mut self) -> Result<Expression, String> {
        match self.tokens.pop().ok_or("expected a number, a register or a label")? {
            "(" => self.enclosed(")"),
            "[" => Ok(Expression::Memory(self.enclosed("]")?.into(), None)),
            "*" => Ok(Expression::Memory(self.operand()?.into(), None)),
            word if self.take(&["["]).is_some() => {
                let shape = word.split_at_checked(1).and_then(|(sign, bits)| {
                    let size = ["8", "16", "32", "64"].iter().position(|known| *known == bits)?;
                    ["u", "i"].contains(&sign).then_some((1 << size, sign == "i"))
                });
                let shape = shape.ok_or_else(|| {
                    format!("memory is read as `[{word} + OFFSET]`, or with a size as `u8[…]` to `i64[…]`")
                })?;
                Ok(Expression::Memory(self.enclosed("]")?.into(), Some(shape)))
            }
            word => self.word(word),
        }
    }

    pub(super) fn word(&self, word: &str) -> Result<Expression, String> {
        let constant = self.scope.program.constants.iter().find(|(name, _)| name == word);
        if let Some((_, text)) = constant.filter(|_| self.depth < DEEPEST_NAME) {
            return Expression::parse_within(text, self.scope, self.depth + 1)
                .map_err(|cause| format!("{} stands for {}, and {cause}", quoted(word), quoted(text)));
        }
        let character = word.strip_prefix('\'').and_then(|rest| match rest.strip_suffix('\'')? {
            "\\n" => Some('\n'),
            "\\t" => Some('\t'),
            "\\0" => Some('\0'),
            other => other.parse().ok(),
        });
        let binary = word.strip_prefix("0b").and_then(|digits| u64::from_str_radix(digits, 2).ok());
        let in_c = || {
            let digits =
                Executable::of(self.scope.program).map(|_| word.trim_end_matches(['u', 'U', 'l', 'L']))?;
            digits
                .strip_prefix('0')
                .and_then(|it| u64::from_str_radix(it, 8).ok())
                .or_else(|| parse_number(digits))
        };
        let number = || character.map(u64::from).or(binary).or_else(in_c).or_else(|| parse_number(word));
        let counter = || match word {
            "steps" => Some(Expression::Steps),
            "cycles" => Some(Expression::Cycles),
            _ => None,
        };
        let program = self.scope.program;
        // `$de` is a number in the sources of a machine that has such a pair.
        let is_meant = |register: &Subject| {
            register.registers().iter().count() == 1 || !word.starts_with('$') || number().is_none()
        };
        let label = |address| match self.scope.is_variable(word) {
            true => Expression::Variable(address, word.to_owned()),
            false => Expression::Number(address.into()),
        };
        let is_local = || compiled_words(program).any(|it| it == word);
        if self.scope.variable(word).is_some() && number().is_none() {
            return Ok(Expression::Local(word.to_owned()));
        }
        (self.scope.register(word).filter(is_meant).map(Expression::Register))
            .or_else(|| program.label(word).map(label))
            .or_else(|| number().map(|number| Expression::Number(number.cast_signed())))
            .or_else(counter)
            .or_else(|| is_local().then(|| Expression::Local(word.to_owned())))
            .or_else(|| self.flags(word))
            .ok_or_else(|| format!("{} is no number, register or name of the program", quoted(word)))
    }

    fn flags(&self, word: &str) -> Option<Expression> {
        let flags = self.scope.target.facts().flags?;
        let one = if word.eq_ignore_ascii_case(Flags::NAME) { None } else { Some(flags.named(word)?) };
        Some(Expression::Flags(Subject::register(self.scope.machine, flags.register)?, flags, one))
    }
}
