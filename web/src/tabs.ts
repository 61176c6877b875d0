/** The row of tabs, with the keys that people expect of one. */

import { button, element } from "./dom.js";

export function wireTabs<Name extends string>(names: Name[], onChoose: (name: Name) => void): void {
  const choose = (chosen: Name) => {
    for (const name of names) {
      button(`${name}-tab`).ariaSelected = String(name === chosen);
      button(`${name}-tab`).tabIndex = name === chosen ? 0 : -1;
      element(`${name}-panel`).hidden = name !== chosen;
    }
    button(`${chosen}-tab`).focus();
    onChoose(chosen);
  };
  for (const [index, name] of names.entries()) {
    button(`${name}-tab`).onclick = () => choose(name);
    button(`${name}-tab`).onkeydown = ({ key }) => {
      const offset = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = offset && names.at((index + offset) % names.length);
      if (next) choose(next);
    };
  }
}
