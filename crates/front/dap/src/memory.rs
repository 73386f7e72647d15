//! Memory, as bytes and as instructions.

use asmlab_core::{Address, Line, Subject};
use asmlab_debug::{Debugger, Instruction};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::Answer;
use crate::debuggee::Debuggee;
use crate::sources::reference;

const MOST_BYTES: usize = 1 << 20;
const MOST_INSTRUCTIONS: usize = 1 << 16;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Stretch {
    memory_reference: String,
    offset: i64,
    count: usize,
    data: String,
    allow_partial: bool,
    instruction_offset: i64,
    instruction_count: usize,
}

/// It may lie outside of the memory.
pub(crate) fn address_of(debugger: &Debugger, reference: &str, offset: i64) -> Result<i64, String> {
    Ok(i64::from(debugger.address(reference)?).saturating_add(offset))
}

impl Debuggee {
    fn byte_at(&self, address: i64) -> Option<u8> {
        self.debugger.machine().peek(address.try_into().ok()?)
    }

    pub(crate) fn read_memory(&self, asked: Stretch) -> Answer {
        let start = address_of(&self.debugger, &asked.memory_reference, asked.offset)?;
        let mut all = (0..asked.count.min(MOST_BYTES) as i64)
            .map(|at| self.byte_at(start.saturating_add(at)))
            .peekable();
        let bytes = Vec::from_iter(std::iter::from_fn(|| all.next_if(Option::is_some)?));
        let (data, unreadable) = (BASE64_STANDARD.encode(bytes), all.take_while(Option::is_none).count());
        Ok(json!({ "address": format!("{:#x}", start.max(0)), "data": data, "unreadableBytes": unreadable }))
    }

    pub(crate) fn write_memory(&mut self, asked: Stretch) -> Answer {
        let start = address_of(&self.debugger, &asked.memory_reference, asked.offset)?;
        let bytes = BASE64_STANDARD
            .decode(&asked.data)
            .map_err(|error| format!("the data is not Base64: {error}"))?;
        let addresses = (0..bytes.len().min(MOST_BYTES) as i64).map(|at| start.saturating_add(at));
        let addresses = Vec::from_iter(addresses.take_while(|&address| self.byte_at(address).is_some()));
        if addresses.len() < bytes.len() && !asked.allow_partial {
            return Err(format!(
                "there is no memory to write at {:#x}",
                start.saturating_add(addresses.len() as i64)
            ));
        }
        for (&address, &byte) in addresses.iter().zip(&bytes) {
            self.debugger.edit(&Subject::Memory { address: address as Address, size: 1 }, byte.into())?;
        }
        self.show_screen(true);
        Ok(json!({ "bytesWritten": addresses.len() }))
    }

    /// The client counts on getting just as many as it asks for, so places with none are filled in.
    pub(crate) fn disassemble(&self, asked: Stretch) -> Answer {
        let (offset, count) = (asked.instruction_offset, asked.instruction_count);
        if count.max(offset.unsigned_abs() as usize) > MOST_INSTRUCTIONS {
            return Err(format!("at most {MOST_INSTRUCTIONS} instructions can be shown at once"));
        }
        let origin =
            address_of(&self.debugger, &asked.memory_reference, asked.offset)?.clamp(0, Address::MAX.into());
        let (before, skipped) = (offset.min(0).unsigned_abs() as usize, offset.max(0) as usize);
        let earlier = self.debugger.disassemble_before(origin as Address, before);
        let later = self.debugger.disassemble(origin as Address, skipped + count);
        let first = earlier.first().map_or(origin, |it| it.address.into());
        let last = later.last().map_or(origin - STRIDE, |it| it.address.into());
        let lead = (1..=(before - earlier.len()) as i64).rev().map(|back| Err(first - back * STRIDE));
        let tail = (1..).map(|on| Err(last + on * STRIDE));
        let all = lead.chain(earlier.iter().chain(&later).map(Ok)).chain(tail).skip(skipped).take(count);
        Ok(
            json!({ "instructions": Vec::from_iter(all.map(|it| it.map_or_else(absent, |it| self.instruction(it)))) }),
        )
    }

    fn instruction(&self, Instruction { address, encoding, text }: &Instruction) -> Value {
        let program = self.debugger.program();
        let line = Line::at(program, *address);
        json!({
            "address": reference(*address),
            "instructionBytes": encoding,
            "instruction": text,
            "symbol": program.describe(*address).filter(|name| !name.contains('+')),
            "location": line.map(|line| self.places.source(program, line.file)),
            "line": line.map(|line| self.places.number(line)),
        })
    }
}

/// How far apart the places that are filled in lie.
const STRIDE: i64 = 4;

/// VS Code leaves out those at -1.
fn absent(address: i64) -> Value {
    let address = Address::try_from(address).map_or("-1".to_owned(), reference);
    json!({ "address": address, "instruction": "(no instruction)", "presentationHint": "invalid" })
}
