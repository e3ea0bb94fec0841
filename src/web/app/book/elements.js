/** An element that src/web/book/theme/index.hbs puts on every page. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
