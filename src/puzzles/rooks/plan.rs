//! The way of a count: reduce the board, run the cheapest method on each core, and combine.

use dashu_int::{IBig, UBig};

use super::board::Board;
use super::count::{self as methods, Method, Offers, Portion, bound, small_k};
use super::reduce::{COMPLEMENT, Core, Tree, formulas};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::number::terms::{Sizes, Terms};
use crate::base::random::Rng;
use crate::engine::{Candidate, Cost, Part, Question, Share, run_cheapest};

/// A recount does without the reductions, and so checks them too, if it then takes less than this.
const NANOSECONDS_FOR_A_PLAIN_RECOUNT: f64 = 3e8;
/// Shares may not depend on the memory at hand, so they avoid methods that need more than this.
const BYTES_FOR_A_SHARE: f64 = (4u64 << 30) as f64;

pub(super) fn count(grid: &BitGrid, sizes: Sizes, meter: &Meter) -> Result<Terms, Stop> {
    let board =
        if meter.is_recount() { scrambled(grid, meter) } else { Board::new(grid.clone(), meter) };
    count_board(board?, sizes, meter)
}

pub(super) fn count_board(board: Board, sizes: Sizes, meter: &Meter) -> Result<Terms, Stop> {
    let tree = reduce(board, sizes, meter)?;
    let of_cores =
        tree.cores.iter().map(|core| count_core(core, meter)).collect::<Result<_, _>>()?;
    tree.evaluate(of_cores, None, meter)
}

/// The estimated time of a count, whatever memory it needs. The same on every machine.
pub(super) fn nanoseconds(grid: &BitGrid, sizes: Sizes, meter: &Meter) -> Result<f64, Stop> {
    let tree = reduce(Board::new(grid.clone(), meter)?, sizes, meter)?;
    let of_core = |core| Ok(methods::quickest(&offers(core, &mut None, meter)?, meter));
    tree.cores.iter().map(of_core).sum()
}

/// One share of the count. It splits the dearest core, and every share counts the others in full.
pub(super) fn share(
    grid: &BitGrid,
    sizes: Sizes,
    question: Question,
    part: Part,
    meter: &Meter,
) -> Result<Option<Share>, Stop> {
    let board = Board::new(grid.clone(), meter)?;
    let sizes = sizes.at_most(board.shorter_side());
    let bits = bound::bits(&board, sizes);
    let tree = reduce(board, sizes, meter)?;

    let mut holes = Vec::new();
    holes.resize_with(tree.cores.len(), || None);
    let mut chosen = Vec::new();
    for (core, holes) in tree.cores.iter().zip(&mut holes) {
        let rank = |offer: &dyn Method| {
            let Cost { nanoseconds: wait, bytes } = cost_of_share(offer, part);
            (!meter.allows(offer.name()), bytes > BYTES_FOR_A_SHARE, wait.to_bits())
        };
        chosen.extend(offers(core, holes, meter)?.into_iter().min_by_key(|offer| rank(&**offer)));
    }
    let dearest = (0..chosen.len()).max_by_key(|&core| chosen[core].cost().nanoseconds.to_bits());
    let Some(dearest) = dearest else { return Ok(None) };
    let portion = share_core(&tree.cores[dearest], &*chosen[dearest], bits, part, meter)?;
    let Some(Portion { plan, modulus, divisor, terms }) = portion else { return Ok(None) };

    let mut of_cores = Vec::new();
    for (index, core) in tree.cores.iter().enumerate() {
        of_cores.push(if index == dearest { terms.clone() } else { count_core(core, meter)? });
    }
    let terms = tree.evaluate(of_cores, Some(&modulus), meter)?.into_pairs();
    let terms = match question {
        Question::All => terms.map(|(size, term)| (size, IBig::from(term % &modulus))).collect(),
        _ => vec![(0, IBig::from(terms.map(|(_, term)| term).sum::<UBig>() % &modulus))],
    };
    let plan = format!("{}: {plan}", subject(&tree.cores[dearest]));
    Ok(Some(Share { plan, modulus: Some(modulus), divisor, terms }))
}

/// The cost of the longest share.
fn cost_of_share(method: &dyn Method, part: Part) -> Cost {
    let (whole, machines) = (method.cost(), part.of.min(method.most_shares().unwrap_or(1)));
    Cost { nanoseconds: whole.nanoseconds / machines as f64, ..whole }
}

/// Goes through the planner, though the method is settled, so that a long share gives its estimate.
fn share_core(
    core: &Core,
    method: &dyn Method,
    bits: usize,
    part: Part,
    meter: &Meter,
) -> Result<Option<Portion>, Stop> {
    if method.most_shares().is_none() {
        return Ok(None);
    }
    let cost = cost_of_share(method, part);
    let candidate = Candidate::new(method.name(), cost, || method.share(bits, part, meter));
    run_cheapest(meter, || format!("a share of {}", subject(core)), vec![candidate])
}

/// The board transposed and shuffled, so that a recount meets everything in another order.
fn scrambled(grid: &BitGrid, meter: &Meter) -> Result<Board, Stop> {
    let mut rng = Rng::new(0);
    let [rows, columns] = [grid.columns(), grid.rows()].map(|count| {
        let mut lines: Vec<usize> = (0..count).collect();
        rng.shuffle(&mut lines);
        lines
    });
    Board::select(&grid.transposed(), &rows, &columns, meter)
}

fn reduce(board: Board, sizes: Sizes, meter: &Meter) -> Result<Tree, Stop> {
    if meter.forced_method().is_none() && !meter.is_recount() {
        return Tree::reduce(board, sizes, meter);
    }
    let board = board.trimmed(meter)?;
    let sizes = sizes.at_most(board.shorter_side());
    if sizes.is_empty() {
        return Tree::reduce(board, sizes, meter);
    }
    if meter.forced_method() == Some(COMPLEMENT) {
        return Tree::reduce_holes(&board, sizes, meter);
    }
    let patience = if meter.is_recount() { NANOSECONDS_FOR_A_PLAIN_RECOUNT } else { f64::INFINITY };
    let mut offers = methods::offers(&board, sizes, meter)?;
    let rival = methods::quickest(&offers, meter).min(patience);
    offers.extend(methods::searched_offers(&board, sizes, rival, meter)?);
    offers.retain(|offer| !meter.ran_in_first_count(offer.name()));
    let is_affordable_whole = methods::quickest(&offers, meter) < patience;
    drop(offers);
    if is_affordable_whole {
        return Ok(Tree::whole(Core { board, sizes }));
    }
    if meter.is_recount() {
        // What formulas alone can count, they can count on the holes too, from other numbers.
        let tree = Tree::reduce_holes(&board, sizes, meter)?;
        let is_formula = |core: &Core| core.sizes.high <= small_k::LARGEST;
        if tree.cores.iter().all(is_formula) && !meter.ran_in_first_count(COMPLEMENT) {
            return Ok(tree);
        }
        meter.explain(|| "the holes give no second route, so the board itself is counted".into());
    }
    Tree::reduce(board, sizes, meter)
}

fn count_core(core: &Core, meter: &Meter) -> Result<Terms, Stop> {
    let mut holes = None;
    let offers = offers(core, &mut holes, meter)?;
    let candidates = offers.iter().map(|o| Candidate::new(o.name(), o.cost(), || o.count(meter)));
    run_cheapest(meter, || subject(core), candidates.collect())
}

fn subject(core: &Core) -> String {
    format!("{} on a {} board", core.sizes, core.board.shape())
}

/// The methods for a core, and for its complement if that is the sparser. `holes` gives it a home.
fn offers<'a>(
    core: &'a Core,
    holes: &'a mut Option<Board>,
    meter: &Meter,
) -> Result<Offers<'a>, Stop> {
    let Core { board, sizes } = core;
    let mut offers = methods::offers(board, *sizes, meter)?;
    let is_dense = 2 * board.by_row.count_ones() > board.rows() * board.columns();
    if is_dense && sizes.high > small_k::LARGEST && !methods::word::fits(&board.by_row) {
        let holes = holes.insert(board.complement(meter)?.trimmed(meter)?);
        let sizes = sizes.and_below().at_most(holes.shorter_side());
        let mut on_holes = methods::offers(holes, sizes, meter)?;
        let rival = methods::quickest(&offers, meter).min(methods::quickest(&on_holes, meter));
        on_holes.extend(methods::searched_offers(holes, sizes, rival, meter)?);
        offers.extend(on_holes.into_iter().map(|method| Box::new(OnHoles { method, core }) as _));
    }
    let rival = methods::quickest(&offers, meter);
    offers.extend(methods::searched_offers(board, *sizes, rival, meter)?);
    Ok(offers)
}

/// A method that counts on a core's complement.
struct OnHoles<'a> {
    method: Box<dyn Method + 'a>,
    core: &'a Core,
}

impl OnHoles<'_> {
    fn invert(&self, holes: &Terms, modulus: Option<&UBig>, meter: &Meter) -> Result<Terms, Stop> {
        let Core { board, sizes } = self.core;
        formulas::from_complement(holes, (board.rows(), board.columns()), *sizes, modulus, meter)
    }
}

impl Method for OnHoles<'_> {
    fn name(&self) -> &'static str {
        self.method.name()
    }

    fn cost(&self) -> Cost {
        const NANOSECONDS_PER_TERM: f64 = 50.0;
        let terms = self.core.sizes.len() as f64 * self.core.board.shorter_side() as f64;
        let cost = self.method.cost();
        Cost { nanoseconds: cost.nanoseconds + terms * NANOSECONDS_PER_TERM, ..cost }
    }

    fn count(&self, meter: &Meter) -> Result<Terms, Stop> {
        meter.explain(|| format!("{}: counting on its holes", subject(self.core)));
        self.invert(&self.method.count(meter)?, None, meter)
    }

    fn most_shares(&self) -> Option<u64> {
        self.method.most_shares()
    }

    fn share(&self, bits: usize, part: Part, meter: &Meter) -> Result<Option<Portion>, Stop> {
        let Some(portion) = self.method.share(bits, part, meter)? else { return Ok(None) };
        let terms = self.invert(&portion.terms, Some(&portion.modulus), meter)?;
        Ok(Some(Portion { plan: format!("{} on the holes", portion.plan), terms, ..portion }))
    }
}
