/** The link to the case on show. */

import { button, input } from "./dom.js";

export function wireShare(): void {
  button("share").onclick = async () => {
    try {
      await navigator.clipboard.writeText(input("link").value);
      button("share").textContent = "✓ Copied";
    } catch {
      // There is no clipboard outside a secure context, but the field can be copied by hand.
      input("link").select();
    }
  };
}

/** Gives the page's address, which is the link if there is one. */
export function showLink(link: string | null): string {
  const address = new URL(link === null ? location.pathname : `#${link}`, location.href).href;
  input("link").value = link === null ? "" : address;
  button("share").disabled = link === null;
  button("share").textContent = "Copy link";
  return address;
}
