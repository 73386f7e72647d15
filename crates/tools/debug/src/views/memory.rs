//! Memory in rows, by label and format.

use asmlab_core::{Address, Cell, Content, Executable, Subject};

use super::values::styled;
use super::{Format, Style};
use crate::Debugger;
use crate::expression::Expression;

const LONGEST_TEXT: u32 = 200;

/// A row of memory. A label always starts one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryRow {
    pub address: Address,
    pub label: Option<String>,
    pub items: Vec<String>,
    /// The cells that the items take up together.
    pub size: u32,
    /// Those cells as characters, where the items are hexadecimal.
    pub characters: String,
}

impl Debugger {
    /// Where a view of memory starts unless the user says: at the program's data. `None` if there is no memory.
    pub fn first_data(&self) -> Option<Address> {
        let data = self.program.placed.iter().find(|placed| placed.content != Some(Content::Code));
        let writable =
            Executable::of(&self.program).and_then(|it| it.parts.iter().rfind(|part| part.is_writable));
        let data = data.map(|placed| placed.address).or(writable.map(|part| part.memory.start as Address));
        let places = [data, Some(self.program.entry), Some(0)];
        let skipped = usize::from(self.program.space.code_is_apart);
        places.into_iter().flatten().skip(skipped).find(|&address| self.machine().cell(address).is_some())
    }

    /// Memory from the address that an expression gives, as far as there is any. The error is a cause.
    pub fn memory(&self, expression: &str, format: Format) -> Result<Vec<MemoryRow>, String> {
        let scope = self.scope();
        let start = Expression::parse(expression, scope)?.address(scope)?;

        let usual = if self.program.space.is_decimal { Style::Decimal } else { Style::Hexadecimal };
        let style = format.style.unwrap_or(usual);
        let size = match style {
            _ if self.program.space.cell != Cell::Byte => 1,
            Style::Character | Style::Text | Style::Instruction => 1,
            Style::Float => format.size.filter(|&size| size == 8).unwrap_or(4),
            Style::Address => format.size.unwrap_or(self.program.space.pointer_size()),
            _ => format.size.unwrap_or_else(|| scope.usual_size(start)),
        };
        let in_a_row = match style {
            Style::Text | Style::Instruction => 1,
            Style::Address | Style::Binary => 2,
            _ => (16 / size as usize).min(8),
        };
        let (mut rows, mut next) = (Vec::<MemoryRow>::new(), Some(start));
        for _ in 0..format.count.unwrap_or(if in_a_row == 1 { 1 } else { 2 * in_a_row }) {
            let Some(address) = next else { break };
            let Some((item, size)) = self.memory_item(address, size, style, format) else { break };
            let label = self.label_at(address, style);
            if label.is_some() || rows.last().is_none_or(|row| row.items.len() == in_a_row) {
                rows.push(MemoryRow { address, label, ..MemoryRow::default() });
            }
            let Some(row) = rows.last_mut() else { break };
            row.items.push(item);
            row.size += size;
            if style == Style::Hexadecimal {
                let bytes = (0..size).filter_map(|offset| self.machine().peek(address + offset));
                row.characters
                    .extend(bytes.map(|byte| if (32..127).contains(&byte) { byte.into() } else { '.' }));
            }
            next = address.checked_add(size);
        }
        if rows.is_empty() {
            return Err(format!("there is no memory at {}", self.program.space.literal(start)));
        }
        Ok(rows)
    }

    fn label_at(&self, address: Address, style: Style) -> Option<String> {
        let is_apart = self.program.space.code_is_apart && style != Style::Instruction;
        let names = if is_apart { &self.program.variables } else { &self.program.symbols };
        names.iter().find(|symbol| symbol.address == address).map(|symbol| symbol.name.clone())
    }

    /// With the cells that it takes up.
    fn memory_item(
        &self,
        address: Address,
        size: u32,
        style: Style,
        format: Format,
    ) -> Option<(String, u32)> {
        let machine = self.machine();
        match style {
            Style::Instruction => {
                self.instruction_at(address).map(|(it, next)| (it.text, next.wrapping_sub(address)))
            }
            Style::Text => {
                machine.peek(address)?;
                let all = (0..LONGEST_TEXT).map_while(|offset| machine.peek(address.checked_add(offset)?));
                let bytes: Vec<u8> = all.take_while(|&byte| byte != 0).collect();
                let is_cut = bytes.len() as u32 == LONGEST_TEXT;
                let text = format!("\"{}\"{}", bytes.escape_ascii(), if is_cut { "…" } else { "" });
                Some((text, bytes.len() as u32 + u32::from(!is_cut)))
            }
            _ if self.program.space.cell != Cell::Byte => {
                let is_blank = machine.abilities().inspect.is_some_and(|it| it.is_blank(address));
                let word = self.program.space.cell.text(machine.cell(address)?);
                Some((if is_blank { "---".to_owned() } else { word }, 1))
            }
            _ => {
                let value = self.scope().value_of(&Subject::Memory { address, size }).ok()?;
                // Bytes that nobody asked to see with a sign have none.
                let style =
                    if format.style.is_none() && style == Style::Decimal { Style::Unsigned } else { style };
                Some((styled(value, style, self.scope()), size))
            }
        }
    }
}
