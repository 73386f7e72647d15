//! Floats as C prints and reads them.

/// `%.Nf`.
pub(crate) fn fixed(number: f64, decimals: usize) -> String {
    unusual(number).unwrap_or_else(|| format!("{number:.decimals$}"))
}

/// `%.Ng`.
pub(crate) fn general(number: f64, digits: usize) -> String {
    let scientific = format!("{number:.*e}", digits - 1);
    let Some((mantissa, Ok(exponent))) =
        scientific.split_once('e').map(|(it, power)| (it, power.parse::<i32>()))
    else {
        return fixed(number, 0);
    };
    let trimmed = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_owned()
    };
    match usize::try_from(digits as i32 - 1 - exponent) {
        Ok(decimals) if exponent >= -4 => trimmed(&fixed(number, decimals)),
        _ => format!("{}e{exponent:+03}", trimmed(mantissa)),
    }
}

fn unusual(number: f64) -> Option<String> {
    let sign = if number.is_sign_negative() { "-" } else { "" };
    (!number.is_finite()).then(|| format!("{sign}{}", if number.is_nan() { "nan" } else { "inf" }))
}

/// The number at the start of some text, or else 0, as `atol` and `atof` have it.
pub(crate) fn leading<T: std::str::FromStr + Default>(text: &[u8]) -> T {
    let text = String::from_utf8_lossy(text);
    let text = text.trim_start_matches('\u{feff}').trim_start();
    (1..=text.len()).rev().find_map(|end| text.get(..end)?.parse().ok()).unwrap_or_default()
}
