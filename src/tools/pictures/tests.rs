use std::borrow::Cow;

use super::scene::{Marks, Scene};
use super::*;
use crate::base::random::Rng;
use crate::puzzles::any::{Solution, puzzle_of};
use crate::testing::{assert_inert, awkward_case, budget};
use crate::{Answer, Assembly, Case, Cell, Jigsaw, Maze, Piece, Reason, Rooks};

const PIPE: Screen = Screen { size: None, colour: false };

fn maze(rows: &[&str], steps: usize) -> Case {
    Case::Maze(Maze::new(rows, steps).unwrap())
}

fn with_answer<T>(case: &Case, look: impl FnOnce(Picture<'_>) -> T) -> T {
    match &puzzle_of(case).any_solve(&budget()).unwrap() {
        Answer::Yes(solution) => look(Picture::solved(case, solution)),
        Answer::No(reason) => look(Picture::refuted(case, reason)),
    }
}

fn text_of(picture: &Picture<'_>, screen: Screen) -> String {
    let mut out = Vec::new();
    picture.write_text(screen, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn text(case: &Case, screen: Screen) -> String {
    with_answer(case, |picture| text_of(&picture, screen))
}

/// Small cases of every puzzle and variant, with and without a solution.
pub(crate) fn random_cases(amount: u64) -> impl Iterator<Item = Case> {
    (0..amount).map(|seed| random_case(&mut Rng::new(seed)))
}

fn random_case(rng: &mut Rng) -> Case {
    let (rows, columns) = (rng.between(1, 4), rng.between(2, 4));
    let cells = rows * columns;
    match rng.below(3) {
        0 => {
            let mut marks: Vec<u8> = (0..cells).map(|_| b"...X"[rng.below(4)]).collect();
            marks[..2].copy_from_slice(b"SD");
            rng.shuffle(&mut marks);
            let rows: Vec<_> = marks.chunks(columns).map(|r| str::from_utf8(r).unwrap()).collect();
            maze(&rows, rng.below(cells + 2))
        }
        1 => {
            let piece = if rng.percent(50) { Piece::Queen } else { Piece::Rook };
            let board = Rooks::from_fn(rows - 1, columns, rng.below(4), |_| rng.percent(50));
            Case::Rooks(board.unwrap().with_piece(piece))
        }
        _ => {
            let piece = |place: usize| -> String {
                let (row, column) = (place / columns, place % columns);
                [row == 0, column + 1 == columns, row + 1 == rows, column == 0]
                    .map(|is_border| if is_border { 'F' } else { ['O', 'I'][rng.below(2)] })
                    .iter()
                    .collect()
            };
            let pieces: Vec<String> = (0..cells).map(piece).collect();
            Case::Jigsaw(Jigsaw::new(rows, columns, pieces).unwrap().with_turning(rng.percent(30)))
        }
    }
}

#[test]
fn a_path_shows_its_direction() {
    let expected = "    1   2   3   4
  ┌───────────────┐
1 │ S   ╭─→─╮   D │
  │ ↓   ↑   ↓   ↑ │
2 │ ╰─→─╯   ╰─→─╯ │
  └───────────────┘
";
    assert_eq!(text(&maze(&["S..D", "...."], 7), PIPE), expected);
}

#[test]
fn a_narrow_screen_gets_a_dense_picture_and_then_a_summary() {
    let case = maze(&["S..D", "...."], 7);
    let on = |columns| text(&case, Screen { size: Some((24, columns)), colour: false });
    assert_eq!(on(12), "  1\n1 S → ↓ D\n2 → ↑ → ↑\n");
    assert!(on(8).contains("A path of 7 steps") && on(8).contains("too large for this screen"));
}

#[test]
fn a_dense_assembly_points_the_way_of_each_jut() {
    let case = Case::Jigsaw(Jigsaw::new(2, 2, ["FOOF", "OFFI", "FFII", "IOFF"]).unwrap());
    assert_eq!(text(&case, Screen { size: Some((24, 10)), colour: false }), "1>3\nv ^\n4>2\n");
}

#[test]
fn parity_shades_the_colour_of_the_start() {
    let screen = Screen { size: Some((24, 12)), colour: false };
    assert!(text(&maze(&["S..D", ".X.."], 6), screen).starts_with("  1\n1 S░· ░░D\n2 · ██· ░░\n"));
}

#[test]
fn no_legend_speaks_of_dots_that_the_two_ends_hide() {
    for case in [maze(&["SXD"], 2), maze(&["SD"], 3)] {
        assert!(with_answer(&case, |picture| picture.legend.is_none()), "{case}");
    }
}

#[test]
fn a_diagonal_shows_its_slant_in_a_corner_and_where_another_crosses_it() {
    let case = Case::Rooks(Rooks::new(["###", ".##", "#.."], 4).unwrap().with_piece(Piece::Queen));
    let reason = Reason::new("diagonal-cover", "")
        .with("diagonals_down_right", vec![Cell::new(0, 1)])
        .with("diagonals_down_left", vec![Cell::new(0, 0), Cell::new(0, 2)]);
    let picture = Picture::refuted(&case, &reason);
    let expected = "    1   2   3
  ┌───────────┐
1 │╱□╱  □   □ │
  │       ╳   │
2 │ ·   □   □ │
  │   ╱       │
3 │ □   ·   · │
  └───────────┘
These 3 lines cover every usable cell.
";
    assert_eq!(text_of(&picture, PIPE), expected);
    assert!(picture.page_figures()[0].to_svg().contains(r#"d="M68 36L36 68""#));
}

#[test]
fn the_marks_show_what_the_reason_counts() {
    let mut kinds = std::collections::BTreeSet::new();
    for case in random_cases(3000) {
        let Answer::No(reason) = puzzle_of(&case).any_solve(&budget()).unwrap() else { continue };
        let number = |name| match reason.get(name) {
            Some(&crate::Evidence::Number(number)) => number as usize,
            _ => panic!("{reason} has no {name}"),
        };
        match (Picture::refuted(&case, &reason).scene, reason.kind()) {
            (Scene::Maze(scene), "too-far") => assert_eq!(scene.path.len(), number("shortest") + 1),
            (Scene::Rooks(scene), "cover" | "diagonal-cover") => {
                assert_eq!(scene.lines.len(), number("most"), "{case}");
                let covered: Vec<Cell> = scene.lines.iter().flat_map(|line| line.cells()).collect();
                let (rows, columns) = (scene.rooks.rows(), scene.rooks.columns());
                assert!(covered.iter().all(|cell| cell.row < rows && cell.column < columns));
                let cells = (0..rows * columns).map(|at| Cell::new(at / columns, at % columns));
                let mut usable = cells.filter(|&cell| scene.rooks.is_usable(cell));
                assert!(usable.all(|cell| covered.contains(&cell)), "{case}");
            }
            (Scene::Jigsaw(scene), "balance" | "strip-balance" | "ring-balance") => {
                let sides =
                    |marks: &Marks| crate::puzzles::jigsaw::Side::ALL.map(|side| marks.has(side));
                let marked = scene.marks.iter().flat_map(sides).filter(|&marked| marked).count();
                assert_eq!(marked, number("juts") + number("cavities"), "{case}{reason}");
            }
            _ => continue,
        }
        kinds.insert(reason.kind().to_owned());
    }
    assert!(kinds.len() >= 5, "only {kinds:?} were tried");
    assert!(kinds.contains("diagonal-cover"));
}

#[test]
fn colour_adds_nothing_but_colour_and_every_picture_fits_its_screen() {
    let mut rng = Rng::new(2);
    for case in random_cases(300) {
        let columns = rng.between(25, 80);
        let [plain, coloured] =
            [false, true].map(|colour| text(&case, Screen { size: Some((24, columns)), colour }));
        let mut parts = coloured.split('\x1b');
        let start = parts.next().unwrap().to_owned();
        let stripped = parts.fold(start, |all, part| all + part.split_once('m').unwrap().1);
        assert!(stripped.lines().map(str::trim_end).eq(plain.lines()), "{coloured}");
        let mut drawn = plain.lines().filter(|line| !line.ends_with('.'));
        assert!(drawn.all(|line| line.chars().count() <= columns), "{columns}:\n{plain}");
    }
}

#[test]
fn a_worksheet_and_its_key_have_one_layout() {
    let mut rng = Rng::new(3);
    let (mut worksheet, mut key) = (SvgSheet::default(), SvgSheet::default());
    for case in random_cases(20) {
        worksheet.add(&Picture::blank(&case), "question", "");
        with_answer(&case, |picture| {
            key.add(&picture, "question", &"NO: because ".repeat(rng.below(90)))
        });
    }
    let layout = |sheet: &SvgSheet| -> Vec<String> {
        let places =
            |line: &&str| ["<svg", "<g ", "question"].iter().any(|mark| line.contains(mark));
        sheet.to_svg().lines().filter(places).map(str::to_owned).collect()
    };
    assert_eq!(layout(&worksheet), layout(&key));
    assert!(key.to_svg().contains(">20. question<") && key.to_svg() != worksheet.to_svg());
}

#[test]
fn markup_in_a_caption_stays_text() {
    let mut sheet = SvgSheet::default();
    sheet.add(&Picture::blank(&maze(&["SD"], 1)), "<b>&", "NO: <script>");
    let svg = sheet.to_svg();
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<script"));
}

#[test]
fn a_claim_that_is_no_solution_is_drawn_without_a_panic() {
    let mut rng = Rng::new(4);
    for case in random_cases(300) {
        let mut numbers = || (0..rng.below(9)).map(|_| rng.below(6)).collect::<Vec<_>>();
        let cells = numbers().into_iter().zip(numbers()).map(|(r, c)| Cell::new(r, c)).collect();
        let assembly = Assembly::new(numbers()).with_turns(vec![7]);
        for claim in [Solution::Cells(cells), Solution::Assembly(Cow::Owned(assembly), 2)] {
            assert!(svg_of(&case, Some(&claim)).ends_with("</svg>\n"));
            text_of(&Picture::solved(&case, &claim), PIPE);
        }
    }
}

fn named(rows: &[&str], names: &[&str]) -> Case {
    let names = Some(names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>());
    Case::Rooks(Rooks::new(rows, rows.len()).unwrap().with_names(names.clone(), names).unwrap())
}

fn odds_text(case: &Case, screen: Screen) -> String {
    text_of(&Picture::odds(case, &puzzle_of(case).any_odds(&budget()).unwrap()), screen)
}

#[test]
fn names_line_up_whatever_their_width() {
    let names = ["Zoë", "王小明", "Cy"];
    let expected = "        Zoë   王小明   Cy
Zoë      ·      ♜      ·
王小明   □      ·      ♜
Cy       ♜      □      ·
";
    assert_eq!(text(&named(&[".#.", "#.#", "##."], &names), PIPE), expected);
}

#[test]
fn a_crowd_is_marked() {
    let names = ["Ada", "Ben", "Cy", "Di"];
    let expected = "    Ada Ben Cy  Di
Ada  ·   □   □   □
Ben  ■  ════════════
Cy   ■  ════════════
Di   □   □   □   ·
Marked: 2 rows with usable cells in only 1 column.
";
    assert_eq!(text(&named(&[".###", "#...", "#...", "###."], &names), PIPE), expected);
}

#[test]
fn odds_point_out_the_certain_and_the_unused() {
    let case = named(&["##.", "##.", "###"], &["Ada", "Ben", "Cy"]);
    let expected = "       Ada   Ben    Cy
Ada   50.0  50.0     ·
Ben   50.0  50.0     ·
Cy       0     0   100
In every solution: Cy -> Cy.
In no solution: Cy -> Ada and Cy -> Ben.
";
    assert_eq!(odds_text(&case, PIPE), expected);
}

#[test]
fn only_none_and_all_show_as_0_and_100() {
    let shown = [1e-300, 0.00099, 0.001, 0.128, 0.9991, 1f64.next_down()];
    let shown = shown.map(|share| heat::percent(share, 1));
    assert_eq!(shown, ["<0.1", "<0.1", "0.1", "12.8", ">99.9", ">99.9"]);
    assert_eq!([0.004, 0.996].map(|share| heat::percent(share, 0)), ["<1", ">99"]);
}

#[test]
fn odds_take_the_room_that_there_is() {
    let case = maze(&["S....", ".X...", "....D"], 6);
    let on = |columns| odds_text(&case, Screen { size: Some((24, columns)), colour: false });
    assert!(on(80).contains("42.9") && on(24).contains(" 43 "));
    assert!(on(12).contains("* is always") && on(4).contains("from 14.3% at (1, 5) to 85.7%"));
}

#[test]
fn awkward_names_stay_text_in_every_picture() {
    let case = awkward_case();
    let odds = puzzle_of(&case).any_odds(&budget()).unwrap();
    let narrow = Screen { size: Some((24, 80)), colour: false };
    for picture in [Picture::blank(&case), Picture::odds(&case, &odds)] {
        for text in [PIPE, narrow].map(|screen| text_of(&picture, screen)) {
            assert_inert(&text);
            assert!(text.contains("\n王小明 ") && text.contains("\\u001b[31mred"), "{text}");
        }
    }
    for svg in [svg_of(&case, None), svg_of_odds(&case, &odds)] {
        assert_inert(&svg);
        for name in ["&lt;script&gt;&amp;", "Smith, Ann", "say \"hi\"", "=1+1", "Zoë", "王小明"]
        {
            assert_eq!(svg.matches(&format!(">{name}</text>")).count(), 2, "{name}");
        }
        assert!(!svg.contains("<script"));
    }
}
