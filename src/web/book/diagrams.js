// An mdbook preprocessor that renders each Mermaid block to SVG at build time. Mermaid's own
// browser script would be larger than the whole book. A narrow screen gets a tree of nested lists.
import process from "node:process";
import { json } from "node:stream/consumers";
import { parseMermaid, renderMermaidSVG } from "beautiful-mermaid";

const MERMAID_BLOCK = /^```mermaid\n(.*?)^```$/gms;
const COLOURS = {
  bg: "var(--page)",
  fg: "var(--ink)",
  line: "var(--solid-edge)",
  surface: "var(--card)",
  border: "var(--solid-edge)",
};

/** A picture that would be shrunk further than this gives way to its outline. */
const MIN_SCALE = 0.75;

let nextDiagramId = 0;

/** @param {string} label */
function labelHtml(label) {
  return label
    .replace(/<br>|\n/g, " ")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;");
}

/**
 * The graph as trees. A node that several edges lead to is the root of a tree of its own. A node
 * with one way on is followed by the next, and not indented under it.
 * @param {import("beautiful-mermaid").MermaidGraph} graph
 */
function renderOutline({ nodes, edges }) {
  const edgesFrom = (/** @type {string} */ id) => edges.filter(({ source }) => source === id);
  const isRoot = (/** @type {string} */ id) =>
    edgesFrom(id).length > 0 && edges.filter(({ target }) => target === id).length !== 1;
  /** @type {(id: string, classes: string) => string} */
  const step = (id, classes) => `<span class="${classes}">${labelHtml(nodes.get(id).label)}</span>`;
  /** @type {(edge: (typeof edges)[0]) => string} */
  const follow = ({ label, target }) =>
    `<span class="condition">${labelHtml(label ?? "")} →</span> ` +
    (isRoot(target) ? `${step(target, "step elsewhere")} ↓` : tree(target));
  /** @type {(id: string) => string} */
  const tree = (id) => {
    const branches = edgesFrom(id).map(follow);
    if (branches.length === 1) return `${step(id, "step")} ${branches[0]}`;
    const items = branches.map((branch) => `<li>${branch}</li>`).join("");
    return step(id, "step") + (items && `<ul>${items}</ul>`);
  };
  const roots = [...nodes.keys()].filter(isRoot);
  return `<ul class="outline">${roots.map((id) => `<li>${tree(id)}</li>`).join("")}</ul>`;
}

/** @param {string} source */
function renderDiagram(source) {
  const svg = renderMermaidSVG(source, { ...COLOURS, transparent: true, padding: 12 })
    // Drop the import of a font from another host.
    .replace(/@import .*/g, "")
    // A blank line would end the HTML block in Markdown.
    .replace(/\n\s*/g, " ");
  const id = `diagram-${nextDiagramId++}`;
  const minWidth = Math.round(MIN_SCALE * Number(svg.match(/viewBox="0 0 (\S+)/)[1]));
  const style = `@container (width < ${minWidth}px) { #${id} svg { display: none } #${id} .outline { display: block } }`;
  const outline = renderOutline(parseMermaid(source));
  return `<div class="diagram" id="${id}" role="group" aria-label="Diagram"><style>${style}</style>${svg}${outline}</div>`;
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
