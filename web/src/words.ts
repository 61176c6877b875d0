/** The library names the command's options in its advice. Here they become the page's fields. */

import type { Options } from "./protocol.js";

/** The label of the field for an option, and for a menu that of the choice. */
function labelOf(option: string, value: string | undefined): string | undefined {
  const field = document.getElementById(`option-${option}`);
  if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement)) return undefined;
  const label = field.labels?.[0]?.textContent?.trim();
  const choices = field instanceof HTMLSelectElement ? [...field.options] : [];
  const choice = choices.find((one) => one.value === value)?.text ?? value;
  return choice === undefined ? `“${label}”` : `“${label}: ${choice}”`;
}

/** The user's own text, which stays as it is, or an option with any value that follows it. */
const ADVICE =
  /`[^`]*`|(?<=^|[ (])--(?:(read|names) (judge|grid|table|pairs|people|both|rows|columns|none)\b|(open|blocked) (?:"(.+?)"|`(.+?)`)|([a-z][a-z-]*))/g;

interface Advice {
  option: string;
  value: string | undefined;
}

function adviceIn([, ...groups]: (string | undefined)[]): Advice | undefined {
  const [option, value] = groups.slice(0, 6).filter((group) => group !== undefined);
  return option === undefined ? undefined : { option, value };
}

/** A clause of the library's as a sentence in the page's words. */
export function sentence(clause: string): string {
  const worded = clause.replace(/\bpass (?=--)/g, "choose ").replace(ADVICE, (...match) => {
    const advice = adviceIn(match);
    if (advice === undefined) return `“${match[0].slice(1, -1)}”`;
    return labelOf(advice.option, advice.value) ?? `the command's ${match[0]}`;
  });
  return `${worded.charAt(0).toUpperCase()}${worded.slice(1)}.`;
}

/** The settings that a message proposes in full, each with its name on the page. */
export function proposalsIn(message: string): [string, Partial<Options>][] {
  return [...message.matchAll(ADVICE)].flatMap((match) => {
    const { option, value } = adviceIn(match) ?? { option: "", value: undefined };
    const setting = option === "turn" || option === "pattern" ? true : value;
    const label = labelOf(option, value)?.slice(1, -1);
    return label && setting ? [[label, { [option]: setting }]] : [];
  });
}

export const namesAnOption = (message: string): boolean =>
  [...message.matchAll(ADVICE)].some((match) => adviceIn(match) !== undefined);
