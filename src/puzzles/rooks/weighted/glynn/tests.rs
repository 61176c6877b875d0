//! Glynn's formula against the expansion by subsets, in exact arithmetic.

use dashu_int::IBig;

use super::*;
use crate::base::budget::{Budget, Meter};
use crate::base::random::Rng;
use crate::base::vector::on_every_instruction_set;
use crate::engine::{ShareIndex, Variant};

/// A Gaussian integer.
type Exact = [IBig; 2];

/// Expands row by row, and remembers the minor of each set of columns.
fn expand(n: usize, entries: &[Exact]) -> Exact {
    let mut minors = vec![Exact::default(); 1 << n];
    minors[0][0] = IBig::ONE;
    for set in 1..1usize << n {
        let row = set.count_ones() as usize - 1;
        for column in (0..n).filter(|column| set >> column & 1 == 1) {
            let ([a, b], [c, d]) = (&entries[row * n + column], &minors[set ^ 1 << column]);
            let (real, imaginary) = (a * c - b * d, a * d + b * c);
            minors[set][0] += real;
            minors[set][1] += imaginary;
        }
    }
    minors.pop().unwrap()
}

fn expand_whole(n: usize, entries: &[IBig]) -> IBig {
    let entries: Vec<Exact> = entries.iter().map(|entry| [entry.clone(), IBig::ZERO]).collect();
    let [real, _] = expand(n, &entries);
    real
}

fn minor<T: Clone>(n: usize, entries: &[T], cell: usize) -> Vec<T> {
    let kept = (0..n * n).filter(|other| other / n != cell / n && other % n != cell % n);
    kept.map(|other| entries[other].clone()).collect()
}

/// A double as a whole number and a power of two.
fn dyadic(value: f64) -> (IBig, i64) {
    let (fraction, exponent) = libm::frexp(value);
    (IBig::from((fraction * (1u64 << 53) as f64) as i64), i64::from(exponent) - 53)
}

/// The exact permanent of doubles, and the power of two that multiplies it.
fn expand_doubles(n: usize, entries: &[[f64; 2]]) -> (Exact, i64) {
    let unit = entries.as_flattened().iter().map(|&part| dyadic(part).1).min().unwrap_or(0);
    let whole = |part| dyadic(part).0 << (dyadic(part).1 - unit) as usize;
    let entries: Vec<Exact> = entries.iter().map(|entry| entry.map(whole)).collect();
    (expand(n, &entries), unit * n as i64)
}

fn assert_within(found: Rounded<[f64; 2]>, (truth, unit): &(Exact, i64)) {
    assert!(found.value.iter().all(|part| part.is_finite()) && found.error.is_finite());
    let parts = [found.value[0], found.value[1], found.error].map(dyadic);
    let least = parts.iter().map(|part| part.1 + found.exponent).min().unwrap().min(*unit);
    let [real, imaginary, error] =
        parts.map(|(whole, power)| whole << (power + found.exponent - least) as usize);
    let miss = |found: IBig, truth: &IBig| (found - (truth << (unit - least) as usize)).pow(2);
    assert!(miss(real, &truth[0]) + miss(imaginary, &truth[1]) <= error.pow(2), "{found:?}");
}

fn in_plane(Rounded { value, error, exponent }: Rounded<f64>) -> Rounded<[f64; 2]> {
    Rounded { value: [value, 0.0], error, exponent }
}

fn uniform(rng: &mut Rng) -> f64 {
    (rng.bits() >> 1) as f64 / (1u64 << 63) as f64
}

const KINDS_OF_DOUBLES: usize = 8;

fn double(kind: usize, rng: &mut Rng) -> f64 {
    let sign = if rng.percent(50) { -1.0 } else { 1.0 };
    let decades = |rng: &mut Rng, most: f64| 10f64.powf((2.0 * uniform(rng) - 1.0) * most);
    match kind {
        0 => uniform(rng),
        1 => sign * uniform(rng),
        2 => decades(rng, 30.0),
        3 => sign * decades(rng, 30.0),
        4 => sign * (1.0 + uniform(rng) * 1e-14),
        5 => sign * rng.below(3) as f64,
        6 if rng.percent(50) => 0.0,
        6 => sign * decades(rng, 8.0),
        _ => sign * [f64::MAX, 5e-324, 1e-310, 1e300, 0.1, 0.0][rng.below(6)],
    }
}

#[test]
fn doubles_are_within_their_errors() {
    let (meter, mut rng) = (Meter::unlimited(), Rng::new(1));
    for case in 0..30 * KINDS_OF_DOUBLES {
        let kind = case % KINDS_OF_DOUBLES;
        let n = case / KINDS_OF_DOUBLES % if kind == 7 { 6 } else { 10 };
        let mut entries: Vec<[f64; 2]> =
            (0..n * n).map(|_| [0; 2].map(|_| double(kind, &mut rng))).collect();
        let truth = expand_doubles(n, &entries);
        on_every_instruction_set(|| {
            assert_within(complex(n, &entries, &[], &meter).unwrap(), &truth)
        });
        entries.iter_mut().for_each(|entry| entry[1] = 0.0);
        let reals: Vec<f64> = entries.iter().map(|entry| entry[0]).collect();
        let truth = expand_doubles(n, &entries);
        on_every_instruction_set(|| {
            let found = real(n, &reals, &[], &meter).unwrap();
            assert_within(in_plane(found), &truth);
            assert!(!matches!(kind, 0 | 2) || found.error < 1e-11 * found.value, "{found:?}");
        });
    }
}

#[test]
fn real_minors_are_within_their_errors() {
    let (meter, mut rng) = (Meter::unlimited(), Rng::new(2));
    for case in 0..9 * KINDS_OF_DOUBLES {
        let kind = case % KINDS_OF_DOUBLES;
        let n = case / KINDS_OF_DOUBLES % if kind == 7 { 6 } else { 9 };
        let reals: Vec<f64> = (0..n * n).map(|_| double(kind, &mut rng)).collect();
        let entries: Vec<[f64; 2]> = reals.iter().map(|&entry| [entry, 0.0]).collect();
        let truths: Vec<_> =
            (0..n * n).map(|cell| expand_doubles(n - 1, &minor(n, &entries, cell))).collect();
        on_every_instruction_set(|| {
            let minors = real_minors(n, &reals, &[], &meter).unwrap();
            assert_eq!(minors.len(), n * n);
            for (&found, truth) in minors.iter().zip(&truths) {
                assert_within(in_plane(found), truth);
                assert!(kind != 0 || found.error < 1e-10 * found.value, "{found:?}");
            }
        });
    }
}

/// Numbers of up to `bits` bits. Some matrices have no signs, and some only the largest number.
fn whole_numbers(n: usize, bits: usize, rng: &mut Rng) -> Vec<IBig> {
    let (negative, largest) = ([0, 50, 100][rng.below(3)], [0, 0, 100][rng.below(3)]);
    let limit = dashu_int::UBig::ONE << bits;
    let entry = |_| {
        let size =
            IBig::from(if rng.percent(largest) { &limit - 1u8 } else { rng.below_big(&limit) });
        if rng.percent(negative) { -size } else { size }
    };
    (0..n * n).map(entry).collect()
}

const BITS: [usize; 12] = [0, 1, 3, 5, 10, 22, 24, 47, 49, 53, 64, 150];

#[test]
fn whole_numbers_are_exact_by_both_routes_and_in_shares() {
    let (meter, mut rng) = (Meter::unlimited(), Rng::new(3));
    for (n, bits) in (0..=10).flat_map(|n| BITS.map(|bits| (n, bits))) {
        let mut entries = whole_numbers(n, bits, &mut rng);
        if rng.percent(25) {
            entries.iter_mut().take(n).for_each(|entry| *entry <<= 70);
        }
        let (truth, of) = (expand_whole(n, &entries), 1 + rng.below(4) as u64);
        let mut seen = None;
        on_every_instruction_set(|| {
            for variant in [Variant::Usual, Variant::Alternative] {
                assert_eq!(whole(n, &entries, variant, &meter).unwrap(), truth, "{entries:?}");
            }
            if n > 0 {
                let share =
                    |index| whole_share(n, &entries, ShareIndex { index, of }, &meter).unwrap();
                let shares: Vec<_> = (0..of).map(share).collect();
                let sum: IBig = shares.iter().map(|share| &share.terms[0].1).sum();
                assert_eq!(sum, &truth * &shares[0].divisor);
                assert_eq!(seen.get_or_insert_with(|| shares.clone()), &shares);
            }
        });
    }
}

/// Small enough to run under an emulator.
#[test]
fn one_matrix_of_each_kind_is_right_on_every_instruction_set() {
    let (meter, mut rng, n) = (Meter::unlimited(), Rng::new(5), 6);
    let numbers = whole_numbers(n, 40, &mut rng);
    let pairs = Vec::from_iter((0..n * n).map(|_| [0; 2].map(|_| uniform(&mut rng))));
    let (exact, rounded) = (expand_whole(n, &numbers), expand_doubles(n, &pairs));
    on_every_instruction_set(|| {
        assert_eq!(whole(n, &numbers, Variant::Usual, &meter).unwrap(), exact);
        assert_within(complex(n, &pairs, &[], &meter).unwrap(), &rounded);
    });
}

#[test]
fn whole_minors_are_exact() {
    let (meter, mut rng) = (Meter::unlimited(), Rng::new(4));
    for (n, bits) in [0, 1, 2, 3, 6, 7].into_iter().flat_map(|n| BITS.map(|bits| (n, bits))) {
        let entries = whole_numbers(n, bits, &mut rng);
        let truths: Vec<_> =
            (0..n * n).map(|cell| expand_whole(n - 1, &minor(n, &entries, cell))).collect();
        let variant = [Variant::Usual, Variant::Alternative][rng.below(2)];
        on_every_instruction_set(|| {
            assert_eq!(whole_minors(n, &entries, variant, &meter).unwrap(), truths)
        });
    }
}

/// Long enough for several jobs, whose runs start at odd blocks.
#[test]
fn long_walks_agree_with_each_other_on_any_number_of_threads() {
    const N: usize = 21;
    let (one, three) = (Meter::unlimited(), Meter::start(&Budget::new().threads(3)));
    let mut rng = Rng::new(5);
    let reals: Vec<f64> = (0..N * N).map(|_| rng.below(7) as f64 - 3.0).collect();
    let entries: Vec<IBig> = reals.iter().map(|&entry| IBig::from(entry as i64)).collect();
    let truth = whole(N, &entries, Variant::Usual, &three).unwrap();
    assert!(jobs::count(u64::MAX, real_minors_nanoseconds(N)) > 1);

    let minors = whole_minors(N, &entries, Variant::Alternative, &three).unwrap();
    for line in 0..N {
        let term = |cell: usize| &entries[cell] * &minors[cell];
        assert_eq!((0..N).map(|other| term(line * N + other)).sum::<IBig>(), truth);
        assert_eq!((0..N).map(|other| term(other * N + line)).sum::<IBig>(), truth);
    }
    let rounded = real_minors(N, &reals, &[], &three).unwrap();
    assert_eq!(rounded, real_minors(N, &reals, &[], &one).unwrap());
    for (found, minor) in rounded.into_iter().zip(minors) {
        assert_within(in_plane(found), &([minor, IBig::ZERO], 0));
    }
    let found = real(N, &reals, &[], &three).unwrap();
    assert_eq!(found, real(N, &reals, &[], &one).unwrap());
    assert!(found.error < 1e-9 * found.value.abs());
    assert_within(in_plane(found), &([truth, IBig::ZERO], 0));
}

#[test]
fn a_time_limit_stops_every_kernel() {
    const N: usize = LARGEST;
    let meter =
        Meter::start(&Budget::new().threads(1).time_limit(std::time::Duration::from_millis(20)));
    assert!(real(N, &[0.1; N * N], &[], &meter).is_err());
    assert!(complex(N, &vec![[0.1; 2]; N * N], &[], &meter).is_err());
    assert!(real_minors(N, &[0.1; N * N], &[], &meter).is_err());
    assert!(whole(N, &vec![IBig::from(3); N * N], Variant::Usual, &meter).is_err());
    assert!(whole_minors(N, &vec![IBig::from(3); N * N], Variant::Usual, &meter).is_err());
}
