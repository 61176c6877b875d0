//! Simulated annealing over the textures of a [`Mosaic`] and the labels of its zones.
//!
//! The *misfit* is the sum of the squared differences between the fourth roots of the counts and
//! those of the heap. It minds a wrong kind far more than a wrong amount, which a walk can mend.

use super::layout::{MOST_TEXTURES, Mosaic};
use super::partition::{Partition, Site};
use super::texture::{Periods, Texture};
use crate::Stop;
use crate::base::budget::{Buffer, Meter};
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::CLASSES;
use crate::puzzles::jigsaw::solve::local::goal::{Classes, Goal, PerClass, each_of};
use crate::puzzles::jigsaw::solve::local::walk::is_accepted;
use crate::puzzles::jigsaw::solve::local::work::NANOSECONDS_PER_WORK;

const SWEEPS: usize = 60;
/// The first temperature for each cell along the side, as the misfit of an area grows with that.
const FIRST_TEMPERATURE_PER_SIDE: f32 = 0.03;
/// Textures no longer change below this temperature, and amounts no longer below the last.
const TEXTURES_FROZEN: f32 = 0.05;
const LAST_TEMPERATURE: f32 = 0.001;
/// Too few pieces of a class count this much less than too many: a walk adds flaws more easily
/// than it removes them.
const SHORTAGE_WEIGHT: f32 = 0.5;
/// A move relabels up to 2^k neighbouring contours, for k up to this.
const RUN_SCALES: u32 = 5;

const WORK_PER_STEP: u64 = 10;
const SITES_PER_WORK: u64 = 2;

/// The sites of a partition, and which of them each zone has a part in.
pub(super) struct Survey {
    partition: Partition,
    periods: Periods,
    sites: Buffer<(Site, i32)>,
    by_zone: Vec<Buffer<(Site, i32)>>,
}

impl Survey {
    pub(super) fn new(
        heap: &Heap,
        partition: Partition,
        periods: Periods,
        meter: &Meter,
    ) -> Result<Survey, Stop> {
        let sites = partition.sites(heap, periods, meter)?;
        let zones = sites.last().map_or(0, |(site, _)| usize::from(site.zones[0]) + 1);
        let mut by_zone: Vec<_> = (0..zones).map(|_| meter.buffer()).collect();
        for &(site, copies) in sites.iter() {
            for (index, zone) in site.zones.iter().enumerate() {
                if !site.zones[..index].contains(zone) {
                    by_zone[usize::from(*zone)].push((site, copies))?;
                }
            }
        }
        Ok(Survey { partition, periods, sites, by_zone })
    }
}

/// Cools a mosaic of these textures once. Returns the best that it met, and the work done.
pub(super) fn anneal(
    survey: &Survey,
    textures: Vec<Texture>,
    goal: &Goal,
    rng: &mut Rng,
    meter: &Meter,
) -> Result<(Mosaic, u64), Stop> {
    let labels = vec![0; survey.by_zone.len()];
    let mosaic = Mosaic {
        partition: survey.partition,
        periods: survey.periods,
        textures,
        labels,
        misfit: 0.0,
    };
    let mut tally = Tally::new(goal);
    for &(site, copies) in survey.sites.iter() {
        tally.add(goal.class(mosaic.kind([0; 3], site)), copies);
    }
    tally.commit();
    let mut best = Mosaic { misfit: tally.misfit(), ..mosaic.clone() };
    let mut annealer =
        Annealer { survey, goal, mosaic, tally, merged: Vec::new(), slots: Vec::new(), work: 0 };

    let scale = (goal.wanted.iter().sum::<i32>() as f32 + 1.0).sqrt();
    let (first, last) = (FIRST_TEMPERATURE_PER_SIDE * scale, LAST_TEMPERATURE);
    let cooling = libm::powf(last / first, 1.0 / SWEEPS as f32);
    let (mut temperature, mut ticker) = (first, meter.ticker());
    for _ in 0..SWEEPS {
        let before = annealer.work;
        if temperature > TEXTURES_FROZEN {
            annealer.vary_textures(temperature, rng);
        }
        annealer.vary_labels(temperature, rng);
        annealer.mosaic.misfit = annealer.tally.misfit();
        if annealer.mosaic.misfit < best.misfit {
            best = annealer.mosaic.clone();
        }
        temperature *= cooling;
        ticker.tick((annealer.work - before) * NANOSECONDS_PER_WORK)?;
    }
    Ok((best, annealer.work))
}

struct Annealer<'a> {
    survey: &'a Survey,
    goal: &'a Goal,
    mosaic: Mosaic,
    tally: Tally,
    /// One site for all that have the same labels, phase and flats, with those labels.
    merged: Vec<([usize; 3], Site, i32)>,
    /// For each combination of those, its position in `merged` counted from 1, or else 0.
    slots: Vec<u16>,
    work: u64,
}

impl Annealer<'_> {
    fn vary_labels(&mut self, temperature: f32, rng: &mut Rng) {
        let textures = self.mosaic.textures.len();
        if textures == 1 {
            return;
        }
        let zones = self.mosaic.labels.len();
        let is_ordered = matches!(self.mosaic.partition, Partition::Contours { .. });
        let mut olds = Vec::new();
        let mut first = 0;
        while first < zones {
            let longest =
                if is_ordered { 1 << rng.bits().trailing_zeros().min(RUN_SCALES) } else { 1 };
            let run = first..zones.min(first + rng.between(1, longest));
            let new =
                (usize::from(self.mosaic.labels[first]) + rng.between(1, textures - 1)) % textures;
            olds.clear();
            olds.extend_from_slice(&self.mosaic.labels[run.clone()]);
            run.clone().for_each(|zone| self.relabel(zone, new as u8));
            if !self.tally.judge(temperature, rng) {
                self.mosaic.labels[run.clone()].copy_from_slice(&olds);
            }
            self.work += WORK_PER_STEP;
            first = run.end;
        }
    }

    /// Also notes the change in the tally.
    fn relabel(&mut self, zone: usize, new: u8) {
        let (old, sites) = (self.mosaic.labels[zone], &self.survey.by_zone[zone]);
        if old == new {
            return;
        }
        for (label, sign) in [(old, -1), (new, 1)] {
            self.mosaic.labels[zone] = label;
            for &(site, copies) in sites.iter() {
                let kind = self.mosaic.kind(self.mosaic.labels_of(site), site);
                self.tally.add(self.goal.class(kind), sign * copies);
            }
        }
        self.work += sites.len() as u64 / SITES_PER_WORK;
    }

    fn vary_textures(&mut self, temperature: f32, rng: &mut Rng) {
        self.merge_sites();
        let (periods, textures) = (self.mosaic.periods, self.mosaic.textures.len());
        for step in 0..textures * (2 + periods.phases()) {
            let label = step % textures;
            let old = self.mosaic.textures[label];
            for (texture, sign) in [(old, -1), (old.mutated(periods, rng), 1)] {
                self.mosaic.textures[label] = texture;
                for &(labels, site, copies) in self.merged.iter().filter(|it| it.0.contains(&label))
                {
                    self.tally.add(self.goal.class(self.mosaic.kind(labels, site)), sign * copies);
                }
            }
            if !self.tally.judge(temperature, rng) {
                self.mosaic.textures[label] = old;
            }
            self.work += 2 * WORK_PER_STEP + self.merged.len() as u64 / SITES_PER_WORK;
        }
    }

    fn merge_sites(&mut self) {
        let slot_of = |labels: [usize; 3], site: Site| {
            let start = usize::from(site.phase) << 4 | usize::from(site.flats);
            labels.into_iter().fold(start, |slot, label| slot * MOST_TEXTURES + label)
        };
        self.slots.resize((self.mosaic.periods.phases() << 4) * MOST_TEXTURES.pow(3), 0);
        for (labels, site, _) in self.merged.drain(..) {
            self.slots[slot_of(labels, site)] = 0;
        }
        for &(site, copies) in self.survey.sites.iter() {
            let labels = self.mosaic.labels_of(site);
            let slot = &mut self.slots[slot_of(labels, site)];
            if *slot == 0 {
                self.merged.push((labels, site, 0));
                *slot = self.merged.len() as u16;
            }
            self.merged[usize::from(*slot) - 1].2 += copies;
        }
        self.work += self.survey.sites.len() as u64 / SITES_PER_WORK;
    }
}

/// The misfit of a board, counted piece by piece.
#[cfg(test)]
pub(super) fn misfit_of(board: &[crate::puzzles::jigsaw::reduce::kind::Kind], goal: &Goal) -> f32 {
    let mut tally = Tally::new(goal);
    board.iter().for_each(|&kind| tally.add(goal.class(kind), 1));
    tally.commit();
    tally.misfit()
}

/// The mosaic's count of each class and its part of the misfit, and a proposed change to them.
struct Tally {
    counts: PerClass<i32>,
    misfits: PerClass<f32>,
    changes: PerClass<i32>,
    touched: Classes,
    wanted_roots: PerClass<f32>,
}

impl Tally {
    fn new(goal: &Goal) -> Tally {
        let wanted_roots = goal.wanted.map(root);
        Tally {
            counts: [0; CLASSES],
            misfits: [0.0; CLASSES],
            changes: [0; CLASSES],
            touched: !0,
            wanted_roots,
        }
    }

    #[inline]
    fn add(&mut self, class: usize, copies: i32) {
        self.changes[class] += copies;
        self.touched |= 1 << class;
    }

    fn misfit(&self) -> f32 {
        self.misfits.iter().sum()
    }

    #[inline]
    fn proposed_misfit(&self, class: usize) -> f32 {
        let excess = root(self.counts[class] + self.changes[class]) - self.wanted_roots[class];
        excess * excess * if excess < 0.0 { SHORTAGE_WEIGHT } else { 1.0 }
    }

    /// Makes the proposed change or drops it, by the Metropolis rule, and says which.
    fn judge(&mut self, temperature: f32, rng: &mut Rng) -> bool {
        let added = |class| self.proposed_misfit(class) - self.misfits[class];
        let stands = is_accepted(each_of(self.touched).map(added).sum::<f32>() / temperature, rng);
        if stands {
            self.commit();
        }
        (self.changes, self.touched) = ([0; CLASSES], 0);
        stands
    }

    fn commit(&mut self) {
        for class in each_of(std::mem::take(&mut self.touched)) {
            self.misfits[class] = self.proposed_misfit(class);
            self.counts[class] += std::mem::take(&mut self.changes[class]);
        }
    }
}

#[inline]
fn root(count: i32) -> f32 {
    (count as f32).sqrt().sqrt()
}
