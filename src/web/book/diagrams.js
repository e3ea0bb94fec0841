// A preprocessor for mdbook that draws each Mermaid block as SVG. Mermaid itself would do that in the
// reader's browser, and weigh more than the whole book.
import process from "node:process";
import { json } from "node:stream/consumers";
import { renderMermaidSVG } from "beautiful-mermaid";

const BLOCK = /^```mermaid\n(.*?)^```$/gms;
const COLOURS = {
  bg: "var(--page)",
  fg: "var(--ink)",
  line: "var(--solid-edge)",
  surface: "var(--card)",
  border: "var(--solid-edge)",
};

/** @param {string} source */
function diagram(source) {
  const svg = renderMermaidSVG(source, { ...COLOURS, transparent: true, padding: 12 })
    // It would fetch a font from another host.
    .replace(/@import .*/g, "")
    // A blank line would hand the rest back to Markdown.
    .replace(/\n\s*/g, " ");
  return `<div class="diagram" role="group" aria-label="Diagram" tabindex="0">${svg}</div>`;
}

/** @typedef {{Chapter?: {content: string, sub_items: Item[]}}} Item */

/** @param {Item[]} items */
function drawIn(items) {
  for (const { Chapter: chapter } of items) {
    if (!chapter) continue;
    chapter.content = chapter.content.replace(BLOCK, (_, source) => diagram(source));
    drawIn(chapter.sub_items);
  }
}

// mdbook first asks whether a renderer is supported, and takes success for a yes.
if (process.argv[2] !== "supports") {
  const [, book] = await json(process.stdin);
  drawIn(book.items);
  console.log(JSON.stringify(book));
}
