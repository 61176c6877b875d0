/** What the reader has to say about the file: its error, the ways out, and its warnings. */

import { button, byId, counted, element, make } from "./dom.js";
import type { Options } from "./protocol.js";
import { isBehind, type State } from "./state.js";
import { namesAnOption, proposalsIn, sentence } from "./words.js";

const box = () => byId("source", HTMLTextAreaElement);

function selectLine(line: number): void {
  const lines = box().value.split("\n", line);
  const end = lines.join("\n").length;
  box().focus();
  box().setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  const lineHeight = Number.parseFloat(getComputedStyle(box()).lineHeight);
  box().scrollTop = line * lineHeight - box().clientHeight / 2;
}

export function showRemarks(state: State, choose: (changes: Partial<Options>) => void): void {
  const { error = null, warnings: given = [] } = state.source?.contents ?? {};
  const warnings = isBehind(state) && !error ? ["this file holds no case"] : given;
  const wasHidden = element("error").hidden;
  element("warnings").replaceChildren(...warnings.map((one) => make("p", "", sentence(one))));
  element("error").hidden = error === null;
  box().ariaInvalid = String(error !== null);
  if (error === null) return;

  const { message, place } = error;
  const where = place ? `line ${place.line}, column ${place.column}: ` : "";
  element("error-message").textContent = sentence(where + message);
  element("error-effect").textContent = isBehind(state)
    ? "The board still shows the previous puzzle."
    : `The board has only the ${counted(state.cases.length, "case")} before this.`;
  element("error-excerpt").textContent = place?.excerpt ?? "";
  button("error-jump").hidden = place === null;
  button("error-jump").onclick = () => selectLine(place?.line ?? 1);
  const proposals = proposalsIn(message).map(([label, changes]) =>
    Object.assign(make("button", "primary", label), { onclick: () => choose(changes) }),
  );
  element("proposals").replaceChildren(...proposals);
  if (wasHidden && state.source?.isUnrelated)
    element("proposals").scrollIntoView({ block: "nearest" });
  if (proposals.length === 0 && namesAnOption(message)) {
    byId("options", HTMLDetailsElement).open = true;
  }
}
