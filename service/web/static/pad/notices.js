// What the pad tells a player about slips: why one is held, and how the sheet came to be as it is.

/** @import { Slip, View } from "triomphe-api" */
/** @import { Hold } from "./queue.js" */

import { h, listed } from "../site/dom.js";
import { t } from "../site/language.js";
import { nameAt, sidesOf } from "../site/names.js";
import { inPlayersWords } from "../site/refusals.js";
import { figure } from "../site/words.js";

/**
 * Why a slip looks like a mistake.
 * @param {View} view
 * @param {Slip} slip
 * @param {string | null | undefined} reason
 */
export function doubtInWords(view, { deal, scores, points }, reason) {
  if (reason === "all_zero") return t("Every total is 0. Is that really how the game ended?");
  if (reason === "ends_earlier")
    return t("This decides the game at an earlier deal, so the deals after that will not count.");
  const given = scores ?? points ?? [];
  /** @type {number[][]} */
  const sides = sidesOf(view.seats);
  const sum = figure(sides.reduce((total, [seat]) => total + given[seat], 0));
  return deal
    ? t("These points add up to {sum}, which is not what this contract gives.", { sum })
    : t("These totals add up to {sum}, which is not what a whole game gives.", { sum });
}

/** @param {View} view @param {Slip} slip @param {Hold} hold */
export function holdInWords(view, slip, { code, reason, detail }) {
  if (code === "overtaken") return null; // the form says so, whether or not the slip was saved
  if (code === "doubtful_slip") return doubtInWords(view, slip, reason);
  if (code === "forbidden") return t("Only a director can change this now.");
  return inPlayersWords({ code, reason, detail });
}

/** @param {View} view */
export function drawSheetNotes(view) {
  if (!view.pad) return [];
  const { closed, set_aside: setAside, unconfirmed } = view.pad;
  const writers = [...new Set(unconfirmed.map(({ seat }) => seat))];
  /** @param {number} seat */
  function enteredBy(seat) {
    const own = unconfirmed.filter((one) => one.seat === seat);
    const what = own.map(({ deal }) =>
      deal ? t("Deal {number}", { number: deal }) : t("Final totals"),
    );
    return t("Entered by {name}, a player at this table, and not confirmed by another: {what}.", {
      name: nameAt(view, seat),
      what: listed(what),
    });
  }
  const notes = [
    closed && inPlayersWords({ code: "game_over", reason: closed, detail: "" }),
    setAside.length > 0 &&
      t("The game was decided at deal {deal}, so what was played after it does not count.", {
        deal: view.sheet.length,
      }),
    ...writers.map(enteredBy),
  ];
  return notes.filter(Boolean).map((note) => h("p.quiet", note));
}
