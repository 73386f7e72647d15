//! A block's lines, each with its address and bytes, and with labels linked to their definitions.

use std::collections::BTreeMap;

use asmlab_core::disassembly::made_by;
use asmlab_core::{Content, Placed, Span, Target};
use asmlab_ide::Highlighter;

use super::{escaped, links};
use crate::{Image, Workbook};

/// The characters of bytes beside a line. More are in its tooltip.
const BYTES_WIDTH: usize = 17;
const MOST_BYTES_IN_A_TOOLTIP: usize = 64;

/// A block as its page shows it.
pub struct Listing<'l> {
    /// The block's number.
    pub block: usize,
    pub html: String,
    pub image: &'l Image,
}

/// Shows `look` each block that the reader sees.
pub fn listings(workbook: &Workbook, mut look: impl FnMut(Listing)) {
    let mut images: BTreeMap<Vec<usize>, Image> = BTreeMap::new();
    for block in workbook.shown_blocks() {
        let image = images.entry(workbook.members(block)).or_insert_with(|| workbook.image(block));
        if let Ok(target) = workbook.blocks[block].target() {
            look(Listing { block, html: lines(workbook, block, image, target), image });
        }
    }
}

fn lines(workbook: &Workbook, block: usize, image: &Image, target: &dyn Target) -> String {
    let (program, span) = (&image.program, image.spans[&block]);
    let mut made: BTreeMap<usize, Vec<&Placed>> = BTreeMap::new();
    // After an error the addresses mean nothing.
    for (site, placed) in image.made_by(block).filter(|_| !image.has_errors()) {
        made.entry(program.sources.line_of(site)).or_default().push(placed);
    }
    let (mut html, mut start, first_line) = (String::new(), span.start, program.sources.line_of(span));
    let mut highlighter = Highlighter::new(target, program.sources.text(span));
    // The models' reasons speak of lines by their numbers.
    let has_models =
        |&member: &usize| workbook.blocks[member].run.as_ref().is_some_and(|run| !run.models.is_empty());
    let is_numbered = workbook.members(block).iter().any(has_models);
    for (index, line) in program.sources.text(span).lines().enumerate() {
        let link = |range: std::ops::Range<usize>| {
            let word = Span::new(span.file, start as usize + range.start..start as usize + range.end);
            let (_, &definition) = program.references.range(Span { end: 0, ..word }..=word).next()?;
            link_to(workbook, image, definition)
        };
        let placed = made.get(&(first_line + index)).map_or(&[][..], Vec::as_slice);
        let address = placed.first().map(|placed| program.space.digits(placed.address)).unwrap_or_default();
        let number =
            if is_numbered { format!(" data-line=\"{}\"", first_line + index) } else { String::new() };
        html += &format!(
            "<span class=\"line\" id=\"L{}-{index}\"{number}><span class=\"address\">{address}</span>{}<code>{}\n</code></span>",
            workbook.blocks[block].line,
            bytes(image, target, placed),
            highlighted(&mut highlighter, line, link),
        );
        start += line.len() as u32 + 1;
    }
    html
}

fn link_to(workbook: &Workbook, image: &Image, definition: Span) -> Option<String> {
    let (block, span) = image.block_at(definition)?;
    let (block, sources) =
        (Some(&workbook.blocks[block]).filter(|block| !block.hidden)?, &image.program.sources);
    let page = match [workbook.shown_page, block.page].map(|page| &workbook.pages[page].html) {
        [from, to] if from == to => String::new(),
        [from, to] => links::between(from, to),
    };
    Some(format!("{page}#L{}-{}", block.line, sources.line_of(definition) - sources.line_of(span)))
}

fn bytes(image: &Image, target: &dyn Target, placed: &[&Placed]) -> String {
    let mut groups: Vec<String> = Vec::new();
    for placed in placed.iter().take(MOST_BYTES_IN_A_TOOLTIP) {
        let bytes = image.program.bytes_at(placed.address);
        let bytes = &bytes[..bytes.len().min(placed.size as usize).min(MOST_BYTES_IN_A_TOOLTIP + 1)];
        match placed.content {
            Some(Content::Code) => {
                let made = made_by(target, &image.program, placed).take(bytes.len());
                // An instruction with no encoding has only its plain form, in letters, digits and brackets.
                groups.extend(made.map(|(_, it)| if it.encoding.is_empty() { it.text } else { it.encoding }));
            }
            Some(Content::Data) => groups.extend(bytes.iter().map(|byte| format!("{byte:02x}"))),
            None => groups.push(format!("({} bytes)", placed.size)),
        }
    }
    let more = if groups.len() > MOST_BYTES_IN_A_TOOLTIP { " …" } else { "" };
    groups.truncate(MOST_BYTES_IN_A_TOOLTIP);
    let all = groups.join(" ");
    if all.len() <= BYTES_WIDTH {
        return format!("<span class=\"bytes\">{all}</span>");
    }
    let fitting = all[..BYTES_WIDTH - 1].rsplit_once(' ').map_or("", |(fitting, _)| fitting);
    format!("<span class=\"bytes\" title=\"{all}{more}\">{fitting} …</span>")
}

/// A line in colour. `link` knows where the word in a range is defined.
pub(super) fn highlighted(
    highlighter: &mut Highlighter,
    line: &str,
    link: impl Fn(std::ops::Range<usize>) -> Option<String>,
) -> String {
    let (mut html, mut done) = (String::new(), 0);
    for (range, piece) in highlighter.pieces(line) {
        html += &escaped(&line[done..range.start]);
        done = range.end;
        let text = escaped(&line[range.clone()]);
        html += &match (link(range), piece.class()) {
            (Some(href), _) => format!("<a href=\"{href}\">{text}</a>"),
            (_, Some(class)) => format!("<span class=\"tok-{class}\">{text}</span>"),
            _ => text,
        };
    }
    html + &escaped(&line[done..])
}
