//! A step's actions, and arithmetic on integers. RAX and RCX hold values on their way.

use asmlab_steps::{Action, Comparison, Operator, Register, SCRATCH, Source, Test};

use crate::assembler::Operand::{self, Immediate, Memory};
use crate::assembler::{Arithmetic, Condition, Host, RAX, RCX, RDX, Shift};
use crate::flow::{Emitter, SPARE};

impl Emitter<'_> {
    pub(crate) fn action(&mut self, action: &Action) {
        if let Action::Copy { to, .. }
        | Action::CopyIf { to, .. }
        | Action::Compute { to, .. }
        | Action::Compare { to, .. }
        | Action::Load { to, .. }
        | Action::Read { to, .. }
        | Action::CompareFloats { to, .. } = *action
        {
            self.before_writing(to);
        }
        match *action {
            Action::Copy { to, from } => self.copy(to, self.resolved(from)),
            Action::CopyIf { to, from, test } => {
                let condition = self.test(test);
                self.load_into(RCX, from);
                self.load_into(RAX, Source::Register(to));
                self.code.instruction(
                    self.word,
                    &[0x0f, 0x40 | condition as u8],
                    RAX,
                    Operand::Register(RCX),
                );
                self.set(to, RAX);
            }
            Action::Compute { to, operator, operands, is_narrow } => {
                self.compute(
                    to,
                    operator,
                    operands.map(|it| self.resolved(it)),
                    if is_narrow { 4 } else { self.word },
                );
            }
            Action::Compare { to, test } => {
                let condition = self.test(test);
                self.set_if(to, condition);
            }
            Action::GiveUpIf(test) => {
                let condition = self.test(test);
                self.give_up_if(condition);
            }
            Action::Load { to, at, is_signed } => {
                let (place, host) = (self.locate(at, false), self.host_for(to));
                self.code.extend(self.word, host, at.size, place, is_signed);
                self.set(to, host);
            }
            Action::Store { from, at } => {
                let place = self.locate(at, true);
                self.write(at.size, place, from);
            }
            Action::Read { to, from } => {
                let host = self.host_for(to);
                self.code.extend(self.word, host, from.size, self.field(from), false);
                self.set(to, host);
            }
            Action::Write { from, to } => {
                self.path.floats.forget(to);
                self.write(to.size, self.field(to), from);
            }
            Action::LoadFloat { to, at } => self.load_float(to, at),
            Action::StoreFloat { from, at } => self.store_float(from, at),
            Action::Float { to, operation, operands, index } => self.float(to, operation, operands, index),
            Action::CompareFloats { to, comparison, operands } => {
                self.compare_floats(to, comparison, operands)
            }
            Action::Interpret(ref instruction) => self.interpret(instruction),
        }
    }

    /// The same value in the plainest terms.
    pub(crate) fn resolved(&self, source: Source) -> Source {
        let Source::Register(register) = source else { return source };
        let alias = register.checked_sub(SCRATCH).and_then(|number| self.path.aliases[usize::from(number)]);
        let constant = self.path.constant.filter(|known| known.0 == register);
        alias.or(constant.map(|(_, number)| Source::Constant(number))).unwrap_or(source)
    }

    /// Where to read a value. A constant that no instruction can hold is put in RCX.
    pub(crate) fn operand(&mut self, source: Source) -> Operand {
        let number = match (source, self.resolved(source)) {
            (_, Source::Constant(number)) if self.word == 4 || i32::try_from(number).is_ok() => {
                return Immediate(number as i32);
            }
            (Source::Register(register), Source::Constant(_)) if register < SCRATCH => {
                return self.home(register);
            }
            (_, Source::Register(register)) if self.path.in_rax == Some(register) => {
                return Operand::Register(RAX);
            }
            (_, Source::Register(register)) => return self.home(register),
            (_, Source::Constant(number)) => number,
        };
        self.path.in_rcx = None;
        self.code.constant(RCX, number);
        Operand::Register(RCX)
    }

    /// Takes in that one of the host's registers is about to change.
    pub(crate) fn spoil(&mut self, host: Host) {
        match host {
            RAX => self.path.in_rax = None,
            RCX => self.path.in_rcx = None,
            _ => {}
        }
    }

    fn load_into(&mut self, host: Host, source: Source) {
        match self.resolved(source) {
            Source::Constant(number) if self.word == 8 => self.code.constant(host, number),
            source => {
                let from = self.operand(source);
                self.code.load(self.word, host, from);
            }
        }
        self.spoil(host);
    }

    fn write(&mut self, size: usize, to: Operand, source: Source) {
        // RCX may be a part of `to`.
        let is_long = matches!(self.resolved(source), Source::Constant(number) if self.word == 8 && i32::try_from(number).is_err());
        let from = (!is_long).then(|| self.operand(source)).filter(|from| !matches!(from, Memory(..)));
        let from = from.unwrap_or_else(|| {
            self.load_into(RAX, source);
            Operand::Register(RAX)
        });
        self.code.store(size, to, from);
    }

    /// Gives the scratch registers that stand for this one its value, while it still has that.
    pub(crate) fn before_writing(&mut self, register: Register) {
        for number in 0..self.path.aliases.len() {
            if let Some(source) = self.path.aliases[number].take_if(|it| *it == Source::Register(register)) {
                self.write(self.word, self.home(SCRATCH + number as u8), source);
            }
        }
    }

    fn host_for(&self, register: Register) -> Host {
        if let Operand::Register(host) = self.home(register) { host } else { RAX }
    }

    /// Takes in that a register has changed.
    fn changed(&mut self, register: Register) {
        let path = &mut self.path;
        path.in_rax.take_if(|own| *own == register);
        path.constant.take_if(|own| own.0 == register);
        path.in_rcx.take_if(|own| own.base == register);
        path.checked.retain(|own| own.base != register);
        register.checked_sub(SCRATCH).into_iter().for_each(|number| path.aliases[usize::from(number)] = None);
    }

    /// Gives a register the result that is in one of the host's.
    fn set(&mut self, register: Register, from: Host) {
        self.spoil(from);
        self.changed(register);
        match self.home(register) {
            Operand::Register(host) => self.code.load(self.word, host, Operand::Register(from)),
            place => {
                self.code.store(self.word, place, Operand::Register(from));
                self.path.in_rax = (from == RAX).then_some(register).or(self.path.in_rax);
            }
        }
    }

    pub(crate) fn set_if(&mut self, register: Register, condition: Condition) {
        let host = self.host_for(register);
        self.spoil(RAX);
        self.code.raw(&[0x0f, 0x90 | condition as u8, 0xc0]);
        self.code.extend(4, host, 1, Operand::Register(RAX), false);
        self.set(register, host);
    }

    fn copy(&mut self, to: Register, from: Source) {
        if to >= SCRATCH && !matches!(from, Source::Register(SCRATCH..)) {
            self.changed(to);
            self.path.aliases[usize::from(to - SCRATCH)] = Some(from);
            return;
        }
        match self.home(to) {
            Operand::Register(host) => self.load_into(host, from),
            place => self.write(self.word, place, from),
        }
        self.changed(to);
        if let Source::Constant(number) = from {
            self.path.constant = Some((to, number));
        }
    }

    /// Sets the flags, and says which of their conditions is the test's.
    pub(crate) fn test(&mut self, Test(a, comparison, b): Test) -> Condition {
        let is_swapped = matches!(self.resolved(a), Source::Constant(_));
        let (a, b) = if is_swapped { (b, a) } else { (a, b) };
        let [left, right] = match [self.operand(a), self.operand(b)] {
            [Immediate(_) | Operand::Register(RCX), _] | [Memory(..), Memory(..)] => {
                self.load_into(RAX, a);
                [Operand::Register(RAX), self.operand(b)]
            }
            both => both,
        };
        self.code.arithmetic(self.word, Arithmetic::Compare, left, right);
        let both = match comparison {
            Comparison::Equal => [Condition::Equal; 2],
            Comparison::NotEqual => [Condition::NotEqual; 2],
            Comparison::Less => [Condition::Less, Condition::Greater],
            Comparison::LessOrEqual => [Condition::NotGreater, Condition::NotLess],
            Comparison::LessUnsigned => [Condition::Below, Condition::Above],
            Comparison::LessOrEqualUnsigned => [Condition::NotAbove, Condition::NotBelow],
        };
        both[usize::from(is_swapped)]
    }

    /// `size` is the bytes that it works on.
    fn compute(&mut self, to: Register, operator: Operator, [a, b]: [Source; 2], size: usize) {
        use Operator::*;
        let is_constant = |source| matches!(source, Source::Constant(_));
        let commutes = matches!(operator, Add | Mul | And | Or | Xor);
        let (a, b) = if commutes && (b == Source::Register(to) || (is_constant(a) && !is_constant(b))) {
            (b, a)
        } else {
            (a, b)
        };
        let host = match (operator, a, b) {
            (Add, Source::Constant(a), Source::Constant(b)) => {
                let sum = a.wrapping_add(b);
                return self.copy(to, Source::Constant(if size == 4 { (sum as i32).into() } else { sum }));
            }
            (Add | Or, _, Source::Constant(0)) if size == self.word => return self.copy(to, a),
            (Add | Sub | Mul | And | Or | Xor, ..) => self.combine(self.host_for(to), operator, [a, b], size),
            (CheckedAdd | CheckedSub, ..) => {
                self.combine(RAX, operator, [a, b], size);
                self.give_up_if(Condition::Overflow);
                RAX
            }
            (ShiftLeft, ..) => self.shift(self.host_for(to), Shift::Left, [a, b], size),
            (ShiftRight, ..) => self.shift(self.host_for(to), Shift::Right, [a, b], size),
            (ShiftRightSigned, ..) => self.shift(self.host_for(to), Shift::RightSigned, [a, b], size),
            (SwapBytes, ..) => {
                self.load_into(RAX, a);
                self.code.raw(&[0x40 | size as u8 & 8, 0x0f, 0xc8]);
                RAX
            }
            (MulHigh | MulHighUnsigned | Div | DivUnsigned | Rem | RemUnsigned, ..) => {
                self.on_two_halves(operator, [a, b], size)
            }
        };
        if size < self.word {
            self.code.extend(8, host, 4, Operand::Register(host), true);
        }
        self.set(to, host);
    }

    /// Returns where the result is, which is `wanted` if that can be.
    fn combine(&mut self, wanted: Host, operator: Operator, [a, b]: [Source; 2], size: usize) -> Host {
        let sum = match (operator, self.operand(a), self.operand(b)) {
            (_, Operand::Register(RCX), _) => None,
            (Operator::Add, Operand::Register(base), Immediate(number)) if base != wanted => {
                Some(Memory(base, None, number))
            }
            (Operator::Add, Operand::Register(base), Operand::Register(index)) if base != wanted => {
                Some(Memory(base, Some((index, 0)), 0))
            }
            _ => None,
        };
        if let Some(sum) = sum {
            self.code.address(size, wanted, sum);
            return wanted;
        }
        let host = if a != b && self.operand(b) == Operand::Register(wanted) { RAX } else { wanted };
        self.load_into(host, a);
        let (to, from) = (Operand::Register(host), self.operand(b));
        match (operator, from) {
            (Operator::Mul, Immediate(number)) => {
                self.code.instruction(size, &[0x69], host, to);
                self.code.raw(&number.to_le_bytes());
            }
            (Operator::Mul, _) => self.code.instruction(size, &[0x0f, 0xaf], host, from),
            (Operator::Add | Operator::CheckedAdd, _) => {
                self.code.arithmetic(size, Arithmetic::Add, to, from)
            }
            (Operator::And, _) => self.code.arithmetic(size, Arithmetic::And, to, from),
            (Operator::Or, _) => self.code.arithmetic(size, Arithmetic::Or, to, from),
            (Operator::Xor, _) => self.code.arithmetic(size, Arithmetic::Xor, to, from),
            _ => self.code.arithmetic(size, Arithmetic::Sub, to, from),
        }
        host
    }

    fn shift(&mut self, host: Host, kind: Shift, [a, b]: [Source; 2], size: usize) -> Host {
        let count = if let Source::Constant(count) = b { Some(count as u8) } else { None };
        if count.is_none() {
            self.load_into(RCX, b);
        }
        self.load_into(host, a);
        self.code.shift(size, kind, host, count);
        host
    }

    /// The instructions that use RDX beside RAX.
    fn on_two_halves(&mut self, operator: Operator, [a, b]: [Source; 2], size: usize) -> Host {
        use Operator::*;
        self.load_into(RCX, b);
        if !matches!(operator, MulHigh | MulHighUnsigned) {
            // The host would trap on 0, and may on -1.
            self.spoil(RAX);
            self.code.address(size, RAX, Memory(RCX, None, 1));
            self.code.arithmetic(size, Arithmetic::Compare, Operand::Register(RAX), Immediate(1));
            self.give_up_if(Condition::NotAbove);
        }
        self.load_into(RAX, a);
        self.code.store(8, SPARE, Operand::Register(RDX));
        match operator {
            Div | Rem => self.code.raw(&[0x40 | size as u8 & 8, 0x99]),
            DivUnsigned | RemUnsigned => self.code.constant(RDX, 0),
            _ => {}
        }
        let kind = match operator {
            MulHighUnsigned => 4,
            MulHigh => 5,
            DivUnsigned | RemUnsigned => 6,
            _ => 7,
        };
        self.code.instruction(size, &[0xf7], kind, Operand::Register(RCX));
        if !matches!(operator, Div | DivUnsigned) {
            self.code.load(size, RAX, Operand::Register(RDX));
        }
        self.code.load(8, RDX, SPARE);
        RAX
    }
}
