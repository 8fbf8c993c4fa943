// A game's rules, as the server gives them, with cards and words in place of the API's keys.

import { Pack } from "../cards/pack.js";
import { get } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { directionOf, language, t } from "../site/language.js";
import { badge } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { optionValue, optionWord } from "./option-names.js";

const CONTRACTS = {
  king_of_hearts: t("King of hearts"),
  queens: t("Queens"),
  diamonds: t("Diamonds"),
  tricks: t("Tricks"),
  trix: t("Trix"),
  complex: t("Complex"),
  hearts: t("Hearts"),
  men: t("Kings and jacks"),
  last_two: t("The last two tricks"),
  trumps: t("Trumps"),
};
const CARDS = /^([2-9TJQKA][SHDC] ?)+$/;
const LOWER = { h1: "h2", h2: "h3", h3: "h4" };

/** `options` are those of a table, which are then marked. */
export async function drawRules(ruleset, options) {
  const [known, { pages }] = await Promise.all([
    rulesets(),
    get(`/v1/rulesets/${ruleset.key}/rules`, { format: "tree", lang: language }),
  ]);
  const pack = new Pack(ruleset);

  function term(key) {
    if (CARDS.test(key)) return key.split(" ").map((card) => pack.mention(card));
    if (/^[SHDC]$/.test(key)) return pack.symbol(key);
    return h(
      "b",
      CONTRACTS[key] ?? optionWord(key) ?? known.get(key)?.name ?? key.replaceAll("_", " "),
    );
  }

  /** A row that is headed by an option says how this table has it. */
  function row({ children: [first, ...rest] }) {
    const names = first.children
      .filter(({ tag }) => tag === "code")
      .map(({ children }) => children[0]);
    const set = names.filter((name) => (options?.[name] ?? null) !== null);
    const changed = set.some((name) => options[name] !== ruleset.defaults[name]);
    const mark = (name) =>
      badge(
        t("Here: {value}", { value: optionValue(name, options[name]) }),
        changed ? "warn" : "plain",
      );
    return h(
      "tr",
      { ".marked": changed },
      h(first.tag, first.children.map(draw), set.map(mark)),
      rest.map(draw),
    );
  }

  function draw(node) {
    if (typeof node === "string")
      return node === "(R)" ? h("abbr", { title: t("Our reconstruction") }, node) : node;
    const { tag, children } = node;
    if (tag === "code") return term(children[0]);
    if (tag === "tr") return row(node);
    if (tag === "table") return h(".scrolls", { tabindex: 0 }, h("table", children.map(draw)));
    // A heading ends with its ruleset's key.
    if (tag in LOWER) return h(LOWER[tag], children[0].replace(/: $/, ""));
    return h(tag, children.map(draw));
  }

  const page = ({ language: lang, children }) =>
    h("section.stack", { lang, dir: directionOf(lang) }, children.map(draw));
  const untranslated = pages.some((one) => one.language !== language);
  return h(
    ".rules.stack",
    h("p", { tabindex: -1, autofocus: Boolean(options) }, ruleset.summary),
    untranslated && h("p.quiet", t("Some of these rules are in English only.")),
    pages.map(page),
  );
}

export function rulesButton(ruleset, options) {
  const title = t("Rules of {game}", { game: ruleset.name });
  const onclick = async () => ask(title, await drawRules(ruleset, options));
  return h("button.small", { type: "button", onclick }, t("Rules"));
}
