/** The row of tabs, with the keys that people expect of one. */

import { button, element } from "./dom.js";
import { TABS, type Tab } from "./state.js";

export function wireTabs(choose: (tab: Tab) => void): void {
  for (const [index, tab] of TABS.entries()) {
    button(`${tab}-tab`).onclick = () => choose(tab);
    button(`${tab}-tab`).onkeydown = ({ key }) => {
      const offset = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = offset && TABS.at((index + offset) % TABS.length);
      if (!next) return;
      button(`${next}-tab`).focus();
      choose(next);
    };
  }
}

export function showTab(chosen: Tab): void {
  for (const tab of TABS) {
    button(`${tab}-tab`).ariaSelected = String(tab === chosen);
    button(`${tab}-tab`).tabIndex = tab === chosen ? 0 : -1;
    element(`${tab}-panel`).hidden = tab !== chosen;
  }
}
