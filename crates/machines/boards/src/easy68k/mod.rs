//! A board for the 68000: EASy68K's window, keyboard, mouse, timers and files.

mod controls;
mod effects;
mod explain;
mod run;
mod tasks;
mod timers;
mod window;

use std::sync::Arc;
use std::time::Duration;

use asmlab_core::{
    Abilities, Address, BootOptions, Budget, Caption, Clock, Console, Conventions, Effects, Facts, Fault,
    Flag, Flags, Follower, Frame, Host, Machine, Program, Register, RegisterIndex, Rules, Screen, Snapshot,
    Stop, Subroutines, byte_of,
};
use asmlab_m68k::cpu::{Cpu, SP};
use asmlab_m68k::isa::{self, MEMORY_SIZE, Op};
use asmlab_m68k::protection::memory_map;
use asmlab_m68k::{M68k, REGISTERS};

use self::controls::Controls;
use self::tasks::{OpenFiles, Typing};
use self::timers::Timers;
use self::window::{CharacterSet, Window};

/// EASy68K has no clock rate, and simply runs as fast as it can.
const USUAL_HERTZ: u64 = 20_000_000;
/// Where a subroutine returns to after [`Subroutines::call`]: far from both stacks and from any program.
const LANDING: Address = 0x00ef_fff0;

static FLAGS: Flags = Flags {
    register: "sr",
    all: &[
        Flag::new('X', 4, &["xf"]),
        Flag::new('N', 3, &["nf", "sign"]),
        Flag::new('Z', 2, &["zf", "zero"]),
        Flag::new('V', 1, &["vf", "overflow"]),
        Flag::new('C', 0, &["cf", "carry"]),
    ],
};

/// The 68000 with EASy68K's tasks.
pub static M68K: M68k = M68k {
    facts: Facts {
        flags: Some(&FLAGS),
        name: "m68k",
        extensions: &["x68", "s68"],
        converts_text: true,
        opens_own_screen: true,
        ..M68k::FACTS
    },
    boot: |program, options| Ok(Box::new(System::boot(program, options)?)),
};

#[derive(Clone)]
struct System {
    cpu: Cpu,
    program: Arc<Program>,
    clock: Clock,
    window: Window,
    controls: Controls,
    timers: Timers,
    typing: Typing,
    files: OpenFiles,
    /// The cycle count when task 30 last cleared the program's counter.
    cycles_cleared: u64,
    pixels_painted: u64,
    /// The bytes of memory that the current task has gone through.
    copied: std::cell::Cell<usize>,
    ending: Option<Stop>,

    warnings: Vec<Fault>,
    /// The subjects on which there has been a warning.
    warned: Vec<&'static str>,
}

impl System {
    fn boot(program: Arc<Program>, options: &BootOptions) -> Result<Self, String> {
        options.refuse_arguments("the 68000")?;
        let mut cpu = Cpu::new();
        cpu.options.has_bit_fields = true;
        for segment in &program.segments {
            if segment.bytes.len() > MEMORY_SIZE as usize {
                return Err("the program is larger than the 16 MiB that the 68000 has".to_owned());
            }
            cpu.memory.load(segment.address, &segment.bytes);
        }
        for (protection, (first, last)) in memory_map(&program) {
            cpu.memory.protect(first..=last, protection);
        }
        cpu.pc = program.entry;
        let mut window = Window::new(options.on_terminal, CharacterSet::new(program.encoding));
        if let Some(screen) = program.screen {
            window.resize((screen.width as i32, screen.height as i32));
            window.canvas();
        }
        Ok(Self {
            cpu,
            program,
            clock: Clock::new(options.hertz.unwrap_or(USUAL_HERTZ)),
            window,
            controls: Controls::default(),
            timers: Timers::default(),
            typing: Typing::new(options.on_terminal),
            files: OpenFiles::default(),
            cycles_cleared: 0,
            pixels_painted: 0,
            copied: Default::default(),
            ending: None,

            warnings: Vec::new(),
            warned: Vec::new(),
        })
    }

    /// A fault of the instruction at the program counter.
    fn fault(&self, message: String, help: &str) -> Fault {
        Fault::new(self.pc(), message, help)
    }

    fn warn_once(&mut self, subject: &'static str, message: impl FnOnce() -> String, help: &str) {
        if !self.warned.contains(&subject) {
            self.warned.push(subject);
            self.warnings.push(self.fault(message(), help));
        }
    }
}

impl Machine for System {
    fn run(&mut self, host: &mut dyn Host, budget: Budget) -> Stop {
        let stop = self.ending.clone().unwrap_or_else(|| self.run_slice(host, budget));
        if matches!(stop, Stop::Exit(_) | Stop::Halt | Stop::Short(_) | Stop::Fault(_)) {
            self.ending = Some(stop.clone());
        }
        stop
    }

    fn steps(&self) -> u64 {
        self.cpu.steps
    }

    fn moves(&self) -> u64 {
        self.cpu.steps + self.cpu.entries
    }

    fn step(&mut self, host: &mut dyn Host, until: Option<Duration>, effects: &mut Effects) -> Stop {
        let (site, steps) = (self.pc(), self.cpu.steps);
        let instruction = isa::decode(&self.code_at(site), site);
        self.cpu.observer.begin(effects);
        self.cpu.memory.set_watched(true);
        let stop = self.run(host, Budget { steps: 1, until });
        self.cpu.memory.set_watched(false);
        self.cpu.observer.end(effects);
        let has_completed = self.cpu.steps > steps && effects.transfer.is_none();
        if let Some(instruction) =
            instruction.filter(|_| self.cpu.steps > steps || matches!(stop, Stop::Fault(_)))
        {
            effects::note_registers(&instruction, has_completed, effects);
            // A return to an odd address fails, and is what the checks look out for.
            if has_completed || (instruction.form.op == Op::Rts && effects.transfer.is_none()) {
                effects.transfer = self.cpu.transfer(instruction.form.op, site);
            }
        }
        stop
    }

    fn save(&self) -> Snapshot {
        Snapshot::new(self.clone(), self.cpu.memory.size() + self.window.bytes_held())
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.clone_from(snapshot.state());
    }

    fn register_value(&self, index: RegisterIndex) -> u64 {
        let index = usize::from(index);
        self.cpu.registers.get(index).map_or_else(|| self.registers()[index].value, |&value| value.into())
    }

    fn now(&self) -> Duration {
        self.clock.time_at(self.cpu.cycles)
    }

    fn wait(&mut self, time: Duration) {
        self.clock.wait(time);
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities {
            cycles: Some(self.cpu.cycles),
            screen: Some(self),
            console: Some(self),
            rules: Some(self),
            ..Abilities::default()
        }
    }

    fn subroutines(&mut self) -> Option<&mut dyn Subroutines> {
        Some(self)
    }

    fn pc(&self) -> Address {
        self.cpu.pc % MEMORY_SIZE
    }

    fn registers(&self) -> Vec<Register> {
        let cpu = &self.cpu;
        let values = cpu.registers.into_iter().chain([cpu.pc, cpu.sr().into(), cpu.usp(), cpu.ssp()]);
        let register =
            |(name, value)| Register::new(name, u64::from(value), if name == "sr" { 16 } else { 32 });
        REGISTERS.into_iter().zip(values).map(register).collect()
    }

    fn set_register(&mut self, name: &str, value: u64) -> Option<()> {
        let (cpu, value) = (&mut self.cpu, value as u32);
        match name {
            "pc" => cpu.pc = value,
            "sr" => cpu.set_sr(value as u16),
            "usp" => cpu.set_usp(value),
            "ssp" => cpu.set_ssp(value),
            _ => cpu.registers[REGISTERS.iter().position(|&known| known == name)?] = value,
        }
        Some(())
    }

    fn cell(&self, address: Address) -> Option<i64> {
        Some(self.cpu.memory.byte(address).into())
    }

    fn set_cell(&mut self, address: Address, value: i64) -> Option<()> {
        byte_of(value).map(|byte| self.cpu.memory.set_byte(address, byte))
    }

    fn take_warnings(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.warnings)
    }
}

impl Subroutines for System {
    fn call(&mut self, subroutine: Address) -> Option<Address> {
        let cpu = &mut self.cpu;
        cpu.registers[SP] = cpu.registers[SP].wrapping_sub(4);
        cpu.memory.set_long(cpu.registers[SP], LANDING);
        cpu.memory.set_long(LANDING, u32::MAX);
        cpu.wake();
        (cpu.pc, self.ending) = (subroutine, None);
        Some(LANDING)
    }

    fn skim(&mut self, host: &mut dyn Host, budget: Budget, follower: &mut Follower) {
        if self.ending.is_none() {
            let until = budget.ending_by(self.raise_interrupts(host)).until;
            let last_cycle = until.map_or(u64::MAX, |time| self.clock.tick_at(time));
            self.cpu.skim(self.cpu.steps.saturating_add(budget.steps), last_cycle, follower);
        }
    }
}

impl Screen for System {
    fn frame(&self) -> Option<Frame> {
        self.window.screen()
    }

    fn picture(&self) -> Option<Frame> {
        Some(self.window.picture())
    }

    fn pixels_painted(&self) -> u64 {
        self.pixels_painted
    }

    fn captions(&self) -> Vec<Caption> {
        self.window.captions()
    }
}

impl Console for System {
    fn prompt(&self) -> Option<String> {
        self.file_dialog_prompt()
    }
}

impl Rules for System {
    fn conventions(&self) -> Conventions {
        effects::conventions()
    }
}
