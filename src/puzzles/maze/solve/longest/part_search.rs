//! Gives the longest-path methods their turns on one part.

use super::allowance::Allowance;
use super::branch::BranchTree;
use super::clusters::{self, ClusterSearch};
use super::cover::CoverSolver;
use super::dive::Dive;
use super::incumbent::Incumbent;
use super::prices::Prices;
use super::pruned;
use super::pruned::{PrunedSweeper, SweepTask};
use super::skeleton::Skeleton;
use super::window::WindowSearch;
use crate::Stop;
use crate::base::budget::{Buffer, Charge, Meter, Ticker};
use crate::base::random::Rng;
use crate::puzzles::maze::reduce::part::MazePart;
use crate::puzzles::maze::solve::flips::{CoverCycles, FlipRoute};
use crate::puzzles::maze::sweep::{self, Order, Step};

/// The skeleton, its prices, the incumbent and the tables of the windows.
const BYTES_PER_CELL: usize = 150;
/// The fixed overhead, which matters in a chain of very many small parts.
const BYTES_PER_SEARCH: usize = 1500;
/// The cost of finding an order for a sweep of the whole skeleton.
const ORDERING_WORK_PER_NODE: u64 = 5000;
/// A dive may take this many times its share, as after a pause it must repair the matching again.
const DIVE_OVERRUN: u64 = 4;
/// Passes of [`Prices::balance`], which are made once.
const BALANCING_PASSES: usize = 20;
const BALANCING_WORK_PER_LINK: u64 = 20;

/// What one turn is for.
#[derive(Clone, Copy)]
pub(crate) struct LengthTarget {
    /// The turn ends once a path is this long...
    pub enough: usize,
    /// ...or once no path can be this long.
    pub least_useful: usize,
    pub work: u64,
}

pub(crate) struct LongestPathSearch<'a> {
    skeleton: Skeleton<'a>,
    covers: CoverSolver,
    prices: Prices,
    is_balanced: bool,
    /// The length of the longest cover.
    cover_bound: usize,
    bound: usize,
    incumbent: Incumbent,
    windows: WindowSearch,
    dive: Option<Dive>,
    clusters: ClusterSearch,
    /// One for each of the [`HEURISTICS`].
    allowances: [Allowance; 3],
    tree: BranchTree,
    whole: WholeSweep,
    meter: Meter,
    _charge: Charge,
}

#[derive(Clone, Copy)]
enum Heuristic {
    Dive,
    Clusters,
    Windows,
}

/// In the order of their turns.
const HEURISTICS: [Heuristic; 3] = [Heuristic::Dive, Heuristic::Clusters, Heuristic::Windows];

impl Heuristic {
    /// Each waits for about the work of its first step. In open ground, dives do best.
    fn allowance(self, nodes: u64, is_open: bool) -> Allowance {
        let halvings = if is_open { 2 } else { 0 };
        match self {
            Heuristic::Dive => Allowance::new(0, 0),
            Heuristic::Clusters => Allowance::new(2000 * nodes, halvings),
            Heuristic::Windows => Allowance::new(800 * nodes, halvings),
        }
    }
}

/// How far the sweep of the whole skeleton has been prepared.
enum WholeSweep {
    Unplanned,
    /// The steps, and the work for which their order was chosen.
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
            .charge(part.len().saturating_mul(BYTES_PER_CELL).saturating_add(BYTES_PER_SEARCH))?;
        let skeleton = Skeleton::of(part, meter)?;
        let incumbent = Incumbent::new(&skeleton.graph, skeleton.nodes_on(path));
        let tree = BranchTree::new(&skeleton.graph);
        let mut covers = CoverSolver::new(&skeleton, path, meter)?;
        let ticker = &mut meter.ticker();
        let bound = covers.bound(tree.rules(), 1, ticker)?;
        let (nodes, is_too_open) = (skeleton.graph.nodes() as u64, clusters::is_too_open(part));
        Ok(LongestPathSearch {
            prices: covers.prices(ticker)?,
            covers,
            is_balanced: false,
            cover_bound: bound,
            bound,
            incumbent,
            windows: WindowSearch::new(skeleton.cells(), meter),
            dive: None,
            clusters: ClusterSearch::new(is_too_open, meter),
            allowances: HEURISTICS.map(|heuristic| heuristic.allowance(nodes, is_too_open)),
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
        self.incumbent.length
    }

    /// The cells of that path.
    pub fn path(&self) -> Vec<u32> {
        self.skeleton.path(self.incumbent.links(&self.skeleton.graph))
    }

    /// Gives each method about `target.work`. The part's `route` is used for merging covers.
    pub fn improve(
        &mut self,
        route: &mut FlipRoute,
        target: LengthTarget,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        for (index, heuristic) in HEURISTICS.into_iter().enumerate() {
            let allowance = self.allowances[index];
            let (share, credit) = (allowance.share(target.work), allowance.credit(target.work));
            let (before, start) = (self.steps(), ticker.work());
            let mut most = credit;
            while ticker.work() - start < most && !self.is_done(target) {
                match heuristic {
                    Heuristic::Dive => {
                        self.dive(route, rng, ticker)?;
                        most = credit.saturating_mul(if self.dive.is_some() {
                            DIVE_OVERRUN
                        } else {
                            1
                        });
                    }
                    Heuristic::Clusters => self.improve_clusters(share, rng, ticker)?,
                    Heuristic::Windows => self.improve_window(rng, ticker)?,
                }
            }
            let has_gained = self.steps() > before;
            self.allowances[index].settle(target.work, ticker.work() - start, has_gained);
        }
        self.solve_clusters(target, rng, ticker)?;
        self.branch(route, target, rng, ticker)?;
        self.sweep_whole(target, rng, ticker)
    }

    /// One round of a dive, which is given up once its covers are no longer than the incumbent.
    fn dive(
        &mut self,
        route: &mut FlipRoute,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let mut dive = self.dive.take().unwrap_or_else(|| Dive::new(&self.skeleton.graph));
        if self.covers.reaches(dive.bonuses(), self.steps() + 1, ticker)? {
            let cover = self.covers.links(ticker)?;
            let cycles = self.merge(&cover, route, rng, ticker)?.unmerged;
            let cycles = cycles.iter().map(|cells| (self.skeleton.nodes_on(cells), cells.len()));
            self.dive = dive.advance(&self.skeleton.graph, &cover, cycles, rng).then_some(dive);
        }
        Ok(())
    }

    fn improve_clusters(
        &mut self,
        work: u64,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let (graph, known) = (&self.skeleton.graph, (&self.incumbent, self.bound));
        if let Some(links) = self.clusters.improve(graph, known, work, rng, ticker)? {
            self.keep_links(links);
        }
        Ok(())
    }

    fn improve_window(&mut self, rng: &mut Rng, ticker: &mut Ticker) -> Result<(), Stop> {
        self.balance_prices(ticker)?;
        self.windows.improve((&self.skeleton.graph, &self.prices), &mut self.incumbent, rng, ticker)
    }

    pub(super) fn solve_clusters(
        &mut self,
        target: LengthTarget,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        if !self.is_done(target)
            && let Some((longest, links)) =
                self.clusters.solve(&self.skeleton.graph, target.work, rng, ticker)?
        {
            self.keep_links(links);
            // A NO will rest on this bound, so the tables must agree with the path in hand.
            if self.steps() != longest {
                return Err(Stop::bug("the clusters' longest path is not the longest known"));
            }
            self.tighten_bound(longest);
        }
        Ok(())
    }

    fn balance_prices(&mut self, ticker: &mut Ticker) -> Result<(), Stop> {
        if !std::mem::replace(&mut self.is_balanced, true) {
            for _ in 0..BALANCING_PASSES {
                ticker.tick(self.skeleton.graph.links().len() as u64 * BALANCING_WORK_PER_LINK)?;
                self.prices.balance(&self.skeleton.graph, 1);
            }
        }
        Ok(())
    }

    fn is_done(&self, target: LengthTarget) -> bool {
        self.steps() >= target.enough.min(self.bound) || self.bound < target.least_useful
    }

    /// Records that no path is longer than both `bound` and the incumbent.
    fn tighten_bound(&mut self, bound: usize) {
        // All lengths have one parity.
        let spare = bound.min(self.bound).saturating_sub(self.steps());
        self.bound = self.steps() + spare / 2 * 2;
    }

    /// Searches the cases for a path that meets the bound, and lowers the bound if there is none.
    /// Merging each case's cover also brings together unused cells too far apart for any window.
    pub(super) fn branch(
        &mut self,
        route: &mut FlipRoute,
        target: LengthTarget,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let until = ticker.work().saturating_add(target.work);
        self.tree.restart_unless_below(self.bound);
        while ticker.work() < until && !self.is_done(target) {
            // A case is followed as far below the bound as the bound has fallen already.
            let least = (2 * self.bound).saturating_sub(self.cover_bound).max(self.steps() + 1);
            let bound = self.covers.bound(self.tree.rules(), least, ticker)?;
            if bound < self.bound {
                if let Some(bound) = self.tree.close_case(bound) {
                    self.tighten_bound(bound);
                }
                continue;
            }
            let CoverCycles { unmerged, original } =
                self.merge(&self.covers.links(ticker)?, route, rng, ticker)?;
            let LongestPathSearch { tree, skeleton, .. } = self;
            let mut fork = |cycles: Vec<Vec<u32>>| {
                tree.fork(
                    &skeleton.graph,
                    bound,
                    cycles.iter().map(|cells| skeleton.nodes_on(cells)),
                )
            };
            // A cover without a cycle to fork on is a path, which ends the loop.
            let _has_moved = fork(unmerged) || fork(original);
        }
        Ok(())
    }

    /// Joins the cycles of a cover to its path, and keeps the result if it is long enough.
    fn merge(
        &mut self,
        cover: &[u32],
        route: &mut FlipRoute,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<CoverCycles, Stop> {
        let cycles =
            route.merge(cover.iter().flat_map(|&link| self.skeleton.steps(link)), rng, ticker)?;
        self.keep_unless_shorter(self.skeleton.nodes_on(&route.path()));
        Ok(cycles)
    }

    fn keep_links(&mut self, links: Vec<u32>) {
        let graph = &self.skeleton.graph;
        let nodes = graph.in_order(links).map(|port| port.neighbour);
        self.keep_unless_shorter(std::iter::once(graph.entry).chain(nodes).collect());
    }

    fn keep_unless_shorter(&mut self, nodes: Vec<u32>) {
        let incumbent = Incumbent::new(&self.skeleton.graph, nodes);
        if incumbent.length >= self.incumbent.length {
            self.incumbent = incumbent;
        }
    }

    /// Searches for an order, and again for a better one when the work has grown much.
    fn plan_whole_sweep(&mut self, work: u64) -> Result<(), Stop> {
        const REPLANNING_GROWTH: u64 = 4;
        match self.whole {
            WholeSweep::Planned(_, planned_for) if work / REPLANNING_GROWTH < planned_for => {
                return Ok(());
            }
            WholeSweep::TooWide => return Ok(()),
            _ => {}
        }
        let graph = &self.skeleton.graph;
        let estimate =
            |order: &Order| (order.states * pruned::WORK_PER_STATE as f64).min(2.0 * work as f64);
        let order = self.skeleton.hints().find_order(graph, estimate, &self.meter)?;
        let steps =
            order.map_or(Ok(None), |order| sweep::schedule(graph, &order.nodes, &self.meter))?;
        self.whole = steps.map_or(WholeSweep::TooWide, |steps| WholeSweep::Planned(steps, work));
        Ok(())
    }

    /// Asks for ever shorter paths, since a high demand prunes best, until a sweep proves nothing.
    pub(super) fn sweep_whole(
        &mut self,
        target: LengthTarget,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        /// Most layers are far narrower than the widest, which may therefore take more than its share.
        const UNEVENNESS: u64 = 2;
        let ordering_work = self.skeleton.graph.nodes() as u64 * ORDERING_WORK_PER_NODE;
        if self.is_done(target) || target.work < ordering_work {
            return Ok(());
        }
        self.balance_prices(ticker)?;
        self.plan_whole_sweep(target.work)?;
        let graph = &self.skeleton.graph;
        let beam_width = target.work.saturating_mul(UNEVENNESS)
            / (graph.nodes() as u64 * pruned::WORK_PER_STATE);
        let beam_width = beam_width.clamp(1, u32::MAX.into()) as usize;
        let mut sweeper = PrunedSweeper::new(&self.meter);
        let mut slack = 0;
        while !self.is_done(target) {
            let WholeSweep::Planned(steps, _) = &self.whole else { break };
            let graph = &self.skeleton.graph;
            let least_length =
                self.bound.saturating_sub(slack).max(self.steps() + 2).max(target.least_useful);
            let task = SweepTask {
                graph,
                steps,
                prices: &self.prices,
                least_length: least_length as u64,
                beam_width,
            };
            let result = sweeper.run(&task, rng, ticker)?;
            if let Some(links) = result.links {
                self.keep_links(links);
            }
            if !result.is_proof {
                break;
            }
            self.tighten_bound(least_length - 1);
            slack = 2 * slack + 2;
        }
        Ok(())
    }
}
