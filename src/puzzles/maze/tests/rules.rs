use super::*;
use crate::Puzzle;

#[test]
fn the_checker_names_the_first_broken_rule() {
    let maze = Maze::new(["S.D.", ".X..", "...."], 6).unwrap();
    let fault = |path: &[(usize, usize)]| {
        let path = path.iter().map(|&(row, column)| Cell::new(row, column)).collect();
        maze.check(&path).err().map(|reason| reason.kind().to_owned())
    };
    assert_eq!(fault(&[(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2)]), None);
    let broken: [(&[(usize, usize)], &str); 10] = [
        (&[], "wrong-start"),
        (&[(0, 1), (0, 2)], "wrong-start"),
        (&[(0, 0), (usize::MAX, usize::MAX)], "off-board"),
        (&[(0, 0), (0, 2)], "not-adjacent"),
        (&[(0, 0), (0, 0)], "not-adjacent"),
        (&[(0, 0), (0, 1), (1, 1)], "wall"),
        (&[(0, 0), (0, 1), (0, 0)], "revisit"),
        (&[(0, 0), (0, 1), (0, 2), (0, 3)], "past-door"),
        (&[(0, 0), (0, 1)], "wrong-end"),
        (&[(0, 0), (0, 1), (0, 2)], "wrong-length"),
    ];
    for (path, kind) in broken {
        assert_eq!(fault(path).as_deref(), Some(kind), "{path:?}");
    }
}
