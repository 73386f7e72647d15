//! All that the guest has written, each byte kept once however often it is replayed.

use asmlab_core::Stream;

/// Beyond this the older half is forgotten.
const MOST_KEPT: usize = 8 << 20;

#[derive(Default)]
pub(super) struct Console {
    kept: Vec<u8>,
    forgotten: u64,
    /// What has been written for the first time, and not yet taken.
    pub(super) fresh: Vec<(Stream, Vec<u8>)>,
}

impl Console {
    /// Takes in bytes that follow `written` others. A stream of `None` is the echo of typing.
    pub(super) fn write(&mut self, written: u64, stream: Option<Stream>, bytes: &[u8]) {
        let known = (self.forgotten + self.kept.len() as u64).saturating_sub(written);
        let Some(new @ [_, ..]) = bytes.get(known.min(bytes.len() as u64) as usize..) else { return };
        self.kept.extend_from_slice(new);
        self.fresh.extend(stream.map(|stream| (stream, new.to_vec())));
        if self.kept.len() > MOST_KEPT {
            self.forgotten += self.kept.drain(..MOST_KEPT / 2).count() as u64;
        }
    }

    /// The end of the first `written` bytes.
    pub(super) fn up_to(&self, written: u64) -> &[u8] {
        &self.kept[..written.saturating_sub(self.forgotten) as usize]
    }

    pub(super) fn truncate(&mut self, written: u64) {
        self.kept.truncate(self.up_to(written).len());
        self.forgotten = self.forgotten.min(written);
    }
}
