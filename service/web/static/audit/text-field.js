// A field for a statement or a reason, which spaces alone do not fill.

import { h } from "../site/dom.js";
import { t } from "../site/language.js";
import { field } from "../site/parts.js";

export function textField(label, hint) {
  const oninput = () => text.setCustomValidity(text.value.trim() ? "" : t("Write a few words."));
  const text = h("textarea", { required: true, maxlength: 4000, rows: 3, dir: "auto", oninput });
  return field(label, text, hint);
}
