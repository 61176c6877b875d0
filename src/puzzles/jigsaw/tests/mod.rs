//! Seeded heaps, and a brute force that knows only the rules.

mod check;
mod methods;
mod proofs;
mod stops;
mod warnings;

use std::collections::{BTreeMap, BTreeSet};

use super::{Assembly, Edge, Jigsaw, Shape, Side};
use crate::base::random::Rng;

/// The shape at each place, which is what makes assemblies distinct.
type Picture = Vec<Shape>;

fn jigsaw(rows: usize, columns: usize, pieces: &str) -> Jigsaw {
    Jigsaw::new(rows, columns, pieces.split_whitespace()).unwrap()
}

fn mate(edge: Edge) -> Edge {
    match edge {
        Edge::Flat => Edge::Flat,
        Edge::Jut => Edge::Cavity,
        Edge::Cavity => Edge::Jut,
    }
}

fn edges(shape: Shape) -> [Edge; 4] {
    Side::ALL.map(|side| shape.edge(side))
}

/// The pieces of an assembly in order, with `jut` deciding each right and bottom edge.
fn cut(rows: usize, columns: usize, mut jut: impl FnMut(usize, usize, Side) -> bool) -> Jigsaw {
    let mut pieces: Vec<Shape> = Vec::new();
    for place in 0..rows * columns {
        let (row, column) = (place / columns, place % columns);
        let mut free = |side, is_last| match is_last {
            true => Edge::Flat,
            false if jut(row, column, side) => Edge::Jut,
            false => Edge::Cavity,
        };
        let right = free(Side::Right, column + 1 == columns);
        let bottom = free(Side::Bottom, row + 1 == rows);
        let facing = |back, side| {
            place.checked_sub(back).map_or(Edge::Flat, |other| mate(pieces[other].edge(side)))
        };
        pieces.push(Shape::new([
            facing(columns, Side::Bottom),
            right,
            bottom,
            facing(1, Side::Right),
        ]));
    }
    Jigsaw { rows, columns, pieces, turning: false }
}

fn coin_cut(rows: usize, columns: usize, percent: usize, rng: &mut Rng) -> Jigsaw {
    cut(rows, columns, |_, _, _| rng.percent(percent))
}

/// A loose, a lopsided or a periodic cut.
fn any_cut(rows: usize, columns: usize, rng: &mut Rng) -> Jigsaw {
    let (tile, height, width) = (rng.bits(), rng.between(1, 4), rng.between(1, 4));
    match rng.below(4) {
        0 => coin_cut(rows, columns, 50, rng),
        1 => coin_cut(rows, columns, 85, rng),
        2 => coin_cut(rows, columns, 8, rng),
        _ => cut(rows, columns, |row, column, side| {
            tile >> (16 * (row % height) + 4 * (column % width) + side as usize) & 1 == 1
        }),
    }
}

/// Shuffles the pieces, and turns them if they may be turned.
fn scrambled(mut jigsaw: Jigsaw, turning: bool, rng: &mut Rng) -> Jigsaw {
    rng.shuffle(&mut jigsaw.pieces);
    for piece in jigsaw.pieces.iter_mut().filter(|_| turning) {
        *piece = piece.turned(rng.below(4) as u8);
    }
    jigsaw.with_turning(turning)
}

/// A cut that is mostly tampered with, and mostly so that the totals still add up.
fn any_heap(rows: usize, columns: usize, turning: bool, rng: &mut Rng) -> Jigsaw {
    let mut jigsaw = any_cut(rows, columns, rng);
    for _ in 0..rng.below(12) {
        let ([a, b], side) = ([(); 2].map(|()| rng.below(rows * columns)), rng.below(4));
        let [mut first, mut second] = [a, b].map(|piece| edges(jigsaw.pieces[piece]));
        let flats = |edges: [Edge; 4]| edges.map(|edge| edge == Edge::Flat);
        if rng.percent(1) {
            second[side] = [Edge::Flat, Edge::Jut, Edge::Cavity][rng.below(3)];
        } else if flats(first) == flats(second) || rng.percent(6) {
            std::mem::swap(&mut first[side], &mut second[side]);
        }
        (jigsaw.pieces[a], jigsaw.pieces[b]) = (Shape::new(first), Shape::new(second));
    }
    scrambled(jigsaw, turning, rng)
}

/// Heaps that brute force can finish, of every proportion, with and without turning.
fn small_heaps(seed: u64, amount: usize) -> impl Iterator<Item = Jigsaw> {
    let mut rng = Rng::new(seed);
    std::iter::repeat_with(move || {
        let turning = rng.percent(30);
        let most_places = if turning { 12 } else { 25 };
        let short = rng.between(1, if turning { 3 } else { 5 });
        let long = rng.between(short, (most_places / short).min(8));
        let (rows, columns) = if rng.percent(50) { (short, long) } else { (long, short) };
        any_heap(rows, columns, turning, &mut rng)
    })
    .take(amount)
}

fn picture(jigsaw: &Jigsaw, assembly: &Assembly) -> Picture {
    let turns = |place: usize| assembly.turns().map_or(0, |turns| turns[place]);
    let laid = assembly.pieces().iter().enumerate();
    laid.map(|(place, &piece)| jigsaw.pieces[piece].turned(turns(place))).collect()
}

fn brute_force(jigsaw: &Jigsaw) -> BTreeSet<Picture> {
    let mut by_poses = BTreeMap::<BTreeSet<Shape>, usize>::new();
    for piece in &jigsaw.pieces {
        let turns = 0..if jigsaw.turning { 4 } else { 1 };
        *by_poses.entry(turns.map(|turns| piece.turned(turns)).collect()).or_default() += 1;
    }
    let (poses, mut left): (Vec<_>, Vec<_>) = by_poses.into_iter().unzip();
    let poses: Vec<_> = (0..)
        .zip(poses)
        .flat_map(|(group, poses)| poses.into_iter().map(move |pose| (group, pose)))
        .collect();
    let mut pictures = BTreeSet::new();
    extend(jigsaw, &poses, &mut left, &mut Vec::new(), &mut pictures);
    pictures
}

fn extend(
    jigsaw: &Jigsaw,
    poses: &[(usize, Shape)],
    left: &mut [usize],
    laid: &mut Picture,
    pictures: &mut BTreeSet<Picture>,
) {
    let (place, rows, columns) = (laid.len(), jigsaw.rows, jigsaw.columns);
    if place == rows * columns {
        pictures.insert(laid.clone());
        return;
    }
    let facing = |back, side| {
        place.checked_sub(back).map_or(Edge::Flat, |other| mate(laid[other].edge(side)))
    };
    let (top, left_edge) = (facing(columns, Side::Bottom), facing(1, Side::Right));
    for &(group, pose) in poses {
        let fits = pose.edge(Side::Top) == top
            && pose.edge(Side::Left) == left_edge
            && (pose.edge(Side::Right) == Edge::Flat) == (place % columns + 1 == columns)
            && (pose.edge(Side::Bottom) == Edge::Flat) == (place / columns + 1 == rows);
        if fits && left[group] > 0 {
            left[group] -= 1;
            laid.push(pose);
            extend(jigsaw, poses, left, laid, pictures);
            laid.pop();
            left[group] += 1;
        }
    }
}
