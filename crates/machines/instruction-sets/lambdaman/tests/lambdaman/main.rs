//! The two processors and the game, through the traits of core and the game's own interface.

mod assembly;
mod fast_path;
mod game;
mod gcc;
mod ghc;
mod maps;
mod support;
