//! A game as a picture.

use asmlab_core::Frame;

use super::{Board, Direction, Position, Square, Vitality};

/// The colours of a game, as `0xRRGGBB`.
pub mod palette {
    pub const GROUND: u32 = 0x0b_0e1a;
    pub const WALL: u32 = 0x28_44b8;
    pub const PILL: u32 = 0xff_e0b8;
    pub const FRUIT: u32 = 0x58_e070;
    pub const LAMBDA_MAN: u32 = 0xff_d820;
    pub const GHOSTS: [u32; 4] = [0xff_4848, 0xff_9ce0, 0x40_e0f0, 0xff_a040];
    pub const FRIGHTENED: u32 = 0x78_88ff;
    pub const EYES: u32 = 0xff_ffff;
}

/// The pixels that the longer side of a map is fitted into, as far as [`TILES`] allow.
const ROOM: usize = 768;
const TILES: [usize; 2] = [3, 20];
/// A digit's five rows of three pixels, with the top left one highest.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
const STATUS_HEIGHT: usize = 20;

/// The maze, with the score and the lives under it.
pub fn picture(board: &Board) -> Frame {
    let (width, height) = (board.map.width(), board.map.height());
    let tile = (ROOM / width.max(height)).clamp(TILES[0], TILES[1]);
    let (columns, rows) = (width * tile, height * tile + STATUS_HEIGHT);
    let cells = vec![palette::GROUND; columns * rows];
    let mut canvas = Canvas { frame: Frame { columns, rows, cell_width: 1, cell_height: 1, cells }, tile };
    for position in (0..height).flat_map(|y| (0..width).map(move |x| Position { x, y })) {
        match board.visible_square(position) {
            Square::Wall => canvas.rectangle(position.x * tile, position.y * tile, tile, palette::WALL),
            Square::Pill => canvas.disc(position, 0.2, palette::PILL),
            Square::PowerPill => canvas.disc(position, 0.7, palette::PILL),
            Square::Fruit => canvas.disc(position, 0.8, palette::FRUIT),
            _ => {}
        }
    }
    let man = board.lambda_man;
    canvas.sprite(man.position, |x, y| lambda_man(man.direction, x, y));
    for (number, actor) in board.ghosts.iter().enumerate() {
        let body = match board.vitality(actor) {
            Vitality::Standard => Some(palette::GHOSTS[number % palette::GHOSTS.len()]),
            Vitality::Frightened => Some(palette::FRIGHTENED),
            Vitality::Invisible => None,
        };
        canvas.sprite(actor.position, |x, y| ghost(body, x, y));
    }
    canvas.status(board, height * tile);
    canvas.frame
}

/// Sprites take a place in a square whose sides go from -1 to 1.
fn lambda_man(direction: Direction, x: f32, y: f32) -> Option<u32> {
    let (ahead, aside) = [(-y, x), (x, y), (y, x), (-x, y)][direction as usize];
    (x * x + y * y <= 0.9 && aside.abs() >= 0.6 * ahead).then_some(palette::LAMBDA_MAN)
}

fn ghost(body: Option<u32>, x: f32, y: f32) -> Option<u32> {
    let is_eye = (x.abs() - 0.36).powi(2) + (y + 0.2).powi(2) <= 0.06;
    let hem = 0.9 - 0.6 * (((x + 0.9) / 0.6).fract() - 0.5).abs();
    let is_body = if y < 0.0 { x * x + y * y <= 0.81 } else { x.abs() <= 0.9 && y <= hem };
    if is_eye { Some(palette::EYES) } else { body.filter(|_| is_body) }
}

struct Canvas {
    frame: Frame,
    tile: usize,
}

impl Canvas {
    /// Fills a square of pixels, as far as it is in the picture.
    fn rectangle(&mut self, left: usize, top: usize, side: usize, colour: u32) {
        let Frame { columns, cells, .. } = &mut self.frame;
        for row in cells.chunks_mut(*columns).skip(top).take(side) {
            row.iter_mut().skip(left).take(side).for_each(|pixel| *pixel = colour);
        }
    }

    fn sprite(&mut self, position: Position, colour_at: impl Fn(f32, f32) -> Option<u32>) {
        let tile = self.tile;
        let middle = |pixel: usize| (2 * pixel + 1) as f32 / tile as f32 - 1.0;
        for (x, y) in (0..tile).flat_map(|y| (0..tile).map(move |x| (x, y))) {
            if let Some(colour) = colour_at(middle(x), middle(y)) {
                self.frame.cells[(position.y * tile + y) * self.frame.columns + position.x * tile + x] =
                    colour;
            }
        }
    }

    /// A disc covers the middle pixels however small the tiles are.
    fn disc(&mut self, position: Position, radius: f32, colour: u32) {
        let radius = radius.max(1.5 / self.tile as f32);
        self.sprite(position, |x, y| (x * x + y * y <= radius * radius).then_some(colour));
    }

    fn status(&mut self, board: &Board, top: usize) {
        for (place, digit) in board.score.cast_unsigned().to_string().bytes().enumerate() {
            let pattern = DIGITS[usize::from(digit - b'0')];
            for bit in (0..15).filter(|bit| pattern >> (14 - bit) & 1 == 1) {
                self.rectangle(4 + 8 * place + 2 * (bit % 3), top + 5 + 2 * (bit / 3), 2, palette::EYES);
            }
        }
        for life in 1..=usize::from(board.lives) {
            self.rectangle(self.frame.columns.saturating_sub(12 * life), top + 6, 8, palette::LAMBDA_MAN);
        }
    }
}
