//! Every draw once: each block's complete search, started at the draw that solving finds. The
//! blocks advance like the digits of a counter.

use std::sync::Arc;

use super::model::Block;
use super::search::Search;
use super::solve::decide;
use crate::engine::{BoxedStream, Empty, Planner, Stream};
use crate::{Cell, Rooks, Stop};

pub(super) fn list(puzzle: &Rooks, planner: &Planner) -> Result<BoxedStream<Vec<Cell>>, Stop> {
    let Ok((reduced, draws)) = decide(puzzle, planner)? else { return Ok(Box::new(Empty)) };
    let mut listing = Listing { cells: reduced.template(), blocks: Vec::new(), has_begun: false };
    for (block, draw) in reduced.blocks.into_iter().zip(draws) {
        let mut search = Search::new(&block, Some(draw), planner)?;
        write_first(&block, &mut search, &mut listing.cells)?;
        listing.blocks.push((block, search));
    }
    Ok(Box::new(listing))
}

fn write_first(block: &Block, search: &mut Search, cells: &mut [Cell]) -> Result<(), Stop> {
    search.restart();
    block.write(search.next_draw()?.ok_or_else(|| Stop::bug("a search lost its draw"))?, cells);
    Ok(())
}

struct Listing {
    blocks: Vec<(Arc<Block>, Search)>,
    cells: Vec<Cell>,
    has_begun: bool,
}

impl Stream<Vec<Cell>> for Listing {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        if !std::mem::replace(&mut self.has_begun, true) {
            return Ok(Some(&self.cells));
        }
        for (block, search) in self.blocks.iter_mut().rev() {
            if let Some(draw) = search.next_draw()? {
                block.write(draw, &mut self.cells);
                return Ok(Some(&self.cells));
            }
            write_first(block, search, &mut self.cells)?;
        }
        Ok(None)
    }
}
