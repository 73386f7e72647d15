//! CP/M's prompt, and the images of its disks.

use std::sync::Arc;

use asmlab_boards::CPM;
use asmlab_boards::cpm::{Format, Medium, Setup, Start};
use asmlab_core::BootOptions;
use asmlab_session::{MemoryFiles, QueueHost, Session};
use asmlab_z80::Model;

use super::STEPS;

/// With block numbers of one byte and of two, small sectors and large, and one extent or several in an entry.
pub const FORMATS: [&str; 5] = ["ibm-3740", "mds-dd", "pcw", "cf2dd", "z80pack-hd"];
const IMAGE: &str = "disk.img";
const UNUSED: u8 = 0xe5;
const PATCH: usize = 32;
const USE: &[u8] =
    b"dir\ntype a.txt\nsave 70 c.com\nren d.txt=a.txt\nera d.txt\nuser 1\ndir\nsave 1 a.txt\nera *.*\ny\nuser 0\nbig\n";

/// Gives what the system has printed.
pub fn prompt(drive: Medium, files: &MemoryFiles, typed: &[u8]) -> String {
    let (options, mut host) = (BootOptions::default(), QueueHost::new(0, Box::new(files.clone())));
    let mut setup = Setup::new(Model::Z80, &options);
    setup.drives[0] = Some(drive);
    let machine = setup.boot(Start::Prompt, &options).expect("CP/M boots");
    host.feed(typed);
    let mut session = Session::new(&CPM, Arc::default(), machine, host).scripted(&[], Some(20 * STEPS));
    session.finished().1.escape_ascii().to_string()
}

fn with_image(format: usize, image: Vec<u8>, typed: &[u8]) -> (String, Vec<u8>) {
    let (format, files) = (Format::named(FORMATS[format % FORMATS.len()]), MemoryFiles::default());
    files.insert(IMAGE, image);
    let said = prompt(Medium::Image(IMAGE.to_owned(), format.expect("the format is known")), &files, typed);
    (said, files.get(IMAGE).expect("the image is still there"))
}

/// An image is too large to be an input, which therefore lists patches to an empty one, each after its place.
pub fn image(format: usize, patches: &[u8]) -> String {
    let mut image = Vec::new();
    for [low, high, patch @ ..] in patches.as_chunks::<{ 2 + PATCH }>().0 {
        let start = PATCH * usize::from(u16::from_le_bytes([*low, *high & 0x1f]));
        image.resize(image.len().max(start + PATCH).next_multiple_of(128), UNUSED);
        image[start..][..PATCH].copy_from_slice(patch);
    }
    with_image(format, image, USE).0
}

/// The patches that make the disk which these commands leave.
pub fn patches_after(format: usize, typed: &[u8]) -> Vec<u8> {
    let image = with_image(format, Vec::new(), typed).1;
    let patches = (0..=u16::MAX).zip(image.chunks(PATCH));
    let used = patches.filter(|(_, patch)| patch.iter().any(|byte| ![UNUSED, 0].contains(byte)));
    used.flat_map(|(place, patch)| [&place.to_le_bytes(), patch].concat()).collect()
}
