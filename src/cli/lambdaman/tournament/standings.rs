//! The contest's scoring. A match is two games on one map, and the higher score takes it.

use std::cmp::{Ordering, Reverse};

use asmlab_core::text::printable;
use serde_json::{Value, json};

use super::{Entry, Played};

#[derive(Default)]
pub(super) struct Standing<'e> {
    name: &'e str,
    wins: u32,
    draws: u32,
    losses: u32,
    scored: i64,
    conceded: i64,
}

impl Standing<'_> {
    fn points(&self) -> u32 {
        2 * self.wins + self.draws
    }

    pub(super) fn json(&self) -> Value {
        let Self { name, wins, draws, losses, scored, conceded } = self;
        json!({
            "entry": name, "points": self.points(), "wins": wins, "draws": draws, "losses": losses,
            "scored": scored, "conceded": conceded,
        })
    }
}

/// The entries from first to last. The difference of scores breaks a tie.
pub(super) fn rank<'e>(entries: &'e [Entry], games: &[Played]) -> Vec<Standing<'e>> {
    let mut standings: Vec<_> =
        entries.iter().map(|it| Standing { name: &it.name, ..Standing::default() }).collect();
    for (own, other) in games.as_chunks().0.iter().flat_map(|[a, b]| [(a, b), (b, a)]) {
        let standing = &mut standings[own.fixture.lambda_man];
        standing.scored += i64::from(own.score);
        standing.conceded += i64::from(other.score);
        *match own.score.cmp(&other.score) {
            Ordering::Greater => &mut standing.wins,
            Ordering::Equal => &mut standing.draws,
            Ordering::Less => &mut standing.losses,
        } += 1;
    }
    standings.sort_by_key(|standing| Reverse((standing.points(), standing.scored - standing.conceded)));
    standings
}

pub(super) fn table(standings: &[Standing]) -> String {
    let mut text = "    points    won  drawn   lost      scored    conceded  entry\n".to_owned();
    for (place, standing) in (1..).zip(standings) {
        let Standing { wins, draws, losses, scored, conceded, .. } = standing;
        let (points, name) = (standing.points(), printable(standing.name));
        text += &format!(
            "{place:3} {points:6} {wins:6} {draws:6} {losses:6} {scored:11} {conceded:11}  {name}\n"
        );
    }
    text
}
