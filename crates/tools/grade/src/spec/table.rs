//! Tables of cases: written rows, random ones, and `{column}` in a test's strings.

use std::collections::BTreeMap;
use std::ops::Range;

use asmlab_core::Random;
use asmlab_core::text::quoted;
use asmlab_project::tables::{Entries, Problem, Table};
use serde::Deserialize;
use toml::Value;

const MOST_CASES: usize = 100_000;
const USUAL_COUNT: usize = 10;
const LONGEST_LIST: usize = 10_000;
/// For one test's random lists together.
const MOST_NUMBERS: usize = 1_000_000;

/// The value of each column for one case.
pub(super) type Row = Vec<(String, Value)>;

/// What a random column holds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Draw {
    from: Option<i64>,
    to: Option<i64>,
    #[serde(default)]
    one_of: Vec<Value>,
    length: Option<Length>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "a length, or the least and the most as in [1, 10]")]
enum Length {
    Fixed(u32),
    Between(u32, u32),
}

impl Draw {
    fn lengths(&self) -> Option<(u32, u32)> {
        self.length.map(|length| match length {
            Length::Fixed(length) => (length, length),
            Length::Between(least, most) => (least, most),
        })
    }

    fn is_sound(&self) -> bool {
        let has_values = match (self.from, self.to) {
            (Some(from), Some(to)) => from <= to && self.one_of.is_empty(),
            (from, to) => from.or(to).is_none() && !self.one_of.is_empty(),
        };
        has_values
            && self.lengths().is_none_or(|(least, most)| least <= most && most as usize <= LONGEST_LIST)
    }

    fn value(&self, random: &mut Random) -> Value {
        let length = self.lengths().map(|(least, most)| random.between(least.into(), most.into()));
        let mut one = || match self.from.zip(self.to) {
            Some((from, to)) => Value::Integer(random.between(from, to)),
            None => self.one_of[random.between(0, self.one_of.len() as i64 - 1) as usize].clone(),
        };
        match length {
            Some(length) => Value::Array((0..length).map(|_| one()).collect()),
            None => one(),
        }
    }
}

/// Takes the keys of a table out of a test, and returns its rows. A test with no table has one empty row.
pub(super) fn take_rows(test: &mut Table, place: &Range<usize>) -> Result<Vec<Row>, Problem> {
    let columns: Option<Vec<String>> = test.plain("columns")?;
    let written: Option<Vec<Vec<Value>>> = test.plain("rows")?;
    let draws: Option<BTreeMap<String, Draw>> = test.plain("random")?;
    let count: Option<usize> = test.plain("count")?;
    let refuse = |message: &str| Err(Problem(place.clone(), message.to_owned()));

    let mut rows = Vec::new();
    match (columns, written) {
        (Some(columns), Some(written)) if !written.is_empty() => {
            for (number, row) in (1..).zip(written) {
                if row.len() != columns.len() {
                    return refuse(&format!(
                        "give row {number} a value for each of {}",
                        quoted(&columns.join(", "))
                    ));
                }
                rows.push(columns.iter().cloned().zip(row).collect());
            }
        }
        (None, None) => {}
        _ => return refuse("a table has `columns`, and at least one row in `rows`"),
    }
    match (draws, count.unwrap_or(USUAL_COUNT)) {
        (None, _) if count.is_some() => return refuse("`count` is the number of cases for `random`"),
        (None, _) if rows.is_empty() => rows.push(Row::new()),
        (None, _) => {}
        (Some(draws), count @ 1..=MOST_CASES) => {
            if let Some((name, _)) = draws.iter().find(|(_, draw)| !draw.is_sound()) {
                return refuse(&format!(
                    "give {} a `from` and a `to` in rising order, or `one_of`; its `length` is at most {LONGEST_LIST}",
                    quoted(name)
                ));
            }
            let longest = |draw: &Draw| draw.lengths().map_or(1, |(_, most)| most as usize);
            if count * draws.values().map(longest).sum::<usize>() > MOST_NUMBERS {
                return refuse(&format!("a test draws at most {MOST_NUMBERS} numbers"));
            }
            let mut random = Random::new(seed_of(&test.entries));
            for _ in 0..count {
                let draw = |(name, draw): (&String, &Draw)| (name.clone(), draw.value(&mut random));
                rows.push(draws.iter().map(draw).collect());
            }
        }
        _ => return refuse(&format!("`count` goes from 1 to {MOST_CASES}")),
    }
    Ok(rows)
}

/// A test's `seed`, mixed with its name by FNV-1a, so that a hidden test does not repeat an open one's cases.
fn seed_of(test: &Entries) -> u64 {
    let name = test.get("name").map(spelled).unwrap_or_default();
    let hash =
        name.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let is_hidden = test.get("hidden") == Some(&Value::Boolean(true));
    test.get("seed").and_then(Value::as_integer).unwrap_or_default() as u64
        ^ u64::from(hash)
        ^ u64::from(is_hidden) << 32
}

/// A string that is only `{name}`, in a table that has no such column.
pub(super) fn stray_column<'v>(value: &'v Value, row: &Row) -> Option<&'v str> {
    match value {
        Value::Array(items) => items.iter().find_map(|item| stray_column(item, row)),
        Value::Table(table) => table.values().find_map(|item| stray_column(item, row)),
        other => other.as_str()?.strip_prefix('{')?.strip_suffix('}').filter(|name| {
            let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
            is_name && !row.is_empty() && lookup(row, name).is_none()
        }),
    }
}

/// What `{name}` stands for: a column, or `COLUMN.length`.
fn lookup(row: &Row, name: &str) -> Option<Value> {
    let column = |name: &str| row.iter().find(|(column, _)| column == name).map(|(_, value)| value);
    let length = || match column(name.strip_suffix(".length")?)? {
        Value::Array(items) => Some(items.len()),
        other => other.as_str().map(str::len),
    };
    column(name).cloned().or_else(|| Some(Value::Integer(length()? as i64)))
}

fn spelled(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(spelled).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

pub(super) fn describe(row: &Row) -> String {
    row.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
}

/// Puts a row's values into every string. A string that is only `{column}` becomes the value itself.
pub(super) fn fill(value: &Value, row: &Row) -> Value {
    match value {
        Value::Array(items) => Value::Array(items.iter().map(|item| fill(item, row)).collect()),
        Value::Table(table) => {
            Value::Table(table.iter().map(|(key, item)| (key.clone(), fill(item, row))).collect())
        }
        Value::String(text) => {
            let whole = text.strip_prefix('{').and_then(|rest| lookup(row, rest.strip_suffix('}')?));
            whole.unwrap_or_else(|| Value::String(fill_text(text, row)))
        }
        other => other.clone(),
    }
}

/// The row as a regular expression must have it, so that its values stand for themselves.
pub(super) fn escaped(row: &Row) -> Row {
    fn escape(value: &Value) -> Value {
        match value {
            Value::Array(items) => Value::Array(items.iter().map(escape).collect()),
            other => Value::String(regex::escape(&spelled(other))),
        }
    }
    // Escaping makes a string longer.
    let lengths = row.iter().filter_map(|(name, _)| {
        let name = format!("{name}.length");
        lookup(row, &name).map(|length| (name, length))
    });
    row.iter().map(|(name, value)| (name.clone(), escape(value))).chain(lengths).collect()
}

fn fill_text(text: &str, row: &Row) -> String {
    let mut parts = text.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('}').and_then(|(name, rest)| Some((lookup(row, name)?, rest))) {
            Some((value, rest)) => filled.extend([&spelled(&value), rest]),
            None => filled.extend(["{", part]),
        }
    }
    filled
}
