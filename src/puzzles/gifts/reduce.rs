//! What is settled before any method runs.
//!
//! Gifts that lie in no cycle cover are dropped, and forced gifts are made. For one chain, each path
//! of forced gifts becomes a single node, which leaves the rings as they are. Under no-mutual the
//! people fall into components, which draw independently.

use std::sync::Arc;

use super::connectivity::components;
use super::model::Block;
use super::partial::Partial;
use super::proof::{self, Proof};
use crate::base::budget::Meter;
use crate::{Cell, GiftRule, Rooks, Stop};

pub(super) struct Reduced {
    /// The gifts that every draw was found to have.
    pub(super) forced: Vec<Cell>,
    /// Each has three people or more and a cycle cover, but perhaps none that keeps the rule.
    pub(super) blocks: Vec<Arc<Block>>,
    people: usize,
}

impl Reduced {
    /// An entry for each row, into which the blocks can [write](Block::write) their draws.
    pub(super) fn template(&self) -> Vec<Cell> {
        let mut cells = vec![Cell::new(0, 0); self.people];
        self.forced.iter().for_each(|&gift| cells[gift.row] = gift);
        cells
    }
}

/// The blocks of a board, or a proof that it has no draw.
pub(super) fn reduce(puzzle: &Rooks, meter: &Meter) -> Result<Result<Reduced, Proof>, Stop> {
    let whole = Block::whole(puzzle, meter)?;
    let (mut partial, mut ticker) = (Partial::new(&whole, meter)?, meter.ticker());
    let Some(forced) = partial.ban_unmatchable(&mut ticker)? else {
        return proof::no_matching(puzzle, &whole, meter).map(Err);
    };
    if let Some(proof) = proof::from_structure(&whole, partial.allowed(), &forced, meter)? {
        return Ok(Err(proof));
    }
    let is_alive = partial.propagate(&mut ticker)?;
    let forced: Vec<_> = partial.gifts().map(|(from, to)| whole.cell(from, to)).collect();
    if !is_alive {
        return Ok(Err(Proof::DeadEnd { gifts: partial.gifts().collect() }));
    }
    let parts = match whole.rule {
        _ if partial.missing() == 0 => Vec::new(),
        GiftRule::OneChain => vec![whole.part(partial.allowed(), &partial.paths(), meter)?],
        GiftRule::NoMutual => independent_parts(&whole, &partial, meter)?,
    };
    meter.explain(|| {
        let sizes: Vec<_> = parts.iter().map(Block::people).collect();
        format!("{} gifts are forced, which leaves blocks of {sizes:?} people", forced.len())
    });
    let blocks = parts.into_iter().map(Arc::new).collect();
    Ok(Ok(Reduced { forced, blocks, people: whole.people() }))
}

/// Forced gifts stay in their blocks, as the lengths of cycles matter.
fn independent_parts(whole: &Block, partial: &Partial, meter: &Meter) -> Result<Vec<Block>, Stop> {
    // A gift was made only once its rivals had been ruled out, so these are exactly the live arcs.
    let allowed = partial.allowed();
    let part = |people: Vec<usize>| {
        whole.part(allowed, &Vec::from_iter(people.into_iter().map(|one| (one, one))), meter)
    };
    components(allowed).into_iter().map(part).collect()
}
