// A player's ratings, their course over time, and their games.

import { adminPanel } from "../account/profile.js";
import { get, url } from "../site/api.js";
import { ratingChart } from "../site/chart.js";
import { h, redraw } from "../site/dom.js";
import { gameList } from "../site/game-list.js";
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
      some.length ? gameList(some, known) : empty("No games yet."),
    ),
    me() && me().id !== id && headToHead(id, known),
    adminPanel(id),
  ]);
  const since = `${player.bot ? "A bot, playing" : "Playing"} here since ${day(player.created_at)}.`;
  const standing = ratings.length
    ? dataTable("Ratings", ratingColumns(id, known), ratings)
    : empty("No rated games yet.");
  return [
    heading(player.name, player.excluded ? `${since} Not shown on the leaderboards.` : since),
    h(
      ".columns",
      h(".stack", admin, chart, panel("Ratings", standing), rivalry),
      panel("Games", games),
    ),
  ];
}

function ratingColumns(id, known) {
  const board = ({ ruleset, rank }) => url(`/leaderboards/${ruleset}`, { around: rank && id });
  return [
    { title: "Game", cell: (row) => h("a", { href: board(row) }, known.get(row.ruleset).name) },
    {
      title: "Rating",
      numeric: true,
      cell: (row) => [h("b", figure(row.rating, 2)), h("span.provisional", row.provisional && "?")],
    },
    { title: "Rank", numeric: true, cell: (row) => row.rank },
    { title: "Games", numeric: true, cell: (row) => row.games },
    { title: "Wins", numeric: true, cell: (row) => row.wins },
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
    alone ? `Rating in ${choices[0][1]}` : "Rating",
    !alone && field("Game", which),
    plot,
  );
}

async function headToHead(id, known) {
  const { items } = await get(`/v1/players/${me().id}/head-to-head/${id}`);
  const tally = (title, key) => ({ title, numeric: true, cell: (row) => row[key] });
  const columns = [
    { title: "Game", cell: (row) => known.get(row.ruleset).name },
    tally("You won", "wins"),
    tally("You lost", "losses"),
    tally("Level", "draws"),
    tally("Partners", "partnered"),
  ];
  return items.length > 0 && panel("With you", dataTable("Head to head", columns, items));
}
