// Events in words.

import { contractName } from "../play/labels.js";
import { h, listed } from "../site/dom.js";
import { t, tn } from "../site/language.js";
import { nameAt } from "../site/names.js";
import { withLeavers } from "../site/result.js";
import { figure, signed } from "../site/words.js";
import { dealNumber } from "../table/deal-number.js";

const STOPPED = {
  passed_out: t("All pass, and the deal is not played"),
  unopposed: t("Only one seat is left in, so the deal is not played"),
  flush: t("A flush takes the pool unplayed"),
  conceded: t("The deal is conceded"),
};
const ENDED = {
  completed: t("The game is over"),
  forfeited: t("The game ends by forfeit"),
  revoke: t("The revoke loses the game"),
  aborted: t("The game ends with no result"),
  voided: t("The game is void"),
};

const OFFENCES = { revoke: t("revoke"), misdeal: t("misdeal"), out_of_turn: t("lead out of turn") };

// What a seat does. `say.secret` writes cards only for those who may see them.
const DEEDS = {
  seat_taken: (_, say) => t("{name} sits down", { name: say.name }),
  cut_won: (_, say) => t("{name} wins the cut", { name: say.name }),
  resigned: (_, say) =>
    say.byClock ? t("{name} has left", { name: say.name }) : t("{name} resigns", { name: say.name }),
  trump_called: (e, say) =>
    t("{name} calls {suit}", { name: say.name, suit: say.pack.suit(e.suit) }),
  declarer_named: (_, say) => t("{name} is to choose the contract", { name: say.name }),
  contract_chosen: (e, say) =>
    t("{name} chooses {contract}", { name: say.name, contract: say.contract(e.contract) }),
  doubled: (e, say) =>
    e.cards.length
      ? t("{name} doubles {cards}", { name: say.name, cards: say.cards(e.cards) })
      : t("{name} does not double", { name: say.name }),
  bid_made: (e, say) => t("{name} bids {tricks}", { name: say.name, tricks: e.tricks }),
  passed: (_, say) => t("{name} passes", { name: say.name }),
  declared: (_, say) => t("{name} declares", { name: say.name }),
  challenged: (_, say) => t("{name} says contre", { name: say.name }),
  robbed: (e, say) => t("{name} robs {cards}", { name: say.name, cards: say.cards(e.cards) }),
  cards_drawn: (e, say) =>
    t("{name} draws {cards}", { name: say.name, cards: say.secret(e.cards, e.count) }),
  discarded: (e, say) =>
    t("{name} discards {cards}", { name: say.name, cards: say.secret(e.card && [e.card], 1) }),
  stayed: (e, say) =>
    e.count > 0
      ? t("{name} stays and changes {cards}", {
          name: say.name,
          cards: say.secret(e.cards, e.count),
        })
      : t("{name} stays", { name: say.name }),
  dropped: (_, say) => t("{name} drops", { name: say.name }),
  cards_shown: (e, say) => t("{name} shows {cards}", { name: say.name, cards: say.cards(e.cards) }),
  hand_shown: (e, say) =>
    t("{name} shows the hand to {names}", { name: say.name, names: say.names(e.to) }),
  signalled: (e, say) =>
    t("{name} signals {cards}", { name: say.name, cards: say.secret(e.card && [e.card], 1) }),
  card_played: (e, say) =>
    e.civil
      ? t("{name} plays {card}: “Pam be civil”", { name: say.name, card: say.cards([e.card]) })
      : t("{name} plays {card}", { name: say.name, card: say.cards([e.card]) }),
  trick_won: (_, say) => t("{name} takes the trick", { name: say.name }),
  went_out: (_, say) => t("{name} is out", { name: say.name }),
  stake_raised: (e, say) =>
    t("{name} raises the stake to {stake}", { name: say.name, stake: e.stake }),
  raise_accepted: (_, say) => t("{name} accepts the raise", { name: say.name }),
  conceded: (_, say) => t("{name} concedes", { name: say.name }),
  claim_made: (e, say) =>
    e.tricks
      ? t("{name} claims {tricks} of the tricks left", { name: say.name, tricks: e.tricks })
      : t("{name} concedes the rest", { name: say.name }),
  claim_accepted: (_, say) => t("{name} accepts the claim", { name: say.name }),
  claim_rejected: (_, say) => t("{name} refuses the claim", { name: say.name }),
  claim_withdrawn: (_, say) => t("{name} withdraws the claim", { name: say.name }),
  dealer_chosen: (e, say) =>
    t("{name} names {dealer} to deal", { name: say.name, dealer: say.names([e.dealer]) }),
  led_out_of_turn: (e, say) =>
    t("{name} leads {card} out of turn, and it {fate}", {
      name: say.name,
      card: say.cards([e.card]),
      fate: e.stands ? t("stands") : e.exposed ? t("stays exposed") : t("goes back"),
    }),
  revoke_claimed: (e, say) =>
    t("{name} claims that {offender} revoked in trick {trick}: {verdict}", {
      name: say.name,
      offender: say.names([e.offender]),
      trick: e.trick,
      verdict: e.upheld ? t("upheld") : t("unfounded"),
    }),
  revoke_admitted: (_, say) => t("{name} takes back a revoke", { name: say.name }),
  penalty_noted: (e, say) =>
    t("{name} is penalised: {offence}", { name: say.name, offence: OFFENCES[e.offence] }),
  redeal_asked: (_, say) => t("{name} asks for a redeal", { name: say.name }),
  redeal_demanded: (_, say) => t("{name} demands a redeal, by right", { name: say.name }),
  redeal_accepted: (_, say) => t("{name} agrees to a redeal", { name: say.name }),
  redeal_rejected: (_, say) => t("{name} refuses a redeal", { name: say.name }),
  seat_away: (_, say) => t("{name} is away, so the clock no longer waits", { name: say.name }),
  seat_back: (_, say) => t("{name} is back", { name: say.name }),
  trick_counted: (_, say) => t("{name} counts the trick", { name: say.name }),
  score_accepted: (_, say) => t("{name} accepts the score", { name: say.name }),
  slip_confirmed: (_, say) => t("{name} confirms the slip", { name: say.name }),
  dispute_answered: (_, say) => t("{name} replies to a dispute", { name: say.name }),
  dispute_opened: (e, say) =>
    t("{name} disputes event {event}", { name: say.name, event: e.event }),
};

const HAPPENINGS = {
  game_created: () => t("The table is set"),
  seat_left: (e) => t("Seat {seat} is open again", { seat: e.seat + 1 }),
  seat_declined: (e) => t("Seat {seat} is declined, and is open", { seat: e.seat + 1 }),
  seat_moved: (e) => t("The player at seat {seat} moves to another table", { seat: e.seat + 1 }),
  seat_given_to_bot: (e) => t("A house bot takes seat {seat}", { seat: e.seat + 1 }),
  bots_seated: () => t("House bots take the empty seats"),
  seat_taken_over: (e) => t("A house bot takes over seat {seat}", { seat: e.seat + 1 }),
  rematch_offered: () => t("A rematch is offered"),
  slip_written: (e, say) => t("A slip gives {gains}", { gains: say.gains(e.points) }),
  slip_counted: (e, say) =>
    e.number
      ? t("Deal {number} counts {gains}", { number: e.number, gains: say.gains(e.points) })
      : t("The totals are {gains}", { gains: say.gains(e.points) }),
  game_started: () => t("The game begins"),
  reseated: () => t("Partners are drawn, and the players change seats"),
  time_given_back: () => t("The clock gives back the time that the server was down"),
  aborted: () => t("The game is called off"),
  pool_shared: (e) =>
    t("The pool is shared: {shares}", { shares: e.points.map((n) => figure(n)).join(t(", ")) }),
  game_ended: (e) => ENDED[e.reason] ?? ENDED.completed,
  dealt: (e, say) =>
    e.redeals
      ? t("{name} deals again", { name: say.names([e.dealer]) })
      : t("{name} deals", { name: say.names([e.dealer]) }),
  anted: (e) => t("The antes bring the pool to {pool}", { pool: e.pool }),
  card_turned: (e, say) => t("{card} is turned", { card: say.cards([e.card]) }),
  trump_set: (e, say) =>
    e.trump ? t("Trumps are {suit}", { suit: say.pack.suit(e.trump) }) : t("There are no trumps"),
  trumps_announced: (e) => t("Trumps held: {counts}", { counts: e.counts.join(t(", ")) }),
  stake_agreed: (e) => t("The stake is {stake}", { stake: e.stake }),
  claim_settled: () => t("The claim stands"),
  deal_stopped: (e) => STOPPED[e.reason] ?? t("The deal is not played out"),
  deal_scored: (e, say) =>
    t("Deal {number} is scored: {gains}", {
      number: say.deal(e.number),
      gains: say.gains(e.points),
    }),
  stake_paid: (e, say) => t("Counters: {gains}", { gains: say.gains(e.counters) }),
  play_rewound: (e, say) =>
    t("Play goes back to trick {trick}, returning {cards}", {
      trick: e.trick,
      cards: say.cards(e.cards),
    }),
  deal_thrown_in: () => t("The deal is thrown in"),
  dispute_withdrawn: () => t("A dispute is withdrawn"),
  ruling_made: (e) =>
    t("A director rules: {verdict}", {
      verdict: { upheld: t("upheld"), dismissed: t("dismissed") }[e.verdict] ?? e.verdict,
    }),
  director_looked: () => t("A director looks at the hands"),
  seat_substituted: (e) => t("A substitute takes seat {seat}", { seat: e.seat + 1 }),
  forfeited: (e, say) => say.forfeit({ names: say.names(e.seats) }),
  forfeit_moved: (e, say) =>
    t("A director moves the forfeit to {names}", { names: say.names(e.seats) }),
  forfeit_undone: () => t("A director undoes the forfeit"),
  table_replaced: () => t("The draw changes, and this table is replaced"),
};

// An import enters a recorded result as a claim, which nobody made or accepted.
const RECORDED_RESULT = {
  claim_made: (e, say) =>
    t("The record stops here, and gives the side of {name} {tricks} of the tricks left", {
      name: say.names([e.seat]),
      tricks: e.tricks,
    }),
  claim_accepted: null,
  claim_settled: () => t("The rest is scored as recorded"),
};

/** Where no person decided it, the id of the tournament or the game stands for a director. */
function forfeitWords(by, view, values) {
  if (by.id === view.tournament) return t("Forfeit by {names}, who left the tournament", values);
  if (by.id === view.id) return t("Forfeit by a player whose account was erased");
  return t("A director forfeits {names}", values);
}

/** A sentence, or null for an event that needs none, or that this page does not know. */
export function narrate({ data, by }, { view, pack, eyes, resultOnly }) {
  const cards = (some) => listed(some.map((card) => pack.mention(card)));
  const seesSeat = !Number.isInteger(eyes)
    ? eyes === "all" || view.you === data.seat
    : eyes === data.seat;
  const gain = (points, seat) =>
    points !== 0 &&
    t("{points} for {name}", { points: h("b", signed(points)), name: nameAt(view, seat) });
  const say = {
    pack,
    cards,
    byClock: by.type === "clock",
    deal: (number) => dealNumber(view, number),
    forfeit: (values) => forfeitWords(by, view, values),
    names: (seats) => listed(seats.map((seat) => nameAt(view, seat))),
    secret: (some, n) => (seesSeat && some?.length ? cards(some) : tn("{n} card", "{n} cards", n)),
    contract: (contract) => contractName(contract, view).toLowerCase(),
    gains: (perSeat) =>
      perSeat.some(Boolean) ? listed(perSeat.map(gain).filter(Boolean), t(", ")) : t("nothing"),
  };
  if (resultOnly && data.type in RECORDED_RESULT) {
    return RECORDED_RESULT[data.type] && [RECORDED_RESULT[data.type](data, say), "."];
  }
  if (data.type in HAPPENINGS) return [HAPPENINGS[data.type](data, say), "."];
  if (!(data.type in DEEDS)) return null;
  const seat = seatOf(data, view);
  // The view has the bot that took the seat over, and it did not do what the leaver did.
  const name = nameAt(["player", "clock"].includes(by.type) ? withLeavers(view) : view, seat);
  const deed = DEEDS[data.type](data, { ...say, name: h("b", name) });
  const late = by.type === "clock" && h("em", " ", t("(out of time)"));
  return [deed, late, "."];
}

/** A player who sat down may have changed seats since. */
function seatOf({ seat, player }, { seats }) {
  if (!player || seats[seat].player === player) return seat;
  const now = seats.findIndex((other) => other.player === player);
  return now < 0 ? seat : now;
}
