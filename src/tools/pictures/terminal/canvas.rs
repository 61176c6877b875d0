//! A rectangle of characters on which lines join up where they meet.

use std::io;

use super::pen::{Ink, Pen, fits};

/// A line of the canvas, and a column.
pub(super) type Point = (usize, usize);

const UP: usize = 1;
const RIGHT: usize = 2;
const DOWN: usize = 4;
const LEFT: usize = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stroke {
    #[default]
    Round,
    Square,
    Double,
}

impl Stroke {
    /// The character whose arms point the given ways.
    fn glyph(self, arms: usize) -> char {
        let glyphs = match self {
            Stroke::Round => " │─╰││╭├─╯─┴╮┤┬┼",
            Stroke::Square => " │─└││┌├─┘─┴┐┤┬┼",
            Stroke::Double => " ║═╚║║╔╠═╝═╩╗╣╦╬",
        };
        glyphs.chars().nth(arms).unwrap_or(' ')
    }
}

#[derive(Clone, Copy, Default)]
struct Spot {
    /// Covers any line.
    text: Option<char>,
    arms: usize,
    stroke: Stroke,
    ink: Ink,
}

pub(super) struct Canvas(Vec<Vec<Spot>>);

impl Canvas {
    /// `None` if a canvas of this height and width does not fit in `room`.
    pub fn within(room: Point, (height, width): Point) -> Option<Canvas> {
        fits((height, width), room).then(|| Canvas(vec![vec![Spot::default(); width]; height]))
    }

    pub fn text(&mut self, (y, x): Point, text: &str, ink: Ink) {
        for (spot, glyph) in self.0[y].iter_mut().skip(x).zip(text.chars()) {
            (spot.text, spot.ink) = (Some(glyph), ink);
        }
    }

    pub fn centred(&mut self, (y, x): Point, text: &str, ink: Ink) {
        self.text((y, x.saturating_sub(text.chars().count() / 2)), text, ink);
    }

    /// Joins the points by vertical or horizontal lines. Where lines meet, the heavier stroke wins.
    pub fn line(&mut self, points: &[Point], stroke: Stroke, ink: Ink) {
        for pair in points.windows(2) {
            let (from, to) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
            if from.0 == to.0 {
                for x in from.1..to.1 {
                    self.add_arm((from.0, x), RIGHT, stroke, ink);
                    self.add_arm((from.0, x + 1), LEFT, stroke, ink);
                }
            } else {
                for y in from.0..to.0 {
                    self.add_arm((y, from.1), DOWN, stroke, ink);
                    self.add_arm((y + 1, from.1), UP, stroke, ink);
                }
            }
        }
    }

    fn add_arm(&mut self, (y, x): Point, arm: usize, stroke: Stroke, ink: Ink) {
        let spot = &mut self.0[y][x];
        spot.arms |= arm;
        if stroke >= spot.stroke {
            (spot.stroke, spot.ink) = (stroke, ink);
        }
    }

    /// Leaves out empty lines at the top and bottom.
    pub fn write(&self, pen: &mut Pen<'_>) -> io::Result<()> {
        let is_used = |line: &Vec<Spot>| line.iter().any(|s| s.text.is_some() || s.arms != 0);
        let first = self.0.iter().position(is_used).unwrap_or(0);
        let end = self.0.iter().rposition(is_used).map_or(0, |last| last + 1);
        for line in &self.0[first..end] {
            for spot in line {
                let glyph = spot.text.unwrap_or_else(|| spot.stroke.glyph(spot.arms));
                let ink = if glyph == ' ' { pen.ink } else { spot.ink };
                pen.put(glyph.encode_utf8(&mut [0; 4]), ink);
            }
            pen.end_line()?;
        }
        Ok(())
    }
}
