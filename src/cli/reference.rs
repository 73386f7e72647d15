//! `asmlab reference`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anyhow::{Error, Result, ensure};
use asmlab_core::Target;
use asmlab_core::text::quoted;

use super::{SUCCESS, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// The machine, as `-m` names it
    machine: String,

    /// Explain only this instruction; without it all are listed, as Markdown
    mnemonic: Option<String>,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let target = asmlab_registry::named(&arguments.machine).map_err(Error::msg)?;
    let text =
        arguments.mnemonic.as_deref().map_or_else(|| Ok(table(target)), |word| explain(target, word))?;
    io::stdout().write_all(text.as_bytes())?;
    Ok(SUCCESS)
}

fn explain(target: &dyn Target, word: &str) -> Result<String> {
    let forms = [target.instruction_help(word), target.language_help(word)].concat();
    ensure!(!forms.is_empty(), "{} has no instruction {}", target.name(), quoted(word));
    Ok(forms.iter().map(|(usage, effect)| format!("{usage}\n    {effect}\n")).collect())
}

fn table(target: &dyn Target) -> String {
    let name = target.name();
    let mut page = format!(
        "# Instructions of {name}\n\n`asmlab reference {name}` prints this page from the assembler's tables.\n\n\
         | Form | Effect |\n|---|---|\n"
    );
    let (mnemonics, mut listed) = (BTreeSet::from_iter(target.mnemonics()), BTreeSet::new());
    for (usage, effect) in mnemonics.into_iter().flat_map(|mnemonic| target.own_forms(mnemonic)) {
        let row = format!("| `{}` | {} |\n", usage.replace('|', "\\|"), as_markdown(&effect));
        if listed.insert(row.clone()) {
            page += &row;
        }
    }
    page
}

/// What lies between backticks is code already.
fn as_markdown(text: &str) -> String {
    let prose = |part: &str| {
        ["*", "<", "_"].iter().fold(part.to_owned(), |it, mark| it.replace(mark, &format!("\\{mark}")))
    };
    let parts = text
        .split('`')
        .enumerate()
        .map(|(place, part)| if place % 2 == 0 { prose(part) } else { part.into() });
    parts.collect::<Vec<_>>().join("`").replace('|', "\\|")
}
