// The front page: a way straight into a game, and the lobby.

import { Pack } from "../cards/pack.js";
import { askForPartner } from "../play/partner.js";
import { findGame, startAgainstBots } from "../play/start.js";
import { get, getAll } from "../site/api.js";
import { h } from "../site/dom.js";
import { gameList, waitsForMe } from "../site/game-list.js";
import { t } from "../site/language.js";
import { checkbox, field, panel, select } from "../site/parts.js";
import { rulesetChoices, rulesets } from "../site/rulesets.js";
import { me } from "../site/session.js";
import { recall, remember } from "../site/stored.js";
import { tournamentList } from "../site/tournament-list.js";

const SHOWN = 6;
const LONGEST_PAGE = 1000;

export async function draw() {
  const games = async (query) =>
    (await get("/v1/games", { limit: SHOWN, imported: false, ...query })).items;
  const own = (status) => (me() ? getAll("/v1/games", { status, player: me().id }) : []);
  const [known, tournaments, playing, waiting, finished] = await Promise.all([
    rulesets(),
    get("/v1/tournaments", { limit: SHOWN }),
    own("playing"),
    own("waiting"),
    games({ status: "finished" }),
  ]);
  // The reader's own tables may be the newest, and must leave room for those of others.
  const [open, live] = await Promise.all([
    games({ status: "waiting", limit: Math.min(LONGEST_PAGE, SHOWN + waiting.length) }),
    games({ status: "playing", limit: Math.min(LONGEST_PAGE, SHOWN + playing.length) }),
  ]);
  const yours = [...playing, ...waiting];
  const others = (some) =>
    some.filter(({ id }) => !yours.some((game) => game.id === id)).slice(0, SHOWN);
  const section = (title, some, href, list = gameList) =>
    some.length > 0 && panel(title, list(some, known), h("a.onward", { href }, t("See all")));
  const lobby = [
    section(t("Waiting for you"), yours.filter(waitsForMe), `/players/${me()?.id}`),
    section(
      t("Your games"),
      yours.filter((game) => !waitsForMe(game)).slice(0, SHOWN),
      `/players/${me()?.id}`,
    ),
    section(t("Open tables"), others(open), "/games?status=waiting"),
    section(t("In play"), others(live), "/games?status=playing"),
    section(t("Tournaments"), tournaments.items, "/tournaments", tournamentList),
    section(t("Just finished"), finished, "/games?status=finished"),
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
      h("h1", t("Trick-taking games, fairly dealt")),
      h(
        "p",
        t(
          "Trumps, Trix and {size} more. Play with friends or the house, replay any hand card by card, and check the record for yourself.",
          { size: known.size - 2 },
        ),
      ),
      h(
        ".row",
        h("button.primary", { onclick: () => startAgainstBots(trumps) }, t("Play Trumps now")),
        h("a.button", { href: "/play" }, t("Choose a game")),
        h("a.button", { href: "/play?ruleset=trix&venue=in_person" }, t("Score real cards")),
      ),
      finder(known),
    ),
    h(".fan", { "aria-hidden": true }, fan),
  );
}

function finder(known) {
  const onchange = () => remember("sought", game.value);
  const game = select({ onchange }, rulesetChoices(known), recall("sought") ?? "trix");
  const find = h("button.primary", { onclick: () => findGame(game.value) }, t("Find a game"));
  const withPartner = () => askForPartner(known.get(game.value));
  const mixed = {
    checked: recall("mixed") === true,
    onchange: ({ target }) => remember("mixed", target.checked),
  };
  return [
    h(".finder", field(t("With whoever is here"), game), find),
    h(
      ".row",
      h("button.small", { onclick: withPartner }, t("Bring a partner")),
      checkbox(t("Also play against programs"), mixed),
    ),
  ];
}

function firstSteps() {
  const link = (href, label) => h("a", { href }, label);
  return h(
    "section.first-steps",
    h("h2", t("No games here yet, so start with one of these")),
    h(
      ".columns",
      panel(
        t("Play a game"),
        h(
          "p",
          t(
            "{pick} and play it against house bots, or send friends the link. All it takes is a name.",
            { pick: link("/play", t("Pick one")) },
          ),
        ),
      ),
      panel(
        t("See it in use"),
        h(
          "p",
          t(
            "Run {command} beside this server. It plays sample games and two tournaments to look through.",
            { command: h("code", "triomphe demo") },
          ),
        ),
      ),
      panel(
        t("Bring your own"),
        h(
          "p",
          t("{audit}, or write a bot against the {api}.", {
            audit: link("/audit", t("Audit a PBN or LIN file")),
            api: link("/docs", "API"),
          }),
        ),
      ),
    ),
  );
}
