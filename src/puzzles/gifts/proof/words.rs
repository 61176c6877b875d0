//! A proof in words, with its evidence.

use super::{Basis, Proof};
use crate::base::name::listed;
use crate::puzzles::gifts::people::{MOST_NAMED, name, names};
use crate::{Reason, Rooks};

impl Proof {
    pub(in crate::puzzles::gifts) fn into_reason(self, puzzle: &Rooks) -> Reason {
        match self {
            Proof::NoMatching { proof, has_loops: false } => proof.into(),
            Proof::NoMatching { proof, has_loops: true } => {
                Reason::from(proof).and("a gift to oneself does not count")
            }
            Proof::ClosedGroup { people, basis } => {
                let message = format!(
                    "{}{} can give only to each other, so no ring joins them to the others",
                    proviso(basis),
                    names(puzzle, &people),
                );
                Reason::new("closed-group", message).with("people", people)
            }
            Proof::CutPerson { person, group, basis } => {
                let message = format!(
                    "{}only {} links {} to the others, and a ring passes each person once",
                    proviso(basis),
                    name(puzzle, person),
                    names(puzzle, &group),
                );
                Reason::new("cut-person", message).with("person", person).with("people", group)
            }
            Proof::ForcedCycle { people } => {
                let how =
                    if people.len() == 2 { "to each other" } else { "in a ring of their own" };
                let (proviso, who) = (proviso(Basis::Matchable), names(puzzle, &people));
                let message = format!("{proviso}{who} must give {how}");
                Reason::new("forced-cycle", message).with("people", people)
            }
            Proof::DeadEnd { gifts } => {
                let gift = |&(from, to): &(usize, usize)| {
                    format!("{} to {}", name(puzzle, from), name(puzzle, to))
                };
                let message = format!(
                    "some gifts are forced ({}), and the others cannot then keep the rule",
                    listed(gifts.iter().map(gift), gifts.len(), MOST_NAMED),
                );
                let (givers, receivers): (Vec<_>, Vec<_>) = gifts.into_iter().unzip();
                Reason::new("dead-end", message).with("givers", givers).with("receivers", receivers)
            }
            Proof::Exhausted => Reason::exhausted(),
        }
    }
}

fn proviso(basis: Basis) -> &'static str {
    match basis {
        Basis::Allowed => "",
        Basis::Matchable => "if everybody is to give and receive, ",
    }
}
