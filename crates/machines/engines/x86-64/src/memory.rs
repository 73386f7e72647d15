//! Loads and stores. Each address is checked to be aligned and inside one of the two regions.

use asmlab_steps::{Ending, Place, Register, SCRATCH, Source};
use asmlab_translator::{DATA, REACH, STACK, Seen, Stretch};

use crate::assembler::Operand::{self, Immediate, Memory};
use crate::assembler::{Arithmetic, Condition, Label, RAX, RCX};
use crate::flow::{Emitter, MEMORY, SPARE};

/// How many steps are searched for more accesses that one check could serve.
const LOOK_AHEAD: usize = 24;

/// Bytes around a base that are known to lie in memory.
#[derive(Clone, Copy)]
pub(crate) struct Checked {
    pub(crate) base: Register,
    /// Where they start and end, from the base.
    bytes: [i32; 2],
    alignment: i32,
    is_writable: bool,
    /// `None` if it may be either.
    region: Option<usize>,
    /// What must be added to RCX and [`MEMORY`] to come to the first.
    displacement: i32,
}

impl Checked {
    fn holds(&self, wanted: &Self) -> bool {
        let is_inside = self.bytes[0] <= wanted.bytes[0] && wanted.bytes[1] <= self.bytes[1];
        let is_aligned =
            self.alignment >= wanted.alignment && (wanted.bytes[0] - self.bytes[0]) % wanted.alignment == 0;
        self.base == wanted.base && is_inside && is_aligned && (self.is_writable || !wanted.is_writable)
    }
}

impl Emitter<'_> {
    /// The host's address of a place, which may use RCX. The step is given up if there is none.
    pub(crate) fn locate(&mut self, at: Place, is_store: bool) -> Operand {
        let (shape, seen) = (self.job.shape, &self.job.plan.steps[&self.index]);
        let base = match self.resolved(at.base) {
            Source::Register(base) => base,
            Source::Constant(base) => return self.locate_known(shape.host_of(base, at, is_store)),
        };
        let (bytes, alignment) = ([at.offset, at.offset + at.size as i32], shape.alignment(at));
        let wanted =
            Checked { base, bytes, alignment, is_writable: is_store, region: seen.region(), displacement: 0 };
        let checked = self.path.in_rcx.filter(|it| it.holds(&wanted)).unwrap_or_else(|| {
            match self.path.checked.iter().find(|it| it.holds(&wanted)) {
                Some(&known) => self.point_to(known, None),
                None => self.check(self.widened(wanted, seen)),
            }
        });
        self.path.in_rcx = Some(checked);
        Memory(MEMORY, Some((RCX, 0)), checked.displacement + (at.offset - checked.bytes[0]))
    }

    fn locate_known(&mut self, host: Option<usize>) -> Operand {
        let data = self.job.shape.regions[DATA].host;
        if host.is_none() {
            let label = self.give_up();
            self.code.jump(label);
        }
        let distance = host.unwrap_or(data).wrapping_sub(data) as i64;
        i32::try_from(distance).map(|distance| Memory(MEMORY, None, distance)).unwrap_or_else(|_| {
            self.spoil(RCX);
            self.code.constant(RCX, distance);
            Memory(MEMORY, Some((RCX, 0)), 0)
        })
    }

    /// The same with the bytes that the base is about to be used for.
    fn widened(&self, wanted: Checked, seen: &Seen) -> Checked {
        let is_near =
            |bytes: [i32; 2]| -REACH <= bytes[0] && bytes[1] <= REACH && bytes[0] % wanted.alignment == 0;
        if wanted.region == Some(STACK) && !seen.is_near_an_end && is_near(wanted.bytes) {
            return Checked { bytes: [-REACH, REACH], is_writable: true, ..wanted };
        } else if wanted.base >= SCRATCH || !is_near(wanted.bytes) {
            return wanted;
        }
        let (mut last, mut all) = ((self.index, seen), wanted);
        for (&index, later) in self.job.plan.steps.range(self.index + 1..).take(LOOK_AHEAD) {
            let keeps_base = last.1.registers[1] >> wanted.base & 1 == 0;
            if !(keeps_base && matches!(last.1.step.ending, Ending::Next) && index == last.0 + 1) {
                break;
            }
            let place = later.step.place().filter(|at| at.base == Source::Register(wanted.base));
            let bytes = place.map(|at| [at.offset, at.offset + at.size as i32]);
            if let Some(bytes) =
                bytes.filter(|&bytes| is_near(bytes) && later.region() == wanted.region && later.count > 0)
            {
                all.bytes = [all.bytes[0].min(bytes[0]), all.bytes[1].max(bytes[1])];
                all.is_writable |= later.step.stores();
            }
            last = (index, later);
        }
        // A load of a constant may lie just before a store to a variable.
        if self.job.shape.regions[DATA].guarded > 0 && !wanted.is_writable {
            all.is_writable = false;
        }
        all
    }

    fn check(&mut self, mut wanted: Checked) -> Checked {
        let giving_up = self.give_up();
        wanted.is_writable |= wanted.region == Some(STACK) || self.job.shape.regions[DATA].guarded == 0;
        if wanted.region.is_some() {
            self.path.checked.push(wanted);
            return self.point_to(wanted, Some(giving_up));
        }
        let (found, [data, stack]) = (self.code.label(), self.job.shape.for_access(wanted.is_writable));
        let other = self.aside(move |emitter| {
            let shift = data.start.wrapping_sub(stack.start).cast_signed();
            emitter.code.arithmetic(4, Arithmetic::Add, Operand::Register(RCX), Immediate(shift));
            emitter.check_distance(&wanted, stack, giving_up);
            emitter.code.store(8, SPARE, Operand::Register(RAX));
            emitter.move_rcx(stack.host.wrapping_sub(data.host) as i64);
            emitter.code.load(8, RAX, SPARE);
            emitter.code.jump(found);
        });
        let checked = self.point_to(wanted, Some(other));
        self.code.bind(found);
        checked
    }

    /// Makes RCX lead to some bytes. With a label, it goes there unless they lie in their region, or in the data.
    fn point_to(&mut self, checked: Checked, otherwise: Option<Label>) -> Checked {
        let region = self.job.shape.for_access(checked.is_writable)[checked.region.unwrap_or(DATA)];
        let shift = checked.bytes[0].wrapping_sub(region.start.cast_signed());
        let base = self.operand(Source::Register(checked.base));
        let host = if let Operand::Register(host) = base { host } else { RCX };
        self.code.load(4, host, base);
        self.code.address(4, RCX, Memory(host, None, shift));
        otherwise.into_iter().for_each(|label| self.check_distance(&checked, region, label));
        let distance = region.host.wrapping_sub(self.job.shape.regions[DATA].host) as i64;
        if distance.abs() <= 1 << 30 {
            return Checked { displacement: distance as i32, ..checked };
        }
        self.spoil(RAX);
        self.move_rcx(distance);
        Checked { displacement: 0, ..checked }
    }

    /// It spoils RAX.
    fn move_rcx(&mut self, distance: i64) {
        self.code.constant(RAX, distance);
        self.code.arithmetic(8, Arithmetic::Add, Operand::Register(RCX), Operand::Register(RAX));
    }

    /// Goes to `otherwise` unless the bytes at the distance in RCX are aligned and all in the region.
    fn check_distance(&mut self, checked: &Checked, region: Stretch, otherwise: Label) {
        let (size, length) = (checked.bytes[1] - checked.bytes[0], region.size as i32);
        if size == checked.alignment && size <= length && length.count_ones() == 1 {
            self.code.test(RCX, !(length - size));
            return self.code.jump_if(Condition::NotEqual, otherwise);
        }
        self.code.arithmetic(
            4,
            Arithmetic::Compare,
            Operand::Register(RCX),
            Immediate((length - size + 1).max(0)),
        );
        self.code.jump_if(Condition::NotBelow, otherwise);
        if checked.alignment > 1 {
            self.code.test(RCX, checked.alignment - 1);
            self.code.jump_if(Condition::NotEqual, otherwise);
        }
    }
}
