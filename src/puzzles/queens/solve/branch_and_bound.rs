//! `queen-bounds`: branch and bound on the [linear relaxation](crate::puzzles::queens::relaxation).
//! It applies to every board, and is at its best where k is near the most that fit but leaves many
//! lines empty.
//!
//! Idea: first place the queens that are safe. A square is safe if it is alone on a line that must
//! be used, or if all the squares that attack it lie on one line. Then improve the relaxation, and
//! backtrack or drop squares as its bound allows. Then put a queen on a square that has a large
//! share and many attackers, and afterwards do without that square.
//!
//! Sound because the bound is exact, the two branches leave nothing out, and a placement can always
//! be changed to use a safe square. A node costs some tens of passes over the free squares.

use super::subtrees::{Outcome, Subtree};
use crate::Stop;
use crate::base::budget::{Buffer, Charge, Meter, Ticker};
use crate::puzzles::queens::incidence::Incidence;
use crate::puzzles::queens::model::{DIRECTIONS, SQUARES_PER_TICK, Square, copy, partition};
use crate::puzzles::queens::relaxation::{Relaxation, Variable};

pub(super) const NAME: &str = "queen-bounds";
/// A node that so many bounds do not rule out is branched on.
const BOUNDS_PER_NODE: usize = 6;

/// A state of the search: `variables[..free]` may be added to `queens[..placed]`.
#[derive(Clone, Copy)]
struct Node {
    free: usize,
    placed: usize,
}

pub(super) struct BranchAndBound<'a> {
    board: &'a Incidence,
    k: usize,
    /// Only ever reordered within the free ones, so backtracking costs nothing.
    variables: Buffer<Variable>,
    queens: Vec<Square>,
    /// The nodes yet to visit, the deepest last.
    pending: Buffer<Node>,
    /// For each line, its free squares. Zero also marks a line that has just got a queen.
    lengths: Vec<u32>,
    relaxation: Relaxation,
    ticker: Ticker,
    _charge: Charge,
}

impl<'a> BranchAndBound<'a> {
    pub(super) fn new(board: &'a Incidence, k: usize, meter: &Meter) -> Result<Self, Stop> {
        BranchAndBound::at(board, k, Variable::all(board, meter)?, &[], meter)
    }

    fn at(
        board: &'a Incidence,
        k: usize,
        variables: Buffer<Variable>,
        queens: &[Square],
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let (_charge, mut pending) = (meter.charge(bytes_of_lines(board))?, meter.buffer());
        pending.push(Node { free: variables.len(), placed: queens.len() })?;
        Ok(BranchAndBound {
            board,
            k,
            variables,
            queens: queens.to_vec(),
            pending,
            lengths: vec![0; board.line_count()],
            relaxation: Relaxation::new(board),
            ticker: meter.ticker(),
            _charge,
        })
    }

    /// Adds the nodes that follow from one with so many `free` squares to the pending ones.
    fn visit(&mut self, free: usize) -> Result<(), Stop> {
        let (placed, needed) = (self.queens.len(), self.k - self.queens.len());
        let lines_left = self.count_lines(free)?;
        if lines_left.iter().any(|&lines| lines < needed) {
            return Ok(());
        }
        self.place_safe_queens(free, lines_left.map(|lines| lines == needed))?;
        if self.queens.len() > placed {
            return self.go_on_without_attacked(free);
        }
        let Some(free) = self.tighten(free, needed)? else { return Ok(()) };
        let Some(chosen) = self.choose(free)? else { return Ok(()) };
        self.variables.swap(chosen, free - 1);
        self.pending.push(Node { free: free - 1, placed })?;
        self.place(self.variables[free - 1]);
        self.go_on_without_attacked(free - 1)
    }

    /// Sets `lengths`, and gives the number of lines with a free square in each direction.
    fn count_lines(&mut self, free: usize) -> Result<[usize; DIRECTIONS], Stop> {
        let lengths = &mut self.lengths[..];
        self.ticker.tick(30 + lengths.len() as u64 / 2)?;
        lengths.fill(0);
        for chunk in self.variables[..free].chunks(SQUARES_PER_TICK) {
            self.ticker.tick(2 * chunk.len() as u64)?;
            for variable in chunk {
                variable.lines.iter().for_each(|&line| lengths[line as usize] += 1);
            }
        }
        Ok(std::array::from_fn(|direction| {
            lengths[self.board.lines_of(direction)].iter().filter(|&&length| length > 0).count()
        }))
    }

    /// In a direction that `is_full`, every line must get a queen.
    fn place_safe_queens(&mut self, free: usize, is_full: [bool; DIRECTIONS]) -> Result<(), Stop> {
        for index in 0..free {
            self.ticker.tick(3)?;
            let lengths = self.variables[index].look_up(&self.lengths);
            let is_alone = lengths.map(|length| length == 1);
            let is_forced = (0..DIRECTIONS).fold(false, |any, d| any | is_alone[d] & is_full[d]);
            let is_private = is_alone.iter().filter(|&&alone| alone).count() >= DIRECTIONS - 1;
            if (is_forced | is_private) && !lengths.contains(&0) && self.queens.len() < self.k {
                self.place(self.variables[index]);
            }
        }
        Ok(())
    }

    fn place(&mut self, variable: Variable) {
        self.queens.push(self.board.squares[variable.square as usize]);
        variable.lines.iter().for_each(|&line| self.lengths[line as usize] = 0);
    }

    fn go_on_without_attacked(&mut self, free: usize) -> Result<(), Stop> {
        let is_free = |variable: Variable| {
            variable.look_up(&self.lengths).iter().fold(true, |all, &length| all & (length > 0))
        };
        let free = partition(&mut self.variables[..free], &mut self.ticker, is_free)?;
        self.pending.push(Node { free, placed: self.queens.len() })
    }

    /// The number of squares that the relaxation leaves free, or `None` if it rules the node out.
    fn tighten(&mut self, mut free: usize, needed: usize) -> Result<Option<usize>, Stop> {
        let (lengths, ticker) = (&self.lengths[..], &mut self.ticker);
        for _ in 0..BOUNDS_PER_NODE {
            let variables = &mut self.variables[..free];
            self.relaxation.improve(variables, lengths, ticker)?;
            let bound = self.relaxation.bound(variables, lengths, ticker)?;
            if bound.most_queens() < needed {
                return Ok(None);
            }
            free = partition(variables, ticker, |variable| bound.allows(&variable, needed))?;
        }
        Ok(Some(free))
    }

    /// The square to branch on. A share above a half counts no more, as its queen changes little.
    fn choose(&mut self, free: usize) -> Result<Option<usize>, Stop> {
        let mut best: Option<(f32, usize)> = None;
        for (index, variable) in self.variables[..free].iter().enumerate() {
            self.ticker.tick(3)?;
            let attackers: u32 = variable.look_up(&self.lengths).iter().map(|n| n - 1).sum();
            let score = variable.share.min(0.5) * attackers as f32;
            if best.is_none_or(|(highest, _)| score > highest) {
                best = Some((score, index));
            }
        }
        Ok(best.map(|(_, index)| index))
    }
}

/// The tables by line, and the queens, which are fewer than the lines.
fn bytes_of_lines(board: &Incidence) -> usize {
    board.line_count() * (Relaxation::BYTES_PER_LINE + size_of::<u32>() + size_of::<Square>())
}

impl Subtree for BranchAndBound<'_> {
    fn run(&mut self, until: u64) -> Result<Outcome, Stop> {
        while let Some(Node { free, placed }) = self.pending.pop() {
            self.queens.truncate(placed);
            if placed == self.k {
                return Ok(Outcome::Found(self.queens.clone()));
            }
            self.visit(free)?;
            if self.work() >= until {
                return Ok(Outcome::Paused);
            }
        }
        Ok(Outcome::Exhausted)
    }

    fn work(&self) -> u64 {
        self.ticker.work()
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.variables[..]) + bytes_of_lines(self.board)
    }

    fn split(&mut self, meter: &Meter) -> Result<Option<Self>, Stop> {
        let [Node { free, placed }, _, ..] = self.pending[..] else { return Ok(None) };
        self.pending.rotate_left(1);
        self.pending.pop();
        let variables = copy(&self.variables[..free], &mut self.ticker, meter)?;
        let mut part = Self::at(self.board, self.k, variables, &self.queens[..placed], meter)?;
        part.relaxation.clone_from(&self.relaxation);
        Ok(Some(part))
    }
}
