//! A program with its names resolved and its definitions in order, as the type checker reads it.

use asmlab_core::Span;

use crate::types::{Constructor, Type};

/// An index into a table of [`Variable`]s. Each binding in a program has its own.
pub(crate) type Id = usize;

#[derive(Clone, Copy)]
pub(crate) struct Variable {
    /// Its name where it is bound. The compiler's own have none.
    pub(crate) name: Option<Span>,
    pub(crate) is_assigned: bool,
    pub(crate) is_top_level: bool,
}

impl Variable {
    pub(crate) const TEMPORARY: Self = Self { name: None, is_assigned: false, is_top_level: false };
}

pub(crate) struct Tree {
    pub(crate) body: Expression,
    pub(crate) variables: Vec<Variable>,
    /// Set if the body's value is `main`, which is then called.
    pub(crate) main: Option<Main>,
    /// The library's `World` and `GhostProgram`, and `Direction`.
    pub(crate) game_types: [Type; 3],
}

#[derive(Clone, Copy)]
pub(crate) struct Main {
    pub(crate) id: Id,
    pub(crate) name: Span,
    pub(crate) names_a_world: bool,
}

pub(crate) struct Expression {
    pub(crate) kind: Kind,
    pub(crate) parts: Vec<Expression>,
    pub(crate) span: Span,
}

/// Each says what the expression's parts are.
pub(crate) enum Kind {
    Integer(i32),
    Variable(Id),
    /// The operands.
    Builtin(Builtin),
    /// The function, and then the operands.
    Call,
    /// The body.
    Lambda(Vec<Pattern>),
    /// The function that the variable names, and then its first operands.
    Loop(Id),
    /// Tests and their results in turn, and last any result for when all fail.
    Cond,
    And,
    Or,
    /// The result.
    Block(Vec<Statement>),
    /// The value.
    Match(Vec<Clause>),
    /// The value.
    Set(Id),
    /// The expression.
    Annotated(Type),
    /// A fault with this message.
    Fail(String),
    /// A mistake that has been reported. Its parts may hold more.
    Invalid,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Builtin {
    Add,
    Subtract,
    Multiply,
    Divide,
    Compare(Comparison),
    Not,
    Ordinal,
    List,
    Tuple,
    Construct(Constructor),
    /// A record's field.
    Read(Constructor, usize),
    /// A record with another value in one field.
    Copy(Constructor, usize),
    Ref,
    Deref,
    SetRef,
    Print,
    /// Changes only the type. Only the library can name it.
    Cast,
    /// The same, of a value that is made of integers and pairs alone.
    Parts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

pub(crate) enum Statement {
    Do(Expression),
    Bind(Pattern, Expression),
    /// Functions that call each other.
    Functions(Vec<(Id, Expression)>),
    /// Checked, but not emitted.
    Unused(Box<Statement>),
}

pub(crate) struct Clause {
    pub(crate) pattern: Pattern,
    pub(crate) guard: Option<Expression>,
    pub(crate) body: Expression,
}

pub(crate) struct Pattern {
    pub(crate) shape: Shape,
    pub(crate) parts: Vec<Pattern>,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Any,
    Bind(Id),
    Integer(i32),
    Construct(Constructor),
    Or,
    Annotated(Type),
    /// A mistake that has been reported. Its parts may bind names.
    Invalid,
}

impl Kind {
    pub(crate) fn of(self, parts: Vec<Expression>, span: Span) -> Expression {
        Expression { kind: self, parts, span }
    }
}

impl Shape {
    pub(crate) fn of(self, parts: Vec<Pattern>, span: Span) -> Pattern {
        Pattern { shape: self, parts, span }
    }
}

impl Expression {
    /// Whether evaluating it plainly changes or prints something.
    pub(crate) fn has_effect(&self) -> bool {
        match &self.kind {
            Kind::Lambda(_) => false,
            Kind::Set(_) | Kind::Builtin(Builtin::SetRef | Builtin::Print) => true,
            Kind::Block(statements) if statements.iter().any(|it| matches!(it, Statement::Do(_))) => true,
            _ => self.parts.iter().any(Self::has_effect),
        }
    }

    /// Whether it is a function whose body [`Expression::has_effect`].
    pub(crate) fn acts_when_called(&self) -> bool {
        self.is_function() && self.parts.iter().any(|part| part.has_effect() || part.acts_when_called())
    }

    pub(crate) fn is_function(&self) -> bool {
        match self.kind {
            Kind::Annotated(_) => self.parts[0].is_function(),
            Kind::Lambda(_) => true,
            _ => false,
        }
    }
}

impl Pattern {
    pub(crate) fn variables(&self) -> Vec<Id> {
        let Shape::Bind(id) = self.shape else {
            return self.parts.iter().flat_map(Self::variables).collect();
        };
        vec![id]
    }
}
