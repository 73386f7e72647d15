//! The memory that engines reach without help.

/// Two stretches of plain memory, which start as zeros. The system hands out their pages only as they are touched.
pub struct Ram {
    pub data: Window,
    pub stack: Window,
    /// How many bytes at the start of the data an engine may not write, as they hold code or constants.
    pub guarded: u32,
    /// Whether an engine may also make accesses that are not aligned.
    pub takes_unaligned: bool,
}

pub struct Window {
    /// The address of the first byte, which is a multiple of 8.
    pub start: u32,
    pub bytes: Vec<u8>,
}

impl Window {
    pub fn new(start: u32, size: usize) -> Self {
        Self { start, bytes: vec![0; size] }
    }

    #[inline(always)]
    pub fn get(&self, address: u32, size: usize) -> Option<&[u8]> {
        let offset = address.wrapping_sub(self.start) as usize;
        self.bytes.get(offset..offset.wrapping_add(size))
    }

    #[inline(always)]
    pub fn get_mut(&mut self, address: u32, size: usize) -> Option<&mut [u8]> {
        let offset = address.wrapping_sub(self.start) as usize;
        self.bytes.get_mut(offset..offset.wrapping_add(size))
    }
}
