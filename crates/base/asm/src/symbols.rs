//! Symbols: a global scope, a private one for each top-level file, and blocks that nest within those.

use asmlab_core::{Diagnostic, ExpansionId, FileId, Meaning, Sorting, Span, Symbol};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::formulas::{Formula, Formulas, Part, Traced};
use crate::{Assembler, Export, Token, Value};

/// Comes between a numeric label and its serial number. No source can spell it in a name.
pub(crate) const SERIAL: char = '\u{2}';

/// How a name is tied to its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// It names a place in the program.
    Label,
    /// It is given a value once.
    Constant,
    /// It may be given another value later.
    Variable,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Scope {
    #[default]
    Global,
    File(FileId),
    /// A block, by its serial number in the pass.
    Block(u32),
}

impl Scope {
    pub(crate) fn file(self) -> Option<FileId> {
        if let Self::File(file) = self { Some(file) } else { None }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Definition<'a> {
    pub(crate) value: Value,
    /// The name as it was written there.
    pub(crate) spelling: &'a str,
    pub(crate) span: Span,
    pub(crate) binding: Binding,
    pub(crate) weak: bool,
    /// The top-level file that made it.
    pub(crate) home: Scope,
    /// How this pass came by the value, if through a name that it read early.
    pub(crate) formula: Option<Formula>,
    /// Whether it is left over from the last pass.
    pub(crate) is_early: bool,
}

impl<'a> Definition<'a> {
    /// One that belongs to no file, and yields to no other.
    pub(crate) fn new(Token { text, span, .. }: Token<'a>, value: Value, binding: Binding) -> Self {
        let home = Scope::Global;
        Self { value, spelling: text, span, binding, weak: false, home, formula: None, is_early: false }
    }
}

#[derive(Default)]
pub(crate) struct Entry<'a> {
    pub(crate) current: Option<Definition<'a>>,
    /// The definition at the end of the last pass.
    previous: Option<Definition<'a>>,
    /// Whether this pass relied on `previous`.
    pub(crate) read_early: bool,
    /// Whether another file than its own used it.
    pub(crate) imported: bool,
    /// Whether another file's definition takes precedence.
    pub(crate) weak: bool,
}

impl<'a> Entry<'a> {
    pub(crate) fn read(&mut self) -> Option<Definition<'a>> {
        if self.current.is_none_or(|definition| definition.weak) {
            self.read_early = true;
            return self.previous;
        }
        self.current
    }
}

pub(crate) struct Unresolved<'a> {
    pub(crate) name: Token<'a>,
    pub(crate) key: &'a str,
    pub(crate) scope: Scope,
    pub(crate) block: Option<u32>,
    pub(crate) expansion: Option<ExpansionId>,
    /// Where the file makes the name an equivalent, too late for this use.
    pub(crate) late_equivalent: Option<Span>,
}

#[derive(Default)]
pub(crate) struct Symbols<'a> {
    /// Kept in the order of the source, so that a pass over a long one reads memory in order.
    pub(crate) entries: IndexMap<(Scope, &'a str), Entry<'a>, FxBuildHasher>,
    /// The current top-level file.
    pub(crate) scope: Scope,
    /// The innermost open block.
    block: Option<u32>,
    /// The block around each block so far.
    outer_blocks: Vec<Option<u32>>,
    /// For each name in upper case, the only way that definitions spell it, or `None` if there are several.
    spellings: FxHashMap<String, Option<&'a str>>,
    spellings_changed: bool,
    /// Whether this pass asked for a name in another case.
    read_spellings: bool,
    pub(crate) exports: Vec<(Token<'a>, Export)>,
    /// How often each numeric label has been defined in this file.
    serials: FxHashMap<&'a str, u32>,
    pub(crate) unresolved: Vec<Unresolved<'a>>,
    /// The names of equivalents, which an undefined name may be a misspelling of.
    pub(crate) equivalents: Vec<&'a str>,
    pub(crate) formulas: Formulas<'a>,
}

impl<'a> Symbols<'a> {
    pub(crate) fn begin_pass(&mut self) {
        for entry in self.entries.values_mut() {
            let previous = entry.current.map(|definition| Definition { is_early: true, ..definition });
            *entry = Entry { previous, weak: entry.weak, ..Entry::default() };
        }
        self.formulas.begin_pass();
        self.unresolved.clear();
        self.equivalents.clear();
        self.outer_blocks.clear();
        (self.spellings_changed, self.read_spellings) = (false, false);
    }

    pub(crate) fn begin_file(&mut self, file: FileId) {
        (self.scope, self.block) = (Scope::File(file), None);
        self.serials.clear();
    }

    /// The first symbol that this pass used early and then gave another value.
    pub(crate) fn unsettled(&self) -> Option<(Span, &'a str)> {
        let value = |definition: Option<Definition<'a>>| definition.map(|definition| definition.value);
        let read_early = self.entries.iter().filter(|(_, entry)| entry.read_early);
        let changed = read_early.filter(|(_, entry)| value(entry.current) != value(entry.previous));
        changed.filter_map(|(&(_, name), entry)| Some((entry.current.or(entry.previous)?.span, name))).min()
    }

    /// Whether another pass could resolve a name differently, now that all spellings are known.
    pub(crate) fn may_match_another_case(&self) -> bool {
        self.spellings_changed && self.read_spellings
    }

    /// The scopes that can be seen from a block of a file, from the inside out.
    pub(crate) fn visible(&self, file: Scope, block: Option<u32>) -> impl Iterator<Item = Scope> {
        let blocks = std::iter::successors(block, |&block| self.outer_blocks[block as usize]);
        blocks.map(Scope::Block).chain([file, Scope::Global])
    }

    fn find_in_another_case(&mut self, name: &str) -> Option<Definition<'a>> {
        self.read_spellings = true;
        self.find((*self.spellings.get(&name.to_ascii_uppercase())?)?)
    }

    fn note_spelling(&mut self, name: &'a str) {
        let known = self.spellings.len();
        let only = self.spellings.entry(name.to_ascii_uppercase()).or_insert(Some(name));
        self.spellings_changed |=
            only.take_if(|only| *only != name).is_some() || self.spellings.len() > known;
    }

    fn find(&mut self, name: &'a str) -> Option<Definition<'a>> {
        let mut block = self.block;
        while let Some(serial) = block {
            if let Some(definition) = self.entries.entry((Scope::Block(serial), name)).or_default().read() {
                return Some(definition);
            }
            block = self.outer_blocks[serial as usize];
        }
        let private = self.entries.entry((self.scope, name)).or_default().read();
        if private.is_some_and(|definition| !definition.weak) {
            return private;
        }
        let entry = self.entries.entry((Scope::Global, name)).or_default();
        let global = entry.read();
        entry.imported |= global.is_some_and(|definition| definition.home != self.scope);
        global
    }

    pub(crate) fn defined(&self, scope: Scope, name: &'a str) -> Option<Definition<'a>> {
        self.entries.get(&(scope, name))?.current
    }

    pub(crate) fn labels(&self) -> Vec<Symbol> {
        let globals = self.entries.iter().filter(|((scope, _), _)| *scope == Scope::Global);
        let globals: FxHashMap<_, _> =
            globals.filter_map(|((_, name), entry)| Some((*name, entry.current?.span))).collect();
        let mut labels: Vec<(Span, Symbol)> = (self.entries.iter())
            .filter_map(|(&(scope, name), entry)| {
                let label =
                    entry.current.filter(|d| d.binding == Binding::Label && !name.contains(SERIAL))?;
                let global = globals.get(name) == Some(&label.span);
                let symbol =
                    Symbol { name: label.spelling.to_owned(), address: label.value.number as u32, global };
                (scope == Scope::Global || !global).then_some((label.span, symbol))
            })
            .collect();
        labels.order_by(|(a_span, a), (b_span, b)| {
            (a.address, a_span, &a.name).cmp(&(b.address, b_span, &b.name))
        });
        labels.into_iter().map(|(_, symbol)| symbol).collect()
    }

    pub(crate) fn constants(&self) -> impl Iterator<Item = (String, String)> {
        let definitions = self.entries.values().filter_map(|entry| entry.current);
        definitions
            .filter(|definition| definition.binding != Binding::Label && !definition.spelling.contains(' '))
            .map(|definition| (definition.spelling.to_owned(), definition.value.number.to_string()))
    }
}

impl<'a> Assembler<'a> {
    /// The value of a name. One that is never defined is reported at the end.
    pub fn lookup(&mut self, name: Token<'a>) -> Value {
        let traced = self.lookup_traced(name);
        self.symbols.formulas.hand_out(traced)
    }

    pub(crate) fn lookup_traced(&mut self, name: Token<'a>) -> Traced {
        let key = self.canonical(name.text);
        let forgives_case = self.syntax.forgives_case && !self.is_strict();
        let symbols = &mut self.symbols;
        let found = symbols.find(key).or_else(|| forgives_case.then(|| symbols.find_in_another_case(key))?);
        let (scope, block) = (symbols.scope, symbols.block);
        let formula = match found {
            Some(definition) if !definition.is_early => definition.formula,
            Some(definition) if forgives_case && self.symbols.formulas.is_on => {
                let key = self.canonical(definition.spelling);
                self.symbols.formulas.add(Part::Early(key, scope, block))
            }
            _ => self.symbols.formulas.add(Part::Early(key, scope, block)),
        };
        let value = found.map(|definition| self.refer(name, definition)).unwrap_or_else(|| {
            let expansion = self.input.expansion();
            let used = Unresolved { name, key, scope, block, expansion, late_equivalent: None };
            self.symbols.unresolved.push(used);
            Value::UNKNOWN
        });
        (value, formula)
    }

    fn refer(&mut self, name: Token, definition: Definition) -> Value {
        if self.options.records_references {
            self.program.references.insert(name.span, definition.span);
        }
        definition.value
    }

    pub(crate) fn note_definition(&mut self, name: Token, meaning: impl FnOnce(&Self) -> Meaning) {
        if self.options.records_references {
            let meaning = meaning(self);
            self.program.definitions.entry(name.span).or_insert(meaning);
        }
    }

    /// The value of a name that need not exist, wherever it is defined.
    pub fn try_lookup(&mut self, name: &'a str) -> Option<Value> {
        self.symbols.find(self.canonical(name)).map(|definition| definition.value)
    }

    /// Whether a name has been defined above this line.
    pub fn is_defined_above(&self, name: &'a str) -> bool {
        self.layout.is_floating(name) || self.nearest_above(self.canonical(name)).is_some()
    }

    /// [`Assembler::lookup`], and whether the name has been defined above this line.
    pub fn lookup_with_order(&mut self, name: Token<'a>) -> (Value, bool) {
        let key = self.canonical(name.text);
        let own =
            self.symbols.block.is_none().then(|| self.symbols.defined(self.symbols.scope, key)).flatten();
        match own.filter(|definition| !definition.weak) {
            Some(definition) => {
                let value = self.refer(name, definition);
                (self.symbols.formulas.hand_out((value, definition.formula)), true)
            }
            None => (self.lookup(name), self.is_defined_above(name.text)),
        }
    }

    /// Whether a name has been given this very value above this line, which some dialects let a source repeat.
    pub fn is_defined_as(&self, name: &'a str, value: Value) -> bool {
        self.nearest_above(self.canonical(name)).is_some_and(|(_, old)| old.value.number == value.number)
    }

    fn nearest_above(&self, key: &'a str) -> Option<(Scope, Definition<'a>)> {
        let mut scopes = self.symbols.visible(self.symbols.scope, self.symbols.block);
        scopes.find_map(|scope| Some((scope, self.symbols.defined(scope, key)?)))
    }

    /// Starts a block, whose names hide those outside it and cannot be seen from there.
    pub fn open_block(&mut self) {
        let serial = self.symbols.outer_blocks.len() as u32;
        self.symbols.outer_blocks.push(self.symbols.block.replace(serial));
    }

    pub fn close_block(&mut self) {
        self.symbols.block = self.symbols.block.and_then(|block| self.symbols.outer_blocks[block as usize]);
    }

    /// Defines or looks up names as if no block were open.
    pub fn outside_blocks<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let block = self.symbols.block.take();
        let result = action(self);
        self.symbols.block = block;
        result
    }

    /// Defines a name in the current block or file. A variable of an outer one is changed where it is.
    pub fn define(&mut self, name: Token<'a>, value: Value, binding: Binding) {
        let (home, key) = (self.symbols.scope, self.canonical(name.text));
        let scope = match self.symbols.block.map(|block| (block, self.nearest_above(key))) {
            None => home,
            Some((_, Some((scope, old)))) if [old.binding, binding] == [Binding::Variable; 2] => scope,
            Some((block, _)) => Scope::Block(block),
        };
        if self.syntax.forgives_case {
            self.symbols.note_spelling(key);
        }
        self.note_definition(name, |_| match binding {
            Binding::Label => Meaning::Label(value.number as u32),
            Binding::Constant => Meaning::Constant(value.number),
            Binding::Variable => Meaning::Counter(value.number),
        });
        let formula = if binding == Binding::Label { None } else { self.symbols.formulas.keep(value) };
        let Entry { current, weak, .. } = self.symbols.entries.entry((scope, key)).or_default();
        let definition = Definition { weak: *weak, home, formula, ..Definition::new(name, value, binding) };
        match *current {
            Some(first) if first.binding != Binding::Variable || binding != Binding::Variable => {
                let error = name.blame("is defined twice");
                if first.span == name.span {
                    return self.report(error.with_note("this line is read more than once"));
                }
                let error = error.with_related(first.span, "first defined here");
                let is_same = first.spelling == name.text;
                self.report(if is_same { error } else { error.with_note("these spellings are one name") });
            }
            _ => *current = Some(definition),
        }
    }

    /// The name under which to define the next label called `digits`, which `1b` and `1f` refer to.
    pub fn next_numeric_label(&mut self, digits: Token<'a>) -> Token<'a> {
        let serial = self.symbols.serials.entry(digits.text).or_default();
        *serial += 1;
        let name = format!("{}{SERIAL}{serial}", digits.text);
        Token { text: self.keep(&name), ..digits }
    }

    /// Whether a label called `digits` has been defined above this line.
    pub fn has_numeric_label(&self, digits: &str) -> bool {
        self.symbols.serials.contains_key(digits)
    }

    /// The value of `1b` or `1f`; `None` if the token is not of that form.
    pub fn numeric_label(&mut self, token: Token<'a>) -> Option<Value> {
        let digits =
            token.text.strip_suffix(['b', 'f']).filter(|it| it.bytes().all(|b| b.is_ascii_digit()))?;
        let forward = token.text.ends_with('f');
        let serial = self.symbols.serials.get(digits).copied().unwrap_or(0) + u32::from(forward);
        let name = self.keep(&format!("{digits}{SERIAL}{serial}"));
        Some(self.symbols.find(name).map(|definition| self.refer(token, definition)).unwrap_or_else(|| {
            let side = if forward { "after" } else { "before" };
            let message = format!("there is no label `{digits}:` {side} this line");
            self.report(Diagnostic::error(token.span, message));
            Value::UNKNOWN
        }))
    }
}
