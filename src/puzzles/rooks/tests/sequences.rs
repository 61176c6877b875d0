//! Published sequences.

use super::*;
use crate::Puzzle;
use crate::testing::{budget, forcing};

#[test]
fn menage_numbers() {
    let menage = |n: usize| board(n, n, |row, column| (column + n - row) % n > 1);
    // OEIS A000179.
    let published = [1, 2, 13, 80, 579, 4738, 43_387, 439_792, 4_890_741, 59_216_642];
    for (n, expected) in (3..).zip(published) {
        assert_eq!(menage(n).count(&budget()).unwrap(), expected);
    }
    // Their recurrence for even n: (n - 2) a(n) = n (n - 2) a(n - 1) + n a(n - 2) - 4.
    let count = |n| shuffled(&menage(n), &mut Rng::new(1)).count(&budget()).unwrap().0;
    assert_eq!(count(100) * 98u8 + 4u8, count(99) * 9800u16 + count(98) * 100u8);
}

#[test]
fn derangements() {
    let mut expected = UBig::ONE;
    for n in 1..70usize {
        expected = if n % 2 == 0 { expected * n + 1u8 } else { expected * n - 1u8 };
        assert_eq!(board(n, n, |row, column| row != column).count(&budget()).unwrap().0, expected);
    }
}

#[test]
fn dominoes_on_squares() {
    // Rows are the black squares and columns the white ones.
    let dominoes = |side: usize| {
        let square = |index: usize, colour: usize| {
            let row = 2 * index / side;
            Cell::new(row, 2 * index % side + (row + colour) % 2)
        };
        board(side * side / 2, side * side / 2, |b, w| square(b, 0).distance(square(w, 1)) == 1)
    };
    // OEIS A004003: tilings.
    let tilings = [2, 36, 6728, 12_988_816, 258_584_046_368, 53_060_477_521_960_000];
    for (side, expected) in (2..).step_by(2).zip(tilings) {
        for method in ["frontier", "frontier-full"] {
            assert_eq!(dominoes(side).count(&forcing(method)).unwrap(), expected);
        }
    }
    // OEIS A028420: any number of dominoes.
    for (side, expected) in [(2, 7), (4, 10_012), (6, 2_989_126_727)] {
        assert_eq!(dominoes(side).count_total(&budget()).unwrap(), expected);
    }
}

#[test]
fn a_staircase_gives_the_bell_numbers() {
    let mut triangle_row = vec![UBig::ONE];
    for n in 1..40 {
        let bell = triangle_row[n - 1].clone();
        let staircase = shuffled(&board(n, n, |row, column| column < row), &mut Rng::new(2));
        assert_eq!(staircase.count_total(&budget()).unwrap().0, bell);
        let mut next = vec![bell];
        for above in triangle_row {
            next.push(above + &next[next.len() - 1]);
        }
        triangle_row = next;
    }
}
