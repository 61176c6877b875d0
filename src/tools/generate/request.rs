//! What is asked of the generator, and which requests are refused before any search.

use super::limits;
use crate::base::grid;
use crate::base::random::Rng;
use crate::base::reason::counted;
use crate::{Maze, PuzzleKind};

/// The property that every generated case has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CaseKind {
    /// None: a mix of cases with and without a solution.
    #[default]
    Random,
    /// It has a solution.
    Yes,
    /// It has none, but passes the cheap checks.
    No,
    /// It is slow for a search without pruning.
    Hard,
    /// It has exactly one solution.
    Unique,
}

impl CaseKind {
    /// Every kind.
    pub const ALL: [CaseKind; 5] =
        [CaseKind::Random, CaseKind::Yes, CaseKind::No, CaseKind::Hard, CaseKind::Unique];

    /// `random`, `yes`, `no`, `hard` or `unique`.
    pub fn name(self) -> &'static str {
        match self {
            CaseKind::Random => "random",
            CaseKind::Yes => "yes",
            CaseKind::No => "no",
            CaseKind::Hard => "hard",
            CaseKind::Unique => "unique",
        }
    }

    /// The kind of that [`name`](CaseKind::name).
    pub fn from_name(name: &str) -> Option<CaseKind> {
        CaseKind::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

/// The cases to make. Whatever is left open is drawn afresh for each case.
#[derive(Clone, Debug)]
pub struct Request {
    /// The puzzle.
    pub puzzle: PuzzleKind,
    /// The property of each case.
    pub kind: CaseKind,
    /// Rows and columns. Without them, or a map, cases keep to the judge's limits.
    pub size: Option<(usize, usize)>,
    /// A maze's T.
    pub steps: Option<usize>,
    /// The number of rooks.
    pub k: Option<usize>,
    /// A maze that is made unique by adding walls only. Its T counts unless `steps` is given; if it
    /// is 0, one is chosen.
    pub map: Option<Maze>,
}

impl Request {
    /// Cases of any size within the judge's limits.
    pub fn new(puzzle: PuzzleKind, kind: CaseKind) -> Request {
        Request { puzzle, kind, size: None, steps: None, k: None, map: None }
    }

    pub(super) fn fixed(&self) -> Option<usize> {
        let of_map = self.map.as_ref().map(Maze::steps).filter(|&steps| steps > 0);
        self.steps.or(self.k).or(of_map)
    }

    fn given_size(&self) -> Option<(usize, usize)> {
        self.map.as_ref().map(|map| (map.rows(), map.columns())).or(self.size)
    }

    pub(super) fn largest_size(&self) -> (usize, usize) {
        let side = *limits::sides(self.puzzle).end();
        self.given_size().unwrap_or((side, side))
    }

    pub(super) fn draw_size(&self, rng: &mut Rng) -> (usize, usize) {
        if let Some(size) = self.given_size() {
            return size;
        }
        let (least, most) = limits::sides(self.puzzle).into_inner();
        let least = match self.kind {
            CaseKind::Hard => most,
            CaseKind::Unique => most - 2,
            _ => least.max(self.k.unwrap_or(0)),
        };
        let rows = rng.between(least, most);
        (rows, if self.puzzle == PuzzleKind::Rooks { rows } else { rng.between(least, most) })
    }

    /// Why no search is worth starting.
    pub(super) fn objection(&self) -> Option<String> {
        let misplaced = self.misplaced_option().map(str::to_owned);
        misplaced.or_else(|| self.out_of_bounds()).or_else(|| self.impossibility())
    }

    fn misplaced_option(&self) -> Option<&'static str> {
        let has_map = self.map.is_some();
        if self.puzzle != PuzzleKind::Maze && self.steps.is_some() {
            Some("only a maze has a number of steps")
        } else if self.puzzle != PuzzleKind::Rooks && self.k.is_some() {
            Some("only a rooks board has a k")
        } else if has_map && (self.puzzle, self.kind) != (PuzzleKind::Maze, CaseKind::Unique) {
            Some("a map is for unique mazes only")
        } else if has_map && self.size.is_some() {
            Some("a map has its own size")
        } else {
            None
        }
    }

    fn out_of_bounds(&self) -> Option<String> {
        let Some((rows, columns)) = self.given_size() else {
            let (name, allowed) = match self.puzzle {
                PuzzleKind::Maze => ("T", limits::STEPS),
                _ => ("k", limits::sides(self.puzzle)),
            };
            let (least, most) = (allowed.start(), allowed.end());
            return self.fixed().filter(|fixed| !allowed.contains(fixed)).map(|_| {
                format!("the judge allows {name} from {least} to {most}; give a size to go beyond")
            });
        };
        match grid::check_size(rows, columns) {
            Err(too_large) => Some(too_large.to_string()),
            Ok(()) if rows * columns == 0 => Some("a board needs a row and a column".to_owned()),
            Ok(()) => None,
        }
    }

    fn impossibility(&self) -> Option<String> {
        use {CaseKind::*, PuzzleKind::*};
        let (rows, columns) = self.largest_size();
        let (cells, lines) = (rows * columns, rows.min(columns));
        let board = format!("a {rows} x {columns} board");
        Some(match (self.puzzle, self.kind, self.fixed()) {
            (Maze, ..) if cells < 2 => "a maze needs two cells, for S and D".to_owned(),
            (Maze, Yes | No | Unique, Some(0)) => "a path has at least one step".to_owned(),
            (Maze, Yes | Unique, Some(steps)) if steps >= cells => {
                format!("{board} has no path of more than {}", counted(cells - 1, "step"))
            }
            (Maze, No, Some(steps)) if steps >= cells => {
                format!("counting the cells of {board} already rules out {steps} steps")
            }
            (Maze, No, Some(1 | 2)) => {
                "below 3 steps, a maze without a path is always obvious".to_owned()
            }
            (Rooks, Yes | No | Unique, Some(k)) if k > lines => {
                format!("{board} has rows and columns for {} only", counted(lines, "rook"))
            }
            (Rooks, No, k) if k.unwrap_or(lines) < 3 => {
                "below 3 rooks, an unsolvable board is always obvious".to_owned()
            }
            (Jigsaw, No, _) if cells == 1 => {
                "with a single piece, an unsolvable jigsaw is always obvious".to_owned()
            }
            _ => return None,
        })
    }

    /// The refusal when the search finds no case. One may still exist.
    pub(super) fn none_found(&self) -> String {
        let size = match self.given_size() {
            Some((rows, columns)) => format!("of size {rows} x {columns}"),
            None => "within the judge's limits".to_owned(),
        };
        let name = if self.puzzle == PuzzleKind::Maze { "T" } else { "k" };
        let fixed = self.fixed().map_or(String::new(), |fixed| format!(" with {name} = {fixed}"));
        let or_fixed = if fixed.is_empty() { String::new() } else { format!(" or another {name}") };
        let property = match self.kind {
            CaseKind::Random => "",
            CaseKind::Yes => " that has a solution",
            CaseKind::No => " that is unsolvable, but not obviously so",
            CaseKind::Hard => " that is hard to search",
            CaseKind::Unique => " that has exactly one solution",
        };
        format!(
            "found no {} case {size}{fixed}{property}; try a larger size{or_fixed}",
            self.puzzle
        )
    }
}
