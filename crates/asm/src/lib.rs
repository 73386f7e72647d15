//! The assembler engine. It knows no instruction set and no directive.
//!
//! The engine reads the sources again and again, handing each statement to a [`Dialect`], until no
//! symbol that was used ahead of its definition changes any more. A dialect therefore just parses,
//! evaluates and emits, as if every value were known. Only the last pass's diagnostics are reported.

mod assembler;
mod cursor;
mod expression;
mod input;
mod layout;
mod lexer;
mod macros;
mod passes;
mod symbols;
mod syntax;
mod token;

pub use assembler::Assembler;
pub use cursor::Cursor;
pub use expression::{Operator, Value};
pub use input::Block;
pub use layout::SectionSpec;
pub use macros::{Macro, Parameter};
pub use passes::{Dialect, assemble};
pub use symbols::{Binding, Export};
pub use syntax::Syntax;
pub use token::{Kind, Token, span_of};

/// The result of reading part of a statement. An error abandons the statement, not the file.
pub type Parsed<T = ()> = Result<T, Box<asmlab_core::Diagnostic>>;
