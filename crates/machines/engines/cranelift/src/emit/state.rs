//! The guest's registers along a path: which are in values, and which of those are newer than the processor's.

use asmlab_steps::{Field, Interpreted, Register, SCRATCH, Source};
use asmlab_translator::interpret;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, Type, Value};

use super::memory::Checked;
use super::{Emitter, TRUSTED};

#[derive(Clone)]
pub(super) struct State {
    values: [Option<Value>; SCRATCH as usize + 8],
    /// A bit for each register whose value the processor lacks.
    unsaved: u64,
    /// The spare steps, and those that have yet to be taken off them.
    pub(super) fuel: Value,
    pub(super) owed: u32,
    /// The join that this path may yet run through, and how often.
    pub(super) laps: (u32, u32),
    pub(super) checked: Vec<Checked>,
    /// The floats that are in values. The processor has them too.
    pub(super) floats: Vec<(Field, Value)>,
}

fn bits(registers: &[Register]) -> u64 {
    registers.iter().fold(0, |all, register| all | 1 << register)
}

impl State {
    pub(super) fn new(fuel: Value) -> Self {
        Self { values: [None; _], unsaved: 0, fuel, owed: 0, laps: (0, 0), checked: vec![], floats: vec![] }
    }

    /// `written` has a bit for each register that may have changed on any way here.
    pub(super) fn at_join(parameters: &[Value], residents: &[Register], written: u64) -> Self {
        let mut state = Self::new(parameters[0]);
        residents.iter().zip(&parameters[1..]).for_each(|(&register, &value)| state.set(register, value));
        state.unsaved &= written;
        state
    }

    pub(super) fn set(&mut self, register: Register, value: Value) {
        self.values[usize::from(register)] = Some(value);
        self.unsaved |= 1u64.unbounded_shl(register.into());
    }

    pub(super) fn runs_through(&self, join: u32) -> bool {
        self.laps.0 == join && self.laps.1 > 0
    }

    /// Whether a join with these residents can be gone to without a load or a store.
    pub(super) fn suits(&self, residents: &[Register]) -> bool {
        self.unsaved & !bits(residents) == 0
            && residents.iter().all(|&it| self.values[usize::from(it)].is_some())
    }

    pub(super) fn forget_floats_in(&mut self, field: Field) {
        // A single's box lies just above it.
        self.floats.retain(|(own, _)| own.offset + 8 <= field.offset || field.offset + 8 <= own.offset);
    }
}

pub(super) fn integer_of_size(size: usize) -> Type {
    Type::int_with_byte_size(size as u16).unwrap_or(I64)
}

impl Emitter<'_> {
    pub(super) fn offset(&self, field: Field) -> i32 {
        self.around.job.offset(field)
    }

    pub(super) fn get(&mut self, source: Source) -> Value {
        match source {
            Source::Constant(number) => self.constant(self.word, number),
            Source::Register(register) => {
                let known = self.state.values[usize::from(register)];
                let value = known.unwrap_or_else(|| {
                    self.read(Field {
                        size: self.word.bytes() as usize,
                        ..self.around.job.field_of(register)
                    })
                });
                *self.state.values[usize::from(register)].insert(value)
            }
        }
    }

    pub(super) fn read(&mut self, field: Field) -> Value {
        let offset = self.offset(field);
        self.builder.ins().load(integer_of_size(field.size), TRUSTED, self.cpu, offset)
    }

    pub(super) fn write(&mut self, from: Source, to: Field) {
        self.state.forget_floats_in(to);
        self.write_plainly(from, to);
    }

    fn write_plainly(&mut self, from: Source, to: Field) {
        let (value, offset) = (self.get(from), self.offset(to));
        let value = self.resized(value, integer_of_size(to.size), true);
        self.builder.ins().store(TRUSTED, value, self.cpu, offset);
    }

    pub(super) fn put_away_all_but(&mut self, kept: &[Register]) {
        self.put_away(!bits(kept));
    }

    fn put_away(&mut self, registers: u64) {
        let due = registers & self.state.unsaved;
        for register in (0..SCRATCH).filter(|register| due >> register & 1 != 0) {
            self.write_plainly(Source::Register(register), self.around.job.field_of(register));
        }
        self.state.unsaved &= !registers;
    }

    /// Takes the steps so far off the fuel.
    pub(super) fn pay(&mut self) {
        if let owed @ 1.. = std::mem::take(&mut self.state.owed) {
            let owed = self.constant(I64, owed.into());
            self.state.fuel = self.builder.ins().isub(self.state.fuel, owed);
        }
    }

    pub(super) fn interpret(&mut self, Interpreted { index, reads, writes }: &Interpreted) {
        self.put_away(bits(reads));
        self.call_interpreter(*index);
        self.state.floats.clear();
        self.state.unsaved &= !bits(writes);
        writes.iter().for_each(|&register| self.state.values[usize::from(register)] = None);
    }

    pub(super) fn call_interpreter(&mut self, index: u32) {
        let (function, index) =
            (self.constant(I64, interpret as *const () as i64), self.constant(I32, index.into()));
        let call = self.builder.ins().call_indirect(self.interpreter, function, &[self.call, index]);
        let (has_run, block) = (self.builder.inst_results(call)[0], self.give_up());
        self.unless(has_run, block);
    }
}
