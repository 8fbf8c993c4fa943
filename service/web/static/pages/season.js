// A season: its standings, and the tournaments that they add up.

import { get, getAll, put, remove } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { isolated, playerLink } from "../site/names.js";
import { dataTable, empty, field, heading, paged, panel, select } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { me } from "../site/session.js";
import { tournamentList } from "../site/tournament-list.js";
import { count, day } from "../site/words.js";
import { myRole } from "../tournament/rights.js";

const COLUMNS = [
  { title: "Rank", numeric: true, cell: (line) => line.rank },
  { title: "Player", cell: playerLink },
  { title: "Points", numeric: true, cell: (line) => h("b", line.points) },
  { title: "Played", numeric: true, cell: (line) => line.played },
];

export async function draw(id) {
  const path = `/v1/seasons/${id}`;
  const [season, known, role] = await Promise.all([get(path), rulesets(), myRole()]);
  const { name, points, best_of: bestOf, tournaments } = season;
  const lines = await paged(`${path}/standings`, {}, (some) =>
    some.length
      ? dataTable("Standings", COLUMNS, some, (line) => line.player === me()?.id)
      : empty("A tournament counts once it has finished."),
  );

  function choose(title, confirm, choices, change) {
    const labels = choices.map((one) => [one.id, `${isolated(one.name)}, ${day(one.created_at)}`]);
    const body = choices.length
      ? field("Tournament", select({ name: "id" }, labels), "Its players' points will be public.")
      : empty("There is none to choose.");
    return ask(title, body, choices.length > 0 && confirm, async (data) => {
      await change(`${path}/tournaments/${data.get("id")}`);
      location.reload();
    });
  }
  async function add() {
    const others = (await getAll("/v1/tournaments")).filter(
      (one) => one.status !== "aborted" && !tournaments.some((added) => added.id === one.id),
    );
    await choose("Add a tournament", "Add", others, put);
  }
  const takeOut = () => choose("Take a tournament out", "Take out", tournaments, remove);
  const buttons = (role === "admin" || season.organizer === me()?.id) && [
    h("button.primary", { onclick: add }, "Add a tournament"),
    tournaments.length > 0 && h("button", { onclick: takeOut }, "Take one out"),
  ];
  const counted = bestOf ? `Best ${count(bestOf, "result")}` : "All results";
  return [
    heading(name, `${counted}. Points by place: ${points.join(", ")}.`),
    h(
      ".stack.tournament",
      panel("Standings", lines),
      panel(
        "Tournaments",
        tournaments.length ? tournamentList(tournaments, known) : empty("None yet."),
        h(".row", buttons),
      ),
    ),
  ];
}
