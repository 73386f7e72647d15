use asmlab_session::Ending;

use crate::support::{GCC, program, run, session};

#[test]
fn instructions_give_the_values_of_the_rules() {
    for (source, expected) in [
        ("LDC -7 LDC 2 DIV RTN", "-4"),
        ("LDC 7 LDC -2 DIV RTN", "-4"),
        ("LDC -8 LDC -2 DIV RTN", "4"),
        ("LDC -2147483648 LDC -1 DIV RTN", "-2147483648"),
        ("LDC 2147483647 LDC 1 ADD RTN", "-2147483648"),
        ("LDC 65536 LDC 65537 MUL LDC 1 SUB RTN", "65535"),
        ("LDC 4294967295 RTN", "-1"),
        ("LDC 2 LDC 2 CGT LDC 2 LDC 2 CGTE LDC 2 LDC 3 CEQ CONS CONS STOP", "(0, (1, 0))"),
        ("LDC 1 ATOM LDF 0 ATOM LDF 5 CONS CONS RTN", "(1, (0, {5 <env>}))"),
        ("LDC 0 SEL 3 5 RTN LDC 1 JOIN LDC 2 JOIN", "2"),
        ("LDC 21 LDF 4 AP 1 RTN LD 0 0 LD 0 0 ADD RTN", "42"),
        ("LDC 1 LDF 3 TAP 1 LDC 9 ST 0 0 BRK LD 0 0 RTN", "9"),
        ("DUM 2 LDC 5 LDF 6 LDF 9 RAP 2 RTN LD 1 0 LDC 1 TSEL 11 11 LD 0 1 TAP 0 RTN", "5"),
        ("LDC 1 LDC 2 CONS DBUG RTN", "trace lambdaman: (1, 2)"),
    ] {
        assert_eq!(run(&GCC, source, &[]), expected, "{source}");
    }
}

#[test]
fn each_fault_has_its_name_its_cause_and_its_line() {
    for (source, name, cause, line) in [
        ("LDC 0 | CAR", "TagMismatch", "needs a pair, but finds the integer 0", 2),
        ("LDF 0 | LDC 1 | ADD", "TagMismatch", "finds the closure {0 <env>}", 3),
        ("LDC 1 | AP 0", "TagMismatch", "needs a closure", 2),
        ("LDC 1 | SEL 2 2 | RTN", "RtnMismatch", "before the `JOIN`", 3),
        ("JOIN", "RtnMismatch", "has no `SEL`", 1),
        ("LDF 0 | DUM 0 | RAP 0", "FrameMismatch", "closure of the current frame", 3),
        ("DUM 2 | LDC 1 | LDF 0 | TRAP 1", "FrameSizeMismatch", "dummy frame of 2 slots", 4),
        ("DUM 1 | LD 0 0", "IllegalFrame", "yet to fill", 2),
        ("LD 2000000000 0", "IllegalFrame", "past the outermost", 1),
        ("LDC 1 | ST 0 2", "IllegalFrameEntry", "no slot 2 in a frame of 2 slots", 2),
        ("LD 0 3000000000", "IllegalFrameEntry", "no slot", 1),
        ("LDC 1 | CONS", "DataStackEmpty", "holds 1 value", 2),
        ("LDC 1 | LDC 0 | DIV", "DivByZero", "division by zero", 3),
        ("LDF 77 | TAP 0", "IllegalAddr", "no instruction at address 77", 1),
        ("LDC 1 | LDC 2", "IllegalAddr", "past its last instruction", 2),
        ("DUM 2000000000", "OutOfMemory", "10000000 cells", 1),
    ] {
        let shown = run(&GCC, source, &[]);
        for part in [&format!("({name})"), cause, &format!("p:{line}:")] {
            assert!(shown.contains(part), "{source}: no {part} in\n{shown}");
        }
    }
}

#[test]
fn a_fault_lists_the_calls_under_way() {
    let shown = run(&GCC, "LDF f | AP 0 | RTN | f: LDF g | AP 0 | RTN | g: CDR", &[]);
    assert!(shown.contains("called from p:5\n") && shown.ends_with("called from p:2"), "{shown}");
}

#[test]
fn arguments_fill_the_outermost_frame() {
    assert_eq!(
        run(&GCC, "LD 0 1 LD 0 0 CONS RTN", &["-3", "[(1, 2, 3), []]"]),
        "(((1, (2, 3)), (0, 0)), -3)"
    );
    // With none it holds a world, in which Lambda-Man has three lives.
    assert_eq!(run(&GCC, "LD 0 0 CDR CAR CDR CDR CDR CAR RTN", &[]), "3");
}

/// Builds a list of as many numbers as the argument says, and returns their sum.
const LIST_AND_SUM: &str = "LD 0 0 LDC 0 LDC 0 LDF build TAP 3
    build: LD 0 0 TSEL more sum
    more:  LD 0 0 LD 0 1 CONS ST 0 1 LD 0 0 LDC 1 SUB ST 0 0 LD 0 0 TSEL more sum
    sum:   LD 0 1 ATOM TSEL done add
    add:   LD 0 1 CAR LD 0 2 ADD ST 0 2 LD 0 1 CDR ST 0 1 LD 0 1 ATOM TSEL done add
    done:  LD 0 2 RTN";

#[test]
fn live_data_survives_collections_up_to_the_limit_and_no_further() {
    let sum = |count: i64| {
        let mut session = session(&GCC, &program(&GCC, LIST_AND_SUM), &[&count.to_string()], Some(u64::MAX));
        match session.finished() {
            (Ending::Fault(fault), _) => fault.message,
            (_, output) => String::from_utf8(output).unwrap(),
        }
    };
    let count = 9_990_000_i64;
    assert_eq!(sum(count), format!("{}\n", (count * (count + 1) / 2) as i32));
    assert!(sum(10_200_000).contains("OutOfMemory"));
}

#[test]
fn garbage_is_collected_and_endless_recursion_is_not() {
    // Eleven million frames and pairs, each dropped at once.
    let churn = "DUM 1 LDF loop LDF start RAP 1 RTN
        start: LDC 11000000 LDC 0 LD 0 0 TAP 2
        loop: LD 0 0 TSEL again done
        again: LD 0 0 LDC 1 SUB LD 0 0 LD 0 0 CONS LD 1 0 TAP 2
        done: LD 0 1 RTN";
    assert_eq!(run(&GCC, churn, &[]), "(1, 1)");
    assert!(run(&GCC, "f: LDF f AP 0", &[]).contains("OutOfMemory"));
    assert_eq!(run(&GCC, "f: LDC 1 TSEL f f", &[]), "limit");
}

#[test]
fn a_value_that_shares_its_halves_is_printed_in_part() {
    let source = format!("LDC 0 ST 0 0 {} LD 0 0 RTN", "LD 0 0 LD 0 0 CONS ST 0 0 ".repeat(80));
    let shown = run(&GCC, &source, &[]);
    assert!(shown.starts_with("((((") && shown.ends_with('…') && shown.len() < 2 << 20);
}
