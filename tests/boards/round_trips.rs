//! Random boards, written in each form with random habits, are read back as they were.

use gridwit::{Case, Cell, Jigsaw, Maze, Rooks};
use rand_core::{Rng as _, SeedableRng};

use crate::{load, options};

const ROUNDS: u64 = 300;

struct Habits(rand_pcg::Pcg64);

impl Habits {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A square or oblong board whose outer rows and columns are not empty.
    fn board(&mut self, is_square: bool) -> Vec<Vec<bool>> {
        let rows = 2 + self.below(6);
        let columns = if is_square { rows } else { 2 + self.below(6) };
        let is_corner = |row, column| [(0, 0), (rows - 1, columns - 1)].contains(&(row, column));
        (0..rows)
            .map(|row| {
                (0..columns).map(|column| is_corner(row, column) || self.below(2) == 0).collect()
            })
            .collect()
    }

    fn names(&mut self, count: usize, tag: char) -> Vec<String> {
        let stems = [
            "Ada",
            "Zoë",
            "张三",
            "Smith, J",
            "say \"hi\"",
            "=1+",
            "<b>",
            "a\u{1b}[m",
            "two\nlines",
        ];
        (0..count).map(|index| format!("{} {tag}{index}", self.pick(&stems))).collect()
    }

    fn delimited(&mut self, rows: &[Vec<String>]) -> String {
        let quoting = self.pick(&[csv::QuoteStyle::Necessary, csv::QuoteStyle::Always]);
        let mut builder = csv::WriterBuilder::new();
        let mut writer =
            builder.delimiter(self.pick(b",;\t")).quote_style(quoting).from_writer(Vec::new());
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    }

    /// With any line ends and encoding, and perhaps a title.
    fn saved(&mut self, text: &str) -> Vec<u8> {
        let title = self.pick(&["", "", "\n", "Who can do what\n\n"]);
        let text =
            format!("{title}{}{}", text.trim_end_matches('\n'), self.pick(&["", "\n", "\n\n"]));
        let text = text.replace('\n', self.pick(&["\n", "\r\n", "\r"]));
        match self.below(3) {
            0 => text.into_bytes(),
            1 => format!("\u{feff}{text}").into_bytes(),
            _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    }
}

/// `write` gives a text, its options, and the case that it holds.
fn assert_round_trips(write: impl Fn(&mut Habits) -> (String, String, Case)) {
    for seed in 0..ROUNDS {
        let mut habits = Habits(SeedableRng::seed_from_u64(seed));
        let (text, words, case) = write(&mut habits);
        let found = load(habits.saved(&text), options(&words)).map_err(|error| error.to_string());
        let found = found.map(|cases| crate::summary(&cases));
        assert_eq!(found, Ok(crate::summary(&[case])), "seed {seed}:\n{text}");
    }
}

fn rooks(board: &[Vec<bool>], names: [Option<Vec<String>>; 2]) -> Case {
    let (rows, columns, [row_names, column_names]) = (board.len(), board[0].len(), names);
    let puzzle =
        Rooks::from_fn(rows, columns, rows.min(columns), |cell| board[cell.row][cell.column]);
    Case::Rooks(puzzle.unwrap().with_names(row_names, column_names).unwrap())
}

fn spelt(board: &[Vec<bool>], [no, yes]: [&str; 2]) -> Vec<Vec<String>> {
    let spell = |row: &Vec<bool>| {
        row.iter().map(|&is_set| if is_set { yes } else { no }.to_owned()).collect()
    };
    board.iter().map(spell).collect()
}

fn lines(rows: &[Vec<String>], separator: &str) -> String {
    rows.iter().map(|row| row.join(separator) + "\n").collect()
}

#[test]
fn grids() {
    assert_round_trips(|habits| {
        let board = habits.board(false);
        let choices =
            [(["0", "1"], ""), (["*", "."], ""), (["x", "."], ""), (["#", "."], "blocked=#")];
        let (symbols, words) = habits.pick(&choices);
        let text = lines(&spelt(&board, symbols), habits.pick(&["", " "]));
        (text, words.to_owned(), rooks(&board, [None, None]))
    });
}

#[test]
fn tables() {
    assert_round_trips(|habits| {
        let board = habits.board(false);
        let symbols = habits.pick(&[["0", "1"], ["FALSE", "TRUE"], ["no", "Yes"], ["0.0", "1.0"]]);
        let mut rows = spelt(&board, symbols);
        let row_names = (habits.below(2) == 0).then(|| habits.names(board.len(), 'r'));
        let column_names = (habits.below(2) == 0).then(|| habits.names(board[0].len(), 'c'));
        for (row, name) in rows.iter_mut().zip(row_names.iter().flatten()) {
            row.insert(0, name.clone());
        }
        if let Some(names) = &column_names {
            let corner = row_names.is_some().then(|| habits.pick(&["", "who"]).to_owned());
            rows.insert(0, corner.into_iter().chain(names.clone()).collect());
        }
        let text = match habits.below(4) {
            0 => serde_json::to_string_pretty(&rows).unwrap(),
            _ => habits.delimited(&rows),
        };
        (text, String::new(), rooks(&board, [row_names, column_names]))
    });
}

#[test]
fn matrix_market() {
    assert_round_trips(|habits| {
        let symmetry = habits.pick(&["general", "symmetric", "skew-symmetric", "hermitian"]);
        let (is_general, is_skew) = (symmetry == "general", symmetry == "skew-symmetric");
        let given = habits.board(!is_general);
        let (rows, columns) = (given.len(), given[0].len());
        let is_listed =
            |row: usize, column: usize| is_general || row >= column + usize::from(is_skew);
        let value = |row, column| is_listed(row, column) && given[row][column];
        let board: Vec<Vec<bool>> = (0..rows)
            .map(|row| {
                (0..columns)
                    .map(|column| value(row, column) || !is_general && value(column, row))
                    .collect()
            })
            .collect();
        let fields = [
            ("integer", ["0", "-7"]),
            ("real", ["0.0", "2.5D-3"]),
            ("complex", ["0 0", "0 1.5"]),
            ("pattern", ["", ""]),
        ];
        let (field, values) = habits.pick(&fields);
        let cells = (0..columns).flat_map(|column| (0..rows).map(move |row| (row, column)));
        let (layout, size, entries) = if field != "pattern" && habits.below(2) == 0 {
            let listed = cells.filter(|&(row, column)| is_listed(row, column));
            let entries = listed
                .map(|(row, column)| format!("{}\n", values[usize::from(value(row, column))]));
            ("array", format!("{rows} {columns}"), entries.collect::<String>())
        } else {
            let listed = cells.filter(|&(row, column)| value(row, column));
            let entries: Vec<_> = listed
                .map(|(row, column)| format!("{} {} {}\n", row + 1, column + 1, values[1]))
                .collect();
            ("coordinate", format!("{rows} {columns} {}", entries.len()), entries.concat())
        };
        let text =
            format!("%%MatrixMarket matrix {layout} {field} {symmetry}\n% note\n{size}\n{entries}");
        (text, "pattern".to_owned(), rooks(&board, [None, None]))
    });
}

#[test]
fn pairs() {
    assert_round_trips(|habits| {
        let board = habits.board(false);
        let (rows, columns) = (habits.names(board.len(), 'r'), habits.names(board[0].len(), 'c'));
        let cells = spelt(&board, ["0", "1"]).into_iter().zip(&rows).flat_map(|(values, row)| {
            values
                .into_iter()
                .zip(&columns)
                .map(|(value, column)| vec![row.clone(), column.clone(), value])
        });
        let text = habits.delimited(&cells.collect::<Vec<_>>());
        (text, "read=pairs".to_owned(), rooks(&board, [Some(rows), Some(columns)]))
    });
}

#[test]
fn people() {
    assert_round_trips(|habits| {
        let mut board = habits.board(true);
        let names: Vec<String> =
            habits.names(board.len(), 'p').iter().map(|name| name.replace('\n', " ")).collect();
        let groups: Vec<&str> =
            names.iter().map(|_| habits.pick(&["", "", "Lake", "LAKE", "Hill"])).collect();
        let mut rows = vec![["Excluded", "name", "GROUP"].map(str::to_owned).to_vec()];
        for (giver, row) in board.iter_mut().enumerate() {
            let excluded = names.iter().zip(&*row).filter(|(_, allowed)| !**allowed);
            let excluded: Vec<_> = excluded.map(|(name, _)| name.to_uppercase()).collect();
            rows.push(vec![excluded.join("; "), names[giver].clone(), groups[giver].to_owned()]);
            for (receiver, allowed) in row.iter_mut().enumerate() {
                let are_together = !groups[giver].is_empty()
                    && groups[giver].eq_ignore_ascii_case(groups[receiver]);
                *allowed &= giver != receiver && !are_together;
            }
        }
        (habits.delimited(&rows), String::new(), rooks(&board, [Some(names.clone()), Some(names)]))
    });
}

#[test]
fn mazes() {
    assert_round_trips(|habits| {
        let board = habits.board(false);
        let door = Cell::new(board.len() - 1, board[0].len() - 1);
        let marked = |symbols, last: &str| {
            let mut rows = spelt(&board, symbols);
            (rows[0][0], rows[door.row][door.column]) = ("S".to_owned(), last.to_owned());
            lines(&rows, "")
        };
        let (rows, columns) = (door.row + 1, door.column + 1);
        let ends = format!("start=1,1 door={rows},{columns}");
        let (text, words) = match habits.below(3) {
            0 => (
                marked(
                    [habits.pick(&["#", "█", "x", "@", "*"]), "."],
                    habits.pick(&["D", "e", "G"]),
                ),
                String::new(),
            ),
            1 => (habits.delimited(&spelt(&board, ["17", "-1"])), ends + " open=-1 names=none"),
            _ => {
                let map = lines(&spelt(&board, [habits.pick(&["@", "T"]), "."]), "");
                (format!("type octile\nheight {rows}\nwidth {columns}\nmap\n{map}"), ends)
            }
        };
        let maze = Maze::new(marked(["X", "."], "D").lines(), 0).unwrap();
        (text, words, Case::Maze(maze.with_step_range(..)))
    });
}

#[test]
fn heaps() {
    assert_round_trips(|habits| {
        let (rows, columns) = (1 + habits.below(5), 1 + habits.below(5));
        let mut pieces = Vec::new();
        for (row, column) in (0..rows * columns).map(|place| (place / columns, place % columns)) {
            let on_border = [row == 0, column + 1 == columns, row + 1 == rows, column == 0];
            let piece =
                on_border.map(|is_flat| if is_flat { 'F' } else { habits.pick(&['O', 'I']) });
            pieces.insert(habits.below(pieces.len() + 1), String::from_iter(piece));
        }
        let text = pieces.join(habits.pick(&["\n", " ", ", "]));
        (text, String::new(), Case::Jigsaw(Jigsaw::new(rows, columns, pieces).unwrap()))
    });
}
