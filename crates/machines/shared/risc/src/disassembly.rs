//! Instructions of one word as text.

use asmlab_core::{Address, Decoded};

/// Disassembles the first word. `decode` gives its mnemonic, its operands and where it jumps to.
pub fn disassemble<N: std::fmt::Display>(
    bytes: &[u8],
    decode: impl FnOnce(u32) -> Option<(N, Vec<String>, Option<Address>)>,
) -> Decoded {
    let Some(word) = bytes.first_chunk().copied().map(u32::from_le_bytes) else {
        let (text, encoding) = (format!(".insn 1, {:#04x}", bytes[0]), format!("{:02x}", bytes[0]));
        return Decoded { text, size: 1, encoding, ..Decoded::default() };
    };
    let (text, target) = match decode(word) {
        None => (format!(".insn {word:#010x}"), None),
        Some((name, operands, target)) if operands.is_empty() => (name.to_string(), target),
        Some((name, operands, target)) => (format!("{name:7} {}", operands.join(", ")), target),
    };
    Decoded { text, target, size: 4, encoding: format!("{word:08x}"), ..Decoded::default() }
}
