// Presses and drags, told apart from a finger that scrolls the page.

/** How far a mouse and a finger may slip, in pixels, before a press is a drag. */
const [MOUSE_SLACK, FINGER_SLACK] = [3, 10];

/** @param {PointerEvent} event @param {Element} node */
export function pointerPosition(event, node) {
  const { left, top } = node.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/**
 * @typedef {object} Gestures
 * @property {(event: PointerEvent) => void} [press] It is given the event that began the press.
 * @property {(event: PointerEvent, right: number, down: number) => void} [drag] It is given the
 *   pixels moved since it was last called.
 */

/**
 * A mouse presses as it goes down. A finger presses as it lifts, since it may have come to scroll.
 * @param {HTMLElement} node @param {Gestures} gestures
 */
export function onGestures(node, { press, drag }) {
  /** Where the pointer went down, or was last dragged to. @type {PointerEvent | null} */
  let last = null;
  let isDragging = false;
  node.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    last = event;
    isDragging = false;
    node.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse") press?.(event);
  });
  node.addEventListener("pointermove", (event) => {
    if (last?.pointerId !== event.pointerId) return;
    const right = event.clientX - last.clientX;
    const down = event.clientY - last.clientY;
    isDragging ||= beginsDrag(node, event, right, down);
    if (!isDragging) return;
    last = event;
    drag?.(event, right, down);
  });
  node.addEventListener("pointerup", (event) => {
    if (last && !isDragging && event.pointerType !== "mouse") press?.(last);
    last = null;
  });
  node.addEventListener("pointercancel", () => (last = null));
}

/** @param {Element} node @param {PointerEvent} event @param {number} right @param {number} down */
function beginsDrag(node, event, right, down) {
  const distance = Math.hypot(right, down);
  if (event.pointerType === "mouse") return distance >= MOUSE_SLACK;
  const scrolls = Math.abs(down) > Math.abs(right) && getComputedStyle(node).touchAction !== "none";
  return distance >= FINGER_SLACK && !scrolls;
}
