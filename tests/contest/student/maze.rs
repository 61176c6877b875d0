use super::Input;

const WIDTH: usize = 8;

/// Lives across cases, as a C program's global arrays do.
pub struct Solver {
    grid: [u8; WIDTH * WIDTH],
    /// For each cell, a bit for each number of steps left with which it was tried.
    tried: [u64; WIDTH * WIDTH],
}

impl Default for Solver {
    fn default() -> Solver {
        Solver { grid: [b'X'; WIDTH * WIDTH], tried: [0; WIDTH * WIDTH] }
    }
}

fn neighbours(cell: usize) -> [usize; 4] {
    [cell + WIDTH, cell - 1, cell + 1, cell - WIDTH]
}

impl Solver {
    pub(super) fn solve(
        &mut self,
        rows: usize,
        columns: usize,
        input: &mut Input,
        fault: &str,
    ) -> bool {
        let steps = input.number();
        if fault != "rows-left" {
            *self = Solver::default();
        }
        let (mut start, mut door) = (WIDTH + 1, WIDTH + 1);
        for row in 1..=rows {
            for (cell, mark) in (row * WIDTH + 1..).zip(input.row(columns)) {
                self.grid[cell] = if mark == b'X' { b'X' } else { b'.' };
                match mark {
                    b'S' => start = cell,
                    b'D' => door = cell,
                    _ => {}
                }
            }
        }
        let colour = |cell: usize| cell / WIDTH + cell % WIDTH;
        let parity_fits = (colour(start) + colour(door) + steps).is_multiple_of(2);
        let cells = self.grid.iter().filter(|&&mark| mark != b'X').count();
        if fault != "start-unmarked" {
            self.grid[start] = b'X';
        }
        match fault {
            "bfs" => self.shortest(start, door) == Some(steps),
            "by-t" => self.shortest(start, door).is_some_and(|shortest| shortest <= steps),
            "no-parity" => steps < cells && self.search(start, door, steps, fault),
            "slow-and-wrong" => {
                let is_right = steps < cells && self.search(start, door, steps, fault);
                is_right && (steps, cells) != (1, 36)
            }
            _ => steps < cells && parity_fits && self.search(start, door, steps, fault),
        }
    }

    fn shortest(&mut self, start: usize, door: usize) -> Option<usize> {
        let mut queue = std::collections::VecDeque::from([(start, 0)]);
        while let Some((cell, steps)) = queue.pop_front() {
            if cell == door {
                return Some(steps);
            }
            for next in neighbours(cell) {
                if std::mem::replace(&mut self.grid[next], b'X') != b'X' {
                    queue.push_back((next, steps + 1));
                }
            }
        }
        None
    }

    fn search(&mut self, cell: usize, door: usize, left: usize, fault: &str) -> bool {
        if left == 0 || cell == door && fault != "door-twice" {
            return left == 0 && cell == door;
        }
        if fault == "memo" && self.tried[cell] >> left & 1 == 1 {
            return false;
        }
        self.tried[cell] |= 1 << left;
        let has_habits = fault.ends_with("-pruned");
        let distance = |cell: usize| {
            (cell / WIDTH).abs_diff(door / WIDTH) + (cell % WIDTH).abs_diff(door % WIDTH)
        };
        if has_habits && distance(cell) > left {
            return false;
        }
        neighbours(cell).into_iter().any(|next| {
            if self.grid[next] == b'X' {
                return false;
            }
            self.grid[next] = if next == door && !has_habits { b'.' } else { b'X' };
            let found = self.search(next, door, left - 1, fault);
            let stays_marked = fault.starts_with("no-unmark")
                || fault == "early-return" && left == 1
                || fault == "early-return-pruned" && (next == door || distance(next) >= left)
                || fault == "unmarks-all-but-one-row" && next / WIDTH == 1;
            if !stays_marked {
                self.grid[next] = b'.';
            }
            found
        })
    }
}
