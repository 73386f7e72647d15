//! The keys that do something by themselves.

use asmlab_core::{Key, Silent};

#[derive(Clone, Copy)]
pub(super) enum Action {
    Command(&'static str),
    /// The same, with the cursor's line after it.
    AtCursor(&'static str),
    Breakpoint,
    MoveCursor(isize),
    Page(isize),
    NextPane,
    Dismiss,
}

struct Binding {
    key: Key,
    name: &'static str,
    action: Action,
    /// Its word in the bottom line. Those with none are only in the help.
    caption: &'static str,
    purpose: &'static str,
}

const fn bind(
    key: Key,
    name: &'static str,
    action: Action,
    caption: &'static str,
    purpose: &'static str,
) -> Binding {
    Binding { key, name, action, caption, purpose }
}

const fn function(number: u8) -> Key {
    Key::Silent(Silent::Function(number))
}

/// The bottom line has room for the first so many.
#[rustfmt::skip]
const BINDINGS: &[Binding] = &[
    bind(function(1), "F1", Action::Command("help"), "help", "show this"),
    bind(Key::Char(']'), "]", Action::Command("cycle"), "cycle", "go one cycle of the pipeline; `model pipeline` adds one"),
    bind(Key::Char('['), "[", Action::Command("reverse-cycle"), "back", "go back one cycle"),
    bind(Key::Right, "→", Action::Command("step"), "step", "go to the next line"),
    bind(Key::Left, "←", Action::Command("reverse-step"), "back", "go back a line"),
    bind(function(5), "F5", Action::Command("continue"), "run", "run to a breakpoint or the end; keys go to the program, and Ctrl-C pauses"),
    bind(function(4), "F4", Action::Command("reverse-continue"), "run back", "run back to a breakpoint or the start"),
    bind(function(6), "F6", Action::Command("next"), "over", "go to the next line, over calls"),
    bind(function(9), "F9", Action::Breakpoint, "break", "set or clear a breakpoint at the cursor"),
    bind(Key::Char('\x04'), "^D", Action::Command("quit"), "quit", "leave"),
    bind(function(7), "F7", Action::Command("finish"), "out", "run until the subroutine returns"),
    bind(function(2), "F2", Action::Command("rewind"), "rewind", "play the run backwards until a key is pressed; also `rewind`"),
    bind(Key::Char('\t'), "Tab", Action::NextPane, "panes", "give each pane the whole window in turn"),
    bind(function(8), "F8", Action::AtCursor("until"), "to cursor", "run to the cursor"),
    bind(function(3), "F3", Action::Command("reverse-next"), "back over", "go back a line, over calls"),
    bind(Key::Up, "↑", Action::MoveCursor(-1), "", "move the cursor up the source"),
    bind(Key::Down, "↓", Action::MoveCursor(1), "", "move it down"),
    bind(Key::Silent(Silent::PageUp), "PgUp", Action::Page(-1), "", "scroll a long answer up, or else the source"),
    bind(Key::Silent(Silent::PageDown), "PgDn", Action::Page(1), "", "scroll down"),
    bind(Key::Char('\x1b'), "Esc", Action::Dismiss, "", "put the answer away, and show all panes"),
];

pub(super) fn action(key: Key, prompt_is_empty: bool) -> Option<Action> {
    let edits = matches!(key, Key::Left | Key::Right | Key::Char('\x04' | '[' | ']')) && !prompt_is_empty;
    BINDINGS.iter().find(|binding| binding.key == key && !edits).map(|binding| binding.action)
}

/// Each key of the bottom line, and its word.
pub(super) fn captions(has_pipeline: bool) -> impl Iterator<Item = (&'static str, &'static str)> {
    let useful = BINDINGS.iter().filter(move |it| has_pipeline || !matches!(it.key, Key::Char('[' | ']')));
    useful.map(|binding| (binding.name, binding.caption)).filter(|(_, word)| !word.is_empty())
}

pub(super) fn help() -> String {
    let lines = BINDINGS.iter().map(|binding| format!("{:6} {}\n", binding.name, binding.purpose));
    lines.collect::<String>() + "Enter  repeat the last motion; ^P and ^N bring back earlier commands\n "
}
