//! Odds as a heat map.

use super::Figure;
use super::boards::{board, fill};
use super::canvas::{Colour, Outline, Paint, Theme};
use crate::Cell;
use crate::tools::pictures::Picture;
use crate::tools::pictures::heat::{Heat, LEVELS, Tone, precise_percent};
use crate::tools::pictures::scene::Scene;

pub(super) fn heat_map(picture: &Picture<'_>, heat: &Heat<'_>, theme: Theme) -> Figure {
    let maze = if let Scene::Maze(scene) = &picture.scene { Some(scene.maze) } else { None };
    let mut figure = board(picture.size(), picture.names(), Colour::PAPER, theme);
    let layout = figure.layout;
    let cells = (0..layout.rows * layout.columns).map(|index| layout.cell(index));
    let tones: Vec<Tone> = cells.clone().map(|cell| heat.tone(cell)).collect();
    let tone_of = |cell: Cell| tones[cell.row * layout.columns + cell.column];

    let shade = |level| (Tone::Level(level as u8), Colour::HEAT[level]);
    let others = [
        (Tone::Blocked, if maze.is_some() { Colour::WALL } else { Colour::HOLE }),
        (Tone::Unused, Colour::UNUSED),
        (Tone::Certain, Colour::START),
    ];
    for (tone, colour) in (0..LEVELS).map(shade).chain(others) {
        fill(&mut figure, Paint::fill(colour), |cell| tone_of(cell) == tone);
    }

    let canvas = &mut figure.canvas;
    if layout.is_labelled() {
        canvas.path(&layout.rules(), Paint::line(Colour::PAPER, 2));
        let mut crosses = Outline::default();
        for cell in cells {
            let end = maze.and_then(|maze| {
                [(maze.start, "S"), (maze.door, "D")].into_iter().find(|end| end.0 == cell)
            });
            let paint = match tone_of(cell) {
                Tone::Blocked if maze.is_some() => continue,
                Tone::Blocked => {
                    crosses.cross(layout.middle(cell), 5);
                    continue;
                }
                Tone::Unused => Paint::fill(Colour::EVIDENCE).bold(),
                Tone::Level(_) => Paint::fill(Colour::INK),
                Tone::Certain => Paint::fill(Colour::PAPER).bold(),
            };
            match end {
                Some((_, letter)) => canvas.label(layout.middle(cell), 24, paint, letter),
                None => canvas.label(layout.middle(cell), 17, paint, &heat.percent(cell, 1)),
            }
        }
        canvas.path(&crosses, Paint::line(Colour::RULE, 2));
    }
    canvas.rect(layout.origin, layout.extent(), 0, Paint::line(Colour::WALL, 3));
    figure
}

/// What the colours mean.
pub(super) fn colour_key(heat: &Heat<'_>) -> String {
    let scale =
        |highest| format!("Stronger blue is likelier, up to {}%. ", precise_percent(highest));
    format!("{}Green is always, and red is never.", heat.highest().map(scale).unwrap_or_default())
}
