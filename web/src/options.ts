/** The fields that say how to read a file. Each has the id of the command's option. */

import { element } from "./dom.js";
import { type Gesture, gestureOf } from "./history.js";
import type { Options } from "./protocol.js";

export const NO_OPTIONS: Options = {
  read: "",
  puzzle: "",
  open: "",
  blocked: "",
  start: "",
  door: "",
  names: "",
  pattern: false,
  turn: false,
};

function fieldOf(option: string): HTMLInputElement | HTMLSelectElement {
  const field = element(`option-${option}`);
  if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) return field;
  throw new Error(`the page has no field for ${option}`);
}

export class OptionFields {
  constructor(onChange: (changes: Partial<Options>, gesture: Gesture) => void) {
    for (const option of Object.keys(NO_OPTIONS)) {
      const field = fieldOf(option);
      const gesture = gestureOf(field);
      field.oninput = () => {
        const isSwitch = field instanceof HTMLInputElement && field.type === "checkbox";
        onChange({ [option]: isSwitch ? field.checked : field.value }, gesture());
      };
    }
  }

  show(options: Options): void {
    for (const [option, value] of Object.entries(options)) {
      const field = fieldOf(option);
      if (typeof value === "boolean") Object.assign(field, { checked: value });
      else if (field.value !== value) field.value = value;
    }
    const given = Object.values(options).filter(Boolean).length;
    element("options-given").textContent = given > 0 ? `(${given} set)` : "";
  }
}
