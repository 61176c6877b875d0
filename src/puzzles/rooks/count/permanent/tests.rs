use super::block::BLOCK;
use super::lanes::{LANES, PART_BITS, PARTS};
use super::total::{CHUNK, NARROW, Total};
use super::*;
use crate::Budget;
use crate::base::vector::{on_every_instruction_set, same_on_every_instruction_set};
use crate::testing::{assert_right_or_stopped, budget};

fn random_board(n: usize, percent: usize, rng: &mut Rng) -> BitGrid {
    BitGrid::from_fn(n, n, |_, _| rng.percent(percent))
}

/// Row by row, over the sets of columns that are taken.
fn by_column_sets(board: &BitGrid) -> UBig {
    let n = board.rows();
    let mut ways = vec![0u128; 1 << n];
    ways[0] = 1;
    for taken in 0..(1usize << n) - 1 {
        for column in board.ones_in_row(taken.count_ones() as usize) {
            if taken >> column & 1 == 0 {
                ways[taken | 1 << column] += ways[taken];
            }
        }
    }
    ways[(1 << n) - 1].into()
}

#[test]
fn every_kernel_and_the_recount_match_the_definition() {
    let (mut rng, meter) = (Rng::new(1), Meter::unlimited());
    for trial in 0..190 {
        let board = random_board(trial % 19, rng.between(10, 100), &mut rng);
        let expected = by_column_sets(&board);
        let usual = same_on_every_instruction_set(|| count(&board, Variant::Usual, &meter));
        assert_eq!(usual, Ok(expected.clone()), "{board:?}");
        assert_eq!(count(&board, Variant::Alternative, &meter), Ok(expected), "{board:?}");
    }
}

#[test]
fn menage_numbers() {
    // OEIS A000179.
    for (n, expected) in [(5, 13u64), (10, 439_792), (20, 312_400_218_671_253_762)] {
        let board = BitGrid::from_fn(n, n, |row, column| column != row && column != (row + 1) % n);
        assert_eq!(count(&board, Variant::Usual, &Meter::unlimited()), Ok(expected.into()));
    }
}

#[test]
fn sparse_boards_of_many_rows_are_pruned() {
    // A tridiagonal board counts the ways to swap neighbours: a Fibonacci number.
    let tridiagonal = BitGrid::from_fn(50, 50, |row, column| row.abs_diff(column) <= 1);
    assert_eq!(
        count(&tridiagonal, Variant::Usual, &Meter::unlimited()),
        Ok(20_365_011_074u64.into())
    );
    let n = LARGEST_PLANNED + 1;
    let diagonal = BitGrid::from_fn(n, n, |row, column| row == column);
    assert_eq!(count(&diagonal, Variant::Usual, &Meter::unlimited()), Ok(UBig::ONE));
}

/// Whole counts of these sizes are out of reach, so single blocks are set against the formula.
#[test]
fn blocks_of_large_boards_match_the_formula() {
    let (mut rng, meter) = (Rng::new(2), Meter::unlimited());
    let mut shapes = std::collections::HashSet::new();
    for (n, percent) in [33, 40, 48, 49, 56, 64, 74].into_iter().flat_map(|n| [(n, 50), (n, 97)]) {
        let board = random_board(n, percent, &mut rng);
        let rows: Vec<usize> = (0..n).collect();
        let offsets = offsets::central(&board, &meter).unwrap();
        let tables = Tables::new(&board, &rows, &offsets, &meter).unwrap();
        shapes.insert((tables.layout.groups.len().min(2), tables.layout.groups[0].len().min(2)));
        let high = n - LOW_ROWS;
        let masks: Vec<u128> = (0..n)
            .map(|column| (0..n).map(|row| u128::from(board.get(row, column)) << row).sum())
            .collect();
        // No row and every row give the largest factors.
        for top in [0, (1 << high) - 1, rng.bits() >> (64 - high)] {
            let term = |low: u128| {
                let subset = u128::from(top) | low << high;
                let factor = |(mask, &offset): (&u128, &usize)| {
                    IBig::from((mask & subset).count_ones()) - offset
                };
                let sign =
                    if (n - subset.count_ones() as usize).is_multiple_of(2) { 1 } else { -1 };
                masks.iter().zip(&offsets).map(factor).product::<IBig>() * sign
            };
            let expected: IBig = (0..BLOCK as u128).map(term).sum();
            on_every_instruction_set(|| {
                let sum = walk::sum_subtrees(&tables, high, &mut [top].into_iter(), &meter);
                assert_eq!(sum, Ok(expected.clone()), "n = {n}, {percent}%, top {top:x}");
            });
        }
    }
    assert!(shapes.is_superset(&[(1, 1), (1, 2), (2, 1)].into()), "{shapes:?}");
}

#[test]
fn lanes_never_hold_more_than_fits() {
    let mut rng = Rng::new(3);
    for _ in 0..500 {
        let largest = 1 << rng.between(0, 13);
        let bounds: Vec<usize> = (0..rng.below(200)).map(|_| rng.between(1, largest)).collect();
        let layout = lanes::LaneLayout::new(&bounds);
        let mut factors = vec![[1u128; LANES]; layout.vectors];
        for (&place, &bound) in layout.places.iter().zip(&bounds) {
            assert_eq!(std::mem::replace(&mut factors.as_flattened_mut()[place], bound as u128), 1);
        }
        let mut factors = factors.into_iter();
        for group in &layout.groups {
            let mut pairs = [1; LANES / 2];
            for &vectors in group {
                let stack: Vec<_> = factors.by_ref().take(vectors).collect();
                for lane in 0..LANES {
                    let product: u128 = stack.iter().map(|vector| vector[lane]).product();
                    assert!(product <= i16::MAX as u128);
                    pairs[lane / 2] *= product;
                }
            }
            assert!(pairs.iter().all(|pair| pair * pair < 1 << PART_BITS));
        }
        assert_eq!(factors.next(), None);
    }
}

#[test]
fn totals_hold_the_largest_parts() {
    let widest = (1 << PART_BITS) - 1;
    for signs in 0..1 << PARTS {
        let term = |positive: i64, negative: i64| -> [i64; PARTS] {
            std::array::from_fn(|part| if signs >> part & 1 == 0 { positive } else { negative })
        };
        let (narrow, wide) = (term(NARROW - 1, -NARROW), term(widest, -widest));
        let mut total = Total::default();
        total.add_narrow(&[narrow; CHUNK]);
        total.add_wide(&[wide; CHUNK]);
        let exact = |term: [i64; PARTS]| term.into_iter().map(IBig::from).product::<IBig>();
        assert_eq!(total.finish(), (exact(narrow) + exact(wide)) * CHUNK);
    }
}

#[test]
fn shares_add_up_on_any_number_of_threads() {
    let mut rng = Rng::new(4);
    let (one, three) = (Meter::unlimited(), Meter::start(&Budget::new().threads(3)));
    for (n, of) in [(0, 2), (6, 3), (14, 20), (22, 7), (27, 2)] {
        let board = random_board(n, 55, &mut rng);
        let shares = |meter| -> Vec<Share> {
            (0..of).map(|index| share(&board, ShareIndex { index, of }, meter).unwrap()).collect()
        };
        let all = shares(&one);
        assert_eq!(all, shares(&three));
        assert!(all.iter().all(|share| share.plan == all[0].plan));
        assert_eq!(
            Share::merge(&all),
            Some(vec![(0, count(&board, Variant::Usual, &one).unwrap())])
        );
    }
}

#[test]
fn a_recount_of_a_symmetric_board_adds_other_terms() {
    let board = BitGrid::from_fn(20, 20, |row, column| (row + column) % 3 != 0);
    let meter = Meter::unlimited();
    let offsets = |variant| PermanentPlan::new(&board, 1, variant, &meter).unwrap().offsets;
    assert_ne!(offsets(Variant::Usual), offsets(Variant::Alternative));
}

#[test]
fn stops_anywhere() {
    let board = random_board(22, 60, &mut Rng::new(5));
    assert_right_or_stopped(&budget(), |budget| {
        count(&board, Variant::Usual, &Meter::start(budget))
    });
}

/// As for the count, single blocks stand in for boards whose terms need several stacks or groups.
#[test]
fn every_kernel_gives_the_derivative_of_a_block() {
    let (mut rng, meter) = (Rng::new(7), Meter::unlimited());
    for (n, percent) in [(13, 40), (35, 50), (50, 97), (66, 97)] {
        let board = random_board(n, percent, &mut rng);
        let (rows, offsets) = (Vec::from_iter(0..n), offsets::central(&board, &meter).unwrap());
        let tables = Tables::new(&board, &rows, &offsets, &meter).unwrap();
        let (depth, top) = (n - LOW_ROWS, 0x5555_5555_5555_5555 % (1 << (n - LOW_ROWS)));
        let sums = same_on_every_instruction_set(|| {
            gradient::fastest::<4>(&tables, depth, &mut [top].into_iter(), &meter).unwrap()
        });

        let cells = [(0, 3), (n - 1, n - 1), (depth + 2, n / 2)];
        let mut expected = [IBig::ZERO; 3];
        for subset in (0..BLOCK as u128).map(|low| low << depth | u128::from(top)) {
            let mut factors = Vec::from_iter(offsets.iter().map(|&offset| -(offset as i64)));
            for row in (0..n).filter(|row| subset >> row & 1 == 1) {
                board.ones_in_row(row).for_each(|column| factors[column] += 1);
            }
            let sign = IBig::from(-1).pow(n - subset.count_ones() as usize);
            for (sum, (row, column)) in expected.iter_mut().zip(cells) {
                let others = (0..n).filter(|&other| other != column).map(|other| factors[other]);
                *sum +=
                    others.fold(&sign * (subset >> row & 1), |product, factor| product * factor);
            }
        }
        assert!(expected.iter().any(|sum| !sum.is_zero()));
        for (sum, (row, column)) in expected.into_iter().zip(cells) {
            let residue = crate::base::number::modular::natural(sum, Some(&(UBig::ONE << 256)));
            assert_eq!(Some(sums[row * n + column].into_big()), residue, "{n}: {row}, {column}");
        }
    }
}
