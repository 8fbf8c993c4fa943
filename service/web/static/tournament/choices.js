// A dialog that offers several things to do, and runs the one that is chosen.

import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { changed } from "./news.js";

/** `choices` are `[label, run]`, or false for those that do not apply. */
export async function choose(title, choices) {
  let chosen;
  const button = ([label, run]) => h("button", { onclick: () => (chosen = run) }, label);
  if (await ask(title, choices.filter(Boolean).map(button), null)) {
    await chosen();
    changed();
  }
}
