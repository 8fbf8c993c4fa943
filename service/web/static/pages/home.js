// The front page: a way straight into a game, and the lobby.

import { Pack } from "../cards/pack.js";
import { startAgainstBots } from "../play/start.js";
import { get } from "../site/api.js";
import { h } from "../site/dom.js";
import { gameList } from "../site/game-list.js";
import { panel } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { me } from "../site/session.js";
import { tournamentList } from "../site/tournament-list.js";

const SHOWN = 6;

export async function draw() {
  const games = async (query) =>
    (await get("/v1/games", { limit: SHOWN, imported: false, ...query })).items;
  const own = (status) => (me() ? games({ status, player: me().id, limit: 50 }) : []);
  const [known, tournaments, playing, waiting, open, live, finished] = await Promise.all([
    rulesets(),
    get("/v1/tournaments", { limit: SHOWN }),
    own("playing"),
    own("waiting"),
    ...["waiting", "playing", "finished"].map((status) => games({ status })),
  ]);
  const yours = me() ? [...playing, ...waiting] : [];
  const others = (some) => some.filter(({ id }) => !yours.some((game) => game.id === id));
  const section = (title, some, href, list = gameList) =>
    some.length > 0 && panel(title, list(some, known), h("a.onward", { href }, "See all"));
  const lobby = [
    section("Your games", yours, `/players/${me()?.id}`),
    section("Open tables", others(open), "/games?status=waiting"),
    section("In play", others(live), "/games?status=playing"),
    section("Tournaments", tournaments.items, "/tournaments", tournamentList),
    section("Just finished", finished, "/games?status=finished"),
  ];
  return [hero(known), lobby.some(Boolean) ? h(".columns", lobby) : firstSteps()];
}

function hero(known) {
  const trumps = known.get("trumps");
  const pack = new Pack(trumps);
  const fan = ["TC", "JD", "QS", "KH", "AS"].map((card, n) => pack.card(card, { "--turn": n - 2 }));
  return h(
    "section.hero",
    h(
      ".stack",
      h("h1", "Trick-taking games, fairly dealt"),
      h(
        "p",
        `Trumps, Trix and ${known.size - 2} more. Play with friends or the house, replay any hand card by card, and check the record for yourself.`,
      ),
      h(
        ".row",
        h("button.primary", { onclick: () => startAgainstBots(trumps) }, "Play Trumps now"),
        h("a.button", { href: "/play" }, "Choose a game"),
        h("a.button", { href: "/play?ruleset=trix&venue=in_person" }, "Score real cards"),
      ),
    ),
    h(".fan", { "aria-hidden": true }, fan),
  );
}

function firstSteps() {
  const link = (href, label) => h("a", { href }, label);
  return h(
    "section.first-steps",
    h("h2", "No games here yet, so start with one of these"),
    h(
      ".columns",
      panel(
        "Play a game",
        h(
          "p",
          link("/play", "Pick one"),
          " and play it against house bots, or send friends the link. All it takes is a name.",
        ),
      ),
      panel(
        "See it in use",
        h(
          "p",
          "Run ",
          h("code", "triomphe demo"),
          " beside this server. It plays sample games and two tournaments to look through.",
        ),
      ),
      panel(
        "Bring your own",
        h(
          "p",
          link("/audit", "Audit a PBN or LIN file"),
          ", or write a bot against the ",
          link("/docs", "API"),
          ".",
        ),
      ),
    ),
  );
}
