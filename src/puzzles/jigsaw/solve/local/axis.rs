//! The rows, or the columns, of a board that repeats itself: a few lines, each laid many times.

/// A row or a column of a pattern. A *seam* is the row of edges between two lines, and seams of one
/// number have the same joints wherever they occur.
#[derive(Clone, Copy)]
pub(super) struct FoldedLine {
    /// The seams on either side of the line; none at the border.
    pub(super) before: Option<usize>,
    pub(super) after: Option<usize>,
    /// How often the line occurs on the board.
    pub(super) times: i32,
}

#[derive(Clone)]
pub(super) struct FoldedAxis {
    pub(super) lines: Vec<FoldedLine>,
}

impl FoldedAxis {
    /// Between the two borders, `period` lines repeat in a cycle.
    pub(super) fn periodic(length: usize, period: usize) -> FoldedAxis {
        let Some(inside) = length.checked_sub(2) else {
            return FoldedAxis { lines: vec![FoldedLine { before: None, after: None, times: 1 }] };
        };
        let cycle = (0..period.min(inside)).map(|seam| FoldedLine {
            before: Some(seam),
            after: Some((seam + 1) % period),
            times: (inside - seam).div_ceil(period) as i32,
        });
        let mut lines = vec![FoldedLine { before: None, after: Some(0), times: 1 }];
        lines.extend(cycle);
        lines.push(FoldedLine { before: Some(inside % period), after: None, times: 1 });
        FoldedAxis { lines }
    }

    pub(super) fn seams(&self) -> usize {
        self.lines.iter().filter_map(|line| line.after).max().map_or(0, |last| last + 1)
    }

    /// Which line lies at each position of the whole board.
    pub(super) fn unfolded(&self) -> impl Iterator<Item = usize> + use<> {
        let (mut left, mut seam) = (self.lines.clone(), None);
        std::iter::from_fn(move || {
            let index = left.iter().position(|line| line.before == seam && line.times > 0)?;
            left[index].times -= 1;
            seam = left[index].after;
            Some(index)
        })
    }
}
