// A game's official result, and the reason for it, in words. The server works both out.

import { listed, separated } from "./dom.js";
import { t, tn } from "./language.js";
import { nameAt } from "./names.js";
import { figure } from "./words.js";

/** @import { GameEnding, Leaver, Result } from "triomphe-api" */

/**
 * A view, a listed game or the like.
 * @typedef {object} Ended
 * @property {{ leaver?: Leaver }[]} seats
 * @property {boolean} [imported]
 * @property {GameEnding | null} [ending]
 * @property {Result | null} [official_result]
 */

/** @param {Pick<Ended, "ending">} game */
export const isVoid = (game) => game.ending?.reason === "void";

/**
 * A place belongs to whoever left its seat, and not to the house bot that played on.
 * @template {Ended} Game
 * @param {Game} game
 * @returns {Game}
 */
export function withLeavers(game) {
  const seats = game.seats.map((seat) =>
    seat.leaver ? { ...seat, ...seat.leaver, bot: null } : seat,
  );
  return { ...game, seats };
}

/**
 * Why the places may not follow the scores. Null for a game that was played out.
 * @param {GameEnding | null | undefined} ending
 * @param {(seat: number) => unknown} nameOf
 */
export function endingWords(ending, nameOf) {
  if (!ending || ending.reason === "played_out") return null;
  const { reason, seats, also_left: alsoLeft } = ending;
  const left = alsoLeft?.length && sentence("left", alsoLeft.map(nameOf));
  return separated([sentence(reason, seats.map(nameOf)), left], " ");
}

/**
 * @param {GameEnding["reason"]} reason
 * @param {unknown[]} placedLast
 */
function sentence(reason, placedLast) {
  const [n, names] = [placedLast.length, listed(placedLast)];
  switch (reason) {
    case "void":
      return t("Void, by a director's ruling.");
    case "set_by_director":
      return t("A director set the result.");
    case "resigned":
      return t("{names} resigned, and is placed last.", { names });
    case "revoke":
      return t("{names} revoked, and is placed last.", { names });
    case "left":
      return tn("{names} left, and is placed last.", "{names} left, and are placed last.", n, {
        names,
      });
    case "forfeit":
      return tn(
        "{names} forfeited, and is placed last.",
        "{names} forfeited, and are placed last.",
        n,
        { names },
      );
    default:
      return null;
  }
}

/** @param {Ended} game */
export function whyPlaced(game) {
  const placed = withLeavers(game);
  return endingWords(game.ending, (seat) => nameAt(placed, seat));
}

/**
 * Who won a game that has ended, and why.
 * @param {Ended} game
 */
export function outcome(game) {
  const { official_result: result, ending } = game;
  const why = whyPlaced(game);
  if (!result) return why ?? t("No result.");
  const first = [...result.places.keys()].filter((seat) => result.places[seat] === 1);
  // Where every side forfeited or left, nobody won and nobody tied.
  if (ending?.seats.some((seat) => first.includes(seat))) return why;
  const placed = withLeavers(game);
  const winners = listed(first.map((seat) => nameAt(placed, seat)));
  const won =
    first.length === game.seats.length
      ? t("A tie.")
      : t("{winners} won with {score}.", { winners, score: figure(result.scores[first[0]]) });
  return separated([won, why], " ");
}
