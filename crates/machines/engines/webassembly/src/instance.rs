//! Having the browser compile a region, and calling it. The other half is `web/src/runtime/translations.ts`.
#![expect(unsafe_code, reason = "see asmlab-translator's invariant")]

use std::ffi::c_void;

use asmlab_translator::{Code, Job};
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::flow::Emitter;

#[wasm_bindgen(js_namespace = translations)]
extern "C" {
    /// The module's function, or undefined if the browser refuses.
    fn instantiate(module: &[u8], memory: JsValue, functions: JsValue) -> JsValue;
    fn run(function: &JsValue, cpu: *mut c_void, call: *mut c_void, fuel: i32) -> i32;
}

struct Instance {
    function: JsValue,
    _table: Vec<u16>,
}

pub(crate) fn compile(job: Job) -> Option<Box<dyn Code>> {
    let (module, table) = Emitter::emit(job);
    let function = instantiate(&module, wasm_bindgen::memory(), wasm_bindgen::function_table());
    (!function.is_undefined()).then(|| Box::new(Instance { function, _table: table }) as _)
}

impl Code for Instance {
    unsafe fn run(&self, cpu: *mut c_void, call: *mut c_void, fuel: i32) -> i32 {
        run(&self.function, cpu, call, fuel)
    }
}
