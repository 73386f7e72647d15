//! Addresses, what they name, and how both are written.

/// A place in a machine's memory.
pub type Address = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AddressSpace {
    pub size: u64,
    /// The digits of one in a table.
    pub digits: usize,
    /// Whether the machine's manuals write numbers in decimal, and not in hexadecimal.
    pub is_decimal: bool,
    pub cell: Cell,
    /// Whether instructions are counted apart from the cells of memory.
    pub code_is_apart: bool,
}

/// What one address names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Eight bits.
    Byte,
    /// A sign and this many decimal digits.
    Decimal(usize),
}

impl Default for AddressSpace {
    fn default() -> Self {
        Self::BITS_32
    }
}

impl AddressSpace {
    /// 4 GiB of bytes.
    pub const BITS_32: Self =
        Self { size: 1 << 32, digits: 8, is_decimal: false, cell: Cell::Byte, code_is_apart: false };
    /// 64 KiB of bytes.
    pub const BITS_16: Self = Self { size: 1 << 16, digits: 4, ..Self::BITS_32 };

    /// An address as a column of a table shows it.
    pub fn digits(self, address: Address) -> String {
        let digits = self.digits;
        if self.is_decimal { format!("{address:0digits$}") } else { format!("{address:0digits$x}") }
    }

    /// An address as a message shows it.
    pub fn literal(self, address: Address) -> String {
        let prefix = if self.is_decimal { "" } else { "0x" };
        if self.code_is_apart { address.to_string() } else { format!("{prefix}{}", self.digits(address)) }
    }

    /// The cells that an address takes up in memory.
    pub fn pointer_size(self) -> u32 {
        if self.is_decimal { 1 } else { self.digits as u32 / 2 }
    }
}

impl Cell {
    /// Its contents as the machine's manuals write them: `7f`, or `-045`.
    pub fn text(self, number: i64) -> String {
        match self {
            Self::Byte => format!("{number:02x}"),
            Self::Decimal(digits) => {
                format!("{}{:0digits$}", if number < 0 { "-" } else { "" }, number.unsigned_abs())
            }
        }
    }

    /// What it is called in a message.
    pub fn noun(self) -> &'static str {
        if self == Self::Byte { "byte" } else { "cell" }
    }
}
