// On every page, and in the tab's title: the other games in which it is your turn.

import { Problem, get } from "./api.js";
import { h, redrawOnChange } from "./dom.js";
import { tn } from "./language.js";
import { setWaiting } from "./parts.js";
import { me } from "./session.js";

const LOOK_MS = 15_000;

export function waitingGames() {
  const element = h(".waiting", { role: "status" });
  const update = redrawOnChange(element);

  async function look() {
    const { items } = me()
      ? await get("/v1/games", { my_turn: true }, { attempts: 1 })
      : { items: [] };
    const pages = items.map(({ id }) => `/games/${id}`).filter((one) => one !== location.pathname);
    const words = tn("Your turn in {n} game", "Your turn in {n} games", pages.length);
    const href = pages.length > 1 && location.pathname !== "/" ? "/" : pages.at(-1);
    setWaiting(pages.length);
    update(pages, () => href && h("a.badge", { href, "data-tone": "warn" }, words));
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
