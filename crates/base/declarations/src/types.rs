//! C's types, without their names and qualifiers.

use std::sync::Arc;

/// Each size is in bytes.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// Also whatever is not understood.
    Void,
    Function,
    Boolean,
    Character {
        is_signed: bool,
    },
    Integer {
        size: u32,
        is_signed: bool,
    },
    Enum {
        size: u32,
        is_signed: bool,
        values: Arc<[(String, i128)]>,
    },
    Float {
        size: u32,
    },
    Pointer {
        size: u32,
        target: Arc<Self>,
    },
    /// The length may not be known.
    Array {
        item: Arc<Self>,
        length: Option<u32>,
    },
    /// A structure or a union, whose members [`crate::Declarations::members`] has under this number.
    Record {
        size: u32,
        number: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Member {
    /// Empty for a structure or a union whose members count as the outer one's.
    pub name: String,
    pub kind: Type,
    /// In bits, counted in the order of memory.
    pub offset: u64,
    /// The bits of a bit field.
    pub width: Option<u32>,
}

impl Type {
    pub const INT: Self = Self::Integer { size: 4, is_signed: true };
    pub const DOUBLE: Self = Self::Float { size: 8 };

    pub fn size(&self) -> u32 {
        match self {
            Self::Void | Self::Function | Self::Boolean | Self::Character { .. } => 1,
            Self::Array { item, length } => item.size().saturating_mul(length.unwrap_or(0)),
            Self::Integer { size, .. }
            | Self::Enum { size, .. }
            | Self::Float { size }
            | Self::Pointer { size, .. }
            | Self::Record { size, .. } => *size,
        }
    }

    pub fn is_signed(&self) -> bool {
        matches!(
            self,
            Self::Character { is_signed: true }
                | Self::Integer { is_signed: true, .. }
                | Self::Enum { is_signed: true, .. }
        )
    }

    /// Whether its value is one number.
    pub fn is_scalar(&self) -> bool {
        !matches!(self, Self::Void | Self::Function | Self::Array { .. } | Self::Record { .. })
    }

    /// The type that some of C's own words name, where `long` has this size.
    pub fn spelled(words: &[&str], long_size: u32) -> Option<Self> {
        const KNOWN: [&str; 9] =
            ["signed", "unsigned", "char", "short", "int", "long", "float", "double", "void"];
        let count = |word| words.iter().filter(|&&it| it == word).count();
        let is_signed = count("unsigned") == 0;
        Some(match () {
            () if words.is_empty() || !words.iter().all(|word| KNOWN.contains(word)) => return None,
            () if count("void") > 0 => Self::Void,
            () if count("float") > 0 => Self::Float { size: 4 },
            () if count("double") > 0 => Self::DOUBLE,
            () if count("char") > 0 => Self::Character { is_signed },
            () if count("short") > 0 => Self::Integer { size: 2, is_signed },
            () => Self::Integer { size: [4, long_size, 8][count("long").min(2)], is_signed },
        })
    }
}
