// Following all of one player's games: by the account's stream, or by asking where that cannot be read.

import { hasEnded } from "./games.js";
import { Outages } from "./outages.js";
import { hasCode } from "./refused.js";
import { backoff, pause } from "./timing.js";
import { POLL_SECONDS, watch } from "./watching.js";

/** @import { ListedGame, Notice, Operations, View } from "../types/api.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Following } from "./outages.js" */

/**
 * @param {Connection} connection
 * @param {Following} following
 * @returns {AsyncGenerator<Notice, void>}
 */
export async function* followAccount(connection, following) {
  const outages = new Outages(following);
  const me = await outages.outlast(() => connection.call("GET /v1/me", outages.options));
  if (connection.streams) yield* streamed(connection, outages, following);
  else yield* polled(connection, outages, following, me.id);
}

/** @param {Connection} connection @param {Outages} outages @param {Following} following */
async function* streamed(connection, outages, { signal }) {
  for (;;) {
    try {
      yield* connection.stream("/v1/me/stream", { signal, onOpen: () => outages.reached() });
    } catch (error) {
      await outages.waitOut(error);
      continue;
    }
    await pause(backoff(2), signal);
  }
}

/**
 * @param {Connection} connection
 * @param {Outages} outages
 * @param {Following} following
 * @param {string} player
 */
async function* polled(connection, outages, following, player) {
  /** @type {Map<string, { stage: string, told: string[] }>} */
  const known = new Map();

  /** @param {Operations["GET /v1/games"]["query"]} filter */
  async function list(filter) {
    const input = { query: { ...filter, player, limit: 1000 }, ...outages.options };
    const games = [];
    for await (const game of connection.items("GET /v1/games", input)) games.push(game);
    return games;
  }

  /** A game that is no longer listed has ended, or has no seat for this player now. */
  async function gamesToRead() {
    const listed = [...(await list({ status: "waiting" })), ...(await list({ status: "playing" }))];
    const stages = new Map([...known.keys()].map((id) => [id, ""]));
    for (const game of listed) {
      const stage = stageOf(game);
      const isMyTurn = game.to_act.some((seat) => game.seats[seat].player === player);
      if (isMyTurn || stage !== known.get(game.id)?.stage) stages.set(game.id, stage);
      else stages.delete(game.id);
    }
    return stages;
  }

  /** @param {string} game_id */
  const read = (game_id) =>
    connection
      .call("GET /v1/games/{game_id}", { path: { game_id }, ...outages.options })
      .catch((error) => (hasCode(error, "not_found", "not_released") ? null : Promise.reject(error)));

  for await (const games of watch(gamesToRead, { every: POLL_SECONDS, ...following }, outages)) {
    for (const [game, stage] of games) {
      const view = await outages.outlast(() => read(game));
      const notices = view ? noticesOf(view, player) : [];
      const told = known.get(game)?.told ?? [];
      // Between the two lists a game may move from one to the other, and so be in neither.
      const isGone = !view || hasEnded(view) || (!stage && notices.length === 0);
      if (isGone) known.delete(game);
      else known.set(game, { stage, told: notices.map(({ key }) => key) });
      for (const { key, notice } of notices) if (!told.includes(key)) yield notice;
    }
  }
}

/** @param {ListedGame} game */
const stageOf = ({ status, seats }) =>
  JSON.stringify([status, seats.map(({ player, reserved }) => [player, reserved])]);

/**
 * What the account's stream would say of this view, each with what tells it from others.
 * @param {View} view
 * @param {string} player
 * @returns {{ key: string, notice: Notice }[]}
 */
function noticesOf(view, player) {
  const { id: game, tournament, seats, status, you } = view;
  /** @type {[Notice["type"], boolean, string?][]} */
  const all = [
    ["seat_reserved", !hasEnded(view) && seats.some((one) => !one.player && one.reserved === player)],
    ["game_started", status === "playing" && you !== null],
    ["your_turn", you !== null && view.to_act.includes(you), `${view.decision} ${you}`],
    ["game_ended", hasEnded(view)],
  ];
  return all
    .filter(([, holds]) => holds)
    .map(([type, , which]) => ({ key: `${type} ${which}`, notice: { type, game, tournament, view } }));
}
