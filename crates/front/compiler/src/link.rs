//! Linking objects with the parts of the library that they need, for the board that they are meant for.

use asmlab_core::RawFile;
use asmlab_project::Job;
use asmlab_riscv::Xlen;
use asmlab_riscv::toolchain::{self, Platform};
use object::{FileFlags, Object, ObjectSection, ObjectSymbol, SectionKind};

use crate::{Failure, Outcome, Runner, words};

/// For a program of functions that only tests call.
const EMPTY_MAIN: &str = "\n\t.text\n\t.weak main\nmain:\tli a0, 0\n\tret\n";
/// The bits of `e_flags` that say which floats are handed over in registers.
const FLOAT_CONVENTION: u32 = 6;

/// What the objects show.
#[derive(Default)]
struct Needs<'o> {
    defined: Vec<&'o str>,
    undefined: Vec<&'o str>,
    is_wide: bool,
    flags: u32,
    code: Vec<&'o [u8]>,
}

impl<'o> Needs<'o> {
    fn of(objects: &'o [RawFile]) -> object::Result<Self> {
        let mut needs = Self::default();
        for object in objects {
            let file = object::File::parse(&*object.bytes)?;
            for symbol in file.symbols() {
                let name = symbol.name()?;
                if symbol.is_undefined() {
                    needs.undefined.push(name);
                } else if symbol.is_global() || name == "tohost" {
                    needs.defined.push(name);
                }
            }
            for section in file.sections().filter(|section| section.kind() == SectionKind::Text) {
                needs.code.push(section.data()?);
            }
            if let FileFlags::Elf { e_flags, .. } = file.flags() {
                (needs.flags, needs.is_wide) = (e_flags.0, file.is_64());
            }
        }
        needs.undefined.retain(|name| !needs.defined.contains(name));
        Ok(needs)
    }

    fn convention(&self) -> String {
        let floats = ["", "f", "d", "q"][(self.flags & FLOAT_CONVENTION) as usize / 2];
        format!("{}{floats}", if self.is_wide { "lp64" } else { "ilp32" })
    }
}

pub(crate) fn link(
    job: &Job,
    objects: Vec<RawFile>,
    scripts: &[&RawFile],
    runner: &mut dyn Runner,
) -> Outcome<Vec<u8>> {
    let mut needs = Needs::of(&objects)
        .map_err(|error| Failure::Refused(format!("the compiler's output cannot be read: {error}")))?;
    let named_entry = scripts.iter().find_map(|script| entry_in(&script.text()));
    let entry = named_entry.as_deref().unwrap_or("_start");
    let (has_start, has_main) = (needs.defined.contains(&entry), needs.defined.contains(&"main"));
    if !(has_start || has_main || job.start_is_given) {
        return Err(Failure::Refused("the program has no `main`, and no global `_start`".to_owned()));
    }
    let is_bare =
        needs.defined.contains(&"tohost") || scripts.iter().any(|script| names_bare_memory(&script.text()));
    let uses_library = needs.undefined.iter().any(|name| !name.starts_with('_') && !name.starts_with("mem"));
    let platform = Platform::of(&needs.code, uses_library, is_bare);
    needs.undefined.extend((!has_start).then_some("_start"));
    let (xlen, width) = if needs.is_wide { (Xlen::Rv64, 64) } else { (Xlen::Rv32, 32) };
    let (installed, convention) = (runner.installed(), needs.convention());
    let has_floats = convention.ends_with('d');
    let mut library = toolchain::library_for(xlen, platform, has_floats, &needs.undefined, &needs.defined);
    // They do what no instruction does, such as arithmetic on `long double`. Not every compiler has them for both widths.
    let needs_helpers =
        needs.undefined.iter().any(|name| is_helper(name) && !library.contains(&format!("{name}:")));
    library.extend((!has_start && !has_main).then_some(EMPTY_MAIN));

    let mut inputs = objects.clone();
    if !library.is_empty() {
        let arguments =
            [installed.flags_for(&format!("rv{width}g"), &convention), words("-c asmlab-library.s")];
        let object = runner.run(&[RawFile::new("asmlab-library.s", library)], &arguments.concat())?;
        inputs.push(RawFile::new("asmlab-library.o", object));
    }
    // GCC chooses its helpers by this very spelling.
    let mut arguments =
        installed.flags_for(&format!("rv{width}ima{}", &"fd"[..float_letters(&convention)]), &convention);
    arguments.extend(words("-nostdlib -static -Wl,--build-id=none"));
    arguments.extend(words(if installed.is_clang {
        "-fuse-ld=lld -Wl,--no-dependent-libraries"
    } else {
        "-no-pie"
    }));
    arguments.extend(inputs.iter().map(|object| object.name.clone()));
    for script in scripts {
        arguments.extend(["-T".to_owned(), runner.script(script, &mut inputs)?]);
    }
    if scripts.is_empty() {
        inputs.push(RawFile::new("asmlab-link.ld", toolchain::linker_script(platform)));
        arguments.extend(words("-T asmlab-link.ld"));
    } else if !has_start {
        // Our start leaves gp alone, so the linker must not reach data through it.
        inputs.push(RawFile::new("asmlab-link.ld", toolchain::SCRIPT_DEFAULTS));
        arguments.extend(words("-T asmlab-link.ld -Wl,--no-relax,--entry=_start"));
    } else if named_entry.is_none() {
        arguments.extend(words("-Wl,--entry=_start"));
    }
    arguments.extend((needs_helpers && !installed.is_clang).then(|| "-lgcc".to_owned()));
    runner.run(&inputs, &arguments)
}

fn float_letters(convention: &str) -> usize {
    ["f", "d"].iter().position(|letter| convention.ends_with(letter)).map_or(0, |index| index + 1)
}

/// Whether a name is like those of libgcc, which end in the types that they work on.
fn is_helper(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    name.starts_with("__riscv_")
        || name.starts_with("__")
            && ["si", "di", "ti", "sf", "df", "tf", "sc", "dc", "tc"].iter().any(|it| stem.ends_with(it))
}

/// The symbol in a script's `ENTRY(...)`.
fn entry_in(script: &str) -> Option<String> {
    let inner = script.split("ENTRY").skip(1).find_map(|rest| rest.trim_start().strip_prefix('('))?;
    Some(inner.split(')').next()?.trim().trim_matches('"').to_owned())
}

/// Whether a script has an address in the memory of a bare board.
fn names_bare_memory(script: &str) -> bool {
    let numbers =
        script.split(|c: char| !c.is_ascii_alphanumeric()).filter_map(|word| word.strip_prefix("0x"));
    numbers
        .filter_map(|digits| u64::from_str_radix(digits, 16).ok())
        .any(|it| (0x8000_0000..0x9000_0000).contains(&it))
}
