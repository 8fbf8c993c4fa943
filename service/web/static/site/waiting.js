// On every page, and in the tab's title: the other games that wait for your move, or for you to sit.

import { Problem, get } from "./api.js";
import { h, redrawOnChange } from "./dom.js";
import { waitsForMe } from "./game-list.js";
import { t, tn } from "./language.js";
import { setWaiting } from "./parts.js";
import { refresher } from "./refreshing.js";
import { me } from "./session.js";

const LOOK_SECONDS = 15;

export function waitingGames() {
  const element = h(".waiting", { role: "status" });
  const update = redrawOnChange(element);

  async function look() {
    const [turns, kept] = await Promise.all([
      otherPages({ my_turn: true }),
      otherPages({ status: "waiting", player: me()?.id }),
    ]);
    const pages = [...kept, ...turns];
    const words = wordsFor(turns.length, kept.length);
    const href = pages.length > 1 && location.pathname !== "/" ? "/" : pages.at(-1);
    setWaiting(pages.length);
    update([turns, kept], () => href && h("a.badge", { href, "data-tone": "warn" }, words));
  }

  const lookQuietly = () =>
    look().catch((problem) => {
      if (!(problem instanceof Problem)) throw problem;
    });
  const { start, again } = refresher(lookQuietly, { every: LOOK_SECONDS });
  addEventListener("accountchange", again);
  addEventListener("visibilitychange", () => document.hidden || again());
  start();
  return element;
}

async function otherPages(query) {
  const { items } = me() ? await get("/v1/games", query, { patience: 0 }) : { items: [] };
  const pages = items.filter(waitsForMe).map(({ id }) => `/games/${id}`);
  return pages.filter((one) => one !== location.pathname);
}

function wordsFor(turns, kept) {
  if (!kept) return tn("Your turn in {n} game", "Your turn in {n} games", turns);
  if (!turns) return tn("A seat is kept for you", "{n} seats are kept for you", kept);
  return t("Games that wait for you: {count}", { count: turns + kept });
}
