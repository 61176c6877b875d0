//! What is shown of a case, whichever renderer draws it.

use std::borrow::Cow;

use super::heat::Heat;
use super::scene::{JigsawScene, Marks, MazeScene, Progress, RooksScene, Scene};
use super::{evidence, sides};
use crate::base::reason::counted;
use crate::formats::report::OddsTable;
use crate::puzzles::any::{Solution, puzzle_of};
use crate::puzzles::rooks::is_gift_draw;
use crate::{Case, Cell, GiftRule, Piece, Reason, Repair, Rooks};

/// A case and what to show on it. Cells and pieces that the case does not have are left out.
pub struct Picture<'a> {
    case: &'a Case,
    pub(super) scene: Scene<'a>,
    /// Odds, which are shown in place of the scene.
    pub(super) heat: Option<Heat<'a>>,
    /// What the marks mean.
    pub(super) legend: Option<String>,
    /// What is marked on an unfinished solution. Only SVG shows it.
    pub(super) progress: Option<&'a Progress>,
}

impl<'a> Picture<'a> {
    /// The puzzle alone.
    pub fn blank(case: &'a Case) -> Picture<'a> {
        let scene = match case {
            Case::Maze(maze) => Scene::Maze(MazeScene::new(maze)),
            Case::Rooks(rooks) => Scene::Rooks(RooksScene::new(rooks)),
            Case::Jigsaw(jigsaw) => Scene::Jigsaw(JigsawScene::new(jigsaw)),
        };
        Picture { case, scene, heat: None, legend: None, progress: None }
    }

    /// The puzzle with a solution.
    pub fn solved(case: &'a Case, solution: &'a Solution<'_>) -> Picture<'a> {
        let mut picture = Picture::blank(case);
        match (&mut picture.scene, solution) {
            (Scene::Jigsaw(scene), Solution::Assembly(assembly, _)) => {
                scene.assemble(scene.jigsaw, assembly);
            }
            (_, Solution::Cells(cells)) => picture.show_cells(Cow::Borrowed(cells)),
            (_, Solution::Assembly(..)) => {}
        }
        picture
    }

    /// The puzzle with the evidence that it has no solution.
    pub fn refuted(case: &'a Case, reason: &'a Reason) -> Picture<'a> {
        let mut picture = Picture::blank(case);
        picture.legend = match &mut picture.scene {
            Scene::Maze(scene) => evidence::mark_maze(scene, reason),
            Scene::Rooks(scene) => evidence::mark_rooks(scene, reason),
            Scene::Jigsaw(scene) => sides::mark(scene, reason),
        };
        picture
    }

    /// The odds of each cell of a maze or a rooks board.
    pub fn odds(case: &'a Case, odds: &'a dyn OddsTable) -> Picture<'a> {
        let heat = Heat::new(case, odds);
        let legend = Some(heat.notes().join("\n")).filter(|notes| !notes.is_empty());
        Picture { heat: Some(heat), legend, ..Picture::blank(case) }
    }

    /// A jigsaw assembled after its repair, with the pieces that were replaced marked.
    pub fn repaired(case: &'a Case, repair: &Repair) -> Picture<'a> {
        let mut picture = Picture::blank(case);
        if let Scene::Jigsaw(scene) = &mut picture.scene {
            scene.assemble(repair.jigsaw(), repair.assembly());
            scene.marks = vec![Marks::default(); scene.places.len()];
            for (piece, _) in repair.replacements() {
                if let Some(marks) = scene.marks.get_mut(piece) {
                    *marks = Marks::WHOLE;
                }
            }
            picture.legend = Some("Marked: what is replaced.".to_owned());
        }
        picture
    }

    /// The puzzle after some moves.
    pub fn partial(case: &'a Case, progress: &'a Progress) -> Picture<'a> {
        let mut picture = Picture { progress: Some(progress), ..Picture::blank(case) };
        match &mut picture.scene {
            Scene::Jigsaw(scene) => scene.lay(progress),
            _ => picture.show_cells(progress.moves.iter().map(|step| step.cell).collect()),
        }
        picture
    }

    pub(super) fn size(&self) -> (usize, usize) {
        puzzle_of(self.case).size()
    }

    /// The names of the rows and of the columns, where there are any.
    pub(super) fn names(&self) -> [Option<&'a [String]>; 2] {
        self.case.names()
    }

    pub(super) fn has_names(&self) -> bool {
        self.names() != [None; 2]
    }

    fn show_cells(&mut self, mut cells: Cow<'a, [Cell]>) {
        let (rows, columns) = self.size();
        let is_on_board = |cell: &Cell| cell.row < rows && cell.column < columns;
        if !cells.iter().all(is_on_board) {
            cells.to_mut().retain(is_on_board);
        }
        match &mut self.scene {
            Scene::Maze(scene) => scene.path = cells,
            Scene::Rooks(scene) => scene.pieces = cells,
            Scene::Jigsaw(_) => {}
        }
    }
}

/// The case as a question, to head its picture.
pub fn question_of(case: &Case) -> String {
    match case {
        Case::Maze(maze) => match (maze.steps, maze.most_steps()) {
            (0, usize::MAX) => "From S to D in any number of steps?".to_owned(),
            (least, most) if least == most => {
                format!("From S to D in exactly {}?", counted(least, "step"))
            }
            (0, most) => format!("From S to D in at most {}?", counted(most, "step")),
            (least, usize::MAX) => format!("From S to D in at least {}?", counted(least, "step")),
            (least, most) => format!("From S to D in {least} to {most} steps?"),
        },
        Case::Rooks(rooks) if let Some(rule) = rooks.gift_rule() => match rule {
            GiftRule::NoMutual => "Who gives to whom, with no two swapping?".to_owned(),
            GiftRule::OneChain => "Who gives to whom, in a single ring?".to_owned(),
        },
        Case::Rooks(rooks) if is_whole_gift_draw(rooks) => "Who gives to whom?".to_owned(),
        Case::Rooks(rooks) => {
            let piece = if rooks.piece == Piece::Queen { "queen" } else { "rook" };
            let pieces = counted(rooks.k, &format!("non-attacking {piece}"));
            match rooks.placed.len() {
                0 => format!("Room for {pieces}?"),
                placed => format!("Room for {pieces}, with {placed} placed already?"),
            }
        }
        Case::Jigsaw(jigsaw) => {
            let rule = if jigsaw.turning { "turned freely" } else { "unturned" };
            format!("Do the pieces, {rule}, fill the frame?")
        }
    }
}

fn is_whole_gift_draw(rooks: &Rooks) -> bool {
    is_gift_draw(rooks) && rooks.piece == Piece::Rook && rooks.k == rooks.rows()
}
