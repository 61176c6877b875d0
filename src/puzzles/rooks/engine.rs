//! Where each question about a rooks puzzle enters.

use dashu_int::UBig;

use super::count::{self as methods, word};
use super::list::Placements;
use super::sample::{self, Samples};
use super::{Rooks, check, plan, reason, reduce};
use crate::base::budget::Meter;
use crate::base::number::terms::Sizes;
use crate::base::random::Rng;
use crate::engine::puzzle::vouch;
use crate::engine::{Empty, Part, Question, Share, Stream};
use crate::graph::bipartite::Matching;
use crate::{Answer, Cell, Counts, Reason, Stop};

impl Rooks {
    /// Up to k rooks. Where k rooks do not fit, neither do k queens.
    pub(crate) fn matching(&self, meter: &Meter) -> Result<Matching, Stop> {
        let matching = Matching::up_to(self.k, &self.usable, meter)?;
        meter.explain(|| format!("a matching of rows with columns places {} rooks", matching.size));
        Ok(matching)
    }
}

impl Rooks {
    pub(crate) const METHODS: &'static [&'static str] = &[
        word::NAME,
        methods::small_k::NAME,
        methods::twins::NAME,
        methods::subset::NAME,
        methods::frontier::NAME,
        methods::frontier::FULL_NAME,
        methods::permanent::NAME,
        methods::ryser::NAME,
        reduce::COMPLEMENT,
        sample::REJECTION,
    ];

    #[inline]
    pub(crate) fn fault(&self, solution: &Vec<Cell>) -> Option<Reason> {
        check::fault(self, solution)
    }

    pub(crate) fn find(&self, meter: &Meter) -> Result<Answer<Vec<Cell>>, Stop> {
        let matching = self.matching(meter)?;
        if matching.size < self.k {
            let cover = matching.cover(&self.usable, meter)?;
            return reason::too_few_lines(&self.usable, self.k, cover).map(Answer::No);
        }
        Ok(Answer::Yes(matching.cells()))
    }

    pub(crate) fn exists(&self, meter: &Meter) -> Result<bool, Stop> {
        let answer = self.find(meter)?;
        answer.solution().map_or(Ok(false), |placement| vouch(self, placement).map(|()| true))
    }

    pub(crate) fn count_exact(&self, meter: &Meter) -> Result<UBig, Stop> {
        if word::fits(&self.usable) && meter.allows(word::NAME) && !meter.is_recount() {
            meter.explain(|| format!("the board fits in a machine word: running {}", word::NAME));
            meter.record(word::NAME);
            return Ok(word::counts(&self.usable).get(self.k).map_or(UBig::ZERO, |&n| n.into()));
        }
        Ok(plan::count(&self.usable, Sizes::only(self.k), meter)?.get(self.k))
    }

    pub(crate) fn count_by_size(&self, meter: &Meter) -> Result<Counts, Stop> {
        Ok(Counts::from_terms(plan::count(&self.usable, Sizes::ALL, meter)?.into_pairs()))
    }

    pub(crate) fn count_any_size(&self, meter: &Meter) -> Result<UBig, Stop> {
        Ok(plan::count(&self.usable, Sizes::TOTAL, meter)?.counts.into_iter().sum())
    }

    pub(crate) fn share(
        &self,
        question: Question,
        part: Part,
        meter: &Meter,
    ) -> Result<Option<Share>, Stop> {
        let sizes = match question {
            Question::Count => Sizes::only(self.k),
            Question::All => Sizes::ALL,
            Question::Total => Sizes::TOTAL,
        };
        plan::share(&self.usable, sizes, question, part, meter)
    }

    pub(crate) fn enumerate(&self, meter: &Meter) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
        let matching = self.matching(meter)?;
        if matching.size < self.k {
            return Ok(Box::new(Empty));
        }
        Ok(Box::new(Placements::new(&self.usable, matching, meter)))
    }

    pub(crate) fn draw(
        &self,
        rng: Rng,
        meter: &crate::engine::Planner,
    ) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
        if self.matching(meter)?.size < self.k {
            return Ok(Box::new(Empty));
        }
        Ok(Box::new(Samples::new(&self.usable, self.k, rng, meter)))
    }
}

use crate::engine::{Solver, Tally};

pub(crate) static SOLVER: Solver<Rooks, Vec<Cell>> = Solver {
    methods: |_| Rooks::METHODS.to_vec(),
    check: |p, s| p.fault(s),
    solve: |p, planner| p.find(planner),
    exists: |p, planner| p.exists(planner),
    count: |p, question, planner| {
        Ok(match question {
            Question::Count => Tally::one(p.count_exact(planner)?),
            Question::All => Tally::BySize(p.count_by_size(planner)?),
            Question::Total => Tally::one(p.count_any_size(planner)?),
        })
    },
    share: |p, question, part, planner| p.share(question, part, planner),
    list: |p, planner| p.enumerate(planner),
    sample: |p, rng, planner| p.draw(rng, planner),
};
