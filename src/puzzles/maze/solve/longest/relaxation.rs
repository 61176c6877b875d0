//! A head start for the longest cover: the most steps of which no cell has more than two.
//!
//! Unlike a cover, this lets a cell have one step. The cells are coloured like a chessboard, so it
//! is a bipartite matching, and its augmenting paths are found on a few bytes a cell. That carries
//! the unused cells of one colour across open ground to those of the other, which the blossom method
//! does a hundred times more slowly. Nothing here needs to be right for the cover to be the longest.

use crate::Stop;
use crate::base::budget::Ticker;
use crate::base::grid::ones;
use crate::puzzles::maze::reduce::limits::Colours;
use crate::puzzles::maze::reduce::part::{MazePart, NONE, opposite};

const WORK_PER_VISIT: u64 = 10;
/// A search that could end at an unused cell visits this many times more cells to find a half-used one.
const PATIENCE: usize = 6;

const UNSEEN: u8 = 4;
const SOURCE: u8 = 5;

pub(super) struct Relaxation<'a> {
    part: &'a MazePart,
    /// For each cell, a bit for each direction in which it has a step.
    exits: Vec<u8>,
    /// Whether each cell has the colour of which the part has fewer.
    is_scarce: Vec<bool>,
    /// The direction back towards the source of a search. It stays once that search has failed.
    ways_back: Vec<u8>,
    queue: Vec<u32>,
    /// How many cells the searches have left with one step of two.
    half_used: usize,
}

impl<'a> Relaxation<'a> {
    /// Starts from the steps of `path`.
    pub fn solve(
        part: &'a MazePart,
        path: &[u32],
        ticker: &mut Ticker,
    ) -> Result<Relaxation<'a>, Stop> {
        let (colours, entry) = (Colours::of(part), part.cell(part.entry));
        let parity = usize::from(colours.like_entry > colours.unlike_entry);
        let mut relaxation = Relaxation {
            part,
            exits: vec![0; part.len()],
            is_scarce: ticker
                .gather(part.cells.iter().map(|&cell| entry.distance(cell) % 2 == parity))?,
            ways_back: vec![UNSEEN; part.len()],
            queue: Vec::new(),
            half_used: 0,
        };
        path.windows(2)
            .for_each(|pair| _ = relaxation.toggle(pair[0], part.direction(pair[0], pair[1])));
        for cell in 0..part.len() as u32 {
            while relaxation.is_scarce[cell as usize]
                && relaxation.lack(cell) > 0
                && relaxation.ways_back[cell as usize] == UNSEEN
            {
                relaxation.augment(cell, ticker)?;
            }
        }
        Ok(relaxation)
    }

    pub fn has_step(&self, [from, to]: [u32; 2]) -> bool {
        self.exits[from as usize] >> self.part.direction(from, to) & 1 == 1
    }

    /// Whether the cell has the colour of which there are too many around it, by König's theorem.
    pub fn is_plentiful(&self, cell: u32) -> bool {
        self.is_scarce[cell as usize] == (self.ways_back[cell as usize] != UNSEEN)
    }

    fn lack(&self, cell: u32) -> u32 {
        let is_terminal = cell == self.part.entry || cell == self.part.exit;
        2 - u32::from(is_terminal) - self.exits[cell as usize].count_ones()
    }

    fn toggle(&mut self, cell: u32, direction: usize) -> u32 {
        let next = self.part.neighbours[cell as usize][direction];
        self.exits[cell as usize] ^= 1 << direction;
        self.exits[next as usize] ^= 1 << opposite(direction);
        next
    }

    /// Gives `source` one more step, if a breadth-first search finds a way.
    fn augment(&mut self, source: u32, ticker: &mut Ticker) -> Result<(), Stop> {
        self.queue.clear();
        self.queue.push(source);
        self.ways_back[source as usize] = SOURCE;
        let (mut done, mut most, mut target) = (0, usize::MAX, None);
        while let Some(&cell) = self.queue.get(done).filter(|_| done < most) {
            ticker.tick(WORK_PER_VISIT)?;
            done += 1;
            let (exits, is_scarce) = (self.exits[cell as usize], self.is_scarce[cell as usize]);
            if !is_scarce && exits.count_ones() < 2 && self.lack(cell) > 0 {
                // Each half-used cell that is left over costs the blossom method a search.
                if self.lack(cell) == 1 || self.half_used == 0 {
                    target = Some(cell);
                    break;
                } else if target.is_none() {
                    (target, most) = (Some(cell), done * PATIENCE);
                }
            }
            for direction in ones(u64::from(if is_scarce { exits ^ 0b1111 } else { exits })) {
                let next = self.part.neighbours[cell as usize][direction];
                if next != NONE && self.ways_back[next as usize] == UNSEEN {
                    self.ways_back[next as usize] = opposite(direction) as u8;
                    self.queue.push(next);
                }
            }
        }
        let Some(mut cell) = target else { return Ok(()) };
        self.half_used = if self.lack(cell) == 2 {
            self.half_used + 1
        } else {
            self.half_used.saturating_sub(1)
        };
        while cell != source {
            cell = self.toggle(cell, self.ways_back[cell as usize].into());
        }
        self.queue.iter().for_each(|&cell| self.ways_back[cell as usize] = UNSEEN);
        Ok(())
    }
}
