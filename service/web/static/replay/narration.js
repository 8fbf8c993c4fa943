// Events in words.

import { h, listed } from "../site/dom.js";
import { nameAt } from "../site/names.js";
import { count, figure, phrase, signed } from "../site/words.js";

const STOPPED = {
  passed_out: "All pass, and the deal is not played",
  unopposed: "Only one seat is left in, so the deal is not played",
  flush: "A flush takes the pool unplayed",
  conceded: "The deal is conceded",
};
const ENDED = {
  completed: "The game is over",
  resigned: "The game ends by resignation",
  forfeited: "The game ends by forfeit",
  revoke: "The revoke loses the game",
  aborted: "The game ends with no result",
  voided: "The game is void",
};

// What a seat does, after its name. `say.secret` writes cards only for those who may see them.
const DEEDS = {
  seat_taken: () => "sits down",
  cut_won: () => "wins the cut",
  resigned: () => "resigns",
  trump_called: (e, say) => ["calls ", say.pack.suit(e.suit)],
  declarer_named: () => "is to choose the contract",
  contract_chosen: (e) => `chooses ${phrase(e.contract).toLowerCase()}`,
  doubled: (e, say) => (e.cards.length ? ["doubles ", say.cards(e.cards)] : "does not double"),
  bid_made: (e) => `bids ${e.tricks}`,
  passed: () => "passes",
  declared: () => "declares",
  challenged: () => "says contre",
  robbed: (e, say) => ["robs ", say.cards(e.cards)],
  cards_drawn: (e, say) => ["draws ", say.secret(e.cards) ?? count(e.count, "card")],
  discarded: (e, say) => ["discards ", say.secret(e.card && [e.card]) ?? "a card"],
  stayed: (e, say) => [
    "stays",
    e.count > 0 && [" and changes ", say.secret(e.cards) ?? count(e.count, "card")],
  ],
  dropped: () => "drops",
  cards_shown: (e, say) => ["shows ", say.cards(e.cards)],
  hand_shown: (e, say) => ["shows the hand to ", say.names(e.to)],
  signalled: (e, say) => ["signals ", say.secret(e.card && [e.card]) ?? "a card"],
  card_played: (e, say) => ["plays ", say.cards([e.card]), e.civil && ": “Pam be civil”"],
  trick_won: () => "takes the trick",
  went_out: () => "is out",
  stake_raised: (e) => `raises the stake to ${e.stake}`,
  raise_accepted: () => "accepts the raise",
  conceded: () => "concedes",
  claim_made: (e) => (e.tricks ? `claims ${count(e.tricks, "more trick")}` : "concedes the rest"),
  claim_accepted: () => "accepts the claim",
  claim_rejected: () => "refuses the claim",
  claim_withdrawn: () => "withdraws the claim",
  dealer_chosen: (e, say) => ["names ", say.names([e.dealer]), " to deal"],
  led_out_of_turn: (e, say) => [
    ["leads ", say.cards([e.card]), " out of turn, and it "],
    e.stands ? "stands" : e.exposed ? "stays exposed" : "goes back",
  ],
  revoke_claimed: (e, say) => [
    ["claims that ", say.names([e.offender]), ` revoked in trick ${e.trick}: `],
    e.upheld ? "upheld" : "unfounded",
  ],
  revoke_admitted: () => "takes back a revoke",
  penalty_noted: (e) => `is penalised: ${phrase(e.offence).toLowerCase()}`,
  redeal_asked: () => "asks for a redeal",
  redeal_accepted: () => "agrees to a redeal",
  redeal_rejected: () => "refuses a redeal",
  trick_counted: () => "counts the trick",
  score_accepted: () => "accepts the score",
  slip_confirmed: () => "confirms the slip",
  dispute_answered: () => "replies to a dispute",
  dispute_opened: (e) => `disputes event ${e.event}`,
};

const HAPPENINGS = {
  game_created: () => "The table is set",
  seat_left: (e) => `Seat ${e.seat + 1} is open again`,
  seat_declined: (e) => `Seat ${e.seat + 1} is declined, and is open`,
  bots_seated: () => "House bots take the empty seats",
  rematch_offered: () => "A rematch is offered",
  slip_written: (e, say) => ["A slip gives ", say.gains(e.points)],
  slip_counted: (e, say) => [
    e.number ? `Deal ${e.number} counts ` : "The totals are ",
    say.gains(e.points),
  ],
  game_started: () => "The game begins",
  reseated: () => "Partners are drawn, and the players change seats",
  time_given_back: () => "The clock gives back the time that the server was down",
  aborted: () => "The game is called off",
  pool_shared: (e) => `The pool is shared: ${e.points.map((n) => figure(n)).join(", ")}`,
  game_ended: (e) => ENDED[e.reason] ?? ENDED.completed,
  dealt: (e, say) => [say.names([e.dealer]), e.redeals ? " deals again" : " deals"],
  anted: (e) => `The antes bring the pool to ${e.pool}`,
  card_turned: (e, say) => [say.cards([e.card]), " is turned"],
  trump_set: (e, say) =>
    e.trump ? ["Trumps are ", say.pack.suit(e.trump)] : "There are no trumps",
  trumps_announced: (e) => `Trumps held: ${e.counts.join(", ")}`,
  stake_agreed: (e) => `The stake is ${e.stake}`,
  claim_settled: () => "The claim stands",
  deal_stopped: (e) => STOPPED[e.reason] ?? "The deal is not played out",
  deal_scored: (e, say) => [`Deal ${e.number} is scored: `, say.gains(e.points)],
  stake_paid: (e, say) => ["Counters: ", say.gains(e.counters)],
  play_rewound: (e, say) => [`Play goes back to trick ${e.trick}, returning `, say.cards(e.cards)],
  deal_thrown_in: () => "The deal is thrown in",
  dispute_withdrawn: () => "A dispute is withdrawn",
  ruling_made: (e) => `A director rules: ${e.verdict}`,
  director_looked: () => "A director looks at the hands",
  seat_substituted: (e) => `A substitute takes seat ${e.seat + 1}`,
  forfeited: (e, say) => ["A director forfeits ", say.names(e.seats)],
};

/** A sentence, or null for an event that needs none, or that this page does not know. */
export function narrate({ data, by }, { view, pack, eyes }) {
  const cards = (some) => listed(some.map((card) => pack.mention(card)));
  const seesSeat = !Number.isInteger(eyes)
    ? eyes === "all" || view.you === data.seat
    : eyes === data.seat;
  const gain = (points, seat) =>
    points !== 0 && [h("b", signed(points)), " for ", nameAt(view, seat)];
  const say = {
    pack,
    cards,
    names: (seats) => listed(seats.map((seat) => nameAt(view, seat))),
    secret: (some) => (seesSeat && some?.length ? cards(some) : null),
    gains: (perSeat) =>
      perSeat.some(Boolean) ? listed(perSeat.map(gain).filter(Boolean), ", ") : "nothing",
  };
  if (data.type in HAPPENINGS) return [HAPPENINGS[data.type](data, say), "."];
  if (!(data.type in DEEDS)) return null;
  const deed = DEEDS[data.type](data, say);
  const late = by.type === "clock" && h("em", " (out of time)");
  return [h("b", nameAt(view, seatOf(data, view))), " ", deed, late, "."];
}

/** A player who sat down may have changed seats since. */
function seatOf({ seat, player }, { seats }) {
  if (!player || seats[seat].player === player) return seat;
  const now = seats.findIndex((other) => other.player === player);
  return now < 0 ? seat : now;
}

/** Who won, by the official result. */
export function outcome(view) {
  const { status, result, official_result: official } = view;
  if (status === "aborted" && !official) return "No result.";
  if (!official) return result && "Void, by a director's ruling.";
  const first = [...official.places.keys()].filter((seat) => official.places[seat] === 1);
  if (first.length === view.seats.length) return "A tie.";
  const winners = listed(first.map((seat) => nameAt(view, seat)));
  return [winners, ` won with ${figure(official.scores[first[0]])}.`];
}
