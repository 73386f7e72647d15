//! The kinds of value that a spec's keys take. Each error is a cause, for a message.

use std::collections::BTreeMap;
use std::sync::Arc;

use asmlab_core::Frame;
use asmlab_core::text::quoted;
use asmlab_expect::{Block, Pattern, Printed, Quantity, Tolerance, Unit};
use asmlab_project::tables::{items, names, typed, word};
use regex::{Regex, RegexBuilder};
use toml::Value;

/// The most numbers that one block of memory compares.
const LONGEST_BLOCK: usize = 1 << 20;

/// The kinds of a block of numbers, with the usual name of each size first.
pub(super) const UNITS: [(&str, Unit); 7] = [
    ("bytes", Unit::Bytes(1)),
    ("halves", Unit::Bytes(2)),
    ("words", Unit::Bytes(4)),
    ("doublewords", Unit::Bytes(8)),
    ("cells", Unit::Cell),
    ("floats", Unit::Bytes(4)),
    ("doubles", Unit::Bytes(8)),
];

/// A string, a number, or a list of them with a line for each.
pub(super) fn text(value: Value) -> Result<String, String> {
    let line = |item: Value| if item.is_array() { text(item) } else { text(item).map(|line| line + "\n") };
    match value {
        Value::Array(lines) => lines.into_iter().map(line).collect(),
        _ => word(value).map_err(|_| "give a string, a number, or a list of lines".to_owned()),
    }
}

pub(super) fn texts(value: Value) -> Result<Vec<String>, String> {
    items(value, text)
}

pub(super) fn printed(value: Value) -> Result<Printed, String> {
    text(value).map(|text| Printed::exactly(text.as_bytes()))
}

/// A table of names, each with its value.
pub(super) fn named<T, C: FromIterator<(String, T)>>(
    value: Value,
    convert: impl Fn(Value) -> Result<T, String>,
) -> Result<C, String> {
    typed::<BTreeMap<String, Value>>(value)?
        .into_iter()
        .map(|(name, value)| Ok((name, convert(value)?)))
        .collect()
}

pub(super) fn files(value: Value) -> Result<Vec<(String, Vec<u8>)>, String> {
    named(value, |contents| text(contents).map(String::into_bytes))
}

pub(super) fn registers(value: Value) -> Result<BTreeMap<String, Quantity>, String> {
    named(value, quantity)
}

fn quantity(value: Value) -> Result<Quantity, String> {
    match value {
        Value::Integer(number) => Ok(Quantity::Number(number as u64)),
        Value::Float(number) => Ok(Quantity::Double(number)),
        Value::String(text) => Ok(Quantity::parse(&text)),
        _ => Err("give a number, or a label in quotes".to_owned()),
    }
}

fn unit(name: &str) -> Option<Unit> {
    UNITS.into_iter().find(|(known, _)| *known == name).map(|(_, unit)| unit)
}

fn holds_floats(unit: &str) -> bool {
    matches!(unit, "floats" | "doubles")
}

pub(super) fn blocks(value: Value) -> Result<Vec<Block>, String> {
    items(value, block)
}

fn block(value: Value) -> Result<Block, String> {
    const FORM: &str = "give `at`, and one of `bytes`, `halves`, `words`, `doublewords`, `floats`, `doubles`, `cells`, `text` or `string`";
    let mut keys: BTreeMap<String, Value> = typed(value)?;
    let at = quantity(keys.remove("at").ok_or(FORM)?)?;
    let (key, value) = keys.pop_first().filter(|_| keys.is_empty()).ok_or(FORM)?;
    if key == "text" || key == "string" {
        let bytes = text(value)?.into_bytes().into_iter().chain((key == "string").then_some(0));
        let numbers = bytes.map(|byte| Quantity::Number(byte.into())).collect();
        return Ok(Block { at, unit: Unit::Bytes(1), numbers, is_text: true });
    }
    let unit = unit(&key).ok_or_else(|| format!("unknown key {}: {FORM}", quoted(&key)))?;
    let number = |value| match value {
        Value::Integer(whole) if holds_floats(&key) => Ok(Quantity::Double(whole as f64)),
        other => quantity(other),
    };
    Ok(Block { at, unit, numbers: items(value, number)?, is_text: false })
}

/// Something that must come out as it does for the reference solution.
#[derive(Clone)]
pub(crate) enum Same {
    Output,
    Words,
    Status,
    /// What a test gets that names nothing.
    StatusIfAny,
    Screen,
    Files,
    Register(String),
    Memory {
        at: Quantity,
        unit: Unit,
        count: usize,
        holds_floats: bool,
    },
}

pub(super) fn sames(value: Value) -> Result<Vec<Same>, String> {
    names(value)?.into_iter().map(same).collect()
}

fn same(text: String) -> Result<Same, String> {
    if let Some((at, length)) = text.split_once(':') {
        let (count, size) = length.trim().split_once(' ').unwrap_or((length.trim(), "bytes"));
        let count = count.parse().ok().filter(|count| (1..=LONGEST_BLOCK).contains(count));
        let (count, unit) = count.zip(unit(size.trim())).ok_or("write memory as in `list:10 words`")?;
        return Ok(Same::Memory {
            at: Quantity::parse(at),
            unit,
            count,
            holds_floats: holds_floats(size.trim()),
        });
    }
    Ok(match text.as_str() {
        "output" => Same::Output,
        "output_words" => Same::Words,
        "status" => Same::Status,
        "screen" => Same::Screen,
        "written" => Same::Files,
        _ => Same::Register(text),
    })
}

/// Mnemonics, each with the fewest times that it must be executed.
pub(super) fn counts(value: Value) -> Result<Vec<(String, u64)>, String> {
    if !value.is_table() {
        return Ok(names(value)?.into_iter().map(|name| (name, 1)).collect());
    }
    named(value, |count| {
        typed(count).ok().filter(|&count| count > 0).ok_or("give each instruction a count from 1 up".into())
    })
}

/// A regular expression in which `^` and `$` stand for the ends of a line.
pub(super) fn pattern(value: Value) -> Result<Pattern, String> {
    let text =
        Some(text(value)?).filter(|text| !text.is_empty()).ok_or("an empty pattern matches any output")?;
    let cause = |error: regex::Error| {
        let message = error.to_string();
        let last = message.lines().last().unwrap_or_default();
        format!("this is no regular expression: {}", last.trim_start_matches("error: "))
    };
    let pattern = RegexBuilder::new(&text).multi_line(true).build().map_err(cause)?;
    if matches_anything(&pattern) {
        return Err("this pattern matches any output: say what must be there".to_owned());
    }
    Ok(Pattern { text, matches: Arc::new(move |output| pattern.is_match(output)) })
}

/// Whether it matches no output at all, and also outputs that hold every character and its own words.
fn matches_anything(pattern: &Regex) -> bool {
    let line: String = ('\0'..='\u{ff}').filter(|&character| character != '\n').collect();
    let line = format!("{line}{}", pattern.as_str().replace('\n', ""));
    ["", "\n", "x", "0", &line].iter().all(|output| pattern.is_match(output))
        && [line.repeat(256), format!("{line}\n").repeat(256)].iter().all(|output| pattern.is_match(output))
}

/// A distance, or a share of the expected number as in `"0.1%"`.
pub(super) fn tolerance(value: Value) -> Result<Tolerance, String> {
    let text = word(value).unwrap_or_default();
    let size = |text: &str| text.trim().parse::<f64>().ok().filter(|size| size.is_finite() && *size >= 0.0);
    let tolerance = match text.strip_suffix('%') {
        Some(percent) => size(percent).map(|percent| Tolerance::Relative(percent / 100.0)),
        None => size(&text).map(Tolerance::Absolute),
    };
    tolerance.ok_or_else(|| "give a distance such as 0.001, or a share such as \"0.1%\"".to_owned())
}

/// A PNG with a pixel for each cell.
pub(super) fn picture(bytes: &[u8]) -> Result<Frame, String> {
    const MOST_CELLS: usize = 1 << 24;
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let unreadable = |error| format!("this is no PNG that can be read: {error}");
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (columns, rows) = (reader.info().width as usize, reader.info().height as usize);
    let size = reader.output_buffer_size().filter(|_| columns * rows <= MOST_CELLS);
    let mut pixels = vec![0; size.ok_or("this picture is larger than any screen")?];
    let samples = reader.next_frame(&mut pixels).map_err(unreadable)?.color_type.samples();
    let colour = |pixel: &[u8]| match *pixel {
        [red, green, blue, ..] => u32::from_be_bytes([0, red, green, blue]),
        _ => u32::from(pixel[0]) * 0x01_0101,
    };
    Ok(Frame {
        columns,
        rows,
        cell_width: 1,
        cell_height: 1,
        cells: pixels.chunks(samples).map(colour).collect(),
    })
}
