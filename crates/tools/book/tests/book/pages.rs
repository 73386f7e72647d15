//! The HTML.

use crate::support::{assert_has, fence, html, site};

#[test]
fn a_line_has_its_address_and_bytes_and_links_to_the_definition_in_scope() {
    let scoped = fence("z80", ".block|again: djnz again|.endblock");
    let page = html(
        &[scoped.as_str(), &scoped, &fence("z80 hidden", "unseen: ds 12"), &fence("z80", "jp unseen")]
            .concat(),
    );
    let line = |id: &str, address: &str| {
        format!(r#"id="{id}"><span class="address">{address}</span><span class="bytes">10 fe</span>"#)
            + r#"<code><span class="tok-label">again</span>: <span class="tok-instruction">djnz</span> "#
            + &format!("<a href=\"#{id}\">again</a>")
    };
    assert_has(
        &page,
        &[
            &line("L1-1", "0000"),
            &line("L6-1", "0002"),
            "0010</span><span class=\"bytes\">c3 04 00",
            "</span> unseen\n",
        ],
    );
    assert!(!page.contains("ds") && !page.contains("<script") && !page.contains("<button"), "{page}");
}

#[test]
fn a_result_has_what_its_attributes_ask_for() {
    let code = "ld hl,my_text|ld a,27|out (1),a|ld a,'['|out (1),a|ld a,'7'|out (1),a|ld a,'m'|out (1),a|out (1),a|halt|my_text: db \"<hi>\"|my_end:";
    let page = html(&fence("z80 trace dump_my_text_2 dump_my_text_my_end dump=$16..0x18", code));
    let dump = |address: &str, hex: &str, text: &str| format!("{address}  {hex:48} {text}<");
    assert_has(
        &page,
        &[
            "<span style=\"color:#000000;background:#e5e5e5;\">m</span>",
            "Halted after 11 instructions and 97 T-states.",
            "<div class=\"changed\"><dt>l</dt><dd>16</dd></div>",
            &dump("0016", "3c 68", "&lt;h"),
            &dump("0016", "3c 68 69 3e", "&lt;hi&gt;"),
            " l=0x16\n0003 ",
        ],
    );
    assert_eq!(page.matches(&dump("0016", "3c 68", "&lt;h")).count(), 2);
    let pictured = html(&fence("riscv screen=\"unit=8 width=64 height=32\" no-registers", "nop"));
    assert!(
        pictured.contains("width=\"64\" height=\"32\" src=\"data:image/png") && !pictured.contains("<dl")
    );
}

#[test]
fn pages_link_to_each_other_from_any_folder() {
    let first = format!("# One\n\n## A part\n\n[on](part%20two/b.md#end)\n{}", fence("z80", "start: nop"));
    let second = format!("---\ntitle: \"Two & more\"\n---\n[back](../a.md)\n{}", fence("z80", "jp start"));
    let site = site(&[("a.md", &first), ("part two/b.md", &second)]);
    assert_eq!(
        site.keys().collect::<Vec<_>>(),
        ["a.html", "asmlab/book.css", "index.html", "part two/b.html"]
    );
    assert_has(
        &site["index.html"],
        &["<h1>Contents</h1>", "<a href=\"part%20two/b.html\">Two &amp; more</a>"],
    );
    assert_has(
        &site["a.html"],
        &[
            "href=\"part%20two/b.html#end\">on",
            "<h2 id=\"a-part\">",
            "href=\"#a-part\"",
            "rel=\"next\" href=\"part%20two/b.html\"",
        ],
    );
    assert_has(
        &site["part two/b.html"],
        &[
            "<h1>Two &amp; more</h1>",
            "href=\"../a.html\">back",
            "href=\"../a.html#L6-0\">start",
            "href=\"../asmlab/book.css\"",
            "rel=\"prev\"",
        ],
    );
}

#[test]
fn the_prose_can_neither_run_a_script_nor_call_on_another_host() {
    let page = html(
        "<details open><summary>Hint</summary><!-- note --><p onclick=x>a</p></details>\n\n\
         <kbd>K</kbd> <iframe src=y> [j](JavaScript:alert(1)) [w](https://example.org/) <me@example.org> ![far](//example.org/p.png)",
    );
    assert_has(
        &page,
        &[
            "<details open><summary>Hint</summary>&lt;p onclick=x&gt;a",
            "<kbd>K</kbd> &lt;iframe src=y&gt; <a href=\"#\">j</a> <a href=\"https://example.org/\">w</a>",
            "<a href=\"mailto:me@example.org\">",
            "<a href=\"//example.org/p.png\">far</a>",
        ],
    );
    assert!(!page.contains("<img") && !page.contains("note"));
}
