//! From entries to types.

use asmlab_declarations::{Member, Type};

use super::entries::{Entries, Value};

/// How many qualifiers, pointers and dimensions a type may have. In a damaged file they go round in a circle.
const DEEPEST: usize = 32;
const MOST_PARTS: usize = 4096;

/// Gives the value of an attribute that is computed, as the bound of an array of variable length is.
type Evaluate<'e> = &'e dyn Fn((usize, gimli::DwAt)) -> Option<i128>;

impl Entries {
    pub(super) fn type_at(&self, index: Option<usize>, evaluate: Evaluate) -> Type {
        self.type_within(index, evaluate, DEEPEST)
    }

    fn type_within(&self, index: Option<usize>, evaluate: Evaluate, depth: usize) -> Type {
        let Some(index) = index.filter(|_| depth > 0) else { return Type::Void };
        let inner = |depth| self.type_within(self.reference(index, gimli::DW_AT_type), evaluate, depth);
        let (entry, stated) = (&self.all[index], self.size_of(index));
        match entry.tag {
            gimli::DW_TAG_base_type => self.base_type(index),
            gimli::DW_TAG_pointer_type
            | gimli::DW_TAG_reference_type
            | gimli::DW_TAG_rvalue_reference_type => Type::Pointer {
                size: self.units[entry.unit].0.address_size.into(),
                target: inner(depth - 1).into(),
            },
            gimli::DW_TAG_array_type => {
                let dimensions = &entry.children[..entry.children.len().min(depth - 1)];
                dimensions.iter().rev().fold(inner(depth - 1 - dimensions.len()), |item, &range| {
                    let bound = |name| self.number(range, name).or_else(|| evaluate((range, name)));
                    let length =
                        bound(gimli::DW_AT_count).or_else(|| Some(bound(gimli::DW_AT_upper_bound)? + 1));
                    Type::Array {
                        item: item.into(),
                        length: length.and_then(|length| length.try_into().ok()),
                    }
                })
            }
            gimli::DW_TAG_structure_type | gimli::DW_TAG_class_type | gimli::DW_TAG_union_type => {
                // One file may know only the name of what another defines.
                let elsewhere = || self.type_names.get(&format!("struct {}", self.name(index))).copied();
                let number = if stated.is_some() { index } else { elsewhere().unwrap_or(index) };
                Type::Record { size: self.size_of(number).unwrap_or(0), number }
            }
            gimli::DW_TAG_enumeration_type => {
                let value = |&child| {
                    Some((self.name(child).to_owned(), self.number(child, gimli::DW_AT_const_value)?))
                };
                let values: Vec<_> = entry.children.iter().take(MOST_PARTS).filter_map(value).collect();
                let is_signed = inner(depth - 1).is_signed() || values.iter().any(|&(_, value)| value < 0);
                Type::Enum { size: stated.unwrap_or(4), is_signed, values: values.into() }
            }
            gimli::DW_TAG_subroutine_type => Type::Function,
            _ => inner(depth - 1),
        }
    }

    fn size_of(&self, index: usize) -> Option<u32> {
        self.number(index, gimli::DW_AT_byte_size)?.try_into().ok()
    }

    fn base_type(&self, index: usize) -> Type {
        let encoding = gimli::DwAte(self.number(index, gimli::DW_AT_encoding).unwrap_or(0) as u8);
        match (encoding, self.size_of(index).unwrap_or(0)) {
            (gimli::DW_ATE_boolean, 1) => Type::Boolean,
            (gimli::DW_ATE_signed_char, 1) => Type::Character { is_signed: true },
            (gimli::DW_ATE_unsigned_char, 1) => Type::Character { is_signed: false },
            (gimli::DW_ATE_float, size @ (4 | 8 | 16)) => Type::Float { size },
            (gimli::DW_ATE_complex_float, size @ (8 | 16 | 32)) => {
                Type::Array { item: Type::Float { size: size / 2 }.into(), length: Some(2) }
            }
            (gimli::DW_ATE_signed, size @ 1..=16) => Type::Integer { size, is_signed: true },
            (gimli::DW_ATE_unsigned | gimli::DW_ATE_UTF, size @ 1..=16) => {
                Type::Integer { size, is_signed: false }
            }
            _ => Type::Void,
        }
    }

    pub(super) fn members(&self, record: usize) -> Vec<Member> {
        let children = self.all.get(record).into_iter().flat_map(|entry| &entry.children).copied();
        let is_member = |&index: &usize| {
            matches!(self.all[index].tag, gimli::DW_TAG_member | gimli::DW_TAG_inheritance)
                && self.get(index, gimli::DW_AT_declaration).is_none()
        };
        children.filter(is_member).take(MOST_PARTS).filter_map(|index| self.member(index)).collect()
    }

    fn member(&self, index: usize) -> Option<Member> {
        let kind = self.type_at(self.reference(index, gimli::DW_AT_type), &|_| None);
        let number = |name| self.number(index, name);
        let bytes = match self.get(index, gimli::DW_AT_data_member_location) {
            Some(Value::Number(offset)) => *offset,
            // DWARF 2 has an expression that adds the offset.
            Some(Value::Blocks(blocks)) => {
                let operand = blocks.first()?.1.strip_prefix(&[gimli::DW_OP_plus_uconst.0])?;
                gimli::leb128::read::unsigned(&mut gimli::EndianSlice::new(operand, gimli::LittleEndian))
                    .ok()?
                    .into()
            }
            _ => 0,
        };
        let width = number(gimli::DW_AT_bit_size);
        // Before DWARF 5, the bits are counted from the highest of a word.
        let bits = match (number(gimli::DW_AT_bit_offset), width) {
            (Some(above), _) if self.is_big_endian => above,
            (Some(above), Some(width)) => {
                8 * i128::from(self.size_of(index).unwrap_or(kind.size())) - above - width
            }
            _ => number(gimli::DW_AT_data_bit_offset).unwrap_or(0),
        };
        let (offset, width) = ((8 * bytes + bits).try_into().ok()?, width.and_then(|it| it.try_into().ok()));
        Some(Member { name: self.name(index).to_owned(), kind, offset, width })
    }
}
