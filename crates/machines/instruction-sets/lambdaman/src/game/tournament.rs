//! The contest's scoring. A match is two games on one map, and the higher score takes it.

use std::cmp::{Ordering, Reverse};

/// One entry's Lambda-Man against another's ghosts, on a map. Each is known by its number.
#[derive(Clone, Copy)]
pub struct Fixture {
    pub map: usize,
    pub lambda_man: usize,
    pub ghosts: usize,
}

#[derive(Default)]
pub struct Standing {
    pub entry: usize,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub scored: i64,
    pub conceded: i64,
}

impl Standing {
    /// Two for a win, and one for a draw.
    pub fn points(&self) -> u32 {
        2 * self.wins + self.draws
    }
}

/// Every game of a tournament. The two games of a match stand together.
pub fn fixtures(maps: usize, entries: usize) -> Vec<Fixture> {
    let pairs = || (0..entries).flat_map(|a| (0..a).flat_map(move |b| [(b, a), (a, b)]));
    (0..maps)
        .flat_map(|map| pairs().map(move |(lambda_man, ghosts)| Fixture { map, lambda_man, ghosts }))
        .collect()
}

/// The entries from first to last, given the score in each of the [`fixtures`]. The difference of scores breaks a tie.
pub fn rank(entries: usize, scores: &[(Fixture, i32)]) -> Vec<Standing> {
    let mut standings: Vec<_> = (0..entries).map(|entry| Standing { entry, ..Standing::default() }).collect();
    for ((fixture, own), (_, other)) in scores.as_chunks().0.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
        let standing = &mut standings[fixture.lambda_man];
        standing.scored += i64::from(own);
        standing.conceded += i64::from(other);
        *match own.cmp(&other) {
            Ordering::Greater => &mut standing.wins,
            Ordering::Equal => &mut standing.draws,
            Ordering::Less => &mut standing.losses,
        } += 1;
    }
    standings.sort_by_key(|standing| Reverse((standing.points(), standing.scored - standing.conceded)));
    standings
}
