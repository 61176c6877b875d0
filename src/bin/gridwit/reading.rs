//! The options that say how a file is read, and which question it asks.

use std::ops::Bound;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridwit::unstable::control::with_free_choice;
use gridwit::unstable::reading::parse_place;
use gridwit::{
    Budget, Case, Form, GiftRule, LoadOptions, NamedLines, Piece, Place, PuzzleKind, Stop,
};

#[derive(Args)]
pub struct Reading {
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    file: File,
}

#[derive(Args)]
#[command(next_help_heading = "The question")]
struct Question {
    /// A maze's T: a number, a range such as 10..20 or ..20, or `full` for a path through every
    /// open cell [default: the header's, or any]
    #[arg(long, value_name = "T", value_parser = parse_steps)]
    steps: Option<Steps>,
    /// A maze's start: ROW,COLUMN from 1, or a symbol that occurs once [default: S]
    #[arg(long, value_name = "PLACE", value_parser = parse_place, allow_negative_numbers = true)]
    start: Option<Place>,
    /// A maze's door, likewise [default: D, E or G]
    #[arg(long, value_name = "PLACE", value_parser = parse_place, allow_negative_numbers = true)]
    door: Option<Place>,
    /// The number of pieces on a rooks board, or `max` for the most that fit [default: the
    /// header's, or the shorter side]
    #[arg(long, value_name = "N", value_parser = parse_pieces)]
    k: Option<Pieces>,
    /// The piece to place on a rooks board
    #[arg(long, value_parser = piece_parser())]
    piece: Option<Piece>,
    /// Rows give to columns, and no two give to each other
    #[arg(long, conflicts_with = "one_chain")]
    no_mutual: bool,
    /// Rows give to columns, and the gifts form a single ring
    #[arg(long)]
    one_chain: bool,
    /// Let jigsaw pieces be given quarter turns
    #[arg(long)]
    turn: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
struct File {
    /// Read the input in this form instead of recognising it; `pairs` is never recognised
    #[arg(long, value_name = "FORM", value_parser = form_parser())]
    read: Option<Form>,
    /// Read the input as this puzzle instead of recognising it
    #[arg(long, value_parser = puzzle_parser())]
    puzzle: Option<PuzzleKind>,
    /// The open cells: in a grid each character, in a table one value. Alone, it blocks the rest
    #[arg(long, value_name = "SYMBOLS", allow_negative_numbers = true)]
    open: Vec<String>,
    /// The blocked cells, likewise. Alone, it opens the rest
    #[arg(long, value_name = "SYMBOLS", allow_negative_numbers = true)]
    blocked: Vec<String>,
    /// What has names in a table's first row and column, instead of recognising it
    #[arg(long, value_name = "WHICH", value_parser = names_parser())]
    names: Option<NamedLines>,
    /// Take every number but 0 for a usable cell without a weight
    #[arg(long)]
    pattern: bool,
}

#[derive(Clone, Copy)]
enum Steps {
    Exactly(usize),
    Within(Bound<usize>, Bound<usize>),
    Full,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pieces {
    Exactly(usize),
    Most,
}

impl Reading {
    pub fn puzzle(&self) -> Option<PuzzleKind> {
        self.file.puzzle
    }

    pub fn options(&self) -> LoadOptions {
        let (question, file) = (&self.question, &self.file);
        let mut options = LoadOptions::new().pattern(file.pattern).turn(question.turn);
        options = file.read.into_iter().fold(options, LoadOptions::form);
        options = file.puzzle.into_iter().fold(options, LoadOptions::puzzle);
        options = file.names.into_iter().fold(options, LoadOptions::names);
        options = file.open.iter().fold(options, LoadOptions::open);
        options = file.blocked.iter().fold(options, LoadOptions::blocked);
        options = question.start.clone().into_iter().fold(options, LoadOptions::start);
        options = question.door.clone().into_iter().fold(options, LoadOptions::door);
        options = question.piece.into_iter().fold(options, LoadOptions::piece);
        options = self.gift_rule().into_iter().fold(options, LoadOptions::gift_rule);
        options = match question.k {
            Some(Pieces::Exactly(k)) => options.k(k),
            // This refuses other puzzles than rooks. `complete` gives the real number.
            Some(Pieces::Most) if self.gift_rule().is_none() => options.k(0),
            _ => options,
        };
        match question.steps {
            Some(Steps::Exactly(steps)) => options.steps(steps),
            Some(Steps::Within(least, most)) => options.step_range((least, most)),
            Some(Steps::Full) => options.through_every_cell(),
            None => options,
        }
    }

    /// Works out `--k max`, which is part of the question but needs a solver.
    #[inline]
    pub fn resolve_k_max(&self, case: &mut Case, budget: &Budget) -> Result<(), Stop> {
        if let (Some(Pieces::Most), Case::Rooks(rooks)) = (self.question.k, &*case)
            && rooks.gift_rule().is_none()
        {
            let most = rooks.most_pieces(&with_free_choice(budget))?;
            *case = Case::Rooks(rooks.clone().with_k(most));
        }
        Ok(())
    }

    fn gift_rule(&self) -> Option<GiftRule> {
        let Question { no_mutual, one_chain, .. } = self.question;
        one_chain.then_some(GiftRule::OneChain).or(no_mutual.then_some(GiftRule::NoMutual))
    }
}

pub fn puzzle_parser() -> impl TypedValueParser<Value = PuzzleKind> {
    PossibleValuesParser::new(["jigsaw", "maze", "rooks"])
        .try_map(|name| PuzzleKind::from_name(&name).ok_or("no such puzzle"))
}

fn piece_parser() -> impl TypedValueParser<Value = Piece> {
    PossibleValuesParser::new(["rook", "queen"])
        .map(|name| if name == "queen" { Piece::Queen } else { Piece::Rook })
}

fn form_parser() -> impl TypedValueParser<Value = Form> {
    PossibleValuesParser::new(Form::ALL.iter().map(|form| form.name()))
        .try_map(|name| Form::from_name(&name).ok_or("no such form"))
}

fn names_parser() -> impl TypedValueParser<Value = NamedLines> {
    PossibleValuesParser::new(["both", "rows", "columns", "none"])
        .try_map(|name| NamedLines::from_name(&name).ok_or("no such choice"))
}

fn parse_steps(text: &str) -> Result<Steps, &'static str> {
    const EXPECTED: &str = "expected a number, a range such as 10..20, ..20 or 10.., or `full`";
    let end = |text: &str| match text.trim() {
        "" => Ok(Bound::Unbounded),
        number => number.parse().map(Bound::Included).map_err(|_| EXPECTED),
    };
    match text.split_once("..").map(|(least, most)| Ok((end(least)?, end(most)?))).transpose()? {
        Some((Bound::Included(least), Bound::Included(most))) if least > most => {
            Err("the range is empty; expected the lower end first")
        }
        Some((least, most)) => Ok(Steps::Within(least, most)),
        None if text.eq_ignore_ascii_case("full") => Ok(Steps::Full),
        None => text.parse().map(Steps::Exactly).map_err(|_| EXPECTED),
    }
}

fn parse_pieces(text: &str) -> Result<Pieces, &'static str> {
    match text.eq_ignore_ascii_case("max") {
        true => Ok(Pieces::Most),
        false => text.parse().map(Pieces::Exactly).map_err(|_| "expected a number, or `max`"),
    }
}
