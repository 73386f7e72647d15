//! Loads and stores. Each address is checked to be aligned and inside one of the two regions.

use asmlab_steps::{Place, Source};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Value};

use super::state::integer_of_size;
use super::{Emitter, TRUSTED, arguments};
use crate::profile::REACH;
use crate::shape::Stretch;

const STACK: usize = 1;

/// Bytes around a base that are known to lie in memory.
#[derive(Clone, Copy)]
pub(super) struct Checked {
    base: Value,
    /// Where they start, from the base, and how many they are.
    offset: i32,
    size: i32,
    alignment: i32,
    is_writable: bool,
    /// The host's address of the first, as a value and a distance from that.
    pointer: (Value, i32),
}

impl Emitter<'_> {
    pub(super) fn load(&mut self, at: Place, is_signed: bool) -> Value {
        let (pointer, distance) = self.locate(at, false);
        let value = self.builder.ins().load(integer_of_size(at.size), TRUSTED, pointer, distance);
        self.resized(value, self.word, is_signed)
    }

    pub(super) fn store(&mut self, from: Source, at: Place) {
        let ((pointer, distance), value) = (self.locate(at, true), self.get(from));
        let value = self.resized(value, integer_of_size(at.size), false);
        self.builder.ins().store(TRUSTED, value, pointer, distance);
    }

    /// The host's address of a place, as a value and a distance from that. The step is given up if there is none.
    pub(super) fn locate(&mut self, Place { base, offset, size }: Place, is_store: bool) -> (Value, i32) {
        let (base, size) = (self.get(base), size as i32);
        let (alignment, regions) = (size.min(4), self.around.shape.0.map(|it| it.for_access(is_store)));
        let address = self.known(base).map(|base| (base as u32).wrapping_add_signed(offset));
        if let Some(distance) = address.and_then(|address| distance_of(regions, address, size)) {
            return self.pointer(self.memory, distance);
        }
        let holds = |it: &Checked| {
            let within = i64::from(offset) - i64::from(it.offset);
            let fits =
                within >= 0 && within + i64::from(size) <= it.size.into() && (it.is_writable || !is_store);
            it.base == base && fits && it.alignment >= alignment && within % i64::from(alignment) == 0
        };
        let checked = self.state.checked.iter().copied().find(holds).unwrap_or_else(|| {
            let seen = &self.plan.steps[&self.index];
            let is_on_stack = seen.regions == [false, true];
            let is_near =
                (-REACH..REACH - size).contains(&offset) && offset % alignment == 0 && !seen.is_near_an_end;
            let (offset, size) = if is_on_stack && is_near { (-REACH, 2 * REACH) } else { (offset, size) };
            let pointer = self.check(regions, base, [offset, size, alignment]);
            let is_writable = is_on_stack || regions[0].guarded == 0;
            let checked = Checked { base, offset, size, alignment, is_writable, pointer };
            self.state.checked.push(checked);
            checked
        });
        (checked.pointer.0, checked.pointer.1 + (offset - checked.offset))
    }

    /// A distance that is small enough becomes part of each access.
    fn pointer(&mut self, value: Value, distance: i64) -> (Value, i32) {
        if distance.abs() < 1 << 30 {
            return (value, distance as i32);
        }
        let distance = self.constant(I64, distance);
        (self.builder.ins().iadd(value, distance), 0)
    }

    fn check(&mut self, regions: [Stretch; 2], base: Value, access: [i32; 3]) -> (Value, i32) {
        let (base, seen) = (self.resized(base, I32, false), self.plan.steps[&self.index].regions);
        if seen[0] != seen[STACK] {
            let (likely, block) = (regions[usize::from(seen[STACK])], self.give_up());
            let distance = self.distance_in(likely, base, access, block);
            let pointer = self.builder.ins().iadd(self.memory, distance);
            return self.pointer(pointer, likely.distance);
        }
        let [other, found] = [(); 2].map(|()| self.builder.create_block());
        let distance = self.distance_in(regions[0], base, access, other);
        self.builder.ins().jump(found, &arguments([distance]));
        self.continue_in(other);
        let block = self.give_up();
        let distance = self.distance_in(regions[STACK], base, access, block);
        let start = self.constant(I64, regions[STACK].distance - regions[0].distance);
        let distance = self.builder.ins().iadd(distance, start);
        self.builder.ins().jump(found, &arguments([distance]));
        let distance = self.builder.append_block_param(found, I64);
        self.continue_in(found);
        let pointer = self.builder.ins().iadd(self.memory, distance);
        self.pointer(pointer, regions[0].distance)
    }

    /// How far into a region the bytes lie. It goes to `otherwise` unless they are aligned and all inside.
    fn distance_in(&mut self, region: Stretch, base: Value, access: [i32; 3], otherwise: Block) -> Value {
        let ([offset, size, alignment], length) = (access.map(i64::from), i64::from(region.size));
        let shift = self.constant(I32, offset - i64::from(region.start));
        let distance = self.builder.ins().iadd(base, shift);
        if size == alignment && size <= length && length.count_ones() == 1 {
            let forbidden = self.constant(I32, !(length - size));
            let strays = self.builder.ins().band(distance, forbidden);
            self.when(strays, otherwise);
        } else {
            // Rotating makes a misaligned distance far too large.
            let bits = self.constant(I32, alignment.ilog2().into());
            let units = self.builder.ins().rotr(distance, bits);
            let count = (length - size + alignment).max(0) / alignment;
            let fits = self.builder.ins().icmp_imm_s(IntCC::UnsignedLessThan, units, count);
            self.unless(fits, otherwise);
        }
        self.builder.ins().uextend(I64, distance)
    }
}

/// Where in the host's memory an address lies, if it is aligned and has `size` bytes of its region from there on.
fn distance_of(regions: [Stretch; 2], address: u32, size: i32) -> Option<i64> {
    regions.into_iter().find_map(|region| {
        let (within, size) = (i64::from(address.wrapping_sub(region.start)), i64::from(size));
        (within + size <= region.size.into() && within % size.min(4) == 0).then_some(region.distance + within)
    })
}
