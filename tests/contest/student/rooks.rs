use super::Input;

pub(super) fn solve(side: usize, k: usize, input: &mut Input, fault: &str) -> u64 {
    let board: Vec<Vec<u8>> = (0..side).map(|_| input.row(side)).collect();
    match fault {
        "any-order" => sequences(&board, 0, 0, k) / (1..=k as u64).product::<u64>(),
        "needs-filled-rows" if board.iter().any(|row| !row.contains(&b'#')) => 0,
        "ordered" => sequences(&board, 0, 0, k),
        _ => place(&board, 0, k, fault),
    }
}

fn free_columns(row: &[u8], taken: u32) -> impl Iterator<Item = u32> {
    let usable = (0..row.len()).filter(|&column| row[column] == b'#');
    usable.map(|column| 1 << column).filter(move |column| taken & column == 0)
}

fn place(rows: &[Vec<u8>], taken: u32, left: usize, fault: &str) -> u64 {
    let Some((row, below)) = rows.split_first().filter(|_| left > 0) else {
        return u64::from(left == 0);
    };
    let taken = if fault == "no-columns" { 0 } else { taken };
    let with_piece =
        free_columns(row, taken).map(|column| place(below, taken | column, left - 1, fault));
    with_piece.sum::<u64>()
        + if fault == "no-empty-row" { 0 } else { place(below, taken, left, fault) }
}

fn sequences(board: &[Vec<u8>], rows: u32, columns: u32, left: usize) -> u64 {
    if left == 0 {
        return 1;
    }
    let mut total = 0;
    for row in (0..board.len()).filter(|row| rows >> row & 1 == 0) {
        for column in free_columns(&board[row], columns) {
            total += sequences(board, rows | 1 << row, columns | column, left - 1);
        }
    }
    total
}
