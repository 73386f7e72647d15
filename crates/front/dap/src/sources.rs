//! The program's files and lines, as the client names them, and the call stack in those terms.

use std::path::{Path, PathBuf};

use asmlab_core::{Address, FileId, Line, Program};
use asmlab_system::paths::{file_name, without_detours};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::Answer;
use crate::debuggee::Debuggee;

const MOST_FRAMES: usize = 10_000;
pub(crate) const NO_FOLDER: &str = "this run has no folder for files";

pub(crate) struct Places {
    /// The one from which the sources are named, if they are on a disk.
    pub(crate) folder: Option<PathBuf>,
    /// The client's numbers for the first line and the first column.
    pub(crate) firsts: [usize; 2],
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Source {
    path: Option<PathBuf>,
    source_reference: usize,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Frames {
    start_frame: usize,
    levels: usize,
}

impl Places {
    /// One that is on no disk has a reference instead, by which the client asks for its text.
    pub(crate) fn source(&self, program: &Program, file: FileId) -> Value {
        let source = program.sources.file(file);
        let path = self.folder.as_ref().map(|folder| without_detours(folder.join(&source.name)));
        if let Some(path) = path.filter(|path| path.is_file()) {
            return json!({ "name": file_name(&path), "path": path.to_string_lossy() });
        }
        let reference = program.sources.files().position(|(id, _)| id == file).map(|index| index + 1);
        let hint = source.is_built_in().then_some("deemphasize");
        json!({ "name": source.name, "sourceReference": reference, "presentationHint": hint })
    }

    /// The sources that a client's one stands for. A file may have been read more than once.
    pub(crate) fn files(&self, program: &Program, source: &Source) -> Vec<FileId> {
        let real = |path: &Path| self.folder.as_ref()?.join(path).canonicalize().ok();
        let wanted = source.path.as_deref().and_then(real);
        let files = (1..).zip(program.sources.files()).filter(|(reference, (_, file))| {
            *reference == source.source_reference || wanted.is_some() && wanted == real(file.name.as_ref())
        });
        files.map(|(_, (id, _))| id).collect()
    }

    pub(crate) fn number(&self, line: Line) -> usize {
        (line.number + self.firsts[0]).saturating_sub(1)
    }

    pub(crate) fn line(&self, file: FileId, number: usize) -> Line {
        Line { file, number: number.saturating_add(1 - self.firsts[0]) }
    }
}

pub(crate) fn reference(address: Address) -> String {
    format!("{address:#x}")
}

impl Debuggee {
    /// A frame's id is its place from the inside, from 1 on.
    pub(crate) fn stack_trace(&self, Frames { start_frame, levels }: Frames) -> Answer {
        let end = if levels == 0 { MOST_FRAMES } else { start_frame.saturating_add(levels).min(MOST_FRAMES) };
        let frames = (1..).zip(self.debugger.call_stack(end)).skip(start_frame).map(|(id, frame)| {
            json!({
                "id": id,
                "name": frame.name,
                "source": frame.line.map(|line| self.places.source(self.debugger.program(), line.file)),
                "line": frame.line.map_or(0, |line| self.places.number(line)),
                "column": frame.line.map_or(0, |_| self.places.firsts[1]),
                "instructionPointerReference": reference(frame.address),
                "presentationHint": frame.line.is_none().then_some("subtle"),
            })
        });
        let frames = Vec::from_iter(frames);
        let total = if start_frame.saturating_add(frames.len()) < end {
            start_frame + frames.len()
        } else {
            (self.debugger.depth() + 1).min(MOST_FRAMES)
        };
        Ok(json!({ "stackFrames": frames, "totalFrames": total }))
    }

    pub(crate) fn source_text(&self, arguments: &Value) -> Answer {
        let given = Some(&arguments["source"]).filter(|source| source.is_object()).unwrap_or(arguments);
        let files = self.places.files(self.debugger.program(), &crate::client::parsed(given)?);
        let file = files.first().ok_or("the program has no source for this place")?;
        Ok(json!({ "content": self.debugger.program().sources.file(*file).text }))
    }
}
