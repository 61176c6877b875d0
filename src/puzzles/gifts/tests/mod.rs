//! Every method against brute force, on seeded boards.

mod counting;
mod rules;
mod sampling;
mod solving;

use std::sync::Arc;

use super::model::Block;
use super::reduce::reduce;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::random::Rng;
use crate::{Cell, GiftRule, Rooks};

const RULES: [GiftRule; 2] = [GiftRule::NoMutual, GiftRule::OneChain];

fn board(people: usize, rule: GiftRule, may_give: impl FnMut(usize, usize) -> bool) -> Rooks {
    let usable = BitGrid::from_fn(people, people, may_give);
    Rooks::from_grid(usable, people).with_gift_rule(rule).unwrap()
}

fn from_text(rows: &[&str], rule: GiftRule) -> Rooks {
    Rooks::new(rows, rows.len()).unwrap().with_gift_rule(rule).unwrap()
}

/// Uneven, symmetric or in families, and of any density.
fn random_board(people: usize, rule: GiftRule, rng: &mut Rng) -> Rooks {
    let (kind, density) = (rng.below(4), rng.between(25, 100));
    let coins = BitGrid::from_fn(people, people, |_, _| rng.percent(density));
    let family = Vec::from_iter((0..people).map(|_| rng.below(people / 2 + 2)));
    board(people, rule, |a, b| match kind {
        0 => coins.get(a, b),
        1 => coins.get(a.min(b), a.max(b)),
        2 => family[a] != family[b] && (a > 1 || coins.get(a, b)),
        _ => coins.get(family[a] % people, family[b] % people),
    })
}

fn random_boards(count: usize, most_people: usize, seed: u64) -> impl Iterator<Item = Rooks> {
    let mut rng = Rng::new(seed);
    (0..count).map(move |index| {
        let people = most_people - rng.below(most_people).min(rng.below(most_people));
        random_board(people, RULES[index % 2], &mut rng)
    })
}

fn blocks(puzzle: &Rooks) -> Vec<Arc<Block>> {
    reduce(puzzle, &Meter::unlimited()).unwrap().map_or(Vec::new(), |reduced| reduced.blocks)
}

/// Every draw of a board whose people are paired by position, in ascending order.
fn brute_force(puzzle: &Rooks) -> Vec<Vec<Cell>> {
    fn extend(puzzle: &Rooks, gifts: &mut Vec<Cell>, draws: &mut Vec<Vec<Cell>>) {
        let (row, people) = (gifts.len(), puzzle.rows());
        if row == people {
            let cycle = |first: usize| {
                let way = std::iter::successors(Some(first), |&one| Some(gifts[one].column));
                1 + way.skip(1).take_while(|&one| one != first).count()
            };
            let least = if puzzle.gift_rule() == Some(RULES[0]) { 3 } else { people.max(2) };
            draws.extend((0..people).all(|one| cycle(one) >= least).then(|| gifts.clone()));
            return;
        }
        for gift in (0..people).map(|column| Cell::new(row, column)) {
            if puzzle.is_usable(gift) && gifts.iter().all(|other| other.column != gift.column) {
                gifts.push(gift);
                extend(puzzle, gifts, draws);
                gifts.pop();
            }
        }
    }
    let mut draws = Vec::new();
    extend(puzzle, &mut Vec::new(), &mut draws);
    draws
}
