//! A folder that was written for mdBook, and the author's own theme and settings.

use std::collections::BTreeMap;

use asmlab_book::site::build;

use crate::support::{assert_has, fence, messages, read_with, rendered};

const SUMMARY: &str = "# Summary\n\n[Start](z.md)\n\n# Part\n\n- [First](b/README.md)\n  - [Inner `x`](./b/a%20b.md)\n- [Draft]()\n";

/// The site's texts, or else its error.
#[track_caller]
fn built(pages: &[(&str, &str)], files: &[(&str, &str)]) -> Result<BTreeMap<String, String>, String> {
    let (book, loader) = read_with(pages, files);
    assert_eq!(messages(&book), "");
    let site = build(&book, &loader, BTreeMap::new()).map_err(|report| rendered([&report]))?;
    assert_eq!((rendered(&site.flaws), site.failures), Default::default());
    Ok(site.files.into_iter().map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect())
}

#[test]
fn the_summary_gives_the_order_the_nesting_and_the_titles() {
    let inner = format!(
        "# A {{#own}}\n\n![p](../p.svg) [z](../z.md) \\\\(x^2\\\\)\n\n{{{{#include part.md}}}} \\{{{{#include none}}}}\n\n{}{}",
        fence("z80 expect=B", "{{#include ../../code/a.s:shown}}"),
        fence("rust,ignore", "# hush();|{{#include ../../code/a.s:1}}"),
    );
    let pages = [
        ("src/SUMMARY.md", SUMMARY),
        ("src/z.md", "Z"),
        ("src/b/README.md", "B"),
        ("src/b/a b.md", &inner),
        ("README.md", "Not in it."),
    ];
    let files = [
        (
            "book.toml",
            "[book]\ntitle = 'T'\nlanguage = 'de'\n[output.html]\nmathjax-support = true\nadditional-css = ['own.css']\n[rust]\nedition = '2021'",
        ),
        ("code/a.s", "first\n; ANCHOR: shown\nld a,66\nout (1),a\nhalt\n; ANCHOR_END: shown\nnonsense"),
        ("src/b/part.md", "**Part**"),
        ("src/p.svg", "<svg/>"),
        ("own.css", "b { background: url('art/b.svg') }"),
        ("art/b.svg", "<svg/>"),
    ];
    let site = built(&pages, &files).unwrap();
    let names = [
        "art/b.svg",
        "asmlab/book.css",
        "b/a b.html",
        "b/index.html",
        "index.html",
        "own.css",
        "p.svg",
        "z.html",
    ];
    assert_eq!(Vec::from_iter(site.keys()), names);
    assert_eq!(site["index.html"], site["z.html"]);
    assert_has(
        &site["z.html"],
        &[
            ">Start</a></li><li><span>Part</span></li><li><a href=\"b/index.html\">First</a><ol><li><a href=\"b/a%20b.html\">Inner x</a></li></ol></li><li><span>Draft",
        ],
    );
    let page = &site["b/a b.html"];
    assert_has(
        page,
        &[
            "lang=\"de\"",
            "<title>Inner x · T<",
            "<h1 id=\"own\">A<",
            "\"../p.svg\"",
            "\"../z.html\"",
            "<msup>",
            "../own.css",
        ],
    );
    assert_has(page, &["<strong>Part</strong> {{#include none}}", "first"]);
    assert!(!page.contains("hush") && !page.contains("ANCHOR"));
}

#[test]
fn what_is_missing_is_named_at_its_line() {
    let summary = ("SUMMARY.md", "- [A](a.md)\n- [B](b.md)\n");
    let (book, _) = read_with(&[summary, ("a.md", "\n```c\n\n{{#include no.c}}\n```\n"), ("c.md", "")], &[]);
    assert_has(
        &messages(&book),
        &["no page `b.md`\n --> SUMMARY.md:2", "cannot include `no.c`", "a.md:4", "c.md is left out"],
    );
    let looping = "{{#include a.md}}{{#include a.md}}";
    let (book, _) = read_with(&[("SUMMARY.md", "[A](a.md)"), ("a.md", looping)], &[("a.md", looping)]);
    assert_has(&messages(&book), &["10 deep at most"]);
    let (book, _) = read_with(&[("a.md", ""), ("b.md", "")], &[("book.toml", "[book]\ntitle = 3")]);
    assert_has(&messages(&book), &["book.toml:2"]);
}

#[test]
fn a_summary_without_links_is_a_page() {
    assert!(
        built(&[("SUMMARY.md", "We have learnt much."), ("a.md", "A")], &[])
            .unwrap()
            .contains_key("SUMMARY.html")
    );
}

#[test]
fn the_author_s_template_and_style_are_used() {
    let pages = [("a.md", "# {{body}} & <b>"), ("d/b.md", "B")];
    let with = |template| {
        built(&pages, &[("theme/page.html", template), ("theme/style.css", "b {}"), ("logo.svg", "<svg/>")])
    };
    let site = with("{{head}}<img src=\"{{root}}logo.svg\"><p>{{ title }}</p>{{body}}").unwrap();
    assert_has(
        &site["d/b.html"],
        &["book.css\">\n<link rel=\"stylesheet\" href=\"../theme/style.css\"><img src=\"../logo.svg\">"],
    );
    assert_has(&site["a.html"], &["<p>{{body}} &amp;"]);
    assert!(site.contains_key("logo.svg") && site.contains_key("theme/style.css"));
    assert_has(&with("{{head}}\n{{bodi}}").unwrap_err(), &["did you mean `body`", "theme/page.html:2"]);
    assert_has(&with("{{head}}").unwrap_err(), &["needs `{{body}}`"]);
}

#[test]
fn the_project_file_s_settings_hold_where_they_suit() {
    let page = fence("z80 expect=A", " include \"a.inc\"| out (1),a| halt")
        + &fence("riscv expect=3", "li a0, N|li a7, 1|ecall");
    let settings = "version = 1\ninclude_dirs = ['lib']\ndialect = 'pasmo'\ndefines = { N = 3 }";
    built(&[("posts/a.md", &page)], &[("asmlab.toml", settings), ("lib/a.inc", " ld a,62+N")]).unwrap();
}
