// The words for actions and contracts. They are the server's, from a view's `prompt`.

import { t } from "../site/language.js";
import { phrase } from "../site/words.js";

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** `{ label, help }` for an action of the view's `legal` or `may`. */
export function choiceOf(action, view) {
  return view.prompt.choices.find((choice) => isSame(choice.action, action));
}

/** A published game has no `prompt`. */
export function contractName(contract, view) {
  return view.prompt?.contracts[contract] ?? phrase(contract);
}

/** The actions that are confirmed first. Those that come in several forms share a title. */
export const WEIGHTY = {
  claim: t("Claim the rest"),
  claim_revoke: t("Claim a revoke"),
  concede: null,
  resign: null,
  abort: null,
};
