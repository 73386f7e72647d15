//! What a program takes and gives, and the contest's type for a player.

use asmlab_core::Diagnostic;

use super::mismatch::with_namesake;
use super::{Checker, player_parts};
use crate::tree::{Main, Tree};
use crate::types::{Head, PAIR, Signature, Type};

const PLAYER: &str = "(-> World (List GhostProgram) (Pair s (-> s World (Pair s Direction))))";

pub(crate) struct Entry {
    /// Those of `main`, if it is called.
    pub(crate) parameters: Option<Vec<Type>>,
    pub(crate) result: Type,
    pub(crate) is_player: bool,
}

impl Checker<'_> {
    /// `value` is the type of the tree's body.
    pub(super) fn entry(&mut self, tree: &Tree, value: Type) -> Entry {
        let Some((main, (parameters, result))) = tree.main.zip(self.types.signature(value)) else {
            return Entry { parameters: None, result: value, is_player: false };
        };
        let [world, ..] = tree.game_types;
        let takes_world =
            parameters.first().is_some_and(|&first| self.types.text(first) == self.types.text(world));
        let is_player = main.names_a_world
            || (parameters.len() == 2 && (takes_world || self.step_function(result).is_some()));
        if is_player {
            self.player(tree, main, value);
        }
        Entry { parameters: Some(parameters), result, is_player }
    }

    fn step_function(&self, result: Type) -> Option<Signature> {
        self.types.signature(self.types.parts(result, Head::Data(PAIR.data))?[1])
    }

    /// Compares piece by piece, to say which piece is wrong.
    fn player(&mut self, tree: &Tree, main: Main, found: Type) {
        let [world, ghost_program, direction] = tree.game_types;
        let [first, second, state, step, old_state, seen, new_state, choice, answer, result] =
            [(); 10].map(|()| self.fresh());
        let ghost_programs = self.types.list(ghost_program);
        let main_function = self.types.function(&[first, second], result);
        let main_pair = self.types.tuple(&[state, step]);
        let step_function = self.types.function(&[old_state, seen], answer);
        let step_pair = self.types.tuple(&[new_state, choice]);
        let pieces = [
            (found, main_function, "`main` must take the world and the ghosts' programs"),
            (first, world, "the first parameter of `main` must be a `World`"),
            (second, ghost_programs, "the second parameter of `main` must be a `(List GhostProgram)`"),
            (result, main_pair, "`main` must return a pair of a state and a step function"),
            (step, step_function, "the step function must take a state and the world"),
            (seen, world, "the step function's second parameter must be a `World`"),
            (answer, step_pair, "the step function must return a pair of a state and a direction"),
            (choice, direction, "the step function's move must be a `Direction`, such as `Up`"),
            (state, old_state, "the first state must be of the type that the step function takes"),
            (new_state, old_state, "the step function must return a state of the type that it takes"),
        ];
        let [outer, inner] = player_parts::find(&tree.body, main);
        let places = [
            outer.whole,
            outer.parameters[0],
            outer.parameters[1],
            outer.result,
            inner.whole,
            inner.parameters[1],
            inner.result,
            inner.halves[1],
            outer.halves[0],
            inner.halves[0],
        ];
        for ((found, expected, rule), place) in pieces.into_iter().zip(places) {
            if self.types.unify(found, expected).is_err() && !self.types.has_overflowed {
                let named = &mut Vec::new();
                let [wanted, given] = [expected, found].map(|of| self.types.text_among(of, named));
                let error = Diagnostic::error(place, rule)
                    .with_label(format!("expected `{wanted}`, found `{given}`"))
                    .with_note(format!("a player's `main` has the type `{PLAYER}`"));
                self.report.add(with_namesake(error, &wanted, &given));
            }
        }
    }
}
