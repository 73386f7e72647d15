use asmlab_lambdaman::game::{Map, Maze, Position, Square};

use crate::support::read_map;

const SMALL: &str = "#####\n#\\ %#\n#####";

#[test]
fn maps_are_read_as_people_save_them() {
    let wide: Vec<u8> = format!("\u{feff}{SMALL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        SMALL.replace('\n', "\r\n") + "\r\n\r\n",
        format!("\u{feff}\n{SMALL}\n \n"),
        SMALL.replace(' ', "\u{a0}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([wide]) {
        assert_eq!(read_map(bytes).unwrap().to_string(), format!("{SMALL}\n"));
    }
}

#[test]
fn a_bad_map_is_refused_with_its_place() {
    for (text, expected) in [
        ("", "no start for Lambda-Man"),
        ("#\\#", "no fruit"),
        ("####\n#\\%\n####", "this row has 3 squares, but the first has 4\n --> m.txt:2:1"),
        ("#\\%\t#", "is no square\n --> m.txt:1:4"),
        ("\\%\n.%", "this `%` is one too many\n --> m.txt:2:2"),
        (&"#".repeat(257), "257 by 1"),
    ] {
        let shown = read_map(text).unwrap_err();
        assert!(shown.contains(expected), "{shown}");
    }
}

#[track_caller]
fn check_promises(map: &Map) {
    let (width, height) = (map.width(), map.height());
    let is_open = |x, y| map.at(Position { x, y }) != Square::Wall;
    let mut unreached = 0;
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).filter(|&(x, y)| is_open(x, y)) {
        assert!(x > 0 && y > 0 && x < width - 1 && y < height - 1, "a gap in the wall\n{map}");
        assert!(
            !(is_open(x + 1, y) && is_open(x, y + 1) && is_open(x + 1, y + 1)),
            "a room at {x},{y}\n{map}"
        );
        unreached += 1;
    }
    let mut seen = vec![false; width * height];
    let mut pending: Vec<_> = map.places_of(Square::LambdaManStart).map(|it| (it.x, it.y)).collect();
    while let Some((x, y)) = pending.pop() {
        if is_open(x, y) && !std::mem::replace(&mut seen[y * width + x], true) {
            unreached -= 1;
            pending.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
        }
    }
    assert_eq!(unreached, 0, "\n{map}");
}

#[test]
fn the_built_in_mazes_keep_the_contests_promises() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../../examples/lambdaman/mazes");
    let maps = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| read_map(std::fs::read(entry.unwrap().path()).unwrap()));
    assert!(maps.map(|map| check_promises(&map.unwrap())).count() >= 4);
}

#[test]
fn generated_mazes_keep_them_too_and_follow_their_seed() {
    let mut random = fastrand::Rng::with_seed(3);
    for seed in 0..200 {
        let [width, height] = if seed == 0 { [256; 2] } else { [random.usize(5..30), random.usize(5..30)] };
        let maze = Maze { loops: random.u8(..=100), ..Maze::new(width, height, seed) };
        let map = maze.generate().unwrap();
        check_promises(&map);
        assert_eq!(read_map(map.to_string()).unwrap(), maze.generate().unwrap());
        let counts = [Square::GhostStart, Square::PowerPill].map(|square| map.places_of(square).count());
        assert_eq!((map.width(), map.height(), counts), (width, height, [maze.ghosts, maze.power_pills]));
    }
    assert_ne!(Maze::new(21, 21, 1).generate(), Maze::new(21, 21, 2).generate());
    assert!(Maze { ghosts: 9, ..Maze::new(5, 5, 0) }.generate().unwrap_err().contains("room for only"));
}
