//! Registers, labelled data and the variables of C as trees, whose leaves can be set.

use std::ops::Range;

use asmlab_core::{Address, Cell, RegisterKind, Subject};
use asmlab_declarations::{Object, Reader, Storage, Type, Variable};

use super::values::styled;
use super::{Format, Style, describe_held};
use crate::Debugger;
use crate::expression::Expression;

/// How many items of a list are shown before it is expanded.
const MOST_PREVIEWED: u32 = 8;
const LONGEST_TEXT: u32 = 200;

/// Something with a value. It holds until the machine moves.
#[derive(Clone, Debug)]
pub struct Item {
    pub name: String,
    /// What to write to mean it.
    pub expression: String,
    pub value: String,
    pub parts: Parts,
    /// The memory that it points at, or else lies in.
    pub address: Option<Address>,
    holder: Holder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parts {
    None,
    Named,
    Numbered(u32),
}

#[derive(Clone, Debug)]
enum Holder {
    /// It is known by its expression alone.
    Unknown,
    Register(Subject),
    List(List),
    Object(Object),
}

/// Numbers in memory, of which there may be only one.
#[derive(Clone, Copy, Debug)]
struct List {
    address: Address,
    /// The cells of each.
    size: u32,
    count: u32,
    has_floats: bool,
}

impl List {
    fn part(self, index: u32) -> Self {
        Self { address: self.address.wrapping_add(index.wrapping_mul(self.size)), count: 1, ..self }
    }

    fn subject(self) -> Subject {
        Subject::Memory { address: self.address, size: self.size * self.count }
    }
}

impl Item {
    /// One that is only text, though an expression may name it.
    pub fn plain(name: &str, value: &str) -> Self {
        let (name, value, expression) = (name.to_owned(), value.to_owned(), name.to_owned());
        Self { name, expression, value, parts: Parts::None, address: None, holder: Holder::Unknown }
    }
}

impl Debugger {
    /// Those for floats, or all the others.
    pub fn register_items(&self, for_floats: bool) -> Vec<Item> {
        let all = (0..).zip(self.machine().registers());
        let chosen = all.filter(|(_, register)| (register.kind == RegisterKind::Float) == for_floats);
        let flags = self.flags_view().filter(|_| !for_floats);
        chosen
            .map(|(index, it)| self.register_item(it.name, Subject::Register(vec![(index, it.bits)])))
            .chain(flags.map(|row| Item::plain(row.name, &row.text)))
            .collect()
    }

    /// Each label of data, with all up to the next.
    pub fn data_items(&self) -> Vec<Item> {
        self.lists().map(|(name, list)| self.list_item(&name, &name, 0, list)).collect()
    }

    /// The parameters and the locals of the chosen frame, in C.
    pub fn local_items(&self) -> Vec<Item> {
        self.variable_items(|reader| reader.declarations.locals(&self.program, self.machine(), self.frame))
    }

    pub fn global_items(&self) -> Vec<Item> {
        self.variable_items(|reader| reader.declarations.globals(self.machine()))
    }

    /// The value of an expression, which may start with a format. The error is a cause, for a message.
    pub fn item(&self, whole: &str) -> Result<Item, String> {
        let ((format, text), scope) = (Format::split_off(whole)?, self.scope());
        let shown = Item::plain(text, &self.show(text, format)?);
        let Some(expression) = Expression::parse(text, scope).ok().filter(|_| format.style.is_none()) else {
            return Ok(shown);
        };
        if let Some((reader, object)) = scope.reader().zip(expression.typed(scope)) {
            return Ok(object_item(reader, text, text, object?));
        }
        if let &Expression::Variable(address, _) = expression.meant(scope) {
            let own = self.lists().map(|(_, list)| list).find(|list| list.address == address);
            let alone = || List { address, size: scope.usual_size(address), count: 1, has_floats: false };
            let item = self.list_item(text, text, 0, own.unwrap_or_else(alone));
            let place =
                if self.program.space.is_decimal { address.to_string() } else { format!("{address:#x}") };
            return Ok(Item { value: format!("{place}, which holds {}", item.value), ..item });
        }
        let address =
            expression.address(scope).ok().filter(|&address| self.machine().cell(address).is_some());
        Ok(Item { address, ..shown })
    }

    /// Those with these indices, if they are numbered.
    pub fn parts(&self, whole: &Item, indices: Range<u32>) -> Vec<Item> {
        let count = if let Parts::Numbered(count) = whole.parts { count } else { 0 };
        let indices = indices.start..indices.end.min(count);
        match (&whole.holder, self.scope().reader()) {
            (&Holder::List(list), _) => {
                let part =
                    |at| self.list_item(&format!("[{at}]"), &whole.expression, at * list.size, list.part(at));
                indices.map(part).collect()
            }
            (Holder::Object(object), Some(reader)) => {
                object_parts(reader, &whole.expression, object, indices)
            }
            _ => Vec::new(),
        }
    }

    /// Gives it the value of an expression, which forgets the future. The error is a cause, for a message.
    pub fn set_item(&mut self, item: &Item, text: &str) -> Result<Item, String> {
        let (name, text) = (&item.expression, text.trim());
        let value = match &item.holder {
            _ if matches!(item.parts, Parts::Numbered(_)) => return Err(format!("set {name} item by item")),
            Holder::Unknown => self.set(name, text).and_then(|_| self.item(name))?.value,
            Holder::Register(subject) => {
                self.set_subject(subject, name, text)?;
                return Ok(self.register_item(&item.name, subject.clone()));
            }
            &Holder::List(list) => {
                let as_float =
                    text.parse::<i64>().ok().filter(|_| list.has_floats).map(|it| format!("{it}.0"));
                self.set_subject(&list.subject(), name, as_float.as_deref().unwrap_or(text))?;
                self.list_text(list)
            }
            Holder::Object(object) => {
                self.set_object(name, object, text)?;
                let reader = self.scope().reader().ok_or("it has no type")?;
                return Ok(object_item(reader, &item.name, name, object.clone()));
            }
        };
        Ok(Item { value, ..item.clone() })
    }

    /// As [`Debugger::watchable`].
    pub fn watchable_item(&self, item: &Item) -> Result<(Subject, String), String> {
        match &item.holder {
            Holder::Unknown | Holder::Register(_) => self.watchable(&item.expression),
            Holder::List(list) => Ok((list.subject(), item.expression.clone())),
            Holder::Object(object) => Ok((self.scope().subject_of(object)?, item.expression.clone())),
        }
    }

    fn variable_items(&self, variables: impl FnOnce(Reader) -> Vec<Variable>) -> Vec<Item> {
        let Some(reader) = self.scope().reader() else { return Vec::new() };
        variables(reader).into_iter().map(|it| object_item(reader, &it.name, &it.name, it.object)).collect()
    }

    fn register_item(&self, name: &str, subject: Subject) -> Item {
        let value = self.scope().value_of(&subject);
        let address = value.as_ref().ok().filter(|it| it.bits.is_some_and(|bits| bits > 8));
        let address = address.and_then(|value| Address::try_from(value.unsigned()).ok());
        let text = value.map_or_else(|cause| cause, |value| describe_held(&subject, value, self.scope()));
        let address = address.filter(|&address| self.machine().cell(address).is_some());
        Item { address, holder: Holder::Register(subject), ..Item::plain(name, &text) }
    }

    fn lists(&self) -> impl Iterator<Item = (String, List)> {
        let program = &*self.program;
        let apart = program
            .variables
            .iter()
            .map(|it| (it.address.into()..u64::from(it.address) + 1, it.name.clone()));
        let together = if program.space.code_is_apart { Vec::new() } else { program.labelled_data() };
        apart.chain(together).map(move |(memory, name)| {
            let (address, length) = (memory.start as Address, (memory.end - memory.start) as u32);
            let placed = program.placed_at(address);
            let statement = placed.map_or("", |it| program.sources.text(it.span));
            let is_stated = placed.is_some_and(|it| it.content.is_some());
            let stated =
                placed.filter(|_| is_stated).map(|it| it.item_size).filter(|it| [1, 2, 4, 8].contains(it));
            // A string counts as one item of its statement.
            let has_numbers = program.space.cell == Cell::Byte && !statement.contains(['"', '\'']);
            let size = stated.unwrap_or_else(|| self.scope().usual_size(address));
            let size = if length.is_multiple_of(size) && has_numbers { size } else { 1 };
            let has_floats =
                size >= 4 && [".float", ".double"].iter().any(|word| statement.starts_with(word));
            (name, List { address, size, count: length / size, has_floats })
        })
    }

    /// The item for a list that lies `offset` cells after `label`.
    fn list_item(&self, name: &str, label: &str, offset: u32, list: List) -> Item {
        let kind = match list.size {
            _ if self.program.space.cell != Cell::Byte => "",
            1 => "u8",
            2 => "u16",
            4 => "i32",
            _ => "i64",
        };
        let (parts, expression) = match (list.count, offset) {
            (1, 0) => (Parts::None, format!("{kind}[{label}]")),
            (1, _) => (Parts::None, format!("{kind}[{label}+{offset}]")),
            (count, _) => (Parts::Numbered(count), label.to_owned()),
        };
        let (name, value) = (name.to_owned(), self.list_text(list));
        Item { name, expression, value, parts, address: Some(list.address), holder: Holder::List(list) }
    }

    fn list_text(&self, list: List) -> String {
        let number = |index| {
            let subject = list.part(index).subject();
            self.scope().value_of(&subject).map_or("?".to_owned(), |value| match list.count {
                _ if list.has_floats => styled(value, Style::Float, self.scope()),
                1 => describe_held(&subject, value, self.scope()),
                _ => value.number.to_string(),
            })
        };
        if list.count == 1 {
            return number(0);
        }
        let more = |shown| if list.count > shown { "…" } else { "" };
        let bytes = (0..list.count.min(LONGEST_TEXT))
            .filter(|_| list.size == 1 && self.program.space.cell == Cell::Byte);
        let mut bytes =
            Vec::from_iter(bytes.map_while(|index| self.machine().peek(list.part(index).address)));
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        let is_text =
            |text: &&str| !text.is_empty() && text.chars().all(|c| !c.is_control() || c.is_whitespace());
        match str::from_utf8(&bytes).ok().filter(is_text) {
            Some(text) => format!("{text:?}{}", more(LONGEST_TEXT)),
            None => {
                let first = Vec::from_iter((0..list.count.min(MOST_PREVIEWED)).map(number));
                format!("{{{}{}}}", first.join(", "), more(MOST_PREVIEWED))
            }
        }
    }
}

/// The address in a pointer, unless it is null or the machine has no memory there.
fn pointed_at(reader: Reader, object: &Object) -> Option<Address> {
    let Type::Pointer { .. } = object.kind else { return None };
    let address = Address::try_from(reader.number(object).ok()?.whole()).ok()?;
    (address != 0 && reader.machine.cell(address).is_some()).then_some(address)
}

fn object_item(reader: Reader, name: &str, expression: &str, object: Object) -> Item {
    let target = pointed_at(reader, &object);
    let parts = match &object.kind {
        Type::Array { length: Some(count @ 1..), .. } => Parts::Numbered(*count),
        Type::Record { .. } => Parts::Named,
        Type::Pointer { target: kind, .. }
            if target.is_some() && !matches!(**kind, Type::Void | Type::Function) =>
        {
            Parts::Named
        }
        _ => Parts::None,
    };
    let own = if let Storage::Memory(address) = object.storage { Some(address) } else { None };
    let value = reader.text(&object, None).unwrap_or_else(|cause| format!("<{cause}>"));
    let (name, expression) = (name.to_owned(), expression.to_owned());
    Item { name, expression, value, parts, address: target.or(own), holder: Holder::Object(object) }
}

fn object_parts(reader: Reader, expression: &str, whole: &Object, indices: Range<u32>) -> Vec<Item> {
    let is_operand = expression.replace("->", ".").chars().all(|c| c.is_alphanumeric() || "_.[]".contains(c));
    let before = if is_operand { expression.to_owned() } else { format!("({expression})") };
    let members = |record: &Object, number, joint: &str| {
        let all = reader.declarations.members(number).into_iter().filter_map(|member| {
            let (name, object) = (&member.name, reader.member(record, &member).ok()?);
            Some(match name.as_str() {
                "" => object_item(reader, "(unnamed)", expression, object),
                _ => object_item(reader, name, &format!("{before}{joint}{name}"), object),
            })
        });
        Vec::from_iter(all)
    };
    match (&whole.kind, reader.item(whole, 0)) {
        (&Type::Record { number, .. }, _) => members(whole, number, "."),
        (Type::Pointer { .. }, Ok(target)) => match target.kind {
            Type::Record { number, .. } => members(&target, number, "->"),
            _ => vec![object_item(reader, "[0]", &format!("{before}[0]"), target)],
        },
        _ => {
            let item = |at: u32| {
                let object = reader.item(whole, at.into()).ok()?;
                Some(object_item(reader, &format!("[{at}]"), &format!("{before}[{at}]"), object))
            };
            indices.map_while(item).collect()
        }
    }
}
