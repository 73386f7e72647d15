//! What to tell the programmer about a fault: what happened, the values involved, and the likely cause.

use asmlab_core::{Address, Fault, FaultKind};
use asmlab_risc::explain::{Base, Jump, OPERAND_IS_ADDRESS, jump_fault};
use asmlab_risc::memory::AccessError;
use asmlab_risc::{Interrupt, Tool, Trap};

use super::System;
use super::traps::Exception;
use crate::cpu::{Kind, Op};
use crate::isa::registers::{AT, INTEGER, RA};
use crate::isa::{Instruction, Slot};

impl System {
    fn base(&self, register: u8) -> Base {
        Base { name: INTEGER[usize::from(register)], value: self.core.cpu.get(register) }
    }

    /// A line on each of an instruction's two sources.
    fn sources(&self, op: Op) -> Vec<String> {
        self.values(&[op.rs1, op.rs2][..if op.rs1 == op.rs2 { 1 } else { 2 }])
    }

    /// A line on each of these registers, apart from `$zero`.
    fn values(&self, registers: &[u8]) -> Vec<String> {
        let bases = registers.iter().filter(|&&register| register != 0).map(|&register| self.base(register));
        bases.map(|Base { name, value }| format!("{name} is {} ({value:#010x})", value as i32)).collect()
    }

    pub(super) fn explain(&self, exception: Exception) -> Fault {
        let handler = self.core.bus.layout.handler;
        let mut fault = match exception {
            Exception::Access(error, base) => self.bad_access(error, base),
            Exception::CallAccess(error, base) => {
                self.core.in_call(self.core.refused(error, Some(self.base(base))))
            }
            Exception::NoSuchCall => self.core.no_such_call(),
            Exception::FailedCall(message, help) => self.core.failed_call(message, help),
            // An assembler puts the code of `break 7` in the upper ten bits.
            Exception::Break(code) if self.variant.is_executable => {
                self.compiled_check(if code >> 10 == 0 { code } else { code >> 10 })
            }
            Exception::Trap(op) if self.variant.is_executable => {
                let code = if self.word() >> 26 == 0 { Slot::TrapCode.extract(self.word()) } else { 0 };
                Fault { notes: self.sources(op), ..self.compiled_check(code as u32) }
            }
            Exception::Float => self
                .core
                .fault(
                    "a floating-point exception was raised",
                    "the program has enabled its trap in `fcsr`, as `feenableexcept` does",
                )
                .of_kind(FaultKind::Arithmetic),
            Exception::Break(code) => self.breakpoint(code),
            Exception::Illegal => self.core.illegal(),
            Exception::OddPair(register) => self
                .core
                .fault(
                    format!("$f{register} is odd, so it cannot hold a double"),
                    if self.variant.is_executable {
                        "float registers have 32 bits here: compile with `-mfpxx`, and not `-mfp64`"
                    } else {
                        "a double takes an even register and the one after it: use $f0, $f2, $f4 and so on"
                    },
                )
                .of_kind(FaultKind::Instruction),
            Exception::Overflow(op) => self.overflow(op),
            Exception::Trap(op) => {
                let help = format!("to go on after a trap, put a handler at `.ktext {handler:#x}`");
                Fault { notes: self.sources(op), ..self.core.fault("the trap's condition holds", &help) }
                    .of_kind(FaultKind::Trap)
            }
        };
        if !self.kernel_code.is_empty() {
            fault.notes.push(format!("no handler ran, because there is no code at {handler:#010x}"));
        }
        fault
    }

    /// The exception as `asmlab mars` reports it. `None` if the board or a system call has already recorded it.
    pub(super) fn trap_in_mars_words(&self, exception: &Exception) -> Option<Trap> {
        let word = self.word();
        Some(Trap::Instruction(match exception {
            Exception::Access(error, _) if error.size == 8 && !error.address.is_multiple_of(8) => {
                format!("address not aligned on doubleword boundary {:#010x}", error.address)
            }
            Exception::Access(..) | Exception::CallAccess(..) | Exception::FailedCall(..) => return None,
            Exception::NoSuchCall => self.core.no_such_call_as_original(),
            Exception::Break(0) => "break instruction executed; no code given.".into(),
            Exception::Break(code) => format!("break instruction executed; code = {code}."),
            Exception::Illegal => format!("undefined instruction ({word:#010x})"),
            Exception::OddPair(_) => {
                let slots = Instruction::decode(word)?.slots;
                let which = match slots.iter().filter(|slot| slot.is_pair()).count() {
                    1 if slots[0].is_pair() => "first register",
                    1 => "second register",
                    2 => "both registers",
                    _ => "all registers",
                };
                format!("{which} must be even-numbered")
            }
            Exception::Overflow(_) => "arithmetic overflow".into(),
            Exception::Trap(_) | Exception::Float => "trap".into(),
        }))
    }

    fn bad_access(&self, error: AccessError, base: u8) -> Fault {
        let is_expanded = base == AT && self.core.is_expansion();
        let mut fault = self.core.refused(error, (base != 0 && !is_expanded).then(|| self.base(base)));
        // In `lw $t0, array($t1)`, the access goes through $at, but the programmer's register is an index.
        if let Some(Op { action: Kind::Addu, rd: AT, rs1: AT, rs2: index, .. }) =
            self.fetch(self.core.pc().wrapping_sub(4)).filter(|_| is_expanded)
        {
            fault.notes = self.values(&[index]);
            if fault.help.as_deref() == Some(OPERAND_IS_ADDRESS) {
                let name = self.base(index).name;
                fault.help = Some(format!(
                    "{name} is added to the offset or label before it: only one of the two may be an address"
                ));
            }
        }
        fault
    }

    fn overflow(&self, op: Op) -> Fault {
        let (a, b) = (self.core.cpu.get(op.rs1) as i32, (self.core.cpu.get(op.rs2) | op.imm) as i32);
        let (sign, wrapping) = match op.action {
            Kind::Sub => ('-', "subu"),
            Kind::Addi => ('+', "addiu"),
            _ => ('+', "addu"),
        };
        let help = if (op.action, op.rd, b) == (Kind::Addi, AT, -1) && self.core.is_expansion() {
            "as in MARS, `ble` with a number subtracts 1 from its register: load the number into a register too".to_owned()
        } else {
            format!(
                "if the result is meant to wrap around, as a hash or an unsigned number is, use `{wrapping}`"
            )
        };
        let message = format!("arithmetic overflow: {a} {sign} {b} does not fit in 32 bits with a sign");
        Fault { notes: self.sources(op), ..self.core.fault(message, &help) }.of_kind(FaultKind::Arithmetic)
    }

    /// Compilers and Linux agree on the codes of `break` and the traps.
    fn compiled_check(&self, code: u32) -> Fault {
        match code {
            6 => self.core.fault("arithmetic overflow", "the result does not fit in 32 bits with a sign").of_kind(FaultKind::Arithmetic),
            7 => self.core.fault("division by zero", "test the divisor before dividing by it").of_kind(FaultKind::Arithmetic),
            _ => self.core.fault(
                format!("the program trapped, with code {code}"),
                "a compiler puts this where `abort` or `__builtin_trap` is called, or a null pointer is sure to be used",
            ).of_kind(FaultKind::Trap),
        }
    }

    /// The pseudo-instructions that divide, or multiply with a check, report a failure through `break`.
    fn breakpoint(&self, code: u32) -> Fault {
        match self.fetch(self.core.pc().wrapping_add(4)).filter(|_| self.core.is_expansion()) {
            Some(next) if matches!(next.action, Kind::Div | Kind::Divu) => {
                let help = format!("test {} before dividing by it", self.base(next.rs2).name);
                Fault { notes: self.sources(next), ..self.core.fault("division by zero", &help) }
                    .of_kind(FaultKind::Arithmetic)
            }
            Some(_) => self
                .core
                .fault(
                    "arithmetic overflow: the product does not fit in 32 bits",
                    "`mul` keeps the low half, and `mult` gives both halves",
                )
                .of_kind(FaultKind::Arithmetic),
            None => {
                let code = if code == 0 { String::new() } else { format!(", with code {code}") };
                let help = "it raises an exception: to end the program, write `li $v0, 10` and `syscall`";
                self.core.fault(format!("`break` was executed{code}"), help).of_kind(FaultKind::Trap)
            }
        }
    }

    pub(super) fn bad_jump(&self) -> Fault {
        let jump = self.guilty_jump().map(|(from, op)| Jump {
            from,
            register: if op.action == Kind::Eret { "epc" } else { INTEGER[usize::from(op.rs1)] },
            is_return: op.action == Kind::Jr && op.rs1 == RA,
            value: Some(self.core.pc())
                .filter(|&pc| op.action == Kind::Eret || self.core.cpu.get(op.rs1) == pc),
        });
        jump_fault(Tool::Mars, self.core.pc(), jump, &self.core.bus.layout, &self.core.program)
    }

    /// The last indirect jump and its address, if it is what led to the current address.
    fn guilty_jump(&self) -> Option<(Address, Op)> {
        let from = self.core.cpu.last_indirect_jump;
        let op = self.fetch(from)?;
        let target = if op.action == Kind::Eret { self.core.control.epc } else { self.core.cpu.get(op.rs1) };
        let slot = self.fetch(from.wrapping_add(4)).filter(|_| self.variant.has_delay_slots);
        (target == self.core.pc() || slot.is_some_and(|slot| slot.rd == op.rs1)).then_some((from, op))
    }

    /// The fault for a jump that is the last instruction, where MARS ends the run silently.
    pub(super) fn empty_delay_slot(&self) -> Fault {
        let jump = self.core.pc().wrapping_sub(4);
        Fault::new(jump, "the run ends here, as this jump's delay slot is empty", "put a `nop` after it")
    }

    pub(super) fn missing_handler(&self, interrupt: Interrupt) -> Fault {
        let device = match interrupt {
            Interrupt::Keyboard => "keyboard",
            Interrupt::Terminal => "display",
            Interrupt::Keypad => "keypad",
            Interrupt::Counter => "counter",
        };
        let handler = self.core.bus.layout.handler;
        let help =
            format!("put the handler after `.ktext {handler:#x}`, or leave the device's interrupts off");
        self.core
            .fault(format!("the {device} interrupted, but there is no handler at {handler:#010x}"), &help)
    }
}
