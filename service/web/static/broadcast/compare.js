// Holding two tables' play of one duplicate deal against each other.

import { dealAt } from "../replay/stops.js";

const isDeal = ({ data }) => data.type === "dealt";

export const playsOf = (deal) => deal.filter(({ data }) => data.type === "card_played");

/** The events in which another table played the same cards as in `deal`, if it did. */
export function counterpart(deal, events) {
  const { board, redeals } = deal[0].data;
  const same = (event) =>
    isDeal(event) && event.data.board === board && event.data.redeals === redeals;
  const dealt = events.find(same);
  return dealt && dealAt(events, dealt.seq);
}

/** The first two cards that differ, with their number from 1. */
export function parting(deal, other) {
  const [ours, theirs] = [playsOf(deal), playsOf(other)];
  const place = ours.findIndex(({ data }, n) => theirs[n] && theirs[n].data.card !== data.card);
  return place < 0 ? null : { number: place + 1, plays: [ours[place], theirs[place]] };
}

/** The event of `other` that matches `seq` of `deal`: as many cards played, or its end. */
export function inStep(deal, seq, other) {
  const theirs = playsOf(other);
  const played = playsOf(deal).filter((play) => play.seq <= seq).length;
  const isOver = deal.some((event) => event.data.type === "deal_scored" && event.seq <= seq);
  if (isOver || played > theirs.length) return other.at(-1).seq;
  if (played) return theirs[played - 1].seq;
  return Math.min(other[0].seq + seq - deal[0].seq, (theirs[0] ?? other.at(-1)).seq - 1);
}
