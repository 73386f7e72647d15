//! The settings of the bitmap display, as a comment at the top of a source tells a person to make them.
//!
//! The wordings are many, but the numbers tell much by themselves: a unit has at most 32 pixels, and a display at least 64.

use asmlab_core::text::parse_number;
use asmlab_core::{Address, Bitmap, Program};

/// How far down a file the comment may stand.
const MOST_LINES: usize = 150;

// How words start, in English, Portuguese, Spanish, French and German.
const UNIT: &str = "unit unid einheit";
const DISPLAY: &str = "display screen resolu tela pantalla écran ecran affich anzeige bildschirm";
const BITMAP: &str = "bitmap bit-map";
const WIDTH: &str = "width wide larg anch breit";
const HEIGHT: &str = "heig heigth high tall altur alto haut höhe";
const TOPIC: &str = "pixel píxel px setting config";
/// What may stand between two sides.
const JOINERS: [&str; 6] = ["x", "by", "and", "por", "px", "pixels"];
const BASE: &str = "base addr endere direcci adress";
/// The words for each choice in MARS's menu, with its name in [`Program::screen_bases`].
const BASES: [(&str, &str); 5] = [
    ("gp pointer", "gp"),
    ("heap", "heap"),
    ("static estátic estatic statique", "static"),
    ("map mmio", "mmio"),
    ("global", "global"),
];

/// A width and a height.
type Sides = [Option<u64>; 2];

#[derive(Clone, Copy, Default)]
struct Sizes {
    unit: Sides,
    display: Sides,
}

/// The display that one of a program's files describes.
pub(super) fn of(program: &Program) -> Option<Bitmap> {
    program
        .sources
        .files()
        .filter(|(_, file)| !file.is_built_in())
        .find_map(|(_, file)| described_in(&file.text, program))
}

fn described_in(text: &str, program: &Program) -> Option<Bitmap> {
    let lines: Vec<_> = text
        .lines()
        .take(MOST_LINES)
        .filter_map(comment)
        .map(|comment| names_first(words(&comment.to_lowercase())))
        .collect();
    let (mut named, mut loose, mut base) = (Sizes::default(), Sizes::default(), None);
    let mut is_on_topic = false;
    for (index, line) in lines.iter().enumerate() {
        // A heading may have its numbers on the next line.
        let follows_heading =
            is_on_topic && !lines[index - 1].iter().any(|word| parse_number(word).is_some());
        is_on_topic = [UNIT, DISPLAY, BITMAP, WIDTH, HEIGHT, TOPIC].iter().any(|list| has(line, list));
        if is_on_topic || follows_heading {
            read_sizes(line, &mut named, &mut loose);
        }
        if has(line, BASE) || (is_on_topic || follows_heading) && loose.display[0].is_some() {
            base = base.or_else(|| read_base(line, program));
        }
    }
    let both = |named: Sides, loose: Sides| [named[0].or(loose[0]), named[1].or(loose[1])];
    let (unit, display) = (both(named.unit, loose.unit), both(named.display, loose.display));
    let says_bitmap = lines.iter().any(|line| has(line, BITMAP));
    let is_sure = named.display[0].is_some() && (named.unit[0].is_some() || base.is_some());
    let signs = [
        says_bitmap,
        base.is_some(),
        unit[0].is_some() && lines.iter().any(|line| has(line, DISPLAY) || has(line, TOPIC)),
    ];
    let width = display[0].filter(|_| {
        is_sure
            || signs.into_iter().filter(|&it| it).count() >= 2
            || signs[2] && unit[1].is_some() && display[1].is_some()
    })?;
    let unit_width = unit[0].or(unit[1]).unwrap_or(1);
    let [unit_width, unit_height, width, height] =
        [unit_width, unit[1].unwrap_or(unit_width), width, display[1].unwrap_or(width)].map(|it| it as usize);
    let base = base.or_else(|| base_in_code(text, program)).unwrap_or(Bitmap::default().base);
    Some(Bitmap { unit_width, unit_height, width, height, base })
}

/// A line's comment, if it has no code but for the room for a picture.
fn comment(line: &str) -> Option<&str> {
    let (code, comment) = line.split_once('#').or_else(|| line.split_once("//"))?;
    (code.trim().is_empty() || code.contains(".space")).then_some(comment)
}

/// The words and numbers of a comment, without the number of an item in a list.
fn words(comment: &str) -> Vec<String> {
    let start = comment.trim_start_matches(|c: char| !c.is_alphanumeric());
    let rest = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let text = if rest.starts_with(['.', ')']) { rest } else { start };
    let mut words = Vec::new();
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        match word.strip_suffix("px").unwrap_or(word) {
            sides if sides.starts_with(|c| ('1'..='9').contains(&c)) => {
                words.extend(sides.split('x').map(str::to_owned))
            }
            _ => words.push(word.to_owned()),
        }
    }
    words
}

/// Puts the names of the sides before their numbers, in a line such as `256 high by 512 wide`.
fn names_first(mut line: Vec<String>) -> Vec<String> {
    let is_size = |word: &String| matches!(word.parse::<u64>(), Ok(1..=1024));
    let is_side = |word: &String| is_in(word, WIDTH) || is_in(word, HEIGHT);
    let mut telling = line.iter().filter(|word| is_size(word) || is_side(word));
    let starts_with_size = telling.next().is_some_and(is_size);
    if !(starts_with_size && (telling.next_back().is_some_and(is_side) || has(&line, "wide"))) {
        return line;
    }
    let sizes: Vec<_> = (0..line.len()).filter(|&at| is_size(&line[at])).collect();
    let mut done = 0;
    for (index, &at) in sizes.iter().enumerate() {
        let next = sizes.get(index + 1).map_or(line.len(), |&next| next);
        let Some(last) = (at + 1..next).rfind(|&it| is_side(&line[it])) else { continue };
        // `64x128 (height x width)` names two numbers at once.
        let names_both = has(&line[at..next], WIDTH) && has(&line[at..next], HEIGHT);
        let is_unit = |at: usize| line[at].parse().is_ok_and(|size: u64| size <= 32);
        let before =
            sizes[..index].last().filter(|&&it| names_both && it >= done && is_unit(it) == is_unit(at));
        let first = before.map_or(at, |&it| it);
        line[first..=last].rotate_left(at + 1 - first);
        done = last + 1;
    }
    line
}

fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|start| word.starts_with(start))
}

fn has(line: &[String], list: &str) -> bool {
    line.iter().any(|word| is_in(word, list))
}

/// Notes the sizes in a line: in `named` if it says what they are, and in `loose` if they could be so. The first stays.
fn read_sizes(line: &[String], named: &mut Sizes, loose: &mut Sizes) {
    let (mut is_of_unit, mut sides) = (None, [false; 2]);
    let (mut words, mut last) = (line.iter().peekable(), None);
    let place = |list| line.iter().position(|word| is_in(word, list));
    let is_height_first = place(HEIGHT) < place(WIDTH);
    while let Some(word) = words.next() {
        let Ok(first @ 1..=1024) = word.parse::<u64>() else {
            is_of_unit = [(UNIT, true), (DISPLAY, false)]
                .iter()
                .find(|(list, _)| is_in(word, list))
                .map(|it| it.1)
                .or(is_of_unit);
            sides = [sides[0] || is_in(word, WIDTH), sides[1] || is_in(word, HEIGHT)];
            continue;
        };
        let is_unit = first <= 32 && (is_of_unit != Some(false) || first < 32);
        while words.next_if(|word| JOINERS.contains(&word.as_str())).is_some() {}
        let is_alike =
            |word: &&String| word.parse::<u64>().is_ok_and(|it| it <= 1024 && (it <= 32) == (first <= 32));
        let found =
            match (words.next_if(is_alike).and_then(|word| word.parse().ok()), std::mem::take(&mut sides)) {
                (Some(second), [true, true]) if is_height_first => [Some(second), Some(first)],
                (Some(second), _) => [Some(first), Some(second)],
                (None, [false, false]) if last == Some(is_unit) => [None, Some(first)],
                (None, [true, false]) => [Some(first), None],
                (None, [false, true]) => [None, Some(first)],
                (None, _) => [Some(first); 2],
            };
        last = Some(is_unit);
        let is_named =
            is_of_unit == Some(is_unit) && (has(line, WIDTH) || has(line, HEIGHT) || found[1].is_some());
        let is_in_menu = found.iter().flatten().all(|side| side.is_power_of_two());
        let is_plain = is_named && !is_unit && (has(line, WIDTH) || has(line, HEIGHT));
        for (sizes, applies) in [(&mut *named, is_named && is_in_menu || is_plain), (&mut *loose, is_in_menu)]
        {
            let sides = if is_unit { &mut sizes.unit } else { &mut sizes.display };
            *sides = if applies { [sides[0].or(found[0]), sides[1].or(found[1])] } else { *sides };
        }
    }
}

fn read_base(line: &[String], program: &Program) -> Option<Address> {
    let numbers = line.iter().filter_map(|word| parse_number(word)?.try_into().ok());
    let is_known = |address: &Address| program.screen_bases.iter().any(|(_, known)| known == address);
    let named = || base_named(BASES.iter().find(|(list, _)| has(line, list))?.1, program);
    { numbers }.find(is_known).or_else(named)
}

fn base_named(name: &str, program: &Program) -> Option<Address> {
    program.screen_bases.iter().find(|(known, _)| *known == name).map(|&(_, address)| address)
}

/// The base that the code names first, where the comment names none.
fn base_in_code(text: &str, program: &Program) -> Option<Address> {
    let code = text
        .lines()
        .flat_map(|line| line.split('#').next().unwrap_or_default().split(|c: char| !c.is_alphanumeric()));
    let base = |word: &str| {
        let number = parse_number(word);
        let is_meant = |&&(name, address): &&(&str, Address)| {
            name != "mmio"
                && (number == Some(address.into())
                    || word.starts_with("0x1")
                        && number == Some(u64::from(address) / 0x1_0000)
                        && address % 0x1_0000 == 0
                        && name != "global")
        };
        if word == "gp" {
            base_named(word, program)
        } else {
            program.screen_bases.iter().find(is_meant).map(|it| it.1)
        }
    };
    { code }.find_map(base)
}
