// The page's address holds its position, so that a link opens at the same card.

import { url } from "../site/api.js";

const REWRITE_MS = 350; // browsers refuse a page that rewrites its address much faster

export function readAddress(query) {
  const whole = (name) => (/^\d{1,9}$/.test(query.get(name)) ? Number(query.get(name)) : undefined);
  return {
    at: whole("at"),
    deal: whole("deal"),
    play: whole("play"),
    eyes: { all: "all", own: "own" }[query.get("seat")] ?? whole("seat"),
    hideResult: query.get("result") === "hidden",
    tab: query.get("tab"),
    invite: query.get("invite"),
  };
}

/** The query for a viewer as it stands. A game that is being followed has no fixed position. */
export function queryOf({ log, playhead, hideResult }) {
  const usual = log.head.released ? "all" : "own";
  return {
    at: playhead.following ? null : playhead.at,
    seat: playhead.eyes === usual ? null : playhead.eyes,
    result: hideResult ? "hidden" : null,
    invite: log.invite ?? log.head.invite,
  };
}

/** For another reader, to whom "own" would mean no hand at all. */
export function sharedQueryOf(viewer) {
  const { eyes, view } = viewer.playhead;
  const own = eyes === "own" ? (view.you ?? viewer.ownSeats[0]) : undefined;
  return { ...queryOf(viewer), ...(own !== undefined && { seat: own }) };
}

/** The seq of a deal's card number `play`, from 0, or else of its last. */
export function seqOfPlay(events, play) {
  const plays = events.filter(({ data }) => data.type === "card_played");
  return (plays[play] ?? plays.at(-1))?.seq;
}

let wanted, resting;

export function writeAddress(query) {
  wanted = url(location.pathname, query);
  if (!resting) rewrite();
}

function rewrite() {
  resting = wanted !== location.pathname + location.search;
  if (!resting) return;
  history.replaceState(null, "", wanted);
  setTimeout(rewrite, REWRITE_MS);
}
