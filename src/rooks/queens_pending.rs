use crate::budget::Meter;
use crate::engine::{Part, Question, Share, Stream};
use crate::grid::BitGrid;
use crate::random::Rng;
use crate::{Answer, Cell, Counts, Stop};
use dashu_int::UBig;
pub const METHODS: [&str; 2] = ["queen-rows", "queen-search"];
type S = Result<Box<dyn Stream<Vec<Cell>>>, Stop>;
pub fn find(_: &BitGrid, _: usize, _: &Meter) -> Result<Answer<Vec<Cell>>, Stop> {
    Err(Stop::unsupported("queens are not built in yet"))
}
pub fn count(_: &BitGrid, _: usize, _: &Meter) -> Result<UBig, Stop> {
    Err(Stop::unsupported("queens are not built in yet"))
}
pub fn count_by_size(_: &BitGrid, _: &Meter) -> Result<Counts, Stop> {
    Err(Stop::unsupported("queens are not built in yet"))
}
pub fn share(
    _: &BitGrid,
    _: usize,
    _: Question,
    _: Part,
    _: &Meter,
) -> Result<Option<Share>, Stop> {
    Err(Stop::unsupported("queens are not built in yet"))
}
pub fn enumerate(_: &BitGrid, _: usize, _: &Meter) -> S {
    Err(Stop::unsupported("queens are not built in yet"))
}
pub fn draw(_: &BitGrid, _: usize, _: Rng, _: &Meter) -> S {
    Err(Stop::unsupported("queens are not built in yet"))
}
