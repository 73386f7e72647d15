//! What to tell the programmer about a fault: what happened, the values involved, and the likely cause.

use asmlab_core::{Address, Fault, Machine, Trap};
use asmlab_mars::explain::{Base, Jump, access_fault, jump_fault};
use asmlab_mars::memory::AccessError;
use asmlab_mars::processor::{NOWHERE, address_of};
use asmlab_mars::{Interrupt, Tool};

use super::System;
use super::traps::Exception;
use crate::cpu::{Kind, Op};
use crate::isa::Instruction;
use crate::isa::registers::{A0, AT, INTEGER, RA, V0};

impl System {
    fn fault(&self, message: impl Into<String>, help: &str) -> Fault {
        Fault { address: self.pc(), message: message.into(), notes: Vec::new(), help: Some(help.to_owned()) }
    }

    fn base(&self, register: u8) -> Base {
        Base { name: INTEGER[usize::from(register)], value: self.cpu.get(register) }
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
        let mut fault = match exception {
            Exception::Access(error, base) => self.bad_access(error, base),
            Exception::CallAccess(error, base) => {
                self.in_call(access_fault(error, self.base(base), self.pc(), &self.program))
            }
            Exception::NoSuchCall => self.no_such_call(),
            Exception::FailedCall(message, help) => {
                self.in_call(self.fault(message, &help.replace("a0 ", "$a0 ").replace("a1 ", "$a1 ")))
            }
            Exception::Break(code) => self.breakpoint(code),
            Exception::Illegal => self.fault(
                format!("{:#010x} is no instruction", self.board.peek(self.pc(), 4).unwrap_or(0)),
                "execution may have run into data",
            ),
            Exception::OddPair(register) => self.fault(
                format!("$f{register} is odd, so it cannot hold a double"),
                "a double takes an even register and the one after it: use $f0, $f2, $f4 and so on",
            ),
            Exception::Overflow(op) => self.overflow(op),
            Exception::Trap(op) => Fault {
                notes: self.sources(op),
                ..self.fault(
                    "the trap's condition holds",
                    "to go on after a trap, put a handler at `.ktext 0x80000180`",
                )
            },
        };
        if !self.kernel_code.is_empty() {
            fault.notes.push(format!(
                "no handler ran, because there is no code at {:#010x}",
                self.board.layout.handler
            ));
        }
        fault
    }

    /// The exception for the post-mortem, unless the board or a system call has noted it.
    pub(super) fn as_mars_has_it(&self, exception: &Exception) -> Option<Trap> {
        let word = self.board.peek(self.pc(), 4).unwrap_or(0) as u32;
        Some(Trap::Instruction(match exception {
            Exception::Access(error, _) if error.size == 8 && !error.address.is_multiple_of(8) => {
                format!("address not aligned on doubleword boundary {:#010x}", error.address)
            }
            Exception::Access(..) | Exception::CallAccess(..) | Exception::FailedCall(..) => return None,
            Exception::NoSuchCall => {
                format!("invalid or unimplemented syscall service: {} ", self.cpu.get(V0) as i32)
            }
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
            Exception::Trap(_) => "trap".into(),
        }))
    }

    fn bad_access(&self, error: AccessError, base: u8) -> Fault {
        // In `lw $t0, array($t1)`, the access goes through $at, but the programmer's register is an index.
        let index = self.fetch(self.pc().wrapping_sub(4)).filter(|before| {
            base == AT
                && self.is_expansion()
                && (before.action, before.rd, before.rs1) == (Kind::Addu, AT, AT)
        });
        let mut fault = access_fault(error, self.base(base), self.pc(), &self.program);
        if base == 0 || (base == AT && self.is_expansion()) {
            fault.notes = index.map(|op| self.values(&[op.rs2])).unwrap_or_default();
            let is_explained = |help: &String| !help.contains("$at") && !help.contains("$zero");
            fault.help = fault.help.filter(is_explained).or_else(|| {
                Some(match index {
                    Some(op) => format!(
                        "{} is added to the offset or label before it: only one of the two may be an address",
                        self.base(op.rs2).name
                    ),
                    None => {
                        "the operand is an address to load from or store to: `li` loads a number".to_owned()
                    }
                })
            });
        }
        fault
    }

    /// Whether the instruction is one of several that a pseudo-instruction became.
    fn is_expansion(&self) -> bool {
        self.program.placed_at(self.pc()).is_some_and(|placed| placed.size > 4)
    }

    fn overflow(&self, op: Op) -> Fault {
        let (a, b) = (self.cpu.get(op.rs1) as i32, (self.cpu.get(op.rs2) | op.imm) as i32);
        let (sign, wrapping) = match op.action {
            Kind::Sub => ('-', "subu"),
            Kind::Addi => ('+', "addiu"),
            _ => ('+', "addu"),
        };
        let help = format!(
            "if the result is meant to wrap around, as a hash or an unsigned number is, use `{wrapping}`"
        );
        let message = format!("arithmetic overflow: {a} {sign} {b} does not fit in 32 bits with a sign");
        Fault { notes: self.sources(op), ..self.fault(message, &help) }
    }

    /// The pseudo-instructions that divide, or multiply with a check, report a failure through `break`.
    fn breakpoint(&self, code: u32) -> Fault {
        match self.fetch(self.pc().wrapping_add(4)).filter(|_| self.is_expansion()) {
            Some(next) if matches!(next.action, Kind::Div | Kind::Divu) => {
                let help = format!("test {} before dividing by it", self.base(next.rs2).name);
                Fault { notes: self.sources(next), ..self.fault("division by zero", &help) }
            }
            Some(_) => self.fault(
                "arithmetic overflow: the product does not fit in 32 bits",
                "`mul` keeps the low half, and `mult` gives both halves",
            ),
            None => self.fault(
                if code == 0 {
                    "`break` was executed".to_owned()
                } else {
                    format!("`break` was executed, with code {code}")
                },
                "it raises an exception: to end the program, write `li $v0, 10` and `syscall`",
            ),
        }
    }

    pub(super) fn bad_jump(&self) -> Fault {
        let jump = self.guilty_jump().map(|(from, op)| Jump {
            from,
            register: if op.action == Kind::Eret { "epc" } else { INTEGER[usize::from(op.rs1)] },
            is_return: op.action == Kind::Jr && op.rs1 == RA,
            holds_target: op.action == Kind::Eret || self.cpu.get(op.rs1) == self.pc(),
        });
        jump_fault(Tool::Mars, self.pc(), jump, &self.program)
    }

    /// The last indirect jump and its address, if it is what led to the current address.
    fn guilty_jump(&self) -> Option<(Address, Op)> {
        let from = address_of(Some(self.cpu.last_indirect_jump).filter(|&index| index != NOWHERE)?);
        let op = self.fetch(from)?;
        let target = if op.action == Kind::Eret { self.control.epc } else { self.cpu.get(op.rs1) };
        let slot = self.fetch(from.wrapping_add(4)).filter(|_| self.program.delay_slots);
        (target == self.pc() || slot.is_some_and(|slot| slot.rd == op.rs1)).then_some((from, op))
    }

    fn no_such_call(&self) -> Fault {
        let number = self.cpu.get(V0) as i32;
        let help = match number {
            0 => "put the call's number in $v0 first, as in `li $v0, 10`",
            57 | 62..=64 | 93 | 1024 | 4001..=4006 => {
                "that is another system's number: the file calls are 13 (open), 14 (read), 15 (write) and 16 (close), and 17 exits"
            }
            _ => {
                "$v0 holds the number: 1 prints an integer, 4 a string and 11 a character, 5 reads an integer, 10 exits\n\
                 a call that reads, or a subroutine, may have left its result there"
            }
        };
        Fault {
            notes: vec![format!("$v0 is {number} and $a0 is {}", self.cpu.get(A0) as i32)],
            ..self.fault(format!("there is no system call {number}"), help)
        }
    }

    fn in_call(&self, mut fault: Fault) -> Fault {
        fault.notes.push(format!("in system call {}", self.cpu.get(V0) as i32));
        fault
    }

    pub(super) fn missing_handler(&self, interrupt: Interrupt) -> Fault {
        let device = match interrupt {
            Interrupt::Keyboard => "keyboard",
            Interrupt::Terminal => "display",
            Interrupt::Keypad => "keypad",
            Interrupt::Counter => "counter",
        };
        self.fault(
            format!(
                "the {device} interrupted, but there is no handler at {:#010x}",
                self.board.layout.handler
            ),
            "put the handler after `.ktext 0x80000180`, or leave the device's interrupts off",
        )
    }
}
