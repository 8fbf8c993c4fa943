// Making a game, and going to its table.

import { post, randomHex } from "../site/api.js";
import { requireAccount } from "../site/joining.js";

export async function startGame(game) {
  if (!(await requireAccount())) return;
  const { id } = await post("/v1/games", { ...game, entropy: randomHex() });
  location.assign(`/games/${id}`);
}

export function startAgainstBots({ key, defaults }, options = {}) {
  const players = options.players ?? defaults.players;
  const bots = Array.from({ length: players - 1 }, () => ({ type: "bot" }));
  return startGame({ ruleset: key, options, seats: [{ type: "me" }, ...bots] });
}
