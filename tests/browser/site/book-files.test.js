// Tests of the built site's files: their size, their contents and their links.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { visitApp } from "./helpers.js";
import { FILES, explain, readSiteFile } from "./book-helpers.js";
import { SITE } from "./server.js";

const MAX_BYTES = 3_000_000;
const DOCS = join(SITE, "../../docs");
const PAGES = FILES.filter((file) => file.endsWith(".html"));
/** Pages whose URL hash holds state, not an anchor. */
const APPLICATIONS = ["playground.html", "check.html"];

test("the site weighs under 3 MB, with each file compressed on its own", (context) => {
  const bytes = FILES.reduce(
    (sum, file) => sum + gzipSync(readFileSync(join(SITE, file))).length,
    0,
  );
  context.diagnostic(`${FILES.length} files, ${bytes} bytes`);
  assert.ok(PAGES.length > 200 && bytes < MAX_BYTES, `${bytes} bytes`);
});

test("every page under docs is in the book", () => {
  const pages = readdirSync(DOCS, { recursive: true }).filter((file) => file.endsWith(".md"));
  assert.ok(pages.length > 20);
  for (const page of pages)
    assert.ok(FILES.includes(page.replace("README", "index").replace(/md$/, "html")), page);
});

test("every entry has a page at an address made of its id", () => {
  const irregular = {
    erratum: "errata",
    term: "glossary",
    "left out": "left-out",
    "chain operation": "chain-operations",
  };
  const { entries } = JSON.parse(explain(["--json"]));
  for (const { id, kind } of entries) {
    const page = readSiteFile(
      `reference/${irregular[kind] ?? `${kind}s`}/${id.replaceAll(" ", "-")}.html`,
    );
    assert.ok(page.includes(`<title>${id} `), id);
    if (["rule", "erratum", "law", "operation", "chain operation"].includes(kind))
      assert.ok(page.includes('class="listing"'), `${id} shows no lines of the model`);
    if (kind === "rule") assert.match(page, /class="own".*fire\(Rule::/s, id);
  }
});

/** Parses each HTML text in the browser, and returns its ids, links and subresources. */
function extractLinks(page, texts) {
  return page.evaluate((texts) => {
    const outline = (html) => {
      const parsed = new DOMParser().parseFromString(html, "text/html");
      const all = (selector, attribute) =>
        [...parsed.querySelectorAll(selector)].map((node) => node.getAttribute(attribute));
      const fetched = [...all("[src]", "src"), ...all("link", "href")];
      return { ids: all("[id]", "id"), links: all("a[href]", "href"), fetched };
    };
    return Object.fromEntries(Object.entries(texts).map(([file, html]) => [file, outline(html)]));
  }, texts);
}

/** Lists broken links, and subresources on other hosts. */
function brokenLinks(pages) {
  const root = "http://site.invalid/sub/path/";
  const found = [];
  for (const [file, { links, fetched }] of Object.entries(pages)) {
    const inner = links.filter((link) => !link.startsWith("https://"));
    for (const link of [...inner, ...fetched.filter((link) => !link.startsWith("data:"))]) {
      const [path, anchor] = new URL(link, root + file).href.replace(root, "").split("#");
      const hasAnchor = APPLICATIONS.includes(path)
        ? FILES.includes(new URLSearchParams(anchor).get("example") ?? path)
        : !anchor || pages[path]?.ids.includes(decodeURIComponent(anchor));
      if (!FILES.includes(path) || !hasAnchor) found.push(`${file}: ${link}`);
    }
  }
  return found;
}

test("every link and anchor leads somewhere, and planted ones that do not are caught", () =>
  visitApp("index.html", async (page) => {
    const texts = Object.fromEntries(PAGES.map((file) => [file, readSiteFile(file)]));
    texts["index.html"] += await page.innerHTML("#mdbook-sidebar");
    const pages = await extractLinks(page, texts);
    assert.ok(Object.values(pages).flatMap(({ links }) => links).length > 4000);
    assert.deepEqual(brokenLinks(pages), []);

    const links = ["gone.html", "tour.html#gone", "/index.html", "playground.html#example=gone"];
    const planted = { ids: [], links, fetched: ["https://site.invalid/font.css"] };
    assert.equal(brokenLinks({ ...pages, "planted.html": planted }).length, 5);
  }));

test("no style sheet fetches from another host", () => {
  for (const file of FILES.filter((file) => /\.(css|html|svg)$/.test(file)))
    assert.doesNotMatch(readSiteFile(file), /@import|url\(["']?(https?:)?\/\//, file);
});
