//! Numbers that need only be near the expected ones.

/// How far a number may lie from the expected one.
#[derive(Clone, Copy, Debug)]
pub enum Tolerance {
    Absolute(f64),
    /// As a share of the expected number.
    Relative(f64),
}

impl Tolerance {
    fn around(self, wanted: f64) -> f64 {
        match self {
            Self::Absolute(distance) => distance,
            Self::Relative(share) => share * wanted.abs(),
        }
    }

    pub(crate) fn allows(self, wanted: f64, found: f64) -> bool {
        // In binary, 1.1 lies a little more than 0.1 from 1.
        let rounding = 2.0 * f64::EPSILON * wanted.abs().max(found.abs());
        wanted.is_finite() && found.is_finite() && (wanted - found).abs() <= self.around(wanted) + rounding
    }

    /// Whether two words have near numbers, and the same text around those.
    pub(crate) fn allows_word(self, mut wanted: &str, mut found: &str) -> bool {
        // The digits of a hexadecimal number are no decimal ones.
        if wanted.contains("0x") {
            return wanted == found;
        }
        loop {
            let ((text, number, rest), (other_text, other, other_rest)) = (split(wanted), split(found));
            let is_near = match (number.parse::<i128>(), other.parse::<i128>()) {
                (Ok(a), Ok(b)) => a.abs_diff(b) as f64 <= self.around(a as f64),
                _ => number.parse().ok().zip(other.parse().ok()).is_some_and(|(a, b)| self.allows(a, b)),
            };
            if text != other_text || !(is_near || number == other) {
                return false;
            } else if number.is_empty() {
                return true;
            }
            (wanted, found) = (rest, other_rest);
        }
    }
}

/// The numbers in a text, in decimal or after `0x`.
pub(crate) fn numbers(mut text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    loop {
        let (before, number, mut rest) = split(text);
        if number.is_empty() {
            return found;
        } else if number.ends_with('0')
            && let Some(digits) = rest.strip_prefix('x')
        {
            rest = digits.trim_start_matches(|c: char| c.is_ascii_hexdigit());
        }
        found.push(&text[before.len()..text.len() - rest.len()]);
        text = rest;
    }
}

/// The text before the first number, that number, and the rest.
fn split(word: &str) -> (&str, &str, &str) {
    let Some(digit) = word.find(|c: char| c.is_ascii_digit()) else { return (word, "", "") };
    let before = &word[..digit];
    let unpointed =
        before.strip_suffix('.').filter(|it| !it.ends_with(char::is_alphabetic)).unwrap_or(before);
    let start = unpointed.strip_suffix(['-', '+']).unwrap_or(unpointed).len();
    let digits =
        |from: usize| word.len() - word[from..].trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let after = |end: usize, marks: &[&str]| {
        let mark = marks
            .iter()
            .find(|&mark| word[end..].starts_with(mark) && digits(end + mark.len()) > end + mark.len());
        mark.map_or(end, |mark| digits(end + mark.len()))
    };
    let whole = digits(digit);
    let fraction = if unpointed.len() < digit { whole } else { after(whole, &["."]) };
    let end = after(fraction, &["e", "E", "e-", "E-", "e+", "E+"]);
    (&word[..start], &word[start..end], &word[end..])
}

impl std::fmt::Display for Tolerance {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Absolute(distance) => write!(out, "within {distance:?}"),
            Self::Relative(share) => write!(out, "within {:?}%", (share * 100.0) as f32),
        }
    }
}
