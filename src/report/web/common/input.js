// Keyboard shortcuts, and press and drag gestures that do not interfere with touch scrolling.

/** @typedef {Record<string, ((event: KeyboardEvent) => void) | undefined>} Shortcuts By key. */

/**
 * Shortcuts take priority over a focused control, except for keys that edit a number input. Enter
 * still presses a button, and ↑ and ↓ still work in a dropdown.
 * @param {HTMLElement} node
 * @param {Shortcuts} shortcuts Keys must be in lower case.
 */
export function bindShortcuts(node, shortcuts) {
  const findHandler = (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isEditingNumber(event)) return undefined;
    return shortcuts[event.key.toLowerCase()];
  };
  node.addEventListener("keydown", (event) => {
    const handler = findHandler(event);
    if (!handler) return;
    event.preventDefault();
    handler(event);
  });
  // Space activates a focused button on keyup, so that must be cancelled too.
  node.addEventListener("keyup", (event) => findHandler(event) && event.preventDefault());
}

/** @param {KeyboardEvent} event */
function isEditingNumber({ target, key }) {
  const isNumberInput = target instanceof HTMLInputElement && target.type === "number";
  return isNumberInput && !/^[a-z ]$/i.test(key);
}

/** How far a pointer must move, in pixels, before a press becomes a drag. */
const [MOUSE_DRAG_THRESHOLD, TOUCH_DRAG_THRESHOLD] = [3, 10];

/** @param {PointerEvent} event @param {Element} node */
export function pointerPosition(event, node) {
  const { left, top } = node.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/**
 * @typedef {object} GestureHandlers
 * @property {(event: PointerEvent) => void} [onPress] Receives the pointerdown event.
 * @property {(event: PointerEvent, dx: number, dy: number) => void} onDrag Receives the pixels
 *   moved since its last call.
 */

/**
 * `onPress` fires on pointerdown for a mouse, but on pointerup for a touch, which may turn out to
 * be a scroll.
 * @param {HTMLElement} node @param {GestureHandlers} handlers
 */
export function bindGestures(node, { onPress, onDrag }) {
  /** Where the pointer went down, or was last dragged to. @type {PointerEvent | null} */
  let lastEvent = null;
  let isDragging = false;
  node.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    lastEvent = event;
    isDragging = false;
    node.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse") onPress?.(event);
  });
  node.addEventListener("pointermove", (event) => {
    if (lastEvent?.pointerId !== event.pointerId) return;
    const dx = event.clientX - lastEvent.clientX;
    const dy = event.clientY - lastEvent.clientY;
    isDragging ||= startsDrag(node, event, dx, dy);
    if (!isDragging) return;
    lastEvent = event;
    onDrag(event, dx, dy);
  });
  node.addEventListener("pointerup", (event) => {
    if (lastEvent && !isDragging && event.pointerType !== "mouse") onPress?.(lastEvent);
    lastEvent = null;
  });
  node.addEventListener("pointercancel", () => (lastEvent = null));
}

/** @param {Element} node @param {PointerEvent} event @param {number} dx @param {number} dy */
function startsDrag(node, event, dx, dy) {
  const distance = Math.hypot(dx, dy);
  if (event.pointerType === "mouse") return distance >= MOUSE_DRAG_THRESHOLD;
  const isScroll = Math.abs(dy) > Math.abs(dx) && getComputedStyle(node).touchAction !== "none";
  return distance >= TOUCH_DRAG_THRESHOLD && !isScroll;
}
