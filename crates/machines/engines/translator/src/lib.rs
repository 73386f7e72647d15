//! Translation of a guest's hot code to the host's. It knows neither instruction set.
//!
//! A `Guest` describes each instruction as a `Step`. The [`Translator`] has it interpreted until it is warm, records
//! what runs for a while, and has a [`Backend`] make one function of that. Translated code does only what is ordinary:
//! before anything else it gives up, and the interpreter takes that instruction.
//!
//! These terms recur here and in the back ends:
//!
//! - The *host* is the computer that runs asmlab, and the *processor* is the structure with the guest's registers.
//! - A *region* of code is the steps that one function is made of. A region of memory is the data or the stack.
//! - An *entry* is a step at which that function can be entered.
//! - The *fuel* is the number of instructions that it may still execute.

mod backend;
mod plan;
mod profile;
mod recording;
mod shape;
mod translator;

pub use backend::{Backend, Code, Job, interpret};
pub use plan::Plan;
pub use profile::{Profile, REACH, Seen};
pub use shape::{DATA, STACK, Shape, Stretch};
pub use translator::{Translator, Warmth};
