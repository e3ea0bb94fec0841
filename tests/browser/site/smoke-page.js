// The smoke test that other-engines.test.js serves. It runs in the browser, uses each kind of page in
// a frame, and posts what has worked.

const site = new URLSearchParams(location.hash.slice(1)).get("site");
const frame = document.body.appendChild(document.createElement("iframe"));
Object.assign(frame, { width: 1000, height: 700 });
const errors = [];

/** Polls for an element with this text. The limit is only against a hang. */
async function find(selector, text = "") {
  for (let tries = 0; tries < 600 && !errors.length; tries++) {
    const found = [...frame.contentDocument.querySelectorAll(selector)].find((node) =>
      node.textContent.includes(text),
    );
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  throw new Error(`there is no ${selector} with "${text}"`);
}

async function open(path) {
  frame.src = site + path;
  await new Promise((resolve) => (frame.onload = resolve));
  frame.contentWindow.addEventListener("error", ({ message }) => errors.push(message));
  frame.contentWindow.addEventListener("unhandledrejection", ({ reason }) =>
    errors.push(String(reason)),
  );
}

async function type(selector, value) {
  const input = Object.assign(await find(selector), { value });
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

const STEPS = {
  async "a live example"() {
    await open("reference/rules/teleport.far.html");
    await find(".verdict", "teleport.far fires");
    await type('[aria-label="followlimit"]', "1000");
    await find(".verdict", "does not fire");
  },
  async "the search"() {
    (await find("#mdbook-search-toggle")).click();
    await type("#mdbook-searchbar", "sweep wall");
    await find("#mdbook-searchresults .entry", "jump.wall");
    await find("#mdbook-searchresults mark");
  },
  async "a log"() {
    await open("check.html#without=dig-glide");
    (await find("button", "own answers")).click();
    await find("#mismatches td", "position");
    (await find("button", "reading that fits")).click();
    await find(".verdict", "ok: 1,200 records");
  },
  async "the playground"() {
    await open("playground.html#frame=0");
    await find("#result .verdict", "ok: 1 expectation");
    await type("#text", 'title = "Typed"\nseconds = 1\nfollower = [{ name = "Leif" }]');
    await find("h1", "Typed");
    await type("#find", "Leif.position.x > 1");
    (await find("button", "Find a play")).click();
    await find("#found-play", "Leif.position.x > 1");
  },
  async "a game"() {
    (await find("button", "Take the controls")).click();
    await find("#game");
    frame.contentWindow.dispatchEvent(new KeyboardEvent("keydown", { code: "KeyK" }));
    await find('[data-button="fly"].in-use');
  },
};

const passed = [];
try {
  for (const [name, step] of Object.entries(STEPS)) {
    await step();
    passed.push(name);
  }
} catch (error) {
  errors.push(String(error));
}
await fetch("/result", { method: "POST", body: JSON.stringify({ passed, errors }) });
