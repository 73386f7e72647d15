//! Seeded nonsense, which must neither panic, nor hang, nor touch a file that CP/M cannot name.

use asmlab_boards::cpm::{Start, TerminalType};
use fastrand::Rng;

use crate::support::Computer;

const UNNAMEABLE: [&str; 2] = ["a long name.txt", "other/f"];

fn survives(computer: &Computer, start: Start, input: &[u8]) {
    UNNAMEABLE.iter().for_each(|name| computer.files.insert(name, "kept"));
    let mut session = computer.boot(start, "", 20_000);
    session.host.feed(input);
    session.finished();
    assert!(UNNAMEABLE.iter().all(|name| computer.file(name) == b"kept"));
    assert!(computer.names().iter().all(|name| !name.contains("..")), "{:?}", computer.names());
}

#[test]
fn random_calls_on_random_fcbs() {
    let mut random = Rng::with_seed(22);
    for _ in 0..300 {
        let mut code = Vec::new();
        for _ in 0..150 {
            let function = if random.u8(..20) == 0 { random.u8(1..) } else { random.u8(11..=40) };
            let address: u16 =
                if random.u8(..10) == 0 { random.u16(..) } else { 0x900 + 36 * random.u16(..8) };
            code.extend([0x0e, function, 0x11, address as u8, (address >> 8) as u8, 0xcd, 5, 0]);
        }
        code.resize(0x800, 0);
        for _ in 0..16 {
            code.extend([
                random.choice([0, 0, 1, 2, 3, b'?', 0xff]).unwrap(),
                random.choice(*b"FFG?./").unwrap(),
            ]);
            code.extend([b' '; 10]);
            code.extend((0..6).map(|_| if random.bool() { 0 } else { random.u8(..) }));
        }
        survives(&Computer::with(&[("p.com", &code), ("f", &[1; 300])]), Start::Command("p"), b"");
    }
}

#[test]
fn random_code_and_random_commands() {
    let words = "dir era ren type save user submit xsub p b: q: * *.* f . = $1 255 999 \n \n \n \x03 \x08 é < ; $$$.sub";
    let words: Vec<&str> = words.split(' ').collect();
    let mut random = Rng::with_seed(80);
    for round in 0..300 {
        let code: Vec<u8> =
            (0..0x4000).map(|_| random.u8(..)).map(|byte| if byte == 0x76 { 0xcd } else { byte }).collect();
        let mut text = || {
            (0..60)
                .flat_map(|_| [words[random.usize(..words.len())], ["", " "][random.usize(..2)]])
                .collect::<String>()
        };
        let mut computer = Computer::with(&[("p.com", &code), ("f", &code), ("f.sub", text().as_bytes())]);
        computer.terminal = [TerminalType::Adm3a, TerminalType::Vt52][round % 2];
        survives(&computer, Start::Prompt, format!("type f\n{}\np\n", text()).as_bytes());
    }
}
