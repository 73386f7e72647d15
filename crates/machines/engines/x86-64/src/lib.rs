//! The back end for x86-64. It makes one pass over a region, so translating costs little even where it gains little.
#![cfg(target_arch = "x86_64")]

mod assembler;
mod floats;
mod flow;
mod integers;
mod memory;
mod native;
mod zones;

use asmlab_translator::Backend;

pub const BACKEND: Backend = Backend { compile: native::compile, price: 1000, largest: 60_000 };
