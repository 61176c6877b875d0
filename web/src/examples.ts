/** Puzzles that each teach one thing, and their menu. */

import { make, menu } from "./dom.js";

export const FIRST_EXAMPLE = "v1-maze-5x6-19-SooXoo-oXoooo-oooXoo-oXoooo-ooooXD";

/** Links, and files where no link would hold the names. */
const EXAMPLES: Record<string, Record<string, string>> = {
  Maze: {
    "A long way round": FIRST_EXAMPLE,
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
    "False starts":
      "v1-jigsaw-4x4-FIOO-OIIO-IFOO-IIIO-OIFO-OIOO-FIIF-IFIO-OOFF-IIIF-IIOO-OFFO-FIIO-IIFI-FFOO-OIOF",
    "A long search for nothing":
      "v1-jigsaw-4x4-IIIF-OIOO-IIOO-OIFF-FIOO-IIIO-OOFO-OIFI-FIIO-IFFO-OIOF-OFIO-FIIF-OIIO-IFIO-FFOO",
    "One jut too many": "v1-jigsaw-2x3-FOOF-FOII-FFOI-IOFF-OOFO-IFFI",
    "Identical pieces waste time": "v1-jigsaw-1x8-FOFF-FOFI-FOFI-FOFI-FOFI-FOFI-FIFO-FFFI",
    "Pieces that turn": "v1-turning-2x3-OOFF-IIFO-FFOI-FFIO-IOOF-FIIF",
  },
  "With names": {
    "A gift draw": `name,group,excluded
Ada,Lakeside,Ed
Ben,Lakeside,
Cy,Hilltop,Ada;Flo
Di,Hilltop,
Ed,,
Flo,,Ed
`,
    "Who works which day": `,Mon,Tue,Wed,Thu
Ada,yes,yes,no,no
Ben,no,yes,yes,no
Cy,yes,no,yes,yes
Di,no,yes,no,yes
`,
  },
};

export function wireExamples(open: { link(link: string): void; file(text: string): void }): void {
  const list = menu("examples");
  for (const [label, examples] of Object.entries(EXAMPLES)) {
    const options = Object.entries(examples).map(([title, value]) => new Option(title, value));
    list.append(Object.assign(make("optgroup", "", ...options), { label }));
  }
  list.onchange = () => (list.value.includes("\n") ? open.file : open.link)(list.value);
}

/** Selects the example with this link or text, or else the menu's title. */
export function showExample(shown: string | null | undefined): void {
  const list = menu("examples");
  const index = [...list.options].findIndex((option) => option.value === shown);
  list.selectedIndex = Math.max(index, 0);
}
