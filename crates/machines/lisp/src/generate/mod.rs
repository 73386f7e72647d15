//! [`Code`] to the GCC's instructions.

mod blocks;
mod frames;

use asmlab_asm::builder::{Builder, Label};
use asmlab_core::Span;
use asmlab_lambdaman::gcc::Opcode;
use rustc_hash::FxHashMap;

pub(crate) use self::blocks::Emitted;
use self::blocks::{BlockId, Blocks, Exit, Operands};
use self::frames::{Frame, Place};
use crate::code::{Code, Op, Usage, census};
use crate::library::Boundary;
use crate::scopes::Scopes;
use crate::tree::{Id, Variable};

pub(crate) struct Generated {
    pub(crate) emitted: Vec<Emitted>,
    /// The address of each function with its name, if it has one.
    pub(crate) functions: Vec<(usize, Option<Span>)>,
    pub(crate) scopes: Scopes,
}

pub(crate) fn generate(program: &Code, variables: &[Variable], boundary: Boundary) -> Generated {
    let mut generator = Generator {
        variables,
        boundary,
        usages: census(program, variables),
        places: vec![None; variables.len()],
        builder: Builder::new(),
        blocks: Blocks::new(program.span),
        frame: Frame::default(),
        loops: FxHashMap::default(),
        functions: Vec::new(),
        scopes: Scopes::new(),
    };
    generator.function_body(program).lay_out(&mut generator.builder);
    let linked = generator.builder.finish().expect("every label is placed once");
    let functions =
        generator.functions.into_iter().map(|(label, name)| (linked.address(label), name)).collect();
    let emitted = linked.instructions.iter().map(|pending| pending.resolve(&linked)).collect();
    Generated { emitted, functions, scopes: generator.scopes }
}

struct Generator<'g> {
    variables: &'g [Variable],
    boundary: Boundary,
    /// The counts go down as the uses are generated.
    usages: Vec<Usage>,
    places: Vec<Option<Place>>,
    builder: Builder<blocks::Pending>,
    /// The function being generated.
    blocks: Blocks,
    frame: Frame,
    loops: FxHashMap<Id, BlockId>,
    functions: Vec<(Label, Option<Span>)>,
    scopes: Scopes,
}

/// What becomes of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Push,
    /// It is an integer.
    Discard,
    Return,
    /// To the first block unless it is 0.
    Branch(BlockId, BlockId),
}

impl Generator<'_> {
    fn push(&mut self, code: &Code) {
        self.compile(code, Goal::Push);
    }

    fn compile(&mut self, code: &Code, goal: Goal) {
        if self.must_open_frame(code) {
            return self.in_new_frame(code, goal);
        }
        let (parts, span) = (&code.parts[..], code.span);
        match &code.op {
            Op::Integer(number) => self.constant(*number, goal, span),
            Op::Block => self.block(parts, goal, Vec::new()),
            Op::Cond => self.cond(parts, goal),
            Op::Not => self.not(&parts[0], goal),
            Op::Arithmetic(Opcode::Ceq)
                if matches!(goal, Goal::Branch(..)) && parts[1].integer() == Some(0) =>
            {
                self.not(&parts[0], goal);
            }
            Op::Loop(id) => {
                let start = self.blocks.reserve();
                self.loops.insert(*id, start);
                self.blocks.enter(start, span);
                self.compile(&parts[0], goal);
            }
            Op::Lambda(_) => {
                self.closure(code, None);
                self.deliver(goal, span);
            }
            _ => {
                let ready = if let Op::Arithmetic(_) = code.op { 1 } else { parts.len() };
                parts.iter().take(ready).for_each(|it| self.push(it));
                self.operation(code, goal);
            }
        }
    }

    /// An operation whose operands are on the stack; for arithmetic, only the first one.
    fn operation(&mut self, code: &Code, goal: Goal) {
        let (parts, span) = (&code.parts[..], code.span);
        match code.op {
            Op::Get(id) => self.access(Opcode::Ld, id, span),
            Op::Arithmetic(opcode) => {
                for part in &parts[1..] {
                    self.push(part);
                    self.blocks.plain(opcode, span);
                }
            }
            Op::Atom => self.blocks.plain(Opcode::Atom, span),
            Op::Tuple => (1..parts.len()).for_each(|_| self.blocks.plain(Opcode::Cons, span)),
            Op::Path { cdrs, car } => {
                let opcodes = std::iter::repeat_n(Opcode::Cdr, cdrs).chain(car.then_some(Opcode::Car));
                opcodes.for_each(|opcode| self.blocks.plain(opcode, span));
            }
            // A fault in the library is blamed on its caller, of whom a tail call would leave no trace.
            Op::Call if self.enters_library(code) => self.call(parts.len() - 1, Goal::Push, span),
            Op::Call => return self.call(parts.len() - 1, goal, span),
            Op::CellMaker => {
                let maker = blocks::cell_maker(&mut self.builder, span);
                self.blocks.add(Opcode::Ldf, Operands::Labels([maker; 2]), span, None);
            }
            Op::Deref => {
                self.blocks.plain(Opcode::Car, span);
                return self.call(0, goal, span);
            }
            Op::Jump(id, ref targets) => {
                targets.iter().rev().for_each(|&target| self.access(Opcode::St, target, span));
                return self.blocks.end(Exit::Goto(self.loops[&id]), span);
            }
            Op::Fail(note) => {
                // The machine has no instruction for failing, so divide by zero.
                (0..2).for_each(|_| self.blocks.counted(Opcode::Ldc, 0, span));
                self.blocks.add(Opcode::Div, Operands::Numbers([0; 2]), span, Some(note));
                return self.blocks.end(Exit::Gone, span);
            }
            Op::Set(id) => self.access(Opcode::St, id, span),
            Op::Print(note) => self.blocks.add(Opcode::Dbug, Operands::Numbers([0; 2]), span, Some(note)),
            Op::Store => {
                self.blocks.plain(Opcode::Cdr, span);
                self.blocks.counted(Opcode::Ap, 0, span);
            }
            _ => unreachable!("a binding stands only in a block"),
        }
        let pushes_nothing = matches!(code.op, Op::Set(_) | Op::Print(_) | Op::Store);
        if pushes_nothing { self.constant(0, goal, span) } else { self.deliver(goal, span) }
    }

    fn enters_library(&self, call: &Code) -> bool {
        let Some(&Op::Get(id)) = call.parts.last().map(|function| &function.op) else { return false };
        let Variable { name, is_top_level, .. } = self.variables[id];
        is_top_level
            && name.is_some_and(|name| self.boundary.is_library(name))
            && !self.boundary.is_library(call.span)
    }

    /// Deals with the value on top of the stack.
    fn deliver(&mut self, goal: Goal, span: Span) {
        match goal {
            Goal::Push => {}
            Goal::Discard => {
                let next = self.blocks.reserve();
                self.blocks.end(Exit::Branch(next, next), span);
                self.blocks.enter(next, span);
            }
            Goal::Return => {
                self.blocks.plain(Opcode::Rtn, span);
                self.blocks.end(Exit::Gone, span);
            }
            Goal::Branch(yes, no) => self.blocks.end(Exit::Branch(yes, no), span),
        }
    }

    fn constant(&mut self, number: i32, goal: Goal, span: Span) {
        match goal {
            Goal::Discard => {}
            Goal::Branch(yes, no) => self.blocks.end(Exit::Goto(if number == 0 { no } else { yes }), span),
            Goal::Push | Goal::Return => {
                self.blocks.counted(Opcode::Ldc, number.cast_unsigned(), span);
                self.deliver(goal, span);
            }
        }
    }

    fn call(&mut self, operands: usize, goal: Goal, span: Span) {
        if goal == Goal::Return {
            self.blocks.counted(Opcode::Tap, operands as u32, span);
            self.blocks.end(Exit::Gone, span);
        } else {
            self.blocks.counted(Opcode::Ap, operands as u32, span);
            self.deliver(goal, span);
        }
    }

    fn not(&mut self, test: &Code, goal: Goal) {
        let may_swap = || test.parts.iter().any(|part| part.is_timeless(self.variables));
        let opcode = match (goal, &test.op) {
            (Goal::Branch(yes, no), _) => return self.compile(test, Goal::Branch(no, yes)),
            (_, Op::Arithmetic(Opcode::Cgt)) if may_swap() => Opcode::Cgte,
            (_, Op::Arithmetic(Opcode::Cgte)) if may_swap() => Opcode::Cgt,
            _ => Opcode::Ceq,
        };
        if opcode == Opcode::Ceq {
            self.push(test);
            self.constant(0, Goal::Push, test.span);
        } else {
            test.parts.iter().rev().for_each(|part| self.push(part));
        }
        self.blocks.plain(opcode, test.span);
        self.deliver(goal, test.span);
    }

    fn cond(&mut self, parts: &[Code], goal: Goal) {
        let join = self.blocks.reserve();
        for arm in parts.chunks(2) {
            let (result, next) = (&arm[arm.len() - 1], self.blocks.reserve());
            if let [test, _] = arm {
                let chosen = self.blocks.reserve();
                self.compile(test, Goal::Branch(chosen, next));
                self.blocks.enter(chosen, test.span);
            }
            self.compile(result, goal);
            self.blocks.end(Exit::Goto(join), result.span);
            self.blocks.enter(if arm.len() == 2 { next } else { join }, result.span);
        }
    }

    fn closure(&mut self, lambda: &Code, name: Option<Span>) {
        let body = self.function_body(lambda);
        let label = self.builder.proc(|builder| body.lay_out(builder));
        self.functions.push((label, name));
        self.blocks.add(Opcode::Ldf, Operands::Labels([label; 2]), lambda.span, None);
    }
}
