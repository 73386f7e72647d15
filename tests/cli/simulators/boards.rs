//! The boards of Ripes, QtRvSim and FPGRARS. What is expected follows from their sources.

use super::printed;
use crate::support::Folder;

/// The width of the screen at the end, and its pixels.
fn picture(source: &str, flags: &str) -> (usize, Vec<u32>) {
    let folder = Folder::with(source);
    folder.asmlab(&format!("run p.s --screenshot s.png {flags}")).succeeded();
    folder.picture("s.png")
}

#[test]
fn ripes_has_its_layout_its_numbers_and_its_calls() {
    let show = |call| format!("li a7, {call}\necall\nli a0, 32\nli a7, 11\necall\n");
    let source = [
        ".data\n.byte 1\nodd: .word 0x3fc00000\n.align 8\neight: .zero 1\n.bss\nzeros: .zero 4\n.text\n",
        "lw a0, odd\n",
        &show(2),
        "la a0, eight\n",
        &show(34),
        "la a0, zeros\n",
        &show(34),
        "addi a0, x0, 0xfff\n",
        &show(1),
        "li a0, 5\nsw a0, 0x400(x0)\nbeq x0, x0, 8\nli a0, 9\nlw a0, 0x400(x0)\n",
        &show(34),
        "li a0, 3\nli a7, 93\necall",
    ];
    let ran = Folder::with(source.concat()).asmlab("run p.s --dialect ripes").ended(3, "");
    assert_eq!(ran.stdout, "1.5 0x10000008 0x11000000 -1 0x0005 \nProgram exited with code: 3\n");
}

#[test]
fn a_spec_presses_the_d_pad_and_a_switch_and_reads_the_leds() {
    let folder = Folder::with(
        "li s0, LED_MATRIX_0_BASE\nli s1, D_PAD_0_RIGHT\nli s2, SWITCHES_0_BASE\n\
         wait: lw t0, 0(s1)\nbeqz t0, wait\nlw t0, 0(s2)\nsw t0, 4 * (LED_MATRIX_0_WIDTH + 2)(s0)",
    );
    folder.write("p.test.toml", "version=1\n[[test]]\nkeys='3@1,right@5'\nscreen_cells=[[2, 1, 8]]");
    folder.asmlab("test").succeeded();
    let (width, pixels) = picture(
        "li t0, LED_MATRIX_0_BASE\nsw t0, 0(t0)",
        "-D LED_MATRIX_0_WIDTH=32 -D LED_MATRIX_0_HEIGHT=8",
    );
    assert_eq!(pixels.len() * 32, width * width * 8);
}

#[test]
fn qtrvsim_keeps_data_in_line_and_talks_through_its_serial_port() {
    let folder = Folder::with(
        "#pragma qtrvsim show terminal\n#include \"port.S\"\n.text\n_start: li a0, PORT ; the port\n\
         next: lw t0, 0(a0)\nbeq t0, zero, next\nlw t0, 4(a0)\nlw t1, step(zero)\nadd t0, t0, t1\nsw t0, 12(a0)\n\
         li t1, 'd'\nbne t0, t1, next\nsw t0, -4(sp)\nebreak\nj _start\n.data\n.org 0x400\nstep: .word 1",
    );
    folder.write("port.S", ".equ PORT, 0xffffc000");
    assert_eq!(folder.asmlab_with_input("run p.s", b"abcdef").succeeded().stdout, "bcd");
    assert_eq!(folder.asmlab("run p.s --keys b@1,c@2").succeeded().stdout, "cd");
    let writes =
        "li a0, 1\nla a1, text\nli a2, 2\nli a7, 64\necall\nli a0, 0\nli a7, 93\necall\ntext: .ascii \"ok\"";
    assert_eq!(printed(writes, "--dialect qtrvsim"), "ok");
}

#[test]
fn qtrvsim_has_a_screen_and_leds() {
    let (width, pixels) =
        picture("li t0, 0xffe00000\nli t1, 0xf800\nsh t1, 962(t0)\nebreak", "--dialect qtrvsim");
    assert_eq!((width, pixels.len(), pixels[480], pixels[481]), (480, 480 * 320, 0, 0xf8_0000));
    let (_, pixels) =
        picture("li t0, 0xffffc100\nli t1, 0x123456\nsw t1, 0x10(t0)\nebreak", "--dialect qtrvsim");
    assert_eq!(pixels[0], 0x12_3456);
}

#[test]
fn a_store_to_a_frame_of_fpgrars_switches_its_screen_on() {
    let (width, pixels) = picture(
        "li t0, 0xff000000\nli t1, 0x38383838\nsw t1, 320(t0)\nli t1, 0xc0c7c707\nsw t1, 320(t0)",
        "",
    );
    assert_eq!((width, pixels.len()), (320, 320 * 240));
    assert_eq!(pixels[320..325], [0xfc_0000, 0x00_fc00, 0x00_fc00, 0x00_00ff, 0]);
}

#[test]
fn fpgrars_has_a_keyboard_a_second_frame_and_a_call_that_clears_it() {
    let source = "li t0, 0xff200000\nwait: lw t1, 0(t0)\nbeqz t1, wait\nlw a0, 4(t0)\nli a7, 11\necall\n\
        lbu a0, 0x523(t0)\nli a7, 1\necall\nli a0, 7\nli a1, 1\nli a7, 148\necall\nsw a1, 0x604(t0)";
    // The scan code of A is 30.
    assert_eq!(printed(source, "--keys a@1"), "a64");
    assert!(picture(source, "--keys a@1").1.iter().all(|&pixel| pixel == 0xfc_0000));
}

#[test]
fn ripes_ignores_a_temporary_after_a_whole_address() {
    let source = "li t1, 7\nsw t1, -4(sp), t0\nlw a0, -4(sp)\nli a7, 1\necall\n";
    assert_eq!(printed(source, "--dialect ripes"), "7");
}
