//! `asmlab xorshift`.

use crate::support::Folder;

fn triples(arguments: &str) -> Vec<[u32; 3]> {
    let output = Folder::new().asmlab(&format!("xorshift {arguments}")).succeeded().stdout;
    let triple = |line: &str| {
        line.split(' ').map(|number| number.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
    };
    output.lines().map(triple).collect()
}

#[test]
fn four_bytes_have_six_generators_in_either_mirror_image() {
    let six = [[1, 1, 3], [3, 3, 2], [3, 5, 2], [6, 3, 1], [7, 1, 2], [7, 6, 1]];
    assert_eq!(triples("--word-bits 8 --words 4"), six);
    assert_eq!(triples("--word-bits 8 --words 4 --shifts lrr"), six);
}

#[test]
fn sixteen_bits_agree_with_counting_the_period() {
    let is_full = |&[a, b, c]: &[u32; 3]| {
        let step = |mut x: u16| {
            x ^= x << a;
            x ^= x >> b;
            x ^ x << c
        };
        std::iter::successors(Some(step(1)), |&x| Some(step(x))).position(|x| x == 1) == Some(65534)
    };
    let all = (1..16).flat_map(|a| (1..16).flat_map(move |b| (1..16).map(move |c| [a, b, c])));
    let expected: Vec<_> = all.filter(is_full).collect();
    assert!(expected.contains(&[7, 9, 8]));
    assert_eq!(triples("--word-bits 16"), expected);
}

#[test]
fn marsaglias_generators_are_found() {
    let one_word = triples("--word-bits 32");
    assert!(one_word.contains(&[13, 17, 5]));
    assert_eq!(one_word.iter().filter(|[a, _, c]| a < c).count(), 81);
    assert!(triples("--word-bits 32 --words 4 --shifts lrr").contains(&[11, 8, 19]));
}

#[test]
fn an_impossible_size_is_refused() {
    Folder::new().asmlab("xorshift --word-bits 64 --words 3").ended(2, "may have 128 bits");
    Folder::new().asmlab("xorshift --word-bits 0").ended(2, "8, 16, 32 or 64");
}
