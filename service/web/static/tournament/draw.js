// What a correction does to a round that was drawn before it, said before saving and afterwards.

import { Problem, get, post } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { changed, pathOf } from "./news.js";

/** @import { DrawChange, DrawCheck, Slip, TournamentView, View } from "triomphe-api" */

// The slip is not saved until the check has ended, so a bad line gets one short try.
/** @type {object} */
const BRIEFLY = { patience: 0, timeout: 8 };

/** @param {number[]} tables */
const numbers = (tables) => tables.join(t(", "));

/**
 * The warning for a correction that has not been saved yet.
 * @param {DrawChange} draw
 * @returns {string}
 */
export function drawWarning({ round, outcome }) {
  return {
    redrawn: t("This changes who plays in round {round}, so that round will be drawn again.", {
      round,
    }),
    taken_back: t("This leaves too few players for round {round}, so it will be taken back.", {
      round,
    }),
    can_be_redrawn: t(
      "This changes who should meet in round {round}. The organiser can then draw it again from the tournament’s page.",
      { round },
    ),
    stands: t(
      "Round {round} was drawn from the old result, and play in it has begun. Its pairings stand: only this result and the standings change.",
      { round },
    ),
  }[outcome];
}

/**
 * Makes a form's check, which stops it once with the warning and lets the same answers through.
 * @param {string} label Of the form's button.
 */
export function warnOnce(label) {
  let shown = "";
  /** @param {DrawCheck} check @param {unknown} answers */
  return ({ draw }, answers) => {
    const warned = JSON.stringify([draw, answers]);
    if (!draw || warned === shown) return;
    shown = warned;
    const detail = `${drawWarning(draw)} ${t("To go ahead, press {label} again.", { label })}`;
    throw new Problem(422, { code: "illegal_action", detail });
  };
}

/**
 * Whether an official's slip is to be saved. She is asked if it corrects what a round was drawn from.
 * @param {View} view
 * @param {Slip} slip
 * @returns {Promise<boolean>}
 */
export async function agreesToDraw({ id, tournament, status }, slip) {
  if (!tournament || status !== "finished") return true;
  // The dialog keeps other taps from changing the slip while a slow line answers.
  const waiting = h("dialog", h("p", { role: "status" }, t("Checking the later rounds…")));
  document.body.append(waiting);
  waiting.showModal();
  let warning;
  try {
    const path = `${pathOf({ id: tournament })}/draw/preview`;
    /** @type {DrawCheck} */
    const { draw } = await post(path, { game: id, slip }, {}, BRIEFLY);
    warning = draw && drawWarning(draw);
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    // Saving explains a slip that is refused.
    warning = problem.passing && t("The later rounds could not be checked. This may change them.");
  } finally {
    waiting.remove();
  }
  return !warning || Boolean(await ask(t("Save the correction?"), h("p", warning), t("Save")));
}

/**
 * For officials, while the open round does not follow from the results.
 * @param {{ tournament: TournamentView, may: { organize: boolean } }} context
 */
export async function drawNotice({ tournament, may }) {
  if (!tournament.round_opened_at) return null;
  /** @type {DrawCheck} */
  const { draw } = await get(`${pathOf(tournament)}/draw`);
  if (!draw) return null;
  const { round, outcome, tables, begun } = draw;
  const label = t("Draw round {round} again", { round });
  async function onclick() {
    const words = t("These tables get other players: {tables}. The rest stay as they are.", {
      tables: numbers(tables),
    });
    if (await ask(label, h("p", words), t("Draw it again"))) {
      await post(`${pathOf(tournament)}/rounds/${round}/redraw`).finally(changed);
    }
  }
  const next =
    outcome === "stands"
      ? h(
          "p",
          t("Its pairings stand, since play has begun at these tables: {tables}.", {
            tables: numbers(begun),
          }),
        )
      : may.organize
        ? h(".row", h("button.primary", { "data-key": "redraw", onclick }, label))
        : h("p", t("The organiser can draw it again."));
  return h(
    "section.panel.stack",
    { role: "alert" },
    h("p.refusal", t("Round {round} was drawn before a result or a withdrawal was put right.", { round })),
    next,
  );
}

/**
 * For the page of a table that is no longer in its tournament.
 * @param {string} tournament
 */
export function replacedNotice(tournament) {
  return h(
    "section.panel.stack",
    { role: "alert" },
    h("p", t("The draw has changed, and this table is no longer played. It counts for nothing.")),
    h(".row", h("a.button.primary", { href: `/tournaments/${tournament}` }, t("See the new draw"))),
  );
}
