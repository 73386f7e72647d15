//! The choice of an engine.

use asmlab_core::Engine;
use asmlab_interpreter::described::{Described, Translatable};
use asmlab_interpreter::{Code, Ram};
use asmlab_translator::{Backend, Translator, Warmth};

const BACKEND: Option<Backend> = cfg_select! {
    target_family = "wasm" => Some(asmlab_webassembly::BACKEND),
    not(feature = "translate") => None,
    target_arch = "x86_64" => Some(asmlab_x86_64::BACKEND),
    _ => Some(asmlab_cranelift::BACKEND),
};

/// Runs decoded code with the engine that was asked for, or with the interpreter in a build that has no other.
pub(crate) struct Driver(Option<Translator>);

impl Driver {
    pub(crate) fn new(engine: Engine) -> Self {
        let warmth = match engine {
            Engine::Auto => Some(Warmth::USUAL),
            Engine::Interpreter => None,
            #[cfg(all(feature = "cranelift-too", target_arch = "x86_64"))]
            Engine::EagerWithCranelift => {
                return Self(Some(Translator::new(asmlab_cranelift::BACKEND, Warmth::EAGER)));
            }
            _ => Some(Warmth::EAGER),
        };
        Self(BACKEND.zip(warmth).map(|(backend, warmth)| Translator::new(backend, warmth)))
    }

    /// Takes in that the code has changed.
    pub(crate) fn forget(&mut self) {
        self.0.iter_mut().for_each(Translator::forget);
    }

    pub(crate) fn native_steps(&self) -> u64 {
        self.0.as_ref().map_or(0, Translator::native_steps)
    }

    /// See [`Code::run`].
    pub(crate) fn run<O: Translatable>(
        &mut self,
        code: &Code<O>,
        cpu: &mut O::Cpu,
        ram: &mut Ram,
        budget: u64,
    ) -> u64 {
        match &mut self.0 {
            Some(translator) if budget > 1 => translator.run(&Described(code), cpu, ram, budget),
            _ => code.run(cpu, ram, budget),
        }
    }
}
