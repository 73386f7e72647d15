//! A cache's latest access, and its grid.

use asmlab_core::AddressSpace;
use asmlab_debug::hardware::{Access, CacheView, LineView};

use super::{Room, Row, Tone, page};

/// With fewer rows than this, the address is not shown in binary, which leaves more for the grid.
const ROOMY: usize = 9;

pub fn cache(view: &CacheView, space: AddressSpace, room: Room) -> Vec<Row> {
    let mut rows = match &view.access {
        Some(access) => access_rows(view, access, space, room),
        None => vec![vec![(Tone::Faint, "no access yet".to_owned())]],
    };
    rows.extend(grid(view, space, Room { rows: room.rows.saturating_sub(rows.len()), ..room }));
    rows.truncate(room.rows);
    rows
}

fn tone(view: &CacheView, access: &Access) -> Tone {
    match access.miss {
        _ if !view.is_lit => Tone::Plain,
        None => Tone::Good,
        Some(_) => Tone::Bad,
    }
}

fn access_rows(view: &CacheView, access: &Access, space: AddressSpace, room: Room) -> Vec<Row> {
    let verb = if access.is_write { "write" } else { "read" };
    let outcome = access.miss.map_or("hit".to_owned(), |miss| format!("{} miss", miss.name()));
    let label = access.label.as_ref().map(|label| format!(" <{label}>")).unwrap_or_default();
    let mut rows = vec![vec![
        (Tone::Faint, if view.is_lit { "" } else { "last: " }.to_owned()),
        (tone(view, access), outcome),
        (Tone::Plain, format!(", {verb} {}{label}", space.literal(access.address))),
    ]];
    let parts =
        [format!("tag {:x}", access.tag), format!("set {}", access.set), format!("offset {}", access.offset)];
    let bits = view.widths.filter(|_| room.rows >= ROOMY).map(|widths| {
        let values = [access.tag, access.set, access.offset];
        [0, 1, 2]
            .map(|it| format!("{:01$b}", values[it], widths[it] as usize)[..widths[it] as usize].to_owned())
    });
    let width = |part: usize| parts[part].len().max(bits.as_ref().map_or(0, |bits| bits[part].len()));
    let is_lined_up = (0..3).map(|part| width(part) + 2).sum::<usize>() <= room.columns + 2;
    for texts in [&parts].into_iter().chain(&bits) {
        let piece = |part: usize| match is_lined_up {
            true => format!("{:1$}  ", texts[part], width(part)),
            false => format!("{} ", texts[part]),
        };
        rows.push((0..3).map(|part| (Tone::Part(part), piece(part))).collect());
    }
    rows.extend(access.victim.map(|victim| {
        let state = if victim.is_dirty { "writes back" } else { "puts out" };
        let words = format!("{state} tag {:x}, at {}", victim.tag, space.literal(victim.address));
        vec![(tone(view, access), words)]
    }));
    rows
}

/// Each line as its valid bit, its dirty bit and its tag. That of the latest access is in brackets.
fn grid(view: &CacheView, space: AddressSpace, room: Room) -> Vec<Row> {
    let digits = view.widths.map_or(space.digits, |[tag, ..]| tag.div_ceil(4) as usize).max("tag".len());
    let (first_set, first_way) = (view.first_set as usize, view.first_way as usize);
    let set = view.access.as_ref().map(|it| it.set as usize - first_set);
    let way = view.access.as_ref().and_then(|it| it.way).map(|way| way as usize - first_way);
    let width = (view.choice.sets - 1).to_string().len().max("set".len());
    let across = (room.columns.saturating_sub(width + 1) / (digits + 6)).max(1);
    let ways = page(way.unwrap_or(0), across, view.sets.first().map_or(0, Vec::len));

    let mut rows = Vec::new();
    if room.rows > 4 && view.choice.ways > 1 {
        let names = ways.clone().map(|way| format!(" way {:<1$}", first_way + way, digits + 1));
        rows.push(vec![(Tone::Faint, format!("{:width$} {}", "", String::from_iter(names)))]);
    }
    if room.rows > 2 {
        let heading = format!(" V D {:digits$} ", "tag").repeat(ways.len());
        rows.push(vec![(Tone::Faint, format!(" {:>width$}{heading}", "set"))]);
    }
    for index in page(set.unwrap_or(0), room.rows - rows.len(), view.sets.len()) {
        let access = view.access.as_ref().filter(|_| set == Some(index));
        let (mark, own) = if access.is_some() { (">", Tone::Part(1)) } else { (" ", Tone::Faint) };
        let mut row = vec![(own, format!("{mark}{:>width$}", first_set + index))];
        row.extend(ways.clone().map(|column| {
            let Some(LineView { tag, is_dirty, .. }) = view.sets[index][column] else {
                return (Tone::Faint, format!(" 0 · {:digits$} ", "·"));
            };
            let line = format!("1 {} {tag:0digits$x}", u8::from(is_dirty));
            match access.filter(|_| way == Some(column)) {
                Some(access) => (tone(view, access), format!("[{line}]")),
                None => (Tone::Plain, format!(" {line} ")),
            }
        }));
        if let [Some(line)] = view.sets[index][..] {
            row.push((Tone::Faint, format!(" {}", space.literal(line.address))));
        }
        rows.push(row);
    }
    rows
}
