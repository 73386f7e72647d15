//! The built-in mazes, players and ghosts of Lambda-Man. The first of each is the usual one.

use crate::examples::{EXAMPLES, ExampleFile, MAZES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Maze,
    /// A program for Lambda-Man.
    Player,
    Ghost,
}

impl Part {
    pub fn built_in(self) -> Vec<&'static ExampleFile> {
        let names: &[&str] = match self {
            Self::Maze => return MAZES.iter().collect(),
            Self::Player => &["champion.lisp", "nearest.lisp"],
            Self::Ghost => &["flank.ghc", "random.ghc", "champion.ghc"],
        };
        let source = |name: &&str| EXAMPLES.iter().map(|it| &it.source).find(|file| file.name() == *name);
        names.iter().filter_map(source).collect()
    }

    /// The built-in file of this name, with or without its extension.
    pub fn named(self, name: &str) -> Option<&'static ExampleFile> {
        let answers =
            |file: &&ExampleFile| [file.name(), file.stem()].iter().any(|it| it.eq_ignore_ascii_case(name));
        self.built_in().into_iter().find(answers)
    }

    /// The part that a built-in file plays, if any.
    pub fn of(file: &ExampleFile) -> Option<Self> {
        let is_played = |part: &Self| part.built_in().iter().any(|own| own.path == file.path);
        [Self::Maze, Self::Player, Self::Ghost].into_iter().find(is_played)
    }
}
