//! One share of a count. The dearest core is split, and every share counts the others in full.

use dashu_int::{IBig, UBig};

use super::counter::{Counter, ModularShare};
use super::plan::{count_core, offers, reduce_for, sizes_for};
use super::{bound, holes};
use crate::Stop;
use crate::engine::{Cost, Offer, Planner, Question, Share, ShareIndex};
use crate::puzzles::rooks::model::Rooks;
use crate::puzzles::rooks::subboard::Subboard;

/// Shares may not depend on the memory at hand, so they avoid methods that need more than this.
const BYTES_FOR_A_SHARE: f64 = (4u64 << 30) as f64;

pub(in crate::puzzles::rooks) fn share(
    puzzle: &Rooks,
    question: Question,
    part: ShareIndex,
    planner: &Planner,
) -> Result<Option<Share>, Stop> {
    let board = Subboard::whole(&puzzle.usable, planner)?;
    let sizes = sizes_for(question, puzzle.k).at_most(board.shorter_side());
    let bits = bound::bits(&board, sizes);
    let tree = reduce_for(board, sizes, planner)?;

    let holes = tree.cores.iter().map(|core| holes::of_dense(core, planner));
    let holes: Vec<_> = holes.collect::<Result<_, _>>()?;
    let mut chosen = Vec::new();
    for (core, holes) in tree.cores.iter().zip(&holes) {
        chosen.extend(offers(core, holes, planner)?.into_iter().min_by_key(|offer| {
            let Cost { nanoseconds, bytes } = cost_of_share(&*offer.plan, part);
            (bytes > BYTES_FOR_A_SHARE, nanoseconds.to_bits())
        }));
    }
    let dearest =
        chosen.into_iter().enumerate().max_by_key(|(_, offer)| offer.cost.nanoseconds.to_bits());
    let Some((dearest, offer)) = dearest.filter(|(_, offer)| offer.plan.most_shares().is_some())
    else {
        return Ok(None);
    };

    // The method is settled, but the planner still announces it and warns if it will take long.
    let core = &tree.cores[dearest];
    let offers = vec![Offer { cost: cost_of_share(&*offer.plan, part), ..offer }];
    let subject = || format!("a share of {core}");
    let share =
        planner.run_cheapest(subject, offers, |counter| counter.share(bits, part, planner))?;
    let Some(ModularShare { plan, modulus, divisor, terms }) = share else { return Ok(None) };

    let mut of_cores = Vec::new();
    for (index, core) in tree.cores.iter().enumerate() {
        of_cores.push(if index == dearest { terms.clone() } else { count_core(core, planner)? });
    }
    let terms = tree.evaluate(of_cores, Some(&modulus), planner)?.into_pairs();
    let terms = match question {
        Question::All => terms.map(|(size, term)| (size, IBig::from(term % &modulus))).collect(),
        _ => vec![(0, IBig::from(terms.map(|(_, term)| term).sum::<UBig>() % &modulus))],
    };
    Ok(Some(Share { plan: format!("{core}: {plan}"), modulus: Some(modulus), divisor, terms }))
}

/// The cost of the longest share.
fn cost_of_share(counter: &dyn Counter, part: ShareIndex) -> Cost {
    let (whole, machines) = (counter.cost(), part.of.min(counter.most_shares().unwrap_or(1)));
    Cost { nanoseconds: whole.nanoseconds / machines as f64, ..whole }
}
