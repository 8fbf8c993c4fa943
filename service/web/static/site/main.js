// Draws the page that the address names, inside the site's frame.

import { tournamentNotices } from "../tournament/notice.js";
import { Problem } from "./api.js";
import { h, redraw } from "./dom.js";
import { acceptDrops } from "./dropping.js";
import { watchSession } from "./farewell.js";
import { notify } from "./forms.js";
import { LANGUAGES, chooseLanguage, language, t } from "./language.js";
import { heading, prose } from "./parts.js";
import { embedded, me } from "./session.js";
import { waitingGames } from "./waiting.js";

// For each first part of a path: its page, and the page of one thing under it.
const PAGES = {
  "": ["home"],
  play: ["new-game"],
  games: ["games", "game"],
  embed: [null, "embed"],
  leaderboards: ["leaderboard", "leaderboard"],
  players: [null, "player"],
  tournaments: ["tournaments", "tournament"],
  seasons: [null, "season"],
  rules: ["rules", "rules"],
  audit: ["audit"],
  hand: ["hand"],
  account: ["account"],
  oauth: [null, "consent"],
};
const MENU = {
  play: t("Play"),
  games: t("Games"),
  rules: t("Rules"),
  leaderboards: t("Leaderboards"),
  tournaments: t("Tournaments"),
  audit: t("Audit"),
};
const FAILURES = { not_found: t("Nothing here"), not_released: t("Not yet open") };

const [, section, id, ...beyond] = location.pathname.split("/");
const main = document.querySelector("main");

function drawFrame() {
  const link = ([key, label]) =>
    h("a", { href: `/${key}`, "aria-current": key === section ? "page" : null }, label);
  const switchTo = (code) =>
    h("button.link.language", { lang: code, onclick: () => chooseLanguage(code) }, LANGUAGES[code]);
  const account = h("a.account", { href: "/account" });
  const drawAccount = () => redraw(account, h("bdi", me()?.name ?? t("Sign in")));
  drawAccount();
  addEventListener("accountchange", drawAccount);
  watchSession();
  const icon = h("img", { src: new URL("icon.svg", import.meta.url), alt: "" });
  main.before(
    h("a.skip", { href: "#main" }, t("Skip to the content")),
    h(
      "header.masthead",
      h("a.brand", { href: "/" }, icon, "Triomphe"),
      h("nav", { "aria-label": t("Site") }, Object.entries(MENU).map(link)),
      waitingGames(),
      Object.keys(LANGUAGES)
        .filter((code) => code !== language)
        .map(switchTo),
      account,
    ),
    tournamentNotices(),
  );
  main.after(h("footer", "Triomphe · ", h("a", { href: "/docs" }, t("The API"))));
  acceptDrops();
}

function failure(error) {
  return h(
    ".narrow",
    heading(
      FAILURES[error.code] ?? t("This page could not be drawn"),
      error instanceof Problem && prose(error.message),
    ),
    !embedded && h("a.button", { href: "/" }, t("Go to the front page")),
  );
}

// A click whose request is refused needs no handler of its own.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Problem)) return;
  event.preventDefault();
  notify(event.reason.message);
});

if (embedded) document.body.classList.add("embedded");
else drawFrame();
try {
  const name = Object.hasOwn(PAGES, section) && !beyond.some(Boolean) && PAGES[section][id ? 1 : 0];
  if (!name) throw new Problem(404, { code: "not_found", detail: t("No page has this address.") });
  const page = await import(`../pages/${name}.js`);
  redraw(main, await page.draw(id, new URLSearchParams(location.search)));
} catch (error) {
  redraw(main, failure(error));
  if (!(error instanceof Problem)) throw error;
}
