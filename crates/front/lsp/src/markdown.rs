//! Help as Markdown, in which a user's text stays text.

use asmlab_core::Form;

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
    let line = |line: &str| {
        let parts = Vec::from_iter(line.split('`'));
        if parts.len() % 2 == 0 || line.contains("``") {
            return escaped(line);
        }
        let parts =
            parts.iter().enumerate().map(|(at, it)| if at % 2 == 0 { escaped(it) } else { (*it).to_owned() });
        Vec::from_iter(parts).join("`")
    };
    Vec::from_iter(text.lines().map(line)).join("  \n")
}
