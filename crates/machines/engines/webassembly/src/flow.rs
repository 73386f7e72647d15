//! A region as one function: its blocks, and the ways between them.
//!
//! The labels of a loop are the ends of blocks, so a jump forward is a branch out of one. A jump into the middle of a loop,
//! or back to anything but a loop's start, leaves its label's number in a local for the loop's table.

use std::ops::Range;

use asmlab_steps::{Ending, Field, Packing, Register, SCRATCH, Source};
use asmlab_translator::{Job, Seen};
use wasm_encoder::{BlockType, Encode, InstructionSink, MemArg};

use crate::nesting::Nesting;

// The parameters, and the locals of 32 bits.
pub(crate) const CPU: u32 = 0;
pub(crate) const CALL: u32 = 1;
const FUEL: u32 = 2;
const PC: u32 = 3;
const LABEL: u32 = 4;
pub(crate) const DISTANCE: u32 = 5;
pub(crate) const IN_STACK: u32 = 6;
// Two of 64 bits, a single and a double, and then the guest's registers.
pub(crate) const LONGS: [u32; 2] = [7, 8];
pub(crate) const SINGLE: u32 = 9;
pub(crate) const FIRST_REGISTER: u32 = 11;

/// How many of the guest's registers are kept in locals. More only make the browser move them about.
const RESIDENTS: usize = 12;

/// A module up to its code, which imports `asmlab.memory` and `asmlab.functions`, and exports `run`.
const HEAD: &[u8] = b"\0asm\x01\0\0\0\
    \x01\x0e\x02\x60\x02\x7f\x7f\x01\x7f\x60\x03\x7f\x7f\x7f\x01\x7f\
    \x02\x27\x02\x06asmlab\x06memory\x02\0\0\x06asmlab\x09functions\x01\x70\0\0\
    \x03\x02\x01\x01\
    \x07\x07\x01\x03run\0\0";

/// What a branch can lead to.
#[derive(Clone, PartialEq, Eq)]
enum Frame {
    Exit,
    LookUp,
    /// These labels, and whether it must be told which.
    Labels(Range<usize>, bool),
    Other,
}

pub(crate) struct Emitter<'j> {
    pub(crate) job: Job<'j>,
    bytes: Vec<u8>,
    nesting: Nesting,
    frames: Vec<Frame>,
    /// A bit for each register that is in a local.
    pub(crate) residents: u64,
    /// The step being emitted, and the steps before it that have yet to be taken off the fuel.
    pub(crate) index: u32,
    owed: i32,
    /// The register that [`IN_STACK`] was last made from, and the alignment that it has.
    pub(crate) in_stack: Option<(Register, i32)>,
}

pub(crate) fn at(offset: usize) -> MemArg {
    MemArg { offset: offset as u64, align: 0, memory_index: 0 }
}

impl<'j> Emitter<'j> {
    /// The module, and a table that must stay where it is.
    pub(crate) fn emit(job: Job<'j>) -> (Vec<u8>, Vec<u16>) {
        let (nesting, mut uses, mut residents) = (Nesting::of(job.plan), job.plan.uses(0, u32::MAX), 0);
        for _ in 0..RESIDENTS {
            let best = (0..uses.len()).max_by_key(|&register| uses[register]).unwrap_or(0);
            residents |= u64::from(std::mem::take(&mut uses[best]) > 0) << best;
        }
        let table = job.plan.table_of_entries(|index| nesting.number_at(index) as u16 + 1);
        let (single, double, int, long) = (0x7d, 0x7c, 0x7f, 0x7e);
        let bytes = vec![
            5,
            4,
            int,
            2,
            long,
            1,
            single,
            1,
            double,
            SCRATCH + 8,
            if job.layout.is_wide { long } else { int },
        ];
        let mut emitter =
            Self { job, bytes, nesting, frames: Vec::new(), residents, index: 0, owed: 0, in_stack: None };
        emitter.function(&table);
        let (mut section, mut module) = (vec![1], [HEAD, &[10]].concat());
        emitter.bytes[..].encode(&mut section);
        section[..].encode(&mut module);
        (module, table)
    }

    pub(crate) fn code(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.bytes)
    }

    /// An instruction of one byte.
    pub(crate) fn opcode(&mut self, opcode: u8) {
        self.bytes.push(opcode);
    }

    fn function(&mut self, table: &[u16]) {
        let pc = at(self.job.offset(Field { offset: self.job.layout.pc, size: 4 }) as usize);
        self.fetch(self.residents);
        self.code().local_get(CPU).i32_load(pc).local_set(PC).block(BlockType::Empty).loop_(BlockType::Empty);
        self.frames.extend([Frame::Exit, Frame::LookUp]);
        let first = self.job.plan.entries.first().copied().unwrap_or(0).cast_signed();
        self.code()
            .local_get(PC)
            .i32_const(first)
            .i32_sub()
            .local_tee(LABEL)
            .i32_const(table.len() as i32)
            .i32_ge_u()
            .br_if(1);
        self.code()
            .local_get(LABEL)
            .i32_const(1)
            .i32_shl()
            .i32_load16_u(at(table.as_ptr().expose_provenance()));
        self.code().i32_const(1).i32_sub().local_tee(LABEL).i32_const(0).i32_lt_s().br_if(1);
        self.scope(0..self.nesting.labels.len(), true);
        self.code().end().end();
        self.put_away(self.residents & self.job.plan.written);
        self.code().local_get(CPU).local_get(PC).i32_store(pc).local_get(FUEL).end();
    }

    /// A loop around some labels. The outermost has them all, and its first label may start another.
    fn scope(&mut self, labels: Range<usize>, is_outermost: bool) {
        let (mut parts, mut next) = (Vec::new(), labels.start);
        while next < labels.end {
            let end = self.nesting.labels[next].loop_end * usize::from(is_outermost || next > labels.start);
            parts.push((next..end.max(next + 1), end > 0));
            next = end.max(next + 1);
        }
        let has_table = is_outermost || self.nesting.has_side_entrance(&labels);
        self.code().loop_(BlockType::Empty);
        self.frames.push(Frame::Labels(labels.clone(), has_table));
        for (part, is_loop) in parts[1..].iter().rev() {
            self.code().block(BlockType::Empty);
            self.frames.push(Frame::Labels(part.clone(), *is_loop && self.nesting.has_side_entrance(part)));
        }
        if has_table {
            let depths = Vec::from_iter(
                (0..).zip(&parts).flat_map(|(depth, (part, _))| part.clone().map(move |_| depth)),
            );
            self.code().local_get(LABEL).i32_const(labels.start as i32).i32_ne().if_(BlockType::Empty);
            self.code().local_get(LABEL).i32_const(labels.start as i32).i32_sub().br_table(depths, 0).end();
        }
        for (part, is_loop) in parts {
            if is_loop {
                self.scope(part, false)
            } else {
                self.path(part.start)
            }
            self.close();
        }
    }

    /// The steps from a label to the next.
    fn path(&mut self, label: usize) {
        let (first, end) = (
            self.nesting.labels[label].index,
            self.nesting.labels.get(label + 1).map_or(u32::MAX, |it| it.index),
        );
        (self.owed, self.in_stack, self.index) = (0, None, first);
        if self.job.plan.checks.contains(&first) {
            self.code().local_get(FUEL).i32_const(0).i32_lt_s();
            self.give_up_if();
        }
        let mut steps = self.job.plan.steps.range(first..end).peekable();
        while let Some((&index, seen)) = steps.next() {
            if let Some(onward) =
                self.step(index, seen).filter(|onward| steps.peek().is_none_or(|(next, _)| *next != onward))
            {
                self.go(onward);
            }
        }
    }

    /// Returns the index that follows, if any does.
    fn step(&mut self, index: u32, seen: &Seen) -> Option<u32> {
        self.index = index;
        seen.step.actions.iter().for_each(|action| self.action(action));
        self.owed += seen.step.length as i32;
        match seen.step.ending {
            Ending::Next => {}
            Ending::Jump(target) | Ending::Call(target) => return Some(target),
            Ending::Branch(test, target) => {
                self.test(test);
                self.when(&mut |emitter| emitter.go(target));
            }
            Ending::Indirect(address) => {
                self.jump_to(address, seen);
                return None;
            }
        }
        Some(index + seen.step.length)
    }

    /// Code for when the number on the stack is not 0.
    pub(crate) fn when(&mut self, emit: &mut dyn FnMut(&mut Self)) {
        self.code().if_(BlockType::Empty);
        self.frames.push(Frame::Other);
        emit(self);
        self.close();
    }

    fn close(&mut self) {
        self.frames.pop();
        self.code().end();
    }

    fn pay(&mut self) {
        if let owed @ 1.. = self.owed {
            self.code().local_get(FUEL).i32_const(owed).i32_sub().local_set(FUEL);
        }
    }

    fn depth_of(&self, wanted: &Frame) -> u32 {
        self.frames.iter().rev().position(|frame| frame == wanted).unwrap_or(0) as u32
    }

    fn leave(&mut self, index: u32) {
        self.pay();
        let depth = self.depth_of(&Frame::Exit);
        self.code().i32_const(index.cast_signed()).local_set(PC).br(depth);
    }

    /// Leaves the step to the interpreter if the number on the stack is not 0.
    pub(crate) fn give_up_if(&mut self) {
        self.when(&mut |emitter| emitter.leave(emitter.index));
    }

    fn go(&mut self, index: u32) {
        if !self.job.plan.steps.contains_key(&index) {
            return self.leave(index);
        }
        self.pay();
        let label = self.nesting.number_at(index);
        let way = (0..).zip(self.frames.iter().rev()).find_map(|(depth, frame)| match frame {
            Frame::Labels(labels, has_table) if labels.contains(&label) => Some((depth, *has_table)),
            _ => None,
        });
        let (depth, has_table) = way.expect("the outermost loop holds every label");
        if has_table {
            self.code().i32_const(label as i32).local_set(LABEL);
        }
        self.code().br(depth);
    }

    fn jump_to(&mut self, address: Source, seen: &Seen) {
        let text = &self.job.layout.text;
        self.get_low(address);
        self.code().local_set(PC);
        for (target, _) in seen.successors(self.index) {
            self.code().local_get(PC).i32_const(text.address_of(target).cast_signed()).i32_eq();
            self.when(&mut |emitter| emitter.go(target));
        }
        self.pay();
        // As `Text::index_of`.
        self.code().local_get(PC).i32_const(text.base.cast_signed()).i32_sub();
        if let Some(packing) = &text.packing {
            let (count, indices) =
                (packing.indices.len() as i32, at(packing.indices.as_ptr().expose_provenance()));
            self.code().i32_const(1).i32_shr_u().local_set(DISTANCE);
            self.code()
                .local_get(PC)
                .i32_const(1)
                .i32_shr_u()
                .i32_const(Packing::STRAY.cast_signed())
                .i32_or()
                .local_set(PC);
            self.code().local_get(DISTANCE).i32_const(count).i32_lt_u().if_(BlockType::Empty);
            self.code().local_get(DISTANCE).i32_const(2).i32_shl().i32_load(indices).local_set(PC).end();
        } else {
            self.code().i32_const(2).i32_rotr().local_set(PC);
        }
        let [exit, look_up] = [Frame::Exit, Frame::LookUp].map(|frame| self.depth_of(&frame));
        self.code().local_get(FUEL).i32_const(0).i32_lt_s().br_if(exit).br(look_up);
    }
}
