// The small parts that every page is made of.

import { get } from "./api.js";
import { h, redraw } from "./dom.js";
import { rightToLeft, t } from "./language.js";
import { isolated } from "./names.js";

const tab = { title: null, waiting: 0 };

export const setTitle = (title) => writeTab({ title });

/** The number of other games that wait for the reader. */
export const setWaiting = (waiting) => writeTab({ waiting });

function writeTab(change) {
  const { title, waiting } = Object.assign(tab, change);
  document.title = `${waiting ? `(${waiting}) ` : ""}${title ? `${isolated(title)} · ` : ""}Triomphe`;
}

export function heading(title, lead, ...actions) {
  setTitle(title);
  return h(
    "header.page-head",
    h("div", h("h1", h("bdi", title)), lead && h("p.quiet", lead)),
    h(".row", actions),
  );
}

export const panel = (title, ...body) => h("section.panel", title && h("h2", title), body);

export const empty = (...words) => h("p.empty", words);

export const badge = (text, tone = "plain") => h("span.badge", { "data-tone": tone }, text);

/** The API's sentences put names in backticks. */
export function prose(text) {
  return text.split("`").map((part, n) => (n % 2 ? h("code", part) : part));
}

export function field(label, control, hint) {
  return h("label.field", h("span.label", label), control, hint && h("small", hint));
}

export function checkbox(label, attributes, hint) {
  const box = h("input", { type: "checkbox", ...attributes });
  return h("label.check", box, h("span", label, hint && h("small", hint)));
}

/** `choices` are `[value, label]`. */
export function select(attributes, choices, chosen) {
  const option = ([value, label]) =>
    h("option", { value: String(value), selected: String(value) === String(chosen) }, label);
  return h("select", attributes, choices.map(option));
}

/** A select that reloads the page with its value in the query. */
export function filter(label, name, choices, query = new URLSearchParams(location.search)) {
  const onchange = ({ target }) => {
    if (target.value) query.set(name, target.value);
    else query.delete(name);
    location.search = query;
  };
  return field(label, select({ onchange }, choices, query.get(name) ?? ""));
}

/** `columns` are `{ title, cell(item), numeric?, minor? }`. A phone leaves the minor ones out. */
export function dataTable(label, columns, items, isMarked = () => false) {
  const kind = (column) => ({ ".numeric": column.numeric, ".minor": column.minor });
  const titles = columns.map((column) => h("th", { scope: "col", ...kind(column) }, column.title));
  const row = (item) =>
    h(
      "tr",
      { ".marked": isMarked(item) },
      columns.map((column) => h("td", kind(column), column.cell(item))),
    );
  return h(
    ".scrolls",
    { role: "region", "aria-label": label, tabindex: 0 },
    h("table", h("thead", h("tr", titles)), h("tbody", items.map(row))),
  );
}

/** A list of the API that grows a page at a time. `draw` is given all the items so far. */
export async function paged(path, query, draw) {
  const element = h(".stack");
  const items = [];
  async function load(cursor) {
    const page = await get(path, { ...query, cursor });
    items.push(...page.items);
    const more = h(
      "button.more",
      { "data-key": "more", onclick: () => load(page.next) },
      t("Show more"),
    );
    redraw(element, draw(items, page), page.next && more);
  }
  await load(null);
  return element;
}

/** `tabs` are `[key, label, element]`. */
export function tabbed(tabs, chosen, onChoose) {
  const keys = tabs.map(([key]) => key);
  const buttons = tabs.map(([key, label]) =>
    h(
      "button",
      {
        role: "tab",
        id: `tab-${key}`,
        "aria-controls": `panel-${key}`,
        onclick: () => choose(key),
      },
      label,
    ),
  );
  const panels = tabs.map(([key, , body]) =>
    h("div", { role: "tabpanel", id: `panel-${key}`, "aria-labelledby": `tab-${key}` }, body),
  );
  function choose(key) {
    keys.forEach((other, n) => {
      buttons[n].setAttribute("aria-selected", other === key);
      buttons[n].tabIndex = other === key ? 0 : -1;
      panels[n].hidden = other !== key;
    });
    onChoose(key);
  }
  function onkeydown(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key] * (rightToLeft ? -1 : 1);
    if (!step) return;
    event.preventDefault();
    const next = buttons.at((buttons.indexOf(event.target) + step) % buttons.length);
    next.focus();
    next.click();
  }
  choose(keys.includes(chosen) ? chosen : keys[0]);
  return h(".tabs", h("div", { role: "tablist", onkeydown }, buttons), panels);
}

/** Text to copy. A page on plain HTTP has no `navigator.clipboard`, so it copies a selection. */
export function copyable(label, text, hint) {
  const input = h("input", {
    readonly: true,
    dir: "ltr",
    value: text,
    onfocus: () => input.select(),
  });
  const onclick = () => {
    input.select();
    button.textContent = document.execCommand("copy") ? t("Copied") : t("Selected");
  };
  const button = h("button", { type: "button", "aria-live": "polite", onclick }, t("Copy"));
  return h(".copyable", field(label, input), button, hint && h("small", hint));
}
