//! The untyped code that the optimiser rewrites and the generator reads.

use asmlab_core::Span;
use asmlab_lambdaman::gcc::Opcode;

use crate::tree::{Id, Variable};
use crate::types::Type;

/// Unless its operation says otherwise, a node evaluates all its parts, in order.
#[derive(Clone)]
pub(crate) struct Code {
    pub(crate) op: Op,
    pub(crate) parts: Vec<Code>,
    pub(crate) span: Span,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Op {
    Integer(i32),
    Get(Id),
    Set(Id),
    /// Statements, and then the result. A statement is a `Let`, a `Functions`, or has an integer to discard.
    Block,
    Let(Id),
    /// `Let`s of lambdas, which see each other.
    Functions,
    /// Tests and their results in turn, and then the result for when all fail. A test is 0 or 1.
    Cond,
    Lambda(Vec<Id>),
    /// The operands, and then the function.
    Call,
    /// A body, in whose tail positions a `Jump` may start it again.
    Loop(Id),
    /// Stores its parts in these variables, all at once.
    Jump(Id, Vec<Id>),
    /// The instruction, after each part but the first.
    Arithmetic(Opcode),
    Not,
    Atom,
    /// Pairs nested to the right.
    Tuple,
    /// So many `CDR`s, and then perhaps a `CAR`.
    Path {
        cdrs: usize,
        car: bool,
    },
    /// The function that makes a cell.
    CellMaker,
    Deref,
    /// The value, and then the cell.
    Store,
    /// With an index into the notes.
    Print(usize),
    Fail(usize),
}

/// What an instruction means to a user.
pub(crate) enum Note {
    Prints(Type),
    Fails(String),
}

impl Op {
    pub(crate) fn of(self, parts: Vec<Code>, span: Span) -> Code {
        Code { op: self, parts, span }
    }

    pub(crate) fn at(self, span: Span) -> Code {
        self.of(Vec::new(), span)
    }

    pub(crate) fn on(self, part: Code) -> Code {
        let span = part.span;
        self.of(vec![part], span)
    }
}

impl Code {
    pub(crate) fn block(mut statements: Vec<Self>, result: Self) -> Self {
        if statements.is_empty() {
            return result;
        }
        let span = result.span;
        statements.push(result);
        Op::Block.of(statements, span)
    }

    /// Moves it out, leaving a constant.
    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(self, Op::Integer(0).at(self.span))
    }

    pub(crate) fn integer(&self) -> Option<i32> {
        if let Op::Integer(number) = self.op { Some(number) } else { None }
    }

    pub(crate) fn is_lambda(&self) -> bool {
        matches!(self.op, Op::Lambda(_))
    }

    /// Whether `test` holds for this node or any inside it.
    pub(crate) fn any(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        test(self) || self.parts.iter().any(|part| part.any(test))
    }

    /// Whether it reads or writes a variable for which `test` holds.
    pub(crate) fn mentions(&self, test: &dyn Fn(Id) -> bool) -> bool {
        self.any(&mut |it| matches!(it.op, Op::Get(id) | Op::Set(id) if test(id)))
    }

    /// The variables and the lambdas of an [`Op::Functions`].
    pub(crate) fn members(&self) -> impl Iterator<Item = (Id, &Self)> {
        self.parts
            .iter()
            .filter_map(|it| if let Op::Let(id) = it.op { Some((id, &it.parts[0])) } else { None })
    }

    /// Its nodes, with a long path counting as several.
    pub(crate) fn size(&self) -> usize {
        let own = if let Op::Path { cdrs, .. } = self.op { 1 + cdrs / 4 } else { 1 };
        own + self.parts.iter().map(Self::size).sum::<usize>()
    }

    pub(crate) fn height(&self) -> usize {
        1 + self.parts.iter().map(Self::height).max().unwrap_or(0)
    }

    /// Whether the operation itself gives the same result whenever it runs, and does nothing else.
    pub(crate) fn is_timeless_step(&self, variables: &[Variable]) -> bool {
        match self.op {
            Op::Get(id) => !variables[id].is_assigned,
            Op::Arithmetic(Opcode::Div) => self.parts[1].integer().is_some_and(|divisor| divisor != 0),
            Op::Integer(_) | Op::Arithmetic(_) | Op::Not | Op::Cond => true,
            Op::Atom | Op::Tuple | Op::Path { .. } => true,
            _ => false,
        }
    }

    /// Whether it may be evaluated later instead, or twice.
    pub(crate) fn is_timeless(&self, variables: &[Variable]) -> bool {
        !self.any(&mut |node| !node.is_timeless_step(variables))
    }

    /// Whether it need not be evaluated if its value is unused.
    pub(crate) fn is_pure(&self, variables: &[Variable]) -> bool {
        let is_harmless = matches!(
            self.op,
            Op::Get(_) | Op::Block | Op::Let(_) | Op::Functions | Op::CellMaker | Op::Deref
        );
        self.is_lambda()
            || ((is_harmless || self.is_timeless_step(variables))
                && self.parts.iter().all(|it| it.is_pure(variables)))
    }
}

/// How a variable is used.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    /// Reads and writes.
    pub(crate) count: usize,
    /// Those that only look inside a pair.
    pub(crate) inspections: usize,
    /// Whether a function inside the one that binds it uses it.
    pub(crate) is_captured: bool,
    /// How many functions enclose its binding.
    depth: usize,
}

pub(crate) fn census(code: &Code, variables: &[Variable]) -> Vec<Usage> {
    let mut usages = vec![Usage::default(); variables.len()];
    count(code, 0, &mut usages);
    usages
}

fn count(code: &Code, mut depth: usize, usages: &mut [Usage]) {
    match &code.op {
        Op::Get(id) | Op::Set(id) => {
            usages[*id].count += 1;
            usages[*id].is_captured |= usages[*id].depth < depth;
        }
        Op::Let(id) => usages[*id].depth = depth,
        Op::Lambda(parameters) => {
            depth += 1;
            parameters.iter().for_each(|&id| usages[id].depth = depth);
        }
        Op::Functions => code.members().for_each(|(id, _)| usages[id].depth = depth),
        Op::Jump(_, targets) => targets.iter().for_each(|&id| usages[id].count += 1),
        Op::Path { .. } | Op::Atom => {
            if let Op::Get(id) = code.parts[0].op {
                usages[id].inspections += 1;
            }
        }
        _ => {}
    }
    code.parts.iter().for_each(|part| count(part, depth, usages));
}
