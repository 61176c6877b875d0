//! Where each column's factor sits in the vectors, such that no partial product overflows.
//!
//! A term is multiplied out as a tree. Vectors of 16 factors are multiplied lane by lane in 16 bits
//! (a stack). Neighbouring lanes are paired into 32 bits, where several stacks may be multiplied
//! (a group). Pairing once more leaves four 64-bit parts for each group. The largest value that
//! each factor can take is known, and a stack or a group grows only while every lane's bound fits.

pub(super) const LANES: usize = 16;
pub(super) const PARTS: usize = 4;
/// A part's absolute value is below `2^PART_BITS`.
pub(super) const PART_BITS: u32 = 60;

const STACK_LIMIT: u64 = i16::MAX as u64;
const GROUP_LIMIT: u64 = (1 << (PART_BITS / 2)) - 1;

pub(super) struct LaneLayout {
    /// For each column, `vector * LANES + lane`.
    pub(super) places: Vec<usize>,
    pub(super) vectors: usize,
    /// The number of vectors in each stack of each group, in the order of the vectors.
    pub(super) groups: Vec<Vec<usize>>,
}

impl LaneLayout {
    /// `bounds` holds the largest absolute value of each column's factor, at most `i16::MAX`.
    pub(super) fn new(bounds: &[usize]) -> LaneLayout {
        let vectors = bounds.len().div_ceil(LANES).max(1);
        let mut largest_first: Vec<usize> = (0..bounds.len()).collect();
        largest_first.sort_by_key(|&column| std::cmp::Reverse(bounds[column]));

        // Dealing the columns back and forth over the pairs of lanes evens out their products.
        let mut places = vec![0; bounds.len()];
        let mut lane_bounds = vec![[1; LANES]; vectors];
        for (rank, column) in largest_first.into_iter().enumerate() {
            let (vector, turn) = (rank / LANES, rank % LANES);
            let turn = if vector % 2 == 0 { turn } else { LANES - 1 - turn };
            let lane = if turn < LANES / 2 { 2 * turn } else { 2 * (LANES - 1 - turn) + 1 };
            places[column] = vector * LANES + lane;
            lane_bounds[vector][lane] = bounds[column].max(1) as u64;
        }

        let stacks = runs(lane_bounds.into_iter().map(|bounds| (1, bounds)), STACK_LIMIT);
        let paired = stacks.into_iter().map(|(vectors, bounds)| {
            let pairs: [u64; LANES / 2] =
                std::array::from_fn(|i| bounds[2 * i] * bounds[2 * i + 1]);
            (vectors.len(), pairs)
        });
        let groups = runs(paired, GROUP_LIMIT).into_iter().map(|(stacks, _)| stacks).collect();
        LaneLayout { places, vectors, groups }
    }
}

/// Cuts items into the longest runs in which every lane's product of bounds is within the limit.
fn runs<const N: usize>(
    items: impl Iterator<Item = (usize, [u64; N])>,
    limit: u64,
) -> Vec<(Vec<usize>, [u64; N])> {
    let mut runs: Vec<(Vec<usize>, [u64; N])> = Vec::new();
    for (item, bounds) in items {
        debug_assert!(bounds.iter().all(|&bound| bound <= limit));
        match runs.last_mut() {
            Some((run, product)) if (0..N).all(|lane| product[lane] * bounds[lane] <= limit) => {
                run.push(item);
                *product = std::array::from_fn(|lane| product[lane] * bounds[lane]);
            }
            _ => runs.push((vec![item], bounds)),
        }
    }
    runs
}
