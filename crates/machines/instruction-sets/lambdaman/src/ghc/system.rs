//! The GHC outside a game, as the tools see it: the first ghost of a small maze, in which nobody else moves.

use std::sync::Arc;
use std::time::Duration;

use asmlab_core::text::quoted;
use asmlab_core::{
    Abilities, Address, BootOptions, Budget, Clock, Effects, Fault, Host, Inspect, Machine, MemoryAccess,
    Pane, Program, Register, Snapshot, Stop, Stream,
};

use super::isa::{PC, REGISTERS};
use super::{Cpu, Event, Instruction, Opcode, Operand, Turn};
use crate::InstructionSet;
use crate::code_store::CodeStore;
use crate::game::{Board, Map};

const USUAL_HERTZ: u64 = 1_000_000;

#[derive(Clone)]
pub(super) struct System {
    program: Arc<Program>,
    code: Vec<Instruction>,
    cpu: Cpu,
    board: Board,
    turn: Turn,
    turns_left: u64,
    steps: u64,
    clock: Clock,
    /// The last instruction's address, the registers before it, and the byte that it wrote.
    last: (u8, [u8; 9], Option<u8>),
    warnings: Vec<Fault>,
    has_warned: bool,
}

impl System {
    /// The one argument is the number of turns.
    pub(super) fn boot(program: Arc<Program>, options: &BootOptions) -> Result<Self, String> {
        let turns = options.arguments.join(" ");
        let turns_left = if turns.is_empty() { Ok(1) } else { turns.parse() }
            .map_err(|_| format!("a ghost's one argument is a number of turns, not {}", quoted(&turns)))?;
        let mut cpu = Cpu::default();
        let turn = cpu.begin_turn(0);
        cpu.registers[usize::from(PC)] =
            program.entry.try_into().map_err(|_| "a ghost's addresses end at 255".to_owned())?;
        Ok(Self {
            code: Instruction::all_in(&program),
            program,
            cpu,
            board: Board::new(&Map::practice()),
            turn,
            turns_left,
            steps: 0,
            clock: Clock::new(options.hertz.unwrap_or(USUAL_HERTZ)),
            last: Default::default(),
            warnings: Vec::new(),
            has_warned: false,
        })
    }

    fn execute_one(&mut self, host: &mut dyn Host) -> Result<(), Fault> {
        let (address, before) = (self.cpu.pc(), self.cpu.registers);
        let instruction = self.code.get(usize::from(address));
        let written = instruction
            .filter(|it| it.opcode.has_destination())
            .and_then(|it| self.cpu.address(it.operands[0]));
        let result = self.cpu.step(&self.code, &self.board, &mut self.turn);
        if !matches!(result, Err(Event::OutOfSteps | Event::NoInstruction)) {
            self.steps += 1;
            self.last = (address, before, written);
        }
        match result {
            Ok(()) => {}
            Err(Event::Printed(address)) => {
                host.write(Stream::Output, (self.cpu.printed(&self.turn, address) + "\n").as_bytes());
            }
            Err(event) => {
                event.fault(self.last.0, address, self.code.len()).map_or(Ok(()), Err)?;
                if event == Event::OutOfSteps && !std::mem::replace(&mut self.has_warned, true) {
                    let message = "the turn ended after its 1024 instructions";
                    self.warnings.push(Fault::new(self.last.0.into(), message, "end it with `HLT`"));
                }
                self.end_turn(host);
            }
        }
        Ok(())
    }

    /// Adds the effects of the last instruction, which found the registers as they were `before`.
    fn note_effects(&self, effects: &mut Effects) {
        let (address, before, _) = self.last;
        let Instruction { opcode, operands } = self.code[usize::from(address)];
        effects.address = address.into();
        let mut touch = |operand: Operand, is_write: bool| {
            let cell = match operand {
                Operand::Register(PC) | Operand::Constant(_) => return,
                Operand::Register(register) if is_write => return effects.writes.insert(register),
                Operand::Register(register) => return effects.reads.insert(register),
                Operand::Memory(cell) => cell,
                Operand::Indirect(register) => {
                    effects.reads.insert(register);
                    before[usize::from(register)]
                }
            };
            effects.access(MemoryAccess { address: cell.into(), size: 1, is_write, register: None });
        };
        operands[usize::from(opcode == Opcode::Mov)..].iter().for_each(|&operand| touch(operand, false));
        if opcode.has_destination() {
            touch(operands[0], true);
        } else if let (Opcode::Int, Operand::Constant(number)) = (opcode, operands[0]) {
            // For each interrupt, how many registers it reads and how many it writes, counting from A.
            let registers = [(1, 0), (0, 2), (0, 0), (0, 1), (1, 2), (1, 2), (1, 2), (2, 1), (8, 0)];
            let (taken, given) = registers.get(usize::from(number)).copied().unwrap_or_default();
            effects.is_system_call = true;
            effects.reads.extend(0..taken);
            effects.writes.extend(0..given);
        }
    }

    fn end_turn(&mut self, host: &mut dyn Host) {
        if let Some(direction) = self.turn.wish {
            host.write(Stream::Output, format!("{}\n", direction.name()).as_bytes());
        }
        self.board.move_ghost(0, self.turn.wish);
        self.turns_left -= 1;
        if self.turns_left > 0 {
            self.turn = self.cpu.begin_turn(0);
        }
    }
}

impl Machine for System {
    fn run(&mut self, host: &mut dyn Host, budget: Budget) -> Stop {
        let last = self.clock.last_tick(self.steps, budget);
        // With no instructions, no limit on steps would end a great many turns.
        while self.turns_left > 0 && !self.code.is_empty() {
            if self.steps >= last || host.output_is_full() {
                return Stop::BudgetSpent;
            }
            if let Err(fault) = self.execute_one(host) {
                return Stop::Fault(fault.into());
            }
        }
        Stop::Halt
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    fn step(&mut self, host: &mut dyn Host, until: Option<Duration>, effects: &mut Effects) -> Stop {
        let steps = self.steps;
        let stop = self.run(host, Budget { steps: 1, until });
        if self.steps > steps {
            self.note_effects(effects);
        }
        stop
    }

    fn save(&self) -> Snapshot {
        // A guess at the practice maze, and at the longest program.
        Snapshot::new(self.clone(), 4096)
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.clone_from(snapshot.state());
    }

    fn now(&self) -> Duration {
        self.clock.time_at(self.steps)
    }

    fn wait(&mut self, time: Duration) {
        self.clock.wait(time);
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities { inspect: Some(self), ..Abilities::default() }
    }

    fn pc(&self) -> Address {
        self.cpu.pc().into()
    }

    fn registers(&self) -> Vec<Register> {
        let named = REGISTERS.into_iter().zip(self.cpu.registers);
        named.map(|(name, value)| Register::new(name, value.into(), 8)).collect()
    }

    fn set_register(&mut self, name: &str, value: u64) -> Option<()> {
        self.cpu.registers[REGISTERS.iter().position(|&own| own == name)?] = value as u8;
        Some(())
    }

    fn cell(&self, address: Address) -> Option<i64> {
        self.cpu.memory.get(address as usize).copied().map(i64::from)
    }

    fn set_cell(&mut self, address: Address, value: i64) -> Option<()> {
        *self.cpu.memory.get_mut(address as usize)? = asmlab_core::byte_of(value)?;
        Some(())
    }

    fn code_at(&self, address: Address) -> Vec<u8> {
        CodeStore::of(&self.program).get(address).unwrap_or_default().to_vec()
    }

    fn take_warnings(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.warnings)
    }
}

impl Inspect for System {
    fn panes(&self) -> Vec<Pane> {
        let (ghost, lambda_man) = (self.board.ghosts[0].position, self.board.lambda_man.position);
        let lines = vec![
            format!("ghost at ({}, {})", ghost.x, ghost.y),
            format!("Lambda-Man at ({}, {})", lambda_man.x, lambda_man.y),
            format!("direction asked for: {}", self.turn.wish.map_or("none", |wish| wish.name())),
        ];
        vec![Pane { title: "turn", lines, is_memory: false }]
    }

    fn trace_note(&self) -> Option<String> {
        let (_, before, written) = self.last;
        let registers = (0..usize::from(PC)).filter(|&index| before[index] != self.cpu.registers[index]);
        let registers = registers.map(|index| format!("{}={}", REGISTERS[index], self.cpu.registers[index]));
        let memory = written.map(|address| format!("[{address}]={}", self.cpu.memory[usize::from(address)]));
        Some(registers.chain(memory).collect::<Vec<_>>().join(" "))
    }
}
