//! Building a program from Rust, for compilers: labels before their places, and bodies out of line.

use std::fmt;

/// A place in a program, which may be used before it is known. It belongs to the [`Builder`] that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(usize);

/// Collects instructions of any type `I`, which may hold [`Label`]s.
///
/// ```
/// use asmlab_asm::builder::{Builder, Label};
///
/// enum Op { Load(i32), Closure(Label), Jump(Label), Return }
///
/// let mut code = Builder::new();
/// let end = code.label();
/// let function = code.proc(|code| code.extend([Op::Load(7), Op::Return]));
/// code.extend([Op::Closure(function), Op::Jump(end)]);
/// code.place(end);
/// code.emit(Op::Return);
///
/// let program = code.finish()?;
/// let text: Vec<String> = program.instructions.iter().map(|op| match *op {
///     Op::Load(number) => format!("load {number}"),
///     Op::Closure(label) => format!("closure {}", program.address(label)),
///     Op::Jump(label) => format!("jump {}", program.address(label)),
///     Op::Return => "return".to_owned(),
/// }).collect();
/// assert_eq!(text, ["closure 3", "jump 2", "return", "load 7", "return"]);
/// # Ok::<(), asmlab_asm::builder::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder<I> {
    /// The main line, and then each body in the order in which it was begun.
    bodies: Vec<Vec<I>>,
    current: usize,
    /// For each label, its body and its offset there.
    places: Vec<Option<(usize, usize)>>,
    placed_twice: Option<Label>,
}

#[derive(Clone, Debug)]
pub struct Linked<I> {
    /// The main line, and then the bodies.
    pub instructions: Vec<I>,
    addresses: Vec<usize>,
}

/// Why a program cannot be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// This label was made but never placed.
    Unplaced(Label),
    /// This label was placed more than once.
    PlacedTwice(Label),
}

impl<I> Builder<I> {
    pub fn new() -> Self {
        Self { bodies: vec![Vec::new()], current: 0, places: Vec::new(), placed_twice: None }
    }

    pub fn emit(&mut self, instruction: I) {
        self.bodies[self.current].push(instruction);
    }

    /// A new label, for [`Builder::place`] to put somewhere.
    pub fn label(&mut self) -> Label {
        self.places.push(None);
        Label(self.places.len() - 1)
    }

    /// Puts a label at the next instruction.
    pub fn place(&mut self, label: Label) {
        if self.places[label.0].replace((self.current, self.bodies[self.current].len())).is_some() {
            self.placed_twice.get_or_insert(label);
        }
    }

    /// A new label at the next instruction.
    pub fn here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    /// Puts what `body` emits after the main line, and returns its label. Nothing is added where it is called.
    pub fn proc(&mut self, body: impl FnOnce(&mut Self)) -> Label {
        let label = self.label();
        self.proc_at(label, body);
        label
    }

    /// The same for a label that exists already, so that the body can refer to itself, or fail.
    pub fn proc_at<T>(&mut self, label: Label, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.current, self.bodies.len());
        self.bodies.push(Vec::new());
        self.place(label);
        let result = body(self);
        self.current = outer;
        result
    }

    /// Lays the program out.
    pub fn finish(self) -> Result<Linked<I>, Error> {
        if let Some(label) = self.placed_twice {
            return Err(Error::PlacedTwice(label));
        }
        let (mut instructions, mut starts) = (Vec::new(), Vec::new());
        for body in self.bodies {
            starts.push(instructions.len());
            instructions.extend(body);
        }
        let address = |(number, place): (usize, Option<(usize, usize)>)| {
            place.map(|(body, offset)| starts[body] + offset).ok_or(Error::Unplaced(Label(number)))
        };
        let addresses = self.places.into_iter().enumerate().map(address).collect::<Result<_, _>>()?;
        Ok(Linked { instructions, addresses })
    }
}

impl<I> Default for Builder<I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I> Extend<I> for Builder<I> {
    fn extend<T: IntoIterator<Item = I>>(&mut self, instructions: T) {
        self.bodies[self.current].extend(instructions);
    }
}

impl<I> Linked<I> {
    /// The index of the instruction at a label.
    pub fn address(&self, label: Label) -> usize {
        self.addresses[label.0]
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unplaced(Label(number)) => write!(formatter, "label {number} is never placed"),
            Self::PlacedTwice(Label(number)) => write!(formatter, "label {number} is placed twice"),
        }
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_bodies_stay_whole_and_out_of_line() {
        let mut code = Builder::new();
        let (inner, middle) = (code.label(), code.label());
        code.emit('a');
        let outer = code.proc(|code| {
            code.emit('x');
            code.proc_at(inner, |code| code.extend(['1', '2']));
            code.place(middle);
            code.emit('y');
        });
        let after = code.here();
        code.emit('b');
        let program = code.finish().unwrap();
        assert_eq!(String::from_iter(&program.instructions), "abxy12");
        assert_eq!([after, outer, middle, inner].map(|label| program.address(label)), [1, 2, 3, 4]);
    }

    #[test]
    fn a_label_is_placed_exactly_once() {
        let mut code = Builder::<()>::new();
        let label = code.label();
        assert_eq!(code.clone().finish().unwrap_err(), Error::Unplaced(label));
        code.place(label);
        code.place(label);
        assert_eq!(code.finish().unwrap_err(), Error::PlacedTwice(label));
    }
}
