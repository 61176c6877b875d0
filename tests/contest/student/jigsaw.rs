use super::Input;

struct Table<'a> {
    rows: usize,
    columns: usize,
    /// Sorted, so that identical pieces are neighbours.
    pieces: &'a [Vec<u8>],
    laid: Vec<usize>,
    fault: &'a str,
}

pub(super) fn solve(rows: usize, columns: usize, input: &mut Input, fault: &str) -> bool {
    let mut pieces: Vec<Vec<u8>> = (0..rows * columns).map(|_| input.row(4)).collect();
    pieces.sort();
    let count = |side: usize, edge: u8| pieces.iter().filter(|piece| piece[side] == edge).count();
    let counts_hold = [0, 1, 2, 3].map(|side| count(side, b'F')) == [columns, rows, columns, rows]
        && count(0, b'O') == count(2, b'I')
        && count(1, b'O') == count(3, b'I');
    let mut table = Table { rows, columns, pieces: &pieces, laid: Vec::new(), fault };
    match fault {
        "counts-only" => counts_hold,
        "inner-flats" | "no-counts" => table.fill(0),
        _ => counts_hold && table.fill(0),
    }
}

impl Table<'_> {
    fn fill(&mut self, used: u64) -> bool {
        let mut tried = None;
        for (index, piece) in self.pieces.iter().enumerate() {
            if used >> index & 1 == 1 || tried == Some(piece) || !self.fits(piece) {
                continue;
            }
            tried = Some(piece).filter(|_| self.fault != "every-piece");
            self.laid.push(index);
            if self.fill(used | 1 << index) {
                return true;
            }
            self.laid.pop();
        }
        self.laid.len() == self.pieces.len()
    }

    fn fits(&self, piece: &[u8]) -> bool {
        let place = self.laid.len();
        let (row, column) = (place / self.columns, place % self.columns);
        let meets = |edge: u8, back: usize, side: usize| match [
            edge,
            self.pieces[self.laid[place - back]][side],
        ] {
            [b'O', b'I'] | [b'I', b'O'] => true,
            pair => pair == *b"FF",
        };
        let suits = |edge: u8, on_border: bool| {
            (edge == b'F') == on_border || !on_border && self.fault == "inner-flats"
        };
        (if row == 0 { piece[0] == b'F' } else { meets(piece[0], self.columns, 2) })
            && (if column == 0 { piece[3] == b'F' } else { meets(piece[3], 1, 1) })
            && suits(piece[1], column + 1 == self.columns)
            && suits(piece[2], row + 1 == self.rows)
    }
}
