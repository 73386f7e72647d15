//! What a teacher wants to see of a program besides its results.

use asmlab_core::disassembly::made_by;
use asmlab_core::is_elf;
use serde::{Deserialize, Serialize};

use crate::Work;
use crate::spec::digest;
use crate::work::Built;

/// The most text that is kept of one student, as a class can be large.
const MOST_TEXT: usize = 64 << 10;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Handed {
    /// The name and the text of each of the student's own files.
    pub(crate) sources: Vec<(String, String)>,
    /// A digest of what those assemble to, in which names and comments have no part.
    pub(crate) code: Option<String>,
}

impl Handed {
    pub(crate) fn unassembled(work: &Work) -> Self {
        Self::new(
            work.files
                .iter()
                .filter(|file| !is_elf(&file.bytes))
                .map(|file| (file.name.clone(), file.text())),
            None,
        )
    }

    pub(crate) fn of(built: &Built) -> Self {
        let (target, program) = (built.tested.target, &built.tested.program);
        let mut made = Vec::new();
        for placed in program.placed.iter().filter(|placed| placed.content.is_some() && built.is_own(placed))
        {
            if target.abilities().own_formats.is_some() {
                made.extend(
                    made_by(target, program, placed)
                        .flat_map(|(_, it)| (it.text_with(|_| None) + &it.encoding).into_bytes()),
                );
            } else {
                made.extend(program.bytes_at(placed.address).iter().take(placed.size as usize));
            }
        }
        let own = program
            .sources
            .files()
            .filter(|&(id, file)| !built.teachers.contains(&id) && !file.is_built_in());
        Self::new(
            own.map(|(_, file)| (file.name.clone(), file.text.clone())),
            (!made.is_empty()).then(|| digest(&made)),
        )
    }

    fn new(files: impl Iterator<Item = (String, String)>, code: Option<String>) -> Self {
        let (mut sources, mut room) = (Vec::new(), MOST_TEXT);
        for (name, text) in files {
            let kept = &text[..text.floor_char_boundary(room)];
            sources.push((name, if kept.len() < text.len() { format!("{kept}…") } else { text.clone() }));
            room -= kept.len();
            if room < char::MAX.len_utf8() {
                break;
            }
        }
        Self { sources, code }
    }
}
