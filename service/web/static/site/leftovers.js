// What this browser keeps for a player, and its removal when they go.

import { forget, recall, storedKeys } from "./stored.js";

// These belong to the device. Any other key is taken to be the player's, so a new one goes too.
const OF_THE_DEVICE = ["language", "pace", "watcher"];

/** @param {string} game @param {string | undefined} player */
export const slipKey = (game, player) => `slip.${game}.${player}`;

/** @param {string} game @param {string | undefined} player */
export const queueKey = (game, player) => `${slipKey(game, player)}.saved`;

/** @returns {{ key: string, game: string, player: string }[]} */
function storedSlips() {
  return storedKeys().flatMap((key) => {
    const [kind, game, player] = key.split(".");
    return kind === "slip" ? [{ key, game, player }] : [];
  });
}

/**
 * The games in which a player has begun a slip that the server does not have.
 * @param {string | undefined} player
 */
export function gamesWithUnsentSlips(player) {
  const unsent = storedSlips().filter((slip) => slip.player === player && recall(slip.key));
  return [...new Set(unsent.map((slip) => slip.game))];
}

export function forgetPlayer() {
  for (const key of storedKeys()) if (!OF_THE_DEVICE.includes(key)) forget(key);
}

/**
 * A tab can store a slip just after its player has signed out in another.
 * @param {string | undefined} player
 */
export function forgetSlipsOfOthers(player) {
  for (const slip of storedSlips()) if (slip.player !== player) forget(slip.key);
}
