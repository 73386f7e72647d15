//! Questions about source text: its colours, what its words mean, and where its mistakes lie.
//!
//! The playground, books, the debugger and `asmlab reference` all get their answers here. Places are in bytes.

mod c_colours;
mod colours;
mod help;
mod marks;
mod reference;

pub use c_colours::CHighlighter;
pub use colours::{Highlighter, Piece};
pub use help::{explained_words, explanation};
pub use marks::Mark;
pub use reference::reference_page;
