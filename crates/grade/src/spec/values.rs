//! The kinds of value that a spec's keys take.

use std::collections::BTreeMap;

use asmlab_core::text::{parse_signed, quoted};
use asmlab_core::{KeyPress, parse_key_script};
use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Deserializer};
use toml::Value;

/// The most numbers that one block of memory compares.
const LONGEST_BLOCK: usize = 1 << 20;

/// A string, a number, or a list of them with a line for each.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Text(pub(crate) String);

impl TryFrom<Value> for Text {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::String(text) => Ok(Self(text)),
            Value::Integer(_) | Value::Float(_) => Ok(Self(value.to_string())),
            Value::Array(items) => {
                let line = |item: Value| {
                    let is_list = item.is_array();
                    Self::try_from(item).map(|text| if is_list { text.0 } else { text.0 + "\n" })
                };
                items.into_iter().map(line).collect::<Result<_, _>>().map(Self)
            }
            _ => Err("give a string, a number, or a list of lines".to_owned()),
        }
    }
}

/// One name, or a list of them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Names(pub(crate) Vec<String>);

impl TryFrom<Value> for Names {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let items = if let Value::Array(items) = value { items } else { vec![value] };
        items.into_iter().map(|item| Ok(Text::try_from(item)?.0)).collect::<Result<_, _>>().map(Self)
    }
}

/// What a register or a cell holds, or where something lies.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) enum Quantity {
    /// A pattern of bits, in two's complement if it was negative.
    Number(u64),
    Double(f64),
    Single(f32),
    /// A label or a register, and a distance from it.
    Named(String, u64),
}

impl TryFrom<Value> for Quantity {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let text = match value {
            Value::Integer(number) => return Ok(Self::Number(number as u64)),
            Value::Float(number) => return Ok(Self::Double(number)),
            Value::String(text) => text,
            _ => return Err("give a number, or a label in quotes".to_owned()),
        };
        Ok(Self::parse(&text))
    }
}

impl Quantity {
    fn parse(text: &str) -> Self {
        let text = text.replace(' ', "");
        let single = || text.strip_suffix('f').filter(|digits| digits.contains('.'))?.parse().ok();
        let displaced = || {
            let (name, distance) = text.split_at(text.rfind(['+', '-'])?);
            Some(Self::Named(name.to_owned(), parse_signed(distance.trim_start_matches('+'))?))
        };
        let number = parse_signed(&text).map(Self::Number).or_else(|| single().map(Self::Single));
        number.or_else(displaced).unwrap_or_else(|| Self::Named(text.clone(), 0))
    }
}

/// The size of the numbers in a block of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Bytes(u8),
    /// Whatever one address holds.
    Cell,
}

impl Unit {
    fn named(name: &str) -> Option<Self> {
        let sizes = [("bytes", 1), ("halves", 2), ("words", 4), ("doublewords", 8)];
        let sized = sizes.into_iter().find(|(known, _)| *known == name).map(|(_, size)| Self::Bytes(size));
        sized.or((name == "cells").then_some(Self::Cell))
    }

    /// The addresses that each number takes.
    pub(crate) fn stride(self) -> u32 {
        if let Self::Bytes(size) = self { size.into() } else { 1 }
    }
}

/// Numbers in memory, one after the other.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "BTreeMap<String, Value>")]
pub(crate) struct Block {
    pub(crate) at: Quantity,
    pub(crate) unit: Unit,
    pub(crate) numbers: Vec<Quantity>,
    /// Whether it was given as text, and is best shown so.
    pub(crate) is_text: bool,
}

impl TryFrom<BTreeMap<String, Value>> for Block {
    type Error = String;

    fn try_from(mut keys: BTreeMap<String, Value>) -> Result<Self, String> {
        const FORM: &str = "give `at`, and one of `bytes`, `halves`, `words`, `doublewords`, `cells`, `text` \
            or `string`";
        let at = Quantity::try_from(keys.remove("at").ok_or(FORM)?)?;
        let (key, value) = keys.pop_first().filter(|_| keys.is_empty()).ok_or(FORM)?;
        if key == "text" || key == "string" {
            let bytes =
                Text::try_from(value)?.0.into_bytes().into_iter().chain((key == "string").then_some(0));
            let numbers = bytes.map(|byte| Quantity::Number(byte.into())).collect();
            return Ok(Self { at, unit: Unit::Bytes(1), numbers, is_text: true });
        }
        let unit = Unit::named(&key).ok_or_else(|| format!("unknown key {}: {FORM}", quoted(&key)))?;
        let items = if let Value::Array(items) = value { items } else { vec![value] };
        let numbers = items.into_iter().map(Quantity::try_from).collect::<Result<_, _>>()?;
        Ok(Self { at, unit, numbers, is_text: false })
    }
}

/// Something that must come out as it does for the reference solution.
#[derive(Clone, Debug)]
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
    },
}

impl TryFrom<String> for Same {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if let Some((at, length)) = text.split_once(':') {
            let (count, unit) = length.trim().split_once(' ').unwrap_or((length.trim(), "bytes"));
            let count = count.parse().ok().filter(|count| (1..=LONGEST_BLOCK).contains(count));
            let (count, unit) =
                count.zip(Unit::named(unit.trim())).ok_or("write memory as in `list:10 words`")?;
            return Ok(Self::Memory { at: Quantity::parse(at), unit, count });
        }
        Ok(match text.as_str() {
            "output" => Self::Output,
            "output_words" => Self::Words,
            "status" => Self::Status,
            "screen" => Self::Screen,
            "written" => Self::Files,
            _ => Self::Register(text),
        })
    }
}

/// Reads one [`Same`], or a list of them.
pub(super) fn sames<'d, D: Deserializer<'d>>(deserializer: D) -> Result<Vec<Same>, D::Error> {
    Names::deserialize(deserializer)?
        .0
        .into_iter()
        .map(|name| name.try_into().map_err(serde::de::Error::custom))
        .collect()
}

/// Mnemonics, each with the fewest times that it must be executed.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Counts(pub(crate) Vec<(String, u64)>);

impl TryFrom<Value> for Counts {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let Value::Table(table) = value else {
            return Ok(Self(Names::try_from(value)?.0.into_iter().map(|name| (name, 1)).collect()));
        };
        let counted = |(name, count): (String, Value)| {
            let count = count.as_integer().and_then(|count| count.try_into().ok()).filter(|&count| count > 0);
            Ok((name, count.ok_or("give each instruction a count from 1 up")?))
        };
        table.into_iter().map(counted).collect::<Result<_, String>>().map(Self)
    }
}

/// A regular expression in which `^` and `$` stand for the ends of a line.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Text")]
pub(crate) struct Pattern(pub(crate) Regex);

impl TryFrom<Text> for Pattern {
    type Error = String;

    fn try_from(Text(text): Text) -> Result<Self, String> {
        if text.is_empty() {
            return Err("an empty pattern matches any output".to_owned());
        }
        let cause = |error: regex::Error| {
            let message = error.to_string();
            let last = message.lines().last().unwrap_or_default();
            format!("this is no regular expression: {}", last.trim_start_matches("error: "))
        };
        let pattern = RegexBuilder::new(&text).multi_line(true).build().map_err(cause)?;
        if matches_anything(&pattern) {
            return Err("this pattern matches any output: say what must be there".to_owned());
        }
        Ok(Self(pattern))
    }
}

/// Whether it matches no output at all, and also outputs that hold every character and its own words.
fn matches_anything(pattern: &Regex) -> bool {
    let line: String = ('\0'..='\u{ff}').filter(|&character| character != '\n').collect();
    let line = format!("{line}{}", pattern.as_str().replace('\n', ""));
    ["", "\n", "x", "0", &line].iter().all(|output| pattern.is_match(output))
        && [line.repeat(256), format!("{line}\n").repeat(256)].iter().all(|output| pattern.is_match(output))
}

/// Key presses, as `--keys` takes them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Keys(pub(crate) Vec<KeyPress>);

impl TryFrom<String> for Keys {
    type Error = String;

    fn try_from(script: String) -> Result<Self, String> {
        parse_key_script(&script).map(Self)
    }
}
