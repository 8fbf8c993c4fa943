// The reader's language: the one that they chose, or else their browser's.

import { recall, remember } from "./stored.js";

export const LANGUAGES = { en: "English", ar: "العربية" };
const RIGHT_TO_LEFT = ["ar"];
// A catalogue lists those of these forms that its language has, in this order.
const PLURAL_FORMS = ["zero", "one", "two", "few", "many", "other"];

const wanted = [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
export const language = wanted.find((one) => Object.hasOwn(LANGUAGES, one)) ?? "en";

export const directionOf = (code) => (RIGHT_TO_LEFT.includes(code) ? "rtl" : "ltr");
export const rightToLeft = directionOf(language) === "rtl";

document.documentElement.lang = language;
document.documentElement.dir = directionOf(language);

const sentences = language === "en" ? {} : (await import(`../languages/${language}.js`)).default;
const plurals = new Intl.PluralRules(language);
const forms = PLURAL_FORMS.filter((one) =>
  plurals.resolvedOptions().pluralCategories.includes(one),
);

export function chooseLanguage(chosen) {
  remember("language", chosen);
  location.reload();
}

/** `t("{name} deals", { name })` gives a string, or children for `h` if a value is an element. */
export function t(english, values = {}) {
  return fill(sentences[english] ?? english, values);
}

/** `tn("{n} trick", "{n} tricks", n)`. */
export function tn(one, many, n, values = {}) {
  const translated = sentences[one]?.[forms.indexOf(plurals.select(n))];
  return fill(translated ?? (n === 1 ? one : many), { n: n.toLocaleString("en"), ...values });
}

function fill(sentence, values) {
  const parts = sentence.split(/\{(\w+)\}/).map((part, n) => (n % 2 ? values[part] : part));
  return parts.some((part) => part instanceof Object) ? parts : parts.join("");
}
