//! The traits that a machine opts into.

use std::ops::Range;

use crate::{Address, Budget, Caption, Conventions, Follower, Frame, Host};

/// What a machine has besides registers and memory.
#[derive(Clone, Copy, Default)]
pub struct Abilities<'m> {
    /// The clock cycles used so far.
    pub cycles: Option<u64>,
    pub screen: Option<&'m dyn Screen>,
    pub console: Option<&'m dyn Console>,
    pub cards: Option<&'m dyn CardReader>,
    pub rules: Option<&'m dyn Rules>,
    pub inspect: Option<&'m dyn Inspect>,
    pub variables: Option<&'m dyn Variables>,
}

pub trait Screen {
    /// The picture, if the screen is switched on.
    fn frame(&self) -> Option<Frame>;

    /// The picture to save or to check. Where text shares the screen, there is one before it is switched on.
    fn picture(&self) -> Option<Frame> {
        self.frame()
    }

    /// How many pixels its system calls have painted. Slower ways of drawing count as the pixels that a plain fill
    /// would paint in the time.
    fn pixels_painted(&self) -> u64 {
        0
    }

    /// The text that can be read on it.
    fn captions(&self) -> Vec<Caption> {
        Vec::new()
    }

    /// The `screen` setting that would show the guest's picture, once the machine has warned that no screen does.
    fn suggested_setting(&self) -> Option<&str> {
        None
    }
}

/// A console that asks more of a person's terminal than to pass text on.
pub trait Console {
    /// What to show a person whose input the machine waits for, if its guests cannot ask in words.
    fn prompt(&self) -> Option<String> {
        None
    }

    /// Whether Ctrl-C is a key for the guest, not a request to end the run.
    fn reads_control_c(&self) -> bool {
        false
    }
}

/// A console of cards, each a line with the number of one cell. The operator can set the machine going again after
/// it has stopped, by setting the register `pc`.
pub trait CardReader {
    /// The cards that came with the program and are still unread. They come before the console's.
    fn cards_to_come(&self) -> Vec<String>;
}

/// The rules that a machine does not enforce, but its programs are expected to keep.
pub trait Rules {
    fn conventions(&self) -> Conventions;

    /// The memory that the system has handed out on request.
    fn heap(&self) -> Range<Address> {
        0..0
    }

    /// The block that starts at an address or nearest before it, if the system has an allocator.
    fn block_before(&self, _address: Address) -> Option<Block> {
        None
    }
}

/// Memory from an allocator.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub start: Address,
    /// The bytes that were asked for.
    pub size: u32,
    /// Whether it has been given back.
    pub is_free: bool,
}

impl Block {
    /// Whether a program may use these bytes, which start in it or after it.
    pub fn allows(&self, bytes: Range<u64>) -> bool {
        !self.is_free && bytes.end <= u64::from(self.start) + u64::from(self.size)
    }
}

/// State that a debugger or a trace shows, and that registers and memory do not.
pub trait Inspect {
    /// That state, as text.
    fn panes(&self) -> Vec<Pane> {
        Vec::new()
    }

    /// What a trace shows after a step, in place of the registers that changed.
    fn trace_note(&self) -> Option<String> {
        None
    }

    /// Whether nothing was ever written in a cell. Such a cell reads as 0.
    fn is_blank(&self, _address: Address) -> bool {
        false
    }

    /// Whether the next instruction does its work in rounds, each of which is a step.
    fn repeats(&self) -> bool {
        false
    }
}

/// A part of a machine's state, as lines of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pane {
    /// What it is, in lower case.
    pub title: &'static str,
    /// The lines, the most interesting first.
    pub lines: Vec<String>,
    /// Whether it is all of the memory, and so must not be cut short.
    pub is_memory: bool,
}

pub trait Variables {
    /// The value of one as text, if one of this name can be seen from here.
    fn variable(&self, name: &str) -> Option<String>;

    /// Changes one. `None` unless it holds an integer.
    fn set_variable(&mut self, name: &str, value: i32) -> Option<()>;
}

pub trait Subroutines {
    /// Sets out to run a subroutine as if it had been called. When it returns, the machine halts with its
    /// program counter at the address that this gives, and counts nothing for the halt.
    fn call(&mut self, subroutine: Address) -> Option<Address>;

    /// A faster way to do some of the moves of [`crate::Machine::step`], with each one shown to `follower`.
    /// It ends before any that traps or could stop the machine, and may do none at all.
    fn skim(&mut self, _host: &mut dyn Host, _budget: Budget, _follower: &mut Follower) {}
}
