//! The machine's values, written as the expressions that would make them.

use asmlab_lambdaman::gcc::{Datum, Shape};

use crate::library::HIDDEN;
use crate::types::{Comparable, Data, Head, NIL, Node, PAIR, Type, Types, Variant};

/// Shared pairs make a small heap a huge text.
const LONGEST_TEXT: usize = 1 << 20;

/// Why a value has no whole text.
enum Unwritten {
    /// It is not of the type.
    Mismatch,
    /// With its start.
    TooLong(String),
}

/// A type, and the index of the scope that gives the meaning of its variables.
type Scoped = (Type, usize);

enum Piece<'h> {
    Text(&'static str),
    Value(Datum<'h>, Scoped),
    /// The rest of a list of such elements.
    Elements(Datum<'h>, Scoped),
}

/// It keeps its own stack, because values can be nested to any depth.
struct Writer<'w, 'h> {
    types: &'w Types,
    /// Whether the library's collections are taken on trust. Their types do not describe them fully.
    is_trusted: bool,
    /// For each use of a data type, its parameters with their meanings.
    scopes: Vec<Vec<(Type, Scoped)>>,
    pending: Vec<Piece<'h>>,
    text: String,
}

/// The text of a value that the program has made, cut short if it is long.
pub(crate) fn text(value: Datum, of: Type, types: &Types) -> Option<String> {
    match write_all(value, of, types, true) {
        Ok(text) => Some(text),
        Err(Unwritten::TooLong(start)) => Some(start + "…"),
        Err(Unwritten::Mismatch) => None,
    }
}

/// Whether a value from outside the program is of a type.
pub(crate) fn fits(value: Datum, of: Type, types: &Types) -> bool {
    write_all(value, of, types, false).is_ok()
}

fn write_all(value: Datum, of: Type, types: &Types, is_trusted: bool) -> Result<String, Unwritten> {
    let pending = vec![Piece::Value(value, (of, 0))];
    let mut writer = Writer { types, is_trusted, scopes: vec![Vec::new()], pending, text: String::new() };
    while let Some(piece) = writer.pending.pop() {
        if writer.text.len() > LONGEST_TEXT {
            return Err(Unwritten::TooLong(writer.text));
        }
        writer.write(piece).ok_or(Unwritten::Mismatch)?;
    }
    Ok(writer.text)
}

fn halves(value: Datum) -> Option<(Datum, Datum)> {
    if let Shape::Pair(first, second) = value.shape() { Some((first, second)) } else { None }
}

fn integer(value: Datum) -> Option<i32> {
    if let Shape::Integer(number) = value.shape() { Some(number) } else { None }
}

impl<'h> Writer<'_, 'h> {
    fn meaning(&self, (of, scope): Scoped) -> Scoped {
        let of = self.types.resolve(of);
        self.scopes[scope].iter().find(|(parameter, _)| *parameter == of).map_or((of, scope), |&(_, it)| it)
    }

    fn write(&mut self, piece: Piece<'h>) -> Option<()> {
        match piece {
            Piece::Text(text) => self.text += text,
            Piece::Value(value, of) => self.value(value, self.meaning(of))?,
            Piece::Elements(list, _) if integer(list) == Some(0) => self.text.push(')'),
            Piece::Elements(list, of) => {
                let (first, rest) = halves(list)?;
                self.pending.extend([Piece::Elements(rest, of), Piece::Value(first, of), Piece::Text(" ")]);
            }
        }
        Some(())
    }

    fn value(&mut self, value: Datum<'h>, (of, scope): Scoped) -> Option<()> {
        let is_closure = |value: Datum| matches!(value.shape(), Shape::Closure(_));
        match *self.types.node(of) {
            Node::Applied(Head::Int, _) | Node::Variable { comparable: Comparable::AsInteger, .. } => {
                self.text += &integer(value)?.to_string();
            }
            Node::Applied(Head::Function, _) => self.text += is_closure(value).then_some("<function>")?,
            Node::Applied(Head::Ref, _) => self.text += is_closure(halves(value)?.0).then_some("<ref>")?,
            Node::Applied(Head::Data(data), ref parts) if data == NIL.data && halves(value).is_some() => {
                self.text += "(list";
                self.pending.push(Piece::Elements(value, (parts[0], scope)));
            }
            Node::Applied(Head::Data(data), _) if data == PAIR.data => self.tuple(value, (of, scope))?,
            Node::Applied(Head::Data(data), _)
                if self.types.data[data].variants[0].name.starts_with(HIDDEN) =>
            {
                self.text.extend(["<", self.is_trusted.then_some(&self.types.data[data].name)?, ">"]);
            }
            Node::Applied(Head::Data(data), ref parts) => {
                let data = &self.types.data[data];
                let meanings = parts.iter().map(|&part| self.meaning((part, scope)));
                self.scopes.push(data.parameters.iter().copied().zip(meanings).collect());
                self.constructed(value, data)?;
            }
            // Inside a polymorphic function the type is unknown.
            _ => self.text += &format!("{value:.1000}"),
        }
        Some(())
    }

    fn tuple(&mut self, mut value: Datum<'h>, mut of: Scoped) -> Option<()> {
        let mut fields = Vec::new();
        while let Some(parts) = self.types.parts(of.0, Head::Data(PAIR.data)) {
            let (first, rest) = halves(value)?;
            fields.push((first, (parts[0], of.1)));
            (value, of) = (rest, self.meaning((parts[1], of.1)));
        }
        fields.push((value, of));
        self.open(if fields.len() == 2 { "pair" } else { "tuple" }, fields);
        Some(())
    }

    /// The latest scope is that of `data`.
    fn constructed(&mut self, mut value: Datum<'h>, data: &Data) -> Option<()> {
        let numbered = |number, is_constant| {
            data.variants
                .iter()
                .find(|it: &&Variant| it.number == number && it.fields.is_empty() == is_constant)
        };
        if let Some(number) = integer(value).filter(|_| data.constants > 0) {
            self.text += &numbered(number, true)?.name;
            return Some(());
        }
        let mut variant = numbered(0, false)?;
        let layout = data.layout(variant);
        if layout.is_tagged {
            let (tag, rest) = halves(value)?;
            (variant, value) = (numbered(integer(tag)?, false)?, rest);
        }
        let mut fields = Vec::new();
        for (index, &of) in variant.fields.iter().enumerate() {
            let is_whole_rest = index + 1 == variant.fields.len() && !layout.is_padded;
            let (field, rest) = if is_whole_rest { (value, value) } else { halves(value)? };
            fields.push((field, (of, self.scopes.len() - 1)));
            value = rest;
        }
        self.open(&variant.name, fields);
        Some(())
    }

    fn open(&mut self, name: &str, fields: Vec<(Datum<'h>, Scoped)>) {
        self.text.extend(["(", name]);
        self.pending.push(Piece::Text(")"));
        for (field, of) in fields.into_iter().rev() {
            self.pending.extend([Piece::Value(field, of), Piece::Text(" ")]);
        }
    }
}
