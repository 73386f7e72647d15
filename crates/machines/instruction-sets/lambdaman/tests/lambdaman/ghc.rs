use asmlab_lambdaman::GHC;

use crate::support::{program, run, session};

/// Registers A and B after the code.
fn a_and_b(source: &str) -> String {
    let shown = run(&GHC, &format!("{source} | int 8"), &[]);
    shown.split(' ').skip(3).take(2).collect::<Vec<_>>().join(" ")
}

#[test]
fn instructions_and_interrupts_follow_the_rules() {
    for (source, expected) in [
        ("dec a | mov b,200 | add b,100", "255 44"),
        ("mov a,20 | mul a,13 | mov b,7 | div b,2", "4 3"),
        ("mov a,12 | and a,10 | or a,1 | xor a,255 | sub b,1", "246 255"),
        ("mov c,9 | mov [c],5 | inc [9] | mov a,[9] | mov b,pc", "6 4"),
        ("jeq 0,0,0 | inc a | jlt 1,a,7 | jgt 5,a,6 | inc b", "7 0"),
        ("mov pc,2 | inc a | inc b", "0 1"),
        ("int 1", "4 5"),
        ("int 3 | int 5", "4 1"),
        ("int 6", "0 2"),
        ("mov a,9 | int 2 | int 4 | int 5 | int 6", "9 0"),
        ("mov a,1 | mov b,1 | int 7", "3 1"),
        ("mov a,4 | mov b,3 | int 7", "1 3"),
        ("mov a,200 | int 7", "0 0"),
    ] {
        assert_eq!(a_and_b(source), expected, "{source}");
    }
}

#[test]
fn memory_lasts_from_turn_to_turn_and_each_prints_its_direction() {
    assert_eq!(run(&GHC, "mov a,[0] | inc [0] | int 0", &["5"]), "up\nright\ndown\nleft");
}

#[test]
fn errors_name_their_line() {
    assert!(run(&GHC, "inc a | div a,b", &[]).contains("division by zero\n --> p:2:"));
    assert!(run(&GHC, "inc a | mov pc,9", &[]).contains("no instruction at address 9\n --> p:2:"));
}

#[test]
fn a_turn_ends_after_1024_instructions() {
    let mut session = session(&GHC, &program(&GHC, "inc a | mov pc,0"), &["2"], None);
    session.finished();
    assert_eq!((session.machine.steps(), session.machine.take_warnings().len()), (2048, 1));
}
