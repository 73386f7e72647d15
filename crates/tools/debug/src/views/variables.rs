//! The variables of a program in C, and the choice of the frame in which their names are looked up.

use asmlab_core::Line;
use asmlab_declarations::{Function, Reader, Variable};

use crate::Debugger;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariableView {
    pub name: String,
    /// What it holds, or in angle brackets why that is not known.
    pub value: String,
    pub is_parameter: bool,
    /// Whether it is one number, and no array or structure.
    pub is_scalar: bool,
}

fn views(reader: Reader, variables: impl IntoIterator<Item = Variable>) -> Vec<VariableView> {
    let view = |Variable { name, object, is_parameter }| VariableView {
        name,
        value: reader.text(&object, None).unwrap_or_else(|cause| format!("<{cause}>")),
        is_parameter,
        is_scalar: object.kind.is_scalar(),
    };
    variables.into_iter().map(view).collect()
}

impl Debugger {
    /// Whether any of the program was compiled from C that it has lines for.
    pub fn has_c(&self) -> bool {
        self.lines.has_c
    }

    /// Whether a line's instructions were compiled from C.
    pub fn is_c(&self, line: Line) -> bool {
        self.has_c() && self.lines.c_files.contains(&line.file)
    }

    /// The parameters and the locals of the chosen frame.
    pub fn locals(&self) -> Vec<VariableView> {
        let Some(reader) = self.scope().reader() else { return Vec::new() };
        views(reader, reader.declarations.locals(&self.program, self.machine(), self.frame))
    }

    pub fn globals(&self) -> Vec<VariableView> {
        let Some(reader) = self.scope().reader() else { return Vec::new() };
        views(reader, reader.declarations.globals(self.machine()))
    }

    /// The parameters of a frame of [`Debugger::call_stack`], if it is that of a function in C.
    pub fn parameters(&self, frame: usize) -> Option<Vec<VariableView>> {
        let reader = self.scope().reader().filter(|_| self.function_in(frame).is_some())?;
        let locals = reader.declarations.locals(&self.program, self.machine(), Some(frame));
        Some(views(reader, locals.into_iter().filter(|variable| variable.is_parameter)))
    }

    /// The function of a frame, if the stack in memory agrees with the calls that were seen.
    fn function_in(&self, frame: usize) -> Option<&Function> {
        let declarations = self.scope().reader()?.declarations;
        let count = frame.checked_add(1)?;
        let found = declarations.frames(&self.program, self.machine(), count).get(frame)?.address;
        let function = declarations.function_at(self.call_stack(count).get(frame)?.address)?;
        Some(function).filter(|function| function.code.contains(&found))
    }

    /// The frame whose variables names stand for. Until one is chosen, that is the innermost with a source.
    pub fn frame(&self) -> usize {
        let innermost =
            || self.call_stack(super::DEEPEST_WITHOUT_SOURCE).iter().position(|frame| frame.line.is_some());
        self.frame.or_else(innermost).unwrap_or(0)
    }

    /// The line of that frame, or before any has one, that of `main`.
    pub fn shown_line(&self) -> Option<Line> {
        let main = || Line::at(&self.program, self.program.symbol("main").filter(|_| self.has_c())?);
        self.call_stack(self.frame() + 1).pop().and_then(|frame| frame.line).or_else(main)
    }

    /// Chooses a frame of [`Debugger::call_stack`], until the next motion. The error is a cause, for a message.
    pub fn choose_frame(&mut self, frame: usize) -> Result<(), String> {
        let Some(wanted) = self.call_stack(frame.saturating_add(1)).into_iter().nth(frame) else {
            return Err(format!("there is no frame {frame}: `backtrace` lists them"));
        };
        let is_c =
            self.scope().reader().is_some_and(|it| it.declarations.function_at(wanted.address).is_some());
        if is_c && self.function_in(frame).is_none() {
            return Err(format!("the variables of frame {frame} cannot be found from here"));
        }
        self.frame = Some(frame);
        Ok(())
    }

    /// Does something with a frame chosen, if one is given. The error is a cause, for a message.
    pub fn in_frame<T>(
        &mut self,
        frame: Option<usize>,
        work: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        let Some(frame) = frame else { return work(self) };
        self.choose_frame(frame)?;
        let outcome = work(self);
        self.frame = None;
        outcome
    }

    /// What a function has returned, just after it has.
    pub(crate) fn result_of(&self, function: &Function) -> Option<String> {
        let reader = self.scope().reader()?;
        let result = reader.declarations.result(function, self.machine())?;
        Some(format!("{} returned {}", function.name, reader.text(&result, None).ok()?))
    }
}
