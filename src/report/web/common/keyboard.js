// Keyboard shortcuts.

/** @typedef {Record<string, ((event: KeyboardEvent) => void) | undefined>} Shortcuts By key. */

/**
 * The shortcuts win over a control that has the focus, but for the keys that edit a number. Enter
 * still presses a button, and ↑ and ↓ still choose from a list.
 * @param {HTMLElement} node @param {Shortcuts} shortcuts Their keys are in lower case.
 */
export function onShortcuts(node, shortcuts) {
  const find = (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || editsNumber(event)) return undefined;
    return shortcuts[event.key.toLowerCase()];
  };
  node.addEventListener("keydown", (event) => {
    const action = find(event);
    if (!action) return;
    event.preventDefault();
    action(event);
  });
  // Space presses a button as it comes up.
  node.addEventListener("keyup", (event) => find(event) && event.preventDefault());
}

/** @param {KeyboardEvent} event */
function editsNumber({ target, key }) {
  const isInNumber = target instanceof HTMLInputElement && target.type === "number";
  return isInNumber && !/^[a-z ]$/i.test(key);
}
