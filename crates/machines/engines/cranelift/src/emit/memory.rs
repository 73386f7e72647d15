//! Loads and stores. Each address is checked to be aligned and inside one of the two regions.

use asmlab_steps::{Place, Source};
use asmlab_translator::{DATA, REACH, STACK, Stretch};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Value};

use super::state::integer_of_size;
use super::{Emitter, TRUSTED, arguments};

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
    pub(super) fn locate(&mut self, at: Place, is_store: bool) -> (Value, i32) {
        let (base, offset, size, shape) =
            (self.get(at.base), at.offset, at.size as i32, self.around.job.shape);
        let (alignment, regions) = (shape.alignment(at), shape.for_access(is_store));
        if let Some(host) = self.known(base).and_then(|base| shape.host_of(base, at, is_store)) {
            return self.pointer(self.memory, host);
        }
        let holds = |it: &Checked| {
            let within = i64::from(offset) - i64::from(it.offset);
            let fits =
                within >= 0 && within + i64::from(size) <= it.size.into() && (it.is_writable || !is_store);
            it.base == base && fits && it.alignment >= alignment && within % i64::from(alignment) == 0
        };
        let checked = self.state.checked.iter().copied().find(holds).unwrap_or_else(|| {
            let seen = &self.plan.steps[&self.index];
            let is_on_stack = seen.region() == Some(STACK);
            let is_near =
                (-REACH..REACH - size).contains(&offset) && offset % alignment == 0 && !seen.is_near_an_end;
            let (offset, size) = if is_on_stack && is_near { (-REACH, 2 * REACH) } else { (offset, size) };
            let pointer = self.check(regions, base, [offset, size, alignment]);
            let is_writable = is_on_stack || regions[DATA].guarded == 0;
            let checked = Checked { base, offset, size, alignment, is_writable, pointer };
            self.state.checked.push(checked);
            checked
        });
        (checked.pointer.0, checked.pointer.1 + (offset - checked.offset))
    }

    /// The distance from the data to the host's address becomes part of each access, if it is small enough.
    fn pointer(&mut self, value: Value, host: usize) -> (Value, i32) {
        let distance = host.wrapping_sub(self.around.job.shape.regions[DATA].host) as i64;
        if distance.abs() < 1 << 30 {
            return (value, distance as i32);
        }
        let distance = self.constant(I64, distance);
        (self.builder.ins().iadd(value, distance), 0)
    }

    fn check(&mut self, regions: [Stretch; 2], base: Value, access: [i32; 3]) -> (Value, i32) {
        let (base, seen) = (self.resized(base, I32, false), self.plan.steps[&self.index].region());
        if let Some(region) = seen {
            let (likely, block) = (regions[region], self.give_up());
            let distance = self.distance_in(likely, base, access, block);
            let pointer = self.builder.ins().iadd(self.memory, distance);
            return self.pointer(pointer, likely.host);
        }
        let [other, found] = [(); 2].map(|()| self.builder.create_block());
        let distance = self.distance_in(regions[DATA], base, access, other);
        self.builder.ins().jump(found, &arguments([distance]));
        self.continue_in(other);
        let block = self.give_up();
        let distance = self.distance_in(regions[STACK], base, access, block);
        let start = self.constant(I64, regions[STACK].host.wrapping_sub(regions[DATA].host) as i64);
        let distance = self.builder.ins().iadd(distance, start);
        self.builder.ins().jump(found, &arguments([distance]));
        let distance = self.builder.append_block_param(found, I64);
        self.continue_in(found);
        let pointer = self.builder.ins().iadd(self.memory, distance);
        self.pointer(pointer, regions[DATA].host)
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
