//! The likely causes of refused memory accesses.

use asmlab_core::text::counted;
use asmlab_core::{Address, Fault, Program};

use crate::memory::{Access, AccessError, DATA, DEVICES, KERNEL_DATA, STACK, TEXT};

/// How far past a region an address may lie and still count as having run off it.
const NEAR: u64 = 1 << 20;
/// Below this, a supposed address is more likely a count or a character.
const SMALL_NUMBER: Address = 1 << 16;

/// The register that an address came from.
#[derive(Clone, Copy, Debug)]
pub struct Base {
    /// Its name.
    pub name: &'static str,
    /// Its contents.
    pub value: Address,
}

/// The fault for a refused access by the instruction at `pc`.
pub fn access_fault(error: AccessError, base: Base, pc: Address, program: &Program) -> Fault {
    let AccessError { access, address, size, alignment: multiple } = error;
    let (verb, preposition) = if access == Access::Load { ("load", "from") } else { ("store", "to") };
    let what = format!("{verb} of {} {preposition} {address:#010x}", counted(size as u64, "byte"));
    let label = |address| program.describe(address).map(|label| format!(" ({label})")).unwrap_or_default();
    let notes = vec![format!("{} is {:#010x}{}", base.name, base.value, label(base.value))];

    let name = base.name;
    let wide = u64::from(address);
    let is_mapped = [DATA, STACK, KERNEL_DATA, DEVICES].iter().any(|region| region.contains(&wide));
    let (problem, help) = if TEXT.contains(&wide) {
        let help = "data must be declared after `.data`; a program that means to touch its own code needs `--self-modifying`";
        ("which holds code".to_owned(), help.to_owned())
    } else if error.is_misaligned() && is_mapped {
        let help = if name.ends_with("sp") {
            format!("move {name} in steps of {multiple}")
        } else {
            format!(
                "multiply an index by {size}, and put `.align {}` before a `.space` that holds such values",
                multiple.ilog2()
            )
        };
        (format!("which is not a multiple of {multiple}"), help)
    } else {
        let help = if base.value == 0 {
            format!("{name} is 0: it was never given an address, or it is a null pointer")
        } else if (STACK.start - NEAR..STACK.start).contains(&wide) {
            "the stack has overflowed its 4 MiB: look for a recursion that never ends, or a push with no pop"
                .to_owned()
        } else if (STACK.end..STACK.end + NEAR).contains(&wide) {
            "this is above the top of the stack: more was popped than was pushed".to_owned()
        } else if (DATA.end - 8..DATA.end + NEAR).contains(&wide)
            || (DATA.start - NEAR..DATA.start).contains(&wide)
        {
            "this is just outside the data section: look for a loop that does not stop at the end of its array".to_owned()
        } else if base.value < SMALL_NUMBER {
            format!(
                "{name} holds the number {}, not an address: `la` loads a label's address, `lw` its contents",
                base.value
            )
        } else {
            format!(
                "{name} does not hold an address: see where it was last set, and whether a call has overwritten it"
            )
        };
        ("where there is no memory".to_owned(), help)
    };
    Fault { address: pc, message: format!("{what}, {problem}"), notes, help: Some(help) }
}
