//! Which instructions a run executed, and how often.

use std::collections::BTreeMap;
use std::sync::Arc;

use asmlab_core::{Address, Effects, Machine, Placed, Program, Target};
use asmlab_session::{Session, Watcher};
use rustc_hash::FxHashMap;

/// Counts the instructions at each address.
#[derive(Clone)]
pub struct Census {
    target: &'static dyn Target,
    program: Arc<Program>,
    sites: FxHashMap<Address, Site>,
}

/// An address that was executed. Code that changes itself can put several instructions there in turn.
#[derive(Clone, Default)]
struct Site {
    /// The contents that it last had.
    cells: Vec<Option<i64>>,
    /// Each instruction that has stood there, and how often it was executed.
    counts: Vec<(Mnemonics, u64)>,
    /// The one that stands there now.
    current: usize,
}

/// What an instruction is called.
#[derive(Clone, Default, PartialEq)]
struct Mnemonics {
    /// By its bytes.
    decoded: Vec<String>,
    /// By the statement that starts with it, as long as it is what the assembler made.
    written: Vec<String>,
}

impl Mnemonics {
    fn of(target: &dyn Target, program: &Program, code: &[u8], address: Address) -> Self {
        let named = |code, written| target.mnemonics_of(code, &target.disassemble(code, address), written);
        let assembled = program.bytes_at(address);
        let decoded = named(code, None);
        let is_intact = |_: &&String| !assembled.is_empty() && named(assembled, None) == decoded;
        let written = program.mnemonics.get(&address).filter(is_intact);
        Self { written: written.map(|word| named(code, Some(word))).unwrap_or_default(), decoded }
    }
}

impl Watcher for Census {
    fn prepare(&mut self, machine: &dyn Machine) {
        let address = machine.pc();
        let cells =
            |size: usize| (0..size as Address).map(|offset| machine.cell(address.wrapping_add(offset)));
        let site = self.sites.entry(address).or_default();
        if site.cells.is_empty() || !cells(site.cells.len()).eq(site.cells.iter().copied()) {
            let code = Some(machine.code_at(address)).filter(|code| !code.is_empty());
            site.cells =
                cells(code.as_ref().map_or(0, |code| self.target.disassemble(code, address).size)).collect();
            let name = |code: Vec<u8>| Mnemonics::of(self.target, &self.program, &code, address);
            let mnemonics = code.map(name).unwrap_or_default();
            site.current =
                site.counts.iter().position(|(known, _)| *known == mnemonics).unwrap_or(site.counts.len());
            if site.current == site.counts.len() {
                site.counts.push((mnemonics, 0));
            }
        }
    }

    fn see(&mut self, effects: &Effects, _: &dyn Machine) -> bool {
        let is_executed = effects.has_moved && !effects.is_trap_entry;
        if let Some(site) = self.sites.get_mut(&effects.address).filter(|_| is_executed) {
            site.counts[site.current].1 += 1;
        }
        true
    }
}

impl Census {
    pub fn new(session: &Session) -> Self {
        Self { target: session.target, program: session.program.clone(), sites: FxHashMap::default() }
    }

    /// How often each address was executed.
    pub fn addresses(&self) -> impl Iterator<Item = (Address, u64)> {
        self.sites.iter().map(|(&address, site)| (address, site.counts.iter().map(|(_, count)| count).sum()))
    }

    /// How often each statement that `counts` executed the instruction with this usual mnemonic.
    pub fn uses(&self, mnemonic: &str, counts: impl Fn(Option<&Placed>) -> bool) -> BTreeMap<Address, u64> {
        let mut statements: BTreeMap<Address, [u64; 2]> = BTreeMap::new();
        for (&address, site) in &self.sites {
            let placed = self.program.placed_at(address);
            if !counts(placed) {
                continue;
            }
            let sums = statements.entry(placed.map_or(address, |placed| placed.address)).or_default();
            for (Mnemonics { decoded, written }, count) in &site.counts {
                for (sum, names) in sums.iter_mut().zip([decoded, written]) {
                    *sum += if names.iter().any(|name| name == mnemonic) { *count } else { 0 };
                }
            }
        }
        // A pseudo-instruction may hold the real one of its name, and then counts once.
        let most =
            statements.into_iter().map(|(address, [decoded, written])| (address, decoded.max(written)));
        most.filter(|&(_, count)| count > 0).collect()
    }
}
