//! Comparing registers and memory.

use asmlab_core::{Address, Cell, Machine};

use crate::differences::within;
use crate::state::{is_floating, single};
use crate::{Block, Expected, Failure, Quantity, Scenario, Tested, Tolerance, register};

const SHOWN_NUMBERS: usize = 16;
/// As the bits of a float, an integer nearer to 0 than this would be no normal number.
const LEAST_FLOAT_PATTERN: u64 = 1 << 23;

impl Tested {
    /// The registers and the memory that are not as expected. The error is a check that cannot be made.
    pub fn wrong_state(
        &self,
        scenario: &Scenario,
        expected: &Expected,
        machine: &dyn Machine,
    ) -> Result<Vec<Failure>, String> {
        // A register that is named as an expected value stands for what it held at the start.
        let mut values =
            expected.registers.values().chain(expected.memory.iter().flat_map(|block| &block.numbers));
        let before = values
            .any(|value| matches!(value, Quantity::Named(..)))
            .then(|| self.set_up(scenario))
            .transpose()?;
        let before = before.as_ref().map_or(machine, |session| session.machine.as_ref());
        let registers = expected
            .registers
            .iter()
            .map(|(name, value)| self.wrong_register(machine, before, name, value, expected.tolerance));
        let memory =
            expected.memory.iter().map(|block| self.wrong_memory(machine, before, block, expected.tolerance));
        registers.chain(memory).filter_map(Result::transpose).collect()
    }

    /// A pattern of bits as the same kind of number as `like`: a float, or an integer with or without a sign.
    fn number(&self, pattern: u64, bits: u32, like: &Quantity) -> String {
        let signed = (pattern << (64 - bits)).cast_signed() >> (64 - bits);
        match like {
            Quantity::Double(_) if bits == 64 => format!("{:?}", f64::from_bits(pattern)),
            Quantity::Double(_) | Quantity::Single(_) => format!("{:?}", f32::from_bits(pattern as u32)),
            _ if self.program.space.cell != Cell::Byte => signed.to_string(),
            Quantity::Number(number) if bits >= 32 || number.cast_signed() < 0 => signed.to_string(),
            _ => pattern.to_string(),
        }
    }

    fn wrong_register(
        &self,
        machine: &dyn Machine,
        before: &dyn Machine,
        name: &str,
        quantity: &Quantity,
        tolerance: Option<Tolerance>,
    ) -> Result<Option<Failure>, String> {
        let (subject, found, bits) = register(self.target, machine, name)?;
        let wanted = self.pattern(before, quantity, bits)?;
        let is_float = is_a_float(quantity) || is_floating(&subject, machine);
        // The same bits will do too, since MIPS leaves the result of `cvt.w.s` in such a register.
        if let Quantity::Number(number) = *quantity
            && number.cast_signed().unsigned_abs() < LEAST_FLOAT_PATTERN
            && is_float
        {
            let value = number.cast_signed() as f64;
            let is_right = found == wanted
                || float(found, bits) == value
                || tolerance.is_some_and(|it| it.allows(value, float(found, bits)));
            let message = format!(
                "{name} is {}, but should be {value:?}{}",
                float_text(found, bits),
                within(tolerance)
            );
            return Ok((!is_right).then(|| message.into()));
        }
        if let Some(tolerance) = tolerance.filter(|_| is_float) {
            let [wanted_float, found_float] = [wanted, found].map(|pattern| float(pattern, bits));
            let is_near = wanted == found || tolerance.allows(wanted_float, found_float);
            let [is, should_be] = [found, wanted].map(|pattern| float_text(pattern, bits));
            return Ok(
                (!is_near).then(|| format!("{name} is {is}, but should be {should_be} ({tolerance})").into())
            );
        }
        let shown = |pattern| match self.number(pattern, bits, quantity) {
            number if pattern < 10 || self.program.space.cell != Cell::Byte => number,
            number => format!("{number} ({pattern:#x})"),
        };
        Ok((found != wanted)
            .then(|| format!("{name} is {}, but should be {}", shown(found), shown(wanted)).into()))
    }

    fn wrong_memory(
        &self,
        machine: &dyn Machine,
        before: &dyn Machine,
        block: &Block,
        tolerance: Option<Tolerance>,
    ) -> Result<Option<Failure>, String> {
        let wanted = self.patterns(before, block)?;
        let found = self.read(machine, &block.at, block.unit, wanted.len())?;
        let (bits, tolerance_at) =
            (self.bits(block.unit), |index: usize| tolerance.filter(|_| is_a_float(&block.numbers[index])));
        let is_right = |index: usize, found: u64| {
            found == wanted[index]
                || tolerance_at(index)
                    .is_some_and(|it| it.allows(float(wanted[index], bits), float(found, bits)))
        };
        let Some(index) =
            (0..wanted.len()).find(|&index| !found[index].is_some_and(|it| is_right(index, it)))
        else {
            return Ok(None);
        };

        let shown = |index: usize, pattern: Option<u64>| match pattern {
            Some(byte) if block.is_text => (byte as u8).escape_ascii().to_string(),
            Some(pattern) => self.number(pattern, bits, &block.numbers[index]),
            None => "?".to_owned(),
        };
        let first = index.saturating_sub(SHOWN_NUMBERS / 2);
        let near = first..wanted.len().min(first + SHOWN_NUMBERS * if block.is_text { 4 } else { 1 });
        let row = |pattern_at: &dyn Fn(usize) -> Option<u64>| {
            let numbers: Vec<_> = near.clone().map(|index| shown(index, pattern_at(index))).collect();
            format!(
                "{}{}",
                if first > 0 { "… " } else { "" },
                numbers.join(if block.is_text { "" } else { " " })
            )
        };
        let address = block
            .unit
            .places(self.address(machine, &block.at)?)
            .nth(index)
            .map_or(0, |it| it.cells().start as Address);
        let place = self.program.describe(address).unwrap_or_else(|| self.program.space.literal(address));
        let (is, should_be) = (shown(index, found[index]), shown(index, Some(wanted[index])));
        let message = format!(
            "memory at {place} is `{is}`, but should be `{should_be}`{}",
            within(tolerance_at(index))
        );
        let details = format!("expected: {}\nactual:   {}", row(&|i| Some(wanted[i])), row(&|i| found[i]));
        Ok(Some(if wanted.len() == 1 { message.into() } else { (message, details).into() }))
    }
}

fn is_a_float(quantity: &Quantity) -> bool {
    matches!(quantity, Quantity::Double(_) | Quantity::Single(_))
}

fn float(pattern: u64, bits: u32) -> f64 {
    single(pattern, bits).map_or(f64::from_bits(pattern), f64::from)
}

fn float_text(pattern: u64, bits: u32) -> String {
    single(pattern, bits)
        .map_or_else(|| format!("{:?}", f64::from_bits(pattern)), |single| format!("{single:?}"))
}
