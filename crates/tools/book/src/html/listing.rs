//! A block's lines, each with its address and bytes, and with labels linked to their definitions.

use std::collections::BTreeMap;

use asmlab_core::disassembly::made_by;
use asmlab_core::{BootOptions, Cell, Content, Machine, Placed, Span, Target};
use asmlab_ide::Highlighter;

use super::{between, escaped};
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

/// Shows `look` each block that the reader sees on a page, of those whose machine is here.
pub fn listings(workbook: &Workbook, page: usize, mut look: impl FnMut(Listing)) {
    for block in workbook.shown_blocks(page) {
        if let Ok(target) = workbook.blocks[block].target() {
            let image = &workbook.image(block);
            look(Listing { block, html: lines(workbook, block, image, target), image });
        }
    }
}

fn lines(workbook: &Workbook, block: usize, image: &Image, target: &dyn Target) -> String {
    let (program, span) = (&image.program, image.spans[&block]);
    let mut made: BTreeMap<usize, Vec<&Placed>> = BTreeMap::new();
    // After an error the addresses mean nothing.
    let is_sound = !image.has_errors();
    for (site, placed) in image.made_by(block).filter(|_| is_sound) {
        made.entry(program.sources.line_of(site)).or_default().push(placed);
    }
    let (mut html, mut start, first_line) = (String::new(), span.start, program.sources.line_of(span));
    let boot = || target.boot(image.starting_at(program.entry), &BootOptions::default()).ok();
    let loaded = (is_sound && program.space.cell != Cell::Byte).then(boot).flatten();
    let mut highlighter = Highlighter::new(target, program.sources.text(span));
    for (index, line) in program.sources.text(span).lines().enumerate() {
        let link = |range: std::ops::Range<usize>| {
            let word = Span::new(span.file, start as usize + range.start..start as usize + range.end);
            let (_, &definition) = program.references.range(Span { end: 0, ..word }..=word).next()?;
            link_to(workbook, workbook.blocks[block].page, image, definition)
        };
        let placed = made.get(&(first_line + index)).map_or(&[][..], Vec::as_slice);
        let address = placed.first().map(|placed| program.space.digits(placed.address)).unwrap_or_default();
        // The models' reasons speak of lines by their numbers.
        let number =
            if image.has_models { format!(" data-line=\"{}\"", first_line + index) } else { String::new() };
        html += &format!(
            "<span class=\"line\" id=\"L{}-{index}\"{number}><span class=\"address\">{address}</span>{}<code>{}\n</code></span>",
            workbook.blocks[block].line,
            bytes(image, target, loaded.as_deref(), placed),
            highlighted(&mut highlighter, line, link),
        );
        start += line.len() as u32 + 1;
    }
    html
}

fn link_to(workbook: &Workbook, from: usize, image: &Image, definition: Span) -> Option<String> {
    let (block, span) = image.block_at(definition)?;
    let (block, sources) =
        (Some(&workbook.blocks[block]).filter(|block| !block.hidden)?, &image.program.sources);
    let page = match [from, block.page].map(|page| &workbook.pages[page].html) {
        [from, to] if from == to => String::new(),
        [from, to] => between(from, to),
    };
    Some(format!("{page}#L{}-{}", block.line, sources.line_of(definition) - sources.line_of(span)))
}

/// `loaded` is a machine that holds the program, if its cells are not bytes.
fn bytes(image: &Image, target: &dyn Target, loaded: Option<&dyn Machine>, placed: &[&Placed]) -> String {
    let mut groups: Vec<String> = Vec::new();
    for placed in placed.iter().take(MOST_BYTES_IN_A_TOOLTIP) {
        let bytes = image.program.bytes_at(placed.address);
        let bytes = &bytes[..bytes.len().min(placed.size as usize).min(MOST_BYTES_IN_A_TOOLTIP + 1)];
        match placed.content {
            // A cell that is no byte is a whole word, whether it is code or data.
            Some(_) if let Some(machine) = loaded => {
                let addresses =
                    (placed.address..).take(placed.size.min(MOST_BYTES_IN_A_TOOLTIP as u32 + 1) as usize);
                groups.extend(
                    addresses
                        .filter_map(|it| machine.cell(it))
                        .map(|word| image.program.space.cell.text(word)),
                );
            }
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
pub(crate) fn highlighted(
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
