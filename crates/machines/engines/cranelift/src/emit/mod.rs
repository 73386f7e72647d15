//! A region as one function of Cranelift's: its blocks, and the ways between them.
//!
//! Code is emitted along each path from a join to the next, with what is known on that path in a [`State`].

mod floats;
mod integers;
mod memory;
mod state;

use std::collections::BTreeMap;

use asmlab_steps::{Action, Ending, Field, Packing, Source};
use asmlab_translator::Job;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{
    AbiParam, Block, BlockArg, Function, InstBuilder, JumpTableData, MemFlagsData, SigRef, Signature, Type,
    Value,
};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};

use self::state::State;
use crate::zones::{Plan, successors};

const TRUSTED: MemFlagsData = MemFlagsData::new().with_notrap();

/// What the function may count on.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'s> {
    pub(crate) job: Job<'s>,
    /// The entries' numbers, from 1. It must stay where it is.
    pub(crate) table: &'s [u16],
    /// Whether the host multiplies and adds in one instruction.
    pub(crate) has_fused: bool,
}

/// What a block that is yet to be filled does.
enum Task {
    Go(u32),
    /// It returns to the interpreter, before an index.
    Leave(u32),
}

struct Emitter<'e> {
    builder: FunctionBuilder<'e>,
    plan: &'e Plan<'e>,
    around: Surroundings<'e>,
    /// The type of a guest's integer.
    word: Type,
    cpu: Value,
    memory: Value,
    call: Value,
    interpreter: SigRef,
    /// Each takes the fuel and its zone's residents.
    joins: BTreeMap<u32, Block>,
    /// These two take an index and the fuel, with all registers in memory.
    dispatch: Block,
    exit: Block,
    tasks: Vec<(Block, State, Task)>,
    state: State,
    /// The step being emitted, the state before it, and the block that gives it up if it has one yet.
    index: u32,
    before: State,
    giving_up: Option<Block>,
}

fn arguments(values: impl IntoIterator<Item = Value>) -> Vec<BlockArg> {
    values.into_iter().map(BlockArg::Value).collect()
}

pub(crate) fn function(into: &mut Function, host: TargetFrontendConfig, plan: &Plan, around: Surroundings) {
    let signature = |takes: &[Type], gives| Signature {
        params: takes.iter().copied().map(AbiParam::new).collect(),
        returns: vec![AbiParam::new(gives)],
        call_conv: host.default_call_conv,
    };
    into.signature = signature(&[I64; 4], I64);
    let mut context = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(into, &mut context);
    let word = if around.job.layout.is_wide { I64 } else { I32 };
    let mut block_taking = |types: Vec<Type>| {
        let block = builder.create_block();
        types.into_iter().for_each(|kind| _ = builder.append_block_param(block, kind));
        block
    };
    let [start, dispatch, exit] = [vec![I64; 4], vec![I32, I64], vec![I32, I64]].map(&mut block_taking);
    let join = |&index: &u32| {
        (index, block_taking([vec![I64], vec![word; plan.zone(index).residents.len()]].concat()))
    };
    let joins = plan.joins.iter().map(join).collect();
    let [cpu, memory, call, fuel] = std::array::from_fn(|place| builder.block_params(start)[place]);
    let (interpreter, state) = (builder.import_signature(signature(&[I64, I32], I32)), State::new(fuel));
    let (tasks, index, before, giving_up) = (Vec::new(), 0, state.clone(), None);
    let mut emitter = Emitter {
        builder,
        plan,
        around,
        word,
        cpu,
        memory,
        call,
        interpreter,
        joins,
        dispatch,
        exit,
        tasks,
        state,
        index,
        before,
        giving_up,
    };
    emitter.all(start);
    emitter.builder.seal_all_blocks();
    emitter.builder.finalize(host);
}

impl Emitter<'_> {
    fn all(&mut self, start: Block) {
        self.builder.switch_to_block(start);
        let pc = self.offset(Field { offset: self.around.job.layout.pc, size: 4 });
        let first = self.builder.ins().load(I32, TRUSTED, self.cpu, pc);
        self.builder.ins().jump(self.dispatch, &arguments([first, self.state.fuel]));
        self.dispatcher();
        for (index, block) in self.joins.clone() {
            self.join(index, block);
            self.finish_tasks();
        }
        self.builder.switch_to_block(self.exit);
        self.builder.set_cold_block(self.exit);
        let [index, fuel] = [0, 1].map(|place| self.builder.block_params(self.exit)[place]);
        self.builder.ins().store(TRUSTED, index, self.cpu, pc);
        self.builder.ins().return_(&[fuel]);
    }

    /// Goes to the entry at any index, if there is one and fuel is left.
    fn dispatcher(&mut self) {
        self.builder.switch_to_block(self.dispatch);
        let [index, fuel] = [0, 1].map(|place| self.builder.block_params(self.dispatch)[place]);
        let [look_up, missing] = [(); 2].map(|()| self.builder.create_block());
        let first = self.constant(I32, self.plan.entries.first().copied().unwrap_or(0).into());
        let place = self.builder.ins().isub(index, first);
        let is_listed =
            self.builder.ins().icmp_imm_s(IntCC::UnsignedLessThan, place, self.around.table.len() as i64);
        let has_fuel = self.builder.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, fuel, 0);
        self.unless(has_fuel, missing);
        self.builder.ins().brif(is_listed, look_up, &[], missing, &[]);

        self.builder.switch_to_block(look_up);
        let (place, table) =
            (self.builder.ins().uextend(I64, place), self.constant(I64, self.around.table.as_ptr() as i64));
        let distance = self.builder.ins().iadd(place, place);
        let address = self.builder.ins().iadd(table, distance);
        let number = self.builder.ins().uload16(I32, TRUSTED, address, 0);
        let mut blocks = vec![missing];
        blocks.extend(self.plan.entries.iter().map(|&entry| self.later(State::new(fuel), Task::Go(entry))));
        let calls: Vec<_> =
            blocks.into_iter().map(|block| self.builder.func.dfg.block_call(block, &[])).collect();
        let otherwise = self.builder.func.dfg.block_call(missing, &[]);
        let table = self.builder.create_jump_table(JumpTableData::new(otherwise, &calls));
        self.builder.ins().br_table(number, table);

        self.builder.switch_to_block(missing);
        self.builder.set_cold_block(missing);
        self.builder.ins().jump(self.exit, &arguments([index, fuel]));
        self.finish_tasks();
    }

    fn join(&mut self, index: u32, block: Block) {
        self.builder.switch_to_block(block);
        self.mark_if_cold(block, index);
        let residents = &self.plan.zone(index).residents;
        self.state = State::at_join(self.builder.block_params(block), residents, self.plan.written);
        self.state.laps = (index, self.plan.extra_laps.get(&index).copied().unwrap_or(0));
        if self.plan.checks.contains(&index) {
            let has_fuel = self.builder.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, self.state.fuel, 0);
            let spent = self.later(self.state.clone(), Task::Leave(index));
            self.unless(has_fuel, spent);
        }
        if let Some(next) = self.step(index) {
            self.go(next);
        }
    }

    fn mark_if_cold(&mut self, block: Block, index: u32) {
        if self.plan.steps.get(&index).is_none_or(|seen| seen.count == 0) {
            self.builder.set_cold_block(block);
        }
    }

    fn later(&mut self, state: State, task: Task) -> Block {
        let block = self.builder.create_block();
        match task {
            Task::Go(index) => self.mark_if_cold(block, index),
            Task::Leave(_) => self.builder.set_cold_block(block),
        }
        self.tasks.push((block, state, task));
        block
    }

    fn finish_tasks(&mut self) {
        while let Some((block, state, task)) = self.tasks.pop() {
            self.builder.switch_to_block(block);
            self.state = state;
            match task {
                Task::Go(index) => self.go(index),
                Task::Leave(index) => self.leave(index),
            }
        }
    }

    /// Goes on in a new block if `holds` does, and else to `otherwise`.
    fn unless(&mut self, holds: Value, otherwise: Block) {
        let onward = self.builder.create_block();
        self.builder.ins().brif(holds, onward, &[], otherwise, &[]);
        self.continue_in(onward);
    }

    /// The opposite of [`Emitter::unless`].
    fn when(&mut self, holds: Value, then: Block) {
        let onward = self.builder.create_block();
        self.builder.ins().brif(holds, then, &[], onward, &[]);
        self.continue_in(onward);
    }

    fn continue_in(&mut self, block: Block) {
        if self.builder.current_block().is_some_and(|current| self.builder.func.layout.is_cold(current)) {
            self.builder.set_cold_block(block);
        }
        self.builder.switch_to_block(block);
    }

    /// The block that leaves the current step to the interpreter.
    fn give_up(&mut self) -> Block {
        let block =
            self.giving_up.unwrap_or_else(|| self.later(self.before.clone(), Task::Leave(self.index)));
        *self.giving_up.insert(block)
    }

    fn leave(&mut self, index: u32) {
        let index = self.constant(I32, index.into());
        self.leave_for(self.exit, index);
    }

    fn leave_for(&mut self, block: Block, index: Value) {
        self.put_away_all_but(&[]);
        self.pay();
        self.builder.ins().jump(block, &arguments([index, self.state.fuel]));
    }

    /// Emits the path from an index to its end.
    fn go(&mut self, mut index: u32) {
        loop {
            if self.state.runs_through(index) {
                self.state.laps.1 -= 1;
            } else if let Some(&join) = self.joins.get(&index) {
                let arguments = self.prepare_for(index);
                self.builder.ins().jump(join, &arguments);
                return;
            }
            if !self.plan.steps.contains_key(&index) {
                return self.leave(index);
            }
            let Some(next) = self.step(index) else { return };
            index = next;
        }
    }

    fn prepare_for(&mut self, join: u32) -> Vec<BlockArg> {
        let residents = &self.plan.zone(join).residents;
        self.put_away_all_but(residents);
        self.pay();
        let fuel = self.state.fuel;
        arguments([fuel].into_iter().chain(residents.iter().map(|&it| self.get(Source::Register(it)))))
    }

    /// A way to an index. That is the join itself, where nothing has to be done on the way.
    fn edge(&mut self, to: u32) -> (Block, Vec<BlockArg>) {
        match self.joins.get(&to).filter(|_| !self.state.runs_through(to)) {
            Some(&join) if self.state.suits(&self.plan.zone(to).residents) => (join, self.prepare_for(to)),
            _ => (self.later(self.state.clone(), Task::Go(to)), Vec::new()),
        }
    }

    /// Returns the index that follows, unless the block has ended.
    fn step(&mut self, index: u32) -> Option<u32> {
        let seen = &self.plan.steps[&index];
        (self.index, self.before, self.giving_up) = (index, self.state.clone(), None);
        seen.step.actions.iter().for_each(|action| self.action(action));
        self.put_away_all_but(&self.plan.zone(index).residents);
        self.state.owed += seen.step.length;
        let next = index + seen.step.length;
        match seen.step.ending {
            Ending::Next => return Some(next),
            Ending::Jump(target) | Ending::Call(target) => return Some(target),
            Ending::Branch(test, target) => {
                let ((taken, its_arguments), (passed, other_arguments)) =
                    (self.edge(target), self.edge(next));
                let holds = self.test(test);
                self.builder.ins().brif(holds, taken, &its_arguments, passed, &other_arguments);
            }
            Ending::Indirect(address) => self.jump_to(address, &Vec::from_iter(successors(index, seen))),
        }
        None
    }

    fn jump_to(&mut self, address: Source, likely: &[u32]) {
        let (address, text) = (self.get(address), &self.around.job.layout.text);
        let address = self.resized(address, I32, false);
        self.pay();
        for &target in likely.iter().filter(|target| self.joins.contains_key(target)).collect::<Vec<_>>() {
            let ((block, arguments), onward) = (self.edge(target), self.builder.create_block());
            let known = self.constant(I32, text.address_of(target).into());
            let is_it = self.builder.ins().icmp(IntCC::Equal, address, known);
            self.builder.ins().brif(is_it, block, &arguments, onward, &[]);
            self.continue_in(onward);
        }
        let first = self.constant(I32, text.base.into());
        let distance = self.builder.ins().isub(address, first);
        let index = match &text.packing {
            Some(packing) => self.packed_index(packing, address, distance),
            None => {
                // Rotating makes a misaligned address an index that is far too large.
                let two = self.constant(I32, 2);
                self.builder.ins().rotr(distance, two)
            }
        };
        self.leave_for(self.dispatch, index);
    }

    /// As [`asmlab_steps::Text::index_of`].
    fn packed_index(&mut self, packing: &Packing, address: Value, distance: Value) -> Value {
        let [one, mark] = [1, Packing::STRAY].map(|number| self.constant(I32, number.into()));
        let [place, half] = [distance, address].map(|value| self.builder.ins().ushr(value, one));
        let stray = self.builder.ins().bor(half, mark);
        let is_listed =
            self.builder.ins().icmp_imm_s(IntCC::UnsignedLessThan, place, packing.indices.len() as i64);
        let [look_up, found] = [(); 2].map(|()| self.builder.create_block());
        self.builder.ins().brif(is_listed, look_up, &[], found, &arguments([stray]));
        self.continue_in(look_up);
        let [table, size] = [packing.indices.as_ptr() as i64, 4].map(|number| self.constant(I64, number));
        let place = self.builder.ins().uextend(I64, place);
        let offset = self.builder.ins().imul(place, size);
        let entry = self.builder.ins().iadd(table, offset);
        let index = self.builder.ins().load(I32, TRUSTED, entry, 0);
        self.builder.ins().jump(found, &arguments([index]));
        self.continue_in(found);
        self.builder.append_block_param(found, I32)
    }

    fn action(&mut self, action: &Action) {
        let (to, value) = match *action {
            Action::Copy { to, from } => (to, self.get(from)),
            Action::CopyIf { to, from, test } => {
                let (holds, new, old) = (self.test(test), self.get(from), self.get(Source::Register(to)));
                (to, self.builder.ins().select(holds, new, old))
            }
            Action::Compute { to, operator, operands, is_narrow } => {
                (to, self.compute(operator, operands, is_narrow))
            }
            Action::Compare { to, test } => (to, self.test(test)),
            Action::GiveUpIf(test) => {
                let (holds, block) = (self.test(test), self.give_up());
                return self.when(holds, block);
            }
            Action::Load { to, at, is_signed } => (to, self.load(at, is_signed)),
            Action::Store { from, at } => return self.store(from, at),
            Action::LoadFloat { to, at } => return self.load_float(to, at),
            Action::StoreFloat { from, at } => return self.store_float(from, at),
            Action::Read { to, from } => (to, self.read(from)),
            Action::Write { from, to } => return self.write(from, to),
            Action::Float { to, operation, operands, index } => {
                return self.float(to, operation, operands, index);
            }
            Action::CompareFloats { to, comparison, operands } => {
                (to, self.compare_floats(comparison, operands))
            }
            Action::Interpret(ref instruction) => return self.interpret(instruction),
        };
        let value = self.resized(value, self.word, false);
        self.state.set(to, value);
    }
}
