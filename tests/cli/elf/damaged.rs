//! Files with random damage, through the reader and the debugger. `ASMLAB_DAMAGED_FILES` asks for more of them.

use std::sync::Arc;

use asmlab_commands::{Reply, execute};
use asmlab_core::disassembly::disassembly;
use asmlab_core::listing::listing;
use asmlab_core::{BootOptions, Colour, MemoryLoader, RawFile};
use asmlab_debug::Debugger;
use asmlab_project::{Project, Settings};
use asmlab_session::{MemoryFiles, QueueHost, Session};

use super::{TOOLCHAINS, compiled, variables};
use crate::support::Folder;

const SCRIPT: &str = "break fact\ncontinue\nbacktrace\nup\ninfo locals\ninfo globals\nprint *list->next\n\
    print bits.b + grid[1][2]\nwatch sum\nset bits.a = 1\nlist\ndisassemble main\nfinish\nback\nnext 3\ncontinue";

/// Answers whether the file was accepted.
fn try_out(bytes: Vec<u8>) -> bool {
    let mut loader = MemoryLoader::default();
    loader.insert(RawFile::new("p.c", variables()));
    let project =
        Project { files: &[RawFile::new("p.elf", bytes)], loader: &loader, settings: &Settings::default() };
    let Ok(build) = project.build(Default::default()) else { return false };
    let _ = (
        listing(build.target, &build.program),
        disassembly(build.target, &build.program),
        build.linked_image(),
    );
    let host = QueueHost::new(1, Box::new(MemoryFiles::default()));
    let Ok(mut session) = Session::boot(build.target, Arc::new(build.program), &BootOptions::default(), host)
    else {
        return false;
    };
    session.limits.steps = Some(2000);
    let mut debugger = Debugger::new(session, 1 << 20);
    for command in SCRIPT.lines() {
        if execute(&mut debugger, command) == Ok(Reply::Moving) {
            (0..100).for_each(|_| _ = debugger.work(None));
            debugger
                .diagnostics()
                .iter()
                .for_each(|it| _ = it.render(&debugger.program().sources, Colour::Off));
        }
    }
    true
}

#[test]
fn no_damage_leads_to_a_panic() {
    let count = std::env::var("ASMLAB_DAMAGED_FILES").map_or(60, |count| count.parse().unwrap());
    let written = Folder::with(".data\nx: .word 1\n.space 9\n.text\nfact: lw t0, x\nli a7, 10\necall\n");
    written.asmlab("asm p.s -o p.elf").succeeded();
    let built = TOOLCHAINS
        .into_iter()
        .zip(["-g", "-g -O2", "-gdwarf-2"])
        .filter_map(|(it, flags)| compiled(it, &variables(), flags));
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(18), 0);
    for whole in built.chain([written]).map(|folder| folder.read("p.elf")) {
        // Padding is not worth damaging.
        let places: Vec<_> =
            (4..whole.len()).filter(|&at| whole[at - 4..=at].iter().any(|&byte| byte != 0)).collect();
        for _ in 0..count {
            let mut bytes = whole.clone();
            for _ in 0..random.usize(1..8) {
                let at = places[random.usize(..places.len())];
                bytes[at] = [0, 0xff, 0x7f, random.u8(..), bytes[at] ^ 1, bytes[at].wrapping_add(1)]
                    [random.usize(..6)];
            }
            accepted += usize::from(try_out(bytes));
        }
    }
    assert!(accepted > count / 10, "only {accepted} files got past the reader");
}
