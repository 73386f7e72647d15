//! The built-in examples, played by scripted keys.

use std::fs;

use crate::support::{Folder, in_repository};

const GROUND: u32 = 0x10_1820;
const SNAKE: u32 = 0x30_d050;
const FOOD: u32 = 0xff_c830;
const DEFEAT: u32 = 0x60_0000;
const FRAME_MS: u64 = 120;
const UNIT: usize = 16;

type Cells = Vec<(usize, usize)>;

fn cells_of(colour: u32, (width, pixels): &(usize, Vec<u32>)) -> Cells {
    let cells =
        (0..width / UNIT).flat_map(|column| (0..pixels.len() / width / UNIT).map(move |row| (column, row)));
    cells.filter(|(column, row)| pixels[(row * width + column) * UNIT] == colour).collect()
}

/// A game of snake: its output, and its screen after each frame, with the last one at the end.
struct Game {
    output: String,
    frames: Vec<(usize, Vec<u32>)>,
}

impl Game {
    /// Plays with each key pressed just before its frame, counted from 1.
    fn play(source: &str, keys: &[(char, u64)]) -> Self {
        let script: Vec<String> =
            keys.iter().map(|(key, frame)| format!("{key}@{}", frame * FRAME_MS - FRAME_MS / 2)).collect();
        let folder = Folder::with(source);
        let ran = folder
            .asmlab(&format!(
                "run p.s --strict --keys={} --record r.gif --screenshot s.png",
                script.join(",")
            ))
            .succeeded();
        assert_eq!(ran.stderr, "");

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let bytes = folder.read("r.gif");
        let mut decoder = options.read_info(bytes.as_slice()).unwrap();
        let width = usize::from(decoder.width());
        let mut canvas = vec![0; width * usize::from(decoder.height())];
        let mut pictures = Vec::new();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            for (index, pixel) in frame.buffer.chunks(4).enumerate() {
                let (x, y) = (
                    usize::from(frame.left) + index % usize::from(frame.width),
                    usize::from(frame.top) + index / usize::from(frame.width),
                );
                canvas[y * width + x] = u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]);
            }
            pictures.push(((width, canvas.clone()), u64::from(frame.delay) * 10));
        }
        // A snake that follows its tail leaves the picture as it is, which then lasts two frames.
        let (last, _) = pictures.pop().unwrap();
        let mut frames = Vec::new();
        for (picture, delay) in pictures {
            assert!((delay + 10) % FRAME_MS <= 20, "a picture lasts {delay} ms");
            frames.extend(std::iter::repeat_n(picture, ((delay + 10) / FRAME_MS) as usize));
        }
        frames.push(last);
        assert!(
            frames.last() == Some(&folder.picture("s.png")),
            "the recording must end with the screenshot"
        );
        Self { output: ran.stdout, frames }
    }

    fn snake(&self, frame: usize) -> Cells {
        cells_of(SNAKE, &self.frames[frame])
    }

    /// The frames that the snake survived.
    fn survived(&self) -> usize {
        assert_eq!(cells_of(DEFEAT, self.frames.last().unwrap()).len(), 32 * 32);
        self.frames.len() - 2
    }
}

fn snake_source() -> String {
    fs::read_to_string(in_repository("examples/riscv/snake.s")).unwrap()
}

#[test]
fn with_no_keys_snake_eats_once_and_hits_the_wall_after_26_frames() {
    let game = Game::play(&snake_source(), &[]);
    assert_eq!(game.output, "Score: 1\nGame over. Score: 1\n");
    assert_eq!(game.survived(), 26);
    assert_eq!(game.snake(0), [(3, 12), (4, 12), (5, 12)]);
    assert_eq!(game.snake(26), [(28, 12), (29, 12), (30, 12), (31, 12)]);
    assert_eq!(cells_of(FOOD, &game.frames[14]), [(20, 12)]);
    assert_eq!(cells_of(FOOD, &game.frames[15]), [(7, 8)]);
    assert_eq!(cells_of(GROUND, &game.frames[26]).len(), 32 * 32 - 5);
}

#[test]
fn another_seed_puts_the_second_food_elsewhere() {
    let game = Game::play(&snake_source().replace("0x1F123BB5", "0x2545F491"), &[]);
    assert_eq!(cells_of(FOOD, &game.frames[15]), [(26, 11)]);
}

#[test]
fn snake_turns_and_dies_at_each_wall() {
    let down = Game::play(&snake_source(), &[('s', 3)]);
    assert_eq!(down.snake(3), [(6, 12), (7, 12), (7, 13)]);
    assert_eq!((down.survived(), down.output.as_str()), (2 + 19, "Game over. Score: 0\n"));
    assert_eq!(Game::play(&snake_source(), &[('w', 1)]).survived(), 12);
    assert_eq!(Game::play(&snake_source(), &[('w', 1), ('a', 2)]).survived(), 1 + 5);
}

#[test]
fn snake_refuses_to_reverse() {
    let game = Game::play(&snake_source(), &[('a', 3)]);
    assert_eq!(game.snake(3), [(6, 12), (7, 12), (8, 12)]);
    assert_eq!(game.survived(), 26);
}

#[test]
fn snake_of_four_may_chase_its_tail_but_snake_of_five_bites_itself() {
    let chase = Game::play(&snake_source(), &[('s', 17), ('a', 18), ('w', 19)]);
    assert_eq!(chase.snake(chase.survived()), [(20, 0), (20, 1), (20, 2), (20, 3)]);

    // Up from the first food at (20, 12), left to the second at (7, 8), and round in the smallest circle.
    let bite = Game::play(&snake_source(), &[('w', 16), ('a', 20), ('s', 33), ('d', 34), ('w', 35)]);
    assert_eq!(bite.output, "Score: 1\nScore: 2\nGame over. Score: 2\n");
    assert_eq!(bite.survived(), 34);
    assert_eq!(bite.snake(34), [(7, 8), (7, 9), (8, 8), (8, 9), (9, 8)]);
}

#[test]
fn the_ball_bounces_off_both_pairs_of_walls() {
    let folder = Folder::new();
    folder.asmlab("example ball --strict --screenshot s.png").succeeded();
    let folded = |travel: usize, last: usize| last - (travel % (2 * last)).abs_diff(last);
    assert_eq!(cells_of(0xff_c830, &folder.picture("s.png")), [(folded(3 + 199, 31), folded(5 + 199, 15))]);
}

#[test]
fn the_square_moves_and_stops_at_the_edge() {
    let folder = Folder::new();
    let keys = format!("{}s@0,s@0,d@0,q@0", "a@0,".repeat(20));
    folder.asmlab(&format!("example square --strict --screenshot s.png --keys {keys}")).succeeded();
    let expected: Cells = (1..5).flat_map(|column| (16..20).map(move |row| (column, row))).collect();
    assert_eq!(cells_of(0x40_a0ff, &folder.picture("s.png")), expected);
}

#[test]
fn examples_are_listed_run_and_copied_from_the_binary_alone() {
    let folder = Folder::new();
    assert_eq!(folder.asmlab("example hello").succeeded().stdout, "Hello, world!\n");
    folder.asmlab("example snek").ended(2, "choose from hello, ball, square, snake");

    let listing = folder.asmlab("example").succeeded().stdout;
    folder.asmlab("example --copy all").succeeded();
    assert!(
        ["hello", "snake", "mips/snake", "champion.ghc", "wordle"].iter().all(|name| listing.contains(name))
    );
    let mut paths = vec![in_repository("examples")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let copy = format!("all/{}", path.strip_prefix(in_repository("examples")).unwrap().display());
            assert!(folder.read(&copy) == fs::read(path).unwrap(), "{copy}");
        }
    }

    folder.asmlab("example snake --copy mine").succeeded();
    folder.write("mine/snake.s", "edited");
    folder.asmlab("example snake --copy mine").ended(2, "already exists");
    assert_eq!(folder.read("mine/snake.s"), b"edited");
}
