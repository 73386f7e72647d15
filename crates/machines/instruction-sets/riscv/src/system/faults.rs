//! What to tell the programmer about a fault: what happened, the values involved, and the likely cause.

use asmlab_core::{Address, Fault, FaultKind};
use asmlab_risc::explain::{Base, Jump, jump_fault};
use asmlab_risc::memory::AccessError;
use asmlab_risc::{Tool, Trap};

use super::System;
use super::traps::{ENABLED, Exception};
use crate::cpu::{DISCARD, Kind, Op};
use crate::isa::registers::{self, A0, INTEGER, RA};
use crate::isa::size_of_instruction;

impl System {
    fn base(&self, register: u8) -> Base {
        Base { name: INTEGER[usize::from(register)], value: self.core.cpu.get(register) as Address }
    }

    /// The fault of an instruction that cannot be executed.
    fn refuse(&self, message: impl Into<String>, help: &str) -> Fault {
        self.core.fault(message, help).of_kind(FaultKind::Instruction)
    }

    pub(super) fn explain(&self, exception: Exception) -> Fault {
        let mut fault = match exception {
            Exception::BadFetch => self.bad_jump(),
            Exception::Access(error, base) => {
                // In `lw a0, label` the assembler chose the base register, so the message does not name it.
                let is_written = base != 0 && !self.core.is_expansion();
                self.core.refused(error, is_written.then(|| self.base(base)))
            }
            Exception::NoSuchCall => self.core.no_such_call(),
            Exception::Illegal if self.has_compressed => {
                let (bits, digits) = (self.bits(), 2 + 2 * size_of_instruction(self.bits()) as usize);
                let help = "execution may have run into data, or the program needs more than RV32GC or RV64GC \
                            in machine and user modes";
                self.refuse(format!("{bits:#0digits$x} is no instruction"), help)
            }
            Exception::Illegal => self.core.illegal(),
            Exception::NoSuchRequest => {
                let message = format!("semihosting has no operation {:#x}", self.core.cpu.get(A0));
                let help = "a0 holds the number: 3 writes a character, 4 a string, and 0x18 exits";
                self.core.fault(message, help).of_kind(FaultKind::NoSuchCall)
            }
            Exception::Breakpoint => {
                let help = "put the handler's address in mtvec";
                self.core.fault("`ebreak` has no handler", help).of_kind(FaultKind::Trap)
            }
            Exception::Privileged => {
                self.refuse("this instruction needs machine mode", "user mode gets there by `ecall`")
            }
            Exception::NoFloats => {
                self.refuse("the float registers are switched off", "set bit 13 of mstatus, and keep it set")
            }
            Exception::Protected(error) => {
                let address = error.map_or(self.core.pc(), |it| it.address);
                let message = format!("physical memory protection forbids this use of {address:#010x}");
                let help = "allow it in pmpcfg0 and pmpaddr0, or in a later entry";
                self.core.fault(message, help).of_kind(FaultKind::Address)
            }
            Exception::BadRoundingMode => self.refuse(
                format!("frm holds {}, which is no rounding mode", self.core.cpu.fcsr >> 5),
                "the rounding modes are 0 to 4",
            ),
            Exception::NoSuchCsr(number) => {
                let help = match self.core.control.machine {
                    Some(_) => "this machine has machine and user modes, and no supervisor mode",
                    None => "this machine has the user-mode trap registers, fcsr and the counters",
                };
                self.refuse(format!("there is no CSR {number:#x}"), help)
            }
            Exception::ReadOnlyCsr(number) => {
                let name = registers::csr_name(number);
                self.refuse(format!("the CSR `{name}` cannot be written"), "read it with `csrr`")
            }
        };
        let control = &self.core.control;
        if let Some(machine) = &control.machine {
            fault.notes.push(machine.why_unhandled(self.core.pc()));
        } else if control.ustatus & ENABLED != 0 {
            let handler = control.utvec as Address;
            fault.notes.push(format!("no handler ran, because there is no code at utvec, {handler:#010x}"));
        } else if control.utvec != 0 {
            let note = "no handler ran, because bit 0 of ustatus is clear, as it also is inside a handler";
            fault.notes.push(note.to_owned());
        }
        fault
    }

    /// The exception as `asmlab rars` reports it. `None` if the board has already recorded it, or RARS has no such
    /// exception.
    pub(super) fn trap_in_rars_words(&self, exception: Exception) -> Option<Trap> {
        Some(Trap::Instruction(match exception {
            Exception::Access(..) => return None,
            Exception::BadFetch => return Some(Trap::Fetch),
            Exception::Illegal => format!("undefined instruction ({:#010x})", self.word()),
            Exception::BadRoundingMode => {
                format!("Invalid rounding mode. RM = 7 and frm = {}", self.core.cpu.fcsr >> 5)
            }
            Exception::NoSuchCsr(_) => "Attempt to access unavailable CSR".into(),
            Exception::ReadOnlyCsr(_) => "Attempt to write to read-only CSR".into(),
            Exception::NoSuchCall => self.core.no_such_call_as_original(),
            _ => return None,
        }))
    }

    /// The last indirect jump and its address, if it is what led to the current address.
    fn guilty_jump(&self) -> Option<(Address, Op)> {
        let from = self.core.cpu.last_indirect_jump;
        let op = self.fetch(from)?;
        let target = if op.kind == Kind::Mret {
            self.read_machine_csr(registers::machine::RETURN)? as u32
        } else if op.kind == Kind::Uret {
            self.core.control.uepc as u32
        } else {
            self.base(op.rs1).value.wrapping_add(op.imm as u32) & !1
        };
        (target == self.core.pc() || op.rd == op.rs1).then_some((from, op))
    }

    fn bad_jump(&self) -> Fault {
        let jump = self.guilty_jump().map(|(from, op)| Jump {
            from,
            register: match op.kind {
                Kind::Uret => "uepc",
                Kind::Mret => "mepc",
                _ => INTEGER[usize::from(op.rs1)],
            },
            is_return: op.kind == Kind::Jalr && op.rs1 == RA && op.rd == DISCARD,
            value: (op.rd != op.rs1 && op.imm == 0)
                .then(|| if op.kind == Kind::Jalr { self.base(op.rs1).value } else { self.core.pc() }),
        });
        jump_fault(Tool::Rars, self.core.pc(), jump, &self.core.bus.layout, &self.core.program)
    }

    pub(super) fn bad_call_address(&self, register: u8, error: AccessError) -> Fault {
        self.core.in_call(self.core.refused(error, Some(self.base(register))))
    }

    pub(super) fn missing_handler(&self, handler: Address) -> Fault {
        let help = match self.core.control.machine {
            Some(_) => "put the handler's address in mtvec before enabling interrupts",
            None => "put the handler's address in utvec before setting bit 0 of ustatus",
        };
        self.core.fault(format!("an interrupt came, but there is no handler at {handler:#010x}"), help)
    }

    pub(super) fn endless_wait(&self) -> Fault {
        let help = if self.core.control.machine.is_some() {
            "set mtimecmp, or let the UART interrupt, before `wfi`"
        } else if self.core.bus.devices.signals().awaits_key {
            "no key is left to come: run on a terminal, or press more with `--keys`"
        } else {
            "set the timer, or bit 1 of the keyboard's control register, before `wfi`"
        };
        Fault::new(self.core.pc().wrapping_sub(4), "`wfi` waits for an interrupt that cannot come", help)
    }
}
