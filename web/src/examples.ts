/** Puzzles that each teach one thing, as links. */

export const EXAMPLES: Record<string, Record<string, string>> = {
  Maze: {
    "A long way round": "v1-maze-5x6-19-SooXoo-oXoooo-oooXoo-oXoooo-ooooXD",
    "Why breadth-first search fails": "v1-maze-2x4-7-SooD-oooo",
    "Parity says no": "v1-maze-5x5-15-Soooo-ooooo-ooXoo-ooooo-ooooD",
    "Too few cells of one colour": "v1-maze-5x5-20-SXooo-ooooo-oXoXo-ooooo-ooooD",
    "Distance pays": "v1-maze-5x6-9-Sooooo-oooXoo-oXoooo-oooXoo-oDoooo",
  },
  Rooks: {
    "Nobody in their own seat": "v1-rooks-5x5-5-01111-10111-11011-11101-11110",
    "Three lines cover it": "v1-rooks-5x5-4-01000-11111-01000-11011-01000",
    "Eight queens": `v1-queens-8x8-8${"-11111111".repeat(8)}`,
  },
  Jigsaw: {
    "Twelve pieces": "v1-jigsaw-3x4-IOOI-FFOI-OIFF-IFFO-FOOI-IOIF-FOOF-IFOO-IOFO-FOII-OIOI-IIFI",
    "One jut too many": "v1-jigsaw-2x3-FOOF-FOII-FFOI-IOFF-OOFO-IFFI",
    "Identical pieces waste time": "v1-jigsaw-1x8-FOFF-FOFI-FOFI-FOFI-FOFI-FOFI-FIFO-FFFI",
    "Pieces that turn": "v1-turning-2x3-OOFF-IIFO-FFOI-FFIO-IOOF-FIIF",
  },
};
