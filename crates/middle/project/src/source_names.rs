//! What a file's name says about whether it is a source.

use asmlab_core::RawFile;

/// Those of assembly that no one machine owns.
const ASSEMBLY: [&str; 3] = ["s", "asm", "mac"];
/// Those of C, of what sources include, and rarer ones of assembly.
const OTHERS: [&str; 8] = ["c", "h", "inc", "lib", "i", "a80", "m68", "68k"];

/// Whether a file's name says that it is assembly, or a program in some machine's own language.
pub fn has_source_name(name: &str) -> bool {
    let file = RawFile::new(name, []);
    ASSEMBLY.contains(&&*file.extension()) || asmlab_registry::owner(&file).is_some()
}

/// The extensions of all that may be a program or a part of one.
pub fn source_extensions() -> impl Iterator<Item = &'static str> {
    let owned = asmlab_registry::targets().iter().flat_map(|it| it.facts().extensions.iter().copied());
    owned.chain(ASSEMBLY).chain(OTHERS)
}
