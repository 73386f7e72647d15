//! What a step tells the debugger about calls and returns.

use std::sync::Arc;

use asmlab_core::{BootOptions, Effects, Target, Transfer};
use asmlab_session::{MemoryFiles, QueueHost};

use crate::assembling::{Z80, assemble};

/// A subroutine may pop its return address into any of these, and return by jumping to it.
#[test]
fn a_jump_through_any_pair_is_indirect() {
    for pair in ["hl", "ix", "iy"] {
        let program = assemble(&format!(" jp ({pair})\n")).program;
        let mut machine = Z80.boot(Arc::new(program), &BootOptions::default()).unwrap();
        let (mut host, mut effects) =
            (QueueHost::new(0, Box::new(MemoryFiles::default())), Effects::default());
        machine.step(&mut host, None, &mut effects);
        assert_eq!(effects.transfer, Some(Transfer::Indirect), "{pair}");
    }
}
