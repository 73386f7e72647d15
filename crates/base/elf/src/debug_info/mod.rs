//! The declarations of an executable. Only a debugger or a fault asks for them, so they are read at the first question.

mod entries;
mod places;
mod prologue;
mod types;
mod unwind;

use std::sync::{Arc, OnceLock};

use asmlab_core::{Address, Machine, Program, RegisterIndex, Subject, Target};
use asmlab_declarations::{
    Abi, Declarations, Frame, Function, Member, Object, RegisterNumber, Storage, Type, Variable,
};

use self::entries::Entries;
use self::places::Viewpoint;
use self::unwind::{Tables, Unwound};
use crate::{ElfFile, Header, Original};

/// How far out the first function with a source is looked for.
const DEEPEST_LIBRARY: usize = 64;

struct DebugInfo {
    file: Arc<[u8]>,
    header: Header,
    target: &'static dyn Target,
    abi: &'static Abi,
    /// Where the code of each row that has a source starts.
    lines: Vec<Address>,
    entries: OnceLock<Entries>,
    tables: OnceLock<Tables>,
    /// Where the machine has each register that DWARF has a number for.
    registers: OnceLock<Vec<Option<RegisterIndex>>>,
}

impl ElfFile<'_> {
    /// Gives [`Declarations`] to the program that was made of it.
    pub fn declare(&self, program: &mut Program, target: &'static dyn Target, abi: &'static Abi) {
        let Some(Original(file)) = program.own.get().cloned() else { return };
        let lines = program.placed.iter().map(|placed| placed.address).collect();
        let (entries, tables, registers) = Default::default();
        let info = DebugInfo { file, header: self.header, target, abi, lines, entries, tables, registers };
        program.own.set::<Box<dyn Declarations>>(Box::new(info));
    }
}

impl DebugInfo {
    fn entries(&self) -> &Entries {
        let read = |file| Entries::read(&file, &self.lines);
        self.entries.get_or_init(|| ElfFile::read(&self.file).map(read).unwrap_or_default())
    }

    fn tables(&self) -> &Tables {
        self.tables
            .get_or_init(|| ElfFile::read(&self.file).map(|file| Tables::read(&file)).unwrap_or_default())
    }

    fn register_index(&self, number: RegisterNumber, machine: &dyn Machine) -> Option<RegisterIndex> {
        let index = |number| {
            let name = self.target.register_named(&(self.abi.register)(number as RegisterNumber))?;
            Subject::register(machine, name)?.registers().iter().next()
        };
        *self.registers.get_or_init(|| (0..Abi::REGISTERS).map(index).collect()).get(usize::from(number))?
    }

    /// A frame of a declared function, with the entry of that.
    fn frame(
        &self,
        program: &Program,
        machine: &dyn Machine,
        frame: Option<usize>,
    ) -> Option<(Unwound, usize)> {
        let mut all = self.unwind(program, machine);
        let unwound = match frame {
            Some(number) => all.nth(number)?,
            None => all.take(DEEPEST_LIBRARY).find(|it| program.placed_at(it.address).is_some())?,
        };
        let &(_, function) = self.entries().function_at(unwound.address)?;
        Some((unwound, function))
    }
}

impl Declarations for DebugInfo {
    fn pointer_size(&self) -> u32 {
        self.header.address_size().into()
    }

    fn is_big_endian(&self) -> bool {
        self.header.is_big_endian
    }

    fn function_at(&self, address: Address) -> Option<&Function> {
        self.entries().function_at(address).map(|(function, _)| function)
    }

    fn frames(&self, program: &Program, machine: &dyn Machine, most: usize) -> Vec<Frame> {
        self.unwind(program, machine)
            .take(most)
            .map(|it| Frame { address: it.address, base: it.base })
            .collect()
    }

    fn declares(&self, name: &str) -> bool {
        self.entries().variable_names.contains(name)
    }

    fn find(
        &self,
        name: &str,
        program: &Program,
        machine: &dyn Machine,
        frame: Option<usize>,
    ) -> Option<Object> {
        let (entries, frame) = (self.entries(), self.frame(program, machine, frame));
        let own = frame.iter().flat_map(|(frame, function)| entries.visible(*function, frame.address));
        let local = own.rev().find(|&index| entries.name(index) == name);
        let found = local.or_else(|| entries.global(name, frame.as_ref().map(|&(_, function)| function)))?;
        Some(Viewpoint { info: self, machine, frame: frame.as_ref() }.object(found))
    }

    fn locals(&self, program: &Program, machine: &dyn Machine, frame: Option<usize>) -> Vec<Variable> {
        let Some(frame) = self.frame(program, machine, frame) else { return Vec::new() };
        let visible = self.entries().visible(frame.1, frame.0.address);
        Viewpoint { info: self, machine, frame: Some(&frame) }.variables(visible)
    }

    fn globals(&self, machine: &dyn Machine) -> Vec<Variable> {
        Viewpoint { info: self, machine, frame: None }.variables(self.entries().globals.clone())
    }

    fn result(&self, function: &Function, machine: &dyn Machine) -> Option<Object> {
        let (kind, word) = (function.result.clone(), self.pointer_size());
        let index = |number| self.register_index(number, machine);
        let storage = match kind {
            Type::Float { size } => {
                Storage::Register(index((self.abi.float_result)(self.header.flags, size)?)?)
            }
            _ if !kind.is_scalar() || kind.size() > 2 * word => return None,
            _ if kind.size() <= word => Storage::Register(index(self.abi.results[0])?),
            _ => {
                let half = |number| Some(self.bytes_of(machine.register_value(index(number)?), word));
                Storage::Bytes([half(self.abi.results[0])?, half(self.abi.results[1])?].concat())
            }
        };
        Some(Object::new(kind, storage))
    }

    fn entry_register(&self, machine: &dyn Machine) -> Option<Subject> {
        Subject::register(machine, self.target.register_named(&(self.abi.register)(self.abi.entry?))?)
    }

    fn members(&self, record: usize) -> Vec<Member> {
        self.entries().members(record)
    }

    fn type_named(&self, name: &str) -> Option<Type> {
        let entries = self.entries();
        Some(entries.type_at(Some(*entries.type_names.get(name)?), &|_| None))
    }
}
