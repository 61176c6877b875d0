//! Where each question about a rooks puzzle enters.

use dashu_int::UBig;

use super::list::Placements;
use super::matching::Matching;
use super::methods::{self, word};
use super::sample::{self, Samples};
use super::terms::Sizes;
use super::{Piece, Rooks, check, plan, queens, reason, structure};
use crate::budget::Meter;
use crate::engine::{Empty, Engine, Part, Question, Share, Stream};
use crate::puzzle::vouch;
use crate::random::Rng;
use crate::{Answer, Cell, Counts, Puzzle, Reason, Stop};

impl Puzzle for Rooks {
    type Solution = Vec<Cell>;
}

impl Rooks {
    /// Up to k rooks. Where k rooks do not fit, neither do k queens.
    fn matching(&self, meter: &Meter) -> Result<Matching, Stop> {
        let matching = Matching::up_to(self.k, &self.usable, meter)?;
        meter.explain(|| format!("a matching of rows with columns places {} rooks", matching.size));
        Ok(matching)
    }
}

impl Engine<Vec<Cell>> for Rooks {
    const METHODS: &'static [&'static str] = &[
        word::NAME,
        methods::small_k::NAME,
        methods::twins::NAME,
        methods::subset::NAME,
        methods::frontier::NAME,
        methods::frontier::FULL_NAME,
        methods::permanent::NAME,
        methods::ryser::NAME,
        structure::COMPLEMENT,
        sample::REJECTION,
        queens::METHODS[0],
        queens::METHODS[1],
    ];

    #[inline]
    fn fault(&self, solution: &Vec<Cell>) -> Option<Reason> {
        check::fault(self, solution)
    }

    fn find(&self, meter: &Meter) -> Result<Answer<Vec<Cell>>, Stop> {
        let matching = self.matching(meter)?;
        if matching.size < self.k {
            let cover = matching.cover(&self.usable, meter)?;
            return reason::too_few_lines(&self.usable, self.k, cover).map(Answer::No);
        }
        match self.piece {
            Piece::Rook => Ok(Answer::Yes(matching.cells())),
            Piece::Queen => queens::find(&self.usable, self.k, meter),
        }
    }

    fn exists(&self, meter: &Meter) -> Result<bool, Stop> {
        let answer = self.find(meter)?;
        answer.solution().map_or(Ok(false), |placement| vouch(self, placement).map(|()| true))
    }

    fn count_exact(&self, meter: &Meter) -> Result<UBig, Stop> {
        if self.piece == Piece::Queen {
            return queens::count(&self.usable, self.k, meter);
        }
        if word::fits(&self.usable) && meter.allows(word::NAME) && !meter.is_recount() {
            meter.explain(|| format!("the board fits in a machine word: running {}", word::NAME));
            meter.record(word::NAME);
            return Ok(word::counts(&self.usable).get(self.k).map_or(UBig::ZERO, |&n| n.into()));
        }
        Ok(plan::count(&self.usable, Sizes::only(self.k), meter)?.get(self.k))
    }

    fn count_by_size(&self, meter: &Meter) -> Result<Counts, Stop> {
        if self.piece == Piece::Queen {
            return queens::count_by_size(&self.usable, meter);
        }
        Ok(Counts::from_terms(plan::count(&self.usable, Sizes::ALL, meter)?.into_pairs()))
    }

    fn count_any_size(&self, meter: &Meter) -> Result<UBig, Stop> {
        if self.piece == Piece::Queen {
            return Ok(self.count_by_size(meter)?.total().0);
        }
        Ok(plan::count(&self.usable, Sizes::TOTAL, meter)?.counts.into_iter().sum())
    }

    fn share(&self, question: Question, part: Part, meter: &Meter) -> Result<Option<Share>, Stop> {
        if self.piece == Piece::Queen {
            return queens::share(&self.usable, self.k, question, part, meter);
        }
        let sizes = match question {
            Question::Count => Sizes::only(self.k),
            Question::All => Sizes::ALL,
            Question::Total => Sizes::TOTAL,
        };
        plan::share(&self.usable, sizes, question, part, meter)
    }

    fn enumerate(&self, meter: &Meter) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
        let matching = self.matching(meter)?;
        match self.piece {
            _ if matching.size < self.k => Ok(Box::new(Empty)),
            Piece::Rook => Ok(Box::new(Placements::new(&self.usable, matching, meter))),
            Piece::Queen => queens::enumerate(&self.usable, self.k, meter),
        }
    }

    fn draw(&self, rng: Rng, meter: &Meter) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
        match self.piece {
            _ if self.matching(meter)?.size < self.k => Ok(Box::new(Empty)),
            Piece::Rook => Ok(Box::new(Samples::new(&self.usable, self.k, rng, meter))),
            Piece::Queen => queens::draw(&self.usable, self.k, rng, meter),
        }
    }
}
