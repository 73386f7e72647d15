//! The commands that change the machine, or give it input.

use asmlab_core::Key;
use asmlab_core::text::counted;
use asmlab_debug::Input;

use crate::{Client, Outcome, say};

impl Client<'_> {
    pub(crate) fn assign(&mut self, rest: &str) -> Outcome {
        let rest = rest.strip_prefix("var ").or(rest.strip_prefix("variable ")).unwrap_or(rest);
        let (what, text) =
            rest.split_once('=').or(rest.split_once(' ')).ok_or("write it as `set WHAT = VALUE`")?;
        let [_, now, latest] = self.moments();
        let set = self.set(what.trim(), text.trim())?;
        say(if latest > now {
            format!("{set}; dropped {}", counted(latest - now, "later step"))
        } else {
            set
        })
    }

    pub(crate) fn input(&mut self, text: &str) -> Outcome {
        let line = format!("{text}\n").into_bytes();
        self.give_all(vec![Input::Echo(line.clone()), Input::Text(line)])
    }

    pub(crate) fn end_input(&mut self, _: &str) -> Outcome {
        self.give_all(vec![Input::End])
    }

    pub(crate) fn press(&mut self, names: &str) -> Outcome {
        let keys = names.split_whitespace().map(|name| Key::named(name).map(Input::Press));
        self.give_all(keys.collect::<Result<_, _>>()?)
    }

    fn give_all(&mut self, inputs: Vec<Input>) -> Outcome {
        let refusal = "this is the past, which has had its input: `forget` drops what came after";
        if inputs.into_iter().all(|input| self.give(input)) { say("") } else { Err(refusal.to_owned()) }
    }
}
