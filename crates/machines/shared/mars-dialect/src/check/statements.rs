//! The tools' first pass: labels, macros and instructions.

use std::collections::HashSet;
use std::rc::Rc;

use asmlab_core::RawFile;

use super::Origin;
use super::lines::{Line, Unit};
use super::messages::{Message, Messages};
use super::tokens::{Kind, Lexer, Token};

const DEEPEST_CALL: usize = 100;
/// Twice as many as the text section can hold.
const MOST_EXPANDED_LINES: usize = 2 << 20;

pub(super) struct Reader<'r> {
    pub lexer: &'r Lexer,
    pub messages: &'r mut Messages,
    pub file: FileState,
    pub globals: HashSet<String>,
    /// The names that their own files do not define, in data and in instructions.
    imports: [Vec<Mention>; 2],
    expanded_lines: usize,
}

/// A name, and where it stands.
pub(super) struct Mention {
    name: String,
    place: Message,
}

#[derive(Default)]
pub(super) struct FileState {
    pub in_data: bool,
    /// The directive that a line of bare values continues.
    pub last_data: Option<&'static str>,
    pub exports: Vec<Mention>,
    pub data_uses: Vec<Mention>,
    code_uses: Vec<Mention>,
    labels: HashSet<String>,
    pub macros: Vec<Rc<Macro>>,
    pub open_macro: Option<Macro>,
    expansions: usize,
    /// The macro calls that are being expanded, the outermost first.
    calls: Vec<Rc<Line>>,
    path: Rc<str>,
    plain: String,
    origins: Vec<Origin>,
}

pub(super) struct Macro {
    pub header: Rc<Line>,
    pub name: String,
    pub parameters: Vec<String>,
    pub body: Vec<Rc<Line>>,
}

impl Mention {
    pub(super) fn new(line: &Line, token: &Token) -> Self {
        Self { name: token.text.clone(), place: line.error(token.column, String::new()) }
    }

    fn error(&self, before: &str, after: &str) -> Message {
        Message { text: format!("{before}\"{}\" {after}", self.name), ..self.place.clone() }
    }
}

fn label(tokens: &[Token]) -> Option<&Token> {
    tokens.first().filter(|name| name.is_name() && tokens.get(1).is_some_and(|next| next.text == ":"))
}

/// `%name`, or `$name` as SPIM has it.
pub(super) fn is_parameter(token: &Token) -> bool {
    token.kind == Kind::Parameter || (token.kind == Kind::Name && token.text.starts_with('$'))
}

impl<'r> Reader<'r> {
    pub(super) fn new(lexer: &'r Lexer, messages: &'r mut Messages) -> Self {
        let (file, globals, imports) = Default::default();
        Self { lexer, messages, file, globals, imports, expanded_lines: 0 }
    }

    /// A file's plain statements, and where each came from.
    pub(super) fn read(&mut self, unit: &Unit) -> (RawFile, Vec<Origin>) {
        self.file.path = unit.path.clone();
        for line in &unit.lines {
            self.line(unit, line);
        }
        let file = std::mem::take(&mut self.file);
        if let Some(open) = file.open_macro {
            self.messages
                .add(open.header.error(0, "Macro started but not ended (no .end_macro directive)".into()));
        }
        let mut exported = HashSet::new();
        for export in &file.exports {
            if !file.labels.contains(&export.name) || !exported.insert(&export.name) {
                self.messages.add(export.error("", "declared global label but not defined."));
            } else if !self.globals.insert(export.name.clone()) {
                self.messages.add(export.error("", "already defined as global in a different file."));
            }
        }
        for (imports, uses) in self.imports.iter_mut().zip([file.data_uses, file.code_uses]) {
            imports.extend(uses.into_iter().filter(|used| !file.labels.contains(&used.name)));
        }
        (RawFile::new(&*unit.path, file.plain), file.origins)
    }

    /// Reports the undefined names, and returns whether all is well. Of those in instructions, the tools
    /// report only the first, and only if nothing else is wrong.
    pub(super) fn finish(self) -> bool {
        let [in_data, in_code] = self.imports.each_ref().map(|imports| {
            let missing = imports.iter().filter(|used| !self.globals.contains(&used.name));
            missing.map(|used| used.error("Symbol ", "not found in symbol table."))
        });
        in_data.for_each(|error| self.messages.add(error));
        in_code.take((!self.messages.has_errors()).into()).for_each(|error| self.messages.add(error));
        !self.messages.has_errors()
    }

    pub(super) fn error(&mut self, line: &Line, column: usize, text: String) {
        self.messages.add(Message { calls: self.call_lines(), ..line.error(column, text) });
    }

    pub(super) fn warning(&mut self, line: &Line, column: usize, text: String) {
        self.messages.add(Message { is_warning: true, calls: self.call_lines(), ..line.error(column, text) });
    }

    /// An error whose message starts with the token.
    pub(super) fn blame(&mut self, line: &Line, token: &Token, text: &str) {
        self.error(line, token.column, format!("\"{}\" {text}", token.text));
    }

    fn call_lines(&self) -> Vec<usize> {
        self.file.calls.iter().map(|call| call.number).collect()
    }

    /// Hands a statement on to the assembler.
    pub(super) fn emit(&mut self, line: &Rc<Line>, statement: &str) -> &mut Origin {
        let file = &mut self.file;
        file.plain.extend([statement, "\n"]);
        let call = file.calls.first().map(|call| call.number);
        let origin = Origin { unit: file.path.clone(), line: line.clone(), call, basic_mnemonic: None };
        file.origins.push_mut(origin)
    }

    fn line(&mut self, unit: &Unit, line: &Rc<Line>) {
        let mut tokens = &line.tokens[..];
        if let Some(open) = &mut self.file.open_macro {
            if !matches!(tokens, [Token { kind: Kind::Directive(".macro" | ".end_macro"), .. }, ..]) {
                return open.body.push(line.clone());
            }
        } else if let Some(name) = label(tokens) {
            if !self.file.labels.insert(name.text.clone()) {
                self.error(line, name.column, format!("label \"{}\" already defined", name.text));
            }
            self.emit(line, &format!("{}:", name.text));
            tokens = &tokens[2..];
        }
        let Some((first, operands)) = tokens.split_first() else { return };
        let arguments = match operands {
            [open, inner @ .., close] if open.text == "(" && close.text == ")" => inner,
            _ => operands,
        };
        let mut macros = self.file.macros.iter().rev().filter(|known| known.name == first.text).peekable();
        let names_macro = macros.peek().is_some();
        let called = macros.find(|known| known.parameters.len() == arguments.len()).cloned();
        match first.kind {
            Kind::Directive(name) => self.directive(line, name, tokens),
            _ if let Some(called) = called => self.expand(unit, line, &called, arguments),
            Kind::Name if first.text.starts_with('.') => {
                let tool = self.lexer.rules.original.tool().name();
                let text = format!("{tool} does not recognize the {} directive.  Ignored.", first.text);
                self.warning(line, first.column, text);
            }
            _ if self.file.in_data => {
                let is_value = matches!(first.kind, Kind::Name | Kind::Integer(_) | Kind::Real | Kind::Text);
                if is_value || matches!(first.text.as_str(), "+" | "-") {
                    self.data(line, self.file.last_data.unwrap_or(".word"), tokens);
                }
            }
            Kind::Mnemonic => self.instruction(line, tokens),
            _ if names_macro => {
                let text = format!("forward reference or invalid parameters for macro \"{}\"", first.text);
                self.error(line, first.column, text);
            }
            _ => self.blame(line, first, "is not a recognized operator"),
        }
    }

    fn expand(&mut self, unit: &Unit, call: &Rc<Line>, called: &Macro, arguments: &[Token]) {
        let serial = self.file.expansions;
        self.file.expansions += 1;
        let is_same = |other: &Rc<Line>| (&other.file, other.number) == (&call.file, call.number);
        if self.file.calls.iter().any(is_same) || self.file.calls.len() == DEEPEST_CALL {
            return self.error(call, 0, "Detected a macro expansion loop (recursive reference). ".into());
        }
        self.expanded_lines += called.body.len() + 1;
        if self.expanded_lines > MOST_EXPANDED_LINES {
            return self.error(call, 0, format!("macros make more than {MOST_EXPANDED_LINES} lines"));
        }
        self.file.calls.push(call.clone());
        let labels: HashSet<&str> =
            called.body.iter().filter_map(|line| Some(&*label(&line.tokens)?.text)).collect();
        for written in &called.body {
            let mut line = Line::clone(written);
            line.replace(|token| match called.parameters.iter().position(|name| *name == token.text) {
                Some(index) => Some(arguments[index].text.clone()),
                None if is_parameter(token) => {
                    self.error(written, token.column, "Unknown macro parameter".into());
                    None
                }
                None => labels.contains(&*token.text).then(|| format!("{}_M{serial}", token.text)),
            });
            unit.substitute(&mut line, self.lexer, self.messages);
            if !self.messages.is_full() {
                self.line(unit, &line.into());
            }
        }
        self.file.calls.pop();
    }

    fn instruction(&mut self, line: &Rc<Line>, tokens: &[Token]) {
        let (forms, language) = (self.lexer.forms.of(&tokens[0].text), &self.lexer.language);
        let form = forms.iter().find(|form| form.mismatch(tokens, language).is_none()).unwrap_or(&forms[0]);
        if self.lexer.rules.basic_only && !form.is_basic {
            let text = "Extended (pseudo) instruction or format not permitted.  See Settings.";
            self.error(line, tokens[0].column, text.into());
        }
        if let Some((token, problem)) = form.mismatch(tokens, language) {
            return self.error(line, token.column, format!("\"{}\": {problem}", token.text));
        }
        let names = tokens[1..].iter().filter(|token| token.is_name());
        self.file.code_uses.extend(names.map(|name| Mention::new(line, name)));
        self.emit(line, &plain_instruction(tokens)).basic_mnemonic =
            form.is_basic.then(|| tokens[0].text.clone());
    }
}

/// An instruction with commas between its operands, and nothing between the parts of one.
fn plain_instruction(tokens: &[Token]) -> String {
    let mut plain = tokens[0].text.clone();
    for (index, [previous, token]) in tokens.array_windows().enumerate() {
        let is_offset = matches!(previous.kind, Kind::Integer(_) | Kind::Sign) || previous.is_name();
        plain += match token.text.as_str() {
            _ if index == 0 => " ",
            ")" | "+" => "",
            "(" if is_offset => "",
            _ if previous.kind == Kind::Sign && previous.text != ")" => "",
            _ => ", ",
        };
        plain += &token.plain();
    }
    plain
}
