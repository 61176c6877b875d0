//! The ways in which the loose ends on a straight frontier can be linked.
//!
//! Read from left to right, each end opens a fragment, closes one, or comes from a terminal, and
//! fragments nest like brackets. Which columns hold the ends does not matter here, so one small
//! table says what a step does to the patterns of all frontiers with as many ends.

use crate::Stop;
use crate::base::budget::{Buffer, Meter};

const OPEN: u64 = 1;
const CLOSE: u64 = 2;
const TERMINAL: u64 = 3;
const WORK_PER_LOOKUP: u64 = 60;
const PATTERNS_WORTH_THREADS: usize = 1 << 10;

/// Two bits for each end, the leftmost lowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pattern(u64);

impl Pattern {
    fn get(self, end: usize) -> u64 {
        self.0 >> (2 * end) & 3
    }

    fn with(self, end: usize, mark: u64) -> Pattern {
        Pattern(self.0 & !(3 << (2 * end)) | mark << (2 * end))
    }

    fn inserting(self, end: usize, mark: u64) -> Pattern {
        let left = self.0 & ((1 << (2 * end)) - 1);
        Pattern(left | mark << (2 * end) | (self.0 ^ left) << 2)
    }

    fn removing(self, end: usize) -> Pattern {
        Pattern(self.0 & ((1 << (2 * end)) - 1) | self.0 >> (2 * end + 2) << (2 * end))
    }

    /// The other end of the fragment, unless that is a terminal.
    fn partner(self, end: usize) -> Option<usize> {
        let own = Some(self.get(end)).filter(|&mark| mark != TERMINAL)?;
        let (mut other, mut depth) = (end, 1);
        while depth > 0 {
            other = if own == OPEN { other + 1 } else { other - 1 };
            depth += match self.get(other) {
                TERMINAL => 0,
                mark if mark == own => 1,
                _ => -1,
            };
        }
        Some(other)
    }

    /// Connects an end with the next one, unless that closes a cycle. Completing the path while
    /// other ends are left gives a pattern without terminals, which is in no table by then.
    fn joining(self, end: usize) -> Option<Pattern> {
        let relinked = match (self.partner(end), self.partner(end + 1)) {
            (Some(other), _) if other == end + 1 => return None,
            (Some(a), Some(b)) => self.with(a.min(b), OPEN).with(a.max(b), CLOSE),
            (Some(other), None) | (None, Some(other)) => self.with(other, TERMINAL),
            (None, None) => self,
        };
        Some(relinked.removing(end).removing(end))
    }

    /// Lets an end run into a terminal.
    fn absorbing(self, end: usize) -> Pattern {
        self.partner(end).map_or(self, |other| self.with(other, TERMINAL)).removing(end)
    }
}

/// The terminals that have been swept.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SweptTerminals {
    pub(super) terminals: usize,
    /// Those on the outside of the swept region, whose ends no fragment can enclose.
    pub(super) outer: usize,
}

impl SweptTerminals {
    /// An upper bound on the number of patterns with so many ends.
    pub(super) fn patterns(self, ends: usize) -> f64 {
        let catalan = |n: usize| (0..n).fold(1.0, |c, i| c * (4 * i + 2) as f64 / (i + 2) as f64);
        let (pairs, choices) = (ends / 2, ends as f64);
        match (self.terminals, self.outer) {
            _ if ends % 2 != self.terminals % 2 => 0.0,
            _ if ends == 0 => 1.0,
            (0, _) => catalan(pairs),
            (1, 0) => choices * catalan(pairs),
            (1, _) => catalan(pairs + 1),
            (_, 2) => catalan(pairs + 1) - catalan(pairs),
            _ => choices * (choices - 1.0) / 2.0 * catalan(pairs - 1),
        }
    }

    /// Adds the patterns that go on from `pattern` with `left` more ends, in ascending order. `self`
    /// holds the terminals that are still to be placed. They are written from the right.
    fn complete(
        self,
        pattern: u64,
        left: usize,
        depth: usize,
        patterns: &mut Buffer<Pattern>,
    ) -> Result<(), Stop> {
        if depth + self.terminals > left || self.outer > self.terminals {
            return Ok(());
        } else if left == 0 {
            return patterns.push(Pattern(pattern));
        }
        if depth > 0 {
            self.complete(pattern << 2 | OPEN, left - 1, depth - 1, patterns)?;
        }
        self.complete(pattern << 2 | CLOSE, left - 1, depth + 1, patterns)?;
        if self.terminals > 0 {
            let outer = self.outer.saturating_sub(usize::from(depth == 0));
            let rest = SweptTerminals { terminals: self.terminals - 1, outer };
            rest.complete(pattern << 2 | TERMINAL, left - 1, depth, patterns)?;
        }
        Ok(())
    }
}

/// The ranks of the patterns before and after a change.
pub(super) type Moves = Buffer<[u32; 2]>;

/// For each number of ends before a change, and each place among them.
type MovesByPlace = Vec<Vec<Moves>>;

/// The patterns of one phase of the sweep (before, between or after the terminals), and what each
/// kind of step does to them.
pub(super) struct PatternTables {
    /// By the number of ends, ascending.
    patterns: Vec<Buffer<Pattern>>,
    /// A new fragment with both its ends at one place.
    pub(super) open: MovesByPlace,
    /// The end at a place meets the next.
    pub(super) join: MovesByPlace,
    /// From the phase before: the new terminal starts a fragment.
    pub(super) start: MovesByPlace,
    /// From the phase before: an end runs into the new terminal.
    pub(super) absorb: MovesByPlace,
}

impl PatternTables {
    pub(super) fn new(
        swept: SweptTerminals,
        most_ends: usize,
        before: Option<&PatternTables>,
        meter: &Meter,
    ) -> Result<PatternTables, Stop> {
        let mut patterns = Vec::new();
        for ends in 0..=most_ends {
            meter.poll()?;
            let mut list = meter.buffer();
            if (swept.terminals, ends) == (2, 0) {
                list.push(Pattern(0))?; // The complete path.
            } else if ends % 2 == swept.terminals % 2 {
                swept.complete(0, ends, 0, &mut list)?;
            }
            patterns.push(list);
        }
        let (own, old) = (&patterns[..], before.map_or(&[][..], |tables| &tables.patterns));
        let open = |p: Pattern, place| Some(p.inserting(place, CLOSE).inserting(place, OPEN));
        Ok(PatternTables {
            open: tabulate(own, own, 2, meter, open)?,
            join: tabulate(own, own, -2, meter, Pattern::joining)?,
            start: tabulate(old, own, 1, meter, |p, place| Some(p.inserting(place, TERMINAL)))?,
            absorb: tabulate(old, own, -1, meter, |p, place| Some(p.absorbing(place)))?,
            patterns,
        })
    }

    #[inline]
    pub(super) fn size(&self, ends: usize) -> usize {
        self.patterns.get(ends).map_or(0, |list| list.len())
    }

    /// The states of all blocks, open and used, on a frontier of so many columns.
    pub(super) fn states(&self, columns: usize) -> usize {
        let within = |width: usize| {
            let (mut sets, mut states) = (1u64, 0);
            for ends in 0..=width {
                states += sets * self.size(ends) as u64;
                sets = sets * (width - ends) as u64 / (ends + 1) as u64;
            }
            states
        };
        usize::try_from(within(columns) + within(columns - 1)).unwrap_or(usize::MAX)
    }
}

/// The table of a change that adds `gain` ends. Results outside `targets` lead to no path.
fn tabulate(
    sources: &[Buffer<Pattern>],
    targets: &[Buffer<Pattern>],
    gain: isize,
    meter: &Meter,
    change: impl Fn(Pattern, usize) -> Option<Pattern> + Sync,
) -> Result<MovesByPlace, Stop> {
    let mut table = Vec::new();
    for (ends, sources) in sources.iter().enumerate() {
        let targets = ends.checked_add_signed(gain).and_then(|ends| targets.get(ends));
        let moves_at = |place: usize| {
            let (mut moves, mut ticker) = (meter.buffer(), meter.ticker());
            for (from, &pattern) in (0..).zip(sources.iter()) {
                let Some(targets) = targets else { break };
                ticker.tick(WORK_PER_LOOKUP)?;
                if let Some(Ok(to)) = change(pattern, place).map(|p| targets.binary_search(&p)) {
                    moves.push([from, to as u32])?;
                }
            }
            Ok(moves)
        };
        let places = 0..(ends + 1).saturating_add_signed(gain.min(0));
        meter.poll()?;
        table.push(if sources.len() < PATTERNS_WORTH_THREADS {
            places.map(moves_at).collect::<Result<_, Stop>>()?
        } else {
            meter.map(places.collect(), moves_at)?
        });
    }
    Ok(table)
}
