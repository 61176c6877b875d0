//! The timed maze (HDU 1010): a path of exactly T steps that enters no cell twice.

mod engine;
mod model;

pub use model::Maze;
