//! GitHub's Markdown, and the links between pages.

use asmlab_book::site::check_links;

use crate::support::{assert_has, fence, html, read_with, rendered};

fn body(page: &str) -> String {
    html(&format!("# T\n\n{page}"))
        .split_once("</h1>")
        .unwrap()
        .1
        .split_once("<nav")
        .unwrap()
        .0
        .trim()
        .to_owned()
}

#[test]
fn the_extensions_of_github_are_shown() {
    for (markdown, parts) in [
        ("> [!WARNING]\n> Hot", &["alert-warning\"><p class=\"alert-title\">Warning</p>", "<p>Hot</p>"][..]),
        ("- [x] done\n- [ ] not", &["checked=\"\"", "type=\"checkbox\""]),
        (
            "See https://example.org/a_b_c, www.example.org or main.rs.",
            &[
                "href=\"https://example.org/a_b_c\">https://example.org/a_b_c</a>,",
                "href=\"http://www.example.org\"",
                "</a> or main.rs.",
            ],
        ),
        (
            "[^b]: Two\n\n[^a]: One\n\nText[^a] and[^b].",
            &[
                "Text<sup><a href=\"#note-1\" id=\"use-of-note-1\">1</a></sup>",
                "<li id=\"note-1\">\n<p>One <a href=\"#use-of-note-1\"",
            ],
        ),
        (
            "<p align=\"center\"><img src=\"a.png\" width=\"20\" alt=\"A\"></p>",
            &["<p align=\"center\"><img src=\"a.png\" width=\"20\" alt=\"A\""],
        ),
        ("![a *b*](https://example.org/p.png)", &["alt=\"a b\"", "referrerpolicy=\"no-referrer\""]),
        ("<svg>\n<g/>\n</svg>", &["src=\"data:image/svg+xml;base64,PHN2ZyB4bWxucz0"]),
        (&fence("asm", "mov rax, 1 ; one"), &["tok-comment\">; one"]),
        ("| a |\n|--:|\n| 1 |", &["<td style=\"text-align:right\">1"]),
        (
            "$x^2$ and $`y_1`$\n\n$$\\frac{a}{b}$$\n\n```math\n\\sqrt{2}\n```",
            &["<msup><mi>x</mi><mn>2</mn>", "<msub>", "<mfrac>", "<msqrt>"],
        ),
        (
            &fence("c", "int n = 4; // <b>"),
            &["tok-instruction\">int<", "tok-number\">4<", "tok-comment\">// &lt;b&gt;"],
        ),
        (
            &fence("python", "def f(): return 'a'"),
            &["tok-instruction\">def<", "tok-label\">f<", "tok-string"],
        ),
        (&fence("shell", "echo \"a\" # b"), &["tok-string", "tok-comment"]),
    ] {
        assert_has(&body(markdown), parts);
    }
}

#[test]
fn what_is_said_of_assembly_stays_text() {
    for text in
        ["$t0-$t7 and $s0,$s1", "lw $t0, 4($sp)", "$00..$ff", "from $8000 to $9000", "ends in '$' or '$'"]
    {
        assert_eq!(body(text), format!("<p>{text}</p>"));
    }
    assert_eq!(body("$a0/*b*/$a1"), "<p>$a0/<em>b</em>/$a1</p>");
    assert_eq!(body("mov <source>, <target>"), "<p>mov &lt;source&gt;, &lt;target&gt;</p>");
}

#[test]
fn the_prose_cannot_run_a_script_or_swallow_the_page() {
    for attack in [
        "A <b onclick=x>a</b> [j](JavaScript:alert(1)) <a href=\"java&#x73;cript:x\">j</a> <img src=x onerror=x>",
        "<script>x</script>",
        "<iframe src=x>",
        "<div><textarea>",
        "<svg onload=x><script>x</script></svg>",
        "<div title=\"\n\n$\\text{\" onclick=\"x}$",
        "$\\text{<script>x</script>}$",
        "<div><!-- open",
        "<form action=x><input type=image src=x formaction=x><base href=x><meta http-equiv=refresh>",
    ] {
        let page = body(&format!("{attack}\n\n\"> After.\n\n{}", fence("z80", "halt")));
        for mark in [
            " onclick=\"",
            " onerror=\"",
            " onload=\"",
            "script:",
            "<script",
            "<iframe",
            "<form",
            "<base",
            "<meta",
            "\"image\"",
        ] {
            assert!(!page.to_lowercase().contains(mark), "{mark} in {page}");
        }
        assert_has(&page, &["After.", "<figure"]);
    }
}

#[test]
fn broken_links_and_anchors_are_found_at_their_lines() {
    let first = "# One\n\n[a](b/index.md#über-x) [b](b/) [c](b/index.html#own) [d](#one) [e](p.png) [f](https://example.org/x) [g](../up)\n\n\
                 [h](b/index.md#gone)\n\n<img src=\"q.png\">\n\n[i](c.md)\n\n$\\frac{1}$\n";
    let (book, loader) = read_with(
        &[("a.md", first), ("b/index.md", "# Über *x*!\n<a name=\"own\"></a>\n")],
        &[("p.png", "")],
    );
    let (count, flaws) = check_links(&book, &loader);
    let told = rendered(&flaws);
    assert_eq!((count, told.matches("error: ").count()), (8, 3), "{told}");
    assert_has(
        &told,
        &[
            "has no heading or anchor `gone`\n --> a.md:5",
            "`q.png` is broken",
            "a.md:7",
            "`c.md` is broken",
            "a.md:9",
        ],
    );
    assert_has(&told, &["warning: this formula is shown as text", "a.md:11"]);
}
