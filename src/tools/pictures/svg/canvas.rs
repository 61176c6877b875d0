//! Plain SVG shapes with whole coordinates: no style sheet, marker, pattern or reference, since
//! slide programs and editors each drop some of those.

use std::fmt::{Arguments, Write};

use crate::base::name::printable;

pub(super) const FONT: &str = "Helvetica, Arial, sans-serif";

pub(super) type Point = (i64, i64);

/// Where the colours come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Theme {
    Print,
    /// From CSS variables, so that a page can follow light and dark.
    Page,
}

/// The name of its CSS variable, and its value in print.
#[derive(Clone, Copy)]
pub(super) struct Colour(&'static str, &'static str);

impl Colour {
    pub const PAPER: Colour = Colour("paper", "#ffffff");
    pub const INK: Colour = Colour("ink", "#1f2937");
    pub const MUTED: Colour = Colour("muted", "#5b6472");
    pub const RULE: Colour = Colour("rule", "#c9ced6");
    pub const FLOOR: Colour = Colour("floor", "#fbfaf7");
    pub const WALL: Colour = Colour("wall", "#3b4557");
    pub const SHADE: Colour = Colour("shade", "#e9c891");
    pub const SQUARE: Colour = Colour("square", "#f6dfb2");
    pub const HOLE: Colour = Colour("hole", "#f1f3f6");
    pub const PATH: Colour = Colour("path", "#1d63c8");
    pub const START: Colour = Colour("start", "#15794a");
    pub const DOOR: Colour = Colour("door", "#7a3fb3");
    pub const EVIDENCE: Colour = Colour("evidence", "#c8371a");
    pub const UNUSED: Colour = Colour("unused", "#fbe0da");
    /// From the lowest odds to the highest. Ink can be read on each.
    pub const HEAT: [Colour; 10] = [
        Colour("heat-0", "#eef4fc"),
        Colour("heat-1", "#dfebf9"),
        Colour("heat-2", "#cfe1f6"),
        Colour("heat-3", "#bed6f3"),
        Colour("heat-4", "#accbf0"),
        Colour("heat-5", "#99bfec"),
        Colour("heat-6", "#86b2e8"),
        Colour("heat-7", "#72a5e4"),
        Colour("heat-8", "#5e97df"),
        Colour("heat-9", "#4a89da"),
    ];
    pub const PIECES: [Colour; 7] = [
        Colour("piece-1", "#bcd9f7"),
        Colour("piece-2", "#fbdf9d"),
        Colour("piece-3", "#bfe5c4"),
        Colour("piece-4", "#f8c8c0"),
        Colour("piece-5", "#d9cdf3"),
        Colour("piece-6", "#b5e6e3"),
        Colour("piece-7", "#f6cfe6"),
    ];
}

#[derive(Clone, Copy, Default)]
pub(super) struct Paint {
    fill: Option<Colour>,
    stroke: Option<(Colour, i64)>,
    /// Further attributes, each after a space.
    extra: &'static str,
}

impl Paint {
    pub fn fill(colour: Colour) -> Paint {
        Paint { fill: Some(colour), ..Paint::default() }
    }

    pub fn line(colour: Colour, width: i64) -> Paint {
        Paint::default().outlined(colour, width)
    }

    pub fn outlined(self, colour: Colour, width: i64) -> Paint {
        Paint { stroke: Some((colour, width)), ..self }
    }

    pub fn dashed(self) -> Paint {
        Paint { extra: r#" stroke-dasharray="3 6""#, ..self }
    }

    pub fn translucent(self) -> Paint {
        Paint { extra: r#" stroke-opacity="0.7""#, ..self }
    }

    pub fn veiling(self) -> Paint {
        Paint { extra: r#" fill-opacity="0.6""#, ..self }
    }

    pub fn bold(self) -> Paint {
        Paint { extra: r#" font-weight="bold""#, ..self }
    }
}

pub(super) struct Canvas {
    pub markup: String,
    theme: Theme,
}

impl Canvas {
    pub fn new(theme: Theme) -> Canvas {
        Canvas { markup: String::new(), theme }
    }

    pub fn raw(&mut self, markup: Arguments<'_>) {
        self.markup.write_fmt(markup).expect("a string can be written");
    }

    pub fn rect(&mut self, (x, y): Point, (width, height): Point, radius: i64, paint: Paint) {
        self.raw(format_args!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}""#));
        if radius > 0 {
            self.raw(format_args!(r#" rx="{radius}""#));
        }
        self.close(paint, "/>\n");
    }

    pub fn circle(&mut self, (x, y): Point, radius: i64, paint: Paint) {
        self.raw(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}""#));
        self.close(paint, "/>\n");
    }

    pub fn path(&mut self, outline: &Outline, paint: Paint) {
        if !outline.0.is_empty() {
            self.raw(format_args!(r#"<path d="{}""#, outline.0));
            self.close(paint, "/>\n");
        }
    }

    /// Text that starts at `x`, on the baseline `y`.
    pub fn text(&mut self, at: Point, size: i64, paint: Paint, text: &str) {
        self.anchored(at, size, paint, "", text);
    }

    /// Digits or capitals centred on a point. Not every program knows `dominant-baseline`.
    pub fn label(&mut self, (x, y): Point, size: i64, paint: Paint, text: &str) {
        self.anchored((x, y + half_a_capital(size)), size, paint, r#" text-anchor="middle""#, text);
    }

    /// Text that ends at a point.
    pub fn before(&mut self, (x, y): Point, size: i64, paint: Paint, text: &str) {
        self.anchored((x, y + half_a_capital(size)), size, paint, r#" text-anchor="end""#, text);
    }

    /// Text that runs upwards from a point.
    pub fn above(&mut self, (x, y): Point, size: i64, paint: Paint, text: &str) {
        let x = x + half_a_capital(size);
        self.anchored((x, y), size, paint, &format!(r#" transform="rotate(-90 {x} {y})""#), text);
    }

    fn anchored(&mut self, (x, y): Point, size: i64, paint: Paint, anchor: &str, text: &str) {
        self.raw(format_args!(r#"<text x="{x}" y="{y}" font-size="{size}"{anchor}"#));
        self.close(paint, ">");
        self.raw(format_args!("{}</text>\n", escaped(text)));
    }

    fn close(&mut self, paint: Paint, end: &str) {
        match paint.fill {
            Some(colour) => self.colour("fill", colour),
            None => self.markup.push_str(r#" fill="none""#),
        }
        if let Some((colour, width)) = paint.stroke {
            self.colour("stroke", colour);
            self.raw(format_args!(r#" stroke-width="{width}""#));
        }
        self.markup.extend([paint.extra, end]);
    }

    fn colour(&mut self, attribute: &str, Colour(name, value): Colour) {
        match self.theme {
            Theme::Print => self.raw(format_args!(r#" {attribute}="{value}""#)),
            Theme::Page => self.raw(format_args!(r#" {attribute}="var(--{name})""#)),
        }
    }
}

/// The data of a path.
#[derive(Default)]
pub(super) struct Outline(String);

impl Outline {
    /// An absolute SVG path command.
    pub fn command(&mut self, letter: char, points: impl IntoIterator<Item = Point>) {
        let mut lead = letter;
        for (x, y) in points {
            write!(self.0, "{lead}{x} {y}").expect("a string can be written");
            lead = ' ';
        }
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>) {
        let mut points = points.into_iter();
        self.command('M', points.next());
        self.command('L', points);
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = Point>) {
        self.line(points);
        self.close();
    }

    pub fn rect(&mut self, (x, y): Point, (width, height): Point) {
        write!(self.0, "M{x} {y}h{width}v{height}h-{width}z").expect("a string can be written");
    }

    pub fn cross(&mut self, (x, y): Point, arm: i64) {
        self.line([(x - arm, y - arm), (x + arm, y + arm)]);
        self.line([(x - arm, y + arm), (x + arm, y - arm)]);
    }

    pub fn close(&mut self) {
        self.0.push('Z');
    }
}

fn half_a_capital(size: i64) -> i64 {
    (size * 36 + 50) / 100
}

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A whole file around `markup`.
pub(super) fn document((width, height): Point, title: &str, markup: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{FONT}\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\" role=\"img\">\n<title>{}</title>\n{markup}</svg>\n",
        escaped(title)
    )
}
