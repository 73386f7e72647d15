//! The worked examples in chapter 4 of Patterson and Hennessy's Computer Organization and Design.

use asmlab_models::{Diagram, Models, Stage};

use super::{figures, finished};

/// The cycles, the stalls and the flushed cycles, with the diagram.
fn run(source: &str, settings: &[(&str, &str)]) -> ([u64; 3], Diagram) {
    let machine = ("machine", if source.contains('$') { "mips" } else { "riscv32" });
    let session = finished(source, &[&[machine, ("pipeline", "textbook")], settings].concat());
    let counts = figures(&session).pipeline.unwrap().1;
    (
        [counts.cycles, counts.stalls(), counts.flushed()],
        Models::of(&session).unwrap().diagram(&session).unwrap(),
    )
}

/// Each as the row that gets it, the register, and the stage that it comes from.
fn forwards(diagram: &Diagram) -> Vec<(usize, &str, Stage)> {
    let rows = diagram.rows.iter().enumerate();
    rows.flat_map(|(row, it)| it.forwards.iter().map(move |it| (row, it.register, it.from))).collect()
}

#[test]
fn a_result_is_forwarded_to_the_next_two_instructions() {
    // The figures on dependences: `add` reads x2 as it is written, and the store is late enough.
    let source = "sub x2, x3, x1\nand x12, x2, x5\nor x13, x6, x2\nadd x14, x2, x2\nsw x15, 100(x2)";
    let (counts, diagram) = run(source, &[]);
    assert_eq!(counts, [9, 0, 0]);
    assert_eq!(forwards(&diagram), [(1, "sp", Stage::Memory), (2, "sp", Stage::WriteBack)]);
    assert_eq!(run(source, &[("pipeline", "textbook forwarding=off")]).0, [11, 2, 0]);
}

#[test]
fn the_newer_of_two_results_is_forwarded() {
    let (counts, diagram) = run("add x1, x1, x2\nadd x1, x1, x3\nadd x1, x1, x4", &[]);
    assert_eq!(counts, [7, 0, 0]);
    assert_eq!(forwards(&diagram), [(1, "ra", Stage::Memory), (2, "ra", Stage::Memory)]);
}

#[test]
fn a_use_straight_after_a_load_stalls_once() {
    let source = "lw $2, 20($gp)\nand $4, $2, $5\nor $8, $2, $6\nadd $9, $4, $2\nslt $1, $6, $7";
    let (counts, diagram) = run(source, &[]);
    assert_eq!(counts, [10, 1, 0]);
    // `and` is decoded again in cycle 4, and `or` fetched again.
    assert_eq!(diagram.rows[1].stages, [2..=2, 3..=4, 5..=5, 6..=6, 7..=7]);
    assert_eq!(diagram.rows[2].stages, [3..=4, 5..=5, 6..=6, 7..=7, 8..=8]);
    assert_eq!(diagram.rows[1].reasons, [(Stage::Decode, "waits for $v0, which line 1 loads".to_owned())]);
}

#[test]
fn moving_a_load_up_saves_two_cycles() {
    // a = b + e; c = b + f;
    let lines = [
        "lw $t1, 0($gp)",
        "lw $t2, 4($gp)",
        "add $t3, $t1, $t2",
        "sw $t3, 12($gp)",
        "lw $t4, 8($gp)",
        "add $t5, $t1, $t4",
        "sw $t5, 16($gp)",
    ];
    assert_eq!(run(&lines.join("\n"), &[]).0, [13, 2, 0]);
    assert_eq!(run(&[0, 1, 4, 2, 3, 5, 6].map(|index| lines[index]).join("\n"), &[]).0, [11, 0, 0]);
}

#[test]
fn a_taken_branch_flushes_three_instructions_from_mem_and_one_from_id() {
    let source = "sub x10, x4, x8\nbeq x1, x0, on\nand x12, x2, x5\nor x13, x2, x6\nadd x14, x4, x2
        sub x15, x6, x7\non: lw x4, 48(x3)";
    for (pipeline, flushed) in [("textbook", 1), ("textbook branch=mem", 3)] {
        let (counts, diagram) = run(source, &[("pipeline", pipeline)]);
        assert_eq!(counts, [7 + flushed, 0, flushed]);
        let thrown_away = diagram.rows.iter().filter(|row| row.number.is_none());
        assert!(thrown_away.map(|row| row.line.unwrap().number as u64).eq(3..3 + flushed), "{diagram:?}");
    }
}

#[test]
fn a_branch_in_id_waits_once_for_a_sum_and_twice_for_a_load() {
    let stalls = |before| run(&format!("{before}\nbne t0, zero, on\non: nop"), &[]).0[1];
    let before =
        ["add t0, t1, t2", "add t0, t1, t2\nnop", "lw t0, (gp)", "lw t0, (gp)\nnop", "lw t0, (gp)\nnop\nnop"];
    assert_eq!(before.map(stalls), [1, 0, 2, 1, 0]);
}

#[test]
fn a_delay_slot_hides_the_cost_of_a_branch() {
    let source = "beq $1, $0, on\nadd $4, $5, $6\nand $12, $2, $5\non: lw $3, 300($gp)";
    assert_eq!(run(source, &[("delay_slots", "true")]).0, [7, 0, 0]);
    assert_eq!(run(source, &[("delay_slots", "true"), ("pipeline", "textbook branch=mem")]).0, [9, 0, 2]);
}
