//! The flags that may be handed to a compiler. They can come from a stranger's project file, so none may name a file or a program.

use asmlab_core::text::quoted;

const LEVELS: [&str; 7] = ["0", "1", "2", "3", "s", "g", "z"];
const STARTS: [&str; 9] = ["-O", "-W", "-w", "-f", "-m", "-g", "-std=", "-ansi", "-pedantic"];
/// Those among the `-f` flags that may have a value.
const VALUED: [&str; 3] = ["-ffp-contract=", "-fmax-errors=", "-fexec-charset="];

/// The flag for a level of optimisation. The error is a cause, for a message.
pub(crate) fn level(text: &str) -> Result<String, String> {
    match LEVELS.contains(&text) {
        true => Ok(format!("-O{text}")),
        false => {
            Err(format!("{} is no level of optimisation: choose from {}", quoted(text), LEVELS.join(", ")))
        }
    }
}

/// The flags in a text. The error is a cause, for a message.
pub(crate) fn split(text: &str) -> Result<Vec<String>, String> {
    let checked = |flag: &str| match is_harmless(flag) {
        true => Ok(flag.to_owned()),
        false => Err(format!(
            "{} is not passed to the compiler: it takes -D, -U, {}, without a path",
            quoted(flag),
            STARTS.join(", ")
        )),
    };
    text.split_whitespace().map(checked).collect()
}

fn is_harmless(flag: &str) -> bool {
    if let Some(name) = flag.strip_prefix("-D").or(flag.strip_prefix("-U")) {
        return name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    }
    let has_value = flag.starts_with("-f") && flag.contains('=');
    STARTS.iter().any(|start| flag.starts_with(start))
        && flag.chars().all(|c| c.is_ascii_alphanumeric() || "-_=+".contains(c))
        && (!has_value || VALUED.iter().any(|start| flag.starts_with(start)))
        // These take the next word as a program or as a flag of any kind.
        && !["-wr", "-wo", "-mllvm", "-mmlir", "-module", "-gcc", "-gen", "-fmodule"].iter().any(|it| flag.starts_with(it))
}
