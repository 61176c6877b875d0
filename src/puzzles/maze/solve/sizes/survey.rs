//! Finds many lengths at once by face flips. A route is a path after every flip, so one climb from
//! a shortest path, or one descent from the longest, passes through most lengths between. Those
//! that both skip are then aimed at one by one, from the nearer end.

use super::ledger::Ledger;
use crate::Stop;
use crate::base::bitset::BitSet;
use crate::base::budget::{Meter, Ticker};
use crate::puzzles::maze::reduce::limits::BoundedChain;
use crate::puzzles::maze::solve::chain_search::ChainSearch;
use crate::puzzles::maze::solve::flips::{Cooling, FlipAnnealer, FlipRoute};
use crate::puzzles::maze::solve::goal::Goal;

pub(super) struct Survey<'a> {
    bounded: &'a BoundedChain,
    routes: Vec<FlipRoute<'a>>,
    annealer: FlipAnnealer,
    ticker: Ticker,
    turns: u32,
}

impl<'a> Survey<'a> {
    pub fn new(bounded: &'a BoundedChain, meter: &Meter) -> Result<Survey<'a>, Stop> {
        let parts = bounded.chain.parts.iter().zip(&bounded.shortest_paths);
        let routes = parts.map(|(part, path)| FlipRoute::new(part, path, meter));
        let routes = routes.collect::<Result<_, _>>()?;
        let mut annealer = FlipAnnealer::new();
        annealer.visited = Some(BitSet::empty(bounded.total().bound + 1));
        Ok(Survey { bounded, routes, annealer, ticker: meter.ticker(), turns: 0 })
    }

    /// Looks for the open lengths below the `longest` path. Only work that finds none is counted.
    pub fn take_turn(
        &mut self,
        longest: &ChainSearch,
        ledger: &mut Ledger,
        work: u64,
    ) -> Result<(), Stop> {
        let open = |ledger: &Ledger| -> Vec<usize> {
            ledger.open().take_while(|&length| length < longest.longest_steps()).collect()
        };
        let longest_paths = || longest.parts.iter().map(|paths| &paths.longest);
        let Some(&highest) = open(ledger).last() else { return Ok(()) };
        self.turns += 1;
        // Heat finds other ways across the maze, but spoils a long route.
        let cooling = if self.turns % 2 == 1 { Cooling::MILD } else { Cooling::HOT };
        self.follow(&self.bounded.shortest_paths)?;
        self.steer(highest, (0, cooling), ledger)?;

        let Some(&lowest) = open(ledger).first() else { return Ok(()) };
        self.follow(longest_paths())?;
        self.steer(lowest, (0, cooling), ledger)?;

        let skipped = open(ledger);
        let middle = self.bounded.total().shortest.midpoint(longest.longest_steps());
        let (lower, upper) = skipped.split_at(skipped.partition_point(|&length| length < middle));
        let passes = longest.passes(work) / 2;
        self.follow(&self.bounded.shortest_paths)?;
        self.aim_at_each(lower.iter(), (passes, Cooling::HOT), ledger)?;
        self.follow(longest_paths())?;
        self.aim_at_each(upper.iter().rev(), (passes, cooling), ledger)
    }

    /// Ends early once so many passes of annealing have found nothing.
    fn aim_at_each<'l>(
        &mut self,
        lengths: impl ExactSizeIterator<Item = &'l usize>,
        (mut passes_left, cooling): (u64, Cooling),
        ledger: &mut Ledger,
    ) -> Result<(), Stop> {
        let passes = (passes_left / (lengths.len() as u64 + 1)).max(1);
        for &length in lengths {
            if ledger.is_open(length) && !self.steer(length, (passes, cooling), ledger)? {
                let Some(left) = passes_left.checked_sub(passes) else { break };
                passes_left = left;
            }
        }
        Ok(())
    }

    fn follow<'p>(&mut self, paths: impl IntoIterator<Item = &'p Vec<u32>>) -> Result<(), Stop> {
        let mut pairs = self.routes.iter_mut().zip(paths);
        pairs.try_for_each(|(route, path)| route.follow(path, &mut self.ticker))
    }

    /// Moves the routes towards `length`, and tells whether they met an open length on the way.
    fn steer(
        &mut self,
        length: usize,
        annealing: (u64, Cooling),
        ledger: &mut Ledger,
    ) -> Result<bool, Stop> {
        let Survey { bounded, routes, annealer, ticker, .. } = self;
        let mut moving: Vec<&mut FlipRoute> = routes.iter_mut().collect();
        annealer.steer(&mut moving, (Goal::exactly(length), 0), annealing, ticker)?;
        let Some(visited) = &annealer.visited else { return Ok(false) };
        ledger.add_visited(visited, || {
            let path = bounded.chain.join(routes.iter().map(FlipRoute::path));
            let is_whole = path.len() - 1 == routes.iter().map(FlipRoute::steps).sum::<usize>();
            is_whole.then_some(path).ok_or_else(|| Stop::bug("face flips lost count of the steps"))
        })
    }
}
