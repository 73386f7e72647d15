//! Hindley-Milner inference. The expected type is passed down, so an error lands on the smallest expression.

mod calls;
mod coverage;
mod entry;
mod mismatch;
mod player_parts;

use asmlab_core::{Sources, Span};
use rustc_hash::FxHashMap;

use self::coverage::Coverage;
pub(crate) use self::entry::Entry;
use self::mismatch::Reason;
use crate::report::Report;
use crate::tree::{Builtin, Clause, Expression, Id, Kind, Pattern, Shape, Statement, Tree, Variable};
use crate::types::{Head, Type, Types};

/// What the later stages need to know of a program's types.
pub(crate) struct Checked {
    pub(crate) entry: Entry,
    /// The type of the operand of each `print`.
    pub(crate) printed: FxHashMap<Span, Type>,
    pub(crate) variable_types: Vec<Type>,
}

struct Checker<'c> {
    sources: &'c Sources,
    types: &'c mut Types,
    report: &'c mut Report,
    variables: &'c [Variable],
    variable_types: Vec<Type>,
    /// It keeps one type, so that a `print` in a player's `main` knows the types of the parameters.
    main: Option<Id>,
    /// How many definitions that may be generalised enclose the present expression.
    level: u32,
    /// What the variables written in annotations stand for.
    annotated: FxHashMap<Type, Type>,
    printed: FxHashMap<Span, Type>,
    coverage: Coverage,
    has_reported_overflow: bool,
}

pub(crate) fn check(tree: &Tree, sources: &Sources, types: &mut Types, report: &mut Report) -> Checked {
    let mut checker = Checker {
        has_reported_overflow: types.has_overflowed,
        sources,
        types,
        report,
        variables: &tree.variables,
        variable_types: vec![Type::UNIT; tree.variables.len()],
        main: tree.main.map(|main| main.id),
        level: 0,
        annotated: FxHashMap::default(),
        printed: FxHashMap::default(),
        coverage: Coverage::default(),
    };
    let value = checker.infer(&tree.body);
    let entry = checker.entry(tree, value);
    checker.notice_overflow(tree.body.span);
    Checked { entry, printed: checker.printed, variable_types: checker.variable_types }
}

impl Checker<'_> {
    fn fresh(&mut self) -> Type {
        self.types.variable(self.level)
    }

    fn instance(&mut self, of: Type) -> Type {
        self.types.instantiate(of, self.level, &mut FxHashMap::default())
    }

    fn annotation(&mut self, written: Type) -> Type {
        let meant = self.types.instantiate(written, self.level, &mut self.annotated);
        // An inner definition that shares a variable with this annotation may have generalised it.
        self.instance(meant)
    }

    fn infer(&mut self, expression: &Expression) -> Type {
        let found = self.fresh();
        self.check(expression, found, Reason::None);
        found
    }

    fn check(&mut self, expression: &Expression, expected: Type, reason: Reason) {
        let (parts, span) = (&expression.parts[..], expression.span);
        match &expression.kind {
            Kind::Integer(_) => self.expect(Type::INT, expected, span, reason),
            Kind::Variable(id) => {
                let found = self.instance(self.variable_types[*id]);
                self.expect(found, expected, span, reason);
            }
            Kind::Builtin(builtin) => self.builtin(*builtin, expression, expected, reason),
            Kind::Call => self.call(expression, expected, reason),
            Kind::Lambda(parameters) => self.lambda(parameters, expression, expected, reason),
            Kind::Loop(id) => {
                let starts: Vec<Type> = parts[1..].iter().map(|start| self.infer(start)).collect();
                self.variable_types[*id] = self.types.function(&starts, expected);
                self.check(&parts[0], self.variable_types[*id], Reason::None);
            }
            Kind::Cond => self.cond(expression, expected, reason),
            Kind::And | Kind::Or => {
                parts.iter().for_each(|test| self.check(test, Type::BOOL, Reason::Test));
                self.expect(Type::BOOL, expected, span, reason);
            }
            Kind::Block(statements) => {
                statements.iter().for_each(|statement| self.statement(statement));
                self.check(&parts[0], expected, reason);
            }
            Kind::Match(clauses) => self.match_clauses(clauses, &parts[0], expected, reason),
            Kind::Set(id) => {
                self.check(&parts[0], self.variable_types[*id], Reason::Assigned(*id));
                self.expect(Type::UNIT, expected, span, reason);
            }
            Kind::Annotated(written) => {
                let stated = self.annotation(*written);
                self.expect(stated, expected, span, reason);
                self.check(&parts[0], stated, Reason::Annotation);
            }
            Kind::Fail(_) => {}
            Kind::Invalid => parts.iter().for_each(|part| _ = self.infer(part)),
        }
        self.notice_overflow(span);
    }

    fn notice_overflow(&mut self, span: Span) {
        if self.types.has_overflowed && !std::mem::replace(&mut self.has_reported_overflow, true) {
            let help = "give its parts names with `define-record` or `define-type`";
            self.report.error(span, "the type of this expression is too large", help);
        }
    }

    fn lambda(&mut self, parameters: &[Pattern], lambda: &Expression, expected: Type, reason: Reason) {
        let found = self.fresh_function(parameters.len());
        let fits = self.types.unify(found, expected).is_ok();
        let parts = self.types.parts(found, Head::Function).unwrap_or_default().to_vec();
        parameters.iter().zip(&parts).for_each(|(parameter, &of)| self.irrefutable(parameter, of));
        self.check(&lambda.parts[0], parts[parameters.len()], Reason::None);
        if !fits {
            self.expect(found, expected, lambda.span, reason);
        }
    }

    fn fresh_function(&mut self, parameters: usize) -> Type {
        let parts = (0..=parameters).map(|_| self.fresh()).collect();
        self.types.apply(Head::Function, parts)
    }

    /// Why the branches after `first` must have the type `expected`, given that nothing has been checked yet.
    fn reason_of_later_branches(&self, first: &Expression, expected: Type, reason: Reason) -> Reason {
        if self.types.is_unknown(expected) { Reason::Branch(first.span) } else { reason }
    }

    fn cond(&mut self, cond: &Expression, expected: Type, reason: Reason) {
        let has_else = cond.parts.len() % 2 == 1;
        let errors = self.report.errors;
        let (result, mut why) = if has_else { (expected, reason) } else { (Type::UNIT, Reason::NoElse) };
        for (index, arm) in cond.parts.chunks(2).enumerate() {
            if let [test, _] = arm {
                self.check(test, Type::BOOL, Reason::Test);
            }
            let branch = &arm[arm.len() - 1];
            let later = if index == 0 { self.reason_of_later_branches(branch, result, why) } else { why };
            self.check(branch, result, std::mem::replace(&mut why, later));
        }
        if !has_else && self.report.errors == errors {
            self.expect(Type::UNIT, expected, cond.span, reason);
        }
    }

    fn match_clauses(&mut self, clauses: &[Clause], value: &Expression, expected: Type, mut reason: Reason) {
        let of = self.infer(value);
        let mut are_sound = true;
        clauses.iter().for_each(|clause| are_sound &= self.pattern(&clause.pattern, of));
        if are_sound {
            self.check_match(clauses, value.span);
        }
        for (index, Clause { guard, body, .. }) in clauses.iter().enumerate() {
            guard.iter().for_each(|guard| self.check(guard, Type::BOOL, Reason::Test));
            let later =
                if index == 0 { self.reason_of_later_branches(body, expected, reason) } else { reason };
            self.check(body, expected, std::mem::replace(&mut reason, later));
        }
    }

    fn irrefutable(&mut self, pattern: &Pattern, of: Type) {
        if self.pattern(pattern, of) && !matches!(pattern.shape, Shape::Bind(_)) {
            self.check_binding(pattern);
        }
    }

    /// Gives the pattern's variables their types. False if it has a mistake.
    fn pattern(&mut self, pattern: &Pattern, expected: Type) -> bool {
        let count = pattern.parts.len();
        let (parts, found) = match pattern.shape {
            Shape::Any | Shape::Or => (vec![expected; count], expected),
            Shape::Bind(id) => {
                self.variable_types[id] = expected;
                return true;
            }
            Shape::Integer(_) => (Vec::new(), Type::INT),
            Shape::Construct(constructor) => self.constructor(constructor),
            Shape::Annotated(written) => {
                let stated = self.annotation(written);
                (vec![stated], stated)
            }
            Shape::Invalid => ((0..count).map(|_| self.fresh()).collect(), expected),
        };
        let errors = self.report.errors;
        self.expect(found, expected, pattern.span, Reason::Pattern);
        let mut is_sound = self.report.errors == errors && pattern.shape != Shape::Invalid;
        pattern.parts.iter().zip(parts).for_each(|(part, of)| is_sound &= self.pattern(part, of));
        is_sound && !self.types.has_overflowed
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Do(expression) => self.check(expression, Type::UNIT, Reason::Statement),
            Statement::Unused(statement) => self.statement(statement),
            Statement::Bind(pattern, value) => {
                let bound = pattern.variables();
                let outer_level = self.enter_definition(&bound, is_value(value));
                let of = self.infer(value);
                self.irrefutable(pattern, of);
                self.leave_definition(&bound, outer_level);
            }
            Statement::Functions(members) => {
                let bound: Vec<Id> = members.iter().map(|&(id, _)| id).collect();
                let outer_level =
                    self.enter_definition(&bound, members.iter().all(|(_, it)| it.is_function()));
                for (id, value) in members {
                    self.variable_types[*id] = match &value.kind {
                        Kind::Lambda(parameters) => self.fresh_function(parameters.len()),
                        _ => self.fresh(),
                    };
                }
                members
                    .iter()
                    .for_each(|(id, value)| self.check(value, self.variable_types[*id], Reason::None));
                self.leave_definition(&bound, outer_level);
            }
        }
    }

    /// Returns the level to go back to.
    fn enter_definition(&mut self, bound: &[Id], is_value: bool) -> u32 {
        let outer_level = self.level;
        let keeps_one_type = |&id: &Id| self.variables[id].is_assigned || self.main == Some(id);
        self.level += u32::from(is_value && !bound.iter().any(keeps_one_type));
        outer_level
    }

    fn leave_definition(&mut self, bound: &[Id], outer_level: u32) {
        if std::mem::replace(&mut self.level, outer_level) > outer_level {
            bound.iter().for_each(|&id| self.types.generalise(self.variable_types[id], outer_level));
        }
    }
}

/// Whether evaluating it makes no cell, so that its type may be generalised.
fn is_value(expression: &Expression) -> bool {
    match expression.kind {
        Kind::Integer(_) | Kind::Variable(_) | Kind::Lambda(_) | Kind::Invalid => true,
        Kind::Builtin(Builtin::Construct(_) | Builtin::List | Builtin::Tuple) | Kind::Annotated(_) => {
            expression.parts.iter().all(is_value)
        }
        _ => false,
    }
}
