//! Boards whose cells have weights: a placement weighs the product of its cells.
//!
//! `reduce` leaves cores, and `choice` gives each to the cheapest line of a table in `methods`. The
//! methods work in a kind of `value`: whole numbers, or real or complex ones with a proved error.

mod choice;
mod decimal;
mod dense;
mod frontier;
mod glynn;
mod laplace;
mod methods;
mod odds;
mod passes;
mod planar;
mod question;
mod reduce;
mod sample;
mod scaled;
mod series;
mod share;
mod small;
mod subject;
mod subset;
mod total;
mod value;
mod walks;

pub(crate) use odds::odds;
pub(crate) use question::Weighted;
pub(crate) use sample::{forecast, sample};
pub(crate) use share::share;
pub use small::{SMALL_MATRIX_ROWS, SmallMatrix};
pub(crate) use total::count;

use crate::engine::{Verb, names};

pub(crate) fn method_names(verb: Verb) -> Vec<&'static str> {
    match verb {
        Verb::Solve | Verb::List => Vec::new(),
        Verb::Count => names(methods::TOTALS),
        Verb::Odds => names(methods::USES),
        Verb::Sample => super::sample::weighted_method_names(),
    }
}
