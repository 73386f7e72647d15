//! Questions about source text: its colours, what its words mean, where its names and its mistakes lie, and how to edit it.
//!
//! The language server, the playground, books and the debugger all get their answers here. Places are in bytes.
//! Those that need the whole program are methods of [`Analysis`], and they all go on answering where it has mistakes.

mod analysis;
mod c_colours;
mod calls;
mod colours;
mod completion;
mod fixes;
mod format;
mod help;
mod hints;
mod hover;
mod marks;
mod names;
mod outline;
mod reference;
mod rename;
mod words;

pub use analysis::{Analysis, Edit, Inputs};
pub use c_colours::CHighlighter;
pub use colours::{Highlighter, Piece};
pub use completion::{Completion, Completions};
pub use fixes::Fix;
pub use format::Indent;
pub use help::{explained_words, explanation};
pub use hints::Hint;
pub use marks::Mark;
pub use outline::Heading;
pub use reference::reference_page;
pub use words::{Place, Role};
