// Shows the server's preview, which is plain text, with its headings and gaps picked out.
import { byId, element, redraw } from "./dom";

const pane = byId("preview", HTMLElement);

/** A gap that no caller can fill says why, after a colon. */
function gapOf(text: string): HTMLElement {
  return element("mark", text.includes(":") ? "unfilled" : "", text);
}

function lineOf(text: string): HTMLElement {
  const parts = text.split(/(⟨[^⟨⟩]*⟩)/).map((part, i) => (i % 2 === 1 ? gapOf(part) : part));
  // The server indents every line that is not a heading.
  return element("div", /^\S/.test(text) ? "heading" : "line", ...parts);
}

export function showPreview(text: string): void {
  redraw(pane, text.trimEnd().split("\n").map(lineOf));
}
