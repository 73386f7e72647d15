//! What the assembler tells the machine besides the bytes.

use std::collections::BTreeMap;

use asmlab_core::{Address, AssembleOptions, Diagnostic, Program};

use crate::Simulator;
use crate::layout::NAMES;

/// What a program for RISC-V or MIPS keeps in [`Program::own`].
#[derive(Clone, Debug, Default)]
pub struct Details {
    /// The memory map that it was assembled for, as an index into [`NAMES`].
    pub layout: usize,
    pub simulator: Simulator,
    /// Whether the instruction after a branch runs before the branch takes effect.
    pub delay_slots: bool,
    /// Whether the machine is to repeat the mistakes of RARS or MARS, such as a heap that starts inside large data.
    pub keeps_accidents: bool,
    /// Whether any instruction has two bytes.
    pub has_compressed: bool,
    /// Where the source first names a register or an instruction of machine mode.
    pub machine_mode_at: Option<Address>,
    /// The first address that the source gives after `.text`.
    pub text_origin: Option<Address>,
    /// Operands that the reference tool runs whole although the instruction's encoding cuts them short.
    pub wide_operands: BTreeMap<Address, i32>,
}

impl Details {
    pub fn of(program: &Program) -> &Self {
        static PLAIN: Details = Details {
            layout: 0,
            simulator: Simulator::Usual,
            delay_slots: false,
            keeps_accidents: false,
            has_compressed: false,
            machine_mode_at: None,
            text_origin: None,
            wide_operands: BTreeMap::new(),
        };
        program.own.get().unwrap_or(&PLAIN)
    }
}

/// No image holds the [`Details`].
pub struct ImageLimits;

impl asmlab_core::ImageLimits for ImageLimits {
    fn loss(&self, program: &Program, options: &AssembleOptions) -> Option<Diagnostic> {
        let details = Details::of(program);
        if let Some(&address) = details.wide_operands.keys().next().filter(|_| !details.keeps_accidents) {
            let message = "no image can hold this instruction, as its operand does not fit the encoding";
            let help =
                "branch the other way around a jump to a far target, and put a large number in a register";
            return Some(program.error_at(address, message).with_help(help));
        }
        if details.simulator != Simulator::named_by(options) {
            let flag = format!("`--dialect {}`", details.simulator.dialect());
            return Some(Diagnostic::unplaced(format!(
                "an image cannot say which simulator it is for: pass {flag} here, and again to run the image"
            )));
        }
        let message = "an image cannot hold the comment `@delay-slots`: pass `--delay-slots` here, and again to run the image";
        (details.delay_slots && !options.delay_slots).then(|| Diagnostic::unplaced(message))
    }

    fn complete(&self, program: &mut Program, options: &AssembleOptions) {
        let details = program.own.edit::<Details>();
        (details.delay_slots, details.simulator) = (options.delay_slots, Simulator::named_by(options));
    }

    fn record(&self, program: &Program) -> Vec<String> {
        let Details {
            layout, simulator, delay_slots, keeps_accidents, has_compressed, wide_operands, ..
        } = Details::of(program);
        let lines = [
            Some(format!("layout {}", NAMES[*layout])),
            (*simulator != Simulator::Usual).then(|| format!("dialect {}", simulator.dialect())),
            delay_slots.then(|| "delay-slots".to_owned()),
            keeps_accidents.then(|| "accidents".to_owned()),
            has_compressed.then(|| "compressed".to_owned()),
        ];
        let operands = wide_operands.iter().map(|(address, value)| format!("operand {address} {value}"));
        lines.into_iter().flatten().chain(operands).collect()
    }

    fn restore(&self, program: &mut Program, line: &str) -> Option<()> {
        let details = program.own.edit::<Details>();
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["layout", name] => details.layout = NAMES.iter().position(|known| *known == name)?,
            ["dialect", name] => {
                let options =
                    AssembleOptions { dialect: Some(name.to_owned()), ..AssembleOptions::default() };
                details.simulator = Some(Simulator::named_by(&options)).filter(|it| it.dialect() == name)?;
            }
            ["delay-slots"] => details.delay_slots = true,
            ["compressed"] => details.has_compressed = true,
            ["accidents"] => details.keeps_accidents = true,
            ["operand", address, value] => {
                _ = details.wide_operands.insert(address.parse().ok()?, value.parse().ok()?)
            }
            _ => return None,
        }
        Some(())
    }
}
