// On every page, and in the tab's title: the other games that wait for your move, or for you to sit.

import { Problem, get } from "./api.js";
import { h, redrawOnChange } from "./dom.js";
import { waitsForMe } from "./game-list.js";
import { tn } from "./language.js";
import { setWaiting } from "./parts.js";
import { me } from "./session.js";

const LOOK_MS = 15_000;

export function waitingGames() {
  const element = h(".waiting", { role: "status" });
  const update = redrawOnChange(element);

  async function look() {
    const [turns, kept] = await Promise.all([
      otherPages({ my_turn: true }),
      otherPages({ status: "waiting", player: me()?.id }),
    ]);
    setWaiting(turns.length + kept.length);
    update([turns, kept], () => [
      link(turns, tn("Your turn in {n} game", "Your turn in {n} games", turns.length)),
      link(kept, tn("A seat is kept for you", "{n} seats are kept for you", kept.length)),
    ]);
  }

  const lookQuietly = () =>
    look().catch((problem) => {
      if (!(problem instanceof Problem)) throw problem;
    });
  addEventListener("accountchange", lookQuietly);
  addEventListener("visibilitychange", () => document.hidden || lookQuietly());
  setInterval(lookQuietly, LOOK_MS);
  lookQuietly();
  return element;
}

async function otherPages(query) {
  const { items } = me() ? await get("/v1/games", query, { attempts: 1 }) : { items: [] };
  const pages = items.filter(waitsForMe).map(({ id }) => `/games/${id}`);
  return pages.filter((one) => one !== location.pathname);
}

/** To the one game, or to the lobby, which lists them all. */
function link(pages, words) {
  const href = pages.length > 1 && location.pathname !== "/" ? "/" : pages.at(-1);
  return href && h("a.badge", { href, "data-tone": "warn" }, words);
}
