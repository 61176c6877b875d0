//! Gives the longest-path methods their turns on one part.

use super::branch::Tree;
use super::prices::Prices;
use super::pruned::{Quest, Sweeper};
use super::skeleton::Skeleton;
use super::track::Track;
use super::window::Windows;
use super::{cover, pruned};

use crate::Stop;
use crate::base::budget::{Buffer, Charge, Meter, Ticker};
use crate::base::random::Rng;
use crate::puzzles::maze::reduce::part::MazePart;
use crate::puzzles::maze::solve::flips::{Cycles, Route};
use crate::puzzles::maze::sweep::{self, Order, Step};

/// The skeleton, its prices, the track and the tables of the windows.
const BYTES_PER_CELL: usize = 150;
/// What even the smallest part takes, which counts where there are very many.
const BYTES_PER_CLIMBER: usize = 1500;
const COVER_WORK_PER_NODE: u64 = 3000;
const ORDERING_WORK_PER_NODE: u64 = 5000;
/// After a turn in which they gained nothing, the windows get one part in this many of the effort.
const IDLE_WINDOWS_SHARE: u64 = 4;
const BALANCING_PASSES: usize = 20;
const BALANCING_WORK_PER_LINK: u64 = 20;

/// What one turn is for.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    /// The turn ends once a path is this long...
    pub enough: usize,
    /// ...or once no path can be this long.
    pub least_of_use: usize,
    pub effort: u64,
}

pub(crate) struct LongestPathSearch<'a> {
    skeleton: Skeleton<'a>,
    /// The links of a longest cover that is yet to be merged.
    cover: Option<Vec<u32>>,
    prices: Prices,
    is_balanced: bool,
    bound: usize,
    track: Track,
    windows: Windows,
    windows_helped: bool,
    tree: Tree,
    whole: WholeSweep,
    meter: Meter,
    _charge: Charge,
}

/// How far the sweep of the whole skeleton has been prepared.
enum WholeSweep {
    Unplanned,
    /// The steps, and the effort for which their order was chosen.
    Planned(Buffer<Step>, u64),
    TooWide,
}

impl<'a> LongestPathSearch<'a> {
    /// Finds the longest cover of a block, given some path through it.
    pub fn new(
        part: &'a MazePart,
        path: &[u32],
        meter: &Meter,
    ) -> Result<LongestPathSearch<'a>, Stop> {
        let charge = meter
            .charge(part.len().saturating_mul(BYTES_PER_CELL).saturating_add(BYTES_PER_CLIMBER))?;
        let skeleton = Skeleton::of(part, meter)?;
        let track = Track::new(&skeleton.graph, skeleton.nodes_on(path));
        let tree = Tree::new(&skeleton.graph);
        let cover = cover::longest(&skeleton.graph, tree.rules(), &track, meter)?;
        Ok(LongestPathSearch {
            cover: Some(cover.links),
            prices: cover.prices,
            is_balanced: false,
            bound: cover.bound,
            track,
            windows: Windows::new(skeleton.cells(), meter),
            windows_helped: true,
            tree,
            whole: WholeSweep::Unplanned,
            skeleton,
            meter: meter.clone(),
            _charge: charge,
        })
    }

    /// No path is longer.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// The length of the longest path that was found.
    pub fn steps(&self) -> usize {
        self.track.length
    }

    /// The cells of that path.
    pub fn path(&self) -> Vec<u32> {
        self.skeleton.path(self.track.links(&self.skeleton.graph))
    }

    /// Gives each method about `aim.effort`. The part's `route` is used for merging covers.
    pub fn climb(
        &mut self,
        route: &mut Route,
        aim: Aim,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        if let Some(cover) = self.cover.take() {
            self.merge(&cover, route, rng, ticker)?;
        }
        if !self.is_done(aim) && !std::mem::replace(&mut self.is_balanced, true) {
            for _ in 0..BALANCING_PASSES {
                ticker.tick(self.skeleton.graph.links().len() as u64 * BALANCING_WORK_PER_LINK)?;
                self.prices.balance(&self.skeleton.graph, 1);
            }
        }
        let (before, share) =
            (self.steps(), if self.windows_helped { 1 } else { IDLE_WINDOWS_SHARE });
        let until = ticker.work().saturating_add(aim.effort / share);
        while ticker.work() < until && !self.is_done(aim) {
            self.windows.improve(
                (&self.skeleton.graph, &self.prices),
                &mut self.track,
                rng,
                ticker,
            )?;
        }
        self.windows_helped = self.steps() > before;
        self.branch(route, aim, rng, ticker)?;
        let nodes = self.skeleton.graph.nodes() as u64;
        if !self.is_done(aim) && aim.effort >= nodes * ORDERING_WORK_PER_NODE {
            self.plan_whole_sweep(aim.effort)?;
            self.sweep_whole(aim, rng, ticker)?;
        }
        Ok(())
    }

    fn is_done(&self, aim: Aim) -> bool {
        self.steps() >= aim.enough.min(self.bound) || self.bound < aim.least_of_use
    }

    /// Takes in a proof that no path is longer than `bound`, unless the track is.
    fn lower_bound_to(&mut self, bound: usize) {
        // All lengths have one parity.
        let spare = bound.min(self.bound).saturating_sub(self.steps());
        self.bound = self.steps() + spare / 2 * 2;
    }

    /// Searches the cases for a path that meets the bound, and lowers the bound if there is none.
    /// Merging each case's cover also brings together unused cells too far apart for any window.
    fn branch(
        &mut self,
        route: &mut Route,
        aim: Aim,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let until = ticker.work().saturating_add(aim.effort);
        let cover_work = self.skeleton.graph.nodes() as u64 * COVER_WORK_PER_NODE;
        self.tree.aim_below(self.bound);
        while ticker.work() + cover_work < until && !self.is_done(aim) {
            ticker.tick(cover_work)?;
            let cover =
                cover::longest(&self.skeleton.graph, self.tree.rules(), &self.track, &self.meter)?;
            if cover.bound < self.bound {
                if let Some(bound) = self.tree.close_case(cover.bound) {
                    self.lower_bound_to(bound);
                }
                continue;
            }
            let Cycles { stubborn, original } = self.merge(&cover.links, route, rng, ticker)?;
            let LongestPathSearch { tree, skeleton, .. } = self;
            let mut fork = |cycles: Vec<Vec<u32>>| {
                tree.fork(&skeleton.graph, cycles.iter().map(|cells| skeleton.nodes_on(cells)))
            };
            // A cover without a cycle to fork on is a path, which ends the loop.
            let _has_forked = fork(stubborn) || fork(original);
        }
        Ok(())
    }

    fn merge(
        &mut self,
        cover: &[u32],
        route: &mut Route,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<Cycles, Stop> {
        let cycles =
            route.merge(cover.iter().flat_map(|&link| self.skeleton.steps(link)), rng, ticker)?;
        self.offer(self.skeleton.nodes_on(&route.path()));
        Ok(cycles)
    }

    fn offer(&mut self, nodes: Vec<u32>) {
        let track = Track::new(&self.skeleton.graph, nodes);
        if track.length >= self.track.length {
            self.track = track;
        }
    }

    /// Searches for an order, and again for a better one when the effort has grown much.
    fn plan_whole_sweep(&mut self, effort: u64) -> Result<(), Stop> {
        const GROWTH: u64 = 4;
        match self.whole {
            WholeSweep::Planned(_, planned_for) if effort / GROWTH < planned_for => return Ok(()),
            WholeSweep::TooWide => return Ok(()),
            _ => {}
        }
        let graph = &self.skeleton.graph;
        let work =
            |order: &Order| (order.states * pruned::WORK_PER_STATE as f64).min(2.0 * effort as f64);
        let order = self.skeleton.hints().find_order(graph, work, &self.meter)?;
        let steps =
            order.map_or(Ok(None), |order| sweep::schedule(graph, &order.nodes, &self.meter))?;
        self.whole = steps.map_or(WholeSweep::TooWide, |steps| WholeSweep::Planned(steps, effort));
        Ok(())
    }

    /// Asks for ever shorter paths, since a high floor prunes best, until a sweep proves nothing.
    fn sweep_whole(&mut self, aim: Aim, rng: &mut Rng, ticker: &mut Ticker) -> Result<(), Stop> {
        /// Most layers are far narrower than the widest, which may therefore take more than its share.
        const UNEVENNESS: u64 = 2;
        let graph = &self.skeleton.graph;
        let breadth =
            aim.effort.saturating_mul(UNEVENNESS) / (graph.nodes() as u64 * pruned::WORK_PER_STATE);
        let breadth = breadth.clamp(1, u32::MAX.into()) as usize;
        let mut sweeper = Sweeper::new(&self.meter);
        let mut drop = 0;
        while !self.is_done(aim) {
            let WholeSweep::Planned(steps, _) = &self.whole else { break };
            let graph = &self.skeleton.graph;
            let floor = self.bound.saturating_sub(drop).max(self.steps() + 2).max(aim.least_of_use);
            let quest = Quest { graph, steps, prices: &self.prices, floor: floor as u64, breadth };
            let finding = sweeper.run(&quest, rng, ticker)?;
            if let Some(links) = finding.links {
                let nodes = graph.in_order(links).map(|port| port.neighbour);
                self.offer(std::iter::once(graph.entry).chain(nodes).collect());
            }
            if !finding.is_proof {
                break;
            }
            self.lower_bound_to(floor - 1);
            drop = 2 * drop + 2;
        }
        Ok(())
    }
}
