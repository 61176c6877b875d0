//! Pictures made of characters. A small board is drawn with room to spare, a larger one densely,
//! and one that the screen cannot hold is summarised. Colour only repeats what the shapes say.

mod boards;
mod canvas;
mod dense;
mod heat;
mod named;
mod pen;
mod pieces;
mod table;

use std::io::{self, Write};

use super::Picture;
use super::scene::Scene;
use crate::base::reason::counted;
use pen::{Ink, Pen, fits};

/// The most lines and columns of a spaced-out picture in a file or pipe.
const PAGE: (usize, usize) = (100, 100);
/// A little scrolling is better than no picture.
const MOST_SCREENS_HIGH: usize = 3;

/// Where a picture goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Screen {
    /// Lines and columns; `None` for a file or pipe, which takes a picture of any size.
    pub size: Option<(usize, usize)>,
    /// Whether to write ANSI colours.
    pub colour: bool,
}

impl Picture<'_> {
    /// Writes the picture and its legend, a line at a time.
    pub fn write_text(&self, screen: Screen, out: &mut dyn Write) -> io::Result<()> {
        let room = screen.size.map(|(lines, columns)| (lines * MOST_SCREENS_HIGH, columns));
        let roomy = room.unwrap_or(PAGE);
        let mut pen = Pen { out, line: Vec::new(), colour: screen.colour, ink: Ink::Plain };
        let is_drawn = match (&self.heat, &self.scene) {
            (Some(heat), _) => heat::write(self, heat, room, &mut pen).map(|()| true)?,
            (_, Scene::Rooks(scene)) if self.has_names() => named::write(scene, roomy, &mut pen)?,
            _ => self.write_numbered(room, &mut pen)?,
        };
        let note = if is_drawn { self.legend.clone() } else { Some(self.summary()) };
        note.map_or(Ok(()), |note| writeln!(out, "{note}"))
    }

    /// Says whether there was room.
    fn write_numbered(&self, room: Option<(usize, usize)>, pen: &mut Pen<'_>) -> io::Result<bool> {
        let roomy = room.unwrap_or(PAGE);
        let canvas = match &self.scene {
            Scene::Maze(scene) => boards::maze(scene, roomy),
            Scene::Rooks(scene) => boards::rooks(scene, roomy),
            Scene::Jigsaw(scene) if scene.places.is_empty() => pieces::heap(scene, roomy),
            Scene::Jigsaw(scene) => pieces::assembly(scene, roomy),
        };
        match canvas {
            Some(canvas) => canvas.write(pen)?,
            None if room.is_none_or(|room| fits(dense::extent(self), room)) => {
                dense::write(self, pen)?;
            }
            None => return Ok(false),
        }
        Ok(true)
    }

    fn summary(&self) -> String {
        let (rows, columns) = self.size();
        if self.has_names() {
            return format!("To see the {rows} x {columns} board, use --format svg.");
        }
        let content = match &self.scene {
            Scene::Maze(scene) if !scene.path.is_empty() && !scene.path_is_evidence => {
                let (steps, maze) = (counted(scene.path.len() - 1, "step"), scene.maze);
                format!("A path of {steps} leads from {} to {}.\n", maze.start, maze.door)
            }
            Scene::Rooks(scene) if !scene.pieces.is_empty() => {
                format!("There is room for {}.\n", counted(scene.pieces.len(), "piece"))
            }
            Scene::Jigsaw(scene) if !scene.places.is_empty() => {
                format!("The assembly has {}.\n", counted(scene.places.len(), "piece"))
            }
            _ => String::new(),
        };
        format!(
            "{content}The {rows} x {columns} board is too large for this screen.\n\
             To see it, send the output to a file, or use --format svg or json."
        )
    }
}
