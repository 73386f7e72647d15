//! Drawing.

use asmlab_session::{Ending, Limit};

use super::{Setup, run};

/// The top left corner of the screen: `#` is white, `.` black, and `o` any other colour.
fn corner(statements: &str, width: usize, height: usize) -> String {
    let screen = run(statements).screen();
    let dot = |x, y| match screen.cell(x, y) {
        0 => '.',
        0xff_ffff => '#',
        _ => 'o',
    };
    (0..height).map(|y| (0..width).map(|x| dot(x, y)).collect()).collect::<Vec<String>>().join(" ")
}

#[test]
fn shapes_include_both_corners() {
    assert_eq!(corner("task 81,5 / task 87,3,2,0,0", 5, 4), "####. #oo#. ####. .....");
    assert_eq!(corner("task 81,5 / task 90,-1,1,2,3", 4, 4), ".... ###. ..#. ###.");
    assert_eq!(corner("task 81,5 / task 88,0,0,4,4", 5, 5), ".###. #ooo# #ooo# #ooo# .###.");
    assert_eq!(corner("task 84,0,0,2,2 / task 85,4,2", 6, 3), "#..... .#.... ..###.");
    assert_eq!(corner("task 93,3 / task 84,-9,2,9,2", 2, 5), ".. ## ## ## ..");
    assert_eq!(corner("task 93,3 / task 90,1,1,5,5", 8, 4), "#######. #######. #######. ###.###.");
}

#[test]
fn a_flood_stays_inside_an_ellipse() {
    let screen = run("task 91,10,10,210,60 / task 81,$ff / task 89,100,30").screen();
    let red = screen.cells.iter().filter(|&&cell| cell == 0xff_0000).count() as f64;
    let area = std::f64::consts::PI * 100.0 * 25.0;
    assert!(screen.cell(0, 0) == 0 && (0.95 * area..area).contains(&red), "{red}");
}

#[test]
fn each_mode_combines_the_colour_with_the_screen() {
    // The four bits of each are its truth table.
    let expected = [0, 15, 0b1100, 0b0011, 0b1010, 0b0101, 0b1011, 2, 0b1101, 4, 0b1110, 1, 8, 7, 6, 9];
    for (mode, bits) in expected.into_iter().enumerate() {
        let ran = run(&format!(
            "task 80,12 / task 82,1,1 / task 81,10 / task 92,{mode} / task 87,0,0,2,2 / task 83,1,1"
        ));
        assert_eq!(ran.registers(["d0"])[0] & 15, bits, "mode {mode}");
    }
}

#[test]
fn drawing_twice_with_xor_leaves_nothing() {
    let shapes = "task 88,5,5,90,40 / task 87,30,30,60,99";
    let screen = run(&format!("task 92,14 / task 93,4 / task 81,7 / {shapes} / {shapes}")).screen();
    assert!(screen.cells.iter().all(|&cell| cell == 0));
}

#[test]
fn the_hidden_image_is_seen_only_when_it_is_shown() {
    let drawing = "task 92,17 / task 82,0,0 / task 94 / task 11,$ff00 / task 82,1,0";
    assert_eq!(corner(drawing, 2, 1), "#.");
    assert_eq!(corner(&format!("{drawing} / task 94"), 2, 1), ".#");
    assert_eq!(corner(&format!("{drawing} / task 92,16"), 2, 1), ".#");
}

#[test]
fn a_frame_of_text_alone_stays_while_the_next_is_begun() {
    let screen = run("task 92,17 / task 6,65 / task 94 / task 94 / task 11,$ff00").screen();
    assert!(screen.cells.contains(&0xff_ffff));
}

#[test]
fn showing_a_frame_again_takes_time_but_no_work() {
    let ran = run("task 92,17 / task 82,0,0 / move.w #999,d7 / l: task 94 / dbra d7,l");
    let machine = &ran.session.machine;
    assert_eq!((machine.pixels_painted(), machine.now().as_millis() / 100), (1 + 640 * 480, 15));
}

#[test]
fn endless_drawing_reaches_a_limit_long_before_its_steps_do() {
    let mut session = Setup::default().boot("task 82,0,0 / l: task 11,$ff00 / bra l");
    session.limits.pixels = Some(100 * 640 * 480);
    assert_eq!(session.finished().0, Ending::Limit(Limit::Pixels));
    assert!((400..500).contains(&session.machine.steps()));
}

#[test]
fn the_window_can_grow_but_not_shrink() {
    let ran = run("task 82,0,0 / task 33,$03200010 / task 83,800,0 / move.l d0,d5 / task 33,0");
    assert_eq!(ran.registers(["d1", "d5"]), [0x0320_01e0, 0xffff_ffff]);
    assert_eq!((ran.screen().width(), ran.screen().cell(0, 0)), (800, 0));
}

#[test]
fn captions_are_the_text_that_has_not_been_drawn_over() {
    let ran = run(
        "lea t,a1 / task 14 / task 81,$80 / task 21,$ff00,$01120000 / task 95,100,50 / task 87,130,40,300,90 / \
         simhalt / t: dc.b 'Hi you',0",
    );
    let captions = ran.session.machine.abilities().screen.unwrap().captions();
    let found: Vec<_> = captions
        .iter()
        .map(|it| (&it.text[..], it.x.clone(), it.y.clone(), it.colour, it.background))
        .collect();
    assert_eq!(found, [("Hi you", 0..48, 0..15, 0xff_ffff, 0), ("Hi", 100..132, 50..80, 0xff00, 0x80_0000)]);
    assert_eq!(ran.output, "Hi you");
}
