//! Lambda-Man's game.

use serde::Serialize;

use super::{Diagnostic, SourceFile};

crossing! {
    (Serialize)

    /// The first for each role is the usual one.
    pub(crate) struct Contest {
        pub player: Vec<BuiltIn>,
        pub ghost: Vec<BuiltIn>,
        pub maze: Vec<BuiltIn>,
        pub palette: Palette,
    }

    pub(crate) struct BuiltIn {
        pub name: &'static str,
        pub summary: String,
        /// Its source, and then what that includes.
        pub files: Vec<SourceFile>,
    }

    pub(crate) struct Palette {
        pub ground: String,
        pub wall: String,
        pub pill: String,
        pub fruit: String,
        pub lambda_man: String,
        pub ghosts: Vec<String>,
        pub frightened: String,
        pub eyes: String,
    }

    /// Lambda-Man or a ghost, which has moved to a square and is drawn on its way there.
    pub(crate) struct Actor {
        pub from: [usize; 2],
        pub to: [usize; 2],
        /// From 0 at its last move to 1 at its next.
        pub progress: f64,
        /// 0 is up, and the rest follow clockwise.
        pub direction: u8,
        pub is_eaten: bool,
    }

    /// A game at one moment, with what has happened since the scene before.
    pub(crate) struct Scene {
        /// The ticks played. At the end it is one more, as the contest counts.
        pub ticks: u32,
        pub score: i32,
        pub lives: u8,
        pub pills: usize,
        /// The ticks until the ghosts' fright ends.
        pub fright_left: u32,
        pub has_fruit: bool,
        #[cfg_attr(test, ts(type = r#""win" | "lose" | "timeout" | null"#))]
        pub outcome: Option<&'static str>,
        /// As in a map's file. Null if it has not changed.
        pub map: Option<String>,
        pub lambda_man: Actor,
        pub ghosts: Vec<Actor>,
        pub printed: String,
        /// Those of Lambda-Man's program, the first at each place.
        pub failures: Vec<Diagnostic>,
        /// In the whole game.
        pub failed_calls: u64,
    }
}
