//! Help as Markdown, in which a user's text stays text.

use asmlab_core::Form;
use asmlab_core::text::marked_up;

pub(crate) fn markdown(forms: &[Form]) -> String {
    let is_list = forms.iter().filter(|(code, _)| !code.is_empty() && !code.contains('\n')).count() > 2;
    let part = |(code, meaning): &Form| {
        if is_list && !meaning.is_empty() && !code.is_empty() && !code.contains(['\n', '`']) {
            return format!("- `{code}` — {}\n", prose(meaning));
        }
        let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest.max(2) + 1);
        let block =
            if code.is_empty() { String::new() } else { format!("\n{fence}asmlab\n{code}\n{fence}\n") };
        format!("{block}\n{}\n", prose(meaning))
    };
    String::from_iter(forms.iter().map(part)).trim().to_owned()
}

/// What lies between a pair of backticks stays code.
fn prose(text: &str) -> String {
    let escaped = |text: &str| {
        let marked = |c: char| "\\`*_[]<>#|~&!".contains(c).then_some('\\').into_iter().chain([c]);
        String::from_iter(text.chars().flat_map(marked))
    };
    let line = |line| marked_up(line, &escaped, &|code| format!("`{code}`"));
    Vec::from_iter(text.lines().map(line)).join("  \n")
}
