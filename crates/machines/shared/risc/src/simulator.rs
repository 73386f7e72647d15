//! The simulators that courses write programs for. Each is a dialect with a board.

use asmlab_core::{AssembleOptions, Program};

use crate::Details;
use crate::layout::{self, Layout};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Simulator {
    /// RARS or MARS.
    #[default]
    Usual,
    Spim,
    Venus,
    Ripes,
    QtRvSim,
    Fpgrars,
    /// QEMU's board of this name, with no operating system.
    Virt,
}

impl Simulator {
    const OTHERS: [Self; 6] =
        [Self::Spim, Self::Venus, Self::Ripes, Self::QtRvSim, Self::Fpgrars, Self::Virt];

    /// The one whose dialect the options name.
    pub fn named_by(options: &AssembleOptions) -> Self {
        Self::OTHERS
            .into_iter()
            .find(|it| Some(it.dialect()) == options.dialect.as_deref())
            .unwrap_or_default()
    }

    pub fn of(program: &Program) -> Self {
        Details::of(program).simulator
    }

    /// The name of its dialect, if it is not the usual one.
    pub fn dialect(self) -> &'static str {
        match self {
            Self::Usual => "",
            Self::Spim => "spim",
            Self::Venus => "venus",
            Self::Ripes => "ripes",
            Self::QtRvSim => "qtrvsim",
            Self::Fpgrars => "fpgrars",
            Self::Virt => "virt",
        }
    }

    /// Its memory map. Only the usual ones have several, of which `number` is an index into [`layout::NAMES`].
    pub fn layout(self, number: usize) -> &'static Layout {
        match self {
            Self::Usual => Layout::numbered(number),
            Self::Spim => &layout::SPIM,
            Self::Venus => &layout::VENUS,
            Self::Ripes => &layout::RIPES,
            Self::QtRvSim => &layout::QTRVSIM,
            Self::Fpgrars => &layout::FPGRARS,
            Self::Virt => &layout::VIRT,
        }
    }
}
