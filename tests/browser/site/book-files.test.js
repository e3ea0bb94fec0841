// The site as a set of files: what it weighs, what it holds, and where its links lead.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { visitApp } from "./app.js";
import { FILES, explain, textOf } from "./book-pages.js";
import { SITE } from "./server.js";

const MOST_BYTES = 3_000_000;
const DOCS = join(SITE, "../../docs");
const PAGES = FILES.filter((file) => file.endsWith(".html"));
/** What follows their # is a state, and no anchor. */
const APPLICATIONS = ["playground.html", "check.html"];

test("the site weighs under 3 MB, with each file compressed on its own", (context) => {
  const bytes = FILES.reduce(
    (sum, file) => sum + gzipSync(readFileSync(join(SITE, file))).length,
    0,
  );
  context.diagnostic(`${FILES.length} files, ${bytes} bytes`);
  assert.ok(PAGES.length > 200 && bytes < MOST_BYTES, `${bytes} bytes`);
});

test("every page under docs is in the book", () => {
  const pages = readdirSync(DOCS, { recursive: true }).filter((file) => file.endsWith(".md"));
  assert.ok(pages.length > 20);
  for (const page of pages)
    assert.ok(FILES.includes(page.replace("README", "index").replace(/md$/, "html")), page);
});

test("every entry has a page at an address made of its id", () => {
  const irregular = { erratum: "errata", term: "glossary", "chain operation": "chain-operations" };
  const { entries } = JSON.parse(explain(["--json"]));
  for (const { id, kind } of entries) {
    const page = textOf(
      `reference/${irregular[kind] ?? `${kind}s`}/${id.replaceAll(" ", "-")}.html`,
    );
    assert.ok(page.includes(`<title>${id} `), id);
    if (["rule", "erratum", "law", "operation", "chain operation"].includes(kind))
      assert.ok(page.includes('class="listing"'), `${id} shows no lines of the model`);
    if (kind === "rule") assert.match(page, /class="own".*fire\(Rule::/s, id);
  }
});

/** The ids, the links and the things to fetch of each text, as a browser reads them. */
function outlines(page, texts) {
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

/** Each link that leads nowhere, and each fetch from another host. */
function faults(pages) {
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
    const texts = Object.fromEntries(PAGES.map((file) => [file, textOf(file)]));
    texts["index.html"] += await page.innerHTML("#mdbook-sidebar");
    const pages = await outlines(page, texts);
    assert.ok(Object.values(pages).flatMap(({ links }) => links).length > 4000);
    assert.deepEqual(faults(pages), []);

    const links = ["gone.html", "tour.html#gone", "/index.html", "playground.html#example=gone"];
    const planted = { ids: [], links, fetched: ["https://site.invalid/font.css"] };
    assert.equal(faults({ ...pages, "planted.html": planted }).length, 5);
  }));

test("no style sheet fetches from another host", () => {
  for (const file of FILES.filter((file) => /\.(css|html|svg)$/.test(file)))
    assert.doesNotMatch(textOf(file), /@import|url\(["']?(https?:)?\/\//, file);
});
