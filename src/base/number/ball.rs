//! Real and complex numbers with a proved error and an exponent of any size: ball arithmetic.
//!
//! The true number lies within a radius of the centre. Each operation adds its own rounding to the
//! radius. Centre and radius share an exponent, which keeps the greater of them far inside a
//! double's range. So nothing overflows, and whatever underflows is far less than [`SLACK`] adds.

use dashu_int::IBig;
use dashu_int::ops::BitTest;

/// The most by which one rounding moves a number, as a share of it.
const ROUNDING: f64 = f64::EPSILON / 2.0;
/// A complex product is off by at most `sqrt(5)` roundings (Brent, Percival and Zimmermann).
const ROUNDINGS_PER_COMPLEX_PRODUCT: f64 = 2.24;
/// Covers the roundings in computing a radius.
const SLACK: f64 = 1.0 + 32.0 * ROUNDING;

/// Exponents are multiples of this, so that most sums need no alignment.
const STEP: i64 = 256;
const LARGEST: f64 = power_of_two(200);
const SMALLEST: f64 = power_of_two(-200);

const fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

fn shifted(number: f64, exponent: i64) -> f64 {
    libm::scalbn(number, exponent.clamp(-5000, 5000) as i32)
}

/// `PARTS` is 1 for a real number and 2 for a complex one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ball<const PARTS: usize> {
    centre: [f64; PARTS],
    radius: f64,
    exponent: i64,
}

impl<const PARTS: usize> Ball<PARTS> {
    pub(crate) const ZERO: Self = Ball { centre: [0.0; PARTS], radius: 0.0, exponent: 0 };
    pub(crate) const ONE: Self = {
        let mut one = Self::ZERO;
        one.centre[0] = 1.0;
        one
    };

    /// The numbers within `radius` of `centre`, times 2 to the `exponent`. One more rounding is
    /// allowed for, such as that of a decimal number to a double.
    pub(crate) fn new(centre: [f64; PARTS], radius: f64, exponent: i64) -> Self {
        let mut ball = Ball { centre, radius, exponent: 0 }.normalised();
        ball.radius = (ball.radius + ROUNDING * ball.modulus()) * SLACK;
        ball.times_power_of_two(exponent)
    }

    pub(crate) fn from_whole(whole: &IBig) -> Self {
        if whole.is_one() {
            return Self::ONE;
        }
        let (dropped, mut centre) = (whole.bit_len().saturating_sub(128), [0.0; PARTS]);
        centre[0] = (whole >> dropped).to_f64().value();
        Self::new(centre, 0.0, dropped as i64)
    }

    /// With an imaginary part of zero added or dropped.
    pub(crate) fn with_parts<const OTHER: usize>(self) -> Ball<OTHER> {
        let centre = std::array::from_fn(|part| self.centre.get(part).copied().unwrap_or(0.0));
        Ball { centre, radius: self.radius, exponent: self.exponent }
    }

    fn times_power_of_two(self, exponent: i64) -> Self {
        let rest = exponent.rem_euclid(STEP);
        let scaled = self.scaled(power_of_two(rest));
        Ball { exponent: self.exponent + exponent - rest, ..scaled }.normalised()
    }

    #[inline(always)]
    fn scaled(self, factor: f64) -> Self {
        Ball { centre: self.centre.map(|part| part * factor), radius: self.radius * factor, ..self }
    }

    #[inline(always)]
    fn modulus(&self) -> f64 {
        match self.centre[..] {
            [real, imaginary] => (real * real + imaginary * imaginary).sqrt(),
            _ => self.centre[0].abs(),
        }
    }

    /// At least the modulus, and quicker to find.
    #[inline(always)]
    fn norm(&self) -> f64 {
        self.centre[1..].iter().fold(self.centre[0].abs(), |sum, part| sum + part.abs())
    }

    /// Whether the number is known to be zero.
    #[inline(always)]
    pub(crate) fn is_zero(&self) -> bool {
        self.radius == 0.0 && self.norm() == 0.0
    }

    #[inline(always)]
    fn normalised(self) -> Self {
        let size = self.norm() + self.radius;
        if (SMALLEST..LARGEST).contains(&size) { self } else { self.rescaled() }
    }

    #[cold]
    fn rescaled(mut self) -> Self {
        loop {
            let step = match self.norm() + self.radius {
                0.0 => return Self::ZERO,
                size if size < SMALLEST => STEP,
                size if size >= LARGEST => -STEP,
                _ => return self,
            };
            self = Ball { exponent: self.exponent - step, ..self.scaled(power_of_two(step)) };
        }
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        if self.is_zero() {
            return other;
        } else if other.is_zero() {
            return self;
        }
        let (mut sum, term) =
            if self.exponent == other.exponent { (self, other) } else { self.aligned_with(other) };
        sum.centre = std::array::from_fn(|part| sum.centre[part] + term.centre[part]);
        sum.radius = (sum.radius + term.radius + ROUNDING * sum.norm()) * SLACK;
        sum.normalised()
    }

    /// Both numbers with the greater of their exponents.
    fn aligned_with(self, other: Self) -> (Self, Self) {
        let (high, low) =
            if self.exponent > other.exponent { (self, other) } else { (other, self) };
        let gap = low.exponent - high.exponent;
        (high, low.scaled(if gap < -3 * STEP { 0.0 } else { power_of_two(gap) }))
    }

    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        let (mut centre, mut roundings) = (self.centre.map(|part| part * other.centre[0]), 1.0);
        if let ([real, imaginary], [a, b], [_, d]) =
            (&mut centre[..], &self.centre[..], &other.centre[..])
        {
            (*real, *imaginary) = (*real - b * d, *imaginary + a * d);
            roundings = ROUNDINGS_PER_COMPLEX_PRODUCT;
        }
        let (first, second) = (self.modulus(), other.modulus());
        let inherited = (first + self.radius) * other.radius + self.radius * second;
        let radius = (inherited + roundings * ROUNDING * first * second) * SLACK;
        Ball { centre, radius, exponent: self.exponent + other.exponent }.normalised()
    }

    /// Divides by a whole number that is not zero.
    pub(crate) fn over(self, divisor: &IBig) -> Self {
        let mut inverse = Self::from_whole(divisor);
        inverse.centre[0] = 1.0 / inverse.centre[0];
        let radius = 2.0 * ROUNDING * inverse.norm();
        self.times(Self::new(inverse.centre, radius, -inverse.exponent))
    }

    /// The real part and the radius, each as a share of the real part of `whole`.
    pub(crate) fn ratio(self, whole: Self) -> (f64, f64) {
        let share = |part: f64| shifted(part / whole.centre[0], self.exponent - whole.exponent);
        (share(self.centre[0]), share(self.radius))
    }

    /// The radius as a share of the centre.
    pub(crate) fn relative_error(&self) -> f64 {
        if self.radius == 0.0 { 0.0 } else { self.radius / self.modulus() }
    }

    /// The centre and the radius as doubles. If no double is near the number, about its logarithm
    /// to the base 10.
    pub(crate) fn to_doubles(self) -> Result<([f64; PARTS], f64), f64> {
        let centre = self.centre.map(|part| shifted(part, self.exponent) + 0.0);
        let radius = shifted(self.radius, self.exponent);
        let largest = centre.iter().fold(radius, |largest, part| largest.max(part.abs()));
        if self.is_zero() || self.radius == 0.0 && self.exponent == 0 {
            return Ok((centre, 0.0));
        }
        // Two steps up cover what the parts and the radius lose if they are subnormal.
        let radius = radius.next_up().next_up();
        if largest > 0.0 && largest.is_finite() && radius.is_finite() {
            return Ok((centre, radius));
        }
        let size = self.modulus() + self.radius;
        Err(libm::log10(size) + self.exponent as f64 * std::f64::consts::LOG10_2)
    }
}
