//! What a heat map of odds shows, whichever renderer draws it.

use crate::base::name::listed;
use crate::formats::report::{CellShare, OddsTable, open_cells};
use crate::{Case, Cell, Count};

/// The number of shades between unused and certain.
pub(super) const LEVELS: usize = 10;
/// A note names this many cells at most.
const MOST_CELLS_NAMED: usize = 8;

/// How a cell is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    /// A wall, or an unusable cell.
    Blocked,
    /// Open, but no solution uses it.
    Unused,
    /// Below [`LEVELS`], in proportion to the highest odds short of certain.
    Level(u8),
    Certain,
}

pub(super) struct Heat<'a> {
    case: &'a Case,
    odds: &'a dyn OddsTable,
    /// The cells with the lowest and the highest odds, among those neither unused nor certain.
    extremes: Option<[CellShare<'a>; 2]>,
}

impl<'a> Heat<'a> {
    pub fn new(case: &'a Case, odds: &'a dyn OddsTable) -> Heat<'a> {
        let uncertain = odds.shares().filter(|share| !share.is_certain());
        let extremes = uncertain.map(|share| [share; 2]).reduce(|[low, high], [next, _]| {
            [
                if next.share < low.share { next } else { low },
                if next.share > high.share { next } else { high },
            ]
        });
        Heat { case, odds, extremes }
    }

    /// The odds that the darkest shade stands for.
    pub fn highest(&self) -> Option<f64> {
        self.extremes.map(|[_, highest]| highest.share)
    }

    pub fn tone(&self, cell: Cell) -> Tone {
        let is_open = match self.case {
            Case::Maze(maze) => maze.is_floor(cell),
            Case::Rooks(rooks) => rooks.is_usable(cell),
            Case::Jigsaw(_) => false,
        };
        match is_open.then(|| self.odds.share_of(cell)) {
            None => Tone::Blocked,
            Some(None) => Tone::Unused,
            Some(Some(share)) if share.is_certain() => Tone::Certain,
            Some(Some(CellShare { share, .. })) => {
                let level = share / self.highest().unwrap_or(1.0) * LEVELS as f64;
                Tone::Level((level as u8).min(LEVELS as u8 - 1))
            }
        }
    }

    /// An open cell's odds in percent. Only an unused cell gets "0", and only a certain one "100".
    pub fn percent(&self, cell: Cell, decimals: usize) -> String {
        match self.odds.share_of(cell) {
            None => "0".to_owned(),
            Some(share) if share.is_certain() => "100".to_owned(),
            Some(share) => percent(share.share, decimals),
        }
    }

    /// Sentences on the intervals, the certain cells and the unused ones.
    pub fn notes(&self) -> Vec<String> {
        let is_an_end =
            |cell| matches!(self.case, Case::Maze(maze) if [maze.start, maze.door].contains(&cell));
        let (mut certain, mut unused, mut margin) = (Cells::default(), Cells::default(), 0f64);
        for (cell, share) in open_cells(self.case, self.odds) {
            match share {
                None => unused.add(cell),
                Some(share) if share.is_certain() && !is_an_end(cell) => certain.add(cell),
                Some(CellShare { share, interval: Some((low, high)), .. }) => {
                    margin = margin.max(share - low).max(high - share);
                }
                Some(_) => {}
            }
        }
        let interval = self.odds.confidence().map(|confidence| {
            let (confidence, points) = (confidence * 100.0, (margin * 1e4).ceil() / 100.0);
            format!(
                "With {confidence}% confidence, each is right to within {points} percentage points."
            )
        });
        let (every, none) = match self.case {
            Case::Maze(_) => ("On every path, besides S and D", "On no path"),
            _ => ("In every solution", "In no solution"),
        };
        let certain = self.describe(&certain).map(|cells| format!("{every}: {cells}."));
        let unused = self.describe(&unused).map(|cells| format!("{none}: {cells}."));
        [interval, certain, unused].into_iter().flatten().collect()
    }

    /// The range of the odds, for where the numbers cannot be shown.
    pub fn range(&self) -> Option<String> {
        let [low, high] = self.extremes?;
        let [least, most] = [low, high].map(|end| precise_percent(end.share));
        let range = match [low, high].map(|end| self.name(end.cell)) {
            _ if low.share == high.share => format!("are all {least}%"),
            [first, last] => format!("run from {least}% at {first} to {most}% at {last}"),
        };
        Some(format!("Apart from any of 0 or 100%, the odds {range}."))
    }

    fn name(&self, cell: Cell) -> String {
        let names = if let Case::Rooks(rooks) = self.case { rooks.names.as_deref() } else { None };
        names.map_or_else(
            || format!("({}, {})", cell.row + 1, cell.column + 1),
            |names| names.pair(cell),
        )
    }

    fn describe(&self, cells: &Cells) -> Option<String> {
        let names = cells.first.iter().map(|&cell| self.name(cell));
        (cells.all > 0).then(|| listed(names, cells.all, MOST_CELLS_NAMED))
    }
}

/// How many cells of some kind there are, and the first few.
#[derive(Default)]
struct Cells {
    first: Vec<Cell>,
    all: usize,
}

impl Cells {
    fn add(&mut self, cell: Cell) {
        self.first.extend((self.all < MOST_CELLS_NAMED).then_some(cell));
        self.all += 1;
    }
}

/// A share that is not known to be 0 or 1, as "12.8", or as "<0.1" or ">99.9" near the ends.
pub(super) fn percent(share: f64, decimals: usize) -> String {
    let unit = 1.0 / 10_u32.pow(decimals as u32) as f64;
    match share * 100.0 {
        percent if percent < unit => format!("<{unit:.decimals$}"),
        percent if percent > 100.0 - unit => format!(">{:.decimals$}", 100.0 - unit),
        percent => format!("{percent:.decimals$}"),
    }
}

/// The same with enough decimals for the small odds of a large board.
pub(super) fn precise_percent(share: f64) -> String {
    percent(share, if share < 0.01 { 4 } else { 1 })
}

/// What the odds are, to head their picture.
pub fn odds_heading(case: &Case, odds: &dyn OddsTable) -> String {
    let noun = if matches!(case, Case::Maze(_)) { "path" } else { "solution" };
    if !odds.is_solvable() {
        return format!("There is no {noun}");
    }
    let is_exact = odds.confidence().is_none();
    let basis = match odds.total().filter(|_| is_exact) {
        _ if matches!(case, Case::Rooks(rooks) if rooks.has_weights()) => {
            "in proportion to weight".to_owned()
        }
        Some(total) if *total == 1 => format!("over the only {noun}"),
        Some(total) => format!("over all {} {noun}s", abridged(total)),
        None => format!("over all {noun}s"),
    };
    format!("{} in percent, {basis}", if is_exact { "Odds" } else { "Estimated odds" })
}

/// A count in full, or its first digits as in "4.874...e195" if it would fill the line.
fn abridged(count: &Count) -> String {
    const MOST_DIGITS: usize = 24;
    match count.to_string() {
        digits if digits.len() <= MOST_DIGITS => digits,
        digits => format!("{}.{}...e{}", &digits[..1], &digits[1..4], digits.len() - 1),
    }
}
