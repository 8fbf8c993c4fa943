// The places in a log at which a replay can stop.

// These follow from the event before them, and are shown in the same step.
const CONSEQUENCES = new Set([
  "anted",
  "card_turned",
  "cards_drawn",
  "claim_settled",
  "declarer_named",
  "game_released",
  "hand_shown",
  "penalty_noted",
  "phase_opened",
  "stake_agreed",
  "stake_paid",
  "trick_won",
  "trump_set",
  "trumps_announced",
  "went_out",
]);

const isConsequence = (event) => CONSEQUENCES.has(event?.data.type);

/** The seqs to step through by `card`, by `trick` and by `deal`. Each list ends at the latest. */
export function stopsOf(events) {
  const stops = { card: [], trick: [], deal: [] };
  let types = [];
  for (const { seq, data } of events) {
    // Were a look a step, two directors following a game would keep each other looking.
    if (data.type === "director_looked") continue;
    types.push(data.type);
    if (isConsequence(events[seq])) continue;
    stops.card.push(seq);
    if (types.includes("dealt")) stops.deal.push(seq);
    if (["dealt", "trick_won", "deal_scored"].some((t) => types.includes(t))) stops.trick.push(seq);
    types = [];
  }
  const latest = stops.card.at(-1);
  for (const list of Object.values(stops)) if (list.at(-1) !== latest) list.push(latest);
  return stops;
}

/** The events of the step that ends at `seq`. */
export function stepAt(events, seq) {
  let first = seq - 1;
  while (first > 0 && isConsequence(events[first])) first--;
  return events.slice(first, seq);
}

/** The events of the deal that `seq` is in, or those before the first deal. */
export function dealAt(events, seq) {
  const isDeal = (event) => event.data.type === "dealt";
  const first = Math.max(0, events.slice(0, seq).findLastIndex(isDeal));
  const next = events.find((event) => event.seq > seq && isDeal(event));
  return events.slice(first, next ? next.seq - 1 : undefined);
}
