//! Points that a source sets in its comments, with DeZog's words.

use asmlab_core::{Content, Line, Subject};

use crate::{Debugger, Place, Touch, Trigger};

const WORDS: [&str; 3] = ["ASSERTION", "LOGPOINT", "WPMEM"];

impl Debugger {
    pub(crate) fn add_points_from_comments(&mut self) {
        let (program, marker) = (self.program.clone(), self.target.facts().comment_marker);
        let files =
            program.sources.files().filter(|(_, file)| WORDS.iter().any(|word| file.text.contains(word)));
        for (file, source) in files {
            for (number, text) in (1..).zip(source.text.lines()) {
                let comments =
                    text.match_indices(marker).map(|(at, _)| text[at + marker.len()..].trim_start());
                let mut split = comments.map(|it| it.split_at(it.find([' ', '\t', ',']).unwrap_or(it.len())));
                let Some((word, rest)) = split.find(|(word, _)| WORDS.contains(word)) else { continue };
                let line = Line { file, number };
                if let Err(cause) = self.add_from_comment(line, word, rest.trim()) {
                    self.notes.push(format!("{}: this {word} is ignored: {cause}", line.place(&program)));
                }
            }
        }
    }

    fn add_from_comment(&mut self, line: Line, word: &str, rest: &str) -> Result<u32, String> {
        let place = Place::Line(line);
        match word {
            "ASSERTION" if rest.is_empty() => self.add_point(Trigger::Assertion(place), Some("0")),
            "ASSERTION" => self.add_point(Trigger::Assertion(place), Some(rest)),
            "LOGPOINT" => self.add_point(Trigger::Log(place, rest.replace("${", "{")), None),
            _ => self.add_memory_watch(line, rest),
        }
    }

    /// The fields are an address, a length and `r`, `w` or `rw`. Without the first two it is the line's data.
    fn add_memory_watch(&mut self, line: Line, rest: &str) -> Result<u32, String> {
        let mut fields = rest.split(',').map(str::trim);
        let [start, length, access] = [(); 3].map(|()| fields.next().filter(|field| !field.is_empty()));
        let own =
            self.lines.made_by(&self.program, line).into_iter().find(|it| it.content != Some(Content::Code));
        let (address, size) = match (start, own) {
            (Some(start), _) => (self.evaluate(start)?.number as u32, 1),
            (None, Some(placed)) => (placed.address, placed.size),
            (None, None) => return Err("it names no address, and its line has no data".to_owned()),
        };
        let size =
            length.map_or(Ok(size), |length| self.evaluate(length).map(|value| value.number as u32))?;
        let touch = match access {
            Some("r") => Touch::Read,
            Some("w") => Touch::Change,
            None | Some("rw") => Touch::Any,
            Some(_) => return Err("its third field must be r, w or rw".to_owned()),
        };
        let name = self.program.describe(address).unwrap_or_else(|| self.program.space.literal(address));
        self.add_point(Trigger::Watch(Subject::Memory { address, size }, name, touch), None)
    }
}
