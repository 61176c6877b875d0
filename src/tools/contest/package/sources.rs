//! The texts of a package. A wrong or slow submission is a program with a few edits.

use crate::PuzzleKind;

pub(super) struct Sources {
    pub(super) title: &'static str,
    pub(super) statement: &'static str,
    pub(super) sample: &'static str,
    pub(super) validator: &'static str,
    pub(super) submissions: &'static [Submission],
}

pub(super) struct Submission {
    /// Under `submissions`, where the folder names the verdict.
    path: &'static str,
    summary: &'static str,
    program: &'static str,
    /// Each replaces a text that occurs once.
    edits: &'static [(&'static str, &'static str)],
}

impl Submission {
    pub(super) fn file(&self) -> (String, String) {
        let edited = self.edits.iter().fold(self.program.to_owned(), |text, (old, new)| {
            debug_assert_eq!(text.matches(old).count(), 1, "{old:?} in {}", self.path);
            text.replace(old, new)
        });
        (format!("submissions/{}.cpp", self.path), format!("// {}\n{edited}", self.summary))
    }
}

pub(super) fn of(puzzle: PuzzleKind) -> &'static Sources {
    match puzzle {
        PuzzleKind::Jigsaw => &JIGSAW,
        PuzzleKind::Maze => &MAZE,
        PuzzleKind::Rooks => &ROOKS,
    }
}

pub(super) fn answer_validator(puzzle: PuzzleKind) -> String {
    let setting = format!("ANSWERS_ARE_COUNTS = {}", puzzle == PuzzleKind::Rooks);
    include_str!("answers.cpp").replace("ANSWERS_ARE_COUNTS = false", &setting)
}

const JIGSAW_SEARCH: &str = include_str!("jigsaw/search.cpp");
const NO_SIDE_COUNTS: (&str, &str) = ("side_counts_hold() && fills(0)", "fills(0)");

static JIGSAW: Sources = Sources {
    title: "Heap of Pieces",
    statement: include_str!("jigsaw/statement.tex"),
    sample: "2 2  IOFF FFII FOOF OFFI  1 3  FOFF FIFO FFFI  1 1  FFFF",
    validator: concat!(include_str!("strict_input.cpp"), include_str!("jigsaw/validate.cpp")),
    submissions: &[
        Submission {
            path: "accepted/backtracking",
            summary: "Counts sides, then lays the pieces row by row, trying each shape once.",
            program: JIGSAW_SEARCH,
            edits: &[],
        },
        Submission {
            path: "wrong_answer/side_counts_only",
            summary: "Wrong: takes the side counts for proof that the pieces fit.",
            program: JIGSAW_SEARCH,
            edits: &[("side_counts_hold() && fills(0)", "side_counts_hold()")],
        },
        Submission {
            path: "wrong_answer/flats_inside",
            summary: "Wrong: lets two flat sides meet inside the rectangle.",
            program: JIGSAW_SEARCH,
            edits: &[NO_SIDE_COUNTS, ("(edge == 'F') == on_border", "edge == 'F' || !on_border")],
        },
        Submission {
            path: "time_limit_exceeded/every_piece",
            summary: "Too slow: tries identical pieces one after another.",
            program: JIGSAW_SEARCH,
            edits: &[("while (s < shapes && strcmp(shape[s], piece) != 0) s++;", "s = shapes;")],
        },
        Submission {
            path: "time_limit_exceeded/no_side_counts",
            summary: "Too slow: searches even where counting sides would answer NO.",
            program: JIGSAW_SEARCH,
            edits: &[NO_SIDE_COUNTS],
        },
    ],
};

const MAZE_SEARCH: &str = include_str!("maze/search.cpp");
const SHORTEST_PATH: &str = include_str!("maze/shortest_path.cpp");

static MAZE: Sources = Sources {
    title: "Sinking Floor",
    statement: include_str!("maze/statement.tex"),
    sample: "2 4 7  S..D ....  3 3 5  S.. .X. ..D  3 4 5  S.X. ..X. ...D",
    validator: concat!(include_str!("strict_input.cpp"), include_str!("maze/validate.cpp")),
    submissions: &[
        Submission {
            path: "accepted/backtracking",
            summary: "Depth-first search, pruned by parity, distance and the number of cells.",
            program: MAZE_SEARCH,
            edits: &[],
        },
        Submission {
            path: "wrong_answer/breadth_first",
            summary: "Wrong: looks at the shortest path only.",
            program: SHORTEST_PATH,
            edits: &[],
        },
        Submission {
            path: "wrong_answer/arriving_early",
            summary: "Wrong: accepts a path that reaches the door before it opens.",
            program: SHORTEST_PATH,
            edits: &[("shortest == steps", "shortest >= 0 && shortest <= steps")],
        },
        Submission {
            path: "wrong_answer/start_not_marked",
            summary: "Wrong: lets a path come back through the start.",
            program: MAZE_SEARCH,
            edits: &[("        is_free[start_row][start_column] = false;\n", "")],
        },
        Submission {
            path: "wrong_answer/door_twice",
            summary: "Wrong: lets a path cross the door and come back to it.",
            program: MAZE_SEARCH,
            edits: &[
                (
                    "if (distance == 0) return left == 0;",
                    "if (distance == 0 && left == 0) return true;",
                ),
                ("is_free[r][c] = false;", "is_free[r][c] = r == door_row && c == door_column;"),
            ],
        },
        Submission {
            path: "wrong_answer/never_unmarking",
            summary: "Wrong: leaves cells marked on the way back.",
            program: MAZE_SEARCH,
            edits: &[("        is_free[r][c] = true;\n", "")],
        },
        Submission {
            path: "wrong_answer/rows_left_over",
            summary: "Wrong: walks on cells that are left from an earlier, larger maze.",
            program: MAZE_SEARCH,
            edits: &[("        memset(is_free, 0, sizeof is_free);\n", "")],
        },
        Submission {
            path: "time_limit_exceeded/no_parity",
            summary: "Too slow: searches even where parity would answer NO.",
            program: MAZE_SEARCH,
            edits: &[(" && (steps - distance) % 2 == 0", "")],
        },
        Submission {
            path: "time_limit_exceeded/no_cell_count",
            summary: "Too slow: searches even where the maze has too few cells.",
            program: MAZE_SEARCH,
            edits: &[("steps < cells && ", "")],
        },
    ],
};

const ROOKS_SEARCH: &str = include_str!("rooks/search.cpp");

static ROOKS: Sources = Sources {
    title: "Rooks on a Broken Board",
    statement: include_str!("rooks/statement.tex"),
    sample: "3 2  #.. .## ...  2 2  #. #.  3 3  ### ### ###",
    validator: concat!(include_str!("strict_input.cpp"), include_str!("rooks/validate.cpp")),
    submissions: &[
        Submission {
            path: "accepted/backtracking",
            summary: "Goes down the rows, and in each places a piece or none.",
            program: ROOKS_SEARCH,
            edits: &[],
        },
        Submission {
            path: "wrong_answer/no_empty_row",
            summary: "Wrong: never leaves a row empty.",
            program: ROOKS_SEARCH,
            edits: &[("    place(row + 1, left);\n", "")],
        },
        Submission {
            path: "wrong_answer/columns_not_checked",
            summary: "Wrong: lets two pieces share a column.",
            program: ROOKS_SEARCH,
            edits: &[(" || column_taken[column]", "")],
        },
        Submission {
            path: "wrong_answer/count_not_reset",
            summary: "Wrong: adds each count to the ones before it.",
            program: ROOKS_SEARCH,
            edits: &[("        placements = 0;\n", "")],
        },
        Submission {
            path: "time_limit_exceeded/every_order",
            summary: "Too slow: reaches each placement in all k! orders, and divides.",
            program: include_str!("rooks/every_order.cpp"),
            edits: &[],
        },
    ],
};
