// Who will read what a player writes in a dispute, or brings in a file.

import { h } from "../site/dom.js";
import { t } from "../site/language.js";
import { checkbox } from "../site/parts.js";

/** @param {boolean} isPrivate */
export function disputeReaders(isPrivate) {
  const words = isPrivate
    ? t("Only the players at this table and its directors can read what you write.")
    : t("Anyone who can see this game can read what you write.");
  return h("p.quiet", words);
}

/**
 * The part of a form that decides who reads a new dispute or appeal.
 * @param {boolean} mustBePrivate True for an appeal in a private dispute.
 * @returns {{ element: unknown, isPrivate: () => boolean }}
 */
export function readersChoice(mustBePrivate) {
  if (mustBePrivate) return { element: disputeReaders(true), isPrivate: () => true };
  const open = checkbox(
    t("Let anyone who can see this game read it"),
    {},
    t("Otherwise only the players at this table and its directors can read it, and the replies."),
  );
  return { element: open, isPrivate: () => !open.control.checked };
}

/** @param {boolean} isPublic */
export function importReaders(isPublic) {
  const words = isPublic
    ? t("Anyone can see these replays, with the names in the file.")
    : t("Only you and this site's admins can see these replays, until you share one's link.");
  return h("p.quiet", words);
}
