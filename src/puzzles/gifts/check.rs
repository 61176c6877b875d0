//! The rules, applied to a claimed draw. Shares no logic with the solvers.

use super::people::{name, names};
use crate::puzzles::rooks;
use crate::{Cell, GiftRule, Reason, Rooks, StopKind};

/// The first rule that `gifts` break. They may come in any order.
pub(super) fn fault(puzzle: &Rooks, gifts: &[Cell]) -> Option<Reason> {
    let rule = puzzle.gift_rule()?;
    let own_columns = match puzzle.own_columns(rule) {
        Ok(own_columns) => own_columns,
        Err(why) => return Some(Reason::new(StopKind::Unsupported.name(), why.to_string())),
    };
    if let Some(fault) = rooks::check::fault(puzzle, gifts) {
        return Some(fault);
    }
    let mut row_in = vec![0; gifts.len()];
    gifts.iter().for_each(|gift| row_in[gift.column] = gift.row);
    let giver = |person: usize| row_in[own_columns[person]];
    let cycle_of = |first: usize| {
        std::iter::successors(Some(first), move |&one| Some(giver(one)).filter(|&one| one != first))
    };
    let broken = |kind, member, message: &dyn Fn(&[usize]) -> String| {
        let mut people = Vec::from_iter(cycle_of(member));
        people.sort_unstable();
        let cells = people.iter().map(|&one| Cell::new(giver(one), own_columns[one]));
        Reason::new(kind, message(&people))
            .with("cells", Vec::from_iter(cells))
            .with("people", people)
    };
    if let Some(one) = (0..gifts.len()).find(|&one| giver(one) == one) {
        let message = |_: &[usize]| format!("{} gives to themselves", name(puzzle, one));
        return Some(broken("self-gift", one, &message));
    }
    match rule {
        GiftRule::NoMutual => (0..gifts.len()).find(|&one| giver(giver(one)) == one).map(|one| {
            broken("mutual", one, &|pair| format!("{} give to each other", names(puzzle, pair)))
        }),
        GiftRule::OneChain => (cycle_of(0).count() < gifts.len()).then(|| {
            broken("short-ring", 0, &|ring| {
                format!("{} form a ring of their own", names(puzzle, ring))
            })
        }),
    }
}
