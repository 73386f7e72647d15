//! Where a guest's memory lies, which translated code has built in.

use asmlab_steps::{Place, Ram, Window};

pub const DATA: usize = 0;
pub const STACK: usize = 1;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Shape {
    /// At [`DATA`] and [`STACK`].
    pub regions: [Stretch; 2],
    takes_unaligned: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Stretch {
    /// The guest's address of its first byte.
    pub start: u32,
    pub size: u32,
    /// The host's.
    pub host: usize,
    /// How many bytes at its start may only be read.
    pub guarded: u32,
}

impl Shape {
    #[inline]
    pub(crate) fn of(ram: &mut Ram) -> Self {
        let stretch = |window: &mut Window, guarded: u32| Stretch {
            start: window.start,
            size: window.bytes.len().min(1 << 30) as u32,
            host: window.bytes.as_mut_ptr().expose_provenance(),
            guarded: guarded.next_multiple_of(8),
        };
        Self {
            regions: [stretch(&mut ram.data, ram.guarded), stretch(&mut ram.stack, 0)],
            takes_unaligned: ram.takes_unaligned,
        }
    }

    /// What the address of an access must be a multiple of.
    pub fn alignment(&self, at: Place) -> i32 {
        if self.takes_unaligned { 1 } else { at.size.min(4) as i32 }
    }

    /// The parts of the regions that a load, or a store, may reach.
    pub fn for_access(&self, is_store: bool) -> [Stretch; 2] {
        self.regions.map(|region| {
            let skipped = if is_store { region.guarded.min(region.size) } else { 0 };
            let (start, host) = (region.start.wrapping_add(skipped), region.host + skipped as usize);
            Stretch { start, size: region.size - skipped, host, guarded: region.guarded - skipped }
        })
    }

    /// The host's address of an access whose base is known, if the access is allowed.
    pub fn host_of(&self, base: i64, at: Place, is_store: bool) -> Option<usize> {
        self.for_access(is_store).into_iter().find_map(|region| {
            let within = (base as u32).wrapping_add_signed(at.offset).wrapping_sub(region.start);
            let fits = u64::from(within) + at.size as u64 <= region.size.into();
            (fits && within.is_multiple_of(self.alignment(at) as u32)).then(|| region.host + within as usize)
        })
    }
}
