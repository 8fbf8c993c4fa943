// Forms, dialogs and notices. A refusal is shown beside the form, and what was typed stays.

import { Problem } from "./api.js";
import { h, redraw } from "./dom.js";
import { prose } from "./parts.js";
import { t } from "./language.js";
import { ignoreSecondTap } from "./second-tap.js";

const NOTICE_MS = 7000;

/** `submit` is given the form's FormData, and may throw a Problem. */
export function form(body, buttons, submit) {
  const refusal = h(".refusal", { role: "alert" });
  async function onsubmit(event) {
    event.preventDefault();
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    redraw(refusal);
    try {
      await submit(new FormData(element));
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      redraw(refusal, explained(problem, element));
    } finally {
      element.ariaBusy = "false";
    }
  }
  const element = h("form.stack", { onsubmit }, body, refusal, h(".row", buttons));
  element.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("button.primary")) event.preventDefault();
  });
  return element;
}

/** Names the field at fault, if it is one of this form's. The API's wording is folded away. */
function explained({ message, detail }, within) {
  const name = /^`(?:\w+\.)*(\w+)/.exec(detail ?? "")?.[1];
  const label = name && within.querySelector(`[name="${name}"]`)?.labels[0];
  const field = label?.querySelector("span").firstChild.textContent;
  const more = detail && !message.includes(detail);
  return [
    h("p", prose(message), " ", field && t("Check “{field}”.", { field })),
    more &&
      h("details", h("summary", t("Details")), h("p", { lang: "en", dir: "ltr" }, prose(detail))),
  ];
}

/** Resolves with what `submit` gives, or with undefined if the person cancels. */
export function ask(title, body, confirm, submit = () => true) {
  return new Promise((resolve) => {
    const buttons = [
      confirm && h("button.primary", confirm),
      h(
        "button",
        { type: "button", onclick: () => dialog.close() },
        confirm ? t("Cancel") : t("Close"),
      ),
    ];
    const answer = async (data) => {
      resolve(await submit(data));
      dialog.close();
    };
    const onclose = () => {
      dialog.remove();
      resolve(undefined);
    };
    const dialog = h("dialog", { "aria-label": title, onclose }, h("h2", title));
    dialog.append(form(body, buttons, answer));
    document.body.append(dialog);
    ignoreSecondTap(dialog);
    dialog.showModal();
  });
}

export function notify(text) {
  document.querySelector(".notice")?.remove();
  const notice = h("p.notice", { role: "alert" }, prose(text));
  document.body.append(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}
