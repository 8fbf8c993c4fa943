// What a player sees while the clock is taking their turns.

import { h } from "../site/dom.js";
import { t } from "../site/language.js";

/** @import { View } from "triomphe-api" */
/** @import { GameLog } from "../replay/log.js" */

/**
 * The element is made once and then only shown or hidden. The table moves quickly meanwhile, and
 * a button that was drawn afresh for each move would miss taps.
 * @param {GameLog} log
 * @returns {HTMLElement}
 */
export function awayNotice(log) {
  function awaySeats() {
    const view = /** @type {View} */ (/** @type {unknown} */ (log.head));
    return log.ended ? [] : log.ownSeats.filter((seat) => view.seats[seat].away);
  }
  async function comeBack() {
    for (const seat of awaySeats()) {
      await log.post("/actions", { action: { type: "come_back" }, seat });
    }
  }
  /** @type {HTMLElement} */
  const notice = h(
    ".call.away",
    { role: "alert" },
    h(
      "span",
      t("Your time ran out three times, so your turns are being played for you."),
      " ",
      t("If you stay away for five minutes, or until the game ends, you are placed last."),
    ),
    h("button.primary", { onclick: comeBack }, t("I am back")),
  );
  const show = () => (notice.hidden = awaySeats().length === 0);
  log.addEventListener("news", show);
  show();
  return notice;
}
