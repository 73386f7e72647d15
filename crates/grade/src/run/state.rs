//! Registers and memory, as a spec names them.

use asmlab_core::text::quoted;
use asmlab_core::{Address, Machine, Target, pattern_within};

use crate::spec::{Block, Quantity, Unit};
use crate::work::Built;

/// The upper half of a 64-bit register that holds a single float.
const FLOAT_BOX: u64 = 0xffff_ffff << 32;

impl Built {
    pub(crate) fn label(&self, name: &str) -> Result<Address, String> {
        let in_any_case = || {
            let symbol = self
                .program
                .symbols
                .iter()
                .chain(&self.program.variables)
                .find(|symbol| symbol.name.eq_ignore_ascii_case(name));
            symbol.map(|symbol| symbol.address)
        };
        let found = self.program.address(name).or_else(in_any_case);
        found.ok_or_else(|| format!("the program has no label {}", quoted(name)))
    }

    /// A quantity as a pattern of `bits` bits.
    pub(crate) fn pattern(
        &self,
        machine: &dyn Machine,
        quantity: &Quantity,
        bits: u32,
    ) -> Result<u64, String> {
        let number = match *quantity {
            Quantity::Number(number) => number,
            Quantity::Double(number) if bits == 32 => (number as f32).to_bits().into(),
            Quantity::Double(number) => number.to_bits(),
            Quantity::Single(number) => u64::from(number.to_bits()) | if bits == 64 { FLOAT_BOX } else { 0 },
            Quantity::Named(ref name, distance) => {
                let in_register = |missing| {
                    register(self.target, machine, name).map(|(_, value, _)| value).map_err(|_| missing)
                };
                self.label(name).map(u64::from).or_else(in_register)?.wrapping_add(distance)
            }
        };
        pattern_within(number, bits).ok_or_else(|| format!("{} does not fit in {bits} bits", number as i64))
    }

    pub(crate) fn address(&self, machine: &dyn Machine, at: &Quantity) -> Result<Address, String> {
        self.pattern(machine, at, Address::BITS).map(|address| address as Address)
    }

    /// A block's numbers, in the form that [`Built::read`] gives.
    pub(crate) fn patterns(&self, machine: &dyn Machine, block: &Block) -> Result<Vec<u64>, String> {
        let bits = match block.unit {
            Unit::Bytes(size) => 8 * u32::from(size),
            Unit::Cell if self.target.decimal_cells().is_some() => 64,
            Unit::Cell => 8,
        };
        block.numbers.iter().map(|number| self.pattern(machine, number, bits)).collect()
    }

    /// The number at an address.
    pub(crate) fn read(&self, machine: &dyn Machine, address: Address, unit: Unit) -> Option<u64> {
        let Unit::Bytes(size) = unit else { return machine.cell(address).map(i64::cast_unsigned) };
        let add = |number, (offset, shift): (Address, u32)| {
            Some(number | u64::from(machine.peek(address.checked_add(offset)?)?) << shift)
        };
        self.byte_places(size).try_fold(0, add)
    }

    /// For each byte of a number, its offset in memory and its shift.
    fn byte_places(&self, size: u8) -> impl Iterator<Item = (Address, u32)> {
        let (size, is_big_endian) = (u32::from(size), self.target.is_big_endian());
        (0..size).map(move |offset| (offset, 8 * if is_big_endian { size - 1 - offset } else { offset }))
    }

    pub(super) fn write(&self, machine: &mut dyn Machine, block: &Block) -> Result<(), String> {
        let (start, patterns) = (self.address(machine, &block.at)?, self.patterns(machine, block)?);
        for (address, pattern) in addresses(start, block.unit).zip(patterns) {
            let is_written = match block.unit {
                Unit::Cell => machine.set_cell(address, pattern.cast_signed()),
                Unit::Bytes(size) => self.byte_places(size).all(|(offset, shift)| {
                    machine.poke(address.wrapping_add(offset), (pattern >> shift) as u8).is_some()
                }),
            };
            if !is_written {
                let address = self.program.address_width.literal(address);
                return Err(format!("{} cannot be stored at {address}", pattern.cast_signed()));
            }
        }
        Ok(())
    }
}

/// The address of each number in a block.
pub(crate) fn addresses(start: Address, unit: Unit) -> impl Iterator<Item = Address> {
    std::iter::successors(Some(start), move |address| Some(address.wrapping_add(unit.stride())))
}

/// A register's usual name, its contents and its width.
pub(crate) fn register<'n>(
    target: &dyn Target,
    machine: &dyn Machine,
    name: &'n str,
) -> Result<(&'n str, u64, u32), String> {
    let name = target.register_named(name).unwrap_or(name);
    let found = machine.register(name).or_else(|| machine.register(&name.to_lowercase()));
    let (value, bits) = found.ok_or_else(|| format!("{} has no register {}", target.name(), quoted(name)))?;
    Ok((name, value, bits.into()))
}

pub(crate) fn cycles(target: &dyn Target, machine: &dyn Machine) -> Result<u64, String> {
    machine.cycles().ok_or_else(|| format!("{} counts no cycles: use `max_steps`", target.name()))
}

/// The usual form of a mnemonic. A misspelt one would never be found, and so never be forbidden.
pub(crate) fn known_instruction(target: &dyn Target, mnemonic: &str) -> Result<String, String> {
    let unknown =
        || format!("the spec names {}, which is no instruction of {}", quoted(mnemonic), target.name());
    target.usual_mnemonic(mnemonic).ok_or_else(unknown)
}
