//! A page of cases, each with its question above and its answer below.
//!
//! Where things go depends on the cases alone, never on their answers, so that a worksheet and its
//! key match. Each answer has a space of fixed size, and a long one is set smaller or cut.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::Figure;
use super::canvas::{Canvas, Colour, Paint, Point, Theme, document};
use crate::tools::pictures::Picture;

const MARGIN: i64 = 28;
const GAP: i64 = 44;
const FIGURE_GAP: i64 = 12;
const HEADING_SIZE: i64 = 19;
const HEADING_HEIGHT: i64 = 32;
const VERDICT_HEIGHT: i64 = 24;
const ANSWER_SIZE: i64 = 15;
const SMALLEST_ANSWER_SIZE: i64 = 6;
const ANSWER_HEIGHT: i64 = 110;
const NARROWEST_PANEL: i64 = 400;
/// Larger figures are scaled down to this width and height.
const LARGEST_DRAWING: Point = (1000, 1000);
const WIDEST_SHEET: i64 = 1500;
/// On paper, a cell is then at least 8 mm wide.
const WIDEST_PAGE: i64 = 1200;
/// Of its width: 250 mm by 180, which fits both A4 and Letter.
const PAGE_HEIGHT_IN_PERCENT: i64 = 138;

/// Pictures of any number of cases, which are numbered if there are several.
#[derive(Default)]
pub struct SvgSheet {
    panels: Vec<Panel>,
}

struct Panel {
    heading: String,
    verdict: String,
    figures: Vec<Figure>,
    paragraphs: Vec<(String, Colour)>,
}

impl SvgSheet {
    /// Adds a case. `answer` is as the terminal has it, such as `NO: reason`, or empty on a
    /// worksheet.
    pub fn add(&mut self, picture: &Picture<'_>, heading: &str, answer: &str) {
        let (rows, columns) = picture.size();
        let notes = match picture.fits_svg() {
            true => picture.figure_notes(),
            false => vec![format!("The {rows} x {columns} board is too large to draw.")],
        };
        let (verdict, rest) = answer.split_once([':', '\n']).unwrap_or((answer, ""));
        // A line may start or end with a name, which must stay as it is spelt.
        let polish = if picture.has_names() { str::to_owned } else { sentence };
        let answer = rest.lines().map(|line| (polish(line.trim()), Colour::INK));
        self.panels.push(Panel {
            heading: heading.to_owned(),
            verdict: verdict.to_owned(),
            figures: picture.figures(Theme::Print),
            paragraphs: answer.chain(notes.into_iter().map(|note| (note, Colour::MUTED))).collect(),
        });
    }

    /// The whole file.
    pub fn to_svg(&self) -> String {
        self.draw(0..self.panels.len(), self.columns(WIDEST_SHEET))
    }

    /// Whether the sheet would have to be shrunk to be printed on one page.
    pub fn is_longer_than_a_page(&self) -> bool {
        self.pages().len() > 1
    }

    /// A web page that prints on as many pages of A4 or Letter as it takes, with no case cut in two.
    pub fn to_html(&self) -> String {
        const HEAD: &str = "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
            <title>gridwit</title>\n<style>\n\
            @page { margin: 10mm }\nbody { margin: 0 }\n\
            svg { display: block; width: 180mm; height: auto; max-height: 250mm; margin: auto }\n\
            svg + svg { break-before: page }\n</style>\n";
        let pages = self.pages().into_iter().map(|page| self.draw(page, self.columns(WIDEST_PAGE)));
        format!("{HEAD}{}</html>\n", String::from_iter(pages))
    }

    fn panel_width(&self) -> i64 {
        self.panels.iter().map(Panel::width).fold(NARROWEST_PANEL, i64::max)
    }

    fn columns(&self, widest: i64) -> usize {
        let square = self.panels.len().saturating_sub(1).isqrt() + 1;
        square.min((widest / (self.panel_width() + GAP)).max(1) as usize)
    }

    fn width(&self, columns: usize) -> i64 {
        2 * MARGIN + columns as i64 * (self.panel_width() + GAP) - GAP
    }

    /// The panels of each page: as many whole rows as fit, and at least one.
    fn pages(&self) -> Vec<Range<usize>> {
        let columns = self.columns(WIDEST_PAGE);
        let room = self.width(columns) * PAGE_HEIGHT_IN_PERCENT / 100 - MARGIN;
        let (mut pages, mut used) = (Vec::<Range<usize>>::new(), 0);
        for (row, panels) in self.panels.chunks(columns).enumerate() {
            let (first, height) = (row * columns, row_height(panels));
            match pages.last_mut().filter(|_| used + height <= room) {
                Some(page) => (page.end, used) = (first + panels.len(), used + height),
                None => {
                    pages.push(first..first + panels.len());
                    used = height;
                }
            }
        }
        pages
    }

    /// Some of the panels as one SVG element.
    fn draw(&self, chosen: Range<usize>, columns: usize) -> String {
        let (is_numbered, width) = (self.panels.len() > 1, self.panel_width());
        let mut canvas = Canvas::new(Theme::Print);
        let (mut top, mut bottom) = (MARGIN, MARGIN);
        for (row, panels) in self.panels[chosen.clone()].chunks(columns).enumerate() {
            for (column, panel) in panels.iter().enumerate() {
                let left = MARGIN + column as i64 * (width + GAP);
                let number = is_numbered.then_some(chosen.start + row * columns + column + 1);
                bottom = panel.draw(&mut canvas, (left, top), width, number);
            }
            top += row_height(panels);
        }
        // A single picture is likely to go on a slide, so the unused space below it is cut off.
        let size = (self.width(columns), if is_numbered { top } else { bottom + MARGIN / 2 });

        let mut paper = Canvas::new(Theme::Print);
        paper.rect((0, 0), size, 0, Paint::fill(Colour::PAPER));
        let title = match &self.panels[chosen] {
            [only] => only.heading.clone(),
            panels => format!("{} puzzles", panels.len()),
        };
        document(size, &title, &(paper.markup + &canvas.markup))
    }
}

fn row_height(panels: &[Panel]) -> i64 {
    let tallest = panels.iter().map(|panel| panel.drawing().0.1).max().unwrap_or(0);
    HEADING_HEIGHT + tallest + VERDICT_HEIGHT + ANSWER_HEIGHT + GAP / 2
}

impl Panel {
    /// The size of the figures side by side, and the scale that brings them to it.
    fn drawing(&self) -> (Point, f64) {
        let sizes = self.figures.iter().map(|figure| figure.layout.size);
        let width =
            (sizes.clone().map(|size| size.0 + FIGURE_GAP).sum::<i64>() - FIGURE_GAP).max(1);
        let height = sizes.map(|size| size.1).max().unwrap_or(1);
        let shrink = |most: i64, extent: i64| (most as f64 / extent as f64).min(1.0);
        let scale = shrink(LARGEST_DRAWING.0, width).min(shrink(LARGEST_DRAWING.1, height));
        let scaled = |extent: i64| (extent as f64 * scale).ceil() as i64;
        ((scaled(width), scaled(height)), scale)
    }

    fn width(&self) -> i64 {
        self.drawing().0.0
    }

    /// Gives the lowest point that it used.
    fn draw(
        &self,
        canvas: &mut Canvas,
        (left, top): Point,
        width: i64,
        number: Option<usize>,
    ) -> i64 {
        let heading = match number {
            Some(number) => format!("{number}. {}", self.heading),
            None => self.heading.clone(),
        };
        let size = (1..=HEADING_SIZE).rfind(|&size| heading.len() <= letters_in(width, size));
        let ink = Paint::fill(Colour::INK).bold();
        canvas.text((left, top + HEADING_SIZE), size.unwrap_or(1), ink, &heading);

        let ((_, height), scale) = self.drawing();
        let (mut x, mut y) = (left, top + HEADING_HEIGHT);
        for Figure { layout, canvas: figure, .. } in &self.figures {
            let scaled = |extent: i64| (extent as f64 * scale) as i64;
            let (y, scale) = (y + (height - scaled(layout.size.1)) / 2, scale as f32);
            canvas.raw(format_args!("<g transform=\"translate({x} {y}) scale({scale})\">\n"));
            canvas.markup.extend([&figure.markup, "</g>\n"]);
            x += scaled(layout.size.0 + FIGURE_GAP);
        }
        y += height;
        if !self.verdict.is_empty() {
            let colour = match self.verdict.as_str() {
                "YES" => Colour::START,
                "NO" => Colour::EVIDENCE,
                _ => Colour::INK,
            };
            y += VERDICT_HEIGHT;
            canvas.text((left, y), HEADING_SIZE, Paint::fill(colour).bold(), &self.verdict);
        }

        let fits = |&size: &i64| {
            self.lines(letters_in(width, size)).len() as i64 * line_height(size) <= ANSWER_HEIGHT
        };
        let size = (SMALLEST_ANSWER_SIZE..=ANSWER_SIZE).rfind(fits).unwrap_or(SMALLEST_ANSWER_SIZE);
        let mut lines = self.lines(letters_in(width, size));
        let room = (ANSWER_HEIGHT / line_height(size)) as usize;
        if lines.len() > room {
            lines.truncate(room - 1);
            lines.push((
                "Cut short: the text and JSON forms have the rest.".to_owned(),
                Colour::MUTED,
            ));
        }
        for (line, colour) in lines {
            y += line_height(size);
            canvas.text((left, y), size, Paint::fill(colour), &line);
        }
        y + 4
    }

    fn lines(&self, most_letters: usize) -> Vec<(String, Colour)> {
        let mut lines: Vec<(String, Colour)> = Vec::new();
        for (paragraph, colour) in &self.paragraphs {
            let first = lines.len();
            for word in paragraph.split_whitespace() {
                match lines[first..].last_mut() {
                    Some((line, _)) if line.width() + word.width() < most_letters => {
                        line.extend([" ", word]);
                    }
                    _ => lines.push((word.to_owned(), *colour)),
                }
            }
        }
        lines
    }
}

/// No font is at hand to measure, but a letter is seldom wider than half the type size.
fn letters_in(width: i64, size: i64) -> usize {
    (width * 100 / (size * 52)) as usize
}

fn line_height(size: i64) -> i64 {
    size * 7 / 5
}

fn sentence(clause: &str) -> String {
    let mut letters = clause.trim_end_matches('.').chars();
    letters
        .next()
        .map(|first| first.to_ascii_uppercase())
        .into_iter()
        .chain(letters)
        .chain(['.'])
        .collect()
}
