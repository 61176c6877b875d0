//! The uses of every cell, through the reductions.
//!
//! Idea: give each cell a weight. Its uses are then the derivative of the count by that weight, and
//! the reductions' formulas hold for any weights. So the chain rule applies, in three passes over the
//! [parts](crate::puzzles::rooks::reduce::parts): counts go up, [adjoints](super::adjoint) go down to
//! the cores, and [vacancies](super::vacancies) go up to the cells that lie in no core.
//!
//! Each usable cell is settled once, by the smallest part that has its row and its column. Among the
//! holes those are the part's empty cells, where the derivative is as well defined as anywhere.
//!
//! Cost: a method's run for each core, after a count if it is one of several. Where a core's
//! vacancies are needed, a run for each of its sizes or a count for each kind of its lines.

use std::mem::take;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::adjoint::Adjoint;
use super::cores;
use super::differentiator::Uses;
use super::vacancies::Vacancies;
use crate::base::budget::{Buffer, Charge, Ticker};
use crate::base::grid::BitGrid;
use crate::base::number::terms::{Sizes, Terms};
use crate::engine::{Odds, Planner};
use crate::graph::bipartite::Subgraph;
use crate::puzzles::rooks::count::{count_board, reduce_for};
use crate::puzzles::rooks::reduce::formulas;
use crate::puzzles::rooks::reduce::parts::{Build, Part};
use crate::puzzles::rooks::subboard::{Subboard, equal_rows};
use crate::{Cell, Stop};

/// A run of a method for odds takes about as long as this many counts.
const COUNTS_PER_RUN: usize = 4;
const WORK_PER_CELL: u64 = 50;
/// What the result takes for each cell, and for each count of uses beside its digits.
const BYTES_PER_CELL: usize = 8;
const BYTES_PER_CLASS: usize = 100;

pub(in crate::puzzles::rooks) fn odds(
    usable: &BitGrid,
    k: usize,
    planner: &Planner,
) -> Result<Odds, Stop> {
    let shape = (usable.rows(), usable.columns());
    if k == 0 {
        return Ok(Odds::from_counts(shape, UBig::ONE, []));
    }
    let parts =
        reduce_for(Subboard::whole(usable, planner)?, Sizes::only(k), planner)?.parts(usable);
    let (ticker, charge) = (planner.ticker(), planner.charge(0)?);
    let (classes, cells) = (FxHashMap::default(), planner.buffer());
    let mut pass = Pass { usable, planner, ticker, classes, cells, charge, bytes: 0 };
    let needs = needs(&parts);
    let counts = pass.counts(&parts, &needs)?;
    let adjoints = pass.adjoints(&parts, &counts, k)?;
    pass.settle_cells(&parts, &needs, &counts, adjoints)?;

    let (mut uses, mut cells) =
        (vec![UBig::ZERO; pass.classes.len()], vec![0usize; pass.classes.len()]);
    pass.classes.into_iter().for_each(|(count, class)| uses[class as usize] = count);
    pass.cells.iter().for_each(|&[_, _, class]| cells[class as usize] += 1);
    let pieces: UBig = uses.iter().zip(cells).map(|(uses, cells)| uses * cells).sum();
    if &pieces % k != 0 {
        return Err(Stop::bug("the cells' uses are no multiple of the number of pieces"));
    }
    let cells = pass.cells.iter().map(|cell| cell.map(|number| number as usize));
    let cells = cells.map(|[row, column, class]| (Cell::new(row, column), class));
    Ok(Odds::from_classes(shape, pieces / k, uses, cells))
}

/// What the larger parts need of a part.
#[derive(Clone, Copy, Default)]
struct Needs {
    counts: bool,
    vacancies: bool,
}

fn needs(parts: &[Part]) -> Vec<Needs> {
    let mut needs = vec![Needs::default(); parts.len()];
    for (index, part) in parts.iter().enumerate().rev() {
        let vacancies = needs[index].vacancies || part.joins_at_usable_cells();
        let counts = needs[index].counts || vacancies || matches!(part.build, Build::Product(_));
        part.children().iter().for_each(|&child| needs[child] = Needs { counts, vacancies });
    }
    needs
}

struct Pass<'a> {
    usable: &'a BitGrid,
    planner: &'a Planner,
    ticker: Ticker,
    /// A number for each count of uses that occurs.
    classes: FxHashMap<UBig, u32>,
    /// The row, the column and the class of each cell that is settled.
    cells: Buffer<[u32; 3]>,
    charge: Charge,
    bytes: usize,
}

impl Pass<'_> {
    fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.charge.resize(self.bytes)?;
        self.ticker.tick(WORK_PER_CELL + bytes as u64)
    }

    /// The user's cells on a core's lines, or the holes there if the core is of holes.
    fn board(&self, part: &Part, lines: &Subgraph) -> Result<Subboard, Stop> {
        let board = Subboard::of_lines(self.usable, lines.clone(), self.planner)?;
        if part.is_of_holes { board.complement(self.planner) } else { Ok(board) }
    }

    fn counts(&mut self, parts: &[Part], needs: &[Needs]) -> Result<Vec<Terms>, Stop> {
        let mut counts = Vec::new();
        for (part, needs) in parts.iter().zip(needs) {
            let of_core =
                |lines: &_| count_board(self.board(part, lines)?, part.sizes, self.planner);
            let own = match needs.counts {
                true => part.counts(&counts, of_core, self.planner)?,
                false => Terms::default(),
            };
            self.hold(own.bytes())?;
            counts.push(own);
        }
        Ok(counts)
    }

    fn adjoints(
        &mut self,
        parts: &[Part],
        counts: &[Terms],
        k: usize,
    ) -> Result<Vec<Adjoint>, Stop> {
        let mut adjoints = vec![Adjoint::default(); parts.len()];
        if let Some(whole) = adjoints.last_mut() {
            *whole = Adjoint::unit(k);
        }
        for (index, part) in parts.iter().enumerate().rev() {
            for &child in part.children() {
                let (own, sizes, ticker) = (&adjoints[index], parts[child].sizes, &mut self.ticker);
                adjoints[child] = match part.build {
                    Build::Product([first, second]) => {
                        own.beside(&counts[first + second - child], sizes, ticker)?
                    }
                    Build::FullLine { side, .. } => {
                        own.inside_full_line(part.shape[1 - side], sizes)
                    }
                    Build::Complement(_) => own.on_complement(part.shape, ticker)?,
                    _ => own.within(sizes),
                };
                self.hold(adjoints[child].bytes())?;
            }
        }
        Ok(adjoints)
    }

    fn settle_cells(
        &mut self,
        parts: &[Part],
        needs: &[Needs],
        counts: &[Terms],
        adjoints: Vec<Adjoint>,
    ) -> Result<(), Stop> {
        let mut vacancies: Vec<[Vacancies; 2]> = Vec::new();
        let bytes = |sides: &[Vacancies; 2]| sides.iter().map(Vacancies::bytes).sum::<usize>();
        for (index, (part, adjoint)) in parts.iter().zip(adjoints).enumerate() {
            let inner: Vec<_> = part.children().iter().map(|&c| take(&mut vacancies[c])).collect();
            let freed = adjoint.bytes() + inner.iter().map(bytes).sum::<usize>();
            let own = match &part.build {
                Build::Core(lines) if needs[index].vacancies => {
                    self.settle_core_with_vacancies(part, lines, &counts[index], &adjoint)?
                }
                Build::Core(lines) => {
                    self.settle_core(part, lines, &adjoint)?;
                    Default::default()
                }
                _ => {
                    self.settle_joining_cells(part, &inner, &adjoint)?;
                    match needs[index].vacancies {
                        true => self.vacancies(part, inner, counts)?,
                        false => Default::default(),
                    }
                }
            };
            self.hold(bytes(&own))?;
            self.bytes -= freed.min(self.bytes);
            vacancies.push(own);
        }
        Ok(())
    }

    fn class(&mut self, uses: IBig) -> Result<u32, Stop> {
        let (uses, next) = (formulas::natural(uses, None)?, self.classes.len() as u32);
        let bytes = BYTES_PER_CLASS + uses.bit_len() / 8;
        let class = *self.classes.entry(uses).or_insert(next);
        self.hold(if class == next { bytes } else { 0 })?;
        Ok(class)
    }

    /// Records the same uses for every cell where `rows` cross `columns`.
    fn record(&mut self, [rows, columns]: [&[usize]; 2], uses: IBig) -> Result<(), Stop> {
        let class = self.class(uses)?;
        for &row in rows {
            self.hold(columns.len() * BYTES_PER_CELL)?;
            columns
                .iter()
                .try_for_each(|&column| self.cells.push([row as u32, column as u32, class]))?;
        }
        Ok(())
    }

    fn record_core(&mut self, board: &Subboard, lines: &Subgraph, uses: Uses) -> Result<(), Stop> {
        let classes = uses.values.into_iter().map(|uses| self.class(uses));
        let classes = classes.collect::<Result<Vec<_>, _>>()?;
        self.hold(uses.indices.len() * BYTES_PER_CELL)?;
        board.cells().zip(uses.indices).try_for_each(|(Cell { row, column }, index)| {
            self.cells.push([
                lines.rows[row] as u32,
                lines.columns[column] as u32,
                classes[index as usize],
            ])
        })
    }

    fn settle_core(
        &mut self,
        part: &Part,
        lines: &Subgraph,
        adjoint: &Adjoint,
    ) -> Result<(), Stop> {
        let board = Subboard::of_lines(self.usable, lines.clone(), self.planner)?;
        let adjoint = match part.is_of_holes {
            true => &adjoint.on_complement(part.shape, &mut self.ticker)?,
            false => adjoint,
        };
        let uses = cores::uses(&board, adjoint, self.planner)?;
        self.record_core(&board, lines, uses)
    }

    fn settle_core_with_vacancies(
        &mut self,
        part: &Part,
        lines: &Subgraph,
        counts: &Terms,
        adjoint: &Adjoint,
    ) -> Result<[Vacancies; 2], Stop> {
        let (board, planner, sizes) = (self.board(part, lines)?, self.planner, part.sizes);
        let kinds = [&board.by_row, &board.by_column].map(equal_rows);
        if part.is_of_holes || kinds[0].len() + kinds[1].len() < COUNTS_PER_RUN * sizes.len() {
            self.settle_core(part, lines, adjoint)?;
            return both_sides(|side| {
                let of_kind = |kind: &Vec<usize>| {
                    let left_out = [0, 1].map(|other| (other == side).then_some(kind[0]));
                    let counts = count_board(board.without(left_out, planner)?, sizes, planner)?;
                    Ok((counts, kind.iter().map(|&at| on_side(lines, side)[at]).collect()))
                };
                Vacancies::gather(kinds[side].iter().map(of_kind), sizes)
            });
        }
        // A line is empty in the placements that use none of its cells.
        let mut vacant = part.shape.map(|lines| vec![Vec::new(); lines]);
        let mut sums = vec![IBig::ZERO; board.by_row.count_ones()];
        let _charge =
            planner.charge((part.shape[0] + part.shape[1]).saturating_mul(counts.bytes()))?;
        let _sums =
            planner.charge(sums.len().saturating_mul(
                size_of::<IBig>() + (adjoint.bits() + counts.total().bit_len()) / 8,
            ))?;
        for size in sizes.iter() {
            let mut of_size = part.shape.map(|lines| vec![IBig::from(counts.get(size)); lines]);
            let uses = cores::uses(&board, &Adjoint::unit(size), planner)?;
            for ((cell, uses), sum) in board.cells().zip(uses.iter()).zip(&mut sums) {
                self.ticker.tick(WORK_PER_CELL + uses.bit_len() as u64)?;
                of_size[0][cell.row] -= uses;
                of_size[1][cell.column] -= uses;
                *sum += uses * adjoint.get(size);
            }
            for (counts, count) in vacant.iter_mut().flatten().zip(of_size.into_iter().flatten()) {
                counts.push(formulas::natural(count, None)?);
            }
        }
        self.record_core(&board, lines, Uses::of_cells(sums))?;
        both_sides(|side| {
            let group = |(counts, &line)| Ok((Terms { low: sizes.low, counts }, vec![line]));
            let groups = take(&mut vacant[side]).into_iter().zip(on_side(lines, side));
            Vacancies::gather(groups.map(group), sizes)
        })
    }

    /// Settles the usable cells that lie in `part` and in none of its children.
    fn settle_joining_cells(
        &mut self,
        part: &Part,
        inner: &[[Vacancies; 2]],
        adjoint: &Adjoint,
    ) -> Result<(), Stop> {
        if !part.joins_at_usable_cells() {
            return Ok(());
        }
        let adjoint = adjoint.beside_a_piece();
        let (side, lines) = match &part.build {
            Build::FullLine { side, line, .. } => (*side, std::slice::from_ref(line)),
            Build::EmptyLines { side, lines, .. } => (*side, &lines[..]),
            Build::Rectangle(Subgraph { rows, columns }) => {
                let [shorter, narrower] = part.shape.map(|lines| lines.saturating_sub(1));
                let sizes = adjoint.sizes().at_most(shorter.min(narrower));
                let minor = formulas::rectangle(shorter, narrower, sizes, self.planner)?;
                let uses = adjoint.dot(&minor, 0, &mut self.ticker)?;
                return self.record([rows, columns], uses);
            }
            _ => {
                for [with_row, with_column] in [[&inner[0], &inner[1]], [&inner[1], &inner[0]]] {
                    let sizes = adjoint.sizes().and_below().at_most(part.shape[1]);
                    for (counts, rows) in &with_row[0].groups {
                        let beside_row = adjoint.beside(counts, sizes, &mut self.ticker)?;
                        for (counts, columns) in &with_column[1].groups {
                            let uses = beside_row.dot(counts, 0, &mut self.ticker)?;
                            self.record([rows, columns], uses)?;
                        }
                    }
                }
                return Ok(());
            }
        };
        for (counts, crossing) in &inner[0][1 - side].groups {
            let uses = adjoint.dot(counts, 0, &mut self.ticker)?;
            self.record(if side == 0 { [lines, crossing] } else { [crossing, lines] }, uses)?;
        }
        Ok(())
    }

    /// The vacancies of a part that is no core: its formula, on the part without one line.
    fn vacancies(
        &self,
        part: &Part,
        mut inner: Vec<[Vacancies; 2]>,
        counts: &[Terms],
    ) -> Result<[Vacancies; 2], Stop> {
        let (meter, sizes) = (self.planner, part.sizes);
        both_sides(|vacant| {
            let mut shape = part.shape;
            shape[vacant] = shape[vacant].saturating_sub(1);
            let fitting = sizes.at_most(shape[0].min(shape[1]));
            let mut of_child = |child: usize| take(&mut inner[child][vacant]);
            let added = |side, inner: usize, lines: &[usize]| {
                (side == vacant).then(|| Ok((counts[inner].clone(), lines.to_vec())))
            };
            match part.build {
                Build::Core(_) => Ok(Vacancies::default()),
                Build::Rectangle(ref lines) => {
                    let counts = formulas::rectangle(shape[0], shape[1], fitting, meter)?;
                    Vacancies::gather([Ok((counts, on_side(lines, vacant).to_vec()))], sizes)
                }
                Build::FullLine { inner, side, line } => {
                    let formula =
                        |counts| Ok(formulas::with_full_line(&counts, shape[1 - side], sizes));
                    Vacancies::gather(
                        of_child(0).map(formula).chain(added(side, inner, &[line])),
                        sizes,
                    )
                }
                Build::EmptyLines { inner, side, ref lines } => {
                    Vacancies::gather(of_child(0).map(Ok).chain(added(side, inner, lines)), sizes)
                }
                Build::Product([first, second]) => {
                    let times =
                        |other: usize| move |own: Terms| own.times(&counts[other], sizes, meter);
                    Vacancies::gather(
                        of_child(0).map(times(second)).chain(of_child(1).map(times(first))),
                        sizes,
                    )
                }
                Build::Complement(_) => {
                    let formula = |holes| {
                        formulas::from_complement(&holes, shape.into(), fitting, None, meter)
                    };
                    Vacancies::gather(of_child(0).map(formula), sizes)
                }
            }
        })
    }
}

fn both_sides<T>(mut of_side: impl FnMut(usize) -> Result<T, Stop>) -> Result<[T; 2], Stop> {
    Ok([of_side(0)?, of_side(1)?])
}

fn on_side(lines: &Subgraph, side: usize) -> &[usize] {
    [&lines.rows, &lines.columns][side]
}
