//! Where variables live.
//!
//! A call makes a frame of just the arguments. The first binding on a path through the function opens one
//! more, with a slot for every variable that is alive at once from there on.

use asmlab_core::Span;
use asmlab_lambdaman::gcc::Opcode;

use super::blocks::{Blocks, Operands};
use super::{Generator, Goal};
use crate::code::{Code, Op, Usage};
use crate::tree::{Id, Variable};

/// How many of a block's latest variables are watched for their last use.
const MOST_WATCHED: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Place {
    level: u32,
    slot: u32,
}

#[derive(Default)]
pub(super) struct Frame {
    /// The number of frames from the outermost to this one.
    level: u32,
    /// Whether it can grow, as a frame of arguments cannot.
    is_open: bool,
    size: u32,
    free_slots: Vec<u32>,
}

impl Generator<'_> {
    pub(super) fn function_body(&mut self, lambda: &Code) -> Blocks {
        let level = self.frame.level + 1;
        let outer_frame = std::mem::replace(&mut self.frame, Frame { level, ..Frame::default() });
        let outer_blocks = std::mem::replace(&mut self.blocks, Blocks::new(lambda.span));
        self.blocks.scope = self.scopes.in_new_frame(outer_blocks.scope);
        if let Op::Lambda(parameters) = &lambda.op {
            for (slot, &id) in (0..).zip(parameters) {
                self.places[id] = Some(Place { level, slot });
                self.reveal(id);
            }
        }
        self.compile(&lambda.parts[0], Goal::Return);
        self.frame = outer_frame;
        std::mem::replace(&mut self.blocks, outer_blocks)
    }

    /// Lets a debugger see a variable, which has just been given its value. The library's globals would only clutter it.
    fn reveal(&mut self, id: Id) {
        let Variable { name, is_top_level, .. } = self.variables[id];
        let name = name.filter(|&name| !(is_top_level && self.boundary.is_library(name)));
        if let Some(Place { slot, .. }) = self.places[id] {
            self.blocks.scope = self.scopes.with(self.blocks.scope, slot, name);
        }
    }

    /// `LD` or `ST`.
    pub(super) fn access(&mut self, opcode: Opcode, id: Id, span: Span) {
        self.usages[id].count -= 1;
        self.transfer(opcode, id, span);
    }

    fn transfer(&mut self, opcode: Opcode, id: Id, span: Span) {
        let Place { level, slot } = self.places[id].expect("a variable is bound before it is used");
        self.blocks.add(opcode, Operands::Numbers([self.frame.level - level, slot]), span, None);
    }

    /// A conditional leaves it to its branches, as some need none. A loop cannot: it jumps within one frame.
    pub(super) fn must_open_frame(&self, code: &Code) -> bool {
        !self.frame.is_open && needs_slots(if code.op == Op::Cond { &code.parts[0] } else { code })
    }

    pub(super) fn in_new_frame(&mut self, code: &Code, goal: Goal) {
        let first = if code.op == Op::Block { &code.parts[0] } else { code };
        let (level, span) = (self.frame.level + 1, first.span);
        // A block's first values can be the frame's arguments, as long as they need nothing from it.
        let mut given = Vec::new();
        for statement in code.parts.iter().take_while(|_| code.op == Op::Block) {
            let Op::Let(id) = statement.op else { break };
            let is_inside = |id: Id| self.places[id].is_some_and(|place| place.level == level);
            let value = &statement.parts[0];
            if needs_slots(value) || value.mentions(&is_inside) {
                break;
            }
            self.bound_value(id, value);
            self.places[id] = Some(Place { level, slot: given.len() as u32 });
            given.push(id);
        }
        let arguments = given.len();
        let frame = Frame { level, is_open: true, size: arguments as u32, free_slots: Vec::new() };
        let outer_frame = std::mem::replace(&mut self.frame, frame);
        let inside = self.blocks.reserve();
        let (outside, outer_scope) = (self.blocks.switch_to(inside), self.blocks.scope);
        self.blocks.scope = self.scopes.in_new_frame(outer_scope);
        given.iter().for_each(|&id| self.reveal(id));
        match code.op {
            Op::Block => self.block(&code.parts[arguments..], Goal::Return, given),
            _ => self.compile(code, Goal::Return),
        }
        self.blocks.switch_to(outside);
        self.blocks.scope = outer_scope;
        let size = std::mem::replace(&mut self.frame, outer_frame).size as usize;
        (arguments..size).for_each(|_| self.blocks.counted(Opcode::Ldc, 0, span));
        self.blocks.add(Opcode::Ldf, Operands::Block(inside), span, None);
        self.call(size, goal, span);
    }

    /// `alive` holds the block's variables that are bound already.
    pub(super) fn block(&mut self, parts: &[Code], goal: Goal, mut alive: Vec<Id>) {
        let Some((result, statements)) = parts.split_last() else { return };
        let outer_scope = self.blocks.scope;
        for statement in statements {
            match statement.op {
                Op::Let(id) => {
                    self.bound_value(id, &statement.parts[0]);
                    self.release_finished(&mut alive, MOST_WATCHED);
                    self.allocate(id, &mut alive);
                    self.transfer(Opcode::St, id, statement.span);
                    self.reveal(id);
                }
                Op::Functions => {
                    for (id, _) in statement.members() {
                        self.allocate(id, &mut alive);
                        self.reveal(id);
                    }
                    for (id, lambda) in statement.members() {
                        self.bound_value(id, lambda);
                        self.transfer(Opcode::St, id, lambda.span);
                    }
                }
                _ => self.compile(statement, Goal::Discard),
            }
        }
        self.release_finished(&mut alive, MOST_WATCHED);
        self.compile(result, goal);
        self.release_finished(&mut alive, usize::MAX);
        self.blocks.scope = outer_scope;
    }

    fn bound_value(&mut self, id: Id, value: &Code) {
        if value.is_lambda() { self.closure(value, self.variables[id].name) } else { self.push(value) }
    }

    fn allocate(&mut self, id: Id, alive: &mut Vec<Id>) {
        let Frame { level, size, free_slots, .. } = &mut self.frame;
        let slot = free_slots.pop().unwrap_or_else(|| std::mem::replace(size, *size + 1));
        self.places[id] = Some(Place { level: *level, slot });
        alive.push(id);
    }

    /// Frees the slots of variables that have no uses left. One that a closure has captured is never free.
    fn release_finished(&mut self, alive: &mut Vec<Id>, watched: usize) {
        for id in alive.split_off(alive.len().saturating_sub(watched)) {
            match self.usages[id] {
                Usage { is_captured: true, .. } => {}
                Usage { count: 0, .. } => self.frame.free_slots.extend(self.places[id].map(|it| it.slot)),
                _ => alive.push(id),
            }
        }
    }
}

fn needs_slots(code: &Code) -> bool {
    match code.op {
        Op::Let(_) => true,
        Op::Lambda(_) => false,
        _ => code.parts.iter().any(needs_slots),
    }
}
