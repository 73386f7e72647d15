//! Values that have a type, and their parts. Each error is a cause, for a message.

use std::sync::Arc;

use asmlab_core::{Address, Machine, Program, RegisterIndex};

use crate::{Declarations, Frame, Member, Type};

/// How deep a member may lie in members with no name.
const DEEPEST_MEMBER: usize = 4;

/// A variable, a part of one, or a value that was computed.
#[derive(Clone, Debug)]
pub struct Object {
    pub kind: Type,
    pub storage: Storage,
    /// The frame whose local it is.
    pub frame: Option<Frame>,
}

#[derive(Clone, Debug)]
pub enum Storage {
    Memory(Address),
    /// A bit field, in the number that so many bytes make.
    Bits {
        address: Address,
        bytes: u32,
        shift: u32,
        width: u32,
    },
    Register(RegisterIndex),
    /// It has no place, and these bytes in the order of memory.
    Bytes(Vec<u8>),
    /// The compiler has kept it nowhere.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Whole(i128),
    Float(f64),
}

impl Number {
    pub fn whole(self) -> i128 {
        match self {
            Self::Whole(number) => number,
            Self::Float(number) => number as i128,
        }
    }

    pub fn float(self) -> f64 {
        match self {
            Self::Whole(number) => number as f64,
            Self::Float(number) => number,
        }
    }

    pub fn is_true(self) -> bool {
        self.float() != 0.0
    }
}

impl Object {
    pub fn new(kind: Type, storage: Storage) -> Self {
        Self { kind, storage, frame: None }
    }
}

/// Reads objects from a stopped machine.
#[derive(Clone, Copy)]
pub struct Reader<'r> {
    pub declarations: &'r dyn Declarations,
    pub program: &'r Program,
    pub machine: &'r dyn Machine,
}

impl Reader<'_> {
    /// The bits that stand for a number in a type, as C converts it.
    pub fn pattern_of(kind: &Type, number: Number) -> u128 {
        match kind {
            Type::Float { size: 4 } => (number.float() as f32).to_bits().into(),
            Type::Float { .. } => number.float().to_bits().into(),
            Type::Boolean => number.is_true().into(),
            _ => number.whole().cast_unsigned(),
        }
    }

    /// Cuts a bit field out of the bits around it, and extends its sign if its type has one.
    pub fn bit_field(kind: &Type, around: u128, shift: u32, width: u32) -> u128 {
        let unused = 128 - width;
        let high = around >> shift << unused;
        if kind.is_signed() { (high.cast_signed() >> unused).cast_unsigned() } else { high >> unused }
    }

    /// An object with no place that holds some bits.
    pub fn holding(&self, kind: Type, pattern: u128) -> Object {
        let mut bytes: Vec<_> = pattern.to_le_bytes().into_iter().take(kind.size() as usize).collect();
        if self.declarations.is_big_endian() {
            bytes.reverse();
        }
        Object::new(kind, Storage::Bytes(bytes))
    }

    /// The same for a number.
    pub fn constant(&self, kind: Type, number: Number) -> Object {
        let kind = if matches!(kind, Type::Float { size: 9.. }) { Type::DOUBLE } else { kind };
        let pattern = Self::pattern_of(&kind, number);
        self.holding(kind, pattern)
    }

    pub fn pointer_to(&self, target: Arc<Type>) -> Type {
        Type::Pointer { size: self.declarations.pointer_size(), target }
    }

    fn joined(&self, bytes: &[u8]) -> u128 {
        let join = |high: u128, &low: &u8| high << 8 | u128::from(low);
        if self.declarations.is_big_endian() {
            bytes.iter().fold(0, join)
        } else {
            bytes.iter().rev().fold(0, join)
        }
    }

    pub(crate) fn byte(&self, address: u64) -> Result<u8, String> {
        let cell = Address::try_from(address).ok().and_then(|address| self.machine.cell(address));
        cell.map(|cell| cell as u8).ok_or_else(|| format!("there is no memory at {address:#010x}"))
    }

    /// The number that some bytes of memory make.
    pub fn load(&self, address: Address, size: u32) -> Result<u128, String> {
        let bytes = (0..size.min(16)).map(|offset| self.byte(u64::from(address) + u64::from(offset)));
        Ok(self.joined(&bytes.collect::<Result<Vec<_>, _>>()?))
    }

    /// The bits of a scalar, and how many they are.
    pub fn pattern(&self, object: &Object) -> Result<(u128, u32), String> {
        let bits = 8 * object.kind.size().clamp(1, 16);
        let (pattern, bits) = match object.storage {
            Storage::Memory(address) => (self.load(address, bits / 8)?, bits),
            Storage::Bits { address, bytes, shift, width } => (self.load(address, bytes)? >> shift, width),
            Storage::Register(index) => (self.machine.register_value(index).into(), bits),
            Storage::Bytes(ref bytes) => (self.joined(bytes), bits),
            Storage::Lost => return Err("it was optimised away".to_owned()),
        };
        Ok((pattern & u128::MAX >> (128 - bits), bits))
    }

    /// What it stands for in an expression, where an array is the address of its first item.
    pub fn number(&self, object: &Object) -> Result<Number, String> {
        match object.kind {
            Type::Array { .. } | Type::Function => {
                return self.address(object).map(|it| Number::Whole(it.into()));
            }
            Type::Record { .. } => return Err("a structure is no number: name one of its members".to_owned()),
            Type::Void => return Err("it has no type: cast it to one".to_owned()),
            _ => {}
        }
        let (pattern, bits) = self.pattern(object)?;
        Ok(match object.kind {
            Type::Float { size: 4 } => Number::Float(f32::from_bits(pattern as u32).into()),
            Type::Float { size: 16 } => Number::Float(nearest_double(pattern)),
            Type::Float { .. } => Number::Float(f64::from_bits(pattern as u64)),
            _ if object.kind.is_signed() => {
                Number::Whole(pattern.cast_signed() << (128 - bits) >> (128 - bits))
            }
            _ => Number::Whole(pattern.cast_signed()),
        })
    }

    pub fn address(&self, object: &Object) -> Result<Address, String> {
        match object.storage {
            Storage::Memory(address) => Ok(address),
            Storage::Lost => Err("it was optimised away".to_owned()),
            _ => Err("it has no address".to_owned()),
        }
    }

    /// `object[index]`, of an array or a pointer.
    pub fn item(&self, object: &Object, index: i128) -> Result<Object, String> {
        match &object.kind {
            Type::Array { item, .. } => {
                self.part(object, Type::clone(item), index.saturating_mul(item.size().into()))
            }
            Type::Pointer { target, .. } if **target == Type::Void => {
                Err("it points to `void`: cast it to another pointer".to_owned())
            }
            Type::Pointer { target, .. } => {
                let address =
                    self.number(object)?.whole().saturating_add(index.saturating_mul(target.size().into()));
                Ok(Object::new(Type::clone(target), Storage::Memory(checked(address)?)))
            }
            _ => Err("it is no pointer and no array".to_owned()),
        }
    }

    /// A member of a structure, or of the one that a pointer points to.
    pub fn member_named(&self, object: &Object, name: &str) -> Result<Object, String> {
        let whole = match object.kind {
            Type::Pointer { .. } | Type::Array { .. } => &self.item(object, 0)?,
            _ => object,
        };
        let Type::Record { number, .. } = whole.kind else { return Err("it is no structure".to_owned()) };
        self.member_within(whole, name, DEEPEST_MEMBER).unwrap_or_else(|| {
            let names = self.declarations.members(number).into_iter().map(|member| member.name);
            let names: Vec<_> = names.filter(|name| !name.is_empty()).take(12).collect();
            Err(format!("it has no member `{name}`, but {}", names.join(", ")))
        })
    }

    fn member_within(&self, whole: &Object, name: &str, depth: usize) -> Option<Result<Object, String>> {
        let (Type::Record { number, .. }, 1..) = (&whole.kind, depth) else { return None };
        let members = self.declarations.members(*number);
        let own = members.iter().find(|member| member.name == name).map(|member| self.member(whole, member));
        let mut unnamed = members.iter().filter(|member| member.name.is_empty()).take(16);
        own.or_else(|| {
            unnamed.find_map(|it| self.member_within(&self.member(whole, it).ok()?, name, depth - 1))
        })
    }

    pub fn member(&self, whole: &Object, member: &Member) -> Result<Object, String> {
        let (offset, skipped) = (i128::from(member.offset / 8), (member.offset % 8) as u32);
        let Some(width) = member.width.map(|width| width.clamp(1, 64)) else {
            return self.part(whole, member.kind.clone(), offset);
        };
        let bytes = (skipped + width).div_ceil(8);
        let shift = if self.declarations.is_big_endian() { 8 * bytes - skipped - width } else { skipped };
        let around = self.part(whole, Type::Integer { size: bytes, is_signed: false }, offset)?;
        let kind = member.kind.clone();
        Ok(match around.storage {
            Storage::Memory(address) => {
                Object { kind, storage: Storage::Bits { address, bytes, shift, width }, ..around }
            }
            Storage::Lost => Object { kind, ..around },
            _ => {
                let pattern = Self::bit_field(&kind, self.pattern(&around)?.0, shift, width);
                self.holding(kind, pattern)
            }
        })
    }

    fn part(&self, whole: &Object, kind: Type, offset: i128) -> Result<Object, String> {
        let storage = match &whole.storage {
            Storage::Memory(address) => Storage::Memory(checked(offset.saturating_add((*address).into()))?),
            Storage::Bytes(bytes) => {
                let part =
                    usize::try_from(offset).ok().and_then(|at| bytes.get(at..)?.get(..kind.size() as usize));
                part.map_or(Storage::Lost, |bytes| Storage::Bytes(bytes.to_vec()))
            }
            Storage::Register(_) => {
                return self.part(&self.holding(whole.kind.clone(), self.pattern(whole)?.0), kind, offset);
            }
            Storage::Bits { .. } | Storage::Lost => Storage::Lost,
        };
        Ok(Object { kind, storage, frame: whole.frame })
    }
}

fn checked(address: i128) -> Result<Address, String> {
    address.try_into().map_err(|_| format!("there is no memory at {:#010x}", address as u64))
}

/// The double that is nearest to a float of 128 bits.
fn nearest_double(pattern: u128) -> f64 {
    let (exponent, fraction) = ((pattern >> 112) as i32 & 0x7fff, pattern & ((1 << 112) - 1));
    let size = match exponent {
        0 => 0.0,
        0x7fff if fraction != 0 => f64::NAN,
        _ => (1.0 + fraction as f64 / (1u128 << 112) as f64) * 2f64.powi(exponent - 0x3fff),
    };
    if pattern >> 127 == 1 { -size } else { size }
}
