// A player's ratings, their course over time, and their games.

import { adminPanel } from "../account/profile.js";
import { get, url } from "../site/api.js";
import { ratingChart } from "../site/chart.js";
import { h, redraw } from "../site/dom.js";
import { gameList } from "../site/game-list.js";
import { t } from "../site/language.js";
import { dataTable, empty, field, heading, paged, panel, select } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { me } from "../site/session.js";
import { day, figure } from "../site/words.js";

const CHARTED_GAMES = 500;

export async function draw(id) {
  const [known, player] = await Promise.all([rulesets(), get(`/v1/players/${id}`)]);
  const ratings = [...player.ratings].sort((one, other) => other.games - one.games);
  const [chart, games, rivalry, admin] = await Promise.all([
    ratings.length > 0 && chartPanel(id, ratings, known),
    paged("/v1/games", { player: id, imported: false, limit: 10 }, (some) =>
      some.length ? gameList(some, known) : empty(t("No games yet.")),
    ),
    me() && me().id !== id && headToHead(id, known),
    adminPanel(id),
  ]);
  const date = day(player.created_at);
  const since = player.bot
    ? t("A bot, playing here since {date}.", { date })
    : t("Playing here since {date}.", { date });
  const standing = ratings.length
    ? dataTable(t("Ratings"), ratingColumns(id, known), ratings)
    : empty(t("No rated games yet."));
  return [
    heading(
      player.name,
      player.excluded ? `${since} ${t("Not shown on the leaderboards.")}` : since,
    ),
    h(
      ".columns",
      h(".stack", admin, chart, panel(t("Ratings"), standing), rivalry),
      panel(t("Games"), games),
    ),
  ];
}

function ratingColumns(id, known) {
  const board = ({ ruleset, rank }) => url(`/leaderboards/${ruleset}`, { around: rank && id });
  return [
    { title: t("Game"), cell: (row) => h("a", { href: board(row) }, known.get(row.ruleset).name) },
    {
      title: t("Rating"),
      numeric: true,
      cell: (row) => [h("b", figure(row.rating, 2)), h("span.provisional", row.provisional && "?")],
    },
    { title: t("Rank"), numeric: true, cell: (row) => row.rank },
    { title: t("Games"), numeric: true, cell: (row) => row.games },
    { title: t("Wins"), numeric: true, cell: (row) => row.wins },
  ];
}

async function chartPanel(id, ratings, known) {
  const plot = h("div");
  const choices = ratings.map(({ ruleset }) => [ruleset, known.get(ruleset).name]);
  async function show() {
    const ruleset = which.value;
    const { items } = await get(`/v1/players/${id}/ratings/${ruleset}`, { limit: CHARTED_GAMES });
    if (ruleset === which.value) redraw(plot, items.length > 0 && ratingChart(items.reverse()));
  }
  const which = select({ onchange: show }, choices);
  await show();
  const alone = choices.length === 1;
  return panel(
    alone ? t("Rating in {game}", { game: choices[0][1] }) : t("Rating"),
    !alone && field(t("Game"), which),
    plot,
  );
}

async function headToHead(id, known) {
  const { items } = await get(`/v1/players/${me().id}/head-to-head/${id}`);
  const tally = (title, key) => ({ title, numeric: true, cell: (row) => row[key] });
  const columns = [
    { title: t("Game"), cell: (row) => known.get(row.ruleset).name },
    tally(t("You won"), "wins"),
    tally(t("You lost"), "losses"),
    tally(t("Level"), "draws"),
    tally(t("Partners"), "partnered"),
  ];
  return items.length > 0 && panel(t("With you"), dataTable(t("Head to head"), columns, items));
}
