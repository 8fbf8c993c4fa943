// Making a game, and going to its table.

import { post, randomHex } from "../site/api.js";
import { leaveFor } from "../site/dom.js";
import { requireAccount } from "../site/joining.js";
import { recall } from "../site/stored.js";

export async function startGame(game) {
  if (!(await requireAccount())) return;
  const { id } = await post("/v1/games", { ...game, entropy: randomHex() });
  await leaveFor(`/games/${id}`);
}

/** With whoever else is looking. House bots fill the table after a wait, and replace a leaver. */
export async function findGame(ruleset, choices = {}) {
  if (!(await requireAccount())) return;
  const usual = { turn_seconds: 60, fill_after: 30, on_leave: "bot" };
  const wanted = { ruleset, ...usual, mixed: recall("mixed") === true, ...choices };
  const { id } = await post("/v1/matchmaking", wanted);
  await leaveFor(`/games/${id}`);
}

export function startAgainstBots({ key, defaults }, options = {}) {
  const players = options.players ?? defaults.players;
  const bots = Array.from({ length: players - 1 }, () => ({ type: "bot" }));
  return startGame({ ruleset: key, options, seats: [{ type: "me" }, ...bots] });
}
