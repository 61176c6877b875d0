//! The rules, applied to a claimed draw. Shares no logic with the solvers.

use crate::base::reason::counted;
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
    let mut gift_to = vec![Cell::new(0, 0); gifts.len()];
    gifts.iter().for_each(|&gift| gift_to[gift.column] = gift);
    let before = |gift: Cell| gift_to[own_columns[gift.row]];
    if let Some(&gift) = gifts.iter().find(|&&gift| before(gift) == gift) {
        let message = format!("row {} gives to itself", gift.row + 1);
        return Some(Reason::new("self-gift", message).with("cells", vec![gift]));
    }
    if rule == GiftRule::NoMutual {
        let gift = *gifts.iter().find(|&&gift| before(before(gift)) == gift)?;
        let message =
            format!("rows {} and {} give to each other", gift.row + 1, before(gift).row + 1);
        return Some(Reason::new("mutual", message).with("cells", vec![gift, before(gift)]));
    }
    let earlier = |&gift: &Cell| Some(before(gift)).filter(|&gift| gift != gifts[0]);
    let ring: Vec<Cell> = std::iter::successors(Some(gifts[0]), earlier).collect();
    let message = format!("a ring closes after {}", counted(ring.len(), "gift"));
    (ring.len() < gifts.len()).then(|| Reason::new("short-ring", message).with("cells", ring))
}
