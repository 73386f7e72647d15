//! Which of a point's hits it stops for.

use std::str::FromStr;

use asmlab_core::text::{parse_number, quoted};

/// A comparison of the count of hits with a number.
#[derive(Clone, Copy, Debug)]
pub struct HitRule(fn(&u64, &u64) -> bool, u64);

impl HitRule {
    pub(crate) fn holds(self, hits: u64) -> bool {
        self.0(&hits, &self.1)
    }
}

impl FromStr for HitRule {
    /// A cause, for a message.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.trim_start_matches(|c: char| c.is_whitespace() || "<>=!%".contains(c));
        let wrong = || format!("{} is no hit count: write it as `5`, `>= 5`, `< 5` or `% 5`", quoted(text));
        let compare: fn(&u64, &u64) -> bool = match text[..text.len() - number.len()].trim() {
            "" | "=" | "==" => u64::eq,
            "!=" => u64::ne,
            ">" => u64::gt,
            ">=" => u64::ge,
            "<" => u64::lt,
            "<=" => u64::le,
            "%" => |hits, number| hits.is_multiple_of(*number),
            _ => return Err(wrong()),
        };
        Ok(Self(compare, parse_number(number.trim()).ok_or_else(wrong)?))
    }
}
