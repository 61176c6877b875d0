//! From the reason for a NO to the sides of jigsaw pieces that do not add up.

use super::evidence::numbers;
use super::scene::{JigsawScene, Marks};
use crate::puzzles::jigsaw::{Edge, Shape, Side};
use crate::{Evidence, Reason};

const NAMES: [&str; 4] = ["top", "right", "bottom", "left"];

fn clockwise(side: Side, quarters: usize) -> Side {
    Side::ALL[(side as usize + quarters) % 4]
}

fn text<'r>(reason: &'r Reason, name: &str) -> &'r str {
    if let Some(Evidence::Text(text)) = reason.get(name) { text } else { "" }
}

/// Marks the sides that `reason` counts, and gives the legend.
pub(super) fn mark(scene: &mut JigsawScene<'_>, reason: &Reason) -> Option<String> {
    // No side is named where the reason is about all four.
    let named = Side::ALL.into_iter().find(|&side| NAMES[side as usize] == text(reason, "side"));
    let is_named = |side| named.is_none_or(|named| side == named);
    let faces_named = |side| is_named(clockwise(side, 2));
    let should_pair = |shape: Shape, side| match shape.edge(side) {
        Edge::Jut => is_named(side),
        Edge::Cavity => faces_named(side),
        Edge::Flat => false,
    };
    let strip = text(reason, "strip");
    let meaning = match reason.kind() {
        "flats" => {
            mark_all(scene, |shape, side| is_named(side) && shape.edge(side) == Edge::Flat);
            "the flat sides that were counted"
        }
        "balance" => {
            mark_all(scene, should_pair);
            "the juts and cavities that should pair up"
        }
        "strip-balance" => {
            mark_all(scene, |shape, side| is_for_strip(shape, strip) && should_pair(shape, side));
            "the juts and cavities that should pair up"
        }
        "ring-balance" => {
            mark_all(scene, |shape, side| match shape.edge(side) {
                Edge::Jut => is_ahead(shape, side),
                Edge::Cavity => is_behind(shape, side),
                Edge::Flat => false,
            });
            "the juts ahead and the cavities behind"
        }
        "ring-split" => {
            mark_all(scene, |shape, side| {
                shape.edge(side) == Edge::Jut && (is_ahead(shape, side) || is_behind(shape, side))
            });
            "the juts along the border"
        }
        "strip-split" => mark_listed(scene, reason, |side| is_named(side) || faces_named(side)),
        _ => mark_listed(scene, reason, |_| true),
    };
    if scene.marks.iter().all(|marks| marks.is_empty()) {
        scene.marks.clear();
        return None;
    }
    Some(format!("Marked: {meaning}."))
}

fn mark_all(scene: &mut JigsawScene<'_>, is_marked: impl Fn(Shape, Side) -> bool) {
    let by_shape: Vec<Marks> =
        (0..=u8::MAX).map(|code| Marks::of(|side| is_marked(Shape(code), side))).collect();
    scene.marks = scene.jigsaw.pieces.iter().map(|shape| by_shape[usize::from(shape.0)]).collect();
}

/// A reason lists only so many pieces, so those of the same shape are marked with them.
fn mark_listed(
    scene: &mut JigsawScene<'_>,
    reason: &Reason,
    is_marked: impl Fn(Side) -> bool,
) -> &'static str {
    let pieces = &scene.jigsaw.pieces;
    let listed: Vec<Shape> =
        numbers(reason, "pieces").filter_map(|piece| pieces.get(piece).copied()).collect();
    mark_all(scene, |shape, side| listed.contains(&shape) && is_marked(side));
    let marked = scene.marks.iter().filter(|marks| !marks.is_empty()).count() as u64;
    match reason.get("found") {
        Some(&Evidence::Number(found)) if found > marked => "some of the pieces that were counted",
        _ => "the pieces that were counted",
    }
}

/// Whether `side` of a border piece faces the next piece clockwise round the border.
fn is_ahead(shape: Shape, side: Side) -> bool {
    shape.edge(clockwise(side, 3)) == Edge::Flat
}

fn is_behind(shape: Shape, side: Side) -> bool {
    shape.edge(clockwise(side, 1)) == Edge::Flat
}

/// Whether the flats of a piece place it in a strip such as "top row" or "inner columns".
fn is_for_strip(shape: Shape, strip: &str) -> bool {
    let sides =
        if strip.contains("row") { [Side::Top, Side::Bottom] } else { [Side::Left, Side::Right] };
    sides.into_iter().all(|side| {
        let is_border = strip.starts_with("only") || strip.starts_with(NAMES[side as usize]);
        (shape.edge(side) == Edge::Flat) == is_border
    })
}
