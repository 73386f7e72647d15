//! The back end for the browser. A region becomes a module of its own, which works on this one's memory.

mod actions;
mod floats;
mod flow;
mod instance;
mod nesting;

use asmlab_translator::Backend;

pub const BACKEND: Backend = Backend { compile: instance::compile, price: 1500, largest: 6000 };
