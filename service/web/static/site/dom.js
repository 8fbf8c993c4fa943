// Building elements. Strings only ever become text nodes, so nobody's words can become markup.

import { t } from "./language.js";

const SVG = "http://www.w3.org/2000/svg";
export const DOUBLE_TAP_MS = 350;

let requestedAt = null;

/** `h("a.button", { href }, "Play")`. The attributes may be left out, and so may the tag's name. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag || "div"), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS(SVG, tag), classes, rest);
}

function fill(element, classes, children) {
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) set(element, name, value);
  element.append(...present(children));
  return element;
}

function set(element, name, value) {
  if (value === null || value === undefined) return;
  if (name === "onclick") element.addEventListener("click", onceAtATime(value));
  else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (name.startsWith(".")) element.classList.toggle(name.slice(1), Boolean(value));
  else if (typeof value === "boolean" && !name.startsWith("aria-")) {
    element.toggleAttribute(name, value);
  } else element.setAttribute(name, value);
}

/** A handler that gives a promise has asked for something. It rests until that is settled, and the
 * second half of a double click is dropped, whatever has come to lie under the pointer. */
function onceAtATime(handler) {
  let busy = false;
  return async (event) => {
    const tappedAgain =
      event.pointerType === "touch" && event.timeStamp < requestedAt + DOUBLE_TAP_MS;
    if (busy || (requestedAt !== null && (event.detail > 1 || tappedAgain))) {
      event.preventDefault();
      return;
    }
    const request = handler(event);
    busy = request instanceof Promise;
    requestedAt = busy ? event.timeStamp : null;
    if (busy) await request.finally(() => (busy = false));
  };
}

/** Stays unsettled while the browser leaves, so that the control that asked takes no second click. */
export function leaveFor(address) {
  location.assign(address);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

/** Flattens children, and drops what `condition && child` leaves behind. */
function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

/** Replaces an element's children. The focus stays on the control with the same `data-key`. */
export function redraw(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...present(children));
  if (focused) {
    element.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }
}

/** A function that redraws only when its first argument changes, so forms keep what was typed. */
export function redrawOnChange(element) {
  let drawn;
  return (state, children) => {
    const next = JSON.stringify(state);
    if (next !== drawn) redraw(element, children());
    drawn = next;
  };
}

/** `["a", "b", "c"]` as "a, b and c", where the items may be elements. */
export function listed(items, last = t(" and ")) {
  return items.map((item, n) => [n === 0 ? "" : n === items.length - 1 ? last : t(", "), item]);
}

export function separated(items, separator = " · ") {
  return items.filter(Boolean).map((item, n) => [n > 0 && separator, item]);
}
