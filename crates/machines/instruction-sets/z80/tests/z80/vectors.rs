//! Public sets of single instructions with their results, from the folder that `ASMLAB_CONFORMANCE` names.

use std::io::{Read, Write};
use std::path::Path;

use asmlab_z80::{Cpu, Model, State};

use crate::support::LoggingPorts;

fn read(name: &str) -> Option<String> {
    let Some(folder) = std::env::var_os("ASMLAB_CONFORMANCE") else {
        std::io::stderr().write_all(b"skipped: ASMLAB_CONFORMANCE does not name the Z80 vectors\n").unwrap();
        return None;
    };
    let file = std::fs::File::open(Path::new(&folder).join("vectors/z80").join(name)).unwrap();
    let mut reader: Box<dyn Read> =
        if name.ends_with(".gz") { Box::new(flate2::read::GzDecoder::new(file)) } else { Box::new(file) };
    let mut text = String::new();
    reader.read_to_string(&mut text).unwrap();
    Some(text)
}

fn numbers(text: &str) -> Vec<u16> {
    text.split([' ', '=', ':']).filter_map(|word| u16::from_str_radix(word, 16).ok()).collect()
}

/// Both sets start a state with these twelve registers.
fn registers(words: &[u16]) -> State {
    let ([a, f], shadow) = (words[0].to_be_bytes(), words[4..8].try_into().unwrap());
    let (bc, de, hl, index, sp, pc) =
        (words[1], words[2], words[3], [words[8], words[9]], words[10], words[11]);
    State { a, f, bc, de, hl, shadow, index, sp, pc, ..State::default() }
}

fn single_step_state(text: &str) -> State {
    let words = numbers(text);
    let [i, r, q, iff1, iff2, interrupt_mode, ei, p] = std::array::from_fn(|index| words[13 + index] as u8);
    let [iff1, iff2, after_ei, after_ld_a_ir] = [iff1, iff2, ei, p].map(|flag| flag == 1);
    State { wz: words[12], i, r, q, iff1, iff2, interrupt_mode, after_ei, after_ld_a_ir, ..registers(&words) }
}

#[test]
fn every_single_step_test_passes() {
    let Some(text) = read("singlestep-sample.txt.gz") else { return };
    assert_eq!(text.lines().count(), 80_200);
    for line in text.lines() {
        let [name, before, ram_before, after, ram_after, t_states, port] =
            line.split('|').collect::<Vec<_>>()[..]
        else {
            panic!("{line}");
        };
        let mut cpu = Cpu::new(Model::Z80);
        cpu.state = single_step_state(before);
        numbers(ram_before).chunks(2).for_each(|cell| cpu.memory[usize::from(cell[0])] = cell[1] as u8);
        let access = port.chars().next().map(|kind| (kind, numbers(port)[0], numbers(port)[1] as u8));
        let mut ports = LoggingPorts { answer: access.map(|(_, _, value)| value), log: Vec::new() };
        cpu.run(&mut ports, 1, u64::MAX);

        let halted = matches!(name.rsplit_once(' ').unwrap().0, "76" | "DD 76" | "FD 76");
        assert_eq!(cpu.state, State { halted, ..single_step_state(after) }, "{name}");
        assert_eq!((cpu.cycles, ports.log), (t_states.parse().unwrap(), Vec::from_iter(access)), "{name}");
        for cell in numbers(ram_after).chunks(2) {
            assert_eq!(std::mem::take(&mut cpu.memory[usize::from(cell[0])]), cell[1] as u8, "{name}");
        }
        assert!(cpu.memory == [0; _], "{name} wrote elsewhere");
    }
}

/// The state and T-states in the first two lines, with the memory of the rest written into `memory`.
fn fuse_state(lines: &[&str], memory: &mut [u8]) -> (State, u64) {
    let (latches, t_states) = lines[1].rsplit_once(' ').unwrap();
    let [i, r, iff1, iff2, interrupt_mode, halted] =
        std::array::from_fn(|index| numbers(latches)[index] as u8);
    let [iff1, iff2, halted] = [iff1, iff2, halted].map(|flag| flag == 1);
    for words in lines[2..].iter().map(|line| numbers(line)).filter(|words| !words.is_empty()) {
        (words[0]..=u16::MAX)
            .zip(&words[1..])
            .for_each(|(address, &byte)| memory[usize::from(address)] = byte as u8);
    }
    let state = State { i, r, iff1, iff2, interrupt_mode, halted, ..registers(&numbers(lines[0])) };
    // Fuse leaves PC on a `halt`.
    (State { pc: state.pc.wrapping_add(halted.into()), ..state }, t_states.parse().unwrap())
}

#[test]
fn every_fuse_test_passes() {
    let (Some(inputs), Some(results)) = (read("fuse-tests.in"), read("fuse-tests.expected")) else { return };
    let records =
        |text| str::trim(text).split("\n\n").map(|record| record.trim().lines().collect::<Vec<_>>());
    assert_eq!((records(&inputs).count(), records(&results).count()), (1335, 1335));
    for (input, result) in records(&inputs).zip(records(&results)) {
        let name = input[0];
        let mut cpu = Cpu::new(Model::Z80);
        cpu.memory.as_chunks_mut().0.fill([0xde, 0xad, 0xbe, 0xef]);
        let (state, least_t_states) = fuse_state(&input[1..], &mut cpu.memory);
        let (events, rest): (Vec<&str>, Vec<&str>) =
            result[1..].iter().partition(|line| line.starts_with(' '));
        let mut memory = cpu.memory;
        let (expected, t_states) = fuse_state(&rest, &mut memory);
        let accesses = events.iter().filter_map(|event| {
            let kind = [("PR", 'r'), ("PW", 'w')]
                .into_iter()
                .find_map(|(tag, kind)| Some((event.split_once(tag)?, kind)));
            kind.map(|((_, rest), kind)| (kind, numbers(rest)[0], numbers(rest)[1] as u8))
        });

        // Fuse knows no Q. Its `scf` and `ccf` are those that follow an instruction which wrote the flags.
        cpu.state = State { q: state.f, ..state };
        let mut ports = LoggingPorts::default();
        cpu.run(&mut ports, u64::MAX, least_t_states);

        let tests_a_bit_in_memory =
            u16::from_str_radix(name, 16).is_ok_and(|opcode| opcode & 0xffc7 == 0xcb46);
        let unknown = if tests_a_bit_in_memory { 0x28 } else { 0 };
        let seen = |state: State| State {
            f: state.f & !unknown,
            wz: 0,
            q: 0,
            after_ei: false,
            after_ld_a_ir: false,
            ..state
        };
        assert_eq!((seen(cpu.state), cpu.cycles), (seen(expected), t_states), "{name}");
        assert_eq!(ports.log, accesses.collect::<Vec<_>>(), "{name}");
        assert!(cpu.memory == memory, "{name}");
    }
}
