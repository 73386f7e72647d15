//! The JSON of a `testcase` fence.

use std::collections::BTreeMap;

use asmlab_core::text::{parse_signed, quoted};
use asmlab_core::{Cell, Target, pattern_within};
use asmlab_expect::{Block, Quantity, Unit};
use serde::de::Error;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::RunSpec;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Testcase {
    #[serde(default)]
    input: Vec<String>,
    run_for: Option<u64>,
    #[serde(default)]
    starting_registers: BTreeMap<String, Number>,
    #[serde(default)]
    starting_memory: Vec<Cells>,
    expected_output: Option<String>,
    #[serde(default)]
    expected_registers: BTreeMap<String, Number>,
    #[serde(default)]
    expected_memory: Vec<Cells>,
}

/// A pattern of up to 64 bits. It is written as text, because JavaScript's numbers hold only 53.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "String")]
pub(crate) struct Number(pub(crate) u64);

impl TryFrom<Value> for Number {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        parse_signed(&text).map(Self).ok_or_else(|| format!("{} is not a whole number", quoted(&text)))
    }
}

impl From<Number> for String {
    fn from(number: Number) -> Self {
        number.0.to_string()
    }
}

/// Numbers or text at an address.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cells {
    /// `number`, `number-chunk` or `string-chunk`.
    #[serde(rename = "type")]
    kind: Option<String>,
    address: Value,
    /// The size of each number.
    bytes: Option<u8>,
    expected: Value,
}

impl Cells {
    pub(crate) fn one(address: &str, number: &str) -> Self {
        Self {
            kind: Some("number".to_owned()),
            address: address.into(),
            bytes: None,
            expected: number.into(),
        }
    }

    /// The error is a cause, for a message.
    pub(crate) fn block(&self, target: &dyn Target) -> Result<Block, String> {
        let at =
            Quantity::parse(&self.address.as_str().map_or_else(|| self.address.to_string(), str::to_owned));
        let numbers = match (self.kind.as_deref(), &self.expected) {
            (Some("string-chunk") | None, Value::String(text)) => {
                let numbers = text.bytes().map(|byte| Quantity::Number(byte.into())).collect();
                return Ok(Block { at, unit: Unit::Cell, numbers, is_text: true });
            }
            (Some("number-chunk") | None, Value::Array(numbers)) => &numbers[..],
            (Some("number") | None, number) => std::slice::from_ref(number),
            _ => {
                let cause =
                    "memory is a `number`, a `number-chunk` with a list, or a `string-chunk` with text";
                return Err(cause.to_owned());
            }
        };
        let size @ 1..=8 = self.bytes.unwrap_or(1) else { return Err("`bytes` goes from 1 to 8".into()) };
        let unit = if target.facts().space.cell == Cell::Byte { Unit::Bytes(size) } else { Unit::Cell };
        let quantity = |value: &Value| match Number::try_from(value.clone())?.0 {
            number if unit == Unit::Cell || pattern_within(number, 8 * u32::from(size)).is_some() => {
                Ok(Quantity::Number(number))
            }
            _ => Err(format!("{value} does not fit in {size} bytes")),
        };
        let numbers = numbers.iter().map(quantity).collect::<Result<_, _>>()?;
        Ok(Block { at, unit, numbers, is_text: false })
    }
}

/// Adds a testcase to a run.
pub(crate) fn apply(json: &str, run: &mut RunSpec) -> serde_json::Result<()> {
    let testcase: Testcase = serde_json::from_str(json)?;
    if !testcase.input.is_empty() {
        run.input = Some(testcase.input.iter().map(|line| format!("{line}\n")).collect());
    }
    run.steps = testcase.run_for.or(run.steps);
    run.starting_registers.extend(testcase.starting_registers);
    run.starting_memory.extend(testcase.starting_memory);
    if let Some(text) = testcase.expected_output {
        run.expect_output(text).map_err(Error::custom)?;
    }
    for (name, number) in testcase.expected_registers {
        if run.expected_registers.insert(name.clone(), number).is_some_and(|earlier| earlier.0 != number.0) {
            let cause =
                format!("the run already expects another value in {}: keep one of the two", quoted(&name));
            return Err(Error::custom(cause));
        }
    }
    run.expected_memory.extend(testcase.expected_memory);
    // Without checks, a testcase only makes a recording possible.
    run.play |= !run.has_checks();
    Ok(())
}
