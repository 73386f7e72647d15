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
fn a_folder_s_pages_stand_under_its_index_or_its_name() {
    let pages = ["b/10-y.md", "b/2-x.md", "a/one.md", "a/README.md", "index.md"].map(|name| (name, "Text."));
    let page = site(&pages).remove("index.html").unwrap();
    let link = |path: &str, title: &str| format!("<li><a href=\"{path}.html\">{title}</a>");
    let lists = [
        link("a/index", "README"),
        "<ol>".into(),
        link("a/one", "one"),
        "</li></ol></li><li><span>b</span><ol>".into(),
    ];
    assert_has(&page, &[&(lists.concat() + &link("b/2-x", "2-x") + "</li>" + &link("b/10-y", "10-y"))]);
}

#[test]
fn a_solution_starts_closed_and_a_run_shows_its_input() {
    let echo = "li a7, 5|ecall|li a7, 1|ecall";
    let (exercise, solution) =
        (fence("riscv standalone exercise input=7 expect=7", "nop"), fence("riscv solution", echo));
    let page = html(&(exercise.clone() + &solution));
    assert_has(
        &page,
        &[
            "<details class=\"solution\"><summary>",
            "<span>Input</span><pre class=\"input\" tabindex=\"0\">\n7</pre>",
        ],
    );
    let folded = html(&format!("{exercise}\n<details><summary>Mine</summary>\n\n{solution}\n</details>\n"));
    assert_eq!(folded.matches("<details").count(), 1);
}

#[test]
fn a_cardiac_page_has_whole_words_and_sets_the_unread_cards_apart() {
    let page = html(&fence("cardiac input=\"5\\n7\\n\"", "inp a|out b|hrs 0|a: data 0|b: data -12, 345"));
    assert_has(
        &page,
        &[
            "\"bytes\">006<",
            "\"bytes\">000<",
            "\"bytes\">-012 345<",
            "\n5\n<span class=\"unread\" title=\"Not read\">7\n<",
        ],
    );
}
