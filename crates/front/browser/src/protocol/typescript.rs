//! Writes the TypeScript side of the protocol.

use std::collections::BTreeMap;
use std::fs;

use ts_rs::{Config, TS, TypeVisitor};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../web/src/runtime/protocol.ts");
const HEADING: &str =
    "// Generated from crates/front/browser/src/protocol by `cargo test -p asmlab-browser`.\n";

pub(super) struct File {
    config: Config,
    declarations: BTreeMap<String, String>,
    calls: String,
}

impl File {
    /// What TypeScript calls a type, which is declared along with all that it holds.
    pub(super) fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    pub(super) fn add_call(&mut self, doc: &str, name: &str, arguments: &[(&str, String)], reply: &str) {
        let doc = if doc.is_empty() { String::new() } else { format!("  /**{doc} */\n") };
        let fields: String = arguments.iter().map(|(name, kind)| format!(" {name}: {kind};")).collect();
        self.calls += &format!("{doc}  {name}(request: {{{fields} }}): {reply};\n");
    }
}

impl TypeVisitor for File {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            let declaration =
                format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            if self.declarations.insert(T::ident(&self.config), declaration).is_some() {
                return;
            }
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

#[test]
fn the_typescript_is_up_to_date() {
    let mut file = File {
        config: Config::new().with_large_int("number"),
        declarations: BTreeMap::new(),
        calls: String::new(),
    };
    super::describe_book(&mut file);
    super::describe_playground(&mut file);
    file.name::<asmlab_panels::PackedFrame>();
    let declarations: String = file.declarations.into_values().collect();
    let text = format!("{HEADING}{declarations}\nexport interface Calls {{\n{}}}\n", file.calls)
        .replace(" \n", "\n");
    if !fs::read_to_string(PATH).is_ok_and(|old| old.lines().eq(text.lines())) {
        fs::write(PATH, text).unwrap();
        panic!("web/src/runtime/protocol.ts was out of date, and has been written again");
    }
}
