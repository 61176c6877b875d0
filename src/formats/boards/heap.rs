//! A heap of jigsaw pieces. Without a header, their flat sides give the board's size.

use super::header::{Header, terminated_puzzle};
use super::input::Input;
use super::titles::skip_titles;
use crate::base::reason::{counted, quoted};
use crate::formats::text::plain;
use crate::puzzles::jigsaw::{Edge, Shape, Side};
use crate::{Jigsaw, ReadError};

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| matches!(plain(c), ' ' | ',' | ';')).filter(|word| !word.is_empty())
}

pub(super) fn piece(word: &str) -> Option<Shape> {
    Shape::from_letters(word.chars().map(plain).collect::<String>().as_bytes())
}

pub(super) fn read(input: &Input<'_>) -> Result<Jigsaw, ReadError> {
    let mut lines = skip_titles(input, true).peekable();
    let header = lines.peek().and_then(|line| Header::parse(line));
    let lines =
        lines.skip(usize::from(header.is_some())).filter(|line| terminated_puzzle(line).is_none());
    from_words(input, header, lines.flat_map(words).map(|word| (input.offset_of(word), word)))
}

/// Each word comes with the byte of the input at which it starts.
pub(super) fn from_words<'a>(
    input: &Input<'_>,
    header: Option<Header>,
    words: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Jigsaw, ReadError> {
    let (mut pieces, mut start) = (Vec::new(), None);
    for (offset, word) in words {
        let is_coloured = word.chars().count() == 4 && word.chars().all(char::is_alphanumeric);
        let limit = if is_coloured { "; edges of several colours are not covered" } else { "" };
        let message = || {
            format!(
                "found {}; expected a piece of four letters `F`, `O` and `I`{limit}",
                quoted(word)
            )
        };
        pieces.push(piece(word).ok_or_else(|| input.error(offset, message()))?);
        start.get_or_insert(offset);
    }
    let start = start.ok_or_else(|| input.nothing_here())?;
    let flats =
        Side::ALL.map(|side| pieces.iter().filter(|piece| piece.edge(side) == Edge::Flat).count());
    let size_of_heap = match header {
        Some(Header::Pair(rows, columns)) if rows.checked_mul(columns) == Some(pieces.len()) => {
            Some((rows, columns))
        }
        Some(_) => {
            let message = format!(
                "the header above is not the `rows columns` of {}",
                counted(pieces.len(), "piece")
            );
            return Err(input.error(start, message));
        }
        None => size(pieces.len(), flats, input.options.turn),
    };
    let Some((rows, columns)) = size_of_heap else {
        let [top, right, bottom, left] = flats;
        let turned = size(pieces.len(), flats, true).map_or("", |_| "pass --turn, or ");
        let message = format!(
            "no rectangle of {} has {top}, {right}, {bottom} and {left} flat sides at its top, right, bottom and left; {turned}give the size in a first line `rows columns`",
            counted(pieces.len(), "piece")
        );
        return Err(input.error(start, message));
    };
    input.check_size(start, rows, columns)?;
    Ok(Jigsaw { rows, columns, pieces, turning: false })
}

fn size(pieces: usize, flats: [usize; 4], may_turn: bool) -> Option<(usize, usize)> {
    let [top, right, bottom, left] = flats;
    let border: usize = flats.iter().sum();
    let unturned = [(left, top), (right, bottom)].into_iter();
    let any = (1..=pieces.isqrt()).map(|rows| (rows, pieces / rows));
    let fits = |&(rows, columns): &(usize, usize)| {
        rows.checked_mul(columns) == Some(pieces) && (!may_turn || 2 * (rows + columns) == border)
    };
    unturned.chain(any.filter(|_| may_turn)).find(fits)
}
