// Playing by a function that chooses each move.

import { followAccount } from "./account.js";
import { followGame, hasEnded } from "./games.js";
import { Refused, hasCode } from "./refused.js";

/** @import { Action, Notice, View } from "../types/api.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Following } from "./outages.js" */

/** @typedef {(view: View) => Action | Promise<Action>} Bot */
/**
 * @typedef {object} RunOptions
 * @property {boolean} [takeSeats] Whether to take the seats that are reserved for you: true.
 * @property {(news: Notice) => boolean} [until]
 */

const TABLE_MOVED_ON = ["not_your_turn", "stale_decision", "game_over"];
// Anyone can reserve a seat for a bot, so one that it cannot take must not stop its games.
const SITTING_SECONDS = 10;

/** With this, a seat that is away takes its turns again. @param {View} view */
const comeBack = ({ may }) => may.find(({ type }) => type === "come_back");

/**
 * @param {Connection} connection
 * @param {string} game
 * @param {Bot} bot
 * @param {Following} following
 */
export async function playGame(connection, game, bot, following) {
  const { signal } = following;
  const read = () => connection.call("GET /v1/games/{game_id}", { path: { game_id: game }, signal });
  let view = await read();
  while (view.moved_to || !hasEnded(view)) {
    if (view.moved_to) {
      game = view.moved_to;
      view = await read();
    } else if (view.legal.length > 0 || comeBack(view)) {
      const action = comeBack(view) ?? (await bot(view));
      view = (await move(connection, view, action, { signal })) ?? (await read());
    } else {
      const { value } = await followGame(connection, game, { ...following, after: view }).next();
      view = value ?? view;
    }
  }
  return view;
}

/**
 * @param {Connection} connection
 * @param {Bot} bot
 * @param {RunOptions & Following} options
 */
export async function playAll(connection, bot, { takeSeats = true, until, ...following }) {
  const { signal } = following;
  const options = { signal, patience: Infinity };
  for await (const news of followAccount(connection, following)) {
    const path = { game_id: news.game };
    if (news.type === "seat_reserved" && takeSeats) {
      const input = { path, body: {}, signal, patience: SITTING_SECONDS };
      await connection.call("POST /v1/games/{game_id}/seats", input).catch((error) => {
        if (!(error instanceof Refused)) throw error;
      });
    }
    let view = news.type === "your_turn" ? news.view : null;
    if (view && comeBack(view)) {
      // Each turn that was missed is still announced, so the seat may be back already.
      view = await connection.call("GET /v1/games/{game_id}", { path, ...options });
      const back = comeBack(view);
      if (back) view = await move(connection, view, back, options);
    }
    // A turn is announced once, and some actions do not use it up.
    while (view?.legal.length && view.decision === news.view.decision && view.you === news.view.you) {
      view = await move(connection, view, await bot(view), options);
    }
    if (until?.(news)) return;
  }
}

/**
 * The view after the move, or null if the table had moved on.
 * @param {Connection} connection
 * @param {View} view
 * @param {Action} action
 * @param {{ signal?: AbortSignal, patience?: number }} options
 */
async function move(connection, { id, decision }, action, options) {
  const input = { path: { game_id: id }, body: { action, decision }, ...options };
  try {
    return (await connection.call("POST /v1/games/{game_id}/actions", input)).view;
  } catch (error) {
    if (hasCode(error, ...TABLE_MOVED_ON)) return null;
    throw error;
  }
}
