//! The assembler engine. It knows no instruction set and no directive.
//!
//! The engine reads the sources again and again, handing each statement to a [`Dialect`], until no
//! symbol that was used ahead of its definition changes any more. A dialect therefore just parses,
//! evaluates and emits, as if every value were known. Only the last pass's diagnostics are reported.

mod assembler;
pub mod builder;
mod conditions;
mod cursor;
mod defines;
mod equivalents;
mod expression;
mod formulas;
mod input;
mod layout;
mod lexer;
mod linking;
mod macros;
mod mistakes;
mod passes;
mod substitution;
mod symbols;
mod syntax;
mod token;
mod undefined;
mod value;

pub use assembler::Assembler;
pub use conditions::Conditional;
pub use cursor::Cursor;
pub use expression::Terms;
pub use input::Block;
pub use layout::SectionSpec;
pub use linking::Export;
pub use macros::{Macro, Parameter, Pasting};
pub use mistakes::{never_closed, register_as_name, second_else};
pub use passes::{Dialect, assemble};
pub use symbols::Binding;
pub use syntax::{Lexeme, Scan, Syntax};
pub use token::{Kind, Token, packed, span_of};
pub use value::{Nature, Operator, Prefix, Value};

/// The result of reading part of a statement. An error abandons the statement, not the file.
pub type Parsed<T = ()> = Result<T, Box<asmlab_core::Diagnostic>>;
