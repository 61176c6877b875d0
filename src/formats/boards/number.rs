//! The numbers in a table's cells.

use dashu_int::IBig;

use crate::Weight;
use crate::formats::text::plain;

/// Longer texts would take seconds to convert.
const MOST_DIGITS: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Number {
    Whole(IBig),
    Real(f64),
    /// The real and the imaginary part.
    Complex(f64, f64),
}

impl Number {
    /// The number that `text` spells with a decimal point, such as `-3`, `1e-5` or `(1+2j)`.
    pub(super) fn parse(text: &str) -> Option<Number> {
        if !text.is_ascii() {
            let text: String = text.chars().map(plain).collect();
            return text.is_ascii().then(|| Number::parse(&text))?;
        }
        if text.len() > MOST_DIGITS || text.contains('_') {
            return None;
        }
        let whole = text.parse().ok().map(Number::Whole);
        whole.or_else(|| real(text).map(Number::Real)).or_else(|| complex(text))
    }

    /// The same, with a decimal comma or point.
    pub(super) fn parse_with_comma(text: &str) -> Option<Number> {
        match text.split_once(',') {
            Some((whole, decimals)) if decimals.starts_with(char::is_numeric) => {
                Number::parse(&format!("{whole}.{decimals}"))
            }
            _ => Number::parse(text),
        }
    }

    /// The nearest doubles to the real and the imaginary part.
    pub(super) fn parts(&self) -> (f64, f64) {
        match *self {
            Number::Whole(ref whole) => (whole.to_f64().value(), 0.0),
            Number::Real(real) => (real, 0.0),
            Number::Complex(real, imaginary) => (real, imaginary),
        }
    }

    pub(super) fn is_zero(&self) -> bool {
        self.parts() == (0.0, 0.0)
    }

    pub(super) fn is_one(&self) -> bool {
        self.parts() == (1.0, 0.0)
    }

    /// The number as a whole one, if its `text` spells one exactly, as `2.0` and `1e23` do.
    pub(super) fn to_whole(&self, text: &str) -> Option<IBig> {
        let value = match *self {
            Number::Whole(ref whole) => return Some(whole.clone()),
            Number::Real(value) if value.fract() == 0.0 => value,
            _ => return None,
        };
        let text: String = text.chars().map(|c| plain(c).to_ascii_lowercase()).collect();
        let (mantissa, exponent) = text.split_once(['e', 'd']).unwrap_or((&text, "0"));
        let (high, low) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        // The sign is the value's, since a mirrored entry has the text of the one that it mirrors.
        let digits = format!("{}{low}", high.trim_start_matches(['+', '-']));
        let significant = digits.trim_end_matches('0');
        let zeros = (digits.len() - significant.len()) as i64 - low.len() as i64;
        let zeros = usize::try_from(zeros.checked_add(exponent.parse().ok()?)?).ok()?;
        let whole = significant.parse::<IBig>().ok()? * IBig::from(10).pow(zeros);
        Some(if value < 0.0 { -whole } else { whole })
    }

    pub(super) fn to_weight(&self) -> Weight {
        match *self {
            Number::Whole(ref whole) => Weight::whole(whole.clone()),
            Number::Real(real) => Weight::Real(real),
            Number::Complex(real, imaginary) => Weight::Complex(real, imaginary),
        }
    }

    pub(super) fn negated(&self) -> Number {
        match *self {
            Number::Whole(ref whole) => Number::Whole(-whole),
            Number::Real(real) => Number::Real(-real),
            Number::Complex(real, imaginary) => Number::Complex(-real, -imaginary),
        }
    }

    pub(super) fn conjugated(&self) -> Number {
        match *self {
            Number::Complex(real, imaginary) => Number::Complex(real, -imaginary),
            _ => self.clone(),
        }
    }
}

/// A double that is finite and has its full precision, or zero if the text says zero.
pub(super) fn real(text: &str) -> Option<f64> {
    let value: f64 = text.parse().ok()?;
    let digits = text.split(['e', 'E']).next()?;
    let is_zero = value == 0.0 && !digits.contains(|digit| matches!(digit, '1'..='9'));
    (value.is_normal() || is_zero).then_some(value)
}

/// Whether `text` is NaN, infinity or a number beyond a double's range. `Nan` is a name.
pub(super) fn is_out_of_range(text: &str) -> bool {
    text.parse::<f64>().is_ok() && real(text).is_none() && text != "Nan"
}

/// Whether each part of a number has so few significant digits that its double tells them.
pub(super) fn is_short_decimal(text: &str) -> bool {
    let parts = text.split(|c: char| !c.is_numeric() && !".,".contains(plain(c)));
    parts
        .map(|part| part.trim_matches(['0', '.', ',']))
        .all(|digits| digits.chars().filter(|c| c.is_numeric()).count() <= f64::DIGITS as usize)
}

fn complex(text: &str) -> Option<Number> {
    let text = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(text);
    let text = text.strip_suffix(['i', 'j'])?;
    let is_between_parts = |&index: &usize| index > 0 && !text[..index].ends_with(['e', 'E']);
    let sign = text.rmatch_indices(['+', '-']).map(|(index, _)| index).find(is_between_parts);
    let (first, second) = sign.map_or(("0", text), |sign| text.split_at(sign));
    Some(Number::Complex(real(first)?, real(second)?))
}

/// Whether `mark` stands in `text` as it would between thousands, as in `1,250`.
pub(super) fn could_group_thousands(text: &str, mark: char) -> bool {
    text.trim_start_matches(['-', '+']).split_once(mark).is_some_and(|(high, low)| {
        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        (1..=3).contains(&high.len())
            && !high.starts_with('0')
            && low.len() == 3
            && is_digits(high)
            && is_digits(low)
    })
}

/// The truth value that a table's cell spells in words.
pub(super) fn truth(text: &str) -> Option<bool> {
    let spells = |word: &&str| text.chars().map(|c| plain(c).to_ascii_lowercase()).eq(word.chars());
    ["false", "no", "true", "yes"].iter().position(spells).map(|index| index >= 2)
}
