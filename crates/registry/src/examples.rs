//! The built-in examples.

use asmlab_core::RawFile;

/// A file under `examples`.
pub struct ExampleFile {
    /// Its path there.
    pub path: &'static str,
    pub text: &'static str,
}

/// A program to run, read and copy.
pub struct Example {
    /// Its first line is a comment or a heading that says what the example is.
    pub source: ExampleFile,
    /// The files that go with it: its includes, its tests and its notes.
    pub companions: &'static [ExampleFile],
}

macro_rules! examples {
    (@file $path:expr) => {
        ExampleFile::new($path, include_str!(concat!("../../../examples/", $path)))
    };
    ($($folder:literal $source:literal $(with [$($companion:literal),*])?),* $(,)?) => {
        &[$(Example {
            source: examples!(@file concat!($folder, $source)),
            companions: &[$($(examples!(@file concat!($folder, $companion))),*)?],
        }),*]
    };
}

/// Every example. A bare name means the first that has it.
pub static EXAMPLES: &[Example] = examples![
    "riscv/" "hello.s" with ["hello.out"],
    "riscv/" "ball.s" with ["ball.test.toml"],
    "riscv/" "square.s" with ["square.test.toml"],
    "riscv/" "snake.s" with ["snake.test.toml"],
    "m68k/" "snake.x68" with ["snake.test.toml"],
    "mips/" "snake.s" with ["snake.test.toml"],
    "mips/" "overflow.s" with ["overflow.out"],
    "z80/" "multiply.z80" with ["multiply.test.toml"],
    "cpm/wordle/" "wordle.asm" with ["words.inc", "left-out.txt", "NOTICE", "README.md", "wordle.test.toml"],
    "cardiac/" "decoder.cardiac" with ["decoder.test.toml"],
    "cardiac/" "subroutine.cardiac" with ["subroutine.test.toml"],
    "cardiac/" "high_dimension_adder.cardiac" with ["high_dimension_adder.test.toml"],
    "cardiac/" "nim.cardiac" with ["nim.test.toml"],
    "cardiac/" "dynamic_jump.cardiac" with ["dynamic_jump.test.toml"],
    "cardiac/" "arithmetic.cardiac" with ["arithmetic.test.toml"],
    "cardiac/" "add_or_subtract.cardiac" with ["add_or_subtract.test.toml"],
    "cardiac/" "twelve_digit_adder.cardiac" with ["twelve_digit_adder.test.toml"],
    "lambdaman/" "nearest.lisp",
    "lambdaman/" "champion.lisp" with ["champion-game.lisp", "champion-cpu.lisp", "champion-maze.lisp"],
    "lambdaman/" "random.ghc" with ["random.test.toml"],
    "lambdaman/" "flank.ghc" with ["flank.test.toml"],
    "lambdaman/" "champion.ghc" with ["champion-ghost.test.toml"],
    "lambdaman/" "heapsort.lisp" with ["heapsort.out"],
    "grading/" "largest.s" with ["largest.test.toml", "setup.sh", "run_autograder", "gatorgrade.yml"],
    "labs/" "reorder.s" with ["reorder-starter.s", "reorder.test.toml"],
    "labs/" "transpose.s" with ["transpose-starter.s", "transpose.test.toml"],
    "book/" "index.md" with ["1-rock-paper-scissors.md", "2-snake.md", "3-hazards.md"],
];

/// The mazes for Lambda-Man.
pub(crate) static MAZES: [ExampleFile; 4] = [
    examples!(@file "lambdaman/mazes/courtyard.txt"),
    examples!(@file "lambdaman/mazes/keyhole.txt"),
    examples!(@file "lambdaman/mazes/rings.txt"),
    examples!(@file "lambdaman/mazes/catacombs.txt"),
];

/// Every file under `examples`.
pub fn example_files() -> impl Iterator<Item = &'static ExampleFile> {
    EXAMPLES.iter().flat_map(Example::files).chain(&MAZES)
}

impl ExampleFile {
    /// A book's runtime must stay small and has no use for examples, so the playground brings their texts itself.
    const fn new(path: &'static str, text: &'static str) -> Self {
        Self { path, text: if cfg!(target_family = "wasm") { "" } else { text } }
    }

    /// Its name, without its folder.
    pub fn name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or(self.path)
    }

    /// Its name, without its extension.
    pub fn stem(&self) -> &'static str {
        self.name().rsplit_once('.').map_or(self.name(), |(stem, _)| stem)
    }

    /// The file as an assembler takes it.
    pub fn raw(&self) -> RawFile {
        RawFile::new(self.name(), self.text)
    }
}

impl Example {
    /// The source, and then its companions.
    pub fn files(&self) -> impl Iterator<Item = &ExampleFile> {
        std::iter::once(&self.source).chain(self.companions)
    }

    pub fn name(&self) -> &'static str {
        if self.is_book() { self.folder() } else { self.source.stem() }
    }

    /// The shortest name that means this example and no earlier one.
    pub fn own_name(&self) -> String {
        let is_own = |name: &String| {
            EXAMPLES
                .iter()
                .find(|it| it.answers_to(name))
                .is_some_and(|it| it.source.path == self.source.path)
        };
        let names = [self.name().to_owned(), format!("{}/{}", self.folder(), self.name())];
        names.into_iter().find(is_own).unwrap_or_else(|| self.source.name().to_owned())
    }

    /// Whether it is a folder of Markdown pages.
    pub fn is_book(&self) -> bool {
        self.source.path.ends_with(".md")
    }

    /// The folder of its family of machines.
    pub fn folder(&self) -> &'static str {
        self.source.path.split('/').next().unwrap_or_default()
    }

    pub fn summary(&self) -> &'static str {
        Self::summary_in(self.source.text)
    }

    /// The same, from the text of its source.
    pub fn summary_in(text: &str) -> &str {
        text.lines().next().unwrap_or_default().trim_start_matches(|c: char| !c.is_alphanumeric())
    }

    /// Whether a user could mean it by this name.
    pub fn answers_to(&self, name: &str) -> bool {
        let in_folder = format!("{}/{}", self.folder(), self.name());
        [self.name(), self.source.name(), &in_folder, self.source.path]
            .iter()
            .any(|own| own.eq_ignore_ascii_case(name))
    }
}
