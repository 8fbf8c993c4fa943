// When a tap changes what lies under the finger, a double tap's second half could press that.

import { DOUBLE_TAP_MS } from "./dom.js";

/** @param {HTMLElement} element One that is about to open or change. */
export function ignoreSecondTap(element) {
  const openedAt = performance.now();
  /** @param {MouseEvent} event */
  function onFirstClick(event) {
    const isTouch = event instanceof PointerEvent && event.pointerType === "touch";
    if (event.detail > 1 || (isTouch && event.timeStamp < openedAt + DOUBLE_TAP_MS)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  element.addEventListener("click", onFirstClick, { capture: true, once: true });
}
