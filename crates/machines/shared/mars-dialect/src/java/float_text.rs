//! Floats as Java 17 writes and reads them.
//!
//! Its digits always read back to the same number, but are not always the fewest that do: it writes
//! the float 2^31 as `2.14748365E9`. Recorded outputs hold those digits, so they are kept here.

use std::cmp::Ordering;
use std::str::FromStr;

use num_bigint::BigInt;

/// `Float.toString`.
pub fn float_text(value: f32) -> String {
    text(value.into(), f32::MANTISSA_DIGITS, f32::MIN_EXP)
}

/// `Double.toString`.
pub fn double_text(value: f64) -> String {
    text(value, f64::MANTISSA_DIGITS, f64::MIN_EXP)
}

/// `Float.parseFloat` or `Double.parseDouble`, for decimal text.
pub fn parse_float<F: FromStr>(text: &str) -> Option<F> {
    let text = text.trim();
    if matches!(text.trim_start_matches(['+', '-']), "NaN" | "Infinity") {
        return text.parse().ok();
    }
    let number = text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text);
    let is_decimal = number.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
    is_decimal.then(|| number.parse().ok())?
}

fn text(value: f64, precision: u32, least_exponent: i32) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if value.is_nan() {
        return "NaN".to_owned();
    } else if value.is_infinite() {
        return format!("{sign}Infinity");
    } else if value == 0.0 {
        return format!("{sign}0.0");
    }
    let binary = Binary::new(value.abs(), precision as i32, least_exponent - 1);
    let (digits, scale) = binary.as_integer().unwrap_or_else(|| binary.as_fraction());
    let digits = digits.to_string();
    let exponent = scale + digits.len() as i32 - 1;
    let digits = digits.trim_end_matches('0');
    let pointed = |whole: usize| {
        let padded = format!("{digits:0<width$}", width = whole + 1);
        format!("{}.{}", &padded[..whole], &padded[whole..])
    };
    match exponent {
        -3..0 => format!("{sign}0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
        0..7 => format!("{sign}{}", pointed(exponent as usize + 1)),
        _ => format!("{sign}{}E{exponent}", pointed(1)),
    }
}

/// A positive number, `odd * 2^low`.
struct Binary {
    odd: u64,
    low: i32,
    /// The exponent of the leading bit.
    top: i32,
    /// The exponent of half the distance to the next number of the type.
    half_step: i32,
}

impl Binary {
    fn new(value: f64, precision: i32, least_exponent: i32) -> Self {
        let (field, fraction) = ((value.to_bits() >> 52) as i32, value.to_bits() & ((1 << 52) - 1));
        let whole = if field == 0 { fraction } else { fraction | 1 << 52 };
        let (odd, low) =
            (whole >> whole.trailing_zeros(), field.max(1) - 1075 + whole.trailing_zeros() as i32);
        let top = low + odd.ilog2() as i32;
        Self { odd, low, top, half_step: top.max(least_exponent) - precision }
    }

    /// The digits and their power of ten, for a whole number below 2^63: all but those finer than its type.
    fn as_integer(&self) -> Option<(u64, i32)> {
        let whole = (self.low >= 0 && self.top < 63).then(|| self.odd << self.low)?;
        let dropped = if self.half_step > 1 { (1_u64 << (self.half_step - 1)).ilog10() } else { 0 };
        let unit = 10_u64.pow(dropped);
        Some(((whole + unit / 2) / unit, dropped as i32))
    }

    /// The digits and their power of ten by Steele and White's method: long division, until what is
    /// left is within half a step of the number.
    fn as_fraction(&self) -> (u64, i32) {
        let exponent = self.estimate_decimal_exponent();
        let (up, down) = ((-exponent).max(0), exponent.max(0));
        // Below a power of two the step is half as large; the smaller margin is used on both sides.
        let margin_twos = self.half_step - i32::from(self.odd == 1) + up;
        let common = (self.low + up).min(down).min(margin_twos);
        let power = |fives: i32, twos: i32| BigInt::from(5).pow(fives as u32) << (twos - common);
        let (mut rest, mut margin) = (power(up, self.low + up) * self.odd, power(up, margin_twos));
        let divisor = power(down, down);
        let unit = &divisor * 10;

        // Java divides in an int or a long where they seem large enough, and lets the margin wrap.
        let five_bits =
            |fives: i32| if fives == 0 { 0 } else { BigInt::from(5).pow(fives as u32).bits() as i32 };
        let rest_bits = self.top + 1 + up - common + five_bits(up);
        let most_bits = rest_bits.max(down - common + 1 + five_bits(down + 1));
        let width = [32, 64].into_iter().find(|&width| most_bits < width);
        let wrap = |number: BigInt| {
            let Some(width) = width else { return number };
            let half = BigInt::from(1) << (width - 1);
            ((number + &half) & (&half * 2 - 1)) - half
        };

        let mut digits = 0;
        for scale in (exponent - 30..=exponent).rev() {
            digits = digits * 10 + u64::try_from(&rest / &divisor).unwrap_or(0);
            rest = rest % &divisor * 10;
            margin = wrap(margin * 10);
            let overflowed = margin <= BigInt::ZERO;
            let near_below = overflowed || rest < margin;
            let reach = wrap(&rest + &margin).cmp(&unit);
            let near_above = overflowed || reach.is_gt() || (reach.is_eq() && width.is_none());
            // Scientific notation always gets a second digit.
            let too_early =
                scale == exponent && !(-3..8).contains(&(scale - i32::from(digits == 0 && !near_above)));
            if (near_below || near_above) && !too_early {
                let round_up = match (&rest * 2_u8).cmp(&unit) {
                    _ if near_below != near_above => near_above,
                    Ordering::Equal => digits % 2 == 1,
                    side => side.is_gt(),
                };
                return (digits + u64::from(round_up), scale);
            }
        }
        unreachable!("the margin outgrows the remainder within 18 digits")
    }

    /// The power of ten of the leading digit, or one more, from a tangent to the logarithm.
    fn estimate_decimal_exponent(&self) -> i32 {
        let mantissa = self.odd as f64 / (1_u64 << self.odd.ilog2()) as f64;
        ((mantissa - 1.5) * 0.289_529_654 + 0.176_091_259 + f64::from(self.top) * std::f64::consts::LOG10_2)
            .floor() as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line holds a bit pattern, and what OpenJDK 17 prints for it.
    #[test]
    fn text_is_what_java_prints() {
        for line in include_str!("floats_from_java.txt").lines() {
            let (hex, expected) = line.split_once(' ').unwrap();
            let bits = u64::from_str_radix(hex, 16).unwrap();
            let text = match hex.len() {
                8 => float_text(f32::from_bits(bits as u32)),
                _ => double_text(f64::from_bits(bits)),
            };
            assert_eq!(text, expected, "{hex}");
        }
    }

    #[test]
    fn only_javas_spellings_are_read() {
        for (text, value) in
            [(" 1.5f ", 1.5), ("+.5", 0.5), ("2.", 2.0), ("1E-2", 0.01), ("-Infinity", f64::NEG_INFINITY)]
        {
            assert_eq!(parse_float(text), Some(value), "{text}");
        }
        for text in ["", "inf", "nan", "1,5", "f", "1e"] {
            assert_eq!(parse_float::<f64>(text), None, "{text}");
        }
    }
}
