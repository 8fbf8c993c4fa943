// A dialog opens under the finger, so the second half of a double tap could tick a box in it.

import { DOUBLE_TAP_MS } from "./dom.js";

/** @param {HTMLElement} dialog One that is about to open. */
export function ignoreSecondTap(dialog) {
  const openedAt = performance.now();
  /** @param {MouseEvent} event */
  function onFirstClick(event) {
    const isTouch = event instanceof PointerEvent && event.pointerType === "touch";
    if (event.detail > 1 || (isTouch && event.timeStamp < openedAt + DOUBLE_TAP_MS)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  dialog.addEventListener("click", onFirstClick, { capture: true, once: true });
}
