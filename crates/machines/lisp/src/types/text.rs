//! Types as a user writes them.

use super::{Head, Node, PAIR, Type, Types};

const LONGEST_TEXT: usize = 300;

impl Types {
    pub(crate) fn text(&self, of: Type) -> String {
        self.text_among(of, &mut Vec::new())
    }

    /// Variables take their letters from their places in `named`, so that several types can share them.
    pub(crate) fn text_among(&self, of: Type, named: &mut Vec<Type>) -> String {
        let mut text = String::new();
        self.write(of, named, &mut text);
        text
    }

    fn write(&self, of: Type, named: &mut Vec<Type>, text: &mut String) {
        let of = self.resolve(of);
        let Node::Applied(head, parts) = self.node(of) else {
            let index = named.iter().position(|&known| known == of).unwrap_or_else(|| {
                named.push(of);
                named.len() - 1
            });
            text.push(char::from(b'a' + (index % 26) as u8));
            return text.extend(std::iter::repeat_n('\'', index / 26));
        };
        let mut parts = parts.clone();
        while *head == Head::Data(PAIR.data)
            && parts.len() < LONGEST_TEXT
            && let Some(rest) = self.parts(parts[parts.len() - 1], *head)
        {
            parts.pop();
            parts.extend(rest);
        }
        let name = match *head {
            Head::Int => "Int",
            Head::Function => "->",
            Head::Ref => "Ref",
            Head::Data(data) if data == PAIR.data && parts.len() > 2 => "Tuple",
            Head::Data(data) => &self.data[data].name,
        };
        if parts.is_empty() {
            return text.push_str(name);
        }
        text.extend(["(", name]);
        for part in parts {
            text.push(' ');
            if text.len() > LONGEST_TEXT {
                text.push('…');
                break;
            }
            self.write(part, named, text);
        }
        text.push(')');
    }
}
