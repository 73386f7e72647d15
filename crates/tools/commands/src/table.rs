//! The list of commands.

use asmlab_core::text::quoted;
use asmlab_debug::Direction::{Backward, Forward};
use asmlab_debug::{Motion, Touch};

use crate::{Client, Focus, Outcome, Reply, say, show};

pub struct CommandHelp {
    /// Its name and what follows it, with whatever may be left out in square brackets.
    pub usage: &'static str,
    pub aliases: &'static [&'static str],
    pub purpose: &'static str,
    pub(crate) run: fn(&mut Client, &str) -> Outcome,
}

impl CommandHelp {
    pub fn name(&self) -> &'static str {
        self.usage.split([' ', '[']).next().unwrap_or_default()
    }

    /// Whether it is wrong with nothing after its name.
    pub(crate) fn needs_more(&self) -> bool {
        self.usage.split(' ').nth(1).is_some_and(|first| !first.starts_with('['))
    }

    fn line(&self) -> String {
        format!("{:28} {:8} {}", self.usage, self.aliases.first().unwrap_or(&""), self.purpose)
    }
}

const fn command(
    usage: &'static str,
    aliases: &'static [&'static str],
    purpose: &'static str,
    run: fn(&mut Client, &str) -> Outcome,
) -> CommandHelp {
    CommandHelp { usage, aliases, purpose, run }
}

#[rustfmt::skip]
pub const COMMANDS: &[CommandHelp] = &[
    command("step [N]", &["s"], "go to the next line", |it, n| it.go(Motion::Line, Forward, n)),
    command("next [N]", &["n"], "the same, over calls", |it, n| it.go(Motion::OverLine, Forward, n)),
    command("stepi [N]", &["si"], "go one instruction", |it, n| it.go(Motion::Instruction, Forward, n)),
    command("nexti [N]", &["ni"], "the same, over calls", |it, n| it.go(Motion::OverInstruction, Forward, n)),
    command("finish [N]", &["fin", "out", "fi"], "run until the subroutine returns", |it, n| it.go(Motion::Out, Forward, n)),
    command("continue", &["c", "cont"], "run to a breakpoint or the end", |it, rest| it.go_on(Forward, rest)),
    command("until PLACE", &["u", "advance"], "run to a line, a label or an address", |it, place| it.go_to_place(Forward, place)),
    command("reverse-step [N]", &["rs", "back"], "go back a line", |it, n| it.go(Motion::Line, Backward, n)),
    command("reverse-next [N]", &["rn"], "the same, over calls", |it, n| it.go(Motion::OverLine, Backward, n)),
    command("reverse-stepi [N]", &["rsi"], "go back one instruction", |it, n| it.go(Motion::Instruction, Backward, n)),
    command("reverse-nexti [N]", &["rni"], "the same, over calls", |it, n| it.go(Motion::OverInstruction, Backward, n)),
    command("reverse-finish [N]", &["rf", "rfin"], "go back to the call of the subroutine", |it, n| it.go(Motion::Out, Backward, n)),
    command("reverse-continue", &["rc", "reverse-c"], "run back to a breakpoint or the start", |it, rest| it.go_on(Backward, rest)),
    command("reverse-until PLACE", &["ru"], "run back to a line, a label or an address", |it, place| it.go_to_place(Backward, place)),
    command("who WHAT", &[], "go back to the last write to a register or memory", |it, rest| it.who(rest)),
    command("goto WHEN", &[], "go to a step, a time (2s, -500ms), a mark, start or end", |it, rest| it.go_to(rest)),
    command("mark NAME", &["checkpoint", "m"], "name this moment", |it, rest| it.set_mark(rest)),
    command("run", &["r"], "go back to the start, and continue with new input", |it, rest| it.run_again(rest)),
    command("forget", &[], "drop what comes after this moment, to give other input", |it, rest| it.forget(rest)),
    command("break [PLACE] [if CONDITION]", &["b", "br"], "stop at a line, a label or an address", |it, rest| it.set_break(rest, false)),
    command("tbreak [PLACE] [if CONDITION]", &["tb"], "the same, once", |it, rest| it.set_break(rest, true)),
    command("watch WHAT [if CONDITION]", &["w"], "stop when a register or memory changes", |it, rest| it.set_watch(rest, Touch::Change)),
    command("rwatch WHAT [if CONDITION]", &[], "stop when it is read", |it, rest| it.set_watch(rest, Touch::Read)),
    command("awatch WHAT [if CONDITION]", &[], "stop when it is read or written", |it, rest| it.set_watch(rest, Touch::Any)),
    command("log PLACE TEXT", &[], "show a text there, with each {EXPRESSION} filled in", |it, rest| it.set_log(rest)),
    command("condition POINT [CONDITION]", &[], "change or remove a point's condition", |it, rest| it.set_condition(rest)),
    command("ignore POINT COUNT", &[], "let a point pass so many times", |it, rest| it.ignore(rest)),
    command("delete [POINT...]", &["d"], "remove points, or all", |it, rest| it.delete(rest)),
    command("clear [PLACE]", &[], "remove the points at a place", |it, rest| it.clear(rest)),
    command("disable [POINT...]", &[], "switch points off", |it, rest| it.switch(rest, false)),
    command("enable [POINT...]", &[], "switch them on", |it, rest| it.switch(rest, true)),
    command("print[/F] EXPRESSION", &["p"], "show a value; F is one of x d u t c f a s", |it, rest| it.print(rest)),
    command("x[/NFS] ADDRESS", &["memory"], "show N items of memory; S is one of b h w g", |it, rest| it.examine(rest)),
    command("display [EXPRESSION]", &[], "show a value at every stop", |it, rest| it.display(rest)),
    command("undisplay [N]", &[], "stop showing one, or all", |it, rest| it.undisplay(rest)),
    command("set WHAT = VALUE", &[], "change a register or memory", |it, rest| it.assign(rest)),
    command("input TEXT", &[], "type a line for the program", |it, rest| it.input(rest)),
    command("eof", &[], "end the program's input", |it, rest| it.end_input(rest)),
    command("press KEY...", &["pre"], "press keys for the program", |it, rest| it.press(rest)),
    command("backtrace [N]", &["bt", "where"], "show the call stack", |it, rest| it.backtrace(rest)),
    command("frame [N]", &["f"], "choose the frame whose variables are meant", |it, rest| it.go_to_frame(rest)),
    command("up [N]", &[], "choose its caller's", |it, rest| it.go_up(rest)),
    command("down [N]", &[], "choose the one that it has called", |it, rest| it.go_down(rest)),
    command("list [PLACE]", &["l"], "show the source, with what it was assembled to", |it, rest| it.list(rest)),
    command("disassemble [PLACE]", &["disas"], "show instructions from memory", |it, rest| it.show_instructions(rest)),
    command("registers [NAME...]", &["regs"], "show registers, with changes marked *", |it, rest| it.show_registers(rest)),
    command("info TOPIC", &["i"], "show registers, breakpoints, state, locals, console, history or time", |it, rest| it.info(rest)),
    command("model [NAME [SETTINGS]]", &[], "list the models, or set one as its flag does; `off` removes it", |it, rest| it.set_model(rest)),
    command("cycle [N]", &["cy"], "go one cycle of the pipeline", |it, n| it.go_by_cycles(Forward, n)),
    command("reverse-cycle [N]", &["rcy"], "go back one cycle", |it, n| it.go_by_cycles(Backward, n)),
    command("pipeline", &["datapath"], "show the stages and the forwarding paths in use", |it, rest| it.show_pipeline(rest)),
    command("diagram", &[], "show the latest instructions against the cycles", |it, rest| it.show_diagram(rest)),
    command("cache [NAME]", &[], "show the latest access and the lines of the caches, or of one", |it, rest| it.show_caches(rest)),
    command("predictor", &[], "show the latest guess and the predictor's table", |it, rest| it.show_predictor(rest)),
    command("figures", &[], "show what the models have counted, and the costliest lines", |it, rest| it.show_figures(rest)),
    command("fields [PLACE]", &[], "show the bit fields of an instruction", |it, rest| it.show_fields(rest)),
    command("screenshot FILE.png", &[], "save the screen", |_, file| Ok(Reply::Screenshot(file.to_owned()))),
    command("echo [TEXT]", &[], "show a text", |_, text| say(text)),
    command("help [COMMAND]", &["h", "?"], "list the commands, or explain one or an instruction", |it, name| help(it, name)),
    command("quit", &["q", "exit"], "leave", |_, _| Ok(Reply::Quit)),
];

/// By a name, or by the start of only one.
pub(crate) fn find(name: &str) -> Option<&'static CommandHelp> {
    let exact = COMMANDS.iter().find(|it| it.name() == name || it.aliases.contains(&name));
    let mut begun = COMMANDS.iter().filter(|it| it.name().starts_with(name));
    exact.or_else(|| begun.next().filter(|_| begun.next().is_none()))
}

fn help(client: &Client, name: &str) -> Outcome {
    if !name.is_empty() {
        let forms =
            asmlab_ide::explanation(client.target(), name).ok().map(|forms| forms.trim_end().to_owned());
        let answers: Vec<_> = find(name).map(CommandHelp::line).into_iter().chain(forms).collect();
        if answers.is_empty() {
            return Err(format!("{} is no command and no instruction", quoted(name)));
        }
        return say(answers.join("\n"));
    }
    let lines: Vec<_> = COMMANDS.iter().map(CommandHelp::line).collect();
    let legend = "A PLACE is 12, file.s:12, a label or *ADDRESS. WHAT is a register, a label, or ADDRESS, LENGTH.\n\
           Expressions have C's operators; [ADDRESS] reads memory, and u8[…] to i64[…] say how much.";
    show(&format!("{}\n\n{legend}", lines.join("\n")), Focus::Help)
}
