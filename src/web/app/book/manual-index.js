// Full-text search of the manual, in the index that mdbook builds. It is loaded on first use.

import { loadScript } from "web/workbench/loading.js";

/** @typedef {{breadcrumbs: string, body: string}} Section */
/** @typedef {Section & {address: string}} ManualHit */

export const ROOT = new URL("../..", import.meta.url);

async function loadIndex() {
  // The index's script adds to this global, and elasticlunr's defines its own.
  Reflect.set(window, "search", {});
  await Promise.all(
    ["elasticlunr.min.js", "searchindex.js"].map((name) => loadScript(new URL(name, ROOT))),
  );
  const data = Reflect.get(window, "search");
  return { ...data, index: Reflect.get(window, "elasticlunr").Index.load(data.index) };
}

/** @type {ReturnType<typeof loadIndex> | null} */
let loading = null;

/** @param {string} query @returns {Promise<ManualHit[]>} */
export async function searchManual(query) {
  loading ??= loadIndex().catch((error) => {
    loading = null;
    throw error;
  });
  const { index, doc_urls, search_options, results_options } = await loading;
  /** @type {Record<string, Section>} */
  const sections = index.documentStore.docs;
  /** @type {{ref: string}[]} */
  const ranked = /\w/.test(query) ? index.search(query, search_options) : [];
  // The index has no symbols and no stop words, so those are looked for as they are written.
  const hasQuery = (/** @type {string} */ id) =>
    sections[id].body.toLowerCase().includes(query.toLowerCase());
  const ids = ranked.length ? ranked.map(({ ref }) => ref) : Object.keys(sections).filter(hasQuery);
  return ids
    .slice(0, results_options.limit_results)
    .map((id) => ({ ...sections[id], address: doc_urls[id] }));
}

/**
 * The part of each word that its other forms begin with too: "jump" for "jumping".
 * @param {string} query
 */
export function wordBeginnings(query) {
  return query
    .toLowerCase()
    .split(/\s+/)
    .map((word) => {
      let stem = Reflect.get(window, "elasticlunr").stemmer(word);
      while (!word.startsWith(stem)) stem = stem.slice(0, -1);
      return stem || word;
    });
}
