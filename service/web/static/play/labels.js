// The words on the controls for actions. An action that is not listed is labelled by its type.

import { plainNameAt } from "../site/names.js";
import { count, phrase } from "../site/words.js";

const LABELS = {
  play: (a, { pack }) => ["Play ", pack.mention(a.card), a.civil && ": “Pam be civil”"],
  choose_contract: (a) => phrase(a.contract),
  call_trump: (a, { pack }) => pack.suit(a.suit),
  bid: (a) => String(a.tricks),
  choose_dealer: (a, { view }) => plainNameAt(view, a.seat),
  double: (a) => (a.cards.length ? `Double ${count(a.cards.length, "card")}` : "No double"),
  stay: (a) =>
    a.cards.length ? `Stay and change ${count(a.cards.length, "card")}` : "Stay with these cards",
  raise: () => "Raise the stake",
  accept_raise: () => "Accept the raise",
  concede: () => "Concede the deal",
  count: () => "Count the trick",
  claim: (a) => (a.tricks ? `Claim ${count(a.tricks, "trick")}` : "Concede the rest"),
  accept_claim: () => "Accept the claim",
  reject_claim: () => "Play on",
  withdraw_claim: () => "Withdraw the claim",
  claim_revoke: (a, { view }) => `Trick ${a.trick}, ${plainNameAt(view, a.seat)}: ${a.remedy}`,
  correct_revoke: () => "Take back my revoke",
  redeal: () => "Ask for a redeal",
  accept_redeal: () => "Agree to a redeal",
  reject_redeal: () => "Refuse",
  accept_score: () => "Accept the score",
  abort: () => "Call the game off",
};

export function labelOf(action, scene) {
  return LABELS[action.type]?.(action, scene) ?? phrase(action.type);
}

/** The actions in `may` that are asked about first: a title, and what follows from them. */
export const WEIGHTY = {
  claim: ["Claim the rest", "Your opponents see your hand. If one refuses, play goes on."],
  claim_revoke: [
    "Claim a revoke",
    "The log decides. If you are wrong, your side has no more claims in this deal.",
  ],
  concede: ["Concede the deal", "Your side scores nothing for it."],
  resign: ["Resign", "The game ends, and your side is placed last."],
  abort: ["Call the game off", "Nobody will be able to sit down."],
};

const QUESTIONS = {
  reject_claim: ({ claim }) => `Do you agree to the claim of ${count(claim.tricks, "trick")}?`,
  reject_redeal: () => "Do you agree to a redeal?",
  accept_raise: ({ raised }) => `The stake is raised to ${raised.stake}.`,
  choose_contract: () => "Choose the contract.",
  call_trump: () => "Name trumps.",
  bid: () => "How many tricks will you take, exactly?",
  double: () => "Pick any cards to double.",
  stay: () => "Pick any cards to change, or stay as you are.",
  rob: () => "Will you rob the turned card?",
  discard: () => "Pick a card to discard.",
  declare: () => "Will you undertake to win the deal?",
  contre: () => "Will you bet against the declarer?",
  choose_dealer: () => "Who deals next?",
  accept_score: () => "The deal is over. This is the last chance to claim a revoke.",
  play: ({ trick, phase }) =>
    phase === "layout" ? "Lay a card." : trick.length ? "Play a card." : "Lead a card.",
};

export function questionOf({ legal, deal }) {
  const type = Object.keys(QUESTIONS).find((one) => legal.some((action) => action.type === one));
  return type ? QUESTIONS[type](deal) : "";
}
