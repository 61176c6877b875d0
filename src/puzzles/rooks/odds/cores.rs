//! The uses of a core's cells, by the cheapest method on the core itself or on its holes.
//!
//! On the holes, a usable cell is a pair of lines that do not cross, and its uses follow from the
//! holes' placements that leave both empty. One run of a method on the holes without a row gives
//! that for every column. So the holes cost a run for each kind of row.

use dashu_int::IBig;

use super::adjoint::Adjoint;
use super::differentiator::{Differentiator, Subject, Uses};
use super::methods::METHODS;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::terms::Sizes;
use crate::engine::{Cost, Method, Offer, Planner, Planning, names, quickest};
use crate::puzzles::rooks::count::count_board;
use crate::puzzles::rooks::reduce::COMPLEMENT;
use crate::puzzles::rooks::subboard::{Subboard, equal_rows};

const ON_HOLES: &str = "holes";
/// For cutting out and planning the holes without one row: in any case, and for each line.
const NANOSECONDS_PER_ROW: f64 = 20_000.0;
const NANOSECONDS_PER_LINE: f64 = 2000.0;
/// An offer this quick is taken without asking the other methods.
const NANOSECONDS_NOT_WORTH_PLANNING: f64 = 20_000.0;

type Offers<'a> = Vec<Offer<Box<dyn Differentiator + 'a>>>;

pub(in crate::puzzles::rooks) fn method_names() -> Vec<&'static str> {
    [names(METHODS), vec![ON_HOLES, COMPLEMENT]].concat()
}

/// The uses of the usable cells under any adjoint.
pub(super) fn uses(board: &Subboard, adjoint: &Adjoint, planner: &Planner) -> Result<Uses, Stop> {
    run(board, adjoint, planner, all_offers)
}

/// The sizes of `adjoint` that can use a cell of `board`.
fn with_a_piece(adjoint: &Adjoint, board: &Subboard) -> Adjoint {
    adjoint.within(Sizes::between(1, board.shorter_side().min(board.by_row.count_ones())))
}

fn run(
    board: &Subboard,
    adjoint: &Adjoint,
    planner: &Planner,
    offers: for<'a> fn(&Subject<'a>) -> Result<Offers<'a>, Stop>,
) -> Result<Uses, Stop> {
    let (adjoint, cells) = (with_a_piece(adjoint, board), board.by_row.count_ones());
    let sizes = adjoint.sizes();
    let _charge = planner.charge(2 * cells * size_of::<u32>())?;
    let run = |adjoint: &Adjoint| {
        let name = || format!("odds of {sizes} on a {} x {} board", board.rows(), board.columns());
        let offers = offers(&Subject::new(board, adjoint, planner))?;
        planner.run_cheapest(name, offers, |method| method.uses(planner))
    };
    match sizes.len() {
        0 => Ok(Uses { values: vec![IBig::ZERO], indices: vec![0; cells] }),
        // A lone coefficient may be far longer than the core's own counts.
        1 => {
            let mut uses = run(&Adjoint::unit(sizes.low))?;
            let _charge = planner.charge(uses.values.len().saturating_mul(adjoint.bytes()))?;
            uses.values.iter_mut().for_each(|value| *value *= adjoint.get(sizes.low));
            Ok(uses)
        }
        _ => run(&adjoint),
    }
}

fn direct_offers<'a>(subject: &Subject<'a>) -> Result<Offers<'a>, Stop> {
    offers_against(subject, f64::INFINITY)
}

/// The offers of the table, planned with no more effort than it takes to beat `rival`.
fn offers_against<'a>(subject: &Subject<'a>, rival: f64) -> Result<Offers<'a>, Stop> {
    let is_quick = |offer: &Offer<_>| offer.cost.nanoseconds < NANOSECONDS_NOT_WORTH_PLANNING;
    subject.planner.offers(METHODS, is_quick, |plan, planning| {
        let plans = plan(subject, Planning { rival: planning.rival.min(rival), ..planning })?;
        Ok(plans.into_iter().map(|plan| (plan.cost(), plan)))
    })
}

fn all_offers<'a>(subject: &Subject<'a>) -> Result<Offers<'a>, Stop> {
    let on_holes = [Method { name: ON_HOLES, plan: () }];
    let mut offers = subject.planner.offers(
        &on_holes,
        |_| false,
        |(), _| {
            let plan = OnHoles::plan(subject)?;
            Ok(plan.map(|plan| (plan.cost, Box::new(plan) as Box<dyn Differentiator>)))
        },
    )?;
    let rival = quickest(&offers);
    offers.extend(offers_against(subject, rival)?);
    Ok(offers)
}

struct OnHoles<'a> {
    board: &'a Subboard,
    planner: &'a Planner,
    holes: Subboard,
    /// For the holes without a row and a column.
    adjoint: Adjoint,
    equal_rows: Vec<Vec<usize>>,
    cost: Cost,
}

impl<'a> OnHoles<'a> {
    /// `None` unless the core is more than half full.
    fn plan(subject: &Subject<'a>) -> Result<Option<OnHoles<'a>>, Stop> {
        let Subject { board, adjoint, planner, .. } = *subject;
        let shape = [board.rows(), board.columns()];
        if 2 * board.by_row.count_ones() <= shape[0] * shape[1] {
            return Ok(None);
        }
        let adjoint = adjoint.on_complement(shape, &mut planner.ticker())?.beside_a_piece();
        let (holes, equal_rows) = (board.complement(planner)?, equal_rows(&board.by_row));
        let mut example = holes.without([Some(0), None], planner)?;
        example.trim(planner)?;
        let on_example = with_a_piece(&adjoint, &example);
        let mut cost = Cost { nanoseconds: 0.0, bytes: 0.0 };
        if !on_example.sizes().is_empty() {
            let offers = direct_offers(&Subject::new(&example, &on_example, planner))?;
            let costs = offers.iter().map(|offer| offer.cost);
            cost = costs.min_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds)).unwrap_or(cost);
        }
        let planning = NANOSECONDS_PER_ROW + NANOSECONDS_PER_LINE * (shape[0] + shape[1]) as f64;
        cost.nanoseconds = equal_rows.len() as f64 * (cost.nanoseconds + planning);
        cost.bytes = subject.bytes((equal_rows.len() * shape[1]) as f64);
        Ok(Some(OnHoles { board, planner, holes, adjoint, equal_rows, cost }))
    }

    /// For each column, the holes' placements that leave it and `row` empty.
    fn beside_row(&self, row: usize) -> Result<Vec<IBig>, Stop> {
        let (adjoint, planner) = (&self.adjoint, self.planner);
        let mut rest = self.holes.without([Some(row), None], planner)?;
        let columns: Vec<usize> = (0..rest.columns())
            .filter(|&column| rest.by_column.ones_in_row(column).next().is_some())
            .collect();
        rest.trim(planner)?;
        let uses = run(&rest, adjoint, planner, direct_offers)?;
        let in_columns: Vec<usize> = rest.cells().map(|cell| columns[cell.column]).collect();
        let counts = count_board(rest, adjoint.sizes(), planner)?;
        let mut vacant =
            vec![adjoint.dot(&counts, 0, &mut planner.ticker())?; self.holes.columns()];
        in_columns.into_iter().zip(uses.iter()).for_each(|(column, uses)| vacant[column] -= uses);
        Ok(vacant)
    }
}

impl Differentiator for OnHoles<'_> {
    fn cost(&self) -> Cost {
        self.cost
    }

    fn uses(self: Box<Self>, meter: &Meter) -> Result<Uses, Stop> {
        let _charge = meter.charge(self.cost.bytes as usize)?;
        let (columns, mut values) = (equal_rows(&self.board.by_column), Vec::new());
        for (index, rows) in self.equal_rows.iter().enumerate() {
            let mut in_row = self.beside_row(rows[0])?;
            let crossed =
                columns.iter().filter(|columns| self.board.by_row.get(rows[0], columns[0]));
            values.extend(crossed.map(|columns| std::mem::take(&mut in_row[columns[0]])));
            meter.progress(ON_HOLES, Some((index + 1) as f64 / self.equal_rows.len() as f64));
        }
        Ok(Uses::of_classes(self.board, [&self.equal_rows, &columns], values))
    }
}
