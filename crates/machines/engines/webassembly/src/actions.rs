//! A step's actions on integers and on memory.

use asmlab_steps::{
    Action, Comparison, Field, Interpreted, Operator, Place, Register, SCRATCH, Source, Test,
};
use asmlab_translator::{DATA, REACH, STACK, Stretch, interpret};

use crate::flow::{CALL, CPU, DISTANCE, Emitter, FIRST_REGISTER, IN_STACK, LONGS, at};

/// From an opcode for arithmetic on 32 bits to that on 64, and likewise for a comparison.
const WIDER: u8 = 0x12;
const WIDER_COMPARISON: u8 = 0x0b;

fn each(registers: u64) -> impl Iterator<Item = Register> {
    (0..SCRATCH).filter(move |register| registers >> register & 1 != 0)
}

fn local(register: Register) -> u32 {
    FIRST_REGISTER + u32::from(register)
}

impl Emitter<'_> {
    pub(crate) fn action(&mut self, action: &Action) {
        let to = match *action {
            Action::Copy { to, from } => {
                self.get(from);
                to
            }
            Action::CopyIf { to, from, test } => {
                self.get(from);
                self.get(Source::Register(to));
                self.test(test);
                self.code().select();
                to
            }
            Action::Compute { to, operator, operands, is_narrow } => {
                self.compute(operator, operands, self.is_wide() && !is_narrow);
                to
            }
            Action::Compare { to, test } => {
                self.test(test);
                self.widen();
                to
            }
            Action::CompareFloats { to, comparison, operands } => {
                self.compare_floats(comparison, operands);
                self.widen();
                to
            }
            Action::Load { to, at, is_signed } => {
                let offset = self.locate(at, false);
                self.load(at.size, offset, is_signed);
                to
            }
            Action::Read { to, from } => {
                let offset = self.field(from);
                self.load(from.size, offset, false);
                to
            }
            Action::Store { from, at } => {
                let offset = self.locate(at, true);
                return self.store(at.size, offset, from);
            }
            Action::Write { from, to } => {
                let offset = self.field(to);
                return self.store(to.size, offset, from);
            }
            Action::GiveUpIf(test) => {
                self.test(test);
                return self.give_up_if();
            }
            Action::LoadFloat { to, at } => return self.load_float(to, at),
            Action::StoreFloat { from, at } => return self.store_float(from, at),
            Action::Float { to, operation, operands, index } => {
                return self.float(to, operation, operands, index);
            }
            Action::Interpret(ref instruction) => return self.interpret(instruction),
        };
        self.code().local_set(local(to));
        self.in_stack.take_if(|(base, _)| *base == to);
        self.put_away(1u64.unbounded_shl(to.into()) & !self.residents);
    }

    fn is_wide(&self) -> bool {
        self.job.layout.is_wide
    }

    /// Makes a guest's integer of the 32 bits on the stack, with their sign.
    fn widen(&mut self) {
        if self.is_wide() {
            self.code().i64_extend_i32_s();
        }
    }

    /// Pushes the processor's address, and gives the field's offset from that.
    pub(crate) fn field(&mut self, field: Field) -> usize {
        self.code().local_get(CPU);
        self.job.offset(field) as usize
    }

    /// From the processor to the locals.
    pub(crate) fn fetch(&mut self, registers: u64) {
        for register in each(registers) {
            let offset = self.field(self.job.field_of(register));
            self.load(if self.is_wide() { 8 } else { 4 }, offset, false);
            self.code().local_set(local(register));
        }
    }

    /// The other way.
    pub(crate) fn put_away(&mut self, registers: u64) {
        for register in each(registers) {
            let offset = at(self.field(self.job.field_of(register)));
            let (layout, mut code) = (self.job.layout, self.code());
            code.local_get(local(register));
            match (layout.register_size, layout.is_wide) {
                (4, _) => code.i32_store(offset),
                (_, false) => code.i64_extend_i32_s().i64_store(offset),
                (_, true) => code.i64_store(offset),
            };
        }
    }

    fn get(&mut self, source: Source) {
        match source {
            Source::Constant(number) if self.is_wide() => _ = self.code().i64_const(number),
            Source::Constant(number) => _ = self.code().i32_const(number as i32),
            Source::Register(register) => {
                self.fetch(1u64.unbounded_shl(register.into()) & !self.residents);
                self.code().local_get(local(register));
            }
        }
    }

    pub(crate) fn get_low(&mut self, source: Source) {
        self.get(source);
        if self.is_wide() {
            self.code().i32_wrap_i64();
        }
    }

    fn load(&mut self, size: usize, offset: usize, is_signed: bool) {
        let (place, is_wide, mut code) = (at(offset), self.is_wide(), self.code());
        let is_long = size == 8 || (size == 4 && is_wide && !is_signed);
        match (size, is_signed) {
            (1, true) => code.i32_load8_s(place),
            (1, false) => code.i32_load8_u(place),
            (2, true) => code.i32_load16_s(place),
            (2, false) => code.i32_load16_u(place),
            (4, _) if is_long => code.i64_load32_u(place),
            (4, _) => code.i32_load(place),
            _ => code.i64_load(place),
        };
        if !is_long {
            self.widen();
        }
    }

    fn store(&mut self, size: usize, offset: usize, from: Source) {
        if size == 8 {
            self.get(from)
        } else {
            self.get_low(from)
        }
        let (place, mut code) = (at(offset), self.code());
        match size {
            1 => code.i32_store8(place),
            2 => code.i32_store16(place),
            4 => code.i32_store(place),
            _ => code.i64_store(place),
        };
    }

    pub(crate) fn test(&mut self, Test(a, comparison, b): Test) {
        self.get(a);
        self.get(b);
        let opcode = match comparison {
            Comparison::Equal => 0x46,
            Comparison::NotEqual => 0x47,
            Comparison::Less => 0x48,
            Comparison::LessUnsigned => 0x49,
            Comparison::LessOrEqual => 0x4c,
            Comparison::LessOrEqualUnsigned => 0x4d,
        };
        self.opcode(opcode + WIDER_COMPARISON * u8::from(self.is_wide()));
    }

    /// Pushes an operand of 64 bits, or its low half as that.
    fn get_long(&mut self, source: Source, is_long: bool, is_signed: bool) {
        if is_long {
            return self.get(source);
        }
        self.get_low(source);
        let mut code = self.code();
        if is_signed {
            code.i64_extend_i32_s()
        } else {
            code.i64_extend_i32_u()
        };
    }

    /// `is_long` says whether it works on 64 bits.
    fn compute(&mut self, operator: Operator, [a, b]: [Source; 2], is_long: bool) {
        use Operator::*;
        let opcode = match operator {
            Add | CheckedAdd => 0x6a,
            Sub | CheckedSub => 0x6b,
            Mul | MulHigh | MulHighUnsigned | SwapBytes => 0x6c,
            Div => 0x6d,
            DivUnsigned => 0x6e,
            Rem => 0x6f,
            RemUnsigned => 0x70,
            And => 0x71,
            Or => 0x72,
            Xor => 0x73,
            ShiftLeft => 0x74,
            ShiftRightSigned => 0x75,
            ShiftRight => 0x76,
        };
        if matches!(operator, Div | DivUnsigned | Rem | RemUnsigned) {
            // The host would trap on 0, and may on -1.
            self.get_long(b, is_long, true);
            self.code().i64_const(1).i64_add().i64_const(1).i64_le_u();
            self.give_up_if();
        }
        match operator {
            MulHigh | MulHighUnsigned if is_long => self.multiply_high([a, b], operator == MulHigh),
            // No guest with wide registers has these.
            CheckedAdd | CheckedSub | SwapBytes if is_long => {
                self.code().i32_const(1);
                self.give_up_if();
                self.get(a);
            }
            MulHigh | MulHighUnsigned => {
                [a, b].into_iter().for_each(|source| self.get_long(source, false, operator == MulHigh));
                self.code().i64_mul().i64_const(32).i64_shr_u().i32_wrap_i64();
            }
            CheckedAdd | CheckedSub => {
                [a, b].into_iter().for_each(|source| self.get_long(source, false, true));
                self.opcode(opcode + WIDER);
                self.code().local_tee(LONGS[0]).local_get(LONGS[0]).i64_extend32_s().i64_ne();
                self.give_up_if();
                self.code().local_get(LONGS[0]).i32_wrap_i64();
            }
            SwapBytes => {
                for (mask, count) in [(0x00ff_00ff, 24), (!0x00ff_00ff, 8)] {
                    self.get_low(a);
                    self.code().i32_const(mask).i32_and().i32_const(count).i32_rotl();
                }
                self.code().i32_or();
            }
            _ => {
                [a, b]
                    .into_iter()
                    .for_each(|source| if is_long { self.get(source) } else { self.get_low(source) });
                self.opcode(opcode + WIDER * u8::from(is_long));
            }
        }
        if !is_long {
            self.widen();
        }
    }

    /// The upper half of a product of 128 bits, from those of the operands' halves.
    fn multiply_high(&mut self, [a, b]: [Source; 2], is_signed: bool) {
        const LOW: i64 = 0xffff_ffff;
        let product = |emitter: &mut Self, shifts: [i64; 2]| {
            for (source, shift) in [a, b].into_iter().zip(shifts) {
                emitter.get(source);
                emitter.code().i64_const(shift).i64_shr_u().i64_const(LOW).i64_and();
            }
            emitter.code().i64_mul();
        };
        product(self, [0, 0]);
        self.code().i64_const(32).i64_shr_u();
        product(self, [32, 0]);
        self.code().i64_add().local_tee(LONGS[0]).i64_const(LOW).i64_and();
        product(self, [0, 32]);
        self.code()
            .i64_add()
            .i64_const(32)
            .i64_shr_u()
            .local_get(LONGS[0])
            .i64_const(32)
            .i64_shr_u()
            .i64_add();
        product(self, [32, 32]);
        self.code().i64_add();
        for (one, other) in [(a, b), (b, a)].into_iter().filter(|_| is_signed) {
            self.get(one);
            self.code().i64_const(63).i64_shr_s();
            self.get(other);
            self.code().i64_and().i64_sub();
        }
    }

    /// Pushes a number, and gives the offset from that to the host's address of a place. The step is given up if there is none.
    pub(crate) fn locate(&mut self, place: Place, is_store: bool) -> usize {
        let (shape, seen) = (self.job.shape, &self.job.plan.steps[&self.index]);
        let (regions, alignment, size) =
            (shape.for_access(is_store), shape.alignment(place), place.size as i32);
        let is_near = (-REACH..REACH - size).contains(&place.offset)
            && place.offset % alignment == 0
            && !seen.is_near_an_end;
        match (seen.region(), place.base) {
            (Some(STACK), Source::Register(base)) if is_near => {
                if self.in_stack.is_none_or(|known| known.0 != base || known.1 < alignment) {
                    self.is_outside(
                        regions[STACK],
                        Place { offset: -REACH, size: 2 * REACH as usize, ..place },
                        alignment,
                    );
                    self.give_up_if();
                    self.code().local_get(DISTANCE).local_set(IN_STACK);
                    self.in_stack = Some((base, alignment));
                }
                self.code().local_get(IN_STACK);
                return regions[STACK].host + (REACH + place.offset) as usize;
            }
            (Some(region), _) => {
                self.is_outside(regions[region], place, alignment);
                self.give_up_if();
            }
            (None, _) => {
                self.is_outside(regions[DATA], place, alignment);
                self.code()
                    .local_get(DISTANCE)
                    .i32_const(regions[DATA].host as i32)
                    .i32_add()
                    .local_set(DISTANCE);
                self.when(&mut |emitter| {
                    emitter.is_outside(regions[STACK], place, alignment);
                    emitter.give_up_if();
                    emitter
                        .code()
                        .local_get(DISTANCE)
                        .i32_const(regions[STACK].host as i32)
                        .i32_add()
                        .local_set(DISTANCE);
                });
            }
        }
        self.code().local_get(DISTANCE);
        seen.region().map_or(0, |region| regions[region].host)
    }

    /// Puts how far into a region some bytes lie in [`DISTANCE`], and pushes 0 if they are aligned and all inside.
    fn is_outside(&mut self, region: Stretch, place: Place, alignment: i32) {
        let (size, length) = (place.size as i32, region.size as i32);
        self.get_low(place.base);
        self.code()
            .i32_const(place.offset.wrapping_sub(region.start.cast_signed()))
            .i32_add()
            .local_tee(DISTANCE);
        if size == alignment && size <= length && length.count_ones() == 1 {
            self.code().i32_const(!(length - size)).i32_and();
        } else {
            // Rotating makes a misaligned distance far too large.
            let count = (length - size + alignment).max(0) / alignment;
            self.code().i32_const(alignment.ilog2() as i32).i32_rotr().i32_const(count).i32_ge_u();
        }
    }

    fn interpret(&mut self, Interpreted { index, reads, writes }: &Interpreted) {
        let [reads, writes] =
            [reads, writes].map(|all| all.iter().fold(0, |bits, register| bits | 1 << register));
        self.put_away(reads & self.residents);
        self.call_interpreter(*index);
        self.fetch(writes & self.residents);
        self.in_stack = None;
    }

    pub(crate) fn call_interpreter(&mut self, index: u32) {
        let function = interpret as *const () as i32;
        self.code()
            .local_get(CALL)
            .i32_const(index.cast_signed())
            .i32_const(function)
            .call_indirect(0, 0)
            .i32_eqz();
        self.give_up_if();
    }
}
