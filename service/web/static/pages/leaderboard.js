// One ruleset's leaderboard.

import { get } from "../site/api.js";
import { h } from "../site/dom.js";
import { playerLink } from "../site/names.js";
import {
  badge,
  dataTable,
  empty,
  field,
  filter,
  heading,
  paged,
  panel,
  select,
} from "../site/parts.js";
import { rulesetChoices, rulesets } from "../site/rulesets.js";
import { me } from "../site/session.js";
import { count, figure } from "../site/words.js";

const MONTHS = 12;
const COLUMNS = [
  { title: "Rank", numeric: true, cell: (row) => row.rank },
  { title: "Player", cell: (row) => [playerLink(row), row.bot && [" ", badge("Bot")]] },
  {
    title: "Rating",
    numeric: true,
    cell: (row) => [h("b", figure(row.rating, 2)), h("span.provisional", row.provisional && "?")],
  },
  { title: "Games", numeric: true, cell: (row) => row.games },
  { title: "Wins", numeric: true, cell: (row) => row.wins },
];

export async function draw(key, query) {
  const known = await rulesets();
  key ??= await latestRated();
  const asked = Object.fromEntries(
    ["by", "month", "established", "bots", "around"].map((name) => [name, query.get(name)]),
  );
  const marked = asked.around ?? me()?.id;
  const board = await paged(
    `/v1/leaderboards/${key}`,
    { ...asked, limit: 50 },
    (rows, { players }) =>
      rows.length
        ? [
            dataTable("Leaderboard", COLUMNS, rows, (row) => row.player === marked),
            h(
              "p.quiet",
              `${count(players, "player")}. A ? marks a player who has yet to meet ten opponents.`,
            ),
          ]
        : empty(
            "Nobody is rated here yet. A game is rated when it is public and strict, with a different person in every seat.",
          ),
  );
  // The filters start again from the top: the player may not be on the next board.
  query.delete("around");
  const onchange = ({ target }) =>
    location.assign(`/leaderboards/${target.value}${query.size ? `?${query}` : ""}`);
  return [
    heading(`${known.get(key).name} leaderboard`),
    h(
      ".filters",
      field("Game", select({ onchange }, rulesetChoices(known), key)),
      filter(
        "Ranked by",
        "by",
        [
          ["", "Rating"],
          ["wins", "Wins"],
        ],
        query,
      ),
      filter("Period", "month", [["", "All time"], ...recentMonths()], query),
      filter(
        "Players",
        "established",
        [
          ["", "All"],
          ["true", "Established"],
        ],
        query,
      ),
      filter(
        "Bots",
        "bots",
        [
          ["", "People and bots"],
          ["none", "People only"],
          ["only", "Bots only"],
        ],
        query,
      ),
    ),
    panel(null, board),
  ];
}

/** The ruleset that this club played last, so that the first board shown is not an empty one. */
async function latestRated() {
  const { items } = await get("/v1/games", { status: "finished", imported: false });
  return items.find((game) => game.rated)?.ruleset ?? "trumps";
}

function recentMonths() {
  const now = new Date();
  return Array.from({ length: MONTHS }, (_, back) => {
    const month = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back));
    const name = month.toLocaleDateString(undefined, {
      month: "long",
      year: "numeric",
      timeZone: "UTC",
    });
    return [month.toISOString().slice(0, 7), name];
  });
}
