/**
 * The library's figures, each under a grid of see-through buttons. The buttons outlive a redraw, so
 * focus and drags survive it.
 */

import { element, make } from "./dom.js";
import type { Figure, FigureName, Layout } from "./protocol.js";

/** Larger figures are shown without buttons: their cells would be too small to hit. */
export const MOST_BUTTONS = 2500;
/** A small figure grows to fill the stage, but only so much. */
const MOST_ZOOM = 1.6;

export interface Spot {
  figure: FigureName;
  /** Counted row by row. */
  index: number;
  row: number;
  column: number;
}

/** What the buttons do. */
export interface Controls {
  /** What a screen reader says; null where there is to be no button. */
  label(spot: Spot): string | null;
  /** `offset` leads from the middle of the cell to the pointer, in cells; keys give none. */
  press(spot: Spot, offset?: { x: number; y: number }): void;
  /** Says whether it used the key. */
  key?(spot: Spot, key: string): boolean;
  isSelected?(spot: Spot): boolean;
  /** What moving the pointer to another spot does, if this one can be dragged. */
  grab?(spot: Spot): ((to: Spot) => void) | undefined;
}

const fitsButtons = ({ rows, columns }: Layout) => rows * columns <= MOST_BUTTONS;

export function hasButtons(figures: Figure[]): boolean {
  return figures.length > 0 && figures.every(({ layout }) => fitsButtons(layout));
}

const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowRight: [0, 1],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
};

class Panel {
  private readonly drawing = make("div", "drawing");
  private readonly overlay = make("div", "overlay");
  readonly root = make("div", "figure", this.drawing, this.overlay);
  private readonly spots = new Map<HTMLButtonElement, Spot>();
  private controls: Controls | undefined;
  private drag: ((to: Spot) => void) | undefined;
  /** Whether the pointer last went down on something that is dragged. */
  private wasGrabbed = false;

  constructor(
    name: FigureName,
    private readonly layout: Layout,
  ) {
    const { rows, columns, origin, pitch, size } = layout;
    this.root.dataset.figure = name;
    this.root.style.setProperty("--width", String(size[0]));
    this.root.style.setProperty("--aspect", String(size[0] / size[1]));
    this.root.style.setProperty("--widest", `${size[0] * MOST_ZOOM}px`);
    this.drawing.ariaHidden = "true";
    this.overlay.role = "group";
    this.overlay.ariaLabel = `The ${name}; the arrow keys move about it`;
    Object.assign(this.overlay.style, {
      left: `${(100 * origin[0]) / size[0]}%`,
      top: `${(100 * origin[1]) / size[1]}%`,
      width: `${(100 * columns * pitch[0]) / size[0]}%`,
      height: `${(100 * rows * pitch[1]) / size[1]}%`,
      gridTemplate: `repeat(${rows}, minmax(0, 1fr)) / repeat(${columns}, minmax(0, 1fr))`,
    });
    for (let index = 0; fitsButtons(layout) && index < rows * columns; index++) {
      const row = Math.floor(index / columns);
      this.addButton({ figure: name, index, row, column: index % columns });
    }
  }

  show(svg: string, controls: Controls | undefined): void {
    const drawn = new DOMParser().parseFromString(svg, "image/svg+xml");
    drawn.querySelector("title")?.remove();
    this.drawing.replaceChildren(drawn.documentElement);
    this.controls = controls;
    let isUsed = false;
    for (const [cell, spot] of controls ? this.spots : []) {
      cell.ariaLabel = controls?.label(spot) ?? null;
      cell.disabled = cell.ariaLabel === null;
      cell.ariaPressed = controls?.isSelected ? String(controls.isSelected(spot)) : null;
      cell.classList.toggle("handle", controls?.grab?.(spot) !== undefined);
      isUsed ||= !cell.disabled;
    }
    this.overlay.hidden = !isUsed;
  }

  private addButton(spot: Spot): void {
    const cell = make("button", "cell");
    cell.tabIndex = spot.index === 0 ? 0 : -1;
    cell.onfocus = () => {
      for (const other of this.spots.keys()) other.tabIndex = other === cell ? 0 : -1;
    };
    cell.onclick = (event) => {
      const box = cell.getBoundingClientRect();
      const x = (event.clientX - box.x) / box.width - 0.5;
      const y = (event.clientY - box.y) / box.height - 0.5;
      if (event.detail === 0) this.controls?.press(spot);
      else if (!this.wasGrabbed) this.controls?.press(spot, { x, y });
    };
    cell.onkeydown = (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (this.moveFocus(spot, event.key) || this.controls?.key?.(spot, event.key.toUpperCase())) {
        event.preventDefault();
      }
    };
    cell.onpointerdown = (event) => {
      this.drag = this.controls?.grab?.(spot);
      this.wasGrabbed = this.drag !== undefined;
      if (this.drag) cell.setPointerCapture(event.pointerId);
    };
    cell.onpointermove = (event) => {
      const under = this.drag && document.elementFromPoint(event.clientX, event.clientY);
      const to = under instanceof HTMLButtonElement && this.spots.get(under);
      if (to) this.drag?.(to);
    };
    cell.onlostpointercapture = () => {
      this.drag = undefined;
    };
    this.spots.set(cell, spot);
    this.overlay.append(cell);
  }

  private moveFocus(from: Spot, key: string): boolean {
    const arrow = ARROWS[key];
    if (arrow === undefined) return false;
    const { columns } = this.layout;
    const column = from.column + arrow[1];
    const next = this.overlay.children[(from.row + arrow[0]) * columns + column];
    if (column >= 0 && column < columns && next instanceof HTMLElement) next.focus();
    return true;
  }
}

export class Stage {
  private readonly root = element("stage");
  private panels: Panel[] = [];
  private layouts = "";

  show(figures: Figure[], controls?: Controls): void {
    const layouts = JSON.stringify(figures.map((figure) => figure.layout));
    if (layouts !== this.layouts) {
      this.layouts = layouts;
      this.panels = figures.map((figure) => new Panel(figure.name, figure.layout));
      this.root.replaceChildren(...this.panels.map((panel) => panel.root));
      if (figures.length === 0) this.root.append(make("p", "hint", "Too large to draw here."));
    }
    for (const [index, figure] of figures.entries()) this.panels[index]?.show(figure.svg, controls);
  }
}
