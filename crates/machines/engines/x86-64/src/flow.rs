//! A region as one function: its steps in the order of their indices, and the ways between them.
//!
//! Steps are taken off the fuel late. Each label has a number that is still owed on coming there, and a way to it pays
//! the difference, so most branches forward pay nothing.

use std::collections::BTreeMap;

use asmlab_steps::{Ending, Field, Interpreted, Register, SCRATCH, Source};
use asmlab_translator::{DATA, Job, Seen};

use crate::assembler::Operand::{self, Immediate, Memory};
use crate::assembler::{Arithmetic, Assembler, Condition, Host, Label, RAX, RCX, RDI, RDX, RSI, RSP};
use crate::floats::Floats;
use crate::memory::Checked;
use crate::native::{Table, interpret};
use crate::zones::{HOSTS, Zones};

/// It points this far past the first register, so that a byte reaches the most of them.
const CPU: Host = 3;
const CPU_BIAS: i32 = 128;
/// It points to the first byte of the data.
pub(crate) const MEMORY: Host = 14;
const FUEL: Host = 15;
const KEPT_FOR_CALLER: [Host; 6] = [3, 5, 12, 13, 14, 15];

// The frame starts with the scratch registers.
const CALL: i32 = 64;
const CODE: i32 = 72;
pub(crate) const SPARE: Operand = Memory(RSP, None, 80);
const FRAME_SIZE: i32 = 88;

const RETURN: u8 = 0xc3;
const ADDRESS_IN_RAX: [u8; 3] = [0x48, 0x8d, 0x05];
// Parts of the opcode FF.
const CALL_THROUGH: u8 = 2;
const JUMP: u8 = 4;

/// A loop that was recorded more often than this starts at a boundary.
const HOT_LOOP: u64 = 100;

pub(crate) const IS_ADDRESS: u64 = 1 << 32;

/// Rare code, which goes after all the rest.
type Aside<'j> = Box<dyn FnOnce(&mut Emitter<'j>) + 'j>;

/// What is known on the way from one label to the next.
#[derive(Default)]
pub(crate) struct Path {
    /// A register in memory whose value RAX has too.
    pub(crate) in_rax: Option<Register>,
    /// The last register that was given a constant.
    pub(crate) constant: Option<(Register, i64)>,
    /// The scratch registers that only stand for something else.
    pub(crate) aliases: [Option<Source>; 8],
    pub(crate) checked: Vec<Checked>,
    /// The bytes whose distance from [`MEMORY`] is in RCX.
    pub(crate) in_rcx: Option<Checked>,
    pub(crate) floats: Floats,
}

pub(crate) struct Emitter<'j> {
    pub(crate) job: Job<'j>,
    pub(crate) code: Assembler,
    pub(crate) path: Path,
    /// The bytes in a guest's integer. Where that is 4, the upper halves in the processor are made good only on leaving.
    pub(crate) word: usize,
    /// The step being emitted, and the label that gives it up if it has one yet.
    pub(crate) index: u32,
    giving_up: Option<Label>,
    owed: i32,
    zone: usize,
    zones: Zones,
    /// For each zone, the code that leaves with what is in RAX, and the subroutine that interprets the index there.
    services: Vec<[Label; 2]>,
    /// Each with what is owed there.
    labels: BTreeMap<u32, (Label, i32)>,
    asides: Vec<Aside<'j>>,
    missing: Label,
    /// The table's first address, its address and its length.
    table: (u32, usize, usize),
}

impl<'j> Emitter<'j> {
    /// The code, and the place of the function in it. It fills the table, which must then stay where it is.
    pub(crate) fn emit(job: Job<'j>, table: &mut Table) -> (Vec<u8>, usize) {
        let (mut code, zones) = (Assembler::default(), Zones::of(job.plan));
        let mut emitter = Self {
            job,
            path: Path::default(),
            word: if job.layout.is_wide { 8 } else { 4 },
            index: 0,
            giving_up: None,
            owed: 0,
            zone: 0,
            services: zones.all.iter().map(|_| [code.label(), code.label()]).collect(),
            labels: job.plan.entries.iter().map(|&index| (index, (code.label(), 0))).collect(),
            missing: code.label(),
            asides: Vec::new(),
            table: (table.first, table.places.as_ptr().expose_provenance(), table.places.len()),
            zones,
            code,
        };
        let function = emitter.frame();
        let mut steps = job.plan.steps.iter().peekable();
        while let Some((&index, seen)) = steps.next() {
            emitter.step(index, seen, steps.peek().map(|(next, _)| **next));
        }
        for &index in &job.plan.entries {
            let place = emitter.entry(index);
            table.places[(job.layout.text.address_of(index) - table.first) as usize / 2] = place as u32;
        }
        while let Some(aside) = emitter.asides.pop() {
            aside(&mut emitter);
        }
        (emitter.code.finish(), function)
    }

    /// The ways into and out of the function. Returns its place.
    fn frame(&mut self) -> usize {
        let done = self.code.label();
        self.code.bind(self.missing);
        self.code.address(4, RAX, Memory(RCX, None, self.table.0.cast_signed()));
        self.code.constant(RCX, IS_ADDRESS as i64);
        self.code.arithmetic(8, Arithmetic::Or, Operand::Register(RAX), Operand::Register(RCX));
        for zone in 0..self.services.len() {
            self.serve(zone, done);
        }
        self.code.bind(done);
        self.code.load(8, RDX, Operand::Register(RAX));
        self.make_good((0..SCRATCH).filter(|register| self.job.plan.written >> register & 1 != 0).collect());
        self.code.load(8, RAX, Operand::Register(FUEL));
        KEPT_FOR_CALLER
            .into_iter()
            .zip(0..)
            .for_each(|(host, place)| self.code.load(8, host, kept_at(place)));
        let size = Immediate(FRAME_SIZE + 8 * KEPT_FOR_CALLER.len() as i32);
        self.code.arithmetic(8, Arithmetic::Add, Operand::Register(RSP), size);
        self.code.raw(&[RETURN]);

        let function = self.code.here();
        self.code.arithmetic(8, Arithmetic::Sub, Operand::Register(RSP), size);
        for (host, place) in KEPT_FOR_CALLER.into_iter().zip(0..) {
            self.code.store(8, kept_at(place), Operand::Register(host));
        }
        self.code.address(8, CPU, Memory(RDI, None, self.job.layout.registers as i32 + CPU_BIAS));
        self.code.store(8, Memory(RSP, None, CALL), Operand::Register(RSI));
        self.code.load(8, FUEL, Operand::Register(RDX));
        self.code.constant(MEMORY, self.job.shape.regions[DATA].host as i64);
        self.code.relative(&ADDRESS_IN_RAX, self.missing);
        self.code.store(8, Memory(RSP, None, CODE), Operand::Register(RAX));
        self.cross(None, Some(0));
        self.code.instruction(4, &[0xff], JUMP, Operand::Register(RCX));
        function
    }

    fn serve(&mut self, zone: usize, done: Label) {
        let [leave, interpreter] = self.services[zone];
        self.code.bind(leave);
        self.cross(Some(zone), None);
        self.code.jump(done);

        self.code.bind(interpreter);
        self.cross(Some(zone), None);
        self.make_good(self.zones.all[zone].into_iter().flatten().collect());
        self.code.load(4, RSI, Operand::Register(RAX));
        self.code.load(8, RDI, Memory(RSP, None, CALL + 8));
        self.code.constant(RAX, interpret as *const () as i64);
        // A call needs the stack at a multiple of 16.
        self.code.arithmetic(8, Arithmetic::Sub, Operand::Register(RSP), Immediate(8));
        self.code.instruction(4, &[0xff], CALL_THROUGH, Operand::Register(RAX));
        self.code.arithmetic(8, Arithmetic::Add, Operand::Register(RSP), Immediate(8));
        self.cross(None, Some(zone));
        self.code.raw(&[RETURN]);
    }

    /// Gives registers in the processor their upper halves, if they need any. It spoils RCX.
    fn make_good(&mut self, registers: Vec<Register>) {
        let is_needed = self.job.layout.register_size > self.word;
        for register in registers.into_iter().filter(|_| is_needed) {
            let place = self.field(self.job.field_of(register));
            self.code.extend(8, RCX, 4, place, true);
            self.code.store(8, place, Operand::Register(RCX));
        }
    }

    pub(crate) fn field(&self, field: Field) -> Operand {
        Memory(CPU, None, self.job.offset(field) - self.job.layout.registers as i32 - CPU_BIAS)
    }

    /// Where a register is kept in this zone.
    pub(crate) fn home(&self, register: Register) -> Operand {
        match self.zones.all[self.zone].iter().position(|&resident| resident == Some(register)) {
            Some(place) => Operand::Register(HOSTS[place]),
            None if register >= SCRATCH => Memory(RSP, None, 8 * i32::from((register - SCRATCH) % 8)),
            None => self.field(self.job.field_of(register)),
        }
    }

    /// Moves from the registers of one zone to those of another. In none, all are in the processor.
    fn cross(&mut self, from: Option<usize>, to: Option<usize>) {
        let [from, to] = [from, to].map(|zone| zone.map_or([None; _], |zone| self.zones.all[zone]));
        let changes = || (0..HOSTS.len()).filter(|&place| from[place] != to[place]);
        for (host, register) in changes().filter_map(|place| Some((HOSTS[place], from[place]?))) {
            if self.job.plan.written >> register & 1 != 0 {
                self.code.store(self.word, self.field(self.job.field_of(register)), Operand::Register(host));
            }
        }
        for (host, register) in changes().filter_map(|place| Some((HOSTS[place], to[place]?))) {
            self.code.load(self.word, host, self.field(self.job.field_of(register)));
        }
    }

    /// The place that the table leads to for an entry.
    fn entry(&mut self, index: u32) -> usize {
        let (label, zone, place) = (self.labels[&index].0, self.zones.number_at(index), self.code.here());
        if zone == 0 {
            return self.code.place_of(label);
        }
        self.cross(Some(0), Some(zone));
        self.code.jump(label);
        place
    }

    /// The label of code that is emitted later, in the present zone.
    pub(crate) fn aside(&mut self, emit: impl FnOnce(&mut Self) + 'j) -> Label {
        let (label, zone, owed) = (self.code.label(), self.zone, self.owed);
        self.asides.push(Box::new(move |emitter| {
            (emitter.zone, emitter.owed) = (zone, owed);
            emitter.code.bind(label);
            emit(emitter);
        }));
        label
    }

    /// The label that leaves the current step to the interpreter.
    pub(crate) fn give_up(&mut self) -> Label {
        let index = self.index;
        let label = self.giving_up.unwrap_or_else(|| self.aside(move |emitter| emitter.leave(index)));
        *self.giving_up.insert(label)
    }

    pub(crate) fn give_up_if(&mut self, condition: Condition) {
        let label = self.give_up();
        self.code.jump_if(condition, label);
    }

    fn leave(&mut self, index: u32) {
        self.pay_down_to(0);
        self.code.constant(RAX, index.into());
        self.code.jump(self.services[self.zone][0]);
    }

    fn pay_down_to(&mut self, owed: i32) {
        if self.owed != owed {
            self.code.arithmetic(8, Arithmetic::Sub, Operand::Register(FUEL), Immediate(self.owed - owed));
        }
        self.owed = owed;
    }

    /// The same, and leaves before an index if the fuel has run out.
    fn pay_and_check(&mut self, owed: i32, index: u32) {
        self.code.arithmetic(8, Arithmetic::Sub, Operand::Register(FUEL), Immediate(self.owed - owed));
        self.owed = owed;
        let spent = self.aside(move |emitter| emitter.leave(index));
        self.code.jump_if(Condition::Negative, spent);
    }

    /// `following` is the step that is emitted after it.
    fn step(&mut self, index: u32, seen: &'j Seen, following: Option<u32>) {
        if let Some(&(label, owed)) = self.labels.get(&index) {
            if seen.count > HOT_LOOP && self.job.plan.checks.contains(&index) {
                self.code.align(16);
            }
            self.code.bind(label);
            (self.owed, self.path, self.zone) = (owed, Path::default(), self.zones.number_at(index));
        }
        (self.index, self.giving_up, self.path.aliases) = (index, None, [None; _]);
        let (length, next) = (seen.step.length as i32, index + seen.step.length);
        let is_checked = match seen.step.ending {
            Ending::Next => false,
            Ending::Branch(_, target) | Ending::Jump(target) | Ending::Call(target) => {
                self.job.plan.checks.contains(&target)
            }
            Ending::Indirect(_) => true,
        };
        if is_checked {
            self.pay_and_check(-length, index);
        }
        seen.step.actions.iter().for_each(|action| self.action(action));
        self.owed += length;
        let onward = match seen.step.ending {
            Ending::Next => next,
            Ending::Jump(target) | Ending::Call(target) => target,
            Ending::Branch(test, target) => {
                let label = self.edge(target);
                let condition = self.test(test);
                self.code.jump_if(condition, label);
                next
            }
            Ending::Indirect(address) => return self.jump_to(address, seen),
        };
        if self.job.plan.checks.contains(&onward) && (!is_checked || self.owed > 0) {
            self.pay_and_check(0, onward);
        }
        let is_adjacent = following == Some(onward);
        if !is_adjacent || self.labels.contains_key(&onward) || self.zones.number_at(onward) != self.zone {
            self.go(onward, is_adjacent);
        }
    }

    /// Pays what a way to a step has to, and gives its label. `None` if the region lacks it.
    fn prepare_for(&mut self, index: u32) -> Option<Label> {
        self.job.plan.steps.get(&index)?;
        let (label, owed) = *self.labels.entry(index).or_insert_with(|| (self.code.label(), self.owed));
        self.pay_down_to(owed);
        Some(label)
    }

    fn go(&mut self, index: u32, is_adjacent: bool) {
        let Some(label) = self.prepare_for(index) else { return self.leave(index) };
        self.cross(Some(self.zone), Some(self.zones.number_at(index)));
        if !is_adjacent {
            self.code.jump(label);
        }
    }

    /// Where a branch to an index leads.
    fn edge(&mut self, index: u32) -> Label {
        match self.prepare_for(index) {
            Some(label) if self.zones.number_at(index) == self.zone => label,
            _ => self.aside(move |emitter| emitter.go(index, false)),
        }
    }

    fn jump_to(&mut self, address: Source, seen: &Seen) {
        let (address, (first, table, length)) = (self.operand(address), self.table);
        self.code.load(4, RAX, address);
        for (target, _) in seen
            .successors(self.index)
            .filter(|(target, _)| self.job.plan.entries.contains(target))
            .collect::<Vec<_>>()
        {
            let (label, known) = (self.edge(target), self.job.layout.text.address_of(target).cast_signed());
            self.code.arithmetic(4, Arithmetic::Compare, Operand::Register(RAX), Immediate(known));
            self.code.jump_if(Condition::Equal, label);
        }
        self.cross(Some(self.zone), Some(0));
        self.code.address(4, RCX, Memory(RAX, None, first.cast_signed().wrapping_neg()));
        self.code.arithmetic(4, Arithmetic::Compare, Operand::Register(RCX), Immediate(2 * length as i32));
        self.code.jump_if(Condition::NotBelow, self.missing);
        self.code.test(RCX, 1);
        self.code.jump_if(Condition::NotEqual, self.missing);
        self.code.constant(RAX, table as i64);
        self.code.load(4, RAX, Memory(RAX, Some((RCX, 1)), 0));
        self.code.arithmetic(8, Arithmetic::Add, Operand::Register(RAX), Memory(RSP, None, CODE));
        self.code.instruction(4, &[0xff], JUMP, Operand::Register(RAX));
    }

    pub(crate) fn interpret(&mut self, Interpreted { index, reads, writes }: &Interpreted) {
        writes.iter().for_each(|&register| self.before_writing(register));
        self.make_good(reads.clone());
        let giving_up = self.give_up();
        self.call_interpreter(*index, giving_up);
        self.path = Path { aliases: self.path.aliases, ..Path::default() };
    }

    /// It spoils RAX, RCX and the host's floats.
    pub(crate) fn call_interpreter(&mut self, index: u32, otherwise: Label) {
        self.code.constant(RAX, index.into());
        self.code.relative(&[0xe8], self.services[self.zone][1]);
        self.code.test(RAX, 1);
        self.code.jump_if(Condition::Equal, otherwise);
    }
}

/// Where one of the caller's registers is kept.
fn kept_at(place: i32) -> Operand {
    Memory(RSP, None, FRAME_SIZE + 8 * place)
}
