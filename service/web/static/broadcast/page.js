// A tournament's broadcast. It asks every few seconds, and holds no connection open.

import { tellOfRewind } from "../replay/rewind.js";
import { get, url } from "../site/api.js";
import { h, redraw, redrawOnChange, separated } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { sidesOf } from "../site/names.js";
import { copyable, dataTable, empty, field, heading, panel, select } from "../site/parts.js";
import { refresher } from "../site/refreshing.js";
import { endingWords, isVoid } from "../site/result.js";
import { rulesets } from "../site/rulesets.js";
import { embedded } from "../site/session.js";
import { figure } from "../site/words.js";
import { Stage } from "./stage.js";

const ASK_SECONDS = 3;

export async function draw(id, query) {
  const invite = query.get("invite");
  const bare = query.has("bare");
  const chosen = Object.fromEntries(
    ["round", "table", "beside"].map((key) => [key, Number(query.get(key)) || null]),
  );
  const address = (section, more) =>
    url(`/${section}/${id}`, { view: "broadcast", ...chosen, invite, ...more });
  const [top, middle, scores] = [h(".stack"), h("div"), h("div")];
  const [updateTop, updateScores] = [top, scores].map(redrawOnChange);
  const known = await rulesets();
  let stage, staged;

  async function latest() {
    const read = (round) => get(`/v1/tournaments/${id}/broadcast`, { round, invite });
    const now = await read(chosen.round);
    const hasBegun = now.tables.some(({ deals }) => deals > 0);
    return hasBegun || chosen.round || now.round < 2 ? now : read(now.round - 1);
  }

  async function refresh() {
    const broadcast = await latest();
    const tables = toShow(broadcast, chosen);
    updateScores(broadcast.tables, () => drawScores(broadcast));
    if (stage?.isBusy) return stage.updateNotes();
    const showing = JSON.stringify([broadcast.round, tables.map(({ game }) => game)]);
    updateTop([broadcast.name, broadcast.rounds, showing], () => drawTop(broadcast, tables));
    if (showing !== staged) {
      stage?.stop();
      stage = tables.length ? new Stage(known.get(broadcast.ruleset), { invite, bare }) : null;
      const waiting = t("A deal is shown here once every table that plays it has finished it.");
      redraw(middle, stage?.element ?? empty(waiting));
      staged = showing;
    }
    await stage?.update(tables);
  }

  function drawTop({ name, round, rounds, duplicate, tables: all }, tables) {
    const choice = (label, key, numbers, value, first = []) => {
      const onchange = ({ target }) =>
        location.assign(address(embedded ? "embed" : "tournaments", { [key]: target.value }));
      return field(
        label,
        select({ onchange }, [...first, ...numbers.map((n) => [n, n])], value ?? ""),
      );
    };
    const numbers = all.map(({ number }) => number);
    const roundNumbers = Array.from({ length: rounds }, (_, n) => n + 1);
    const [main, other] = tables.map(({ number }) => number);
    return [
      heading(
        name,
        round > 0 && t("Round {round}", { round }),
        !embedded &&
          h("a.button.small", { href: url(`/tournaments/${id}`, { invite }) }, t("Standings")),
        !embedded && h("button.small", { onclick: share }, t("Share")),
      ),
      !bare &&
        round > 0 &&
        h(
          ".settings",
          choice(t("Round"), "round", roundNumbers, chosen.round, [["", t("The latest")]]),
          choice(t("Table"), "table", numbers, main ?? chosen.table),
          duplicate &&
            other &&
            choice(
              t("Beside it"),
              "beside",
              numbers.filter((n) => n !== main),
              other,
            ),
        ),
    ];
  }

  function share() {
    const source = (location.origin + address("embed")).replaceAll("&", "&amp;");
    const frame = `<iframe src="${source}" title="Broadcast" width="1100" height="800"></iframe>`;
    ask(t("Share"), [
      copyable(t("Link"), location.origin + address("tournaments")),
      copyable(t("To embed it in a page"), frame),
      copyable(
        t("For a projector or a video stream"),
        location.origin + address("embed", { bare: 1 }),
      ),
    ]);
  }

  tellOfRewind();
  await refresher(refresh, { every: ASK_SECONDS }).start();
  return h(".broadcast.stack", { ".bare": bare }, top, middle, scores);
}

function toShow({ tables, duplicate }, chosen) {
  const open = tables.filter(({ deals }) => deals > 0);
  const main = chosen.table ? open.find(({ number }) => number === chosen.table) : open[0];
  const others = main && duplicate ? open.filter((table) => table !== main) : [];
  return [main, others.find(({ number }) => number === chosen.beside) ?? others[0]].filter(Boolean);
}

function drawScores({ tables, sides }) {
  const name = (one) => h("bdi", one ? (one.name ?? t("Unnamed player")) : t("House bot"));
  const side = ({ players, scores, ending }, seats) =>
    h(
      "p",
      separated(
        seats.map((seat) => name(players[seat])),
        " & ",
      ),
      " ",
      !isVoid({ ending }) && h("b", figure(scores[seats[0]])),
    );
  const bySide = sidesOf(sides.map((number) => ({ side: number })));
  const columns = [
    { title: t("Table"), cell: ({ number }) => number },
    {
      title: t("Score"),
      cell: (table) => [
        h(
          ".sides",
          bySide.map((seats) => side(table, seats)),
        ),
        h(
          "small.quiet",
          endingWords(table.ending, (seat) => name(table.players[seat])),
        ),
      ],
    },
    { title: t("Deals"), numeric: true, cell: ({ boards }) => boards },
  ];
  return (
    tables.length > 0 && panel(t("Running scores"), dataTable(t("Running scores"), columns, tables))
  );
}
