// An imported board: what to call it, and the one verdict on it.

import { seqOfPlay } from "./address.js";
import { isolated } from "../site/names.js";
import { t } from "../site/language.js";

const LAST_CARD = 52;
const ROOMS = { open: t("open room"), closed: t("closed room") };
// A game's own audit finds these again. The others are faults of the file, and in no log.
const IN_THE_LOG = ["revoke", "lead_out_of_turn"];
export const KINDS = {
  revoke: t("Revoke"),
  lead_out_of_turn: t("Lead out of turn"),
  card_not_held: t("Card not held"),
  play_gap: t("Play gap"),
  bad_deal: t("Bad deal"),
  no_contract: t("No contract"),
  impossible_claim: t("Impossible claim"),
  result_mismatch: t("Result mismatch"),
};

export function boardName({ board, room, index }) {
  const name = t("Board {number}", { number: isolated(board ?? `#${index + 1}`) });
  return room ? `${name}, ${ROOMS[room] ?? isolated(room)}` : name;
}

export function claimDiffers({ claim, findings }) {
  if (findings.some(({ kind }) => kind === "impossible_claim")) return false;
  return Number.isInteger(claim?.best_play) && claim.best_play !== claim.claimed;
}

export const isFlagged = (board) => board.findings.length > 0 || claimDiffers(board);

/** The number of the card that a finding is about. A total is judged after the last. */
export const playOf = (finding) => finding?.play_index ?? LAST_CARD;

/** A game's audit, with what the report on its file found besides. */
export function withReport(audit, { board, events }) {
  const isKnown = ({ kind, play_index: play }) =>
    IN_THE_LOG.includes(kind) &&
    audit.findings.some((found) => found.kind === kind && found.play_index === play);
  const more = (board?.findings ?? [])
    .filter((finding) => !isKnown(finding))
    .map((finding) => ({
      ...finding,
      label: KINDS[finding.kind],
      deal: 1,
      seq: seqOfPlay(events, playOf(finding)) ?? 1,
    }));
  return { ...audit, findings: [...audit.findings, ...more].sort((a, b) => a.seq - b.seq) };
}
