//! mdBook's `{{#include FILE}}`, which puts a file or a part of one in a page.

use asmlab_core::Loader;
use asmlab_core::text::quoted;

const OPENING: &str = "{{#";
/// The directives that one page may follow, those in its included files too.
const MOST_INCLUSIONS: usize = 1000;
const MOST_BYTES: usize = 16 << 20;
const DEEPEST: usize = 10;

/// Follows the directives of one page.
pub(crate) struct Includer<'i> {
    loader: &'i dyn Loader,
    count: usize,
    bytes: usize,
}

impl<'i> Includer<'i> {
    pub(crate) fn new(loader: &'i dyn Loader) -> Self {
        Self { loader, count: 0, bytes: 0 }
    }

    /// Some text of the file `name`, with its directives replaced. The error is a directive's offset, and a cause.
    pub(crate) fn expand(&mut self, name: &str, text: &str) -> Result<String, (usize, String)> {
        self.expand_at(0, name, text)
    }

    fn expand_at(&mut self, depth: usize, name: &str, text: &str) -> Result<String, (usize, String)> {
        let (mut expanded, mut done) = (String::new(), 0);
        for (start, _) in text.match_indices(OPENING) {
            let line = text[start + OPENING.len()..].split('\n').next().unwrap_or_default();
            let Some((inside, _)) = line.split_once("}}").filter(|_| start >= done) else { continue };
            let (word, argument) = inside.trim().split_once(char::is_whitespace).unwrap_or((inside, ""));
            let before = &text[done..start];
            if let Some(before) = before.strip_suffix('\\') {
                expanded += before;
                done = start;
                continue;
            }
            let mut contents = || self.contents(depth, name, argument.trim()).map_err(|cause| (start, cause));
            let replacement = match word {
                "include" | "rustdoc_include" => contents()?,
                "playground" => format!("```rust\n{}\n```", contents()?),
                "title" => String::new(),
                _ => continue,
            };
            expanded = expanded + before + &replacement;
            done = start + OPENING.len() + inside.len() + "}}".len();
        }
        Ok(expanded + &text[done..])
    }

    /// `argument` is `FILE`, `FILE:LINE`, `FILE:FIRST:LAST` or `FILE:ANCHOR`.
    fn contents(&mut self, depth: usize, including: &str, argument: &str) -> Result<String, String> {
        let argument = argument.split_whitespace().next().unwrap_or_default();
        let (path, part) = argument.split_once(':').unwrap_or((argument, ""));
        let failure = |cause: String| format!("cannot include {}: {cause}", quoted(path));
        let file = self.loader.load(including, path).map_err(failure)?;
        (self.count, self.bytes) = (self.count + 1, self.bytes + file.bytes.len());
        if depth == DEEPEST {
            return Err(failure(format!("includes lie {DEEPEST} deep at most")));
        } else if self.count > MOST_INCLUSIONS || self.bytes > MOST_BYTES {
            return Err(failure(format!(
                "a page includes {MOST_INCLUSIONS} files and {} MiB at most",
                MOST_BYTES >> 20
            )));
        }
        let text = part_of(&file.text(), part)
            .ok_or_else(|| failure(format!("it has no anchor {}", quoted(part))))?;
        self.expand_at(depth + 1, &file.name, &text).map_err(|(_, cause)| cause)
    }
}

fn part_of(text: &str, part: &str) -> Option<String> {
    let (first, last) = part.split_once(':').unwrap_or((part, part));
    if first.is_empty() || first.parse::<usize>().is_ok() {
        let lines = text.lines().take(last.parse().unwrap_or(usize::MAX));
        return Some(
            Vec::from_iter(lines.skip(first.parse::<usize>().unwrap_or(1).saturating_sub(1))).join("\n"),
        );
    }
    let marks = |line: &str, word: &str| {
        let name = line.split_once(word).map(|(_, rest)| rest.trim_start());
        name.and_then(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-').next())
            == Some(first)
    };
    let mut lines = text.lines().skip_while(|line| !marks(line, "ANCHOR:"));
    lines.next()?;
    let inside = lines.take_while(|line| !marks(line, "ANCHOR_END:"));
    Some(
        Vec::from_iter(inside.filter(|line| !line.contains("ANCHOR:") && !line.contains("ANCHOR_END:")))
            .join("\n"),
    )
}
