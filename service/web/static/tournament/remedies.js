// What a director does about a table: a forfeit, a result set by hand, an average, or no result.

import { Problem, post, remove } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { sidesOf } from "../site/names.js";
import { checkbox, field } from "../site/parts.js";
import { choose } from "./choices.js";
import { warnOnce } from "./draw.js";
import { pathOf } from "./news.js";
import { plainName, sideNames } from "./rounds.js";

/** An organiser who does not direct may only forfeit, and put a forfeit right. */
export function remedies(tournament, table, directs) {
  const live = table.status === "playing";
  const boards = tournament.deals_per_round;
  return choose(t("Table {number}", { number: table.number }), [
    live && [t("Forfeit: someone is absent"), () => forfeit(tournament, table)],
    table.forfeited && [t("Undo the forfeit"), () => undoForfeit(tournament, table)],
    table.forfeited && [t("Move the forfeit to another side"), () => forfeit(tournament, table)],
    directs && !live && [t("Set the result"), () => setResult(table)],
    directs && boards && [t("Give a deal an average"), () => average(table, boards)],
    directs && [t("Void the game"), () => voidGame(table)],
  ]);
}

const namesOf = ({ seats }, side) => sideNames(seats, side, plainName);

function forfeit(tournament, table) {
  const sides = sidesOf(table.seats);
  const { game, forfeited: move } = table;
  const warn = warnOnce(t("Forfeit"));
  const body = [
    move
      ? h("p", t("Tick each side that forfeits instead: they earn nothing."))
      : h("p", t("The game ends now. Tick each side that forfeits: they earn nothing.")),
    sides.map((side) => checkbox(namesOf(table, side), { name: "seat", value: side[0] })),
  ];
  return ask(t("Forfeit"), body, t("Forfeit"), async (data) => {
    const seats = sides.filter(([first]) => data.getAll("seat").includes(String(first))).flat();
    if (!seats.length) throw new Problem(400, { detail: t("Tick the side that forfeits.") });
    if (move) warn(await post(`${pathOf(tournament)}/draw/preview`, { game, seats }), seats);
    return post(`${pathOf(tournament)}/forfeits`, { game, seats, move: Boolean(move) });
  });
}

function undoForfeit(tournament, table) {
  const { round, status, venue, format } = tournament;
  const body = [
    t("The table is open again, with the deals that it has scored."),
    venue === "online" && format !== "duplicate" && t("The deal in play is dealt again."),
    table.round + 1 === round &&
      t("Round {round} is taken back, unless play in it has begun.", { round }),
    status === "finished" && t("The tournament goes on."),
  ];
  return ask(
    t("Undo the forfeit"),
    body.map((words) => words && h("p", words)),
    t("Undo it"),
    () => remove(`${pathOf(tournament)}/forfeits/${table.game}`),
  );
}

function rule(table, title, body, remedyOf) {
  const reason = h("input", { name: "reason", required: true, dir: "auto" });
  const warn = warnOnce(t("Confirm"));
  return ask(
    title,
    [body, field(t("Reason"), reason, t("The players can read it."))],
    t("Confirm"),
    async (data) => {
      const path = `/v1/games/${table.game}/rulings`;
      const ruling = { verdict: "upheld", reason: data.get("reason"), remedy: remedyOf(data) };
      warn(await post(path, ruling, { preview: true }), ruling.remedy);
      return post(path, ruling);
    },
  );
}

function setResult(table) {
  const score = (side) => {
    const { side: name } = table.seats[side[0]];
    const value = table.result?.scores[side[0]];
    return field(
      namesOf(table, side),
      h("input", { name: `side${name}`, value, type: "number", required: true }),
    );
  };
  const body = [
    h("p", t("These scores replace the table's, and any forfeit. The highest wins.")),
    sidesOf(table.seats).map(score),
  ];
  return rule(table, t("Set the result"), body, (data) => ({
    type: "set_result",
    scores: table.seats.map(({ side }) => Number(data.get(`side${side}`))),
  }));
}

function average(table, max) {
  const deal = h("input", { name: "deal", type: "number", min: 1, max, required: true });
  const body = field(t("Deal"), deal, t("Every side at this table gets half of the top for it."));
  return rule(table, t("Give a deal an average"), body, (data) => ({
    type: "average_deal",
    deal: Number(data.get("deal")),
  }));
}

function voidGame(table) {
  const body = h("p", t("The game counts as a draw for everyone at the table, and is not rated."));
  return rule(table, t("Void the game"), body, () => ({ type: "void" }));
}
