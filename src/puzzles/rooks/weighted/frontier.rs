//! Banded, planar and sparse boards: [passes](super::passes) over the layers of the
//! [frontier methods](crate::puzzles::rooks::count::frontier), whose order ignores the weights.

use super::passes::{self, Paths};
use super::subject::{Planned, Subject};
use crate::engine::Planning;
use crate::puzzles::rooks::count::frontier::{FullLayers, GradedLayers};

impl Paths for FullLayers {}
impl Paths for GradedLayers {}

pub(super) fn plan_full<'a>(subject: &Subject<'a>, planning: Planning<'_>) -> Planned<'a> {
    let layers = subject.sweep.full(&subject.core.board, subject.core.sizes, planning)?;
    Ok(layers.map(|layers| passes::offer(subject, layers)))
}

pub(super) fn plan_graded<'a>(subject: &Subject<'a>, planning: Planning<'_>) -> Planned<'a> {
    let layers = subject.sweep.graded(&subject.core.board, subject.core.sizes, planning)?;
    Ok(layers.map(|layers| passes::offer(subject, layers)))
}
