//! Programs in ELF files.

use asmlab_core::{AssembleOptions, Executable, ImageLimits, Program, RawFile};
use asmlab_elf::{ElfFile, Header, Original};
use asmlab_registry::{ELF_KINDS, ElfKind};

use crate::{Build, Project, Refusal};

impl Project<'_> {
    /// The program in an ELF file, which need not be among the project's files. The loader finds its sources.
    pub fn read_elf(&self, file: &RawFile) -> Result<Build, Refusal> {
        let (settings, kind) = (self.settings, kind_of(file)?);
        let (target, name) = (kind.target, &file.name);
        if let Some(asked) = settings.machine.filter(|asked| !kind.answers_to(*asked)) {
            return Err(format!("{name} is for {}, not for {}", target.name(), asked.name()).into());
        } else if settings.layout.is_some() {
            return Err("a layout is for sources, not for an ELF file".to_owned().into());
        }
        let options = settings.options_for(target, AssembleOptions::default())?;
        let elf = ElfFile::read(&file.bytes).map_err(|cause| format!("{name} {cause}"))?;
        let limits = target.abilities().image_limits;
        let mut program =
            match elf.assembled(file, self, limits).map_err(|cause| format!("{name} {cause}"))? {
                Some(program) if limits.is_some_and(|limits| contradicts(limits, &options, &program)) => {
                    return Err(
                        format!("{name} was assembled with another dialect, or without delay slots").into()
                    );
                }
                Some(program) => program,
                None => {
                    let mut program = elf.program(file, self);
                    // Compilers and GNU's assembler count on delay slots.
                    let options = AssembleOptions { delay_slots: target.facts().has_delay_slots, ..options };
                    limits.inspect(|limits| limits.complete(&mut program, &options));
                    kind.abi.inspect(|abi| elf.declare(&mut program, target, abi));
                    program
                }
            };
        program.space = target.facts().space;
        settings.set_up(&mut program)?;
        Ok(Build { target, program, diagnostics: Vec::new() })
    }
}

impl Build {
    /// The program as an ELF file. The names of its sources start from `folder`. The error is a cause, for a message.
    pub fn to_elf(&self, folder: &str) -> Result<Vec<u8>, String> {
        let Self { target, program, .. } = self;
        if let Some(Original(bytes)) = program.own.get() {
            return match ElfFile::read(bytes)?.entry() == program.entry {
                true => Ok(bytes.to_vec()),
                false => Err("a linked program keeps its start: leave out `--start`".to_owned()),
            };
        }
        let is_its = |kind: &&ElfKind| kind.target.name() == target.name();
        let lack = || format!("ELF files are for RISC-V, MIPS and the 68000, not for {}", target.name());
        let kind = ELF_KINDS.iter().find(is_its).ok_or_else(lack)?;
        let header = Header {
            machine: kind.number,
            flags: (kind.flags)(*target, program),
            is_wide: kind.is_wide,
            is_big_endian: target.facts().is_big_endian,
        };
        asmlab_elf::write(program, header, target.abilities().image_limits, folder)
    }

    /// What a memory image holds of a linked program, which may copy its data to where that is used.
    pub fn linked_image(&self) -> Option<Program> {
        let (_, Original(bytes)) = Executable::of(&self.program).zip(self.program.own.get())?;
        let segments = ElfFile::read(bytes).ok()?.image();
        Some(Program { segments, entry: self.program.entry, space: self.program.space, ..Program::default() })
    }
}

/// Whether `options` ask for something that a program was not assembled with.
fn contradicts(limits: &dyn ImageLimits, options: &AssembleOptions, program: &Program) -> bool {
    let [usual, asked] = [&AssembleOptions::default(), options].map(|options| {
        let mut empty = Program::default();
        limits.complete(&mut empty, options);
        limits.record(&empty)
    });
    let recorded = limits.record(program);
    asked.iter().any(|line| !usual.contains(line) && !recorded.contains(line))
}

/// The machine that a file is for. The error is a cause, for a message.
pub(crate) fn kind_of(file: &RawFile) -> Result<&'static ElfKind, String> {
    let header = Header::read(&file.bytes).map_err(|cause| format!("{} {cause}", file.name))?;
    let fits = |kind: &&ElfKind| {
        (kind.number, kind.is_wide, kind.target.facts().is_big_endian)
            == (header.machine, header.is_wide, header.is_big_endian)
    };
    let Some(kind) = ELF_KINDS.iter().find(fits) else {
        return Err(format!(
            "{} is for {}: asmlab runs ELF files for RISC-V and MIPS32",
            file.name,
            header.processor()
        ));
    };
    match (kind.lack)(header.flags) {
        Some(lack) => Err(format!("{} is for {lack}", file.name)),
        None => Ok(kind),
    }
}
