//! From a picture to its figures.

use super::canvas::Theme;
use super::{Figure, boards, heat, pieces, progress};
use crate::tools::pictures::Picture;
use crate::tools::pictures::scene::Scene;

/// Beyond these a file would be too large for any viewer.
const MOST_CELLS: usize = 1 << 22;
const MOST_PIECES: usize = 1 << 16;

impl Picture<'_> {
    /// Whether the board is small enough for SVG.
    pub fn fits_svg(&self) -> bool {
        let (rows, columns) = self.size();
        let most = if matches!(self.scene, Scene::Jigsaw(_)) { MOST_PIECES } else { MOST_CELLS };
        rows * columns <= most
    }

    /// The figures for a web page, which gives their colours as CSS variables.
    pub fn page_figures(&self) -> Vec<Figure> {
        self.figures(Theme::Page)
    }

    /// What the marks and the colours of the figures mean, a sentence or two at a time.
    pub fn figure_notes(&self) -> Vec<String> {
        let legend = self.legend.iter().flat_map(|legend| legend.lines().map(str::to_owned));
        legend.chain(self.heat.as_ref().map(heat::colour_key)).collect()
    }

    /// Their layouts depend on the case alone, so a worksheet and its key match.
    pub(super) fn figures(&self, theme: Theme) -> Vec<Figure> {
        let mut figures = match &self.scene {
            _ if !self.fits_svg() => Vec::new(),
            _ if let Some(heat) = &self.heat => vec![heat::heat_map(self, heat, theme)],
            Scene::Maze(scene) => vec![boards::maze(scene, theme)],
            Scene::Rooks(scene) => vec![boards::rooks(scene, theme)],
            Scene::Jigsaw(scene) => vec![pieces::heap(scene, theme), pieces::frame(scene, theme)],
        };
        if let Some((board, marks)) = figures.last_mut().zip(self.progress) {
            progress::draw(board, marks);
        }
        figures
    }
}
