//! Watched moves at speed. What an instruction does is learnt from its first step, and told again at each later one.

use std::ops::Range;

use asmlab_core::{Address, Effects, MemoryAccess, See, Transfer};
use asmlab_interpreter::{Flow, Operation};

use super::{Booted, System};

/// Two places for each index, by [`System::is_idle`].
pub(super) struct KnownEffects<O>(Vec<Option<Box<Known<O>>>>);

struct Known<O> {
    op: O,
    /// The address of the instruction after it.
    following: Address,
    effects: Effects,
}

impl<O> Default for KnownEffects<O> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<O> KnownEffects<O> {
    /// The instruction after these may be in a delay slot that has come or gone.
    pub(super) fn forget(&mut self, indices: Range<usize>) {
        self.0.iter_mut().take(2 * (indices.end + 1)).skip(2 * indices.start).for_each(|known| *known = None);
    }
}

/// A step that can be learnt from, as it was before it ran.
pub(super) struct Lesson {
    place: usize,
    steps: u64,
    flags: u8,
}

impl<S: System> Booted<S> {
    /// `None` if there is nothing to learn from the next instruction.
    pub(super) fn lesson(&self) -> Option<Lesson> {
        let core = self.0.core();
        let index = S::Op::next(&core.cpu);
        // One whose address does not tell all may make an access at one time and none at another.
        let op = core.code.get(index).filter(|op| op.accessed(&core.cpu).is_some())?;
        let place = 2 * index as usize + usize::from(S::is_idle(op, &core.cpu));
        let is_new = core.known_effects.0.get(place).is_none_or(Option::is_none);
        is_new.then(|| Lesson { place, steps: core.steps, flags: S::accrued_flags(&core.cpu) })
    }

    pub(super) fn learn(&mut self, lesson: Lesson, effects: &Effects) {
        let core = self.0.core_mut();
        let is_trap = matches!(effects.transfer, Some(Transfer::Trap(_) | Transfer::TrapReturn));
        let is_usual = core.steps == lesson.steps + 1 && S::accrued_flags(&core.cpu) == lesson.flags;
        // It may have overwritten itself.
        let is_itself = |access: &MemoryAccess| {
            access.is_write && access.overlaps(&(effects.address.into()..u64::from(effects.address) + 4))
        };
        if is_usual
            && effects.accesses.len() <= 2
            && !is_trap
            && !effects.is_system_call
            && !effects.accesses.iter().any(is_itself)
        {
            let known = &mut core.known_effects.0;
            known.resize_with(known.len().max(lesson.place + 1), || None);
            let (index, following) =
                (lesson.place as u32 / 2, core.code.text.address_of(lesson.place as u32 / 2 + 1));
            let effects =
                Effects { is_ordinary: true, has_moved: true, is_trap_entry: false, ..effects.clone() };
            known[lesson.place] = core.code.get(index).map(|&op| Box::new(Known { op, following, effects }));
        }
    }

    /// See [`asmlab_core::Machine::glide`].
    pub(super) fn glide_for(&mut self, steps: u64, see: &mut See) -> bool {
        // Out of the machine, nothing has to be looked up again after a watcher has seen that.
        let mut known = std::mem::take(&mut self.0.core_mut().known_effects);
        let goes_on = self.glide_with(&mut known.0, steps, see);
        self.0.core_mut().known_effects = known;
        goes_on
    }

    #[inline(never)]
    fn glide_with(&mut self, all: &mut [Option<Box<Known<S::Op>>>], steps: u64, see: &mut See) -> bool {
        let mut index = S::Op::next(&self.0.core().cpu);
        for _ in 0..steps {
            let core = self.0.core_mut();
            let is_idle = core.code.get(index).is_some_and(|op| S::is_idle(op, &core.cpu));
            let Some(Some(known)) = all.get_mut(2 * index as usize + usize::from(is_idle)) else { break };
            let Known { op, effects, following } = &mut **known;
            let (op, flags) = (*op, S::accrued_flags(&core.cpu));
            if let [first, rest @ ..] = &mut effects.accesses[..] {
                let Some(address) = op.accessed(&core.cpu) else { break };
                first.address = address;
                // The other half of a pair of floats.
                rest.first_mut()
                    .into_iter()
                    .for_each(|second| second.address = address.wrapping_add(first.size));
            }
            match op.execute(&mut core.cpu, &mut core.bus.ram, effects.address) {
                None => break,
                Some(Flow::Next) => {
                    (index, effects.next, effects.has_jumped, effects.transfer) =
                        (index + 1, *following, false, None)
                }
                Some(Flow::Jump(target)) => {
                    effects.transfer =
                        op.transfer(effects.address, || core.code.get(index.wrapping_sub(1)).copied());
                    (index, effects.next, effects.has_jumped) =
                        (target, core.code.text.address_of(target), true);
                }
            }
            (*S::Op::pc(&mut core.cpu), core.steps) = (index, core.steps + 1);
            let is_usual = S::accrued_flags(&core.cpu) == flags;
            if !(if is_usual { see(effects, self) } else { see(&self.with_flags(effects), self) }) {
                return false;
            }
        }
        true
    }

    #[cold]
    fn with_flags(&self, usual: &Effects) -> Effects {
        let mut effects = usual.clone();
        effects.writes.extend(self.0.flags_register());
        effects
    }
}
