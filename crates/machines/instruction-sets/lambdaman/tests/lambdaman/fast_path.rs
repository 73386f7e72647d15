//! A budget of one step never enters a handler, so it gives the plain results.

use asmlab_core::Budget;
use asmlab_session::Progress;

use crate::support::{GCC, program, session};

/// Code whose pieces are mostly well-typed, in a frame of an integer, a tuple and a function.
fn random_source(random: &mut fastrand::Rng) -> String {
    const VALUES: [&str; 14] = [
        "LD 0 0",
        "LD 0 0",
        "LDC 1",
        "LDC -3",
        "LD 1 0",
        "LD 0 1 CAR",
        "LD 0 1 CDR CAR",
        "LD 0 1 CDR CDR CAR",
        "LD 1 1 CAR",
        "LD 0 0 LD 0 1 CDR CAR SUB",
        "LD 0 0 LDC 2 ADD",
        "LD 0 1 ATOM",
        "LD 0 1 CDR CDR CDR",
        "LD 0 0 LD 0 0 MUL",
    ];
    const BLOCKS: usize = 12;
    let mut source =
        "DUM 3 LDC 5 LD 1 0 LDF b1 LDF start RAP 3 RTN\nstart: LD 0 0 LD 0 1 LDF b0 TAP 2\n".to_owned();
    for block in 0..BLOCKS {
        let [x, y] = [(); 2].map(|()| VALUES[random.usize(..VALUES.len())]);
        let [a, b] = [(); 2].map(|()| random.usize(..BLOCKS));
        let test = ["CEQ", "CGT", "CGTE"][random.usize(..3)];
        let effect = match random.u8(..40) {
            0 => "LD 0 1 CDR ST 0 1".to_owned(),
            1 => format!("{x} {y} DIV DBUG"),
            2..10 => format!("{x} LD 0 1 CONS ST 0 1"),
            10..20 => format!("{x} {y} ADD ST {} 0", random.u8(..2)),
            20..25 => format!("{x} SEL leaf leaf"),
            25..30 => format!("{x} LD 0 1 LDF give AP 2 ST 0 0"),
            _ => format!("{x} {y} CONS {y} CONS"),
        };
        let exit = match random.u8(..20) {
            0 => format!("{x} RTN"),
            1..4 => format!("{x} LD 0 1 LD 1 2 AP 2 TSEL b{a} b{b}"),
            4..8 => format!("{x} LD 0 1 LD 1 2 TAP 2"),
            _ => format!("{x} {y} {test} TSEL b{a} b{b}"),
        };
        source += &format!("b{block}: {effect} {exit}\n");
    }
    source + "leaf: JOIN\ngive: LD 0 1 CAR RTN"
}

#[test]
fn handlers_do_what_single_steps_do() {
    let (mut random, mut total) = (fastrand::Rng::with_seed(2014), 0);
    for _ in 0..200 {
        let source = random_source(&mut random);
        let (program, limit) = (program(&GCC, &source), random.u64(1..20_000));
        let [plain, fast] = [1, random.u64(7..5000)].map(|steps| {
            let (mut session, mut output) =
                (session(&GCC, &program, &["(1, 2, 3, 4)"], Some(limit)), Vec::new());
            let ending = loop {
                let progress = session.advance(Budget::steps(steps));
                output.extend(session.host.take_output().into_iter().flat_map(|(_, bytes)| bytes));
                if let Progress::Ended(ending) = progress {
                    break ending;
                }
            };
            (
                ending,
                output,
                session.machine.steps(),
                session.machine.registers(),
                session.machine.abilities().inspect.unwrap().trace_note(),
            )
        });
        assert_eq!(plain, fast, "{source}");
        total += plain.2;
    }
    assert!(total > 500_000, "the programs end too soon to test much: {total}");
}
