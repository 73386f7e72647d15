//! The commands about the call stack, and the variables in it.

use asmlab_debug::{StackFrame, VariableView};

use crate::moving::count;
use crate::{Client, Focus, Outcome, say, show};

const USUAL_FRAMES: u64 = 32;

fn number(text: &str, usual: u64) -> Result<usize, String> {
    Ok(count(text)?.unwrap_or(usual).try_into().unwrap_or(usize::MAX))
}

pub(crate) fn list_variables(variables: impl IntoIterator<Item = VariableView>) -> Outcome {
    let lines: Vec<_> = variables.into_iter().map(|it| format!("{} = {}", it.name, it.value)).collect();
    say(if lines.is_empty() { "there are none".to_owned() } else { lines.join("\n") })
}

impl Client<'_> {
    pub(crate) fn backtrace(&mut self, most: &str) -> Outcome {
        let frames = self.call_stack(number(most, USUAL_FRAMES)?);
        let mut lines: Vec<_> =
            frames.iter().enumerate().map(|(index, it)| self.frame_line(index, it)).collect();
        let more = self.depth() + 1 - frames.len();
        lines.extend((more > 0).then(|| format!("and {more} more")));
        say(lines.join("\n"))
    }

    fn frame_line(&self, index: usize, frame: &StackFrame) -> String {
        /// Each frame's parameters are found from the innermost on.
        const DEEPEST_PARAMETERS: usize = 200;
        let parameter =
            |it: &VariableView| format!("{} = {}", it.name, if it.is_scalar { &it.value } else { "…" });
        let parameters = (index < DEEPEST_PARAMETERS).then(|| self.parameters(index)).flatten();
        let parameters =
            parameters.map(|all| format!("({})", all.iter().map(parameter).collect::<Vec<_>>().join(", ")));
        let kind = if frame.is_handler { " (handler)" } else { "" };
        format!("#{index:<2} {}{}{kind} at {}", frame.name, parameters.unwrap_or_default(), frame.place)
    }

    pub(crate) fn go_to_frame(&mut self, index: &str) -> Outcome {
        self.show_frame(number(index, self.frame() as u64)?)
    }

    pub(crate) fn go_up(&mut self, frames: &str) -> Outcome {
        self.show_frame(self.frame().saturating_add(number(frames, 1)?))
    }

    pub(crate) fn go_down(&mut self, frames: &str) -> Outcome {
        self.show_frame(self.frame().checked_sub(number(frames, 1)?).ok_or("frame 0 is the innermost")?)
    }

    fn show_frame(&mut self, index: usize) -> Outcome {
        self.choose_frame(index)?;
        let frame = self.call_stack(index + 1).swap_remove(index);
        let head = self.frame_line(index, &frame);
        match frame.line {
            Some(line) => show(&format!("{head}\n{}", self.source_line(line)), Focus::Line(line)),
            None => say(head),
        }
    }
}
