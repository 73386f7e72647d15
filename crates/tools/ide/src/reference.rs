//! A machine's instructions as a page of the manual.

use std::collections::BTreeSet;

use asmlab_core::Target;

/// Every form of every instruction, as Markdown.
pub fn reference_page(target: &dyn Target) -> String {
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
    let parts = text.split('`').enumerate().map(|(at, it)| if at % 2 == 0 { prose(it) } else { it.into() });
    parts.collect::<Vec<_>>().join("`").replace('|', "\\|")
}
