//! Cells as symbolic assembly.

use std::collections::BTreeMap;

use asmlab_core::{Address, Decoded, Program};

use crate::forms::start_of;
use crate::isa::{self, Operation};
use crate::load::{instructions, is_code};
use crate::{Contents, decimal};

/// The cell at the start of `bytes`, as an instruction if it can be one.
pub(crate) fn cell(bytes: &[u8]) -> Decoded {
    let word = decimal::from_bytes(bytes);
    let encoding = decimal::cell_text(word);
    let plain = |text| Decoded { text, size: 1, encoding: encoding.clone(), ..Decoded::default() };
    match word.map(isa::decode) {
        Some(Some((operation, cell))) if operation.jumps() => Decoded {
            target: Some(cell),
            target_text: Some(format!("{cell:02}")),
            ..plain(format!("{} ", operation.mnemonic()))
        },
        Some(Some((operation, operand))) => plain(format!("{} {operand:02}", operation.mnemonic())),
        Some(None) => plain(format!("DATA {encoding}")),
        None => plain("BLANK".to_owned()),
    }
}

/// Source that assembles to the same cells and the same start.
pub(crate) fn source(program: &Program) -> String {
    let mut labels = labels(program);
    let contents = Contents::of(program);
    for (operation, cell) in instructions(program) {
        let name = format!("{}{cell:02}", if is_code(program, cell) { "L" } else { "D" });
        let is_taken = labels.values().any(|label| label.eq_ignore_ascii_case(&name));
        if names_a_cell(operation, cell) && program.placed_at(cell).is_some() && !is_taken {
            labels.entry(cell).or_insert(name);
        }
    }

    let mut text = String::new();
    if let Some(start) = start_of(program) {
        text += &format!("        START {start:02}\n");
    }
    let mut next = None;
    for address in (0..isa::CELLS).filter(|&address| program.placed_at(address).is_some()) {
        if next.replace(address + 1) != Some(address) {
            text += &format!("        ORG {address:02}\n");
        }
        let label = labels.get(&address).map(|label| format!("{label}:")).unwrap_or_default();
        let word = decimal::cell_text(contents.cells.get(&address).copied());
        text += &format!("{label:7} {:16} ; {address:02}  {word}\n", statement(program, address, &labels));
    }
    for card in contents.input() {
        text += &format!("; card {}\n", card.map_or("(blank)".to_owned(), |word| decimal::text(word.into())));
    }
    text
}

/// The program's own labels, as far as assembly can spell them and tell them apart.
pub(crate) fn labels(program: &Program) -> BTreeMap<Address, String> {
    let mut labels: BTreeMap<Address, String> = BTreeMap::new();
    for symbol in program.symbols.iter().filter(|symbol| program.placed_at(symbol.address).is_some()) {
        let is_name = symbol.name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if is_name && labels.values().all(|label| !label.eq_ignore_ascii_case(&symbol.name)) {
            labels.entry(symbol.address).or_insert_with(|| symbol.name.clone());
        }
    }
    labels
}

/// The statement that makes a listed cell.
pub(crate) fn statement(program: &Program, address: Address, labels: &BTreeMap<Address, String>) -> String {
    let Some(&word) = Contents::of(program).cells.get(&address) else { return "BLANK".to_owned() };
    let Some((operation, operand)) = isa::decode(word).filter(|_| is_code(program, address)) else {
        return format!("DATA {}", decimal::text(word.into()));
    };
    match labels.get(&operand).filter(|_| names_a_cell(operation, operand)) {
        Some(label) => format!("{} {label}", operation.mnemonic()),
        None => format!("{} {operand:02}", operation.mnemonic()),
    }
}

fn names_a_cell(operation: Operation, operand: Address) -> bool {
    operation != Operation::Sft && (operation, operand) != (Operation::Hrs, 0)
}
