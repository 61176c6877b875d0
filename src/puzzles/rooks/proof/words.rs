//! A proof in words, with its evidence.

use super::Proof;
use super::crowd::Crowd;
use crate::Reason;
use crate::base::name::listed;
use crate::base::reason::counted;
use crate::graph::bipartite::Cover;
use crate::puzzles::rooks::names::Names;

/// A message names this many lines of each direction at most. The evidence has them all.
const MOST_LINES_OF_A_COVER: usize = 12;
const MOST_LINES_OF_A_CROWD: usize = 40;

impl From<Proof> for Reason {
    fn from(Proof { cover, k, crowd, names }: Proof) -> Reason {
        let unnamed = Names::default();
        let names = names.as_deref().unwrap_or(&unnamed);
        let message = match &crowd {
            Some(crowd) => too_few_choices(crowd, k, names),
            None => too_few_lines(&cover, k, names),
        };
        let most = cover.size();
        let reason = Reason::new("cover", message).with("rows", cover.rows);
        let reason = reason.with("columns", cover.columns).with("most", most);
        let Some(Crowd { is_of_rows, members, choices, .. }) = crowd.map(|crowd| *crowd) else {
            return reason;
        };
        let side = if is_of_rows { "rows" } else { "columns" };
        reason.with("side", side).with("crowd", members).with("choices", choices)
    }
}

fn too_few_lines(cover: &Cover, k: usize, names: &Names) -> String {
    let sides = [(true, &cover.rows), (false, &cover.columns)];
    let named: Vec<_> = (sides.into_iter().filter(|(_, lines)| !lines.is_empty()))
        .map(|(are_rows, lines)| Lines { lines, are_rows, names }.with_noun(MOST_LINES_OF_A_COVER))
        .collect();
    if named.is_empty() {
        return format!("there is no usable cell for {}", counted(k, "piece"));
    }
    format!(
        "every usable cell lies in {}; a row or column holds one piece at most, so there is no \
         room for more than {}, and k is {k}",
        named.join(" or in "),
        counted(cover.size(), "piece"),
    )
}

fn too_few_choices(crowd: &Crowd, k: usize, names: &Names) -> String {
    let members = Lines { lines: &crowd.members, are_rows: crowd.is_of_rows, names };
    let choices = Lines { lines: &crowd.choices, are_rows: !crowd.is_of_rows, names };
    let (who, whom) = (members.as_subject(), choices.as_subject());
    let fact = match (names.is_gift_draw, crowd.is_of_rows, crowd.choices.is_empty()) {
        (true, true, true) => format!("{who} can give to nobody"),
        (true, true, false) => format!("{who} can give only to {whom}"),
        (true, false, true) => format!("nobody can give to {who}"),
        (true, false, false) => format!("{who} can receive only from {whom}"),
        (false, _, true) => {
            format!("there is no usable cell in {}", members.with_noun(MOST_LINES_OF_A_CROWD))
        }
        (false, _, false) => format!("{who} can be paired only with {whom}"),
    };
    let (side, other_side) = (members.noun(), choices.noun());
    let (wanting, offered) = (crowd.members.len(), crowd.choices.len());
    match crowd.spare_lines {
        0 if names.is_gift_draw && offered == 0 => fact,
        0 if names.is_gift_draw => {
            format!("{fact}: {wanting} people, with only {offered} to choose from")
        }
        0 if offered == 0 => format!("{fact}, but every {side} needs a piece"),
        0 => format!(
            "{fact}: {wanting} {side}s each need a piece, but they have only {} between them",
            counted(offered, other_side)
        ),
        spare => format!(
            "{fact}, so at least {} {side}s stay empty; k is {k}, which leaves only {spare} empty",
            wanting - offered
        ),
    }
}

/// Some rows, or some columns.
struct Lines<'a> {
    lines: &'a [usize],
    are_rows: bool,
    names: &'a Names,
}

impl Lines<'_> {
    fn noun(&self) -> &'static str {
        if self.are_rows { "row" } else { "column" }
    }

    fn list(&self, most: usize) -> String {
        let name = if self.are_rows { Names::row } else { Names::column };
        listed(self.lines.iter().map(|&line| name(self.names, line)), self.lines.len(), most)
    }

    /// "row 3", "rows 1, 2 and 5" or "rows Ada, Ben and 40 more".
    fn with_noun(&self, most: usize) -> String {
        let plural = if self.lines.len() == 1 { "" } else { "s" };
        format!("{}{plural} {}", self.noun(), self.list(most))
    }

    /// "Ada and Ben", or without names "rows 1 and 2".
    fn as_subject(&self) -> String {
        match if self.are_rows { &self.names.rows } else { &self.names.columns } {
            Some(_) => self.list(MOST_LINES_OF_A_CROWD),
            None => self.with_noun(MOST_LINES_OF_A_CROWD),
        }
    }
}
