//! The choices with which a program is assembled and booted.

/// Choices for [`crate::Target::assemble`].
#[derive(Clone, Debug, Default)]
pub struct AssembleOptions {
    /// Refuse whatever the machine's reference tool refuses.
    pub strict: bool,
    /// Keep the reference tool's accidents, as `strict` does, but refuse nothing more.
    pub as_original: bool,
    /// The caller sets [`crate::Program::entry`] itself, so the source need not say where to start.
    pub start_is_given: bool,
    /// One of [`crate::Facts::dialects`]; without it each file's contents decide.
    pub dialect: Option<String>,
    /// With no dialect named, take the usual one even where another would give other bytes, as a book does.
    pub assumes_usual_dialect: bool,
    /// The memory map, as an index into [`crate::Facts::layouts`].
    pub layout: usize,
    /// The machine was chosen by the files' contents, not by the user.
    pub machine_is_guessed: bool,
    /// Fill in [`crate::Program::references`] and [`crate::Program::definitions`].
    pub records_references: bool,
    /// Fill in [`crate::Program::mnemonics`].
    pub records_mnemonics: bool,
    /// Give branches their delay slots, on a machine that [`crate::Facts::has_delay_slots`].
    pub delay_slots: bool,
    /// Constants that every file has from its start.
    pub defines: Vec<(String, i64)>,
    /// Names that stand for a text, on a machine that [`crate::Facts::is_z80_like`].
    pub texts: Vec<(String, String)>,
    /// Where to link some of the files, on such a machine.
    pub link_addresses: Vec<LinkAddress>,
    /// Give the program its [`crate::image::SourceLevelDebugging`], on such a machine.
    pub records_sld: bool,
}

/// Where a relocatable file goes.
#[derive(Clone, Debug)]
pub struct LinkAddress {
    pub file: String,
    pub code: u16,
    /// Without it the data comes first, and the code after that.
    pub data: Option<u16>,
}

/// Choices for [`crate::Target::boot`].
#[derive(Clone, Debug, Default)]
pub struct BootOptions {
    /// The guest's command-line arguments.
    pub arguments: Vec<String>,
    /// Clock ticks in a virtual second, if not the machine's usual number.
    pub hertz: Option<u64>,
    /// Let the guest read and write its code and run its data, on a machine that would refuse.
    pub self_modifying: bool,
    /// Behave as the reference tool does without its window, where devices are plain memory.
    pub as_original: bool,
    /// Keep track of the memory that is written, even if that is slower.
    pub tracks_writes: bool,
    /// How often in a virtual second to interrupt a machine that has no timer of its own.
    pub interrupt_hertz: Option<u64>,
    /// How its code is run, on a machine that has a choice.
    pub engine: Engine,
    /// The console is a terminal, so the control codes of older ones are worth translating.
    pub on_terminal: bool,
}

impl BootOptions {
    /// For a machine, called `name`, whose programs have no way to read arguments.
    pub fn refuse_arguments(&self, name: &str) -> Result<(), String> {
        if self.arguments.is_empty() {
            return Ok(());
        }
        Err(format!("a program on {name} cannot take arguments: give it input instead"))
    }
}

/// A way to run code. A guest cannot tell them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// What is hot is translated to native code, where that can be done.
    #[default]
    Auto,
    /// Nothing is.
    Interpreter,
    /// Nearly everything is, which is slower. It is for tests.
    Eager,
    /// The same with the back end for other hosts, if this is a build for tests that has it.
    EagerWithCranelift,
}
