//! A predictor's table, and the fields of an instruction.

use asmlab_core::{AddressSpace, BitField};
use asmlab_debug::hardware::{Fields, PredictorView};

use super::{Room, Row, Tone, page};

pub fn predictor(view: &PredictorView, space: AddressSpace, room: Room) -> Vec<Row> {
    let way = |is_taken| if is_taken { "taken" } else { "not taken" };
    let tone = match &view.last {
        Some(last) if view.is_lit && last.was_guessed_taken == last.is_taken => Tone::Good,
        Some(_) if view.is_lit => Tone::Bad,
        _ => Tone::Plain,
    };
    let mut rows = vec![match &view.last {
        Some(last) => {
            let place = last.line.map_or(space.literal(last.address), |line| format!("line {}", line.number));
            let verdict = if last.was_guessed_taken == last.is_taken { "right" } else { "wrong" };
            vec![
                (Tone::Faint, if view.is_lit { "" } else { "last: " }.to_owned()),
                (tone, verdict.to_owned()),
                (Tone::Plain, format!(", {place} guessed {}", way(last.was_guessed_taken))),
            ]
        }
        None => vec![(Tone::Faint, "no branch yet".to_owned())],
    }];
    if !view.history.is_empty() {
        let history =
            String::from_iter(view.history.iter().map(|&is_taken| if is_taken { 'T' } else { 'N' }));
        rows.push(vec![(Tone::Faint, "history, latest last: ".to_owned()), (Tone::Plain, history)]);
    }
    let asked = view.last.as_ref().and_then(|it| it.entry);
    let place = view.entries.iter().position(|it| Some(it.index) == asked);
    let shown = page(place.unwrap_or(0), room.rows.saturating_sub(rows.len()), view.entries.len());
    rows.extend(view.entries[shown].iter().map(|entry| {
        let (mark, own) = match entry.says_taken {
            _ if Some(entry.index) == asked => (">", tone),
            true => (" ", Tone::Plain),
            false => (" ", Tone::Faint),
        };
        vec![(own, format!("{mark}{:4}  {}", entry.index, entry.state))]
    }));
    rows.truncate(room.rows);
    rows
}

/// Side by side: the numbers of the bits, the names, the bits, and their meanings.
pub fn fields(Fields { fields, .. }: &Fields) -> Vec<Row> {
    let mut rows = vec![Row::new(); 4];
    for (place, BitField { name, bits, value, meaning }) in fields.iter().enumerate() {
        let (high, low, colour) = (*bits.end(), *bits.start(), Tone::Part(place));
        let span = if high == low { high.to_string() } else { format!("{high}-{low}") };
        let digits = format!("{value:00$b}", (high - low + 1) as usize);
        let texts = [(Tone::Faint, &span), (colour, name), (colour, &digits), (Tone::Plain, meaning)];
        let width = texts.iter().map(|(_, text)| text.chars().count()).max().unwrap_or(0);
        rows.iter_mut()
            .zip(texts)
            .for_each(|(row, (tone, text))| row.push((tone, format!("{text:width$} "))));
    }
    rows
}
