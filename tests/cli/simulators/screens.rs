//! Bitmap displays that a source describes in words, or not at all.

use crate::support::Folder;

/// Paints the first cell at each base in a colour of its own.
const MARKS: &str = "\nli $t0, 1\nli $t1, 0x0fffffff\naddi $t1, $t1, 1\nsw $t0, ($t1)\nli $t0, 2\nsw $t0, 0x8000($t1)\n\
    li $t0, 3\nsw $t0, 0x10000($t1)\nli $t0, 4\nsw $t0, 0x40000($t1)\n";
const BASES: [&str; 5] = ["none", "global", "gp", "static", "heap"];

/// The screen as `UNITxUNIT WIDTHxHEIGHT BASE`.
fn screen(header: &str, flags: &str) -> String {
    let folder = Folder::with(format!("{header}{MARKS}"));
    folder.asmlab(&format!("run p.s --screenshot s.png {flags}")).succeeded();
    let (width, pixels) = folder.picture("s.png");
    let unit = |step| pixels.iter().step_by(step).take_while(|&&pixel| pixel == pixels[0]).count();
    format!("{}x{} {width}x{} {}", unit(1), unit(width), pixels.len() / width, BASES[pixels[0] as usize])
}

#[test]
fn the_usual_wordings_are_read() {
    let cases = [
        (
            "# - Unit width in pixels: 8\n# - Unit height in pixels: 4\n# - Display width in pixels: 256\n# - Display height in pixels: 512\n# - Base Address for Display: 0x10008000 ($gp)",
            "8x4 256x512 gp",
        ),
        (
            "# Bitmap Display: unit width 8, unit height 8\n# Display width 256, display height 128, base address heap",
            "8x8 256x128 heap",
        ),
        (
            "#\tUnit Width/Height = 16   #\n#\tDisplay Width/Height = 512 #\n#\tBase address = global data #",
            "16x16 512x512 global",
        ),
        (
            "# 1. Open the bitmap display\n# 2. set pixel dim to 4x4\n# 3. set display dim to 256 x 128\n# 4. use $gp as base address",
            "4x4 256x128 gp",
        ),
        (
            "# Bitmap display\n# 8 unit width\n# 4 unit height\n# 512 display width\n# 256 display height",
            "8x4 512x256 static",
        ),
        ("# Bitmap display: unit 8x8, display 256 (height) x 512 (width), $gp", "8x8 512x256 gp"),
        ("# Bitmap display: units 4 by 4, 128 pixels high and 256 pixels wide", "4x4 256x128 static"),
        ("# Bitmap display: unit 8, 512 wide by 128 high, heap", "8x8 512x128 heap"),
        ("# Bitmap display\n# Unit: 2x2\n# Display: 64x128 (height x width)", "2x2 128x64 static"),
        ("# BITMAP SETTINGS: 16-16-512-256-$gp", "16x16 512x256 gp"),
        ("# Bitmap display settings:\n#   8, 8, 512, 512, heap", "8x8 512x512 heap"),
        (
            "# Resolución de pantalla: 512 x 256 píxeles\n# Tamaño de cada píxel: 16 x 16\n# Dirección base: 0x10040000",
            "16x16 512x256 heap",
        ),
        (
            "# Largura da unidade: 2px\n# Altura da unidade: 2px\n# Largura da tela: 128px\n# Altura da tela: 64px",
            "2x2 128x64 static",
        ),
        (
            "# Unit width: 1\n# Unit height: 1\n# Display width: 32\n# Display height: 32\n# Base address: $gp",
            "1x1 32x32 gp",
        ),
        (
            "# Unit width: 4\n# Display width: 320\n# Display height: 240\n# Base address: (heap)",
            "4x4 320x240 heap",
        ),
        (
            "# Prints a table with a width of 64 characters on the screen.\n# Unit tests: 16",
            "1x1 512x256 static",
        ),
        ("# The stack has a height of 256 bytes, in 4 words of 8.", "1x1 512x256 static"),
    ];
    for (header, expected) in cases {
        assert_eq!(screen(header, ""), expected, "{header}");
    }
}

#[test]
fn settings_overrule_the_words_and_name_the_bases_of_the_menu() {
    let header = "# Bitmap display: 8x8, 256x256, base $gp";
    assert_eq!(screen(header, "--screen base=heap"), "8x8 256x256 heap");
    assert_eq!(screen(header, "--screen default"), "1x1 512x256 static");
    assert_eq!(screen(&format!("{header}\n# @screen unit=2 base=$gp"), ""), "2x2 512x256 gp");
}

#[test]
fn a_picture_with_no_screen_gets_a_note_and_an_array_none() {
    let fill = |value: &str| {
        format!(
            "next: andi $t1, $t0, 252\nli $t2, {value}\nbgtu $t1, 20, plain\nli $t2, 0\nplain: add $t1, $t0, $gp\nsw $t2, ($t1)\naddi $t0, $t0, 4\nblt $t0, 16384, next"
        )
    };
    Folder::with(fill("0xff8000"))
        .asmlab("run p.s")
        .ended(0, "--screen 'unit=8 width=512 height=512 base=0x10008000'");
    for number in ["1", "-1", "1000000", "0x7fffffff", "0x10010000", "0x00010001", "0x00010101", "0x00050005"]
    {
        assert_eq!(Folder::with(fill(number)).asmlab("run p.s").succeeded().stderr, "");
    }
}
