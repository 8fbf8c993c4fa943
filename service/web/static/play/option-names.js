// What the rulesets' options and their values are called. One that is not listed goes by its key.

import { t } from "../site/language.js";
import { phrase } from "../site/words.js";

const NAMES = {
  players: t("Players"),
  first_dealer: t("First dealer"),
  enforcement: t("Enforcement"),
  lead_out_of_turn: t("Lead out of turn"),
  exposed_card: t("Exposed card"),
  trump_choice: t("Trump choice"),
  no_trump_hand: t("Deal without trumps"),
  no_trump_double: t("Double without trumps"),
  hands: t("Hands"),
  target: t("Target"),
  kingdoms: t("Kingdoms"),
  partners: t("Partners"),
  doubling: t("Doubling"),
  self_capture: t("Taking your own double"),
  forced_king_discard: t("Forced king discard"),
  no_heart_lead: t("No heart lead"),
  show_twos: t("Show twos"),
  redeal_by_right: t("Redeal by right"),
  penalties_first: t("Penalties first"),
  pack: t("Pack"),
  robbing: t("Robbing"),
  cut: t("Cut"),
  vole_points: t("Vole points"),
  penalties: t("Penalties"),
  revoke_points: t("Revoke points"),
  draw_partners: t("Draw partners"),
  round_suits: t("Round suits"),
  max_stake: t("Highest stake"),
  cards: t("Cards"),
  limit: t("Limit"),
  first_to_two: t("First to two"),
  flush_bonus: t("Flush bonus"),
  payout: t("Payout"),
  unlimited: t("Unlimited"),
};

const VALUES = {
  strict: t("Strict"),
  table: t("As at a table"),
  returned: t("Returned"),
  stands: t("Stands"),
  dealer: t("Dealer"),
  turned: t("Turned"),
  eldest: t("Eldest"),
  leader: t("To the leader"),
  net: t("Lose and gain"),
  ace: t("Ace"),
  run: t("With the run"),
  none: t("None"),
  holder: t("Holder"),
  lowest: t("Lowest"),
  highest: t("Highest"),
  reversed: t("Reversed"),
  plain: t("Plain"),
  winner: t("Winner"),
  tricks: t("Tricks"),
  true: t("Yes"),
  false: t("No"),
};

export const optionName = (name) => NAMES[name] ?? phrase(name);

export function optionValue(name, value) {
  // The API counts seats from 0, and these pages from 1.
  if (name === "first_dealer") return t("Seat {number}", { number: value + 1 });
  return VALUES[value] ?? phrase(value);
}

/** For a key in a ruleset's own texts. Undefined if it is no option or value. */
export const optionWord = (key) => NAMES[key] ?? VALUES[key];
