//! Numbers that need only be near.

use super::holding;

/// Prints `pi=3.1415927`, and leaves that single in fa0 and at `x`, and 2.5 as a double in fa1 and at `y`.
const PROGRAM: &str = ".data\ny: .double 2.5\nx: .float 3.14159265\nt: .asciz \"pi=\"\n.text
la a0, t\nli a7, 4\necall\nflw fa0, x, t0\nfld fa1, y, t0\nli a7, 2\necall\nli s0, 100\n";

#[test]
fn numbers_pass_within_the_bound_and_fail_beyond_it() {
    let cases = [
        ("0.01", "output_words = 'pi=3.14'", None),
        ("0.001", "output_words = 'pi=3.14'", Some("(within 0.001)")),
        ("0.01", "output_words = 'pi=314e-2'", None),
        ("0.01", "output_words = 'PI=3.14'", Some("should be `PI=3.14`")),
        ("0.01", "output_words = 'pi=-3.14'", Some("should be")),
        ("0.01", "output_words = 'pi=3.14 0'", Some("word 2")),
        ("'0.1%'", "output_words = 'pi=3.14'", None),
        ("'0.01%'", "output_words = 'pi=3.14'", Some("(within 0.01%)")),
        ("0.01", "registers = { fa0 = '3.14f', fa1 = 2.505 }", None),
        ("0.01", "registers = { fa0 = 3.14 }", None),
        ("0.001", "registers = { fa1 = 2.505 }", Some("fa1 is 2.5, but should be 2.505 (within 0.001)")),
        ("0.2", "registers = { fa0 = 3, fa2 = 0 }", None),
        ("0.01", "registers = { fa1 = 2 }", Some("fa1 is 2.5, but should be 2.0 (within 0.01)")),
        ("0.01", "registers = { fa1 = 0x4004000000000000 }", None),
        ("5", "registers = { s0 = 101, fa1 = 2.5 }", Some("s0 is 100")),
        ("0.01", "memory = [{ at = 'x', floats = [3.14] }, { at = 'y', doubles = [2.499] }]", None),
        ("0.001", "memory = [{ at = 'x', floats = [3.14] }]", Some("(within 0.001)")),
    ];
    for (tolerance, expected, failure) in cases {
        let spec = format!("version=1\nmachine='riscv32'\n[[test]]\ntolerance={tolerance}\n{expected}\n");
        let ran = holding(&[("p.s", PROGRAM), ("p.test.toml", &spec)]).asmlab("test");
        let is_right =
            ran.status == i32::from(failure.is_some()) && ran.stdout.contains(failure.unwrap_or_default());
        assert!(is_right, "{spec}{ran:#?}");
    }
}

#[test]
fn a_tolerance_is_a_distance_or_a_share() {
    for tolerance in ["-1", "nan", "inf", "'near'"] {
        let spec = format!("version=1\n[[test]]\ntolerance={tolerance}\noutput_words=1\n");
        holding(&[("p.s", PROGRAM), ("p.test.toml", &spec)]).asmlab("test").ended(65, "give a distance");
    }
}

#[test]
fn an_integer_in_a_floating_register_is_that_number_or_those_bits() {
    let source = "li $t0, -3\nmtc1 $t0, $f0\ncvt.s.w $f1, $f0\n";
    for (registers, status) in [("'$f0' = -3, '$f1' = -3", 0), ("'$f1' = 0xc0400000", 0), ("'$f1' = 3", 1)] {
        let spec = format!("version=1\n[[test]]\nregisters = {{ {registers} }}\n");
        assert_eq!(
            holding(&[("p.s", source), ("p.test.toml", &spec)]).asmlab("test").status,
            status,
            "{spec}"
        );
    }
}
