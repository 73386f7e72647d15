//! Right programs that are written in other ways than the reference solution.

use super::{RIGHT, holding, points};

fn printing(text: &str) -> String {
    format!(".data\nt: .asciz \"{text}\"\n.text\nla a0, t\nli a7, 4\necall\n")
}

#[test]
fn only_numbers_passes_over_prompts_but_over_no_number() {
    for (reference, printed, is_right) in [
        ("10", "Enter n: The sum is 10.\\n", true),
        ("Sum: -3 2.5", "n?-3,2.5", true),
        ("0x1f", "sum=0x1f", true),
        ("0x1f", "sum=0x1e", false),
        ("10", "Enter n: 110", false),
        ("10", "Enter n: -10", false),
        ("10", "Enter n: 10.5", false),
        ("10", "1 3 6 10", false),
        ("10", "Enter n: ", false),
        ("prime", "prime", true),
        ("prime", "not prime", false),
    ] {
        let spec = "version=1\nprogram='p.s'\nreference='r.s'\n[[test]]\nonly_numbers=true\n";
        let folder =
            holding(&[("p.test.toml", spec), ("r.s", &printing(reference)), ("mine.s", &printing(printed))]);
        folder.asmlab("handout p.test.toml").succeeded();
        for spec in ["p.test.toml", "handout/p.test.toml"] {
            folder.asmlab(&format!("test {spec} --program mine.s")).ended(i32::from(!is_right), "");
        }
    }
}

#[test]
fn start_at_main_takes_programs_with_and_without_one() {
    let spec = "version=1\nmachine='riscv32'\nprogram='p.s'\n[[test]]\noutput=42\n";
    let folder = holding(&[
        ("p.test.toml", spec),
        ("sub/above.s", &format!("helper: ret\nmain: jal helper\n{RIGHT}")),
        ("sub/gnu.s", &format!("# @dialect gnu\n.globl main\nmain: {RIGHT}li a0,0\nret\n")),
        ("sub/plain.s", RIGHT),
    ]);
    let before = points(&folder, "sub");
    assert_eq!(before, "above 0, gnu 1, plain 1");
    folder.write("p.test.toml", format!("{spec}start_at_main=true\n"));
    assert_eq!(points(&folder, "sub"), "above 1, gnu 1, plain 1");
}
