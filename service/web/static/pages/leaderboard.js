// One ruleset's leaderboard.

import { get } from "../site/api.js";
import { h } from "../site/dom.js";
import { t, tn } from "../site/language.js";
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
import { figure, locale } from "../site/words.js";

const MONTHS = 12;
const COLUMNS = [
  { title: t("Rank"), numeric: true, cell: (row) => row.rank },
  { title: t("Player"), cell: (row) => [playerLink(row), row.bot && [" ", badge(t("Bot"))]] },
  {
    title: t("Rating"),
    numeric: true,
    cell: (row) => [h("b", figure(row.rating, 2)), h("span.provisional", row.provisional && "?")],
  },
  { title: t("Games"), numeric: true, cell: (row) => row.games },
  { title: t("Wins"), numeric: true, cell: (row) => row.wins },
];

export async function draw(key, query) {
  const known = await rulesets();
  key ??= await latestRated();
  const asked = Object.fromEntries(
    ["by", "month", "established", "bots", "around"].map((name) => [name, query.get(name)]),
  );
  const marked = asked.around ?? me()?.id;
  const filtered = asked.month || asked.established || asked.bots;
  const nobody = filtered
    ? t("Nobody fits these filters. Try another period, or all players.")
    : t(
        "Nobody is rated here yet. A game is rated when it is public and strict, with a different person in every seat.",
      );
  const table = (rows, { players }) => [
    dataTable(t("Leaderboard"), COLUMNS, rows, (row) => row.player === marked),
    h(
      "p.quiet",
      tn("{n} player", "{n} players", players),
      ". ",
      t("A ? marks a player who has yet to meet ten opponents."),
    ),
  ];
  const load = (around) =>
    paged(`/v1/leaderboards/${key}`, { ...asked, around, limit: 50 }, (rows, page) =>
      rows.length ? table(rows, page) : empty(nobody),
    );
  const board = await load(asked.around).catch(async (problem) => {
    if (problem.code !== "not_found" || !asked.around) throw problem;
    return [
      h("p", t("That player is not on this leaderboard, so it is shown from the top.")),
      await load(null),
    ];
  });
  // The filters start again from the top: the player may not be on the next board.
  query.delete("around");
  const onchange = ({ target }) =>
    location.assign(`/leaderboards/${target.value}${query.size ? `?${query}` : ""}`);
  return [
    heading(t("{game} leaderboard", { game: known.get(key).name })),
    h(
      ".filters",
      field(t("Game"), select({ onchange }, rulesetChoices(known), key)),
      filter(
        t("Ranked by"),
        "by",
        [
          ["", t("Rating")],
          ["wins", t("Wins")],
        ],
        query,
      ),
      filter(t("Period"), "month", [["", t("All time")], ...months(asked.month)], query),
      filter(
        t("Players"),
        "established",
        [
          ["", t("All")],
          ["true", t("Established")],
        ],
        query,
      ),
      filter(
        t("Bots"),
        "bots",
        [
          ["", t("People and bots")],
          ["none", t("People only")],
          ["only", t("Bots only")],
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

/** The recent ones, and the one that the address asks for. */
function months(asked) {
  const now = new Date();
  const recent = Array.from({ length: MONTHS }, (_, back) =>
    new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back)).toISOString().slice(0, 7),
  );
  const name = (month) =>
    new Date(month).toLocaleDateString(locale, { month: "long", year: "numeric", timeZone: "UTC" });
  return [...new Set([...recent, asked].filter(Boolean))].map((month) => [month, name(month)]);
}
