// A season: its standings, and the tournaments that they add up.

import { get, getAll, remove } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t, tn } from "../site/language.js";
import { isolated, playerLink } from "../site/names.js";
import { dataTable, empty, field, heading, paged, panel, select } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { me } from "../site/session.js";
import { tournamentList } from "../site/tournament-list.js";
import { day } from "../site/words.js";
import { addToSeason } from "../tournament/add-to-season.js";
import { myRole } from "../tournament/rights.js";

const COLUMNS = [
  { title: t("Rank"), numeric: true, cell: (line) => line.rank },
  { title: t("Player"), cell: playerLink },
  { title: t("Points"), numeric: true, cell: (line) => h("b", line.points) },
  { title: t("Played"), numeric: true, cell: (line) => line.played },
];

export async function draw(id) {
  const path = `/v1/seasons/${id}`;
  const [season, known, role] = await Promise.all([get(path), rulesets(), myRole()]);
  const { name, points, best_of: bestOf, tournaments } = season;
  const lines = await paged(`${path}/standings`, {}, (some) =>
    some.length
      ? dataTable(t("Standings"), COLUMNS, some, (line) => line.player === me()?.id)
      : empty(t("A tournament counts once it has finished.")),
  );

  function choose(title, confirm, choices, change) {
    const labels = choices.map((one) => [one.id, `${isolated(one.name)}, ${day(one.created_at)}`]);
    const body = choices.length
      ? field(
          t("Tournament"),
          select({ name: "id" }, labels),
          change === addToSeason && t("Its players' points will be public."),
        )
      : empty(t("There is none to choose."));
    return ask(title, body, choices.length > 0 && confirm, async (data) => {
      await change(`${path}/tournaments/${data.get("id")}`);
      location.reload();
    });
  }
  async function add() {
    const others = (await getAll("/v1/tournaments")).filter(
      (one) => one.status !== "aborted" && !tournaments.some((added) => added.id === one.id),
    );
    await choose(t("Add a tournament"), t("Add"), others, addToSeason);
  }
  const takeOut = () => choose(t("Take a tournament out"), t("Take out"), tournaments, remove);
  const buttons = (role === "admin" || season.organizer === me()?.id) && [
    h("button.primary", { onclick: add }, t("Add a tournament")),
    tournaments.length > 0 && h("button", { onclick: takeOut }, t("Take one out")),
  ];
  const counted = bestOf ? tn("Best {n} result", "Best {n} results", bestOf) : t("All results");
  return [
    heading(
      name,
      t("{counted}. Points by place: {points}.", { counted, points: points.join(t(", ")) }),
    ),
    h(
      ".stack.tournament",
      panel(t("Standings"), lines),
      panel(
        t("Tournaments"),
        tournaments.length ? tournamentList(tournaments, known) : empty(t("None yet.")),
        h(".row", buttons),
      ),
    ),
  ];
}
