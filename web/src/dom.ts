/** Small helpers. Text reaches the page only as text nodes, so it can never become markup. */

import { Cancelled } from "./engine.js";
import { sentence } from "./words.js";

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export const element = (id: string) => byId(id, HTMLElement);
export const button = (id: string) => byId(id, HTMLButtonElement);
export const input = (id: string) => byId(id, HTMLInputElement);
export const menu = (id: string) => byId(id, HTMLSelectElement);

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Not `disabled`, which would throw the keyboard's focus away. */
export function enable(id: string, isEnabled: boolean): void {
  button(id).ariaDisabled = String(!isEnabled);
}

export type Tone = "yes" | "no" | "plain";

export function showBadge(id: string, text: string, tone: Tone): void {
  element(id).textContent = text;
  element(id).dataset.tone = tone;
}

const MEDIA = { svg: "image/svg+xml", csv: "text/csv" };

/** Makes a link save `text`, or hides it. */
export function offerFile(id: string, type: keyof typeof MEDIA, text?: string | null): void {
  const link = byId(id, HTMLAnchorElement);
  URL.revokeObjectURL(link.href);
  link.hidden = !text;
  // Excel takes a table for UTF-8 only after a byte-order mark.
  const mark = type === "csv" ? "\ufeff" : "";
  if (text) link.href = URL.createObjectURL(new Blob([mark, text], { type: MEDIA[type] }));
}

export function grouped(number: number | string): string {
  return BigInt(number).toLocaleString("en-US");
}

export function counted(number: number | string, noun: string): string {
  return `${grouped(number)} ${noun}${String(number) === "1" ? "" : "s"}`;
}

/** A seed of 64 bits from the system, in decimal. */
export function freshSeed(): string {
  return String(crypto.getRandomValues(new BigUint64Array(1))[0]);
}

/** Shows a message above everything else; an empty one clears it. */
export function notify(message: string): void {
  element("notice").textContent = message;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function report(error: unknown): void {
  if (!(error instanceof Cancelled)) notify(sentence(messageOf(error)));
}
