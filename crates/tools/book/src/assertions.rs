//! Comments such as `; ASSERT BC=0102h`, which say what a register holds when a run passes them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use asmlab_core::text::quoted;
use asmlab_core::{
    Address, BootOptions, Diagnostic, Effects, Machine, Program, Sources, Span, Subject, Target,
    pattern_within,
};
use asmlab_expect::{Quantity, register};
use asmlab_session::{Session, Watcher};

use crate::Image;
use crate::block_end::Passage;

pub(crate) const WORD: &str = "ASSERT ";

/// An assertion, in a form that is the same in each assembly of its block.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub(crate) file: String,
    pub(crate) line: usize,
    pub(crate) text: String,
}

impl Spot {
    fn of(span: Span, sources: &Sources) -> Self {
        let (file, text) = (sources.file(span.file).name.clone(), sources.text(span).to_owned());
        Self { file, line: sources.line_of(span), text }
    }
}

struct Assertion {
    /// The comment, from its first word on.
    span: Span,
    /// Its block, if that is a run block.
    run: Option<usize>,
    /// The only way on which it is passed, unless a label comes before it.
    passage: Option<Passage>,
    register: Subject,
    pattern: u64,
}

/// Those of a program, by the address that the run is at when it passes them.
#[derive(Default)]
pub(crate) struct Assertions {
    all: BTreeMap<Address, Vec<Assertion>>,
    /// The run blocks that have any. `None` stands for the other blocks, which every run may call.
    holders: BTreeSet<Option<usize>>,
}

impl Assertions {
    /// Also gives an error for each that cannot be checked, and a warning for each comment that is nearly one.
    pub(crate) fn of(
        target: &dyn Target,
        image: &Image,
        is_run: impl Fn(usize) -> bool,
    ) -> (Self, Vec<Diagnostic>) {
        let (mut found, mut mistakes, program) = (Self::default(), Vec::new(), &image.program);
        for (&block, &whole) in &image.spans {
            let spans = comments(target.facts().comment_marker, program, whole);
            mistakes.extend(near_misses(target, program, whole, &spans));
            for span in spans {
                let read = read(target, program, &program.sources.text(span)[WORD.len()..]).and_then(
                    |(register, pattern)| {
                        let (address, passage) =
                            place(target, image, block, span).ok_or("its block has no instruction")?;
                        let run = is_run(block).then_some(block);
                        Ok((address, Assertion { span, run, passage, register, pattern }))
                    },
                );
                match read {
                    Ok((address, assertion)) => {
                        found.holders.insert(assertion.run);
                        found.all.entry(address).or_default().push(assertion);
                    }
                    Err(cause) => {
                        mistakes.push(Diagnostic::error(span, format!("this cannot be checked: {cause}")))
                    }
                }
            }
        }
        (found, mistakes)
    }

    /// Those in a block's text.
    pub(crate) fn within(&self, block: Option<&Span>, sources: &Sources) -> Vec<Spot> {
        let is_within = |span: &Span| {
            block.is_some_and(|it| it.file == span.file && (it.start..it.end).contains(&span.start))
        };
        self.all
            .values()
            .flatten()
            .map(|it| it.span)
            .filter(is_within)
            .map(|it| Spot::of(it, sources))
            .collect()
    }

    /// `None` if a block's run can pass none, and so keeps its full speed.
    pub(crate) fn watcher(self: &Rc<Self>, block: usize) -> Option<Asserter> {
        let is_needed = [None, Some(block)].iter().any(|holder| self.holders.contains(holder));
        is_needed.then(|| Asserter {
            assertions: self.clone(),
            block,
            passed: BTreeMap::new(),
            coming: Vec::new(),
        })
    }
}

/// A comment that starts with the word and has no `=` is prose.
fn comments(marker: &str, program: &Program, block: Span) -> Vec<Span> {
    let text = program.sources.text(block);
    let comment = |(at, _)| {
        let before = text[..at].rsplit('\n').next()?.trim_end().strip_suffix(marker)?;
        let own = text[at..].lines().next()?.split(marker).next()?.trim_end();
        let start = block.start as usize + at;
        (own.contains('=') && before.matches('"').count() % 2 == 0)
            .then(|| Span::new(block.file, start..start + own.len()))
    };
    text.match_indices(WORD).filter_map(comment).collect()
}

/// Warns of the comments that say `assert REGISTER=VALUE` in another form or place than the `real` ones do.
fn near_misses(target: &dyn Target, program: &Program, block: Span, real: &[Span]) -> Vec<Diagnostic> {
    let (text, marker, word) = (program.sources.text(block), target.facts().comment_marker, WORD.trim_end());
    let miss = |(at, _)| {
        let (before, start) = (text[..at].rsplit('\n').next()?, block.start as usize + at);
        let own = text[at..].lines().next()?.split(marker).next()?.trim_end();
        let claim = own[word.len()..].strip_prefix([':', ' ', '\t'])?;
        let opens_comment =
            |mark| before.match_indices(mark).any(|(at, _)| before[..at].matches('"').count() % 2 == 0);
        let is_comment =
            [marker, "//"].into_iter().any(opens_comment) || before.trim_start().starts_with('*');
        if !is_comment || real.iter().any(|span| span.start as usize == start) {
            return None;
        }
        // More words may follow the value.
        let (name, value) = claim.split_once('=')?;
        let value = value.trim_start_matches('=').split_whitespace().next()?.trim_end_matches([',', '.']);
        let claim = format!("{}={value}", name.trim());
        // A number that does not fit in the register makes a false claim too.
        let is_number = matches!(Quantity::parse(value), Quantity::Number(_));
        read(target, program, &format!("{name}={}", if is_number { "0" } else { value })).ok()?;
        let warning = Diagnostic::warning(
            Span::new(block.file, start..start + own.len()),
            "this is not checked, as it is not written as an assertion",
        );
        Some(warning.with_help(format!("make the whole comment `{marker} {WORD}{claim}`")))
    };
    text.to_ascii_uppercase().match_indices(word).filter_map(miss).collect()
}

/// Reads `REGISTER=VALUE`. The error is a cause, for a message.
fn read(target: &dyn Target, program: &Program, claim: &str) -> Result<(Subject, u64), String> {
    let (name, value) = claim.split_once('=').unwrap_or_default();
    let (name, value) = (name.trim(), value.trim_start_matches('=').trim());
    let blank = target.boot(Arc::default(), &BootOptions::default())?;
    let form = |cause| format!("{cause}; write it as `ASSERT REGISTER=VALUE`");
    let (subject, _, bits) = register(target, blank.as_ref(), name).map_err(form)?;
    let number = match (Quantity::parse(value), value.as_bytes()) {
        (_, &[b'\'', character, b'\'']) => Some(character.into()),
        (Quantity::Number(number), _) => Some(number),
        (Quantity::Named(label, distance), _) => {
            program.address(&label).map(|it| u64::from(it).wrapping_add(distance))
        }
        _ => None,
    };
    let number = number.ok_or_else(|| format!("{} is neither a number nor a label", quoted(value)))?;
    let pattern = pattern_within(number, bits)
        .ok_or_else(|| format!("{} does not fit in {}", quoted(value), quoted(name)))?;
    Ok((subject, pattern))
}

/// It comes after the instruction before it, and that may be on its own line.
fn place(
    target: &dyn Target,
    image: &Image,
    block: usize,
    comment: Span,
) -> Option<(Address, Option<Passage>)> {
    let (code, program) = (image.code_of(block), &image.program);
    let (before, after) = code.split_at(code.partition_point(|(site, _)| site.start < comment.start));
    let next = after.first().map(|(_, placed)| (placed.address, None));
    let Some(&(site, last)) = before.last() else { return next };
    let between =
        program.sources.text(Span { start: site.end.min(comment.start), end: comment.start, ..comment });
    let is_code =
        |line: &str| !line.trim().is_empty() && !line.trim().starts_with(target.facts().comment_marker);
    match Passage::after(target.facts(), program, last) {
        Some(passage) if next.is_none() || !between.lines().skip(1).any(is_code) => {
            Some((passage.end(), Some(passage)))
        }
        _ if between.contains('\n') && next.is_some() => next,
        // Nothing runs after a halt or a jump, so it is about the moment before.
        _ => Some((last.address, None)),
    }
}

/// The pattern that was found in place of the right one, and its width.
type Wrong = Option<(u64, u8)>;

/// Checks the assertions that a run passes.
#[derive(Clone)]
pub(crate) struct Asserter {
    assertions: Rc<Assertions>,
    block: usize,
    /// For each, what was first wrong.
    passed: BTreeMap<Span, Wrong>,
    /// Those before the next instruction, which count only if that is run.
    coming: Vec<(Span, Wrong)>,
}

impl Asserter {
    /// Those at the machine's next instruction that are `wanted`, each with what is wrong.
    fn judge(
        &self,
        machine: &dyn Machine,
        is_wanted: impl Fn(&Option<Passage>) -> bool,
    ) -> Vec<(Span, Wrong)> {
        let here =
            self.assertions.all.get(&machine.pc()).into_iter().flatten().filter(|it| is_wanted(&it.passage));
        here.map(|it| {
            (it.span, it.register.pattern(machine, false).filter(|&(found, _)| found != it.pattern))
        })
        .collect()
    }

    /// Those that a run has come to.
    pub(crate) fn passed(session: &Session) -> Vec<Spot> {
        let spans = session.watchers.get::<Self>().into_iter().flat_map(|watcher| watcher.passed.keys());
        spans.map(|&span| Spot::of(span, &session.program.sources)).collect()
    }

    /// Those that were false, and those of the run's own block that it never came to, each with its message.
    pub(crate) fn failures(session: &Session) -> Vec<(Spot, String)> {
        let (Some(watcher), sources) = (session.watchers.get::<Self>(), &session.program.sources) else {
            return Vec::new();
        };
        let failure = |assertion: &Assertion| {
            let own =
                format!("{} at {}", quoted(sources.text(assertion.span)), sources.place(assertion.span));
            match watcher.passed.get(&assertion.span) {
                Some(wrong) => wrong.map(|(found, bits)| {
                    format!(
                        "{own} is false: the register holds {found:#0width$x} ({found})",
                        width = 2 + usize::from(bits / 4)
                    )
                }),
                None => {
                    (assertion.run == Some(watcher.block)).then(|| format!("the run never comes to {own}"))
                }
            }
        };
        let placed = |it: &Assertion| failure(it).map(|message| (Spot::of(it.span, sources), message));
        watcher.assertions.all.values().flatten().filter_map(placed).collect()
    }
}

impl Watcher for Asserter {
    fn prepare(&mut self, machine: &dyn Machine) {
        self.coming = self.judge(machine, Option::is_none);
    }

    fn see(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        let after =
            self.judge(machine, |passage| passage.as_ref().is_some_and(|it| it.is_taken(effects, machine)));
        for (span, wrong) in self.coming.drain(..).chain(after) {
            let first = self.passed.entry(span).or_default();
            *first = first.or(wrong);
        }
        true
    }
}
