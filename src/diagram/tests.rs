use std::collections::BTreeMap;

use bytemuck::cast_slice;
use dashu_int::UBig;

use super::crossing::{Direction, Run};
use super::evaluate::Evaluator;
use super::layers::Layer;
use super::values::{Layout, ValueKind};
use super::*;
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::base::random::Rng;
use crate::base::vector::Vector;

/// The length of each choice, and for each state its next states with their choices.
type ListedLayer = ([u32; CHOICES], Vec<Vec<(u128, u8)>>);

/// A model given by tables.
struct Listed(Vec<ListedLayer>);

impl Model for Listed {
    fn layers(&self) -> usize {
        self.0.len()
    }

    fn root(&self) -> u128 {
        0
    }

    fn lengths(&self, layer: usize) -> [u32; CHOICES] {
        self.0[layer].0
    }

    fn is_promising(&self, _: usize, _: u128, so_far: Sizes<u32>, wanted: Sizes<u32>) -> bool {
        so_far.low <= wanted.high
    }

    fn successors(&self, layer: usize, state: u128, mut emit: impl FnMut(u128, u8)) {
        self.0[layer].1[state as usize].iter().for_each(|&(next, choice)| emit(next, choice));
    }
}

impl Listed {
    fn random(rng: &mut Rng, layers: usize, percent_of_arcs: u8) -> Listed {
        let (states, stride) = (1 + rng.below(4), 1 + rng.below(4));
        let mut layer = |is_last: bool| {
            let lengths = std::array::from_fn(|_| (stride * rng.below(4)) as u32);
            let mut arcs = vec![Vec::new(); states];
            for (state, choice) in (0..states).flat_map(|state| (0..3).map(move |c| (state, c))) {
                if rng.percent(percent_of_arcs.into()) {
                    arcs[state].push((if is_last { 0 } else { rng.below(states) as u128 }, choice));
                }
            }
            (lengths, arcs)
        };
        Listed((1..=layers).map(|depth| layer(depth == layers)).collect())
    }

    /// The choices of every path of a `wanted` length, by length and in order.
    fn paths(&self, wanted: Sizes<u32>) -> BTreeMap<u32, Vec<Vec<u8>>> {
        let mut partial = vec![(0, 0, Vec::new())];
        for (lengths, arcs) in &self.0 {
            let extend = |(state, length, choices): &(usize, u32, Vec<u8>)| -> Vec<_> {
                let follow = |&(next, choice): &(u128, u8)| {
                    let length = length + lengths[usize::from(choice)];
                    (next as usize, length, [choices, &[choice][..]].concat())
                };
                arcs[*state].iter().map(follow).collect()
            };
            partial = partial.iter().flat_map(extend).collect();
        }
        let mut paths = BTreeMap::<u32, Vec<_>>::new();
        partial
            .into_iter()
            .for_each(|(_, length, path)| paths.entry(length).or_default().push(path));
        paths.retain(|length, _| (wanted.low..=wanted.high).contains(length));
        paths
    }

    fn diagram(&self, wanted: Sizes<u32>) -> Diagram {
        Diagram::build(self, wanted, u64::MAX, &Meter::unlimited()).unwrap().unwrap()
    }
}

fn small_cases(seed: u64) -> impl Iterator<Item = (Listed, Sizes<u32>)> {
    let mut rng = Rng::new(seed);
    (0..400).map(move |case| {
        let (layers, low) = (rng.below(8), rng.below(20) as u32);
        let some = Sizes::between(low, low + rng.below(12) as u32);
        (Listed::random(&mut rng, layers, 75), if case % 3 == 0 { Sizes::ALL } else { some })
    })
}

/// For each layer, the pairs of forward and backward value.
fn both_ways<K: ValueKind + Clone, T>(
    diagram: &Diagram,
    kind: K,
    read: impl Fn(&values::Values<K>, usize) -> T,
) -> Vec<Vec<(T, T)>> {
    let [forward, backward] = [Direction::Forward, Direction::Backward].map(|direction| {
        let (meter, mut layers) = (Meter::unlimited(), BTreeMap::<usize, Vec<T>>::new());
        let evaluator = Evaluator::new(diagram, kind.clone(), &meter);
        let ended = evaluator.run_visiting(direction, |depth, values| {
            layers.insert(depth, (0..values.count).map(|place| read(values, place)).collect());
            Ok(())
        });
        assert!(ended.is_ok() && layers.len() == diagram.depth() + 1);
        layers.into_values()
    });
    forward.zip(backward).map(|(ahead, back)| ahead.into_iter().zip(back).collect()).collect()
}

fn assert_every_layer_gives(diagram: &Diagram, total: &UBig) {
    for layer in both_ways(diagram, ExactCounts, |counts, place| counts.get(place)) {
        assert_eq!(&layer.iter().map(|(ahead, back)| ahead * back).sum::<UBig>(), total);
    }
}

#[test]
fn forward_times_backward_over_any_layer_is_the_total() {
    for (model, wanted) in small_cases(1) {
        let total: usize = model.paths(wanted).values().map(Vec::len).sum();
        assert_every_layer_gives(&model.diagram(wanted), &total.into());
    }
}

#[test]
fn counts_of_many_words_carry_in_both_directions() {
    let mut rng = Rng::new(2);
    for _ in 0..3 {
        let diagram = Listed::random(&mut rng, 100, 100).diagram(Sizes::ALL);
        assert_every_layer_gives(&diagram, &UBig::from(3u8).pow(100));
    }
}

#[test]
fn a_bit_is_set_where_the_count_is_positive() {
    let long = (Listed::random(&mut Rng::new(3), 60, 90), Sizes::ALL);
    for (model, wanted) in small_cases(3).chain([long]) {
        let diagram = model.diagram(wanted);
        let bits = both_ways(&diagram, LengthSets, |set, place| set.words().bit(place));
        assert_eq!(bits, both_ways(&diagram, ExactCounts, |all, place| !all.get(place).is_zero()));
    }
}

/// The sum of three to the length of each path, modulo `2^64`.
#[derive(Clone)]
struct PowersOfThree([u64; CHOICES]);

impl ValueKind for PowersOfThree {
    type Word = u64;
    type Format = ();
    const LAYOUT: Layout = Layout::WordByState;
    const FIRST_FORMAT: () = ();

    fn words((): (), values: usize) -> usize {
        values
    }

    fn set_one(words: &mut [u64], place: usize) {
        words[place] = 1;
    }

    fn weigh(&mut self, lengths: &[u32; CHOICES]) {
        self.0 = lengths.map(|length| 3u64.pow(length));
    }

    fn add(&self, _: impl Vector, (): (), sums: &mut [u64], terms: &[u64], run: Run) {
        let term = terms[run.term].wrapping_mul(self.0[usize::from(run.choice)]);
        sums[run.sum] = sums[run.sum].wrapping_add(term);
    }
}

#[test]
fn weights_multiply_along_a_path_in_both_directions() {
    for (model, _) in small_cases(4) {
        let weight = |(length, paths): (u32, Vec<_>)| {
            3u64.wrapping_pow(length).wrapping_mul(paths.len() as u64)
        };
        let total = model.paths(Sizes::ALL).into_iter().map(weight).fold(0, u64::wrapping_add);
        let (diagram, kind) = (model.diagram(Sizes::ALL), PowersOfThree([0; CHOICES]));
        for layer in both_ways(&diagram, kind, |sums, place| sums.words()[place]) {
            let products = layer.iter().map(|(ahead, back)| ahead.wrapping_mul(*back));
            assert_eq!(products.fold(0, u64::wrapping_add), total);
        }
    }
}

#[test]
fn counts_lengths_and_ranks_match_brute_force() {
    let meter = Meter::unlimited();
    for (model, wanted) in small_cases(5) {
        let paths = model.paths(wanted);
        let mut counts = model.diagram(wanted).counts(&meter).unwrap();
        counts.retain(|(_, count)| !count.is_zero());
        assert!(counts.into_iter().eq(paths.iter().map(|(&l, all)| (l, all.len().into()))));
        for most_bytes in [0, usize::MAX] {
            let sets = Completions::new(model.diagram(wanted), LengthSets, most_bytes, &meter);
            let ranked = Completions::new(model.diagram(wanted), ExactCounts, most_bytes, &meter);
            let (sets, ranked) = (sets.unwrap(), ranked.unwrap());
            assert!(sets.lengths().eq(paths.keys().copied()));
            for (&length, paths) in &paths {
                assert_eq!(sets.first_path(length).unwrap(), paths[0]);
                let ranks = (0..paths.len()).map(|rank| PathRank { length, rank: rank.into() });
                assert_eq!(&ranked.unrank(ranks.collect()).unwrap(), paths);
            }
        }
    }
}

/// The weight of the paths that take each choice of each layer.
#[derive(Debug, Default, PartialEq)]
struct ByChoice(BTreeMap<(usize, u32), UBig>);

impl Labelling for ByChoice {
    fn labels(&self) -> usize {
        CHOICES
    }

    fn label(&self, _: u32, choice: u8) -> Option<u32> {
        Some(choice.into())
    }

    fn credit(&mut self, depth: usize, choice: u32, weight: UBig) -> Result<(), crate::Stop> {
        if !weight.is_zero() {
            *self.0.entry((depth, choice)).or_default() += weight;
        }
        Ok(())
    }
}

#[test]
fn marginals_match_brute_force() {
    // Three layers fan out to 4096 states, more than a word can add up without a carry.
    let fan = |states: u128| {
        (0..states).map(|s| (0..16).map(|c| (16 * s + c, c as u8)).collect()).collect()
    };
    let lengths = std::array::from_fn(|choice| choice as u32 % 2);
    let joins = vec![vec![(0, 0), (0, 2)]; 4096];
    let arcs = [fan(1), fan(16), fan(256), joins, vec![vec![(0, 0), (0, 1)]]];
    let funnel = Listed(arcs.into_iter().map(|arcs| (lengths, arcs)).collect());
    let weight = |length: u32| (UBig::ONE << (2 * DIGIT_BITS)) - (length + 1);
    for (model, wanted) in small_cases(9).chain([(funnel, Sizes::ALL)]) {
        let (mut expected, mut found) = <(ByChoice, ByChoice)>::default();
        for (length, paths) in model.paths(wanted) {
            for (depth, &choice) in paths.iter().flat_map(|path| path.iter().enumerate()) {
                expected.credit(depth, choice.into(), weight(length)).unwrap();
            }
        }
        model.diagram(wanted).marginals(weight, &mut found, &Meter::unlimited()).unwrap();
        assert_eq!(found, expected);
    }
}

#[test]
fn stretches_on_threads_build_the_same_diagram() {
    let tables = |diagram: &Diagram| {
        let of_layer = |Layer { arcs, windows, .. }: &Layer| {
            let words = [&arcs.starts, cast_slice(&arcs.all), cast_slice(windows)];
            (words.map(<[u32]>::to_vec), arcs.most)
        };
        (Vec::from_iter(diagram.layers.iter().map(of_layer)), diagram.stride_bits)
    };
    let mut rng = Rng::new(9);
    // With many states, a shard holds several.
    let mut wide_layer = |next: usize| {
        let mut arcs = |_| Vec::from_iter((0..4).map(|choice| (rng.below(next) as u128, choice)));
        (std::array::from_fn(|choice| 2 * choice as u32), Vec::from_iter((0..500).map(&mut arcs)))
    };
    let wide = Listed([500, 500, 500, 500, 500, 300, 500, 1].map(&mut wide_layer).into());
    let meter = Meter::start(&crate::Budget::new().threads(2));
    let small = small_cases(9).take(60).zip([1, 2, 3].into_iter().cycle());
    for ((model, wanted), length) in small.chain([((wide, Sizes::between(10, 30)), 37)]) {
        let shared = Diagram::build_in_stretches(&model, wanted, u64::MAX, |_| length, &meter);
        assert_eq!(tables(&shared.unwrap().unwrap()), tables(&model.diagram(wanted)));
    }
}
