//! The choice of an engine.

use asmlab_core::Engine;
use asmlab_interpreter::described::Translatable;
use asmlab_interpreter::{Code, Ram};
#[cfg(feature = "translate")]
use {
    asmlab_interpreter::described::Described,
    asmlab_native::{Translator, Warmth},
};

/// Runs decoded code with the engine that was asked for, or with the interpreter in a build that has no other.
pub(crate) struct Driver {
    #[cfg(feature = "translate")]
    translator: Option<Translator>,
}

#[cfg_attr(not(feature = "translate"), expect(unused_variables))]
impl Driver {
    pub(crate) fn new(engine: Engine) -> Self {
        Self {
            #[cfg(feature = "translate")]
            translator: match engine {
                Engine::Auto => Some(Translator::new(Warmth::USUAL)),
                Engine::Eager => Some(Translator::new(Warmth::EAGER)),
                Engine::Interpreter => None,
            },
        }
    }

    /// Takes in that the code has changed.
    pub(crate) fn forget(&mut self) {
        #[cfg(feature = "translate")]
        self.translator.iter_mut().for_each(Translator::forget);
    }

    pub(crate) fn native_steps(&self) -> u64 {
        #[cfg(feature = "translate")]
        if let Some(translator) = &self.translator {
            return translator.native_steps();
        }
        0
    }

    /// See [`Code::run`].
    pub(crate) fn run<O: Translatable>(
        &mut self,
        code: &Code<O>,
        cpu: &mut O::Cpu,
        ram: &mut Ram,
        budget: u64,
    ) -> u64 {
        #[cfg(feature = "translate")]
        if let Some(translator) = &mut self.translator {
            return translator.run(&Described(code), cpu, ram, budget);
        }
        code.run(cpu, ram, budget)
    }
}
