//! Which of an assembled program's labels gdb should take for functions.
//!
//! Left to itself it takes them all. It then loses track of a call that returns to a label, and cannot go back out
//! of a subroutine that has a loop.

use std::collections::{BTreeSet, HashSet};

use asmlab_core::disassembly::made_by;
use asmlab_core::{Address, Content, Program, Target};

use crate::processors::Processor;

/// The addresses at which a subroutine starts, or the code ends.
pub(crate) fn bounds(target: &dyn Target, program: &Program, processor: &Processor) -> BTreeSet<Address> {
    let code = program.segments.iter().filter(|segment| segment.content == Content::Code);
    let ends = code.flat_map(|segment| [segment.address, segment.end().try_into().unwrap_or(Address::MAX)]);
    let mut bounds: BTreeSet<_> = ends.chain([program.entry]).collect();
    // No one instruction holds the address that `call` or `la` names, so names are looked for in the source.
    let (mut called, mut named, mut returned_to) = (HashSet::new(), HashSet::new(), HashSet::new());
    let mut jumps = Vec::new();
    for placed in &program.placed {
        let is_code = placed.content == Some(Content::Code);
        let code: Vec<_> = made_by(target, program, placed).take_while(|_| is_code).collect();
        let is_apart = |it: char| !it.is_alphanumeric() && !"_.$".contains(it);
        let operands = program.sources.text(placed.span).split(is_apart).skip(1);
        if let Some((address, call)) = code.iter().find(|(_, it)| (processor.is_call)(it)) {
            bounds.extend(call.target);
            called.extend(operands);
            returned_to.insert(address.wrapping_add(call.size as Address + processor.delay_slots.size()));
        } else if let Some(to) = code.iter().find_map(|(_, it)| it.target) {
            jumps.push((placed.address, to));
        } else {
            named.extend(operands);
        }
    }
    for symbol in &program.symbols {
        let may_be_called = named.contains(&*symbol.name) && !returned_to.contains(&symbol.address);
        if may_be_called || called.contains(&*symbol.name) {
            bounds.insert(symbol.address);
        }
    }
    // gdb goes back over a call by way of the function's start, so a tail that two of them share is a third.
    jumps.retain(|(_, to)| !returned_to.contains(to));
    loop {
        let start_of = |address| bounds.range(..=address).next_back();
        let entered = jumps.extract_if(.., |&mut (from, to)| start_of(from) != start_of(to));
        let entries: Vec<_> = entered.map(|(_, to)| to).collect();
        if entries.is_empty() {
            return bounds;
        }
        bounds.extend(entries);
    }
}
