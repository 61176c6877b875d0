use std::fmt::Debug;

use bytemuck::cast_slice;

use super::choice::{InstructionSet, THREAD_CAP};
use super::{MOST_WIDTH, Vector, WIDTH, widest};
use crate::base::random::Rng;

/// Runs `test` once for each instruction set that the processor has, the portable one first. Only
/// this thread's kernels are held to it.
pub(crate) fn on_every_instruction_set(mut test: impl FnMut()) {
    let sets = [
        Some(InstructionSet::Portable),
        #[cfg(target_arch = "aarch64")]
        super::Neon::detect().map(|_| InstructionSet::Neon),
        #[cfg(target_arch = "x86_64")]
        super::Avx2::detect().map(|_| InstructionSet::Avx2),
        #[cfg(target_arch = "x86_64")]
        super::Avx512::detect().map(|_| InstructionSet::Avx512),
    ];
    for set in sets.into_iter().flatten() {
        let before = THREAD_CAP.replace(set);
        println!("with {set:?}");
        test();
        THREAD_CAP.set(before);
    }
}

/// What `compute` gives, which must be the same on every instruction set.
pub(crate) fn same_on_every_instruction_set<T: PartialEq + Debug>(
    mut compute: impl FnMut() -> T,
) -> T {
    let mut portable = None;
    on_every_instruction_set(|| match &portable {
        Some(portable) => assert_eq!(&compute(), portable),
        None => portable = Some(compute()),
    });
    portable.unwrap()
}

#[test]
fn each_instruction_set_is_chosen_in_its_turn() {
    on_every_instruction_set(|| {
        let chosen = widest!(v => std::any::type_name_of_val(&v));
        assert!(chosen.ends_with(&format!("::{:?}", THREAD_CAP.get())), "{chosen}");
    });
}

#[test]
fn operations_match_their_definitions_on_every_instruction_set() {
    let mut rng = Rng::new(1);
    for _ in 0..100 {
        let mut word = |_| match rng.below(5) {
            0 => [0, 1 << 31, u32::MAX, 256, 255][rng.below(5)],
            1 => rng.below(40) as u32,
            _ => rng.bits() as u32,
        };
        let [a, b] = [(); 2].map(|()| std::array::from_fn(&mut word));
        on_every_instruction_set(|| widest!(v => check_operations(v, &a, &b)));
    }
}

fn check_operations<V: Vector>(v: V, a: &[u32; MOST_WIDTH], b: &[u32; MOST_WIDTH]) {
    let (x, y) = (v.read(a, 0), v.read(b, 0));
    let (a, b) = (&a[..V::WIDTH], &b[..V::WIDTH]);
    let words = |lanes: V::Lanes| cast_slice::<_, u32>(&[lanes]).to_vec();
    let check = |name: &str, found: V::Lanes, define: &dyn Fn(u32, u32) -> u32| {
        let expected = Vec::from_iter(a.iter().zip(b).map(|(&a, &b)| define(a, b)));
        assert_eq!(words(found), expected, "{name} of {a:?} and {b:?}");
    };
    check("or", v.or(x, y), &|a, b| a | b);
    check("and", v.and(x, y), &|a, b| a & b);
    check("without", v.without(x, y), &|a, b| a & !b);
    check("add", v.add(x, y), &u32::wrapping_add);
    check("subtract", v.subtract(x, y), &u32::wrapping_sub);
    check("multiply", v.multiply(x, y), &u32::wrapping_mul);
    check("high", v.multiply_high(x, y), &|a, b| ((u64::from(a) * u64::from(b)) >> 32) as u32);
    check("min", v.min(x, y), &u32::min);
    check("shift_left", v.shift_left(x, y), &u32::unbounded_shl);
    check("shift_right", v.shift_right(x, y), &u32::unbounded_shr);
    check("is_zero", v.is_zero(x), &|a, _| if a == 0 { u32::MAX } else { 0 });
    check("count_ones", v.count_ones(x), &|a, _| a.count_ones());
    let lowest = v.lowest_bit(v.or(x, v.splat(1 << 31)));
    check("place_of_bit", v.place_of_bit(lowest), &|a, _| a.trailing_zeros().min(31));
    let from = v.and(y, v.splat(V::WIDTH as u32 - 1));
    check("permute", v.permute(x, from), &|_, b| a[b as usize % V::WIDTH]);

    assert_eq!(v.top_bits(x), a.iter().rev().fold(0, |bits, a| bits << 1 | a >> 31));
    for lane in 0..V::WIDTH as u32 {
        assert!(!v.is_all_zero(v.is_zero(v.subtract(v.indices(), v.splat(lane)))));
    }
    assert!(v.is_all_zero(v.splat(0)));
    let (selection, kept) = v.select_without(y);
    let expected = Vec::from_iter(a.iter().zip(b).filter(|(_, b)| *b >> 31 == 0).map(|(&a, _)| a));
    assert_eq!(words(v.compress(x, selection))[..kept], expected);
    assert_eq!(<V::Narrow as Vector>::WIDTH, WIDTH);
}
