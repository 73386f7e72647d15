//! The names of functions, objects and labels, and the memory that each stands for.

use asmlab_core::{Content, Extent, Symbol};
use object::elf;

use super::{ElfFile, RawSymbol, text_of};

impl RawSymbol<'_> {
    /// Whether a person gave it its name. Assemblers mark code and data with `$x` and `$d`, and number their own labels.
    fn is_named(&self) -> bool {
        let kinds = [elf::STT_NOTYPE, elf::STT_OBJECT, elf::STT_FUNC, elf::STT_GNU_IFUNC];
        kinds.contains(&self.kind) && !matches!(self.name, [] | [b'$', ..] | [b'.', b'L', ..])
    }

    /// The lower, the likelier it is to be the name that people use: `puts`, and not `_IO_puts`.
    fn rank(&self) -> impl Ord {
        let underscores = self.name.iter().take_while(|&&byte| byte == b'_').count();
        (self.size == 0, self.section.is_none(), underscores, self.binding == elf::STB_LOCAL, self.name.len())
    }
}

impl ElfFile<'_> {
    /// The symbols by address, with the best name of each address first, and what those names cover.
    pub(super) fn names(&self) -> (Vec<Symbol>, Vec<Extent>) {
        let mut named: Vec<_> = self.symbols.iter().filter(|symbol| symbol.is_named()).collect();
        named.sort_by(|a, b| a.address.cmp(&b.address).then_with(|| a.rank().cmp(&b.rank())));
        let symbols = named.iter().map(|symbol| Symbol {
            name: text_of(symbol.name),
            address: symbol.address,
            global: symbol.binding != elf::STB_LOCAL,
        });
        (symbols.collect(), self.extents(&named))
    }

    /// A symbol covers its size, or if it states none, all up to the next one or the end of its section.
    fn extents(&self, named: &[&RawSymbol]) -> Vec<Extent> {
        let (mut extents, mut covered) = (Vec::<Extent>::new(), 0);
        for symbol in named {
            let start = u64::from(symbol.address);
            let Some(section) = symbol.section.map(|index| &self.sections[index]) else { continue };
            let is_taken =
                start < covered || extents.last().is_some_and(|last| last.address == symbol.address);
            if is_taken || !section.memory.contains(&start) {
                continue;
            }
            if let Some(last) = extents.last_mut() {
                last.size = last.size.min(symbol.address - last.address);
            }
            let room = section.memory.end.min(u32::MAX.into()) - start;
            covered = start + symbol.size.min(room);
            let is_code = section.is_executable && symbol.kind != elf::STT_OBJECT;
            extents.push(Extent {
                name: text_of(symbol.name),
                address: symbol.address,
                size: if symbol.size == 0 { room } else { symbol.size.min(room) } as u32,
                content: if is_code { Content::Code } else { Content::Data },
            });
        }
        extents
    }
}
