//! Objects as text, much as gdb writes them.

use asmlab_core::Address;

use crate::{Object, Reader, Storage, Type};

/// The most characters of a string, and the most values in all of an array or a structure.
const MOST_VALUES: usize = 200;
const DEEPEST: usize = 12;
/// How many equal items are written as one.
const FEWEST_REPEATS: u32 = 10;
/// The most bytes that are compared to find those.
const MOST_COMPARED: usize = 1 << 18;

/// Writes a scalar in place of its type's own way, given its bits and how many they are.
type Style<'s> = &'s dyn Fn(u64, u8) -> String;

struct Writer<'w> {
    reader: Reader<'w>,
    style: Option<Style<'w>>,
    values_left: usize,
    bytes_left: usize,
}

impl Reader<'_> {
    /// What an object holds. The error is a cause, for a message. A part that cannot be read tells why in its place.
    pub fn text(&self, object: &Object, style: Option<Style>) -> Result<String, String> {
        if let (Storage::Memory(address), 1..) = (&object.storage, object.kind.size()) {
            self.byte((*address).into())?;
        }
        Writer { reader: *self, style, values_left: MOST_VALUES, bytes_left: MOST_COMPARED }.object(object, 0)
    }

    /// The characters up to a zero, in quotes.
    fn string(&self, most: usize, byte: impl Fn(usize) -> Result<u8, String>) -> Result<String, String> {
        byte(0)?;
        let all =
            (0..most.min(MOST_VALUES + 1)).map_while(|index| byte(index).ok().filter(|&byte| byte != 0));
        let mut bytes: Vec<_> = all.collect();
        let rest = if bytes.len() > MOST_VALUES { "…" } else { "" };
        bytes.truncate(MOST_VALUES);
        let mut text = String::new();
        for chunk in bytes.utf8_chunks() {
            for character in chunk.valid().chars() {
                match character {
                    '\'' => text.push(character),
                    _ if character.is_ascii() || character.is_control() => {
                        text.extend(character.to_string().bytes().map(escaped));
                    }
                    _ => text.push(character),
                }
            }
            text.extend(chunk.invalid().iter().copied().map(escaped));
        }
        Ok(format!("\"{text}\"{rest}"))
    }
}

fn escaped(byte: u8) -> String {
    if byte == 0 { "\\0".to_owned() } else { byte.escape_ascii().to_string() }
}

impl Writer<'_> {
    fn part(&mut self, part: Result<Object, String>, depth: usize) -> String {
        part.and_then(|part| self.object(&part, depth + 1)).unwrap_or_else(|cause| format!("<{cause}>"))
    }

    fn object(&mut self, object: &Object, depth: usize) -> Result<String, String> {
        let reader = self.reader;
        self.values_left = self.values_left.saturating_sub(1);
        let parts = match &object.kind {
            _ if matches!(object.storage, Storage::Lost) => return Ok("<optimised away>".to_owned()),
            Type::Void => return Ok("<of no known type>".to_owned()),
            Type::Function => return Ok(self.pointer(reader.address(object)?.into(), &Type::Function)),
            Type::Array { item, length: None } => {
                return Ok(self.pointer(reader.address(object)?.into(), item));
            }
            Type::Array { .. } | Type::Record { .. } if depth >= DEEPEST => vec!["…".to_owned()],
            Type::Array { item, length: Some(length) } => {
                if matches!(**item, Type::Character { .. })
                    && self.style.is_none()
                    && self.is_string(object, *length)
                {
                    return reader.string(*length as usize, |index| self.character(object, index));
                }
                let item = match **item {
                    Type::Character { is_signed } => Type::Integer { size: 1, is_signed }.into(),
                    _ => item.clone(),
                };
                let kind = Type::Array { item, length: Some(*length) };
                self.items(&Object { kind, ..object.clone() }, *length, depth)
            }
            Type::Record { number, .. } => self.members(object, *number, depth),
            _ => return self.scalar(object),
        };
        Ok(format!("{{{}}}", parts.join(", ")))
    }

    fn character(&self, array: &Object, index: usize) -> Result<u8, String> {
        Ok(self.reader.pattern(&self.reader.item(array, index as i128)?)?.0 as u8)
    }

    /// An array of characters may also hold small numbers, which a zero does not end.
    fn is_string(&self, array: &Object, length: u32) -> bool {
        let all =
            (0..(length as usize).min(MOST_VALUES)).map_while(|index| self.character(array, index).ok());
        let bytes: Vec<_> = all.collect();
        let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        let is_legible = |byte: &u8| *byte >= b' ' || b"\t\n\r\x1b".contains(byte);
        length > 0 && text.iter().all(is_legible) && (!text.is_empty() || bytes.iter().all(|&byte| byte == 0))
    }

    fn members(&mut self, record: &Object, number: usize, depth: usize) -> Vec<String> {
        let mut parts = Vec::new();
        for member in self.reader.declarations.members(number) {
            if self.values_left == 0 {
                parts.push("…".to_owned());
                break;
            }
            let value = self.part(self.reader.member(record, &member), depth);
            parts.push(if member.name.is_empty() { value } else { format!("{} = {value}", member.name) });
        }
        parts
    }

    fn items(&mut self, array: &Object, length: u32, depth: usize) -> Vec<String> {
        let (mut parts, mut index) = (Vec::new(), 0);
        while index < length {
            if self.values_left == 0 {
                parts.push("…".to_owned());
                break;
            }
            let item = self.reader.item(array, index.into());
            let repeats = item.as_ref().map_or(1, |item| self.repeats(item, length - index));
            self.values_left -= usize::from(item.is_err());
            let text = self.part(item, depth);
            parts.push(if repeats > 1 { format!("{text} <repeats {repeats} times>") } else { text });
            index += repeats;
        }
        parts
    }

    /// How many items from this one on are written as one.
    fn repeats(&mut self, item: &Object, most: u32) -> u32 {
        let (Storage::Memory(start), size @ 1..) = (&item.storage, u64::from(item.kind.size())) else {
            return 1;
        };
        let byte = |offset| self.reader.byte(u64::from(*start) + offset);
        let offsets = (size..size * u64::from(most)).take(self.bytes_left);
        let equal =
            offsets.take_while(|&offset| byte(offset).is_ok() && byte(offset) == byte(offset - size)).count();
        self.bytes_left -= equal;
        Some(1 + (equal as u64 / size) as u32).filter(|&count| count >= FEWEST_REPEATS).unwrap_or(1)
    }

    fn scalar(&self, object: &Object) -> Result<String, String> {
        let number = self.reader.number(object)?;
        if let Some(style) = self.style {
            let (pattern, bits) = self.reader.pattern(object)?;
            return Ok(style(pattern as u64, bits.min(64) as u8));
        }
        let whole = number.whole();
        Ok(match &object.kind {
            Type::Float { size: 4 } => format!("{:?}", number.float() as f32),
            Type::Float { .. } => format!("{:?}", number.float()),
            Type::Boolean if whole <= 1 => (whole == 1).to_string(),
            Type::Character { .. } => format!("{whole} '{}'", escaped(whole as u8)),
            Type::Enum { values, .. } if let Some((name, _)) = values.iter().find(|it| it.1 == whole) => {
                name.clone()
            }
            Type::Pointer { target, .. } => self.pointer(whole as u64, target),
            _ => whole.to_string(),
        })
    }

    fn pointer(&self, address: u64, target: &Type) -> String {
        if address == 0 {
            return "NULL".to_owned();
        }
        let label = Address::try_from(address).ok().and_then(|address| self.reader.program.describe(address));
        let more = match target {
            Type::Character { .. } => {
                let string = self
                    .reader
                    .string(usize::MAX, |index| self.reader.byte(address.saturating_add(index as u64)));
                Some(string.unwrap_or_else(|_| "<no memory>".to_owned()))
            }
            _ => label.map(|label| format!("<{label}>")),
        };
        format!("{address:#x}{}", more.map(|more| format!(" {more}")).unwrap_or_default())
    }
}
