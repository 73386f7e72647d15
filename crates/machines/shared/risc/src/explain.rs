//! The likely causes of refused memory accesses, and of jumps that lead nowhere.

use std::ops::Range;

use asmlab_core::text::counted;
use asmlab_core::{Address, Executable, Fault, FaultKind, Program};
use asmlab_interpreter::ram::{DATA, STACK};

use crate::layout::Layout;
use crate::memory::{Access, AccessError, Pages};
use crate::{MemoryMap, SystemBus, Tool};

/// How far past a region an address may lie and still count as having run off it.
const NEAR: u64 = 1 << 20;
/// Below this, a supposed address is more likely a count or a character.
const SMALL_NUMBER: Address = 1 << 16;
/// The help for an access with no base register, where nothing more is known.
pub const OPERAND_IS_ADDRESS: &str =
    "the operand is an address to load from or store to: `li` loads a number";

/// Where other simulators of RISC-V have something that programs use.
const OTHER_BOARDS: [(Range<u64>, &str); 2] = [
    (
        0..0x1000,
        "\nRipes and QtRvSim have memory there: if the program was written for one, pass `--dialect ripes` or `--dialect qtrvsim`",
    ),
    (
        0xf000_0000..0xf100_0000,
        "\nRipes has its devices there: if the program was written for it, pass `--dialect ripes`",
    ),
];

/// The register that an address came from.
#[derive(Clone, Copy, Debug)]
pub struct Base {
    pub name: &'static str,
    pub value: Address,
}

/// The fault for a refused access by the instruction at `pc`, which may have no `base` worth naming.
pub(crate) fn access_fault(
    error: AccessError,
    base: Option<Base>,
    tool: Tool,
    pc: Address,
    bus: &SystemBus,
    program: &Program,
) -> Fault {
    let (AccessError { access, address, size, alignment: multiple }, layout) = (error, &bus.layout);
    let (verb, preposition) = if access == Access::Load { ("load", "from") } else { ("store", "to") };
    let what = format!("{verb} of {} {preposition} {address:#010x}", counted(size as u64, "byte"));
    let label = |address| program.describe(address).map(|label| format!(" ({label})")).unwrap_or_default();
    let notes =
        Vec::from_iter(base.map(|Base { name, value }| format!("{name} is {value:#010x}{}", label(value))));

    let name = base.map_or("", |base| base.name);
    let wide = u64::from(address);
    let is_mapped = [&layout.data, &layout.stack, &layout.kernel_data, &layout.devices]
        .iter()
        .any(|region| region.contains(&wide));
    let is_kernel_code = layout.kernel_text.contains(&wide) && program.placed_at(address).is_some();
    let (problem, help) = if let Some(map) =
        bus.map.as_ref().filter(|_| !layout.is_flat || error.is_misaligned())
    {
        in_mapped_memory(error, map, layout)
    } else if layout.is_flat && !error.is_misaligned() {
        let problem = format!("when {} MiB of memory are in use, which is the limit", Pages::CAPACITY >> 20);
        (problem, "look for a loop or a recursion that never ends".to_owned())
    } else if layout.is_text(address) || is_kernel_code {
        let help = "data must be declared after `.data`; a program that means to touch its own code needs `--self-modifying`";
        ("which holds code".to_owned(), help.to_owned())
    } else if error.is_misaligned() && (is_mapped || layout.is_flat) {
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
        let help = if layout.is_compact() {
            let (first, last) = (layout.data.start, layout.data.end - 1);
            format!("in this layout, data and stack lie from {first:#06x} to {last:#06x}")
        } else if base.is_some_and(|base| base.value == 0) {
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
        } else if base.is_none() {
            OPERAND_IS_ADDRESS.to_owned()
        } else if let Some(Base { value: number @ ..SMALL_NUMBER, .. }) = base {
            format!(
                "{name} holds the number {number}, not an address: `la` loads a label's address, `lw` its contents"
            )
        } else {
            format!(
                "{name} does not hold an address: see where it was last set, and whether a call has overwritten it"
            )
        };
        let other = OTHER_BOARDS.iter().find(|(memory, _)| {
            tool == Tool::Rars
                && memory.contains(&wide)
                && !layout.is_compact()
                && base.is_none_or(|base| base.value != 0)
        });
        ("where there is no memory".to_owned(), help + other.map_or("", |(_, advice)| advice))
    };
    let kind = if error.is_misaligned() { FaultKind::Alignment } else { FaultKind::Address };
    Fault { kind, address: pc, message: format!("{what}, {problem}"), notes, help: Some(help) }
}

/// The problem and the help, in words that suit a compiled program too.
fn in_mapped_memory(error: AccessError, map: &MemoryMap, layout: &Layout) -> (String, String) {
    let (address, Layout { stack, data, .. }) = (u64::from(error.address), layout);
    if error.is_misaligned() {
        return (
            format!("which is not a multiple of {}", error.alignment),
            "this instruction needs an aligned address".into(),
        );
    } else if map.protects(error.address) {
        return (
            "which is read-only".into(),
            "code, constants and string literals cannot be changed: copy the value first".into(),
        );
    }
    let help = if error.address < 0x1000 {
        "this is a null pointer, or a small number that was taken for an address".into()
    } else if map.is_bare() {
        format!("memory lies from {:#010x} to {:#010x}", data.start, stack.end - 1)
    } else if (stack.start - 16 * NEAR..stack.start).contains(&address) {
        format!(
            "the stack has overflowed its {} MiB: look for a recursion that never ends, or a huge local array",
            (stack.end - stack.start) >> 20
        )
    } else if (data.start..data.end + NEAR).contains(&address)
        || (stack.end..stack.end + NEAR).contains(&address)
    {
        "look for an index that has gone far past the end of its array".into()
    } else {
        "the pointer was never set, or has been overwritten".into()
    };
    ("where there is no memory".into(), help)
}

/// A jump to the address in a register.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub from: Address,
    pub register: &'static str,
    pub is_return: bool,
    /// What the register holds, if that was the target and still is.
    pub value: Option<Address>,
}

/// The fault for reaching `target`, where no code may be, by `jump` if one is to blame.
pub fn jump_fault(
    tool: Tool,
    target: Address,
    jump: Option<Jump>,
    layout: &Layout,
    program: &Program,
) -> Fault {
    let holds_data = [&layout.data, &layout.stack].iter().any(|region| region.contains(&target.into()));
    let label = program.describe(target).map(|label| format!(" ({label})")).unwrap_or_default();
    let what_is_there = match (holds_data, target.is_multiple_of(4)) {
        (true, _) => "which holds data",
        (false, true) => "where there is no code",
        (false, false) => "which is not a multiple of 4",
    };
    let place = format!("{target:#010x}{label}, {what_is_there}");
    let kind = if holds_data || target.is_multiple_of(4) { FaultKind::Address } else { FaultKind::Alignment };
    let is_compiled = Executable::of(program).is_some();
    let Some(Jump { from, register, is_return, value }) = jump else {
        let help = match is_compiled {
            true => "a function pointer or a return address is wrong, or the code has no end",
            false => "code belongs after `.text`, and is entered at a label",
        };
        return Fault::new(target, format!("execution reached {place}"), help).of_kind(kind);
    };
    let from_entry = target == 0 && program.extent_at(from).is_none_or(|it| it.address == program.entry);
    let (message, help) = if is_compiled && is_return {
        let help = match from_entry {
            true => "nothing calls the entry point, so it cannot return: end with `exit`",
            false => {
                "the return address on the stack was overwritten: look for a write past the end of a local array"
            }
        };
        (format!("returned to {place}"), help.to_owned())
    } else if is_compiled {
        let help = if target == 0 { "is null" } else { "was never set, or has been overwritten" };
        (format!("jumped to {place}"), format!("the pointer to a function {help}"))
    } else if is_return && target == 0 && program.skipped_start().is_some() {
        let help = "execution starts at the first instruction, even if that belongs to a subroutine";
        ("returned, but nothing was called".to_owned(), help.to_owned())
    } else if is_return && target == 0 {
        let (call, number) = if tool == Tool::Rars { ("ecall", "a7") } else { ("syscall", "$v0") };
        let help = format!(
            "nothing calls main, so there is nowhere to return to: write `li {number}, 10` and `{call}`\n\
             if this is a subroutine, execution fell into it, or it restored {register} from the wrong place"
        );
        (format!("returned from main: end with {call} 10"), help)
    } else if is_return {
        let stack = if tool == Tool::Rars { "sp" } else { "$sp" };
        let help = format!(
            "{register} no longer holds the return address: restore it from where it was saved, with {stack} as it was then"
        );
        (format!("returned to {place}"), help)
    } else if holds_data {
        let help = "code belongs after `.text`; an entry of a jump table must be loaded with `lw` first";
        (format!("jumped to {place}"), help.to_owned())
    } else {
        let help =
            format!("{register} does not hold the address of an instruction: see where it was last set");
        (format!("jumped to {place}"), help)
    };
    let other = match tool {
        _ if is_compiled || !is_return || target != 0 || program.symbol("main").is_none() => "",
        Tool::Rars if !program.symbols.iter().any(|it| it.global && it.name == "main") => "",
        Tool::Rars => {
            "\nVenus calls a global `main`: if the program was written for it, pass `--dialect venus`"
        }
        Tool::Mars => "\nSPIM calls `main`: if the program was written for it, pass `--dialect spim`",
    };
    let notes = value.map(|value| format!("{register} is {value:#010x}"));
    Fault { kind, address: from, message, notes: notes.into_iter().collect(), help: Some(help + other) }
}
