//! Which instructions a run executed, and how often.

use std::collections::BTreeMap;

use asmlab_core::{Address, Machine};
use rustc_hash::FxHashMap;

use crate::work::Built;

#[derive(Default)]
pub(crate) struct Census {
    sites: FxHashMap<Address, Site>,
}

/// An address that was executed. Code that changes itself can put several instructions there in turn.
#[derive(Default)]
struct Site {
    /// The contents that it last had.
    cells: Vec<Option<i64>>,
    /// Each mnemonic that has stood there, and how often it was executed.
    counts: Vec<(String, u64)>,
    /// The one that stands there now.
    current: usize,
}

impl Census {
    /// Where to count the instruction that the machine is about to execute.
    pub(super) fn counter(&mut self, built: &Built, machine: &dyn Machine) -> &mut u64 {
        let address = machine.pc();
        let cells =
            |size: usize| (0..size as Address).map(|offset| machine.cell(address.wrapping_add(offset)));
        let site = self.sites.entry(address).or_default();
        if site.cells.is_empty() || !cells(site.cells.len()).eq(site.cells.iter().copied()) {
            let code = Some(machine.code_at(address)).filter(|code| !code.is_empty());
            let decoded = code.map(|code| built.target.disassemble(&code, address)).unwrap_or_default();
            site.cells = cells(decoded.size).collect();
            let mnemonic = first_word(decoded.meaning.as_ref().unwrap_or(&decoded.text));
            site.current =
                site.counts.iter().position(|(known, _)| known == mnemonic).unwrap_or(site.counts.len());
            if site.current == site.counts.len() {
                site.counts.push((mnemonic.to_owned(), 0));
            }
        }
        &mut site.counts[site.current].1
    }

    /// How often each address was executed.
    pub(crate) fn addresses(&self) -> impl Iterator<Item = (Address, u64)> {
        self.sites.iter().map(|(&address, site)| (address, site.counts.iter().map(|(_, count)| count).sum()))
    }

    /// Where the program's own code executed `mnemonic`, as an instruction or as its source spells it.
    pub(crate) fn uses(&self, built: &Built, mnemonic: &str) -> BTreeMap<Address, u64> {
        let program = &built.program;
        let count_at = |(&address, site): (&Address, &Site)| {
            let placed = program.placed_at(address);
            let is_written = placed.is_some_and(|placed| {
                placed.address == address
                    && first_word(program.sources.text(placed.span)).eq_ignore_ascii_case(mnemonic)
            });
            let meant = site
                .counts
                .iter()
                .filter(|(decoded, _)| is_written || decoded.eq_ignore_ascii_case(mnemonic));
            let count: u64 = meant.map(|(_, count)| count).sum();
            (count > 0 && placed.is_none_or(|placed| built.is_own(placed))).then_some((address, count))
        };
        self.sites.iter().filter_map(count_at).collect()
    }
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or_default()
}
