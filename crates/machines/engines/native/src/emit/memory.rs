//! Loads and stores. Each address is checked to be aligned and inside one of the two regions.

use asmlab_steps::{Place, Source};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Value};

use super::state::integer_of_size;
use super::{Emitter, TRUSTED, arguments};

/// A pointer into the stack is checked once for all the offsets this far to either side.
const REACH: i32 = 2048;
const STACK: usize = 1;

/// Bytes around a base that are known to lie in memory.
#[derive(Clone, Copy)]
pub(super) struct Checked {
    base: Value,
    /// Where they start, from the base, and how many they are.
    offset: i32,
    size: i32,
    alignment: i32,
    /// The host's address of the first, as a value and a distance from that.
    pointer: (Value, i32),
}

impl Emitter<'_> {
    pub(super) fn load(&mut self, at: Place, is_signed: bool) -> Value {
        let (pointer, distance) = self.locate(at);
        let value = self.builder.ins().load(integer_of_size(at.size), TRUSTED, pointer, distance);
        self.resized(value, self.word, is_signed)
    }

    pub(super) fn store(&mut self, from: Source, at: Place) {
        let ((pointer, distance), value) = (self.locate(at), self.get(from));
        let value = self.resized(value, integer_of_size(at.size), false);
        self.builder.ins().store(TRUSTED, value, pointer, distance);
    }

    /// The host's address of a place, as a value and a distance from that. The step is given up if there is none.
    pub(super) fn locate(&mut self, Place { base, offset, size }: Place) -> (Value, i32) {
        let (base, size) = (self.get(base), size as i32);
        let alignment = size.min(4);
        let address = self.known(base).map(|base| (base as u32).wrapping_add_signed(offset));
        if let Some(distance) = address.and_then(|address| self.distance_of(address, size)) {
            return (self.memory, distance);
        }
        let holds = |it: &Checked| {
            let within = i64::from(offset) - i64::from(it.offset);
            let fits = within >= 0 && within + i64::from(size) <= it.size.into();
            it.base == base && fits && it.alignment >= alignment && within % i64::from(alignment) == 0
        };
        let checked = self.state.checked.iter().copied().find(holds).unwrap_or_else(|| {
            let is_on_stack = self.plan.steps[&self.index].regions == [false, true];
            let is_near = (-REACH..REACH - size).contains(&offset) && offset % alignment == 0;
            let (offset, size) = if is_on_stack && is_near { (-REACH, 2 * REACH) } else { (offset, size) };
            let checked =
                Checked { base, offset, size, alignment, pointer: self.check(base, offset, size, alignment) };
            self.state.checked.push(checked);
            checked
        });
        (checked.pointer.0, checked.pointer.1 + (offset - checked.offset))
    }

    fn region_size(&self) -> i32 {
        (self.around.memory_size / 2) as i32
    }

    /// Where in the memory an address lies, if it is aligned and has `size` bytes of its region from there on.
    fn distance_of(&self, address: u32, size: i32) -> Option<i32> {
        let within = |(number, start): (i32, u32)| {
            let distance = i32::try_from(address.wrapping_sub(start)).ok()?;
            (distance <= self.region_size() - size && distance % size.min(4) == 0)
                .then(|| number * self.region_size() + distance)
        };
        (0..).zip(self.around.layout.regions).find_map(within)
    }

    fn check(&mut self, base: Value, offset: i32, size: i32, alignment: i32) -> (Value, i32) {
        let (base, seen) = (self.resized(base, I32, false), self.plan.steps[&self.index].regions);
        let likely = usize::from(seen == [false, true]);
        if seen[0] != seen[STACK] {
            let block = self.give_up();
            let distance = self.distance_in(likely, base, [offset, size, alignment], block);
            return (self.builder.ins().iadd(self.memory, distance), likely as i32 * self.region_size());
        }
        let [other, found] = [(); 2].map(|()| self.builder.create_block());
        let distance = self.distance_in(0, base, [offset, size, alignment], other);
        self.builder.ins().jump(found, &arguments([distance]));
        self.continue_in(other);
        let block = self.give_up();
        let distance = self.distance_in(STACK, base, [offset, size, alignment], block);
        let start = self.constant(I64, self.region_size().into());
        let distance = self.builder.ins().iadd(distance, start);
        self.builder.ins().jump(found, &arguments([distance]));
        let distance = self.builder.append_block_param(found, I64);
        self.continue_in(found);
        (self.builder.ins().iadd(self.memory, distance), 0)
    }

    /// How far into a region the bytes lie. It goes to `otherwise` unless they are aligned and all inside.
    fn distance_in(&mut self, region: usize, base: Value, access: [i32; 3], otherwise: Block) -> Value {
        let [offset, size, alignment] = access;
        let shift = self.constant(I32, i64::from(offset) - i64::from(self.around.layout.regions[region]));
        let distance = self.builder.ins().iadd(base, shift);
        if size == alignment && self.region_size().count_ones() == 1 {
            let forbidden = self.constant(I32, (!(self.region_size() - size)).into());
            let strays = self.builder.ins().band(distance, forbidden);
            self.when(strays, otherwise);
        } else {
            // Rotating makes a misaligned distance far too large.
            let bits = self.constant(I32, alignment.ilog2().into());
            let units = self.builder.ins().rotr(distance, bits);
            let most = (self.region_size() - size) / alignment;
            let fits = self.builder.ins().icmp_imm_s(IntCC::UnsignedLessThanOrEqual, units, i64::from(most));
            self.unless(fits, otherwise);
        }
        self.builder.ins().uextend(I64, distance)
    }
}
