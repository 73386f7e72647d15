//! [`Ram`] as the handlers reach it, with its bounds worked out once for a run, and its busier window tried first.
//!
//! The invariant: each [`Span`] counts only places that lie wholly in a window of the borrowed [`Ram`].

#![expect(unsafe_code, reason = "code that works on the stack runs a tenth faster than through slices")]

use std::marker::PhantomData;

use asmlab_core::Address;

use crate::ram::{alignment, from_little_endian, to_little_endian};
use crate::{Bus, Ram};

/// Takes and refuses the same accesses as the [`Ram`] that it shows.
#[repr(C)]
pub struct View<'r> {
    /// For loads, and for stores.
    reaches: [Reach; 2],
    /// The accesses that have gone to a far span since [`View::adapt`].
    detours: u64,
    ram: PhantomData<&'r mut Ram>,
}

/// Both windows, in the order in which they are tried.
struct Reach {
    /// The address of the near span.
    start: Address,
    /// From there to that of the far one.
    distance: u32,
    near: Span,
    far: Span,
}

struct Span {
    first: *mut u8,
    /// At how many aligned places an access of 1, 2, 4 or 8 bytes can start.
    counts: [usize; 4],
}

impl Span {
    /// The bytes of a window, less the first few.
    #[inline]
    fn new(bytes: *mut [u8], skipped: u32) -> Self {
        let length = bytes.len().saturating_sub(skipped as usize);
        Self {
            first: bytes.cast::<u8>().wrapping_add(skipped as usize),
            counts: [length, length / 2, length / 4, (length / 4).saturating_sub(1)],
        }
    }
}

impl<'r> View<'r> {
    #[inline]
    pub(crate) fn of(ram: &'r mut Ram) -> Self {
        let [data, stack]: [*mut [u8]; 2] = [&mut ram.data.bytes[..], &mut ram.stack.bytes[..]];
        let reach = |skipped| {
            let start = ram.data.start.wrapping_add(skipped);
            let distance = ram.stack.start.wrapping_sub(start);
            Reach { start, distance, near: Span::new(data, skipped), far: Span::new(stack, 0) }
        };
        Self { reaches: [reach(0), reach(ram.guarded)], detours: 0, ram: PhantomData }
    }

    /// Changes the order of the windows, if too many of the last `steps` went to the far one.
    #[inline]
    pub(crate) fn adapt(&mut self, steps: u64) {
        if std::mem::take(&mut self.detours) > steps / 8 {
            for Reach { start, distance, near, far } in &mut self.reaches {
                (*start, *distance) = (start.wrapping_add(*distance), distance.wrapping_neg());
                std::mem::swap(near, far);
            }
        }
    }

    /// Where the bytes of an access start, if it is taken. An optional pointer would cost a test for null.
    #[inline(always)]
    fn find(&mut self, address: Address, size: usize, is_store: bool) -> Option<(*mut u8, usize)> {
        let Reach { start, distance, near, far } = &self.reaches[usize::from(is_store)];
        let (shift, width) = (alignment(size).ilog2(), size.ilog2() as usize);
        // Rotating makes a misaligned address a huge place.
        let (mut first, mut place) = (near.first, address.wrapping_sub(*start).rotate_right(shift) as usize);
        if place >= near.counts[width] {
            std::hint::cold_path();
            (first, place) = (far.first, (place as u32).wrapping_sub(distance >> shift) as usize);
            if place >= far.counts[width] {
                return None;
            }
            self.detours += 1;
        }
        Some((first, place << shift))
    }
}

impl Bus for View<'_> {
    #[inline(always)]
    fn load(&mut self, address: Address, size: usize) -> Option<u64> {
        let (first, offset) = self.find(address, size, false)?;
        // SAFETY: by the invariant, these bytes are in a window.
        Some(from_little_endian(unsafe { std::slice::from_raw_parts(first.add(offset), size) }))
    }

    #[inline(always)]
    fn store(&mut self, address: Address, size: usize, value: u64) -> Option<()> {
        let (first, offset) = self.find(address, size, true)?;
        // SAFETY: by the invariant, these bytes are in a window.
        to_little_endian(value, unsafe { std::slice::from_raw_parts_mut(first.add(offset), size) });
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Window;

    #[test]
    fn it_does_what_the_ram_does_in_either_order() {
        // Windows apart, side by side, at both ends of the addresses, and the other way round.
        for starts in [[0x1000_0000, 0x7fc0_0000], [64, 96], [0, 0xffff_ffe0], [0x8000_0000, 32]] {
            for (guarded, is_swapped) in [(0, false), (0, true), (8, false), (8, true), (32, true)] {
                let [mut plain, mut viewed] = [(); 2].map(|()| {
                    let [data, stack] = starts.map(|start| Window::new(start, 32));
                    Ram { data, stack, guarded, takes_unaligned: false }
                });
                let (mut view, mut value) = (View::of(&mut viewed), 1_u64);
                view.detours = is_swapped.into();
                view.adapt(0);
                for address in starts.iter().flat_map(|it| (-9..42).map(|by| it.wrapping_add_signed(by))) {
                    for size in [1, 2, 4, 8] {
                        value = value.wrapping_mul(0x9e37_79b9_7f4a_7c15);
                        let both =
                            |bus: &mut dyn Bus| (bus.store(address, size, value), bus.load(address, size));
                        assert_eq!(both(&mut view), both(&mut plain), "{size} bytes at {address:#x}");
                    }
                }
                assert_eq!([viewed.data.bytes, viewed.stack.bytes], [plain.data.bytes, plain.stack.bytes]);
            }
        }
    }
}
