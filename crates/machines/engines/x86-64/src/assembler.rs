//! The few forms of x86-64's instructions that the back end uses, as bytes.

/// The number of an integer register, or of one for floats.
pub(crate) type Host = u8;

pub(crate) const RAX: Host = 0;
pub(crate) const RCX: Host = 1;
pub(crate) const RDX: Host = 2;
pub(crate) const RSP: Host = 4;
pub(crate) const RSI: Host = 6;
pub(crate) const RDI: Host = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operand {
    Register(Host),
    /// A base, an index with the logarithm of its scale, and a displacement.
    Memory(Host, Option<(Host, u8)>, i32),
    Immediate(i32),
}

/// Each has the number that stands for it in an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Arithmetic { Add = 0, Or = 1, And = 4, Sub = 5, Xor = 6, Compare = 7 }

#[derive(Clone, Copy)]
#[rustfmt::skip]
pub(crate) enum Shift { Left = 4, Right = 5, RightSigned = 7 }

#[derive(Clone, Copy)]
#[rustfmt::skip]
pub(crate) enum Condition {
    Overflow = 0, Below = 2, NotBelow = 3, Equal = 4, NotEqual = 5, NotAbove = 6, Above = 7, Negative = 8, Unordered = 10,
    Less = 12, NotLess = 13, NotGreater = 14, Greater = 15,
}

#[derive(Clone, Copy)]
pub(crate) struct Label(usize);

#[derive(Default)]
pub(crate) struct Assembler {
    bytes: Vec<u8>,
    places: Vec<Option<usize>>,
    /// The ends of the distances that have yet to be filled in.
    patches: Vec<(usize, Label)>,
}

impl Assembler {
    pub(crate) fn here(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn label(&mut self) -> Label {
        self.places.push(None);
        Label(self.places.len() - 1)
    }

    pub(crate) fn bind(&mut self, label: Label) {
        self.places[label.0] = Some(self.here());
    }

    pub(crate) fn place_of(&self, label: Label) -> usize {
        self.places[label.0].expect("each label is bound")
    }

    pub(crate) fn finish(mut self) -> Vec<u8> {
        for &(end, label) in &self.patches {
            let distance = self.place_of(label).wrapping_sub(end) as u32;
            self.bytes[end - 4..end].copy_from_slice(&distance.to_le_bytes());
        }
        self.bytes
    }

    pub(crate) fn raw(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// An opcode, and the distance to a label.
    pub(crate) fn relative(&mut self, opcode: &[u8], label: Label) {
        self.raw(opcode);
        self.raw(&[0; 4]);
        self.patches.push((self.here(), label));
    }

    pub(crate) fn jump(&mut self, label: Label) {
        self.relative(&[0xe9], label);
    }

    pub(crate) fn jump_if(&mut self, condition: Condition, label: Label) {
        match self.places[label.0]
            .and_then(|place| i8::try_from(place as isize - self.here() as isize - 2).ok())
        {
            Some(distance) => self.raw(&[0x70 | condition as u8, distance as u8]),
            None => self.relative(&[0x0f, 0x80 | condition as u8], label),
        }
    }

    /// Pads with instructions that do nothing.
    pub(crate) fn align(&mut self, boundary: usize) {
        const NOPS: [&[u8]; 6] =
            [&[], &[0x90], &[0x66, 0x90], &[15, 31, 0], &[15, 31, 64, 0], &[15, 31, 68, 0, 0]];
        while let missing @ 1.. = self.here().next_multiple_of(boundary) - self.here() {
            self.raw(NOPS[missing.min(5)]);
        }
    }

    /// An opcode with a register, or a part of the opcode in its place, and an operand that is no immediate.
    pub(crate) fn instruction(&mut self, size: usize, opcode: &[u8], register: Host, operand: Operand) {
        if size == 2 {
            self.raw(&[0x66]);
        }
        let extensions = extensions(register, operand) | u8::from(size == 8) << 3;
        // Without the prefix, four of the numbers mean the high bytes of other registers.
        if extensions != 0 || size == 1 {
            self.raw(&[0x40 | extensions]);
        }
        self.raw(opcode);
        self.operands(register, operand);
    }

    fn operands(&mut self, register: Host, operand: Operand) {
        let register = (register & 7) << 3;
        match operand {
            Operand::Register(other) => self.raw(&[0xc0 | register | other & 7]),
            Operand::Memory(base, index, displacement) => {
                let (mode, length) = if i8::try_from(displacement).is_ok() { (0x40, 1) } else { (0x80, 4) };
                match index.or((base & 7 == RSP).then_some((RSP, 0))) {
                    Some((index, scale)) => {
                        self.raw(&[mode | register | RSP, scale << 6 | (index & 7) << 3 | base & 7])
                    }
                    None => self.raw(&[mode | register | base & 7]),
                }
                self.raw(&displacement.to_le_bytes()[..length]);
            }
            Operand::Immediate(_) => unreachable!("an immediate has its own opcodes"),
        }
    }

    /// An instruction on one float of `size` bytes.
    pub(crate) fn scalar(&mut self, size: usize, opcode: u8, register: Host, operand: Operand) {
        self.raw(&[if size == 4 { 0xf3 } else { 0xf2 }]);
        self.instruction(4, &[0x0f, opcode], register, operand);
    }

    /// Multiplies XMM0 by XMM1, and adds or subtracts.
    pub(crate) fn fused(&mut self, size: usize, subtracts: bool, operand: Operand) {
        let opcode = if subtracts { 0xab } else { 0xa9 };
        self.raw(&[0xc4, !extensions(0, operand) << 5 | 2, u8::from(size == 8) << 7 | 0x71, opcode]);
        self.operands(0, operand);
    }

    /// It leaves the flags alone, as the next three do.
    pub(crate) fn load(&mut self, size: usize, to: Host, from: Operand) {
        match from {
            Operand::Immediate(number) if size == 8 => self.constant(to, number.into()),
            Operand::Immediate(number) => self.constant(to, number.cast_unsigned().into()),
            _ if from == Operand::Register(to) => {}
            _ => self.instruction(size, &[0x8b], to, from),
        }
    }

    pub(crate) fn constant(&mut self, to: Host, number: i64) {
        let is_long = u32::try_from(number).is_err();
        self.raw(&[0x40 | u8::from(is_long) << 3 | to >> 3, 0xb8 | to & 7]);
        self.raw(&number.to_le_bytes()[..if is_long { 8 } else { 4 }]);
    }

    /// From a register or an immediate.
    pub(crate) fn store(&mut self, size: usize, to: Operand, from: Operand) {
        let is_wider = u8::from(size > 1);
        match from {
            Operand::Register(from) => self.instruction(size, &[0x88 | is_wider], from, to),
            Operand::Immediate(number) => {
                self.instruction(size, &[0xc6 | is_wider], 0, to);
                self.raw(&number.to_le_bytes()[..size.min(4)]);
            }
            Operand::Memory(..) => unreachable!("no instruction has two operands in memory"),
        }
    }

    /// Loads `size` bytes from memory, and makes `width` of them.
    pub(crate) fn extend(&mut self, width: usize, to: Host, size: usize, from: Operand, is_signed: bool) {
        match (size, is_signed) {
            (1 | 2, _) => {
                self.instruction(width, &[0x0f, 0xb5 + size as u8 + 8 * u8::from(is_signed)], to, from)
            }
            (4, true) if width == 8 => self.instruction(8, &[0x63], to, from),
            _ => self.instruction(size, &[0x8b], to, from),
        }
    }

    pub(crate) fn address(&mut self, size: usize, to: Host, of: Operand) {
        self.instruction(size, &[0x8d], to, of);
    }

    pub(crate) fn arithmetic(&mut self, size: usize, kind: Arithmetic, to: Operand, from: Operand) {
        match (to, from) {
            (_, Operand::Immediate(number)) => {
                let is_short = i8::try_from(number).is_ok();
                self.instruction(size, &[if is_short { 0x83 } else { 0x81 }], kind as u8, to);
                self.raw(&number.to_le_bytes()[..if is_short { 1 } else { 4 }]);
            }
            (_, Operand::Register(from)) => self.instruction(size, &[(kind as u8) << 3 | 1], from, to),
            (Operand::Register(to), _) => self.instruction(size, &[(kind as u8) << 3 | 3], to, from),
            _ => unreachable!("no instruction has two operands in memory"),
        }
    }

    /// By CL, if there is no count.
    pub(crate) fn shift(&mut self, size: usize, kind: Shift, register: Host, count: Option<u8>) {
        self.instruction(
            size,
            &[if count.is_some() { 0xc1 } else { 0xd3 }],
            kind as u8,
            Operand::Register(register),
        );
        self.raw(count.as_slice());
    }

    /// Sets the flags by some bits of a register's low half.
    pub(crate) fn test(&mut self, register: Host, mask: i32) {
        self.instruction(4, &[0xf7], 0, Operand::Register(register));
        self.raw(&mask.to_le_bytes());
    }
}

/// The fourth bits of the registers' numbers.
fn extensions(register: Host, operand: Operand) -> u8 {
    let own = match operand {
        Operand::Register(base) | Operand::Memory(base, None, _) => base >> 3,
        Operand::Memory(base, Some((index, _)), _) => index >> 3 << 1 | base >> 3,
        Operand::Immediate(_) => 0,
    };
    register >> 3 << 2 | own
}
