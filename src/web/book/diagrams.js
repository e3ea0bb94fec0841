// An mdbook preprocessor that renders each Mermaid block to SVG at build time. Mermaid's own
// browser script would be larger than the whole book.
import process from "node:process";
import { json } from "node:stream/consumers";
import { renderMermaidSVG } from "beautiful-mermaid";

const MERMAID_BLOCK = /^```mermaid\n(.*?)^```$/gms;
const COLOURS = {
  bg: "var(--page)",
  fg: "var(--ink)",
  line: "var(--solid-edge)",
  surface: "var(--card)",
  border: "var(--solid-edge)",
};

/** @param {string} source */
function renderDiagram(source) {
  const svg = renderMermaidSVG(source, { ...COLOURS, transparent: true, padding: 12 })
    // Drop the import of a font from another host.
    .replace(/@import .*/g, "")
    // A blank line would end the HTML block in Markdown.
    .replace(/\n\s*/g, " ");
  return `<div class="diagram" role="group" aria-label="Diagram" tabindex="0">${svg}</div>`;
}

/** @typedef {{Chapter?: {content: string, sub_items: Item[]}}} Item */

/** @param {Item[]} items */
function replaceDiagrams(items) {
  for (const { Chapter: chapter } of items) {
    if (!chapter) continue;
    chapter.content = chapter.content.replace(MERMAID_BLOCK, (_, source) => renderDiagram(source));
    replaceDiagrams(chapter.sub_items);
  }
}

// mdbook first runs `supports RENDERER`, and takes exit status 0 as a yes.
if (process.argv[2] !== "supports") {
  const [, book] = await json(process.stdin);
  replaceDiagrams(book.items);
  console.log(JSON.stringify(book));
}
