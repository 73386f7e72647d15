//! Registers and memory, as tests name them.

use asmlab_core::text::{parse_signed, quoted};
use asmlab_core::{Address, Cell, Machine, RegisterKind, Subject, Target, pattern_within};

use crate::Tested;

/// The upper half of a 64-bit register that holds a single float.
const FLOAT_BOX: u64 = 0xffff_ffff << 32;

/// What a register or a cell holds, or where something lies.
#[derive(Clone, Debug)]
pub enum Quantity {
    /// A pattern of bits, in two's complement if it was negative.
    Number(u64),
    /// A pattern that stands for no number, such as a NaN's.
    Bits(u64),
    /// A float, of the width of its place.
    Double(f64),
    /// A float of 32 bits.
    Single(f32),
    /// A label or a register, and a distance from it.
    Named(String, u64),
}

impl Quantity {
    /// What a register holds, as the kind of number that it is for. The error is a cause, for a message.
    pub fn in_register(target: &dyn Target, machine: &dyn Machine, name: &str) -> Result<Self, String> {
        let (subject, pattern, bits) = register(target, machine, name)?;
        Ok(match (single(pattern, bits), f64::from_bits(pattern)) {
            _ if !is_floating(&subject, machine) => Self::Number(pattern),
            (Some(single), _) if single.is_finite() => Self::Single(single),
            (None, double) if double.is_finite() => Self::Double(double),
            _ => Self::Bits(pattern),
        })
    }

    /// A number, a float such as `1.5f`, or a name that a distance may follow.
    pub fn parse(text: &str) -> Self {
        let text = text.replace(' ', "");
        let single = || text.strip_suffix('f').filter(|digits| digits.contains('.'))?.parse().ok();
        let displaced = || {
            let (name, distance) = text.split_at(text.rfind(['+', '-'])?);
            Some(Self::Named(name.to_owned(), parse_signed(distance.trim_start_matches('+'))?))
        };
        let number = parse_signed(&text).map(Self::Number).or_else(|| single().map(Self::Single));
        number.or_else(displaced).unwrap_or_else(|| Self::Named(text.clone(), 0))
    }
}

/// The size of the numbers in a block of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// From 1 to 8 bytes.
    Bytes(u8),
    /// Whatever one address holds.
    Cell,
}

impl Unit {
    /// Each number's memory, from `start` on.
    pub(crate) fn places(self, start: Address) -> impl Iterator<Item = Subject> {
        let size = if let Self::Bytes(size) = self { size.into() } else { 1 };
        (0_u32..).map(move |index| Subject::Memory { address: start.wrapping_add(index * size), size })
    }
}

/// Numbers in memory, one after the other.
#[derive(Clone, Debug)]
pub struct Block {
    pub at: Quantity,
    pub unit: Unit,
    pub numbers: Vec<Quantity>,
    /// Whether it was given as text, and is best shown so.
    pub is_text: bool,
}

impl Tested {
    pub(crate) fn label(&self, name: &str) -> Result<Address, String> {
        self.program.address(name).ok_or_else(|| format!("the program has no label {}", quoted(name)))
    }

    /// A quantity as a pattern of `bits` bits.
    pub(crate) fn pattern(
        &self,
        machine: &dyn Machine,
        quantity: &Quantity,
        bits: u32,
    ) -> Result<u64, String> {
        let number = match *quantity {
            Quantity::Number(number) | Quantity::Bits(number) => number,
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

    /// The width of a number's pattern. A cell that is no byte holds a whole signed number.
    pub(crate) fn bits(&self, unit: Unit) -> u32 {
        match unit {
            Unit::Bytes(size) => 8 * u32::from(size),
            Unit::Cell if self.program.space.cell == Cell::Byte => 8,
            Unit::Cell => 64,
        }
    }

    /// A block's numbers, in the form that [`Tested::read`] gives.
    pub(crate) fn patterns(&self, machine: &dyn Machine, block: &Block) -> Result<Vec<u64>, String> {
        block.numbers.iter().map(|number| self.pattern(machine, number, self.bits(block.unit))).collect()
    }

    /// So many numbers in memory, each unless the machine has no memory there. The error is a cause, for a message.
    pub fn read(
        &self,
        machine: &dyn Machine,
        at: &Quantity,
        unit: Unit,
        count: usize,
    ) -> Result<Vec<Option<u64>>, String> {
        let number = |place: Subject| Some(place.pattern(machine, self.target.facts().is_big_endian)?.0);
        Ok(unit.places(self.address(machine, at)?).take(count).map(number).collect())
    }
}

/// The register of a name, its contents and its width. The error is a cause, for a message.
pub fn register(
    target: &dyn Target,
    machine: &dyn Machine,
    name: &str,
) -> Result<(Subject, u64, u32), String> {
    let name = target.register_named(name).unwrap_or(name);
    let subject =
        Subject::register(machine, name).or_else(|| Subject::register(machine, &name.to_lowercase()));
    let found = subject.and_then(|subject| {
        subject.pattern(machine, false).map(|(value, bits)| (subject, value, bits.into()))
    });
    found.ok_or_else(|| format!("{} has no register {}", target.name(), quoted(name)))
}

pub(crate) fn is_floating(register: &Subject, machine: &dyn Machine) -> bool {
    register
        .registers()
        .iter()
        .any(|index| machine.registers()[usize::from(index)].kind == RegisterKind::Float)
}

/// The single in a pattern of 32 bits, or in one of 64 with ones above it.
pub(crate) fn single(pattern: u64, bits: u32) -> Option<f32> {
    (bits < 64 || pattern & FLOAT_BOX == FLOAT_BOX).then(|| f32::from_bits(pattern as u32))
}
