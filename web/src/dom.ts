/** Small helpers. Text reaches the page only as text nodes, so it can never become markup. */

import { Cancelled } from "./engine.js";

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export const element = (id: string) => byId(id, HTMLElement);
export const button = (id: string) => byId(id, HTMLButtonElement);
export const input = (id: string) => byId(id, HTMLInputElement);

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

/** A clause of the library's as a sentence. */
export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
}

export function grouped(number: number | string): string {
  return BigInt(number).toLocaleString("en-US");
}

export function counted(number: number | string, noun: string): string {
  return `${grouped(number)} ${noun}${String(number) === "1" ? "" : "s"}`;
}

/** The whole number in a field, brought within the field's limits. */
export function numberIn(field: HTMLInputElement): number {
  const number = Math.round(Number(field.value)) || 0;
  return Math.min(Math.max(number, Number(field.min)), Number(field.max));
}

/** Shows a message above everything else; an empty one clears it. */
export function notify(message: string): void {
  element("notice").textContent = message;
}

export function report(error: unknown): void {
  if (error instanceof Cancelled) return;
  notify(sentence(error instanceof Error ? error.message : String(error)));
}
