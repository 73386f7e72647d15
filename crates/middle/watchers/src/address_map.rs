//! A map from addresses, with a cache in front so that a watcher can use it at every move.

use asmlab_core::Address;
use rustc_hash::FxHashMap;

const RECENT: usize = 1 << 11;

#[inline(always)]
fn slot_of(address: Address) -> usize {
    (address ^ address >> 11) as usize % RECENT
}

#[derive(Clone)]
pub(crate) struct AddressMap<T> {
    all: Vec<(Address, T)>,
    places: FxHashMap<Address, u32>,
    /// A guess at the place of an address, by its low bits.
    recent: Box<[u32; RECENT]>,
}

impl<T> Default for AddressMap<T> {
    fn default() -> Self {
        Self { all: Vec::new(), places: FxHashMap::default(), recent: Box::new([0; _]) }
    }
}

impl<T> AddressMap<T> {
    #[inline(always)]
    pub(crate) fn at(&mut self, address: Address) -> &mut T
    where
        T: Default,
    {
        self.at_or(address, T::default)
    }

    /// The value of an address, if the cache knows where that is. It may exist even if this gives `None`.
    #[inline(always)]
    pub(crate) fn recent(&mut self, address: Address) -> Option<&mut T> {
        self.all
            .get_mut(self.recent[slot_of(address)] as usize)
            .filter(|own| own.0 == address)
            .map(|own| &mut own.1)
    }

    #[inline(always)]
    pub(crate) fn at_or(&mut self, address: Address, new: impl FnOnce() -> T) -> &mut T {
        let slot = slot_of(address);
        let guess = self.recent[slot] as usize;
        let place = if self.all.get(guess).is_some_and(|own| own.0 == address) {
            guess
        } else {
            self.find(address, slot, new)
        };
        &mut self.all[place].1
    }

    #[cold]
    #[inline(never)]
    fn find(&mut self, address: Address, slot: usize, new: impl FnOnce() -> T) -> usize {
        self.recent[slot] = *self.places.entry(address).or_insert_with(|| {
            self.all.push((address, new()));
            self.all.len() as u32 - 1
        });
        self.recent[slot] as usize
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (Address, &T)> {
        self.all.iter().map(|(address, own)| (*address, own))
    }
}
